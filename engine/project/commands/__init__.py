"""The ways to change a project. Each takes one and what the user gave, and returns the next or raises `InputError`."""

from dataclasses import replace
from typing import Any

from ..state import Project


def set_part(project: Project, part: str, value: Any) -> Project:
    """Set a part that nothing else depends on."""
    return replace(project, **{part: value})


def set_field(project: Project, part: str, name: str, value: Any) -> Project:
    """Set one field of such a part."""
    return set_part(project, part, replace(getattr(project, part), **{name: value}))


def set_entry(project: Project, part: str, name: str, value: float | None) -> Project:
    """Set one entry of a part that is a dictionary of numbers, or clear it with None."""
    entries = getattr(project, part) | {name: value}
    return set_part(project, part, {key: each for key, each in entries.items() if each is not None})
