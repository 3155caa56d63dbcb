"""How wrong a model is on mixes that it has not seen, as a 90% interval and as a prior for anchoring.

For |E*|, a mix's errors are not independent: they are its own master curve less the predicted one. They are modelled
as a Gaussian departure in the curve's six parameters, plus whatever scatter that leaves.
"""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from ..arrays import Floats, Ints
from ..asphalt.curve_shape import STRAY, sensitivities
from ..asphalt.mix import Cases
from ..methods.least_squares import normal_equations
from .training.training_set import TrainingSet

COVERAGE = 0.9
NORMAL_90 = 1.645

_PRIOR_MIXES = 3  # the prior departure counts as this many mixes
_LEAST_SCATTER = 0.005

# How one laboratory's curves differ from another's: 0.10 in level, and a change of shape that one sweep cannot reveal.
# The shape is sized to leave about 0.12 after anchoring; docs/accuracy.md gives the reason.
_LEVEL = np.array([1.0, 1, 0, 0, 0, 0])
BETWEEN_LABS = 0.10**2 * np.outer(_LEVEL, _LEVEL) + np.diag([0.09, 0.2, 0.1, 0.05, 0.08, 0.1]) ** 2


@dataclass(frozen=True)
class Departures:
    mean_curve: Floats  # where the parameters' sensitivities are taken
    covariance: Floats  # (6, 6), of a new mix's parameters about the prediction
    scatter: float  # of single readings about the mix's own curve
    lab_share: float = 0.0  # how much of BETWEEN_LABS applies

    @property
    def with_labs(self) -> Floats:
        return self.covariance + self.lab_share * BETWEEN_LABS

    def slopes(self, cases: Cases) -> Floats:
        return sensitivities(self.mean_curve, cases["temperature_c"], cases["log_frequency"])

    def variance(self, slopes: Floats, covariance: Floats) -> Floats:
        return np.einsum("ij,ij->j", covariance @ slopes, slopes) + self.scatter**2


@dataclass(frozen=True)
class Uncertainty:
    deviation: float  # the RMS error, which serves wherever there is no curve
    multiplier: float  # of the deviation, to hold 90% of held-out readings
    departures: Departures | None

    def deviations(self, cases: Cases) -> Floats:
        if not self.departures:
            return np.full(len(cases), self.deviation)
        by_load = np.sqrt(self.departures.variance(self.departures.slopes(cases), self.departures.with_labs))
        return np.where(np.isnan(by_load), self.deviation, by_load)

    def for_other_labs(self, share: float) -> "Uncertainty":
        return replace(self, departures=self.departures and replace(self.departures, lab_share=share))


def chance_between(middle: Floats, high: Floats, least: Floats, most: Floats) -> Floats:
    """That the truth lies from `least` to `most`, if it is normal with a 90% interval that ends at `high`."""
    below = np.vectorize(NormalDist().cdf)
    deviation = np.maximum(high - middle, 1e-9) / NORMAL_90
    return below((most - middle) / deviation) - below((least - middle) / deviation)


def fit_uncertainty(
    training: TrainingSet, errors: Floats, mean_curve: Floats | None, prior: Uncertainty | None = None
) -> Uncertainty:
    """From errors on held-out groups. With few groups it leans on `prior`, or on how much mixes usually differ."""
    departures = None
    if mean_curve is not None:
        mix = np.unique(training.recipes, return_inverse=True)[1]
        slopes = sensitivities(mean_curve, training.cases["temperature_c"], training.cases["log_frequency"])
        usual = np.diag(STRAY**2) * (np.mean(errors**2) + _LEAST_SCATTER**2) / np.mean(STRAY**2 @ slopes**2)
        if prior and prior.departures:
            usual = prior.departures.covariance
        departures = Departures(mean_curve, *_fit_departures(slopes, errors, mix, usual))
    unscaled = Uncertainty(float(np.sqrt(np.mean(errors**2))) or 1e-9, 1.0, departures)
    # Readings of one mix err together, so the finite-sample allowance counts groups, not rows.
    groups = training.group_count
    weights = 1 / np.bincount(training.groups)[training.groups]
    level = COVERAGE * (1 + 1 / groups)
    ratios = np.abs(errors) / unscaled.deviations(training.cases)
    multiplier = float(np.quantile(ratios, min(level, 1), weights=weights, method="inverted_cdf"))
    return replace(unscaled, multiplier=multiplier if level < 1 else max(multiplier, NORMAL_90))


def _fit_departures(slopes: Floats, errors: Floats, mix: Ints, usual: Floats) -> tuple[Floats, float]:
    """Expectation-maximisation for a linear mixed model. What no test reached keeps the usual variance."""
    count = mix.max() + 1
    information, pull = normal_equations(slopes, errors, mix, count)
    covariance, scatter = usual, 0.03
    for _ in range(12):
        posterior = np.linalg.inv(information / scatter**2 + np.linalg.inv(covariance))
        means = np.einsum("mij,mj->mi", posterior, pull) / scatter**2
        covariance = (means.T @ means + posterior.sum(axis=0) + _PRIOR_MIXES * usual) / (count + _PRIOR_MIXES)
        left = errors @ errors - 2 * np.sum(means * pull) + np.einsum("mi,mij,mj", means, information, means)
        scatter = np.sqrt(max((left + np.sum(posterior * information)) / len(errors), _LEAST_SCATTER**2))
    return covariance, float(scatter)
