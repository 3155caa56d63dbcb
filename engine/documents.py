"""Documents that users write or keep as TOML, with refusals that name the key."""

import operator
import tomllib
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from .errors import InputError
from .glossary import quantity

VERSION = 1

# A thing's identity in a project. Outside one it is empty, and files leave it out.
Id = Annotated[str, Field(exclude_if=operator.not_)]


class Part(BaseModel):
    # A misspelt key would otherwise be ignored, and give an answer to some other question.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


Document = TypeVar("Document", bound=Part)


def within(name: str) -> AfterValidator:
    low, high = quantity(name).limits

    def checked(value: float) -> float:
        if not low <= value <= high:
            raise ValueError(f"{value:g} is not from {low:g} to {high:g}")
        return value

    return AfterValidator(checked)


def make(kind: type[Document], fields: dict[str, Any], noun: str) -> Document:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        reason = {"extra_forbidden": "this is not a key that it takes", "missing": "this is required"}.get(
            first["type"]
        )
        reason = reason or first["msg"].removeprefix("Value error, ").rstrip(".")
        raise InputError(f"The {noun} is not valid{f' at {place}' if place else ''}: {reason}.") from error


def load(kind: type[Document], content: bytes, noun: str) -> Document:
    try:
        fields = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"The {noun} is not TOML in UTF-8: {error}.") from error
    if (version := fields.pop("version", VERSION)) != VERSION:
        raise InputError(f"This {noun} has format version {version}. Update Mixwright to open it.")
    return make(kind, fields, noun)


def dump(document: Part) -> bytes:
    import tomli_w

    return tomli_w.dumps({"version": VERSION, **document.model_dump(mode="json", exclude_none=True)}).encode()
