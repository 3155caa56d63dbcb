"""Every kind of model, declared once, simplest first."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from ...glossary import MODULUS, SHEAR_MODULUS
from ..inputs import what_to_give
from ..training.training_set import TrainingSet
from .components import Pcnn, Pcr, ProductPcr
from .curve import Curve
from .curve_fitting import fit_curve
from .equations import PUBLISHED, Equation, EquationName, Mean, Predictor, Trees
from .regressions import Ann, GradeDefault, Linear, Nlr
from .sigmoid_curve import SigmoidCurve


class Aids(NamedTuple):
    """What a fit may use beside its training set."""

    prior: Curve | None = None  # to adapt
    on_step: Callable[[], None] = lambda: None  # may raise to cancel


@dataclass(frozen=True)
class Kind:
    """How one kind of model is named, drawn and fitted."""

    name: str
    label: str
    colour: str
    predictor: type[Any]
    fit: Callable[[TrainingSet, Aids], Predictor]
    lacks: Callable[[TrainingSet], str] = lambda training: ""  # what the data would need for it to apply
    role: Literal["learned", "published", "recalibrated", "baseline", "yardstick", "retired"] = "learned"
    effort: int = 1  # for the progress bar
    suits: Callable[[TrainingSet], bool] = lambda training: True  # whether it is compared without being asked for


def _is_modulus(training: TrainingSet) -> bool:
    return training.settings.target == MODULUS


def _is_other(training: TrainingSet) -> bool:
    return training.settings.target != MODULUS


def _lacks_grades(training: TrainingSet) -> str:
    has_inputs = {"temperature_c", "pg_high_c"} <= set(training.inputs.names)
    return (
        ""
        if has_inputs and training.settings.target == SHEAR_MODULUS
        else "|G*| with its temperature and the binder's grade"
    )


def _lacks_curves(training: TrainingSet) -> str:
    if not training.is_modulus_curve:
        return "|E*| with its temperature and frequency"
    return "" if training.recipe_inputs else "a sieve, a volume or a binder grade among the inputs"


def _not_trained(training: TrainingSet, aids: Aids) -> Predictor:
    raise NotImplementedError("This kind is only ever read from a file")


def _equation(name: str, label: str, colour: str) -> tuple[Kind, Kind]:
    equation, inputs = Equation(cast(EquationName, name)), PUBLISHED[name].inputs

    def lacks(training: TrainingSet) -> str:
        if training.settings.target != MODULUS:
            return "|E*| as the target"
        missing = np.array(inputs.names)[np.isnan(inputs.matrix(training.cases)).any(axis=0)]
        return f"{what_to_give(missing, training.cases)} in every row" if len(missing) else ""

    return (
        Kind(name, label, colour, Equation, lambda training, aids: equation, lacks, "published", suits=_is_modulus),
        Kind(f"{name}-recalibrated", f"{label}, recalibrated", colour, Equation,
             lambda training, aids: equation.recalibrated(training), lacks, "recalibrated", suits=_is_modulus),
    )  # fmt: skip


# The colours are Okabe and Ito's, with two of Paul Tol's.
KINDS = MappingProxyType({
    kind.name: kind
    for kind in (
        Kind("mean", "Mean curve", "#888888", Mean, lambda training, aids: Mean.fit(training),
             lambda training: "" if training.is_modulus_curve else "|E*| with its temperature and frequency",
             "baseline", suits=lambda training: training.is_modulus_curve),
        Kind("average", "Plain average", "#888888", Linear, lambda training, aids: Linear.average(training),
             role="baseline", suits=lambda training: not training.is_modulus_curve),
        Kind("grade-default", "Default A and VTS", "#E69F00", GradeDefault,
             lambda training, aids: GradeDefault.fit(training), _lacks_grades, "published",
             suits=lambda training: training.settings.target == SHEAR_MODULUS),
        Kind("linear", "Log-linear regression", "#0072B2", Linear, lambda training, aids: Linear.fit(training),
             suits=_is_other),
        *_equation("witczak-1-37a", "Witczak 1-37A", "#E69F00"),
        *_equation("witczak-1-40d", "Witczak 1-40D", "#D55E00"),
        *_equation("hirsch", "Hirsch", "#009E73"),
        *_equation("al-khateeb", "Al-Khateeb", "#CC79A7"),
        Kind("curve", "Curve model", "#0072B2", Curve, lambda training, aids: fit_curve(training, aids.prior),
             _lacks_curves, effort=2, suits=_is_modulus),
        Kind("sigmoid-curve", "Curve model of release 0.1", "#0072B2", SigmoidCurve, _not_trained,
             role="retired", suits=lambda training: False),
        Kind("nlr", "NLR", "#009E73", Nlr, lambda training, aids: Nlr.fit(training), effort=10, suits=_is_other),
        Kind("pcr-product", "Multiplicative PCR", "#CC79A7", ProductPcr,
             lambda training, aids: ProductPcr.fit(training), effort=10, suits=_is_other),
        Kind("pcr", "PCR", "#56B4E9", Pcr, lambda training, aids: Pcr.fit(training)),
        Kind("ann", "ANN", "#D55E00", Ann, lambda training, aids: Ann.fit(training, aids.on_step), effort=20,
             suits=_is_other),
        Kind("pcnn", "PCNN", "#AA4499", Pcnn, lambda training, aids: Pcnn.fit(training, aids.on_step), effort=20),
        Kind("extra-trees", "ExtraTrees", "#999933", Trees, lambda training, aids: Trees.fit(training),
             role="yardstick", effort=20),
    )
})  # fmt: skip


def usual_kinds(training: TrainingSet) -> list[str]:
    """Those that are compared on these data unless others are asked for."""
    return [name for name, kind in KINDS.items() if kind.suits(training)]
