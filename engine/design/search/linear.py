"""What is linear in a blend's shares: each such quantity's terms, and the blends that meet limits on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...asphalt.binders.recycling import binder_per_aggregate
from ...glossary import sieve_column
from ..plant import Plant
from .limits import Side


class Ratio(NamedTuple):
    """A quantity that is `above @ shares / below @ shares`, so that a limit on it is linear in the shares."""

    above: Floats
    below: Floats

    def row(self, side: Side) -> Floats:
        """The terms whose sum with the shares, as fractions, is at most 0 in a blend that meets this side."""
        terms = (self.above - side.value * self.below) / max(self.below.max(), 1e-12)
        return terms if side.is_most else -terms


def aggregate_ratios(plant: Plant) -> dict[str, Ratio]:
    """The quantities that the shares settle alone."""
    whole = np.ones(len(plant.names))
    means = dict(zip(map(sieve_column, plant.gradation.openings), plant.gradation.passing.T, strict=True))
    means |= dict(zip(plant.columns, 100 * np.eye(len(whole)), strict=True))
    means["rap_pct"] = 100.0 * (plant.binder > 0)
    ratios = {name: Ratio(values, whole) for name, values in means.items()}
    for name, each in plant.properties.items():
        ratios[name] = Ratio(each.weights * np.nan_to_num(each.values), each.weights)
    return ratios | {"gsb": Ratio(whole, 1 / plant.gsb), "gsa": Ratio(whole, 1 / plant.gsa)}


def mix_ratios(plant: Plant, pb_pct: float, virgin_c: Floats) -> dict[str, Ratio]:
    """The quantities that are linear once the binder content, and the virgin binder's high and low grade, are fixed.

    These are the relations of `volumetrics`, written as volumes for a unit mass of aggregate.
    """
    brief = plant.brief
    gb = brief.binder.gb
    whole = np.ones(len(plant.names))
    binder = float(binder_per_aggregate(pb_pct))
    solid = 1 - brief.va_pct / 100
    bulk = 1 / plant.gsb
    volume = (1 / plant.gse + binder / gb) / solid
    voids_in_aggregate = volume - bulk
    effective_binder = solid * volume - bulk
    pbe = 100 * gb * effective_binder / (1 + binder)
    replaced = plant.binder / binder
    high_c, low_c = (virgin_c + replaced[:, None] * (plant.rap_grades - virgin_c)).T
    of_the_binder = {
        "pb_pct": Ratio(pb_pct * whole, whole),
        "binder_replacement_pct": Ratio(100 * replaced, whole),
        "judged_high_c": Ratio(high_c, whole),
        "judged_low_c": Ratio(low_c, whole),
    }
    if brief.trial:  # VMA then follows the gradation, and not linearly
        return of_the_binder
    return of_the_binder | {
        "pbe_pct": Ratio(pbe, whole),
        "vma_pct": Ratio(100 * voids_in_aggregate, volume),
        "vbe_pct": Ratio(100 * effective_binder, volume),
        "vfa_pct": Ratio(100 * effective_binder, voids_in_aggregate),
        "gmb": Ratio((1 + binder) * whole, volume),
        "gmm": Ratio((1 + binder) * whole, solid * volume),
        "dust_ratio": Ratio(plant.gradation.at(0.075), pbe),
    }


def rows_of(sides: Sequence[Side], ratios: Mapping[str, Ratio]) -> list[Floats]:
    """A row of terms for each side that is on one of these quantities."""
    return [ratios[side.rule].row(side) for side in sides if side.rule in ratios]


@dataclass(frozen=True)
class Polytope:
    """The shares that add up to 100 and have `rows @ shares <= 0`."""

    sides: list[Side]
    ratios: dict[str, Ratio]
    rows: Floats

    @classmethod
    def of(cls, plant: Plant, sides: Sequence[Side]) -> "Polytope":
        """The blends that meet these limits on the aggregate. Limits on anything else are passed over."""
        ratios = aggregate_ratios(plant)
        linear = [side for side in sides if side.rule in ratios]
        return cls(linear, ratios, np.array(rows_of(linear, ratios)).reshape(-1, len(plant.names)))

    @property
    def is_empty(self) -> bool:
        """Whether no blend meets the limits."""
        return self.lowest(np.zeros(self.rows.shape[1])) is None

    def lowest(self, weights: Floats) -> Floats | None:
        """The shares with the least `weights @ shares`, or None if there are none at all."""
        return self._solve(weights, self.rows / 100).x

    def corners(self) -> Floats:
        """The blends with the least of each stockpile, and then those with the most."""
        directions = np.eye(self.rows.shape[1])
        return np.array([self.lowest(direction) for direction in (*directions, *-directions)])

    def least_relaxation(self) -> tuple[list[Side], list[Side]]:
        """The sides that conflict, and some of them moved, by the fewest points in all that let a blend through."""
        count = self.rows.shape[1]
        weights = np.repeat([0.0, 1], [count, len(self.sides)])
        result = self._solve(weights, np.hstack([self.rows / 100, -np.eye(len(self.sides))]))
        shares = result.x[:count]
        conflicting = [side for side, dual in zip(self.sides, result.ineqlin.marginals, strict=True) if dual < -1e-9]
        moved = []
        for side, slack in zip(self.sides, result.x[count:], strict=True):
            if slack > 1e-7:
                above, below = self.ratios[side.rule]
                moved.append(side._replace(value=float(above @ shares / (below @ shares))))
        return conflicting, moved

    def _solve(self, weights: Floats, rows: Floats) -> Any:
        from scipy.optimize import linprog

        total = 1.0 * (np.arange(len(weights)) < self.rows.shape[1])
        return linprog(weights, rows, np.zeros(len(rows)), total[None], [100.0])
