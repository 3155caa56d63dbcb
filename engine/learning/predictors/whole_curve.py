"""Predictors that give each mix a whole master curve, from a few parameters that its recipe moves."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from ...arrays import Floats
from ...asphalt.mix import Cases

MOVED = 3  # the recipe moves the first three parameters, and |E*| rises with each of those at every load
SATURATION = 1.5  # standard deviations, beyond which an input's effect levels off

_STEP = 0.01  # in log frequency, for the curve's slope
_PHASE_LIMITS_DEG = (0.5, 60.0)


def levelled_off(values: Floats, centre: Floats, spread: Floats) -> Floats:
    """Inputs in standard deviations from their centre, flattened so that no effect grows without end."""
    return SATURATION * np.tanh((values - centre) / (SATURATION * spread))


class WholeCurve(ABC):
    """Whatever its parameters, |E*| is bounded, falls with temperature and rises with frequency."""

    phase_terms: Floats  # phase angle = a + b slope + c softness, in degrees
    adapted: bool  # whether it started from the reference model

    @abstractmethod
    def parameters(self, cases: Cases) -> Floats:
        """Each case's curve, as (parameters, cases)."""

    @abstractmethod
    def log_modulus(self, parameters: Floats, cases: Cases, faster_by: float = 0.0) -> Floats:
        """log10 |E*| in MPa on these curves, at each case's load with its log frequency raised by `faster_by`."""

    @abstractmethod
    def top(self, parameters: Floats) -> Floats:
        """log10 |E*| in MPa that the curves never pass."""

    @abstractmethod
    def log_reduced(self, cases: Cases) -> Floats:
        """log10 of the frequency in Hz at 20 °C that gives each case the same modulus."""

    @abstractmethod
    def moved(self, by: Floats) -> Self:
        """With every mix's parameters changed by this much, as anchoring does."""

    def predict(self, cases: Cases) -> Floats:
        """log10 |E*| in MPa."""
        return self.log_modulus(self.parameters(cases), cases)

    def phase(self, cases: Cases) -> Floats:
        """The phase angle in degrees."""
        return np.clip(self.phase_columns(cases) @ self.phase_terms, *_PHASE_LIMITS_DEG)

    def phase_columns(self, cases: Cases) -> Floats:
        """What the phase angle is linear in: 1, the curve's log-log slope, and its distance below the top."""
        parameters = self.parameters(cases)
        level = self.log_modulus(parameters, cases)
        slope = (self.log_modulus(parameters, cases, _STEP) - level) / _STEP
        return np.column_stack([np.ones(len(level)), slope, self.top(parameters) - level])
