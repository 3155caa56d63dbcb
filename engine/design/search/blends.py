"""The search's variables for a plant: each stockpile's share, and Vbe. Every point stands for a rounded blend."""

from itertools import permutations

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt import volumetrics
from ...asphalt.binders.recycling import Virgins
from ...asphalt.mix import Cases
from ...asphalt.specifications.specification import Limit
from ...errors import InputError
from ..brief import Brief
from ..plant import Plant
from .linear import Polytope

STEP = 0.5  # of a share
_VBE_STEP = 0.23  # about 0.1% of binder


def share_limits(brief: Brief, plant: Plant) -> list[Limit]:
    """Each stockpile's least and most share, near the trial batch's if there is one, on the grid of `STEP`."""
    limits = []
    for pile, column in zip(brief.stockpiles, plant.columns, strict=True):
        low = pile.min_pct
        high = pile.max_pct
        if trial := brief.trial:
            tried = trial.shares.get(pile.name, 0.0)
            low = max(low, tried - trial.max_shift_pct)
            high = min(high, tried + trial.max_shift_pct)
        limits.append(Limit(column, STEP * np.ceil(low / STEP - 1e-9), STEP * np.floor(high / STEP + 1e-9)))
    return limits


class Blends:
    """A point is each stockpile's share and then Vbe, all in %."""

    is_rounded = True

    def __init__(self, plant: Plant, polytope: Polytope, vbe_span: tuple[float, float], virgins: Virgins) -> None:
        self.plant = plant
        self.brief = plant.brief
        self.virgins = virgins
        corners = polytope.corners()
        count = len(plant.names)
        cheapest = polytope.lowest(np.nan_to_num(plant.costs))
        self._corners = corners if cheapest is None else np.vstack([corners, cheapest])
        self.low = np.append(STEP * np.floor(np.diag(corners[:count]) / STEP + 1e-6), vbe_span[0] - _VBE_STEP / 2)
        self.high = np.append(STEP * np.ceil(np.diag(corners[count:]) / STEP - 1e-6), vbe_span[1] + _VBE_STEP / 2)
        self.visible = dict.fromkeys(plant.columns, 5.0) | {"pb_pct": 0.299}
        self._moves = _moves(count, np.random.default_rng(self.brief.seed))
        if self.brief.trial:
            self._check_trial()

    def starts(self, rng: np.random.Generator, shape: tuple[int, int]) -> Floats:
        """Random points to start from. They are mixtures of corners, and so meet every linear limit."""
        shares = rng.dirichlet(np.full(len(self._corners), 0.3), shape) @ self._corners
        return np.dstack([shares, rng.uniform(self.low[-1], self.high[-1], shape)])

    def shares(self, points: Floats) -> Floats:
        """Moved within their bounds to add up to 100, and rounded by largest remainder so that they still do."""
        low = self.low[:-1]
        high = self.high[:-1]
        shares = np.clip(points[:, :-1], low, high)
        short = 100 - shares.sum(axis=1, keepdims=True)
        room = np.where(short > 0, high - shares, shares - low)
        steps = (shares + short * room / np.maximum(room.sum(axis=1, keepdims=True), 1e-12)) / STEP
        whole = np.floor(steps + 1e-9)
        rank = (whole - steps).argsort(axis=1).argsort(axis=1)
        return STEP * (whole + (rank < 100 / STEP - whole.sum(axis=1, keepdims=True)))

    def neighbours(self, points: Floats) -> Floats:
        """(points, moves, variables): the blends a step or two from each point."""
        rounded = np.column_stack([self.shares(points), points[:, -1]])
        return np.clip(rounded[:, None] + self._moves, self.low, self.high)

    def mixes(self, points: Floats, grade: Ints) -> Cases:
        """The mix that each point stands for, with its binder content rounded to 0.1%."""
        brief = self.brief
        shares = self.shares(points)
        count = len(points)
        known = self.plant.gravities(shares) | {"va_pct": np.full(count, brief.va_pct)}
        if brief.trial:  # its VMA settles how much binder is absorbed
            del known["gse"]
            known["vma_pct"] = np.full(count, brief.trial.vma_pct)
        fixed = brief.trial.binder_for(brief.va_pct) if brief.trial else brief.locked.get("pb_pct")
        known["pb_pct"] = np.full(count, fixed) if fixed else volumetrics.binder_for(points[:, -1], known).round(1)
        return self.plant.mixes(shares, known, self.virgins, grade)

    def faults(self, mixes: Cases) -> tuple[Floats, Floats]:
        """Roughness and lack of smoothness, which only a free gradation is judged on."""
        return np.zeros(len(mixes)), np.zeros(len(mixes))

    def _check_trial(self) -> None:
        mixes = self.mixes(np.column_stack([self._corners, self._corners[:, 0]]), np.zeros(len(self._corners), np.intp))
        if (mixes["gse"] < mixes["gsb"]).all():
            raise InputError(
                "The trial batch's VMA is more than its binder and voids can fill, even if none is absorbed. "
                "Check its figures, and the stockpiles' Gsb."
            )


def _moves(count: int, rng: np.random.Generator) -> Floats:
    """No move; a step from one stockpile to another, with or without a step of binder; and some pairs of those."""
    unit = STEP * np.eye(count)
    swaps = np.array([np.zeros(count), *(unit[to] - unit[of] for to, of in permutations(range(count), 2))])
    single = np.vstack([np.column_stack([swaps, np.full(len(swaps), vbe)]) for vbe in (0, _VBE_STEP, -_VBE_STEP)])
    return np.vstack([single, single[rng.integers(len(single), size=(2, 120))].sum(axis=0)])
