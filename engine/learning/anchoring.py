"""Sharpening a prediction with measurements of the same mix, by Bayesian conditioning on its master curve."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..asphalt.curve_shape import STANDARD_TEMPERATURES_C
from ..asphalt.makeup import typical_test
from ..asphalt.mix import Cases
from ..asphalt.physical_limit import physical_limit_mpa
from ..data.mixes import nominal_temperatures
from ..errors import InputError
from ..glossary import CONDITION, MODULUS, load_text, quantity
from ..methods.least_squares import fit_groups
from ..quantities.rounding import in_figures
from ..units import System
from .inputs import LOAD
from .kinship import recipes_of, unrelated_share
from .model import Model, P, within_limits
from .predictors.whole_curve import WholeCurve
from .strays import find_strays
from .strength import STRENGTH, StrengthRelation, shipped_relation
from .uncertainty import READING_NOISE, SWEEP_NOISE, Departures

_SURPRISING = 2.5  # standard deviations


@dataclass(frozen=True, kw_only=True)
class Anchored(Model[P]):
    """A model that keeps one mix's correction, and trusts it less the further a recipe strays from that mix."""

    shift: Floats  # of the curve's parameters
    covariance: Floats  # of the shift
    recipe: Floats
    readings: int  # the moduli that it rests on
    strength_kpa: float | None  # the tensile strength that it rests on
    strays: Floats  # the temperature, frequency and |E*| of each reading that was set aside
    surprise: float  # measured over predicted, if that is hard to believe; otherwise 1

    @property
    def curve_covariance(self) -> Floats:
        return self.covariance

    @property
    def _extrapolated(self) -> float:
        return shipped_relation().untrusted(self.strength_kpa) if self.strength_kpa else 0.0

    def warnings(self, system: System = "SI") -> list[str]:
        """What the user should check in the measurements."""
        warnings = [
            f"The reading of {quantity(MODULUS).text(modulus, system)} at {load_text(temperature, frequency, system)} "
            "disagrees with the others, and is not used. Check it for a typing slip."
            for temperature, frequency, modulus in self.strays
        ]
        if self.surprise != 1:
            what = "readings are" if self.readings else "tensile strength stands for a modulus"
            advice = "Check the unit and the temperature."
            warnings.append(f"The {what} {in_figures(self.surprise, 2)} times what was predicted. {advice}")
        if self.strength_kpa:
            warnings += shipped_relation().warnings(self.strength_kpa, system)
        return warnings

    def fitted(self, cases: Cases) -> Floats:
        if isinstance(self.predictor, WholeCurve):  # which has been moved already, and so keeps its guarantees
            return super().fitted(cases)
        correction = np.nan_to_num(self.shift @ _departures(self).basis.slopes(cases))
        return within_limits(super().fitted(cases) + correction, self.target, self.logged)

    def deviations(self, cases: Cases) -> Floats:
        departures = _departures(self)
        slopes = departures.basis.slopes(cases)
        unrelated = unrelated_share(recipes_of(cases), self.recipe)
        variance = departures.variance(slopes, self.covariance) + SWEEP_NOISE**2
        variance += 2 * unrelated * departures.variance(slopes, departures.covariance)
        if not self.readings:  # a strength says little about what the recipe leaves unsaid
            variance += self.variance_of_gaps(cases) + self._extrapolated**2
        return np.where(np.isnan(variance), self.uncertainty.deviation, np.sqrt(variance))


@dataclass(frozen=True)
class _Evidence:
    """Measured moduli, and then at most one that a tensile strength stands for."""

    cases: Cases
    log_mpa: Floats
    sweep: Ints  # of each measured one
    strength_noise: float

    def whitened(self, errors: Floats, scatter: float) -> Floats:
        """Errors, rescaled to be independent with unit variance."""
        count = len(self.sweep)
        of_sweeps = _whiten(errors[:count], self.sweep, scatter) if count else np.empty(0)
        return np.concatenate([of_sweeps, errors[count:] / self.strength_noise])


def anchor(
    model: Model[P], tested: Cases, simulated: bool = False, relation: StrengthRelation | None = None
) -> Anchored[P]:
    """Condition on one mix's measured |E*|, its tensile strength, or both. `simulated` says whether they are.

    Readings at one nominal temperature count as one sweep. A reading that the others cannot account for is set aside.
    """
    relation = relation or shipped_relation()
    readings, strays = _sound_readings(model, tested)
    at_strength = tested.at(np.array([relation.temperature_c]), np.array([relation.frequency_hz]))
    strength, strength_rows = _strength_of(model, at_strength)
    if not len(readings) and strength is None:
        raise InputError(
            "No measurement has a recipe that the model can use, with a tensile strength or with a temperature, a "
            "frequency and |E*|."
        )

    rows = np.concatenate([readings, strength_rows])
    loads = np.vstack([tested.matrix(CONDITION)[readings], at_strength.matrix(CONDITION)[strength_rows]])
    cases = tested.take(rows)
    cases = replace(cases, columns={**cases.columns, **dict(zip(CONDITION, loads.T, strict=True))})
    log_mpa = np.log10(tested[MODULUS][readings])
    if strength:
        log_mpa = np.append(log_mpa, relation.log_modulus(strength))
    sweep = _sweeps_of(tested["temperature_c"][readings])
    shift, covariance = _conditioned(model, _Evidence(cases, log_mpa, sweep, relation.noise))

    parts: dict[str, Any] = {each.name: getattr(model, each.name) for each in fields(Model)}
    parts["simulated"] = model.simulated or simulated
    if isinstance(model.predictor, WholeCurve):
        parts["predictor"] = model.predictor.moved(shift)
    gap = float(np.mean(log_mpa - model.fitted(cases)))
    expected = np.hypot(model.deviations(cases).mean(), 0 if len(readings) else relation.noise)
    is_impossible = np.max(log_mpa - np.log10(physical_limit_mpa(cases))) > SWEEP_NOISE
    return Anchored(
        **parts,
        shift=shift,
        covariance=covariance,
        recipe=recipes_of(cases).mean(axis=0),
        readings=len(readings),
        strength_kpa=strength,
        strays=tested.matrix([*CONDITION, MODULUS])[strays],
        surprise=10**gap if abs(gap) > _SURPRISING * expected or is_impossible else 1.0,
    )


def best_next_temperature(model: Model[Any]) -> tuple[float, float]:
    """The standard temperature whose sweep would narrow the whole curve's interval most, and by what share."""
    departures = _departures(model)
    now = model.curve_covariance
    slopes = departures.basis.slopes(typical_test())

    def width(covariance: Floats) -> float:
        return float(np.sqrt(departures.variance(slopes, covariance)).mean())

    widths = []
    for sweep_slopes in np.split(slopes, len(STANDARD_TEMPERATURES_C), axis=1):
        whitened = _whiten(sweep_slopes, np.zeros(sweep_slopes.shape[1], np.intp), departures.scatter)
        widths.append(width(np.linalg.inv(np.linalg.inv(now) + whitened @ whitened.T)))
    best = int(np.argmin(widths))
    return float(STANDARD_TEMPERATURES_C[best]), 1 - widths[best] / width(now)


def _departures(model: Model[Any]) -> Departures:
    if model.uncertainty.departures is None:
        raise InputError("Only a model of |E*| against temperature and frequency can be anchored.")
    return model.uncertainty.departures


def _sound_readings(model: Model[Any], tested: Cases) -> tuple[Ints, Ints]:
    """The rows with a modulus to anchor on, and those with one that is a stray."""
    is_complete = ~model.missing(tested).any(axis=1) & np.isfinite(tested.matrix([*LOAD, MODULUS])).all(axis=1)
    rows = np.flatnonzero(is_complete)
    if not len(rows):
        return rows, rows
    cases, departures = tested.take(rows), _departures(model)
    errors = np.log10(cases[MODULUS]) - model.fitted(cases)
    is_stray = find_strays(departures.basis.slopes(cases), errors, np.zeros_like(rows), departures.with_labs)
    return rows[~is_stray], rows[is_stray]


def _sweeps_of(temperature_c: Floats) -> Ints:
    if not len(temperature_c):
        return np.empty(0, np.intp)
    return np.unique(nominal_temperatures(temperature_c), return_inverse=True)[1]


def _strength_of(model: Model[Any], cases: Cases) -> tuple[float | None, Ints]:
    """The mix's mean strength in kPa, and one row that has it. A model that takes it as an input has used it."""
    rows = np.flatnonzero(np.isfinite(cases[STRENGTH]) & ~model.missing(cases).any(axis=1))
    if not len(rows) or STRENGTH in model.predictor.inputs.names:
        return None, rows[:0]
    return float(np.unique(cases[STRENGTH][rows]).mean()), rows[:1]


def _conditioned(model: Model[Any], evidence: _Evidence) -> tuple[Floats, Floats]:
    """The most probable shift of the curve's parameters, and its covariance."""
    departures, cases, predictor = _departures(model), evidence.cases, model.predictor
    predicted = model.fitted(cases)
    slopes = departures.basis.slopes(cases)

    def residuals(shift: Floats) -> Floats:
        if isinstance(predictor, WholeCurve):
            shifted = predictor.log_modulus(predictor.parameters(cases) + shift, cases)
        else:
            shifted = predicted + (shift * slopes).sum(axis=0)
        return evidence.whitened(shifted - evidence.log_mpa, departures.scatter)

    precision = np.linalg.inv(departures.with_labs)
    fit = fit_groups(residuals, np.zeros(len(cases), np.intp), np.zeros((1, len(precision))), precision)
    return fit.parameters[0], np.linalg.inv(fit.information[0] + precision)


def _whiten(errors: Floats, sweep: Ints, scatter: float) -> Floats:
    """Errors along the last axis, rescaled to be independent with unit variance although a sweep's share a part."""
    own = READING_NOISE**2 + scatter**2
    sizes = np.bincount(sweep)
    shared = 1 - np.sqrt(own / (own + sizes * SWEEP_NOISE**2))
    means = np.apply_along_axis(lambda row: np.bincount(sweep, row), -1, errors) / sizes
    return (errors - (shared * means)[..., sweep]) / np.sqrt(own)
