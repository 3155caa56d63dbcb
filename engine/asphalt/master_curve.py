"""A mix's master curve: a sigmoid in reduced frequency, with its shift function.

The parameters are transformed so that |E*| is bounded, falls with temperature and rises with frequency whatever
their values.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Numbers
from ..methods.least_squares import GroupFit, fit_groups

PARAMETERS = ("top", "bottom", "position", "steepness", "shift", "bend")

# A dense-graded mix, and how far mixes stray from it. They steady a fit whose readings cover little of the curve.
_TYPICAL = np.array([4.4, 1.6, 1.0, -0.6, 1.6, -0.4])
_STRAY = np.array([0.2, 0.4, 0.6, 0.25, 0.2, 0.25])
_READING_NOISE = 0.02  # in log10 |E*|


def log_modulus(parameters: Floats, temperature_c: Numbers, log_frequency: Numbers) -> Floats:
    """log10 |E*| in MPa. `parameters` is (6,) or (6, rows)."""
    top, bottom, position, steepness, shift, bend = parameters
    warmth = (temperature_c - 20) / 40
    curl = bend * warmth
    flattening = np.divide(np.expm1(curl), curl, out=np.ones_like(curl), where=curl != 0)
    reduced = log_frequency - np.exp(shift) * warmth * flattening
    stiffness = 0.5 + 0.5 * np.tanh((position + np.exp(steepness) * reduced) / 2)
    return bottom + (np.maximum(top, bottom + 0.1) - bottom) * stiffness


@dataclass(frozen=True)
class Readings:
    """Moduli to fit curves to, with the mix of each numbered from 0."""

    temperature_c: Floats
    log_frequency: Floats
    log_mpa: Floats
    mix: Ints

    def fit_pooled(self) -> Floats:
        """One curve through all the mixes, each counting the same however many readings it has."""
        sizes = np.bincount(self.mix)
        weights = np.sqrt(sizes.mean() / sizes[self.mix])
        return self._fit(np.zeros_like(self.mix), _TYPICAL, weights).parameters[0]

    def fit_each(self, pooled: Floats) -> GroupFit:
        """A curve for each mix, leaning on the pooled one where its readings are silent.

        Residuals are in log10 |E*|, fitted less measured.
        """
        return self._fit(self.mix, pooled, 1.0)

    def _fit(self, group: Ints, prior: Floats, weights: Numbers) -> GroupFit:
        def residuals(parameters: Floats) -> Floats:
            return weights * (log_modulus(parameters, self.temperature_c, self.log_frequency) - self.log_mpa)

        precision = np.diag((_READING_NOISE / _STRAY) ** 2)
        return fit_groups(residuals, group, np.tile(prior, (group.max() + 1, 1)), precision)
