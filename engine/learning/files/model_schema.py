"""The stored form of a model, in a model file and in a project."""

from typing import Any

import numpy as np

from ...asphalt.binders.binder import NamedBinder
from ...asphalt.mix import Cases
from ...methods.ann import SplitNetwork
from ...methods.mvee import Ellipsoid
from ...methods.nlr import Factor, Family, Product
from ...methods.pca import Pca
from ...methods.pcnn import Network
from ...methods.pcr import Polynomial
from ...schema import (
    COUNT,
    FLAG,
    FLOATS,
    FLOATS_WITH_GAPS,
    NUMBER,
    NUMBERS_BY_NAME,
    TEXT,
    TEXTS,
    Attachments,
    Form,
    MisfitError,
    converted,
    optional,
    plain,
    reading,
    record,
    several,
)
from ..anchoring import Anchored
from ..ceiling import Ceiling
from ..gaps import Gap
from ..inputs import Inputs
from ..model import Model
from ..predictors.components import Components, Pcnn, Pcr, ProductPcr
from ..predictors.curve import Curve
from ..predictors.equations import Equation, EquationName, Mean
from ..predictors.kinds import KINDS
from ..predictors.regressions import Ann, GradeDefault, Linear, Nlr
from ..predictors.sigmoid_curve import SigmoidCurve
from ..predictors.whole_curve import MOVED
from ..region import Region
from ..standing import Baseline, Standing
from ..uncertainty import Basis, Departures, Uncertainty

_INPUTS = record(Inputs, names=TEXTS, shear_ratio=NUMBER)
_GAPS = several(record(Gap, name=TEXT, low=NUMBER, high=NUMBER))
_PCA = record(Pca, mean=FLOATS, deviation=FLOATS, eigenvalues=FLOATS, vectors=FLOATS)
_COMPONENTS = record(Components, inputs=_INPUTS, varying=several(COUNT), pca=_PCA)
_ELLIPSOID = record(Ellipsoid, centre=FLOATS, axes=FLOATS)
_FACTOR = record(
    Factor, family=plain(Family), centre=NUMBER, spread=NUMBER, terms=FLOATS, span=plain(tuple[float, float])
)
_PRODUCT = record(Product, scale=NUMBER, factors=several(_FACTOR), logged=FLAG)
_POLYNOMIAL = record(Polynomial, terms=several(several(COUNT)), coefficients=FLOATS, eliminated=COUNT)
_LAYERS = {"hidden_weights": FLOATS, "hidden_biases": FLOATS, "output_weights": FLOATS, "output_bias": NUMBER}
_NETWORK = record(Network, **_LAYERS, effective_parameters=NUMBER, noise=NUMBER, iterations=COUNT, converged=FLAG)
_SPLIT_NETWORK = record(SplitNetwork, **_LAYERS, losses=FLOATS, kept=COUNT)

_EFFECTS = converted(FLOATS, lambda rows: rows, lambda rows: rows.reshape(-1, MOVED))  # JSON has no shape for no rows

_PREDICTORS = {
    Mean: record(Mean, inputs=_INPUTS, parameters=FLOATS),
    Linear: record(Linear, inputs=_INPUTS, slopes=FLOATS, intercept=NUMBER),
    GradeDefault: record(GradeDefault, inputs=_INPUTS),
    Equation: record(Equation, name=plain(EquationName), intercept=NUMBER, slope=NUMBER),
    Curve: record(
        Curve,
        essentials=TEXTS,
        refinements=TEXTS,
        centre=FLOATS,
        spread=FLOATS,
        base=FLOATS,
        effects=_EFFECTS,
        phase_terms=FLOATS,
        adapted=FLAG,
    ),
    SigmoidCurve: record(
        SigmoidCurve,
        recipe_inputs=TEXTS,
        centre=FLOATS,
        spread=FLOATS,
        base=FLOATS,
        effects=FLOATS,
        phase_terms=FLOATS,
        adapted=FLAG,
    ),
    Nlr: record(Nlr, inputs=_INPUTS, product=_PRODUCT),
    ProductPcr: record(ProductPcr, components=_COMPONENTS, product=_PRODUCT, gaps=_GAPS),
    Pcr: record(Pcr, components=_COMPONENTS, polynomial=_POLYNOMIAL, gaps=_GAPS),
    Ann: record(Ann, inputs=_INPUTS, agings=FLOATS, network=_SPLIT_NETWORK, gaps=_GAPS),
    Pcnn: record(Pcnn, components=_COMPONENTS, network=_NETWORK, gaps=_GAPS),
}

_REGION = record(
    Region,
    inputs=_INPUTS,
    original=_ELLIPSOID,
    components=optional(_COMPONENTS),
    reduced=optional(_ELLIPSOID),
    ranges=plain(dict[str, tuple[float, float]]),
    near_scale=NUMBER,
    inside_share=optional(NUMBER),
    gaps=_GAPS,
)
_BASIS = record(Basis, parameters=FLOATS, is_sigmoid=FLAG)
_DEPARTURES = record(Departures, basis=_BASIS, covariance=FLOATS, scatter=NUMBER, between_labs=FLOATS, lab_share=NUMBER)
_UNCERTAINTY = record(Uncertainty, deviation=NUMBER, multiplier=NUMBER, departures=optional(_DEPARTURES))
_STANDING = record(Standing, error=NUMBER, baseline=plain(Baseline), baseline_error=NUMBER)
_CEILING = record(Ceiling, highest=NUMBER, curves=FLOATS, binder_steps=FLOATS)


def _form(kind: str, is_anchored: bool) -> Form:
    if kind not in KINDS or KINDS[kind].predictor not in _PREDICTORS:
        raise MisfitError(f"{kind} is not a kind of model that Mixwright knows", ("kind",))
    keys = {
        "kind": TEXT,
        "target": TEXT,
        "logged": FLAG,
        "predictor": _PREDICTORS[KINDS[kind].predictor],
        "region": _REGION,
        "uncertainty": _UNCERTAINTY,
        "ceiling": _CEILING,
        "scores": NUMBERS_BY_NAME,
        "source": TEXT,
        "groups": COUNT,
        "simulated": FLAG,
        "data_print": TEXT,
        "recipe_prints": TEXTS,
        "standing": optional(_STANDING),
    }
    if not is_anchored:
        return record(Model, **keys)
    return record(
        Anchored,
        **keys,
        shift=FLOATS,
        covariance=FLOATS,
        recipe=FLOATS_WITH_GAPS,
        readings=COUNT,
        strength_kpa=optional(NUMBER),
        strays=FLOATS,
        surprise=NUMBER,
    )


def _write(model: Model[Any], attachments: Attachments) -> dict[str, Any]:
    return _form(model.kind, isinstance(model, Anchored)).write(model, attachments)


def _read(stored: dict[str, Any], attachments: Attachments) -> Model[Any]:
    model = _form(str(stored.get("kind")), "shift" in stored).read(stored, attachments)
    with reading():
        _exercise(model)
    return model


def _exercise(model: Model[Any]) -> None:
    """Arrays of the wrong shape are still arrays. Using the model once finds them before the user does."""
    inputs = model.predictor.inputs
    names = (*inputs.names, *model.region.inputs.names)
    middles = {name: np.array([np.mean(model.region.ranges[name])]) for name in names}
    for gap in model.region.gaps:
        if gap.name not in model.region.inputs.names or gap.low >= gap.high:
            raise MisfitError("it is not a stretch of an input", ("region", "gaps"))
    binder = NamedBinder.of_grade("PG 64-22")  # the curve model takes a whole binder, and not only its viscosity
    middles |= {"binder_a": np.array([binder.a]), "binder_vts": np.array([binder.vts])}
    case = Cases.of_values(middles, inputs.shear_ratio)
    with np.errstate(divide="raise", invalid="raise"):
        model.ceiling.at(case)
        model.phase(case)
        if not np.isfinite(model.predict(case)).all():
            raise MisfitError("it gives no prediction")


MODEL = Form(_write, _read)
