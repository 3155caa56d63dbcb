"""Sharpening a prediction with measurements of the same mix, by Bayesian conditioning on its master curve."""

from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..asphalt.curve_shape import PARAMETERS, STANDARD_TEMPERATURES_C, log_modulus, sensitivities, standard_loads
from ..asphalt.mix import Cases
from ..errors import InputError
from ..glossary import MODULUS
from ..methods.least_squares import fit_groups
from .inputs import LOAD
from .model import Model, P, within_limits
from .predictors.curve import Curve
from .uncertainty import NORMAL_90, Departures

# Test noise in log10 |E*|: what all the readings of one sweep share, and each reading's own.
SWEEP_NOISE, READING_NOISE = 0.025, 0.01

# About one standard deviation of each, among real mixes
_RECIPE_SCALES = MappingProxyType({
    "passing_19": 4.0, "passing_9.5": 8.5, "passing_4.75": 11.0, "passing_0.075": 1.6,
    "va_pct": 1.8, "vbe_pct": 2.0, "log_viscosity_60": 0.35,
})  # fmt: skip
_KINSHIP = 2.5  # the distance in those at which two recipes' errors have a correlation of 1/e


def _recipes(cases: Cases) -> Floats:
    return cases.matrix(list(_RECIPE_SCALES)) / np.array(list(_RECIPE_SCALES.values()))


def _squared_distance(recipes: Floats, other: Floats) -> Floats:
    return np.nansum((recipes - other) ** 2, axis=1)


@dataclass(frozen=True, kw_only=True)
class Anchored(Model[P]):
    """A model that keeps one mix's correction, and trusts it less the further a recipe strays from that mix."""

    shift: Floats  # of the curve's parameters
    covariance: Floats  # of the shift
    recipe: Floats
    readings: int
    surprise: float  # measured over predicted, if that is more than three deviations out; otherwise 1

    def fitted(self, cases: Cases) -> Floats:
        if isinstance(self.predictor, Curve):  # which has been moved already, and so keeps its guarantees
            return super().fitted(cases)
        correction = np.nan_to_num(self.shift @ _departures(self).slopes(cases))
        return within_limits(super().fitted(cases) + correction, self.target, self.logged)

    def deviations(self, cases: Cases) -> Floats:
        departures = _departures(self)
        slopes = departures.slopes(cases)
        unrelated = -np.expm1(-_squared_distance(_recipes(cases), self.recipe) / _KINSHIP**2)
        variance = departures.variance(slopes, self.covariance) + SWEEP_NOISE**2
        variance += 2 * unrelated * departures.variance(slopes, departures.covariance)
        return np.where(np.isnan(variance), self.uncertainty.deviation, np.sqrt(variance))


def _departures(model: Model[Any]) -> Departures:
    if model.uncertainty.departures is None:
        raise InputError("Only a model of |E*| against temperature and frequency can be anchored.")
    return model.uncertainty.departures


def _whiten(errors: Floats, sweep: Ints, scatter: float) -> Floats:
    """Errors along the last axis, rescaled to be independent with unit variance although a sweep's share a part."""
    own, sizes = READING_NOISE**2 + scatter**2, np.bincount(sweep)
    shared = 1 - np.sqrt(own / (own + sizes * SWEEP_NOISE**2))
    means = np.apply_along_axis(lambda row: np.bincount(sweep, row), -1, errors) / sizes
    return (errors - (shared * means)[..., sweep]) / np.sqrt(own)


def anchor(model: Model[P], tested: Cases, simulated: bool = False) -> Anchored[P]:
    """Condition on `tested`: one mix, with its measured |E*|. Readings within about a degree count as one sweep.

    `simulated` says that the readings are. The result is simulated if they are, or if the model is.
    """
    departures = _departures(model)
    complete = ~model.missing(tested).any(axis=1) & np.isfinite(tested.matrix([*LOAD, MODULUS])).all(axis=1)
    if not complete.any():
        raise InputError("No measurement has a temperature, a frequency, |E*| and a recipe that the model can use.")
    tested = tested.take(np.flatnonzero(complete))
    measured, predicted, slopes = np.log10(tested[MODULUS]), model.fitted(tested), departures.slopes(tested)
    temperatures, of_row = np.unique(tested["temperature_c"], return_inverse=True)
    sweep = np.concatenate([[0], np.cumsum(np.diff(temperatures) > 1.0)])[of_row]
    curve = model.predictor if isinstance(model.predictor, Curve) else None
    own = curve.parameters(tested) if curve else None

    def residuals(shift: Floats) -> Floats:
        if own is None:
            shifted = predicted + (shift * slopes).sum(axis=0)
        else:
            shifted = log_modulus(own + shift, tested["temperature_c"], tested["log_frequency"])
        return _whiten(shifted - measured, sweep, departures.scatter)

    precision = np.linalg.inv(departures.with_labs)
    fit = fit_groups(residuals, np.zeros_like(sweep), np.zeros((1, len(PARAMETERS))), precision)
    gap = float(np.mean(measured - predicted))
    parts: dict[str, Any] = {each.name: getattr(model, each.name) for each in fields(Model)}
    parts["simulated"] = model.simulated or simulated
    if curve:
        parts["predictor"] = curve.moved(fit.parameters[0])
    return Anchored(
        **parts,
        shift=fit.parameters[0],
        covariance=np.linalg.inv(fit.information[0] + precision),
        recipe=_recipes(tested).mean(axis=0),
        readings=len(tested),
        surprise=10**gap if abs(gap) > 3 * model.deviations(tested).mean() else 1.0,
    )


def best_next_temperature(model: Model[Any]) -> tuple[float, float]:
    """The standard temperature whose sweep would narrow the whole curve's interval most, and by what share."""
    departures = _departures(model)
    now = model.covariance if isinstance(model, Anchored) else departures.with_labs
    slopes = sensitivities(departures.mean_curve, *standard_loads())
    widths = []
    for sweep_slopes in np.split(slopes, len(STANDARD_TEMPERATURES_C), axis=1):
        whitened = _whiten(sweep_slopes, np.zeros(sweep_slopes.shape[1], np.intp), departures.scatter)
        widths.append(
            np.sqrt(departures.variance(slopes, np.linalg.inv(np.linalg.inv(now) + whitened @ whitened.T))).mean()
        )
    best = int(np.argmin(widths))
    return float(STANDARD_TEMPERATURES_C[best]), float(
        1 - widths[best] / np.sqrt(departures.variance(slopes, now)).mean()
    )


def resolution(model: Model[Any], cases: Cases, other: Cases) -> Floats:
    """The least difference in log |E*| between two recipes, at one load, that the model can vouch for at 90%.

    It is the error of slopes learned from this many mixes, with the scatter between the two tests that would show it.
    """
    slope_variance = model.uncertainty.deviation**2 / max(model.groups, 10)
    return NORMAL_90 * np.sqrt(
        slope_variance * _squared_distance(_recipes(cases), _recipes(other)) + 2 * SWEEP_NOISE**2
    )
