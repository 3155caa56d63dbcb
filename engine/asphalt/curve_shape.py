"""A mix's master curve: a sigmoid in reduced frequency, with its shift function.

The parameters are transformed so that |E*| is bounded, falls with temperature and rises with frequency whatever
their values. The sigmoid is that of AASHTO R 62. The shift function is Mixwright's own, and saved models rely on it.

    log |E*| = bottom + (top - bottom) / (1 + exp(-position - exp(steepness) log fr))
    log fr   = log f - exp(shift) (exp(bend w) - 1) / bend,    where w = (T - 20 °C) / 40 °C

Logarithms are to base 10, |E*| is in MPa and frequencies are in Hz.

    top, bottom    log |E*| at the two asymptotes
    position       where 1 Hz at 20 °C lies on the sigmoid; 0 is halfway up
    steepness      ln of the sigmoid's rate, per decade of frequency
    shift          ln of the shift function's slope at 20 °C, in decades per 40 °C
    bend           the shift function's curvature; below 0, it flattens as the mix warms
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Numbers
from ..methods.least_squares import GroupFit, fit_groups, slopes_of

PARAMETERS = ("top", "bottom", "position", "steepness", "shift", "bend")
# The full test of AASHTO T 342, whose temperatures are stated in °F
STANDARD_TEMPERATURES_C = (np.array([14.0, 40, 70, 100, 130]) - 32) / 1.8
STANDARD_FREQUENCIES_HZ = np.array([25, 10, 5, 1, 0.5, 0.1])

# A dense-graded mix, and how far mixes stray from it. They steady a fit whose readings cover little of the curve.
TYPICAL = np.array([4.4, 1.6, 1.0, -0.6, 1.6, -0.4])
STRAY = np.array([0.2, 0.4, 0.6, 0.25, 0.2, 0.25])
_READING_NOISE = 0.02  # in log10 |E*|
_PRECISION = np.diag((_READING_NOISE / STRAY) ** 2)  # one STRAY from the prior costs as much as one noisy reading

_REFERENCE_C = 20
_TEMPERATURE_SCALE_C = 40
_LEAST_SPAN = 0.1  # of top over bottom, in log10 |E*|, so that the curve cannot turn over


def reduced_log_frequency(parameters: Floats, temperature_c: Numbers, log_frequency: Numbers) -> Floats:
    """log10 of the frequency at 20 °C that is equivalent to this load."""
    *_, shift, bend = parameters
    warmth = (temperature_c - _REFERENCE_C) / _TEMPERATURE_SCALE_C
    curl = np.asarray(bend * warmth)
    # (exp(x) - 1) / x, which tends to 1 as x tends to 0
    flattening = np.divide(np.expm1(curl), curl, out=np.ones_like(curl), where=curl != 0)
    return log_frequency - np.exp(shift) * warmth * flattening


def log_modulus(parameters: Floats, temperature_c: Numbers, log_frequency: Numbers) -> Floats:
    """log10 |E*| in MPa. `parameters` is (6,) or (6, rows)."""
    top, bottom, position, steepness, *_ = parameters
    reduced = reduced_log_frequency(parameters, temperature_c, log_frequency)
    exponent = position + np.exp(steepness) * reduced
    share_of_span = 0.5 + 0.5 * np.tanh(exponent / 2)  # 1 / (1 + exp(-x)), in a form that cannot overflow
    span = np.maximum(top, bottom + _LEAST_SPAN) - bottom
    return bottom + span * share_of_span


def sensitivities(parameters: Floats, temperature_c: Floats, log_frequency: Floats) -> Floats:
    """d log|E*| / d parameters, as (6, rows)."""
    columns = parameters.reshape(len(PARAMETERS), -1)
    curve = partial(log_modulus, temperature_c=temperature_c, log_frequency=log_frequency)
    return slopes_of(curve, columns, curve(columns))


def standard_loads() -> tuple[Floats, Floats]:
    """Temperature and log frequency of each of the 30 readings of a full test."""
    temperature_c = STANDARD_TEMPERATURES_C.repeat(len(STANDARD_FREQUENCIES_HZ))
    log_frequency = np.tile(np.log10(STANDARD_FREQUENCIES_HZ), len(STANDARD_TEMPERATURES_C))
    return temperature_c, log_frequency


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
        one_group = np.zeros_like(self.mix)
        return self._fit(one_group, TYPICAL, weights).parameters[0]

    def fit_each(self, pooled: Floats) -> GroupFit:
        """A curve for each mix, leaning on the pooled one where its readings are silent.

        Residuals are in log10 |E*|, fitted less measured.
        """
        return self._fit(self.mix, pooled, 1.0)

    def take(self, rows: Ints) -> "Readings":
        """These readings only, with their mixes numbered from 0 again."""
        _, mix = np.unique(self.mix[rows], return_inverse=True)
        return Readings(self.temperature_c[rows], self.log_frequency[rows], self.log_mpa[rows], mix)

    def roughly_fitted(self, pooled: Floats) -> tuple[Floats, Floats]:
        """Each reading's height above the pooled curve, and its residual from a rough curve for its own mix.

        The rough curve is one Gauss-Newton step from the pooled one. Both results are in log10 |E*|, and the residual
        is fitted less measured.
        """
        from scipy.sparse import coo_array

        # Mixes share their test conditions, so the pooled curve is worked out once for each.
        at_temperature, temperatures = pd.factorize(self.temperature_c)
        at_frequency, frequencies = pd.factorize(self.log_frequency)
        condition, pairs = pd.factorize(at_temperature * len(frequencies) + at_frequency)
        conditions = temperatures[pairs // len(frequencies)], frequencies[pairs % len(frequencies)]
        above = self.log_mpa - log_modulus(pooled, *conditions)[condition]
        slopes = sensitivities(pooled, *conditions).T
        # Each mix's normal equations, as sums over its conditions
        products = (slopes[:, :, None] * slopes[:, None, :]).reshape(len(slopes), -1)
        counts = coo_array((np.ones(len(above)), (self.mix, condition))).tocsr()
        information = (counts @ products).reshape(-1, *_PRECISION.shape)
        pull = coo_array((above, (self.mix, condition))).tocsr() @ slopes
        steps = np.linalg.solve(information + _PRECISION, pull[..., None])[..., 0]
        # For each reading r, the sum over the parameters p of slope times step
        fitted_above = np.einsum("rp,rp->r", slopes.take(condition, axis=0), steps.take(self.mix, axis=0))
        return above, fitted_above - above

    def _fit(self, group: Ints, prior: Floats, weights: Numbers) -> GroupFit:
        def residuals(parameters: Floats) -> Floats:
            return weights * (log_modulus(parameters, self.temperature_c, self.log_frequency) - self.log_mpa)

        prior_of_each = np.tile(prior, (group.max() + 1, 1))
        return fit_groups(residuals, group, prior_of_each, _PRECISION)
