"""The valid region: the paper's two ellipsoids, in three grades."""

from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats, Mask
from ..asphalt.levels import column_and_level
from ..asphalt.mix import Cases
from ..data.findings import Finding
from ..data.numbers import as_text
from ..glossary import label, quantity
from ..methods.mvee import Ellipsoid, enclose
from ..methods.pca import varies
from .inputs import VOLUMES, Inputs
from .predictors.components import Components

GRADES = ("inside", "near", "outside")
HELD_SHARE = 0.9
_UNSEEN = 3.0  # the distance of a level that was never seen, in multiples of the limit of near

# Every mix is tested over the same grid of loads, which is a box and not an ellipsoid. Beyond it by no more than
# this, a load is near.
_LOAD_ALLOWANCE = MappingProxyType({"temperature_c": 6.0, "log_frequency": 1.0})


class Cause(NamedTuple):
    """The input that does most to take a mix out of the region."""

    name: str
    too_high: bool
    alone: bool  # beyond anything in the training data, whatever the other inputs are


@dataclass(frozen=True)
class Region:
    inputs: Inputs  # independent quantities: Va and Vbe, not VMA and VFA too
    original: Ellipsoid
    components: Components | None
    reduced: Ellipsoid | None  # in the space of the components
    ranges: dict[str, tuple[float, float]]  # of every input, in the training data
    near_scale: float = 1.0
    inside_share: float | None = None  # of held-out mixes

    def distance(self, cases: Cases) -> Floats:
        """At most 1 inside, and at most `near_scale` near."""
        distances = [self.ellipsoid_distance(cases)]
        distances += [self._load_distance(name, cases[name]) for name in _LOAD_ALLOWANCE if name in self.ranges]
        distances.append(np.where(self.has_unseen_level(cases), _UNSEEN * self.near_limit, 0))
        return np.max(distances, axis=0)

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
        """What to hold an input at when nothing sets it: the middle of its range, or one whole level."""
        if parts := column_and_level(name):
            centre = dict(zip(self.inputs.names, self.original.centre, strict=True))
            return float(name == max(self.inputs.levels[parts[0]].values(), key=centre.__getitem__))
        return float(np.mean(self.ranges[name]))

    def centre_given(self, fixed: dict[str, float]) -> dict[str, float]:
        """Every input of the ellipsoid, as near to its centre as can be while some are fixed."""
        places = [self.inputs.names.index(name) for name in fixed]
        spread = self.original.axes @ self.original.axes.T
        offsets = np.array(list(fixed.values())) - self.original.centre[places]
        point = self.original.centre + spread[:, places] @ np.linalg.solve(spread[np.ix_(places, places)], offsets)
        return dict(zip(self.inputs.names, point.tolist(), strict=True)) | fixed

    def load_distance(self, loads: dict[str, Floats]) -> Floats:
        """The part of `distance` that no recipe can change."""
        return np.max([self._load_distance(name, values) for name, values in loads.items()], axis=0)

    def grade(self, distance: Floats) -> np.ndarray:
        return np.array(GRADES, dtype=object)[(distance > 1).astype(int) + (distance > self.near_limit)]

    @property
    def near_limit(self) -> float:
        return max(self.near_scale, 1.001)

    def cause(self, case: Cases) -> Cause | None:
        """For a single case that is not inside."""
        distance = self.distance(case)[0]
        if not distance > 1:
            return None
        for name in self.ranges.keys() & _LOAD_ALLOWANCE.keys():
            if self._load_distance(name, case[name])[0] == distance:
                return Cause(name, bool(case[name][0] > self.ranges[name][1]), True)
        for column in self.inputs.levels:
            if self._is_unseen(column, case)[0]:
                return Cause(next(iter(self.inputs.levels[column].values())), False, False)
        values = self.inputs.matrix(case)[0]
        low, high = np.array([self.ranges[name] for name in self.inputs.names]).T
        beyond = (
            np.maximum(values - high, low - values) - _precision(self.inputs.names, values[None])
        ) / self.original.reach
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

    def _load_distance(self, name: str, values: Floats) -> Floats:
        low, high = self.ranges[name]
        excess = np.maximum(values - high, low - values) - quantity(name).precision
        return np.where(excess <= 0, 0, 1 + excess / _LOAD_ALLOWANCE[name] * (self.near_limit - 1))


def _precision(names: tuple[str, ...] | list[str], values: Floats) -> Floats:
    """For a column that the glossary does not know, a hundredth of its range."""
    fallback = np.maximum(0.01 * np.ptp(values, axis=0), 1e-6 * np.abs(values).max(axis=0) + 1e-9)
    return np.array([quantity(name).precision or guess for name, guess in zip(names, fallback, strict=True)])


def independent(inputs: Inputs) -> Inputs:
    names = [name for name in inputs.names if name not in (*VOLUMES, *_LOAD_ALLOWANCE)]
    volumes = [name for name in inputs.names if name in VOLUMES]
    return Inputs((*names, *(VOLUMES[:2] if len(volumes) > 1 else volumes)), inputs.shear_ratio)


def enclose_scores(components: Components, values: Floats) -> Ellipsoid:
    precision = _precision(components.used, values[:, list(components.varying)])
    thickness = np.linalg.norm(components.pca.coefficients * precision[:, None], axis=0)
    return enclose(_distinct(components.scores(values)), thickness)


def fit_region(inputs: Inputs, cases: Cases, component_count: int, inherited: Region | None = None) -> Region:
    """Enclose the cases. A model adapted from another also keeps what the `inherited` region holds."""
    own = independent(inputs)
    points = _distinct(own.matrix(cases))
    names = dict.fromkeys((*own.names, *inputs.names))
    ranges = {name: _range(cases.column(name, inputs.shear_ratio)) for name in names}
    if inherited:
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
        return Region(own, original, None, None, ranges)
    components = Components.fit(described, values, component_count)
    return Region(own, original, components, enclose_scores(components, values), ranges)


def _distinct(points: Floats) -> Floats:
    return pd.DataFrame(points).drop_duplicates().to_numpy()


def _range(values: Floats) -> tuple[float, float]:
    return float(values.min()), float(values.max())
