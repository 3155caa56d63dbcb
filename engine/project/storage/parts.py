"""A project as parts, each of which is stored, undone and, if need be, set aside on its own."""

from dataclasses import fields, replace
from typing import Any

from pydantic_core import from_json, to_json

from ...schema import Attachments, digest_of, reading
from ..history import Entry
from ..state import Project
from .database import Content, Contents
from .forms.project import ITEM, PARTS

ITEM_KEY = "item/"  # and then its id

if unmatched := {each.name for each in fields(Project)} ^ {*PARTS, "library", "memory"}:
    raise TypeError(f"Project and its stored form disagree about {', '.join(sorted(unmatched))}")


def parts_of(project: Project) -> dict[str, Any]:
    """Each part's value, by its key."""
    items = {ITEM_KEY + item_id: item for item_id, item in project.library.items()}
    return {key: getattr(project, key) for key in PARTS} | items


def with_parts(project: Project, values: dict[str, Any], gone: set[str]) -> Project:
    """With these parts replaced. Those that are gone leave the library, or go back to how a new project has them."""
    library = {item_id: item for item_id, item in project.library.items() if ITEM_KEY + item_id not in gone}
    library |= {item.id: item for key, item in values.items() if key not in PARTS}
    own = {key: getattr(Project(), key) for key in gone & PARTS.keys()}
    own |= {key: value for key, value in values.items() if key in PARTS}
    return replace(project, library=library, **own)


def encode(key: str, value: Any) -> tuple[Entry, Contents]:
    """A part's entry, with its JSON and its attachments."""
    title, form = (value.title, ITEM) if key.startswith(ITEM_KEY) else PARTS[key]
    attachments: Attachments = {}
    return stored_as(title, form.write(value, attachments), attachments)


def stored_as(title: str, stored: Any, attachments: Attachments) -> tuple[Entry, Contents]:
    """The same, for a part that is in its stored form already."""
    body = to_json(stored)
    digest = digest_of(body)
    contents = {name: Content(attached) for name, attached in attachments.items()}
    return Entry(digest, title), contents | {digest: Content(body, tuple(attachments))}


def decode(key: str, body: bytes, attachments: Attachments) -> Any:
    """A part's value. Raises `MisfitError` if it is not of its form."""
    with reading(key):
        form = ITEM if key.startswith(ITEM_KEY) else PARTS[key][1]
        return form.read(from_json(body), attachments)
