"""The pieces from which stored forms are declared.

A form names every stored key, apart from the class that it fills. So a class can be renamed freely, and a field that
is added or renamed without a word to its form stops the program at import instead of losing what users have saved.
"""

import hashlib
import io
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pydantic import TypeAdapter, ValidationError

from .documents import Part

Attachments = MutableMapping[str, bytes]  # what is too large for JSON, by its digest


class MisfitError(ValueError):
    """Stored data that are not of their form. `path` leads to the key at fault."""

    def __init__(self, reason: str, path: tuple[str, ...] = ()) -> None:
        super().__init__(f"{'.'.join(path)}: {reason}" if path else reason)
        self.reason = reason
        self.path = path


@dataclass(frozen=True)
class Form:
    """How one kind of value is written as JSON data, and read back."""

    write: Callable[[Any, Attachments], Any]
    read: Callable[[Any, Attachments], Any]


class HeldIn(NamedTuple):
    """For a stored key whose field has another name."""

    field: str
    form: Form


def digest_of(content: bytes) -> str:
    """The name that stored content goes by, which is its checksum too."""
    return hashlib.sha256(content).hexdigest()[:32]


def attach(content: bytes, attachments: Attachments) -> str:
    """Put content among the attachments, and return its name there."""
    digest = digest_of(content)
    attachments[digest] = content
    return digest


def plain(kind: Any) -> Form:
    """A type that is JSON already, such as `str`, a `Literal` or `dict[str, float]`."""
    adapter: TypeAdapter[Any] = TypeAdapter(kind, config={"allow_inf_nan": False, "defer_build": True})
    return Form(
        write=lambda value, _: adapter.dump_python(value, mode="json", warnings=False),
        read=lambda stored, _: adapter.validate_python(stored),
    )


def document(kind: type[Part]) -> Form:
    """A brief, or another document whose keys the manual fixes."""
    return Form(
        write=lambda value, _: value.model_dump(mode="json", exclude_none=True),
        read=lambda stored, _: kind.model_validate(stored),
    )


def record(kind: type[Any], /, **keys: Form | HeldIn) -> Form:
    """A dataclass. Each stored key fills the field of its own name, unless `HeldIn` names another."""
    held = {key: each if isinstance(each, HeldIn) else HeldIn(key, each) for key, each in keys.items()}
    if unmatched := {each.name for each in fields(kind)} ^ {each.field for each in held.values()}:
        raise TypeError(f"{kind.__name__} and its stored form disagree about {', '.join(sorted(unmatched))}")

    def write(value: Any, attachments: Attachments) -> dict[str, Any]:
        return {key: form.write(getattr(value, field), attachments) for key, (field, form) in held.items()}

    def read(stored: Any, attachments: Attachments) -> Any:
        if odd_keys := stored.keys() ^ held.keys():
            raise MisfitError("it is missing or unknown", (min(odd_keys),))
        values = {}
        for key, (field, form) in held.items():
            with reading(key):
                values[field] = form.read(stored[key], attachments)
        return kind(**values)

    return Form(write, read)


def optional(form: Form) -> Form:
    """A value of this form, or None."""
    return Form(
        write=lambda value, attachments: None if value is None else form.write(value, attachments),
        read=lambda stored, attachments: None if stored is None else form.read(stored, attachments),
    )


def several(form: Form) -> Form:
    """A tuple of values of this form."""
    return Form(
        write=lambda values, attachments: [form.write(each, attachments) for each in values],
        read=lambda stored, attachments: tuple(form.read(each, attachments) for each in stored),
    )


def by_name(form: Form) -> Form:
    """A dictionary from text to values of this form."""
    return Form(
        write=lambda values, attachments: {name: form.write(each, attachments) for name, each in values.items()},
        read=lambda stored, attachments: {name: form.read(each, attachments) for name, each in stored.items()},
    )


def converted(form: Form, to_stored: Callable[[Any], Any], from_stored: Callable[[Any], Any]) -> Form:
    """A value that is stored as another, which has this form."""
    return Form(
        write=lambda value, attachments: form.write(to_stored(value), attachments),
        read=lambda stored, attachments: from_stored(form.read(stored, attachments)),
    )


@contextmanager
def reading(*path: str) -> Iterator[None]:
    """Whatever ill-formed data raise becomes a `MisfitError` at this path."""
    try:
        yield
    except MisfitError as error:
        raise MisfitError(error.reason, (*path, *error.path)) from error
    except ValidationError as error:
        raise MisfitError(error.errors()[0]["msg"], path) from error
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, OSError) as error:
        raise MisfitError(str(error), path) from error


def _finite_array(kind: type) -> Form:
    def read(stored: Any, _: Attachments) -> np.ndarray:
        values = np.asarray(stored, dtype=float)
        if not np.isfinite(values).all():
            raise MisfitError("it must hold finite numbers")
        return values.astype(kind)

    return Form(lambda values, _: values.tolist(), read)


TEXT = plain(str)
NUMBER = plain(float)
COUNT = plain(int)
FLAG = plain(bool)
TEXTS = plain(tuple[str, ...])
TEXTS_BY_NAME = plain(dict[str, str])
NUMBERS_BY_NAME = plain(dict[str, float])
FLOATS = _finite_array(float)
INTS = _finite_array(np.intp)
MASK = _finite_array(bool)
FLOATS_WITH_GAPS = Form(
    write=lambda values, _: np.where(np.isfinite(values), values, np.array(None)).tolist(),
    read=lambda stored, _: np.asarray(stored, dtype=float),
)
BYTES = Form(attach, lambda digest, attachments: attachments[digest])
TABLE = converted(BYTES, pd.DataFrame.to_parquet, lambda content: pd.read_parquet(io.BytesIO(content)))
MANY_INTS = converted(
    BYTES,
    lambda values: values.astype("<i4").tobytes(),
    lambda content: np.frombuffer(content, "<i4").astype(np.intp),
)
