"""What is linear in a blend's shares, by linear programming: feasibility, bounds, corners and the least cost."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...asphalt.specifications.specification import Limit
from ...glossary import sieve_column
from ..plant import Plant


class Side(NamedTuple):
    """One side of a limit."""

    rule: str
    is_most: bool
    value: float


def sides_of(limits: list[Limit]) -> list[Side]:
    """The sides of these limits that can be broken: no share is below 0 or above 100%."""
    least = [Side(limit.rule, False, limit.low) for limit in limits if limit.low > 0]
    return least + [Side(limit.rule, True, limit.high) for limit in limits if limit.high not in (100, np.inf)]


@dataclass(frozen=True)
class Polytope:
    """The shares that add up to 100 and have `rows @ shares <= ends`."""

    sides: list[Side]
    rows: Floats
    ends: Floats

    @classmethod
    def of(cls, plant: Plant, limits: list[Limit]) -> "Polytope":
        """The blends that meet these limits. Limits that are not linear in the shares are passed over."""
        weights = dict(zip(map(sieve_column, plant.gradation.openings), plant.gradation.passing.T / 100, strict=True))
        weights |= dict(zip(plant.columns, np.eye(len(plant.names)), strict=True))
        weights["rap_pct"] = (plant.binder > 0).astype(float)
        sides = sides_of([limit for limit in limits if limit.rule in weights])
        signs = np.array([1.0 if side.is_most else -1.0 for side in sides])
        rows = np.array([weights[side.rule] for side in sides]).reshape(-1, len(plant.names))
        return cls(sides, signs[:, None] * rows, signs * [side.value for side in sides])

    def lowest(self, weights: Floats) -> Floats | None:
        """The shares with the least `weights @ shares`, or None if there are none at all."""
        return self._solve(weights, self.rows).x

    def corners(self) -> Floats:
        """The blends with the least of each stockpile, and then those with the most."""
        directions = np.eye(self.rows.shape[1])
        return np.array([self.lowest(direction) for direction in (*directions, *-directions)])

    def least_relaxation(self) -> tuple[list[Side], list[Side]]:
        """The sides that conflict, and some of them moved, by the fewest points in all that let a blend through."""
        count = self.rows.shape[1]
        result = self._solve(
            np.repeat([0.0, 1], [count, len(self.sides)]), np.hstack([self.rows, -np.eye(len(self.sides))])
        )
        conflicting = [side for side, dual in zip(self.sides, result.ineqlin.marginals, strict=True) if dual < -1e-9]
        return conflicting, [
            side._replace(value=side.value + (slack if side.is_most else -slack))
            for side, slack in zip(self.sides, result.x[count:], strict=True)
            if slack > 1e-7
        ]

    def _solve(self, weights: Floats, rows: Floats) -> Any:
        from scipy.optimize import linprog

        total = 1.0 * (np.arange(len(weights)) < self.rows.shape[1])
        return linprog(weights, rows, self.ends, total[None], [100.0])
