"""Fitting the curve model's departures, as a mixed model in which every mix counts as one observation.

A mix's departures are its laboratory's, plus the effects of its recipe, plus a part of its own. Each has a Gaussian
prior about none, or about the reference model's. So a laboratory's mixes move the model as far as they justify, and
nothing is tuned.
"""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

import numpy as np

from ...arrays import Floats
from ...asphalt import micromechanics
from ...asphalt.makeup import ESSENTIALS, makeup_of
from ...glossary import quantity, sieve_opening
from ...methods.least_squares import normal_equations
from ..strays import stray_readings
from ..training.training_set import TrainingSet
from .curve import Curve
from .whole_curve import MOVED

_COUNT = len(micromechanics.DEPARTURES)
_LEVEL = np.array([1.0, 1, 0, 0, 0])  # both ends of the curve together

# Covariances of the departures, before any data: of one mix about its laboratory, and of one laboratory
USUAL_MIX = 0.06**2 * np.outer(_LEVEL, _LEVEL) + np.diag([0.08, 0.2, 0.35, 0.08, 0.08]) ** 2
USUAL_LAB = 0.06**2 * np.outer(_LEVEL, _LEVEL) + np.diag([0.09, 0.2, 0.35, 0.1, 0.1]) ** 2

# The usual effect of one standard deviation of an input, as a share of how far one mix strays. The relations allow
# for voids and binder already, and know nothing of a column such as fibre content.
_OF_A_SIEVE = 0.15
_OF_AN_ESSENTIAL = 0.25
_OF_ANYTHING_ELSE = 1.0

# With air voids and VMA both softening, |E*| falls with voids whether Vbe, VMA or the binder content is held.
_SIGNS = MappingProxyType({ESSENTIALS.voids: -1, ESSENTIALS.vma: -1, ESSENTIALS.binder: 1})
_MIX_NOISE = 0.009  # in log10 |E*|, of the mean of a mix's readings, however many there are
_ROUNDS = 4
_PRIOR_MIXES = 3  # USUAL_MIX counts as this many, beside the data's own scatter
_TYPICAL_PHASE = np.array([0.0, 90.0, 0.0])  # linear viscoelasticity: about 90° times the log-log slope


def fit_curve(training: TrainingSet, prior: Curve | None = None) -> Curve:
    """One laboratory's model, from the published relations alone or from `prior`."""
    start = _start(training, prior, training.recipe_inputs)
    (base,), effects = _fit([training], start, USUAL_LAB)
    curve = replace(start, base=base, effects=effects)
    return replace(curve, phase_terms=_fit_phase(curve, [training]))


def fit_laboratories(trainings: Sequence[TrainingSet], refinements: Sequence[str]) -> Curve:
    """The model for a laboratory that has not been seen. Of `refinements`, it learns those that the first one gives.

    The laboratories share the recipe's effects. Their mean is drawn toward no departure, which counts as one more.
    """
    start = _start(trainings[0], None, refinements)
    shared = np.eye(len(trainings)) + 1
    bases, effects = _fit(trainings, start, np.kron(shared, USUAL_LAB))
    curve = replace(start, base=bases.sum(axis=0) / (len(trainings) + 1), effects=effects)
    return replace(curve, phase_terms=_fit_phase(curve, trainings))


def _essentials_in(training: TrainingSet) -> tuple[str, ...]:
    """Those of the relations' own inputs that every row gives."""
    return tuple(name for name in ESSENTIALS if np.isfinite(training.cases[name]).all())


def _start(training: TrainingSet, prior: Curve | None, wanted: Sequence[str]) -> Curve:
    """The prior, with no effect yet for each input that is new to it."""
    cases = training.cases
    essentials = _essentials_in(training)
    inherited = [name for name in prior.refinements if name in essentials or name not in ESSENTIALS] if prior else []
    wanted = [ESSENTIALS.vma if name == "vma_pct" else name for name in wanted]
    new = [name for name in wanted if name not in inherited and np.isfinite(cases[name]).all()]

    values = cases.matrix(new)[np.unique(training.recipes, return_index=True)[1]]
    least = np.array([quantity(name).precision or 1e-9 for name in new])
    centre = values.mean(axis=0)
    spread = np.maximum(values.std(axis=0), least)
    effects = np.zeros((len(new), MOVED))
    if prior is None:
        return Curve(essentials, tuple(new), centre, spread, np.zeros(_COUNT), effects, _TYPICAL_PHASE, adapted=False)
    there = [prior.refinements.index(name) for name in inherited]
    return Curve(
        essentials,
        (*inherited, *new),
        np.concatenate([prior.centre[there], centre]),
        np.concatenate([prior.spread[there], spread]),
        prior.base,
        np.vstack([prior.effects[there], effects]),
        prior.phase_terms,
        adapted=True,
    )


class _Laboratory:
    """One laboratory's readings, less any strays. Each mix's departures are `design @ unknowns`."""

    def __init__(self, training: TrainingSet, start: Curve, place: int, laboratories: int) -> None:
        training = training.take(np.flatnonzero(~stray_readings(training)))
        self.makeup = makeup_of(training.cases)
        self.log_mpa = training.target
        # Specimens of one mix at different voids share that mix's own part, so each recipe counts for less.
        self.recipe = np.unique(training.recipes, return_inverse=True)[1]
        first_rows = np.unique(self.recipe, return_index=True)[1]
        name = np.unique(training.names[first_rows].astype(str), return_inverse=True)[1]
        self.recipes_of_its_mix = np.bincount(name)[name]
        self.mixes = name.max() + 1

        features = start.features(training.cases.take(first_rows))
        of_laboratory = np.kron(np.eye(laboratories)[place], np.eye(_COUNT))
        of_recipe = np.kron(features[:, None, :], np.eye(_COUNT, MOVED))
        self.design = np.concatenate([np.tile(of_laboratory, (len(features), 1, 1)), of_recipe], axis=2)

    def equations(self, unknowns: Floats, learns_scatter: bool) -> tuple[Floats, Floats]:
        """Its part of the normal equations, with each mix's own departure integrated out."""
        departures = (self.design @ unknowns).T[:, self.recipe]
        misses = self.log_mpa - micromechanics.log_modulus(departures, self.makeup)
        slopes = micromechanics.sensitivities(departures, self.makeup)
        information, pull = normal_equations(slopes, misses, self.recipe, len(self.design))
        noise = np.bincount(self.recipe) * _MIX_NOISE**2
        information = information / noise[:, None, None]
        pull = pull / noise[:, None]

        covariance = USUAL_MIX * (self._scatter(misses, slopes) if learns_scatter else 1)
        damping = np.linalg.inv(np.eye(_COUNT) + information @ covariance) / self.recipes_of_its_mix[:, None, None]
        gram = np.tensordot(self.design, damping @ information @ self.design, axes=([0, 1], [0, 1]))
        return gram, gram @ unknowns + np.einsum("mpu,mpq,mq->u", self.design, damping, pull)

    def _scatter(self, misses: Floats, slopes: Floats) -> float:
        """How these mixes' variance compares with the usual."""
        weights = 1 / (np.bincount(self.recipe) * self.recipes_of_its_mix)[self.recipe]
        usual = np.einsum("pr,pq,qr->r", slopes, USUAL_MIX, slopes)
        ratio = (weights @ misses**2) / (weights @ usual)
        return float((self.mixes * ratio + _PRIOR_MIXES) / (self.mixes + _PRIOR_MIXES))


def _fit(trainings: Sequence[TrainingSet], start: Curve, lab_covariance: Floats) -> tuple[Floats, Floats]:
    """Each laboratory's departures, and the effects, by Gauss-Newton steps that keep the effects' signs."""
    from scipy.linalg import block_diag
    from scipy.optimize import lsq_linear

    laboratories = [_Laboratory(each, start, place, len(trainings)) for place, each in enumerate(trainings)]
    of_effects = [_usual_effect(name) ** 2 * USUAL_MIX[:MOVED, :MOVED] for name in start.refinements]
    precision = np.linalg.inv(block_diag(lab_covariance, *of_effects))
    prior = np.concatenate([np.tile(start.base, len(trainings)), start.effects.ravel()])
    first_effect = len(lab_covariance)
    signs = np.zeros(len(prior))
    signs[first_effect:] = np.repeat([_SIGNS.get(name, 0) for name in start.refinements], MOVED)
    bounds = np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf)

    unknowns = prior
    for step in range(_ROUNDS):
        parts = [each.equations(unknowns, learns_scatter=step > 0) for each in laboratories]
        root = np.linalg.cholesky(precision + sum(gram for gram, _ in parts)).T
        moments = precision @ prior + sum(moment for _, moment in parts)
        unknowns = np.clip(lsq_linear(root, np.linalg.solve(root.T, moments), bounds, method="bvls").x, *bounds)
    return unknowns[:first_effect].reshape(-1, _COUNT), unknowns[first_effect:].reshape(-1, MOVED)


def _usual_effect(name: str) -> float:
    if sieve_opening(name):
        return _OF_A_SIEVE
    return _OF_AN_ESSENTIAL if name in ESSENTIALS else _OF_ANYTHING_ELSE


def _fit_phase(curve: Curve, trainings: Sequence[TrainingSet]) -> Floats:
    """Least squares, held near the terms that it has so far by about one reading's worth of prior."""
    gram = np.diag([1.0, 0.04, 1.0])
    moments = np.zeros(3)
    for training in trainings:
        rows = np.flatnonzero(np.isfinite(training.cases["phase_deg"]))
        columns = curve.phase_columns(training.cases.take(rows))
        gram = gram + columns.T @ columns
        moments = moments + columns.T @ (training.cases["phase_deg"][rows] - columns @ curve.phase_terms)
    return curve.phase_terms + np.linalg.solve(gram, moments)
