"""The curve model of format version 1. Nothing trains one now, but those that users saved keep their predictions.

Its recipe moves the top, bottom and position of one sigmoid, and it knows a binder only by its viscosity at 60 °C.
"""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...asphalt.curve_shape import PARAMETERS, log_modulus, reduced_log_frequency
from ...asphalt.mix import Cases
from ..inputs import LOAD, Inputs
from .whole_curve import MOVED, WholeCurve, levelled_off


@dataclass(frozen=True)
class SigmoidCurve(WholeCurve):
    recipe_inputs: tuple[str, ...]
    centre: Floats  # (inputs,)
    spread: Floats  # (inputs,)
    base: Floats  # the sigmoid's parameters for the central recipe
    effects: Floats  # (inputs, 3)
    phase_terms: Floats
    adapted: bool

    @property
    def inputs(self) -> Inputs:
        return Inputs((*self.recipe_inputs, *LOAD))

    def parameters(self, cases: Cases) -> Floats:
        moves = np.zeros((len(PARAMETERS), len(cases)))
        moves[:MOVED] = (levelled_off(cases.matrix(self.recipe_inputs), self.centre, self.spread) @ self.effects).T
        return self.base[:, None] + moves

    def log_modulus(self, parameters: Floats, cases: Cases, faster_by: float = 0.0) -> Floats:
        return log_modulus(parameters, cases["temperature_c"], cases["log_frequency"] + faster_by)

    def top(self, parameters: Floats) -> Floats:
        return parameters[0]

    def log_reduced(self, cases: Cases) -> Floats:
        return reduced_log_frequency(self.base, cases["temperature_c"], cases["log_frequency"])

    def moved(self, by: Floats) -> "SigmoidCurve":
        return replace(self, base=self.base + by)
