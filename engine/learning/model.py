"""A fitted model: its predictor, with everything needed to say how far to trust it."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..arrays import Floats
from ..asphalt.mix import Cases
from ..glossary import MODULUS, quantity
from .ceiling import Ceiling
from .inputs import LOAD
from .predictors.curve import Curve
from .predictors.equations import Predictor
from .predictors.kinds import KINDS
from .predictors.whole_curve import WholeCurve
from .region import Region
from .standing import Standing
from .uncertainty import Uncertainty

P = TypeVar("P", bound=Predictor, covariant=True)

_WIDEST = 3.0  # times the usual interval, far outside the region
_MOSTLY_ITS_OWN = 20  # mixes, from which the reference model has little say in one that started from it


class Prediction(NamedTuple):
    """In the target's own unit, and NaN for a case that lacks an input."""

    value: Floats
    low: Floats
    high: Floats
    distance: Floats  # from the centre of the valid region


def within_limits(fitted: Floats, target: str, logged: bool) -> Floats:
    """A polynomial far from its data gives any number at all. The target's physical range bounds it."""
    low, high = quantity(target).limits
    if logged:
        low, high = np.log10([max(low, 1e-100), min(high, 1e100)])
    return np.clip(fitted, low, high)


@dataclass(frozen=True)
class Model(Generic[P]):
    """A predictor, with its valid region, its errors and the data that it came from."""

    kind: str
    target: str
    logged: bool
    predictor: P
    region: Region
    uncertainty: Uncertainty
    ceiling: Ceiling
    scores: dict[str, float]  # on held-out groups; empty where there were too few
    source: str
    groups: int
    simulated: bool
    data_print: str = ""  # the fingerprint of the data set that it was trained on
    recipe_prints: tuple[str, ...] = ()  # digests that tell whether other data repeat the training mixes
    standing: Standing | None = None  # None: it was never set against a baseline on held-out groups

    @property
    def label(self) -> str:
        """The model's name as the user sees it."""
        label = KINDS[self.kind].label
        if isinstance(self.predictor, WholeCurve) and self.predictor.adapted and self.groups < _MOSTLY_ITS_OWN:
            label += ", adapted"
        if self.simulated:
            label += " (simulated data)"
        return label

    @property
    def is_modulus(self) -> bool:
        """Whether it predicts |E*|."""
        return self.target == MODULUS

    @property
    def assumption(self) -> str:
        """What the curve model had to assume of its training mixes, or nothing."""
        if not isinstance(self.predictor, Curve) or not self.predictor.assumed:
            return ""
        return (
            f"This model's training mixes were taken to have {' and '.join(self.predictor.assumed)}, since the data "
            "did not say. If they had not, its level is wrong for a mix that does say: add the column and train again."
        )

    def missing(self, cases: Cases) -> np.ndarray:
        """(cases, inputs): which of the predictor's inputs each case lacks, and cannot do without."""
        inputs = self.predictor.inputs
        optional = self.predictor.optional if isinstance(self.predictor, Curve) else ()
        return ~np.isfinite(inputs.matrix(cases)) & ~np.isin(inputs.names, optional)

    @property
    def curve_covariance(self) -> Floats:
        """Of the errors in the parameters of a mix's curve, for a model that describes its errors so."""
        assert self.uncertainty.departures
        return self.uncertainty.departures.with_labs

    def variance_of_gaps(self, cases: Cases) -> Floats:
        """What is added to each case's variance for the inputs that it leaves unsaid."""
        return self.predictor.variance_of_gaps(cases) if isinstance(self.predictor, Curve) else np.zeros(len(cases))

    def fitted(self, cases: Cases) -> Floats:
        """The prediction on the scale of the fit, for cases that have every input."""
        return within_limits(self.predictor.predict(cases), self.target, self.logged)

    def deviations(self, cases: Cases) -> Floats:
        """Each case's standard deviation of error, on the scale of the fit."""
        return np.sqrt(self.uncertainty.deviations(cases) ** 2 + self.variance_of_gaps(cases))

    def predict(self, cases: Cases) -> Prediction:
        """Each case's value, its 90% interval, and its distance for `region.grade`."""
        rows = np.flatnonzero(~self.missing(cases).any(axis=1))
        known = cases if len(rows) == len(cases) else cases.take(rows)
        fitted = self.fitted(known)
        by_recipe = self.region.recipe_distance(known)
        distance = np.maximum(by_recipe, self.region.load_distance({name: known[name] for name in LOAD}))
        widening = self._widening(known, by_recipe)
        reach = self.uncertainty.multiplier * self.deviations(known) * widening
        bounds = within_limits(np.array([fitted, fitted - reach, fitted + reach]), self.target, self.logged)
        result = np.full((4, len(cases)), np.nan)
        result[:3, rows] = 10**bounds if self.logged else bounds
        result[3, rows] = distance
        return Prediction(*result)

    def _widening(self, cases: Cases, by_recipe: Floats) -> Floats:
        """Only what the predictor extrapolates in widens its interval, so a load counts only if it is an input."""
        distance = by_recipe
        if own_loads := {name: cases[name] for name in LOAD if name in self.predictor.inputs.names}:
            distance = np.maximum(by_recipe, self.region.load_distance(own_loads))
        return np.clip(distance / self.region.near_limit, 1, _WIDEST)

    def phase(self, cases: Cases) -> Floats | None:
        """The mix's phase angle in degrees, from the models that give one."""
        if not isinstance(self.predictor, WholeCurve):
            return None
        return np.where(self.missing(cases).any(axis=1), np.nan, self.predictor.phase(cases))
