"""Documents that users write or keep as TOML, with refusals that name the place."""

import operator
import tomllib
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from .errors import InputError
from .glossary import QUANTITIES, quantity, sieve_opening

VERSION = 1

# A thing's identity in a project. Outside one it is empty, and files leave it out.
Id = Annotated[str, Field(exclude_if=operator.not_)]


class Part(BaseModel):
    """A document, or a table within one. It is checked when it is made, and cannot be changed."""

    # A misspelt key would otherwise be ignored, and give an answer to some other question.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


Document = TypeVar("Document", bound=Part)

# Plainer words for some of pydantic's types of error, with the values that it gives
_REASONS = {
    "extra_forbidden": "this is not a key that it takes",
    "missing": "this is required",
    "greater_than": "it must be more than {gt:,.10g}",
    "greater_than_equal": "it must be at least {ge:,.10g}",
    "less_than": "it must be less than {lt:,.10g}",
    "less_than_equal": "it must be at most {le:,.10g}",
    "too_short": "it needs at least {min_length}",
    "too_long": "it can have at most {max_length}",
    "string_too_short": "it cannot be empty",
    "string_too_long": "it can have at most {max_length} characters",
    "literal_error": "it must be {expected}",
    "int_from_float": "it must be a whole number",
    **dict.fromkeys(("float_type", "float_parsing", "int_type", "int_parsing", "finite_number"), "it must be a number"),
    **dict.fromkeys(("tuple_type", "list_type"), "it must be a list"),
    **dict.fromkeys(("model_type", "dict_type"), "it must be a table"),
}
# What one entry of a list is called
_ENTRIES = {
    "sizes": "size", "rules": "limit", "compaction": "compaction row", "targets": "target", "stockpiles": "stockpile",
    "batches": "batch", "layers": "layer", "properties": "property",
    "own": "binder", "binder_grades": "binder grade",
}  # fmt: skip
_KEYS = {
    "low": "minimum", "high": "maximum", "on": "sieve or quantity", "from_esals_million": "traffic",
    "esals_million": "traffic", "design_va_pct": "design air voids", "nini": "Nini", "ndes": "Ndes", "nmax": "Nmax",
    "min_mpa": "minimum |E*|", "max_mpa": "maximum |E*|", "min_share_pct": "minimum share of a bin",
    "max_bins": "number of bins", "min_control_pct": "chance of staying within the control points",
    "max_replacement_pct": "maximum binder replacement", "rules": "limits",
}  # fmt: skip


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
        reason = _REASONS[fault["type"]].format(**fault.get("ctx", {})) if fault["type"] in _REASONS else message
        *path, last = fault["loc"] or ("",)
        places = _places(fault["loc"], fields)
        if fault["type"] in ("extra_forbidden", "missing"):  # whoever writes a file needs the key as it is spelt
            places = [*_places(tuple(path), fields), str(last)]
        where = f" at {', '.join(places)}" if places else ""
        raise InputError(f"The {noun} is not valid{where}: {reason}.") from error


def _places(path: tuple[int | str, ...], fields: Any) -> list[str]:
    """The steps to a fault in the user's words, such as "the 19 mm size" and "the limit on VMA"."""
    places: list[str] = []
    key = ""
    for step in path:
        if isinstance(step, int):
            fields = fields[step] if isinstance(fields, list | tuple) and step < len(fields) else None
            places[-1:] = [_entry(_ENTRIES.get(key, f"{_words(key)} entry"), step + 1, fields)]
        else:
            key = step
            fields = fields.get(key) if isinstance(fields, dict) else None
            places.append(_words(key))
    return places


def _words(key: str) -> str:
    is_declared = key in QUANTITIES or sieve_opening(key)
    return _KEYS.get(key) or (quantity(key).label if is_declared else key.replace("_", " "))


def _entry(noun: str, number: int, fields: Any) -> str:
    """By its name where it has one, and otherwise by its number. Users count from 1."""
    match fields:
        case {"name": str(name)} if name:
            return f"the {noun} {name}"
        case {"on": str(name)} if name:
            return f"the {noun} on {quantity(name).label}"
        case {"nmas_mm": int(nmas_mm) | float(nmas_mm)}:
            return f"the {nmas_mm:g} mm {noun}"
    return f"{noun} {number}"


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
