"""The one predictor interface, and the simple predictors behind it."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from ...arrays import Floats
from ...asphalt import equations
from ...asphalt.curve_shape import log_modulus
from ...asphalt.mix import Cases
from ..inputs import LOAD, SHEAR, WITCZAK_SIEVES, Inputs
from ..training.training_set import TrainingSet


class Predictor(Protocol):
    @property
    def inputs(self) -> Inputs:
        """What it needs. The valid region is built on these."""

    def predict(self, cases: Cases) -> Floats:
        """The target on the scale it was fitted on, which is log10 for |E*|. Every input is present."""


class _Published(NamedTuple):
    inputs: Inputs
    modulus: Callable[..., Any]


def _witczak(
    formula: Callable[..., Floats], binder: Callable[[Floats, Floats], tuple[Floats, Floats]]
) -> Callable[..., Floats]:
    def modulus(p19: Floats, p9: Floats, p4: Floats, p200: Floats, va: Floats, vbe: Floats, *rest: Floats) -> Floats:
        return formula(100 - p19, 100 - p9, 100 - p4, p200, va, vbe, *binder(*rest))

    return modulus


_WITCZAK = (*WITCZAK_SIEVES, "va_pct", "vbe_pct")
EquationName = Literal["witczak-1-37a", "witczak-1-40d", "hirsch", "al-khateeb"]
PUBLISHED = MappingProxyType({
    "witczak-1-37a": _Published(
        Inputs((*_WITCZAK, "log_viscosity", "log_frequency")),
        _witczak(equations.witczak_1_37a, lambda log_viscosity, log_hz: (10**log_viscosity, 10**log_hz)),
    ),
    "witczak-1-40d": _Published(
        Inputs((*_WITCZAK, *SHEAR), shear_ratio=1 / (2 * np.pi)),
        _witczak(equations.witczak_1_40d, lambda log_g_star, phase: (10**log_g_star, phase)),
    ),
    "hirsch": _Published(
        Inputs(("vma_pct", "vfa_pct", "log_g_star")), lambda vma, vfa, log_g: equations.hirsch(vma, vfa, 10**log_g)
    ),
    "al-khateeb": _Published(
        Inputs(("vma_pct", "log_g_star")), lambda vma, log_g: equations.al_khateeb(vma, 10**log_g)
    ),
})  # fmt: skip


@dataclass(frozen=True)
class Equation:
    """A published equation. Recalibrated, its log |E*| is put through a straight line."""

    name: EquationName
    intercept: float = 0.0
    slope: float = 1.0

    @property
    def inputs(self) -> Inputs:
        return PUBLISHED[self.name].inputs

    def predict(self, cases: Cases) -> Floats:
        return self.intercept + self.slope * np.log10(PUBLISHED[self.name].modulus(*self.inputs.matrix(cases).T))

    def recalibrated(self, training: TrainingSet) -> "Equation":
        predicted = Equation(self.name).predict(training.cases)
        spread = predicted - predicted.mean()
        # The added unit keeps the slope near 1 where the data cover too little of the curve to fix it.
        slope = float((spread @ training.target + 1) / (spread @ spread + 1))
        return Equation(self.name, float(training.target.mean() - slope * predicted.mean()), slope)


@dataclass(frozen=True)
class Mean:
    """The baseline that ignores the recipe: one master curve through all the mixes."""

    inputs: Inputs
    parameters: Floats

    @classmethod
    def fit(cls, training: TrainingSet) -> "Mean":
        return cls(Inputs((*training.recipe_inputs, *LOAD)), training.readings().fit_pooled())

    def predict(self, cases: Cases) -> Floats:
        return log_modulus(self.parameters, cases["temperature_c"], cases["log_frequency"])


@dataclass(frozen=True)
class Trees:
    """scikit-learn's ExtraTrees, as a yardstick. Its leaves are the training rows, so it is never stored or used."""

    inputs: Inputs
    forest: Any

    @classmethod
    def fit(cls, training: TrainingSet) -> "Trees":
        from sklearn.ensemble import ExtraTreesRegressor

        also = (*training.recipe_inputs, *LOAD) if training.is_modulus_curve else ()
        inputs = Inputs(tuple(dict.fromkeys(training.inputs.names + also)), training.inputs.shear_ratio)
        # On large data, leaves of a few rows halve the time and bound the memory. At 7,400 simulated rows they
        # raise the held-out error by 0.2%.
        rows = len(training.target)
        fewest_to_split = rows // 500 if rows > 3000 else 2
        forest = ExtraTreesRegressor(100, min_samples_split=fewest_to_split, random_state=training.settings.seed)
        return cls(inputs, forest.fit(inputs.matrix(training.cases), training.target))

    def predict(self, cases: Cases) -> Floats:
        return self.forest.predict(self.inputs.matrix(cases))
