"""Keeping, renaming, deleting and restoring the things in the library."""

from dataclasses import replace
from typing import Any

from ...asphalt.binders.grades import GRADE_NAMES
from ...asphalt.specifications.specification import SHIPPED_SPECIFICATIONS, shipped_specification
from ...errors import InputError
from ...learning.files.model_file import REFERENCE, SHIPPED
from ..library import LONGEST_NAME, NOUNS, Item, Shelf, free_name, new_id, time_now
from ..state import Project
from .copies import with_names_carried

_SIMULATED = " (simulated)"


class NameInUseError(InputError):
    """The user may answer that what has the name is to be replaced."""


def keep(project: Project, shelf: Shelf, name: str, value: Any, replacing: bool = False) -> tuple[Project, Item]:
    """Keep a value under the name that the user chose. What it replaces goes to the bin, and it takes over the id."""
    name = _checked_name(project, shelf, name, value)
    earlier = project.item_named(shelf, name)
    if earlier is None:
        return add(project, shelf, name, value)
    if not replacing:
        raise NameInUseError(f"The library has “{earlier.name}” already.")
    item = replace(earlier, name=name, value=value).labelled()
    project = put(put(project, replace(earlier, id=new_id(), deleted_at=time_now()).labelled()), item)
    return with_names_carried(project), item


def add(project: Project, shelf: Shelf, name: str, value: Any, data_id: str = "") -> tuple[Project, Item]:
    """Keep a value under a name that the product chose, which is numbered if it is in use."""
    item = Item(new_id(), shelf, free_name(name, _names_in_use(project, shelf)), value, data_id=data_id).labelled()
    return with_names_carried(put(project, item)), item


def put(project: Project, item: Item) -> Project:
    """With this item, in place of any that has its id."""
    return replace(project, library=project.library | {item.id: item})


def existing(project: Project, item_id: str) -> Item:
    """An item that a page showed. Another tab may have deleted it since."""
    item = project.item(item_id)
    if item is None:
        raise InputError("This is no longer in the library. Look for it in the bin.")
    return item


def rename(project: Project, item_id: str, name: str) -> Project:
    """Give an item another name, wherever it is used."""
    item = existing(project, item_id)
    name = _checked_name(project, item.shelf, name, item.value)
    other = project.item_named(item.shelf, name)
    if other and other is not item:
        raise InputError(f"The library has “{other.name}” already. Choose another name.")
    return with_names_carried(put(project, replace(item, name=name).labelled()))


def delete(project: Project, item_id: str) -> Project:
    """Move an item to the bin. If it is in use, the product's own example or default takes its place."""
    project = put(project, replace(existing(project, item_id), deleted_at=time_now()))
    if item_id in project.in_use.values():
        project = replace(project, in_use={role: used for role, used in project.in_use.items() if used != item_id})
    if project.model_id == item_id:
        project = replace(project, model_id=REFERENCE)
    if project.specification_id == item_id:
        project = replace(project, specification_id="")
    return project


def restore(project: Project, item_id: str) -> Project:
    """Bring an item back from the bin. It replaces nothing: if its name has been taken, it is numbered."""
    item = project.library.get(item_id)
    if item is None or not item.deleted_at:
        raise InputError("This is no longer in the bin.")
    name = free_name(item.name, _names_in_use(project, item.shelf))
    return with_names_carried(put(project, replace(item, name=name, deleted_at="").labelled()))


def empty_bin(project: Project) -> Project:
    """Without the deleted items."""
    return replace(project, library={key: item for key, item in project.library.items() if not item.deleted_at})


def rename_project(project: Project, name: str) -> Project:
    """Give the project another name."""
    return replace(project, name=tidy_name(name))


def tidy_name(text: str) -> str:
    """A name as typed, without stray spaces."""
    name = " ".join(text.split())
    if not name:
        raise InputError("Give it a name.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have at most {LONGEST_NAME} characters.")
    return name


def _checked_name(project: Project, shelf: Shelf, text: str, value: Any) -> str:
    name = tidy_name(text)
    if name.casefold() in {each.casefold() for each in _shipped_names(project, shelf)}:
        raise InputError(f"{name} comes with Mixwright. Give your {NOUNS[shelf].lower()} a name of its own.")
    # A binder's name is all that marks it as simulated on other pages.
    if shelf == "binder" and "simulated" in value.name.casefold() and "simulated" not in name.casefold():
        return name[: LONGEST_NAME - len(_SIMULATED)] + _SIMULATED
    return name


def _shipped_names(project: Project, shelf: Shelf) -> list[str]:
    match shelf:
        case "binder":
            return list(GRADE_NAMES)
        case "specification":
            return [shipped_specification(key).name for key in SHIPPED_SPECIFICATIONS]
        case "model":
            return [project.model_name(each) for each in SHIPPED]
    return []


def _names_in_use(project: Project, shelf: Shelf) -> list[str]:
    return [*_shipped_names(project, shelf), *(item.name for item in project.items(shelf))]
