"""Choosing a specification, and making and changing the user's own."""

from dataclasses import replace
from typing import Any

from ...asphalt.specifications.rules import Rule
from ...asphalt.specifications.specification import SHIPPED_SPECIFICATIONS, Size, Specification, shipped_specification
from ...documents import make
from ...errors import InputError
from ..state import Project
from . import library


def available(project: Project) -> dict[str, Specification]:
    """Those that ship and then the user's own, by id."""
    shipped = map(shipped_specification, SHIPPED_SPECIFICATIONS)
    own = (item.value for item in project.items("specification"))
    return {each.id: each for each in (*shipped, *own)}


def is_available(project: Project, specification_id: str) -> bool:
    """Whether a specification with this id ships, or is in the library."""
    return specification_id in available(project)


def choose_specification(project: Project, specification_id: str) -> Project:
    """One of the library's by its id, or a shipped one by its key. An empty id is M 323."""
    if specification_id in SHIPPED_SPECIFICATIONS:
        specification_id = shipped_specification(specification_id).id
    elif specification_id:
        library.existing(project, specification_id)
    return replace(project, specification_id=specification_id)


def new_specification(project: Project, size: Size, name: str, replacing: bool = False) -> Project:
    """A specification of the user's own that starts from these limits, and goes into use."""
    specification = Specification(name=library.tidy_name(name), sizes=(size,))
    project, item = library.keep(project, "specification", name, specification, replacing)
    return replace(project, specification_id=item.id)


def open_specification(project: Project, specification: Specification) -> Project:
    """Put a file's specification into use. It never replaces one in the library that has other limits."""
    for known in available(project).values():
        has_its_name = known.name.casefold() == specification.name.casefold()
        if has_its_name and known == specification.model_copy(update={"id": known.id, "name": known.name}):
            return replace(project, specification_id=known.id)
    project, item = library.add(project, "specification", specification.name, specification)
    return replace(project, specification_id=item.id)


def copy_specification(project: Project, specification_id: str, name: str, replacing: bool = False) -> Project:
    """A specification of the user's own that starts as a copy of any other, and goes into use."""
    original = available(project).get(specification_id) or library.existing(project, specification_id).value
    project, item = library.keep(project, "specification", name, original, replacing)
    return replace(project, specification_id=item.id)


def amend(project: Project, specification_id: str, field: str, value: Any) -> Project:
    """Change one field of a specification of the user's own."""
    item = library.existing(project, specification_id)
    amended = make(Specification, dict(item.value) | {field: value}, "specification")
    return library.put(project, replace(item, value=amended))


def set_rules(project: Project, specification_id: str, nmas_mm: float | None, rules: list[Rule]) -> Project:
    """Replace one size's own rules, or with no size those that every size shares."""
    if nmas_mm is None:
        return amend(project, specification_id, "rules", rules)
    return amend_size(project, specification_id, nmas_mm, "rules", rules)


def amend_size(project: Project, specification_id: str, nmas_mm: float, field: str, value: Any) -> Project:
    """Change one field of one size."""
    specification = library.existing(project, specification_id).value
    changed = specification.own_size(nmas_mm)
    sizes = [dict(size) | {field: value} if size is changed else size for size in specification.sizes]
    return amend(project, specification_id, "sizes", sizes)


def add_size(project: Project, specification_id: str, nmas_mm: float) -> Project:
    """A size with no limits of its own yet. Sizes run from the largest."""
    specification = library.existing(project, specification_id).value
    if specification.covers(nmas_mm):
        raise InputError(f"{specification.name} has a {nmas_mm:g} mm size already.")
    sizes = [*specification.sizes, make(Size, {"nmas_mm": nmas_mm}, "size")]
    return amend(project, specification_id, "sizes", sorted(sizes, key=lambda size: -size.nmas_mm))


def remove_size(project: Project, specification_id: str, nmas_mm: float) -> Project:
    """Without this size and its limits. The last size stays."""
    specification = library.existing(project, specification_id).value
    others = [size for size in specification.sizes if size.nmas_mm != nmas_mm]
    if not others:
        raise InputError("A specification needs a size. Add the one that you want, and then remove this one.")
    return amend(project, specification_id, "sizes", others)
