"""How wrong a model is on mixes that it has not seen, as a 90% interval and as a prior for anchoring.

For |E*|, a mix's errors are not independent: they are its own master curve less the predicted one. They are modelled
as a Gaussian departure in a curve's few parameters, plus whatever scatter that leaves.
"""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from ..arrays import Floats, Ints
from ..asphalt import curve_shape, micromechanics
from ..asphalt.makeup import makeup_of
from ..asphalt.mix import Cases
from ..methods.least_squares import normal_equations
from ..methods.normal import NORMAL_90
from .predictors.curve_fitting import USUAL_LAB, USUAL_MIX
from .training.training_set import TrainingSet

COVERAGE = 0.9

# Test noise in log10 |E*|: what all the readings of one sweep share, and each reading's own
SWEEP_NOISE = 0.025
READING_NOISE = 0.01

_PRIOR_MIXES = 3  # the usual departure counts as this many mixes
_LEAST_SCATTER = 0.005
_HIGHEST_QUANTILE = 0.98  # so that no single reading sets the width of an interval
_ROUNDS = 12

# How one laboratory's sigmoids differ from another's: 0.10 in level, and a change of shape that one sweep cannot
# reveal. It serves the models that are not built on the binder's curve. docs/modulus-model.md gives its basis.
_LEVEL = np.array([1.0, 1, 0, 0, 0, 0])
SIGMOIDS_BETWEEN_LABS = 0.10**2 * np.outer(_LEVEL, _LEVEL) + np.diag([0.09, 0.2, 0.1, 0.05, 0.08, 0.1]) ** 2


@dataclass(frozen=True)
class Basis:
    """The curve in whose parameters errors are described: the curve model's own departures, or else a sigmoid's."""

    parameters: Floats
    is_sigmoid: bool

    def slopes(self, cases: Cases) -> Floats:
        """d log|E*| / d parameters, as (parameters, cases)."""
        if self.is_sigmoid:
            return curve_shape.sensitivities(self.parameters, cases["temperature_c"], cases["log_frequency"])
        return micromechanics.sensitivities(self.parameters, makeup_of(cases))

    def usual(self) -> tuple[Floats, Floats]:
        """The covariances of one mix and of one laboratory, before any data."""
        return (np.diag(curve_shape.STRAY**2), SIGMOIDS_BETWEEN_LABS) if self.is_sigmoid else (USUAL_MIX, USUAL_LAB)


@dataclass(frozen=True)
class Departures:
    basis: Basis
    covariance: Floats  # of a new mix's parameters about the prediction
    scatter: float  # of single readings about the mix's own curve
    between_labs: Floats  # the covariance of a new laboratory's parameters
    lab_share: float = 0.0  # how much of that applies

    @property
    def with_labs(self) -> Floats:
        """The covariance of a new mix's parameters, with the share that is between laboratories."""
        return self.covariance + self.lab_share * self.between_labs

    def variance(self, slopes: Floats, covariance: Floats) -> Floats:
        """Of each reading's log |E*|, if its curve's parameters have this covariance."""
        return np.einsum("ij,ij->j", covariance @ slopes, slopes) + self.scatter**2


@dataclass(frozen=True)
class Uncertainty:
    deviation: float  # the RMS error, which serves wherever there is no curve
    multiplier: float  # of the deviation, to hold 90% of held-out readings
    departures: Departures | None

    def deviations(self, cases: Cases) -> Floats:
        """Each case's standard deviation of error, on the scale of the fit."""
        if not self.departures:
            return np.full(len(cases), self.deviation)
        by_load = np.sqrt(self.departures.variance(self.departures.basis.slopes(cases), self.departures.with_labs))
        return np.where(np.isnan(by_load), self.deviation, by_load)

    def for_other_labs(self, share: float) -> "Uncertainty":
        """With this much of the between-laboratory term."""
        return replace(self, departures=self.departures and replace(self.departures, lab_share=share))


def chance_between(middle: Floats, high: Floats, least: Floats, most: Floats) -> Floats:
    """That the truth lies from `least` to `most`, if it is normal with a 90% interval that ends at `high`."""
    below = np.vectorize(NormalDist().cdf)
    deviation = np.maximum(high - middle, 1e-9) / NORMAL_90
    return below((most - middle) / deviation) - below((least - middle) / deviation)


def fit_uncertainty(
    training: TrainingSet, errors: Floats, basis: Basis | None, prior: Uncertainty | None = None
) -> Uncertainty:
    """From errors on held-out groups. With few groups it leans on `prior`, or on how much mixes usually differ."""
    inherited = prior.departures if prior else None
    departures = None if basis is None else _departures_of(training, errors, basis, inherited)
    unscaled = Uncertainty(float(np.sqrt(np.mean(errors**2))) or 1e-9, 1.0, departures)

    # Readings of one mix err together, so the finite-sample allowance counts groups, not rows.
    level = COVERAGE * (1 + 1 / training.group_count)
    weights = 1 / np.bincount(training.groups)[training.groups]
    ratios = np.abs(errors) / unscaled.deviations(training.cases)
    multiplier = float(np.quantile(ratios, min(level, _HIGHEST_QUANTILE), weights=weights, method="inverted_cdf"))
    return replace(unscaled, multiplier=multiplier if level < 1 else max(multiplier, NORMAL_90))


def _departures_of(training: TrainingSet, errors: Floats, basis: Basis, prior: Departures | None) -> Departures:
    slopes = basis.slopes(training.cases)
    usual, between_labs = basis.usual()
    if prior:
        usual, between_labs = prior.covariance, prior.between_labs
    else:  # its shape is the usual one, and its size is the data's
        usual_variance = np.einsum("pr,pq,qr->r", slopes, usual, slopes).mean()
        usual = usual * (np.mean(errors**2) + _LEAST_SCATTER**2) / usual_variance
    mix = np.unique(training.recipes, return_inverse=True)[1]
    return Departures(basis, *_fit_mixed_model(slopes, errors, mix, usual), between_labs)


def _fit_mixed_model(slopes: Floats, errors: Floats, mix: Ints, usual: Floats) -> tuple[Floats, float]:
    """The mixes' covariance and the scatter, by expectation-maximisation. What no test reached stays as usual."""
    count = mix.max() + 1
    information, pull = normal_equations(slopes, errors, mix, count)
    covariance = usual
    scatter = 0.03
    for _ in range(_ROUNDS):
        posterior = np.linalg.inv(information / scatter**2 + np.linalg.inv(covariance))
        means = np.einsum("mij,mj->mi", posterior, pull) / scatter**2
        covariance = (means.T @ means + posterior.sum(axis=0) + _PRIOR_MIXES * usual) / (count + _PRIOR_MIXES)
        unexplained = errors @ errors - 2 * np.sum(means * pull) + np.einsum("mi,mij,mj", means, information, means)
        scatter = np.sqrt(max((unexplained + np.sum(posterior * information)) / len(errors), _LEAST_SCATTER**2))
    return covariance, float(scatter)
