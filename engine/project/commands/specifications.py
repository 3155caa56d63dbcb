"""Choosing a specification, and making and changing the user's own."""

from dataclasses import replace

from ...asphalt.specifications.specification import SHIPPED_SPECIFICATIONS, Size, Specification, shipped_specification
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
