"""The search's variables for a plant: each stockpile's share, and Vbe. Every point stands for a blend as batched."""

from functools import cached_property
from itertools import permutations

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt import volumetrics
from ...asphalt.binders.recycling import Virgins
from ...asphalt.mix import Cases
from ...errors import InputError
from ..plant import Plant
from .limits import STEP, share_limits, share_step
from .linear import Polytope

_VBE_STEP = 0.23  # about 0.1% of binder
_FURTHER_MOVES = 140  # that are tried from a point, beside the single steps
_STRIDE = 2.0  # of a share


class Blends:
    """A point is each stockpile's share and then Vbe, all in %."""

    is_rounded = True

    def __init__(self, plant: Plant, polytope: Polytope, vbe_span: tuple[float, float], virgins: Virgins) -> None:
        brief = plant.brief
        self.plant = plant
        self.brief = brief
        self.polytope = polytope
        self.vbe_span = vbe_span
        self.virgins = virgins
        self.step = share_step(brief)
        self.fixed_pb_pct = None if brief.trial else brief.locked.get("pb_pct")
        self.least_shares, self.most_shares = np.array([(each.low, each.high) for each in share_limits(brief)]).T
        least_of_a_bin = self.in_steps(np.ceil(plant.is_bin * brief.min_share_pct / self.step - 1e-9))
        self.least_if_used = np.maximum(np.maximum(self.least_shares, least_of_a_bin), self.step)
        self.visible = dict.fromkeys(plant.columns, 5.0)
        if brief.goal != "cheapest":  # the same blend with more binder is no rival to the cheapest
            self.visible["pb_pct"] = 0.299
        if plant.near_trial and plant.near_trial.absorbed < 0:
            raise InputError(
                "The trial batch's VMA is more than its binder and voids can fill, even if none is absorbed. "
                "Check its figures, and the stockpiles' Gsb."
            )

    @cached_property
    def low(self) -> Floats:
        """Each variable's lower bound."""
        shares = STEP * np.floor(self._corners.min(axis=0) / STEP + 1e-6)
        return np.append(shares, self.vbe_span[0] - _VBE_STEP / 2)

    @cached_property
    def high(self) -> Floats:
        """Each variable's upper bound."""
        shares = STEP * np.ceil(self._corners.max(axis=0) / STEP - 1e-6)
        return np.append(shares, self.vbe_span[1] + _VBE_STEP / 2)

    def starts(self, rng: np.random.Generator, shape: tuple[int, int]) -> Floats:
        """Random points to start from. They are mixtures of corners, and so meet every linear limit."""
        shares = rng.dirichlet(np.full(len(self._corners), 0.3), shape) @ self._corners
        return np.dstack([shares, rng.uniform(self.low[-1], self.high[-1], shape)])

    def in_steps(self, steps: Floats) -> Floats:
        """The shares, in %, of so many steps."""
        return np.round(self.step * steps, 1) + 0.0

    def shares(self, points: Floats) -> Floats:
        """As batched: a small share becomes nothing or a bin's least, and all are rounded and add up to 100."""
        shares = np.clip(points[:, :-1], self.least_shares, self.most_shares)
        is_used = self._used(shares)
        low = is_used * self.least_if_used
        high = is_used * np.maximum(self.most_shares, self.least_if_used)
        shares = np.clip(shares, low, high)
        short = 100 - shares.sum(axis=1, keepdims=True)
        room = np.where(short > 0, high - shares, shares - low) + 1e-9 * is_used
        steps = (shares + short * room / room.sum(axis=1, keepdims=True)) / self.step
        whole = np.floor(steps + 1e-7)
        rank = (whole - steps).argsort(axis=1).argsort(axis=1)  # the largest remainders are rounded up
        return self.in_steps(whole + (rank < round(100 / self.step) - whole.sum(axis=1, keepdims=True)))

    def point_of(self, shares: Floats, pb_pct: float) -> Floats:
        """The point that stands for one blend at this binder content."""
        known = self.plant.at_design_voids(shares[None]) | {"pb_pct": np.array([pb_pct])}
        return np.append(shares, volumetrics.complete(known, 1)["vbe_pct"])

    def neighbours(self, points: Floats) -> Floats:
        """(points, moves, variables): the blends a step or two from each point."""
        rounded = np.column_stack([self.shares(points), points[:, -1]])
        return np.clip(rounded[:, None] + self._moves, self.low, self.high)

    def mixes(self, points: Floats, grade: Ints) -> Cases:
        """The mix that each point stands for, with its binder content rounded to 0.1%."""
        shares = self.shares(points)
        known = self.plant.at_design_voids(shares)
        if self.plant.near_trial:
            known["pb_pct"] = self.plant.near_trial.binder(known).round(1)
        elif self.fixed_pb_pct:
            known["pb_pct"] = np.full(len(points), self.fixed_pb_pct)
        else:
            known["pb_pct"] = volumetrics.binder_for(points[:, -1], known).round(1)
        return self.plant.mixes(shares, known, self.virgins, grade)

    def faults(self, mixes: Cases) -> tuple[Floats, Floats]:
        """Roughness and lack of smoothness, which only a free gradation is judged on."""
        return np.zeros(len(mixes)), np.zeros(len(mixes))

    def _used(self, shares: Floats) -> np.ndarray:
        """Which stockpiles each blend draws on. Where bins are too few, those nearest their maximum keep theirs."""
        is_required = self.least_shares > 0
        is_possible = self.most_shares >= self.least_if_used
        is_used = is_required | (is_possible & (shares >= self.least_if_used / 2))
        if self.brief.max_bins:
            claim = is_used * shares / np.maximum(self.most_shares, self.step) + is_required
            is_used &= is_required | ((-claim).argsort(axis=1).argsort(axis=1) < self.brief.max_bins)
        is_used[np.arange(len(shares)), shares.argmax(axis=1)] |= ~is_used.any(axis=1)
        return np.asarray(is_used)

    @cached_property
    def _corners(self) -> Floats:
        cheapest = self.polytope.lowest(np.nan_to_num(self.plant.costs))
        return np.vstack([self.polytope.corners(), np.asarray(cheapest)])

    @cached_property
    def _moves(self) -> Floats:
        """No move; a step of binder, or from one stockpile to another, and some longer or joint moves."""
        rng = np.random.default_rng(self.brief.seed)
        count = len(self.plant.names)
        unit = np.eye(count + 1)
        binder = _VBE_STEP * np.array([0, 1, -1])[:, None] * unit[-1]
        swaps = np.array([unit[to] - unit[of] for to, of in permutations(range(count), 2)]).reshape(-1, count + 1)
        single = np.vstack([binder, *(STEP * swaps + each for each in binder)])
        pairs = single[rng.integers(len(single), size=(2, 80))].sum(axis=0)
        surest, others = np.split(single, [len(binder) + len(swaps)])
        others = rng.permutation(np.vstack([others, _STRIDE * swaps, self.brief.min_share_pct * swaps, pairs]))
        return np.vstack([surest, others[:_FURTHER_MOVES]])
