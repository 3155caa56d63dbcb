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
    """A document, or a table within one. It is checked when it is made, and cannot be changed."""

    # A misspelt key would otherwise be ignored, and give an answer to some other question.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


Document = TypeVar("Document", bound=Part)

# Plainer words for some of pydantic's types of error
_REASONS = {"extra_forbidden": "this is not a key that it takes", "missing": "this is required"}


def within(name: str) -> AfterValidator:
    """A validator that holds a field to the glossary's limits for the quantity `name`."""
    low, high = quantity(name).limits

    def checked(value: float) -> float:
        if not low <= value <= high:
            raise ValueError(f"{value:,.10g} is not from {low:,.10g} to {high:,.10g}")
        return value

    return AfterValidator(checked)


def make(kind: type[Document], fields: dict[str, Any], noun: str) -> Document:
    """A document from its fields. A refusal names the first fault, and calls the document by `noun`."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        message = fault["msg"].removeprefix("Value error, ").rstrip(".")
        reason = _REASONS.get(fault["type"], message)
        place = _place(fault["loc"])
        where = f" at {place}" if place else ""
        raise InputError(f"The {noun} is not valid{where}: {reason}.") from error


def _place(path: tuple[int | str, ...]) -> str:
    """Such as "sizes 1 rules 3". Users count from 1."""
    return " ".join(str(step + 1) if isinstance(step, int) else step for step in path)


def load(kind: type[Document], content: bytes, noun: str) -> Document:
    """A document from the bytes of a TOML file. One that states no version is taken to be of the current one."""
    try:
        fields = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"The {noun} is not TOML in UTF-8: {error}.") from error
    version = fields.pop("version", VERSION)
    if version != VERSION:
        raise InputError(f"This {noun} has format version {version}. Update Mixwright to open it.")
    return make(kind, fields, noun)


def dump(document: Part) -> bytes:
    """The bytes of a TOML file that `load` reads back."""
    import tomli_w

    fields = document.model_dump(mode="json", exclude_none=True)  # TOML has no null
    return tomli_w.dumps({"version": VERSION, **fields}).encode()
