"""Choosing a specification, and making and changing the user's own."""

from dataclasses import replace

from ...asphalt.specifications.specification import Size, Specification
from ..state import Project
from . import library


def choose_specification(project: Project, specification_id: str) -> Project:
    """One of the library's, or M 323 for an empty id."""
    if specification_id:
        library.existing(project, specification_id)
    return replace(project, specification_id=specification_id)


def new_specification(project: Project, size: Size, name: str, replacing: bool = False) -> Project:
    """A specification of the user's own that starts from these limits, and goes into use."""
    specification = Specification(name=library.tidy_name(name), sizes=(size,))
    project, item = library.keep(project, "specification", name, specification, replacing)
    return replace(project, specification_id=item.id)


def open_specification(project: Project, specification: Specification) -> Project:
    """Put a file's specification into use. It never replaces one in the library that has other limits."""
    item = project.item_named("specification", specification.name)
    if item is None or item.value.sizes != specification.sizes:
        project, item = library.add(project, "specification", specification.name, specification)
    return replace(project, specification_id=item.id)
