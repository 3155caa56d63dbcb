"""Models as JSON. A file holds numbers and names only, so opening one runs nothing."""

from functools import cache
from typing import Annotated, Any

import numpy as np
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from .. import HOME
from ..arrays import Stored
from ..asphalt.mix import Cases
from ..errors import InputError
from .anchoring import Anchored
from .kinds import KINDS
from .model import Model
from .predictors import PUBLISHED

FORMAT, VERSION = "mixwright-model", 1
REFERENCE = "reference"
SHIPPED = (REFERENCE, *PUBLISHED)
FOLDER = HOME / "models"


@cache
def _adapter(kind: str, is_anchored: bool) -> TypeAdapter[Model[Any]]:
    generic: Any = Anchored if is_anchored else Model
    return TypeAdapter(generic[KINDS[kind].predictor])


def _document(model: Model[Any]) -> dict[str, Any]:
    return _adapter(model.kind, isinstance(model, Anchored)).dump_python(model)


def _model(document: dict[str, Any]) -> Model[Any]:
    kind = str(document.get("kind"))
    if kind not in KINDS or KINDS[kind].role == "yardstick":
        raise InputError(f"This model file is of an unknown kind, {kind}.")
    try:
        model = _adapter(kind, "shift" in document).validate_python(document)
        _exercise(model)
    except ValidationError as error:
        raise InputError(f"This model file is damaged at {'.'.join(map(str, error.errors()[0]['loc']))}.") from error
    except (ValueError, IndexError, KeyError, TypeError, ArithmeticError) as error:
        raise InputError("This model file is damaged: its parts do not fit together.") from error
    return model


AnyModel = Annotated[Model[Any], Stored(_model, _document)]


def dump_model(model: Model[Any]) -> bytes:
    return to_json({"format": FORMAT, "version": VERSION, **_document(model)}, indent=1) + b"\n"


def load_model(content: bytes) -> Model[Any]:
    try:
        document = from_json(content.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise InputError("This is not a Mixwright model file: it is not valid JSON.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("This is not a Mixwright model file.")
    if document.get("version") != VERSION:
        raise InputError(f"This model file has format version {document.get('version')}. Update Mixwright to open it.")
    return _model(document)


def _exercise(model: Model[Any]) -> None:
    """Arrays of the wrong shape pass validation. Using the model once finds them before the user does."""
    inputs = model.predictor.inputs
    middles = {name: float(np.mean(model.region.ranges[name])) for name in (*inputs.names, *model.region.inputs.names)}
    case = Cases.of_values({name: np.array([value]) for name, value in middles.items()}, inputs.shear_ratio)
    with np.errstate(divide="raise", invalid="raise"):
        model.ceiling.at(case)
        model.phase(case)
        if not np.isfinite(model.predict(case)).all():
            raise ValueError("no prediction")


@cache
def shipped_model(name: str = REFERENCE) -> Model[Any]:
    """The reference model, or a published equation with its errors as measured on the public mixes."""
    return load_model((FOLDER / f"{name}.json").read_bytes())
