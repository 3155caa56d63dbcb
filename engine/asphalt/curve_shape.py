"""A mix's master curve: a sigmoid in reduced frequency, with its shift function.

The parameters are transformed so that |E*| is bounded, falls with temperature and rises with frequency whatever
their values.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Floats, Ints, Numbers
from ..methods.least_squares import GroupFit, fit_groups, normal_equations, slopes_of

PARAMETERS = ("top", "bottom", "position", "steepness", "shift", "bend")
STANDARD_TEMPERATURES_C = (np.array([14.0, 40, 70, 100, 130]) - 32) / 1.8
STANDARD_FREQUENCIES_HZ = np.array([25, 10, 5, 1, 0.5, 0.1])

# A dense-graded mix, and how far mixes stray from it. They steady a fit whose readings cover little of the curve.
TYPICAL = np.array([4.4, 1.6, 1.0, -0.6, 1.6, -0.4])
STRAY = np.array([0.2, 0.4, 0.6, 0.25, 0.2, 0.25])
_READING_NOISE = 0.02  # in log10 |E*|
_PRECISION = np.diag((_READING_NOISE / STRAY) ** 2)


def reduced_log_frequency(parameters: Floats, temperature_c: Numbers, log_frequency: Numbers) -> Floats:
    """log10 of the frequency at 20 °C that is equivalent to this load."""
    *_, shift, bend = parameters
    warmth = (temperature_c - 20) / 40
    curl = np.asarray(bend * warmth)
    flattening = np.divide(np.expm1(curl), curl, out=np.ones_like(curl), where=curl != 0)
    return log_frequency - np.exp(shift) * warmth * flattening


def log_modulus(parameters: Floats, temperature_c: Numbers, log_frequency: Numbers) -> Floats:
    """log10 |E*| in MPa. `parameters` is (6,) or (6, rows)."""
    top, bottom, position, steepness, *_ = parameters
    reduced = reduced_log_frequency(parameters, temperature_c, log_frequency)
    stiffness = 0.5 + 0.5 * np.tanh((position + np.exp(steepness) * reduced) / 2)
    return bottom + (np.maximum(top, bottom + 0.1) - bottom) * stiffness


def sensitivities(parameters: Floats, temperature_c: Floats, log_frequency: Floats) -> Floats:
    """d log|E*| / d parameters, as (6, rows)."""
    columns = parameters.reshape(len(PARAMETERS), -1)
    curve = partial(log_modulus, temperature_c=temperature_c, log_frequency=log_frequency)
    return slopes_of(curve, columns, curve(columns))


def standard_loads() -> tuple[Floats, Floats]:
    """Temperature and log frequency of each of the 30 readings of a full test."""
    return STANDARD_TEMPERATURES_C.repeat(6), np.tile(np.log10(STANDARD_FREQUENCIES_HZ), 5)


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
        return self._fit(np.zeros_like(self.mix), TYPICAL, weights).parameters[0]

    def fit_each(self, pooled: Floats) -> GroupFit:
        """A curve for each mix, leaning on the pooled one where its readings are silent.

        Residuals are in log10 |E*|, fitted less measured.
        """
        return self._fit(self.mix, pooled, 1.0)

    def take(self, rows: Ints) -> "Readings":
        mix = np.unique(self.mix[rows], return_inverse=True)[1]
        return Readings(self.temperature_c[rows], self.log_frequency[rows], self.log_mpa[rows], mix)

    def roughly_fitted(self, pooled: Floats) -> tuple[Floats, Floats]:
        """Each reading's height above the pooled curve, and its residual after one linear step to its own mix's."""
        above = self.log_mpa - log_modulus(pooled, self.temperature_c, self.log_frequency)
        slopes = sensitivities(pooled, self.temperature_c, self.log_frequency)
        information, pull = normal_equations(slopes, above, self.mix, self.mix.max() + 1)
        steps = np.linalg.solve(information + _PRECISION, pull[..., None])[..., 0]
        return above, np.einsum("pr,rp->r", slopes, steps[self.mix]) - above

    def _fit(self, group: Ints, prior: Floats, weights: Numbers) -> GroupFit:
        def residuals(parameters: Floats) -> Floats:
            return weights * (log_modulus(parameters, self.temperature_c, self.log_frequency) - self.log_mpa)

        return fit_groups(residuals, group, np.tile(prior, (group.max() + 1, 1)), _PRECISION)
