"""The valid region, in three grades.

It is the two ellipsoids of Ghasemi et al. (2019), within the test conditions and the levels of text that were
trained on, and less any wide gap between the values of an input.
"""

from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats, Mask
from ..asphalt.curve_shape import standard_loads
from ..asphalt.levels import column_and_level
from ..asphalt.makeup import ESSENTIALS
from ..asphalt.mix import Cases
from ..data.findings import Finding
from ..data.numbers import as_text
from ..glossary import label, quantity, sieve_opening
from ..methods.mvee import Ellipsoid, enclose
from ..methods.pca import varies
from .gaps import Gap, gaps_in_region
from .inputs import LOAD, VOLUMES, Inputs
from .predictors.components import Components
from .predictors.curve import Curve

GRADES = ("inside", "near", "outside")
HELD_SHARE = 0.9  # of held-out mixes, that are inside or near
_UNSEEN = 3.0  # the distance of a level that was never seen, in multiples of the limit of near

# Every mix is tested over the same grid of loads, which is a box and not an ellipsoid. Beyond it by no more than
# this, a load is near.
_LOAD_ALLOWANCE = MappingProxyType({"temperature_c": 6.0, "log_frequency": 1.0})
# The curve model takes its binder through published relations, and its sieves only refine those. So a binder is near
# up to about two grades beyond its data, and any gradation is.
_BINDER_ALLOWANCE = MappingProxyType({"log_viscosity_60": 1.0, "log_viscosity_20": 1.8})
_SIEVE_ALLOWANCE = 100.0


class Cause(NamedTuple):
    """The input that does most to take a mix out of the region."""

    name: str
    too_high: bool
    alone: bool  # beyond anything in the training data, whatever the other inputs are


@dataclass(frozen=True)
class Region:
    """Where a model has seen enough to be trusted."""

    inputs: Inputs  # independent quantities: Va and Vbe, not VMA and VFA too
    original: Ellipsoid
    components: Components | None
    reduced: Ellipsoid | None  # in the space of the components
    ranges: dict[str, tuple[float, float]]  # in the training data: of every input, and for |E*| of the load
    near_scale: float = 1.0
    inside_share: float | None = None  # of held-out mixes
    gaps: tuple[Gap, ...] = ()

    def distance(self, cases: Cases) -> Floats:
        """At most 1 inside, and at most `near_limit` near."""
        return np.maximum(self.recipe_distance(cases), self.load_distance({name: cases[name] for name in LOAD}))

    def recipe_distance(self, cases: Cases) -> Floats:
        """The part of `distance` that leaves out the limits on temperature and frequency."""
        distances = [self.ellipsoid_distance(cases), *(self._gap_distance(gap, cases) for gap in self.gaps)]
        distances += [self._range_distance(name, cases[name]) for name in self._judged_by_range]
        distances.append(np.where(self.has_unseen_level(cases), _UNSEEN * self.near_limit, 0))
        return np.max(distances, axis=0)

    def gap_at(self, case: Cases) -> Gap | None:
        """The gap that a single case lies in, if nothing else takes it farther from the region."""
        distance = self.distance(case)[0]
        return next((gap for gap in self.gaps if 1 < self._gap_distance(gap, case)[0] == distance), None)

    def has_unseen_level(self, cases: Cases) -> Mask:
        """Which cases have, in any text input, something other than exactly one of the levels trained on."""
        unseen = np.zeros(len(cases), dtype=bool)
        for column in self.inputs.levels:
            unseen |= self._is_unseen(column, cases)
        return unseen

    def unseen_levels(self, cases: Cases) -> list[Finding]:
        """A warning for each level that the model never saw, which names it and its rows."""
        findings = []
        for column, known in self.inputs.levels.items():
            rows = np.flatnonzero(self._is_unseen(column, cases))
            for level, places in pd.Series(rows).groupby(cases.cells(column)[rows]):
                message = (
                    f"The model never saw “{as_text(level)}” as {label(column)}, so this is outside its valid region. "
                    f"It knows {', '.join(known)}."
                )
                findings.append(Finding("warning", "Unseen level", message, column, places.to_numpy()))
        return findings

    def usual_value(self, name: str) -> float:
        """What to hold an input at when nothing sets it: the middle of its range but not in a gap, or one level."""
        if parts := column_and_level(name):
            centre = dict(zip(self.inputs.names, self.original.centre, strict=True))
            return float(name == max(self.inputs.levels[parts[0]].values(), key=centre.__getitem__))
        middle = float(np.mean(self.ranges[name]))
        return next((gap.low for gap in self.gaps if gap.name == name and gap.low < middle < gap.high), middle)

    def load_distance(self, loads: dict[str, Floats]) -> Floats:
        """The part of `distance` that no recipe can change. It is 0 where the load is unknown."""
        return np.max([self._range_distance(name, values) for name, values in loads.items()], axis=0)

    def grade(self, distance: Floats) -> np.ndarray:
        """One of `GRADES` for each distance."""
        return np.array(GRADES, dtype=object)[(distance > 1).astype(int) + (distance > self.near_limit)]

    @property
    def near_limit(self) -> float:
        """The greatest distance that is near. It is always a little more than 1, so that the grade exists."""
        return max(self.near_scale, 1.001)

    def cause(self, case: Cases) -> Cause | None:
        """For a single case that is not inside."""
        distance = self.distance(case)[0]
        if not distance > 1:
            return None
        for name in (*self._judged_by_range, *LOAD):
            if self._range_distance(name, case[name])[0] == distance:
                return Cause(name, bool(case[name][0] > self.ranges[name][1]), True)
        if gap := self.gap_at(case):
            return Cause(gap.name, bool(case[gap.name][0] < (gap.low + gap.high) / 2), False)
        for column in self.inputs.levels:
            if self._is_unseen(column, case)[0]:
                return Cause(next(iter(self.inputs.levels[column].values())), False, False)
        values = self.inputs.matrix(case)[0]
        low, high = np.array([self.ranges[name] for name in self.inputs.names]).T
        excess = np.maximum(values - high, low - values) - _precision(self.inputs.names, values[None])
        beyond = excess / self.original.reach
        if beyond.max() > 0:
            worst = int(beyond.argmax())
            return Cause(self.inputs.names[worst], bool(values[worst] > high[worst]), True)
        # Otherwise it is the input whose change alone would bring the mix closest to the centre.
        quadric = np.linalg.inv(self.original.axes @ self.original.axes.T)
        gains = quadric @ (values - self.original.centre) / np.sqrt(np.diag(quadric))
        is_number = [column_and_level(name) is None for name in self.inputs.names]
        worst = int((np.abs(gains) * is_number).argmax())
        return Cause(self.inputs.names[worst], bool(gains[worst] > 0), False)

    def ellipsoid_distance(self, cases: Cases) -> Floats:
        """The part of `distance` that the two ellipsoids give."""
        distance = self.original.distance(self.inputs.matrix(cases))
        if self.components and self.reduced:
            scores = self.components.scores(self.components.inputs.matrix(cases))
            distance = np.maximum(distance, self.reduced.distance(scores))
        return distance

    def calibrated(self, held_out_distances: Floats) -> "Region":
        """Given the farthest row of each held-out mix, from a region fitted without it."""
        scale = np.quantile(held_out_distances, HELD_SHARE, method="higher")
        return replace(self, near_scale=max(1.0, float(scale)), inside_share=float((held_out_distances <= 1).mean()))

    def _is_unseen(self, column: str, cases: Cases) -> Mask:
        indicators = cases.matrix(list(self.inputs.levels[column].values()))
        # In a fold of the validation, a level may be among the inputs and yet in none of the rows.
        was_seen = [self.ranges[name][1] == 1 for name in self.inputs.levels[column].values()]
        is_one_level = ((indicators[:, was_seen] == 1).sum(axis=1) == 1) & (indicators.sum(axis=1) == 1)
        return ~is_one_level & np.isfinite(indicators).all(axis=1)

    def _gap_distance(self, gap: Gap, cases: Cases) -> Floats:
        """A gap is near, since it has tested values on both sides."""
        depth = gap.depth(cases.column(gap.name, self.inputs.shear_ratio))
        return np.where(depth > 0, np.minimum(1 + depth * (self.near_limit - 1), self.near_limit), 0)

    def _range_distance(self, name: str, values: Floats) -> Floats:
        if name not in self.ranges:
            return np.zeros(len(values))
        low, high = self.ranges[name]
        excess = np.maximum(values - high, low - values) - quantity(name).precision
        return np.where(excess > 0, 1 + excess / _allowance(name) * (self.near_limit - 1), 0)

    @property
    def _judged_by_range(self) -> list[str]:
        """The parts of the recipe that the ellipsoids leave out."""
        return [name for name in self.ranges if _allowance(name) and name not in (*self.inputs.names, *LOAD)]


def _allowance(name: str) -> float:
    """How far beyond its range an input is still near, where the ellipsoids do not judge it. 0 for any other."""
    return _SIEVE_ALLOWANCE if sieve_opening(name) else {**_LOAD_ALLOWANCE, **_BINDER_ALLOWANCE}.get(name, 0.0)


def _precision(names: tuple[str, ...] | list[str], values: Floats) -> Floats:
    """For a column that the glossary does not know, a hundredth of its range."""
    fallback = np.maximum(0.01 * np.ptp(values, axis=0), 1e-6 * np.abs(values).max(axis=0) + 1e-9)
    return np.array([quantity(name).precision or guess for name, guess in zip(names, fallback, strict=True)])


def independent(inputs: Inputs) -> Inputs:
    """The inputs that the first ellipsoid is built on: not the load, and no more than two of the four volumes."""
    names = [name for name in inputs.names if name not in (*VOLUMES, *_LOAD_ALLOWANCE)]
    volumes = [name for name in inputs.names if name in VOLUMES]
    return Inputs((*names, *(VOLUMES[:2] if len(volumes) > 1 else volumes)), inputs.shear_ratio)


def enclose_scores(components: Components, values: Floats) -> Ellipsoid:
    """The ellipsoid around the components' scores, no thinner than the inputs' precision makes them."""
    precision = _precision(components.used, values[:, list(components.varying)])
    thickness = np.linalg.norm(components.pca.coefficients * precision[:, None], axis=0)
    return enclose(_distinct(components.scores(values)), thickness)


def fit_region(
    inputs: Inputs, cases: Cases, component_count: int, inherited: Region | None = None, is_modulus: bool = True
) -> Region:
    """Enclose the cases. A model adapted from another also keeps what the `inherited` region holds."""
    own = independent(inputs)
    points = _distinct(own.matrix(cases))
    names = dict.fromkeys((*own.names, *inputs.names))
    ranges = {name: _range(cases.column(name, inputs.shear_ratio)) for name in names}
    if is_modulus:
        ranges |= _tested_loads(cases)
    gaps = gaps_in_region(own, cases, is_modulus)
    if inherited:
        gaps = tuple(gap for gap in gaps if gap.name not in inherited.ranges)
        shared = [name for name in own.names if name in inherited.inputs.names]
        shadow = inherited.original.shadow([inherited.inputs.names.index(name) for name in shared])
        # The smallest ellipsoid around the tips of an ellipsoid's axes is that ellipsoid.
        tips = np.tile(points.mean(axis=0), (2 * len(shared), 1))
        tips[:, [own.names.index(name) for name in shared]] = shadow.centre + np.vstack([shadow.axes.T, -shadow.axes.T])
        points = np.vstack([points, tips])
        ranges = {name: _range(np.array([*span, *inherited.ranges.get(name, span)])) for name, span in ranges.items()}
    original = enclose(points, _precision(own.names, points))

    described = Inputs(tuple(name for name in inputs.names if name not in _LOAD_ALLOWANCE), inputs.shear_ratio)
    values = described.matrix(cases)
    if inherited or not varies(values).any():
        return Region(own, original, None, None, ranges, gaps=gaps)
    components = Components.fit(described, values, component_count)
    return Region(own, original, components, enclose_scores(components, values), ranges, gaps=gaps)


def _tested_loads(cases: Cases) -> dict[str, tuple[float, float]]:
    """A model that sees the load only through the binder's |G*| still knows nothing of loads beyond those tested.

    Where the data do not state the load, it is taken to be that of a standard test.
    """
    limits = {}
    for name, standard in zip(LOAD, standard_loads(), strict=True):
        stated = cases[name][np.isfinite(cases[name])]
        limits[name] = _range(stated if len(stated) else standard)
    return limits


def fit_curve_region(curve: Curve, cases: Cases, inherited: Region | None = None) -> Region:
    """An ellipsoid around the volumetrics and any other columns. The sieves, binder and load have ranges alone."""
    names = curve.inputs.names
    by_range = [*curve.optional, *_LOAD_ALLOWANCE]
    if ESSENTIALS.binder in names and set(names) - {*by_range, ESSENTIALS.binder}:
        by_range += _BINDER_ALLOWANCE
    enclosed = Inputs(tuple(name for name in names if name not in by_range))
    if inherited and set(enclosed.names).isdisjoint(inherited.inputs.names):
        region = fit_region(enclosed, cases, len(enclosed.names))
    else:
        region = fit_region(enclosed, cases, len(enclosed.names), inherited)
    ranges = {}
    for name in by_range:
        values = np.concatenate([cases[name], inherited.ranges.get(name, ()) if inherited else ()])
        ranges[name] = _range(values[np.isfinite(values)])
    return replace(region, components=None, reduced=None, ranges=region.ranges | ranges)


def _distinct(points: Floats) -> Floats:
    return pd.DataFrame(points).drop_duplicates().to_numpy()


def _range(values: Floats) -> tuple[float, float]:
    return float(values.min()), float(values.max())
