"""The workbench's results."""

from dataclasses import replace

from ...design.designs import Designs
from ...errors import InputError
from ..state import Project
from . import library
from .copies import with_names_carried


def show(project: Project, found: Designs) -> Project:
    """Put designs on the workbench. The brief stays as it is."""
    first = found.table["mix_id"].iloc[0]
    return with_names_carried(replace(project, designs=found, front=None, chosen=first))


def open_kept(project: Project, designs_id: str) -> Project:
    """Put designs from the library on the workbench."""
    return show(project, library.existing(project, designs_id).value)


def choose(project: Project, found: Designs, front: Designs | None, name: str) -> Project:
    """Choose one of the designs that a page showed, or one of the options on their front."""
    if project.designs is not None and project.designs is not found:
        raise InputError("The designs have changed since this page was drawn. Choose afresh.")
    return replace(project, designs=found, front=front, chosen=name)


def keep(project: Project, found: Designs, name: str, replacing: bool = False) -> Project:
    """Keep designs in the library."""
    return library.keep(project, "designs", name, found, replacing)[0]


def choice(project: Project, found: Designs) -> tuple[Designs, str]:
    """The design that the user is looking at, and the set that it belongs to."""
    for each in (found, project.front):
        if each and project.chosen in each.table["mix_id"].array:
            return each, project.chosen
    return found, found.table["mix_id"].iloc[0]
