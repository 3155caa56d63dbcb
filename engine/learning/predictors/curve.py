"""The curve model: from a recipe to the parameters of its whole master curve.

The recipe moves the curve's top, bottom and position, and |E*| rises with each of those. Constraining the sign of an
input's three effects therefore fixes the sign of its effect on |E*| at every temperature and frequency.
"""

from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from ...arrays import Floats
from ...asphalt.curve_shape import PARAMETERS, STRAY, Readings, log_modulus, sensitivities, standard_loads
from ...asphalt.mix import Cases
from ...glossary import quantity, sieve_opening
from ...methods.least_squares import normal_equations
from ..inputs import LOAD, Inputs
from ..training.training_set import TrainingSet

MOVED = 3  # the recipe moves the first three of the curve's parameters

# With air voids and VMA both softening, |E*| falls with voids whether Vbe, VMA or the binder content is held.
_SIGNS = MappingProxyType({"va_pct": -1, "vma_pct": -1, "log_viscosity_60": 1})
SATURATION = 1.5  # standard deviations, beyond which an input's effect levels off
_RIDGES = (3.0, 8.0, 16.0)  # each member's pull toward the prior, as a number of mixes
_ADAPTING = 3.0  # the pull is this much stronger when the prior is a fitted model, not "no effect"
_OFFSET_RIDGE = 0.005  # a laboratory's own level and shape are nearly free
_TYPICAL_PHASE = np.array([0.0, 90.0, 0.0])  # linear viscoelasticity: about 90° times the log-log slope


@dataclass(frozen=True)
class Curve:
    recipe_inputs: tuple[str, ...]
    centre: Floats  # (inputs,)
    spread: Floats  # (inputs,)
    base: Floats  # the curve's parameters for the central recipe
    effects: Floats  # (inputs, 3)
    phase_terms: Floats  # phase = a + b slope + c softness
    adapted: bool = False

    @property
    def inputs(self) -> Inputs:
        return Inputs((*self.recipe_inputs, *LOAD))

    def parameters(self, cases: Cases) -> Floats:
        """Each case's master curve, as (6, cases)."""
        moves = np.zeros((len(PARAMETERS), len(cases)))
        moves[:MOVED] = (self.features(cases.matrix(self.recipe_inputs)) @ self.effects).T
        return self.base[:, None] + moves

    def predict(self, cases: Cases) -> Floats:
        return log_modulus(self.parameters(cases), cases["temperature_c"], cases["log_frequency"])

    def phase(self, cases: Cases) -> Floats:
        return np.clip(self.phase_columns(cases) @ self.phase_terms, 0.5, 60)

    def moved(self, by: Floats) -> "Curve":
        return replace(self, base=self.base + by)

    def features(self, values: Floats) -> Floats:
        return SATURATION * np.tanh((values - self.centre) / (SATURATION * self.spread))

    def phase_columns(self, cases: Cases) -> Floats:
        parameters, temperature, log_frequency = self.parameters(cases), cases["temperature_c"], cases["log_frequency"]
        level = log_modulus(parameters, temperature, log_frequency)
        slope = (log_modulus(parameters, temperature, log_frequency + 0.01) - level) / 0.01
        return np.column_stack([np.ones(len(level)), slope, parameters[0] - level])


def fit_curve(training: TrainingSet, prior: Curve | None = None) -> Curve:
    """Fit from the mean curve, or adapt `prior` to a laboratory's own mixes."""
    readings = training.readings()
    first_rows = np.unique(readings.mix, return_index=True)[1]
    start = _start(training, readings, first_rows, prior)
    features = start.features(training.cases.matrix(start.recipe_inputs)[first_rows])
    # Every mix counts once, however many specimens and readings it has.
    group_of = training.groups[first_rows]
    weights = 1 / (np.bincount(group_of)[group_of] * np.bincount(readings.mix))
    slopes = sensitivities(start.base, *standard_loads())
    metric = slopes @ slopes.T / slopes.shape[1]
    curve = start
    for _ in range(3):
        curve = _refine(curve, start, readings, features, weights, metric)
    return replace(curve, phase_terms=_fit_phase(curve, training))


def _start(training: TrainingSet, readings: Readings, first_rows: np.ndarray, prior: Curve | None) -> Curve:
    names = training.recipe_inputs
    if prior:  # a handful of mixes cannot say what the prior's missing sieves do
        inherited = [name for name in prior.recipe_inputs if np.isfinite(training.cases[name]).all()]
        names = (*inherited, *(name for name in names if name not in inherited and not sieve_opening(name)))
    values = training.cases.matrix(names)[first_rows]
    least = np.array([quantity(name).precision or 1e-9 for name in names])
    centre, spread = values.mean(axis=0), np.maximum(values.std(axis=0), least)
    effects = np.zeros((len(names), MOVED))
    if not prior:
        return Curve(names, centre, spread, readings.fit_pooled(), effects, _TYPICAL_PHASE)
    there = [prior.recipe_inputs.index(name) for name in inherited]
    here = slice(len(there))
    centre[here], spread[here], effects[here] = prior.centre[there], prior.spread[there], prior.effects[there]
    return Curve(names, centre, spread, prior.base, effects, prior.phase_terms, adapted=True)


def _refine(curve: Curve, start: Curve, readings: Readings, features: Floats, weights: Floats, metric: Floats) -> Curve:
    """One Gauss-Newton step of each sign-constrained ridge regression, averaged. The average keeps the signs.

    A ridge shrinks each principal component of the recipes by its own share of their variance, so this is a
    regression on those components with no hard cut among them.
    """
    from scipy.linalg import block_diag
    from scipy.optimize import lsq_linear

    mixes, width = features.shape
    moved = np.eye(len(PARAMETERS), MOVED)
    # Each mix's parameters are design @ unknowns, where the unknowns are the base and then the effects.
    design = np.concatenate(
        [np.tile(np.eye(len(PARAMETERS)), (mixes, 1, 1)), np.kron(features[:, None, :], moved)], axis=2
    )
    unknowns, prior = (np.concatenate([each.base, each.effects.ravel()]) for each in (curve, start))
    parameters = (design @ unknowns).T[:, readings.mix]
    load = readings.temperature_c, readings.log_frequency
    misses = readings.log_mpa - log_modulus(parameters, *load)
    information, pull = normal_equations(sensitivities(parameters, *load), misses, readings.mix, mixes)
    gram = np.tensordot(design * weights[:, None, None], information @ design, axes=([0, 1], [0, 1]))
    moments = gram @ unknowns + np.einsum("m,mpu,mp->u", weights, design, pull)

    signs = np.concatenate(
        [np.zeros(len(PARAMETERS)), np.repeat([_SIGNS.get(name, 0) for name in curve.recipe_inputs], MOVED)]
    )
    bounds = np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf)
    level = np.array([1.0, 1, 0, 0, 0, 0])
    offsets = np.linalg.inv(np.diag(STRAY**2) / 4 + 0.3**2 * np.outer(level, level))
    members = []
    for ridge in _RIDGES:
        pulls = np.kron(np.eye(width), metric[:MOVED, :MOVED]) * ridge * (_ADAPTING if start.adapted else 1)
        penalty = block_diag(_OFFSET_RIDGE * offsets, pulls)
        root = np.linalg.cholesky(gram + penalty).T
        members.append(lsq_linear(root, np.linalg.solve(root.T, moments + penalty @ prior), bounds, method="bvls").x)
    mean = np.clip(np.mean(members, axis=0), *bounds)
    return replace(curve, base=mean[: len(PARAMETERS)], effects=mean[len(PARAMETERS) :].reshape(width, MOVED))


def _fit_phase(curve: Curve, training: TrainingSet) -> Floats:
    """Least squares, held near the terms it has so far by about one reading's worth of prior."""
    measured = training.cases["phase_deg"]
    rows = np.flatnonzero(np.isfinite(measured))
    columns = curve.phase_columns(training.cases.take(rows))
    misses = measured[rows] - columns @ curve.phase_terms
    return curve.phase_terms + np.linalg.solve(columns.T @ columns + np.diag([1.0, 0.04, 1.0]), columns.T @ misses)
