"""Models as JSON files. A file holds numbers and names only, so opening one runs nothing."""

from functools import cache
from typing import Any

from pydantic_core import from_json, to_json

from ... import HOME
from ...errors import InputError
from ...schema import MisfitError
from ..model import Model
from ..predictors.equations import PUBLISHED
from .model_migration import model_from_version_1
from .model_schema import MODEL

FORMAT = "mixwright-model"
VERSION = 2
REFERENCE = "reference"
SHIPPED = (REFERENCE, *PUBLISHED)
FOLDER = HOME / "models"


def dump_model(model: Model[Any]) -> bytes:
    """The content of the model's file."""
    return to_json({"format": FORMAT, "version": VERSION, **MODEL.write(model, {})}, indent=1) + b"\n"


def load_model(content: bytes) -> Model[Any]:
    """The model in a file's content."""
    try:
        stored = from_json(content.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise InputError("This is not a Mixwright model file: it is not valid JSON.") from error
    if not isinstance(stored, dict) or stored.pop("format", None) != FORMAT:
        raise InputError("This is not a Mixwright model file.")
    version = stored.pop("version", None)
    if version not in (1, VERSION):
        raise InputError(f"This model file has format version {version}. Update Mixwright to open it.")
    try:
        return MODEL.read(model_from_version_1(stored) if version == 1 else stored, {})
    except MisfitError as error:
        if error.path == ("kind",):
            raise InputError(f"This model file is of an unknown kind, {stored.get('kind')}.") from error
        fault = f" at {'.'.join(error.path)}" if error.path else ": its parts do not fit together"
        raise InputError(f"This model file is damaged{fault}.") from error


@cache
def shipped_model(name: str = REFERENCE) -> Model[Any]:
    """The reference model, or a published equation with its errors as measured on the public mixes."""
    return load_model((FOLDER / f"{name}.json").read_bytes())
