"""Every kind of model, declared once, simplest first."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from ..glossary import MODULUS
from .components import Pcnn, Pcr
from .curve import Curve, fit_curve
from .inputs import what_to_give
from .predictors import PUBLISHED, Equation, EquationName, Mean, Predictor, Trees
from .training_set import TrainingSet


class Aids(NamedTuple):
    """What a fit may use beside its training set."""

    prior: Curve | None = None  # to adapt
    on_step: Callable[[], None] = lambda: None  # may raise to cancel


@dataclass(frozen=True)
class Kind:
    name: str
    label: str
    colour: str
    predictor: type[Any]
    fit: Callable[[TrainingSet, Aids], Predictor]
    lacks: Callable[[TrainingSet], str] = lambda training: ""  # what the data would need for it to apply
    role: Literal["learned", "published", "recalibrated", "baseline", "yardstick"] = "learned"
    effort: int = 1  # for the progress bar


def _lacks_curves(training: TrainingSet) -> str:
    if not training.is_modulus_curve:
        return "|E*| with its temperature and frequency"
    return "" if training.recipe_inputs else "a sieve, a volume or a binder grade among the inputs"


def _equation(name: str, label: str, colour: str) -> tuple[Kind, Kind]:
    equation, inputs = Equation(cast(EquationName, name)), PUBLISHED[name].inputs

    def lacks(training: TrainingSet) -> str:
        if training.settings.target != MODULUS:
            return "|E*| as the target"
        missing = np.array(inputs.names)[np.isnan(inputs.matrix(training.cases)).any(axis=0)]
        return f"{what_to_give(missing, training.cases)} in every row" if len(missing) else ""

    return (
        Kind(name, label, colour, Equation, lambda training, aids: equation, lacks, "published"),
        Kind(f"{name}-recalibrated", f"{label}, recalibrated", colour, Equation,
             lambda training, aids: equation.recalibrated(training), lacks, "recalibrated"),
    )  # fmt: skip


# The colours are Okabe and Ito's, with two of Paul Tol's.
KINDS = MappingProxyType({
    kind.name: kind
    for kind in (
        Kind("mean", "Mean curve", "#888888", Mean, lambda training, aids: Mean.fit(training), role="baseline"),
        *_equation("witczak-1-37a", "Witczak 1-37A", "#E69F00"),
        *_equation("witczak-1-40d", "Witczak 1-40D", "#D55E00"),
        *_equation("hirsch", "Hirsch", "#009E73"),
        *_equation("al-khateeb", "Al-Khateeb", "#CC79A7"),
        Kind("curve", "Curve model", "#0072B2", Curve, lambda training, aids: fit_curve(training, aids.prior),
             _lacks_curves, effort=2),
        Kind("pcr", "PCR", "#56B4E9", Pcr, lambda training, aids: Pcr.fit(training)),
        Kind("pcnn", "PCNN", "#AA4499", Pcnn, lambda training, aids: Pcnn.fit(training, aids.on_step), effort=20),
        Kind("extra-trees", "ExtraTrees", "#999933", Trees, lambda training, aids: Trees.fit(training),
             role="yardstick", effort=20),
    )
})  # fmt: skip
