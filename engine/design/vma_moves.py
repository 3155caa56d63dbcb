"""Which bins to move when a batch's VMA misses, and how well such estimates have done so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Mask, Numbers
from ..asphalt.binders.recycling import Virgins
from ..asphalt.gradation import Gradation
from ..asphalt.mix import Cases
from ..asphalt.specifications.checks import fails
from ..asphalt.specifications.rounding import true_bounds
from ..asphalt.specifications.specification import Limit
from ..asphalt.trial_estimates import BINDER_PER_VOID
from ..asphalt.vma_change import SAME_ANGULARITY, Blends, Estimate, VmaEstimator
from ..glossary import COST, SHARE, sieve_column, sieve_opening
from ..learning.uncertainty import chance_between
from ..quantities.rounding import half_up
from .aggregate import PROPERTIES
from .judging import grade_limits
from .plant import HandBlend, Plant
from .search.limits import STEP, vbe_span

LONGEST_MOVE = 15.0  # points of share. The rules of thumb are for changes within one kind of blend.
_MOST_OFFERED = 5
_DUST = sieve_column(0.075)
_SAME_DUST = 0.2  # points of % passing
_WITH_THE_BINDER = ("pb_pct", "dust_ratio")  # rules that are judged at the binder content which a move calls for
_ROOM = 0.5  # points of VMA inside a limit, at which to aim


class TestedBlend(NamedTuple):
    """A batch, at design voids."""

    name: str
    blend: HandBlend  # with the binder content that brings it to design voids
    vma_pct: float
    is_from_series: bool = False  # otherwise its VMA is R 35's estimate


class Move(NamedTuple):
    """So many points of share from one stockpile to another, with what that is estimated to give."""

    source: str
    destination: str
    points: float
    blend: HandBlend
    vma_pct: float
    low_pct: float  # the ends of its 90% interval
    high_pct: float
    chance_pct: float  # that a batch of it is within the limits on VMA and VFA
    extra_cost: float  # per tonne of mix; NaN without prices
    reaches_aim: bool


class Score(NamedTuple):
    """A batch beside what was estimated of it from the batches before it."""

    name: str
    vma_pct: float
    estimate_pct: float
    low_pct: float
    high_pct: float
    unchanged_pct: float  # the nearest of those batches, which is the simplest rival

    @property
    def is_within(self) -> bool:
        """Whether the interval held it."""
        return self.low_pct <= self.vma_pct <= self.high_pct


@dataclass(frozen=True)
class VmaAdviser:
    """From one batch or more of a plant's stockpiles, in the order in which they came."""

    plant: Plant
    tested: Sequence[TestedBlend]

    @cached_property
    def allowed(self) -> Limit:
        """The VMA at which a mix at design voids meets the limits on VMA, VFA and Vbe."""
        return self._as_vma(self._limits)

    @property
    def has_maximum(self) -> bool:
        """Whether some rule sets the top of `allowed`. Otherwise that is only as far as any mix goes."""
        return any(limit.rule in ("vma_pct", "vfa_pct", "vbe_pct") and limit.high < np.inf for limit in self._limits)

    def miss(self, vma_pct: float) -> float:
        """How far this VMA is outside the limits, in points. It is negative inside them."""
        return max(self.allowed.low - vma_pct, vma_pct - self.allowed.high)

    def usual_aim(self, vma_pct: float) -> float:
        """The nearest VMA to this one that leaves some room inside the limits."""
        room = min(_ROOM, (self.allowed.high - self.allowed.low) / 2)
        return float(half_up(np.clip(vma_pct, self.allowed.low + room, self.allowed.high - room), 1))

    def is_allowed(self, vma_pct: float) -> bool:
        """Whether this VMA, and the VFA that goes with it, would be reported as within their limits."""
        return self._as_reported.low <= vma_pct <= self._as_reported.high

    def estimate(self, blends: Sequence[HandBlend]) -> Estimate:
        """Of blends that have not been tested."""
        return self._estimator.at(self._blends(self._shares(blends)))

    def moves(self, start: TestedBlend, aim_pct: float) -> list[Move]:
        """For each pair of stockpiles, the least move that reaches the aim and breaks no rule that the batch meets.

        The shortest come first. Where none reaches the aim, they are those that come nearest to it.
        """
        if len(self.plant.names) < 2:
            return []
        origin = self._shares([start.blend])[0]
        direction = np.sign(aim_pct - half_up(start.vma_pct, 1))
        sources, destinations, points = self._candidates(origin)
        unit = np.eye(len(origin))
        shares = np.round(origin + points[:, None] * (unit[destinations] - unit[sources]), 6)
        estimate = self._estimator.at(self._blends(shares))
        # The binder fills whatever VMA is gained, and so has its part in the cost and the dust ratio.
        contents = start.blend.pb_pct + BINDER_PER_VOID * (estimate.value - start.vma_pct)
        before = self._mixes(origin[None], start.blend.pb_pct, start.vma_pct, start.blend.grade)
        after = self._mixes(shares, start.blend.pb_pct, start.vma_pct, start.blend.grade)
        filled = self._mixes(shares, contents, estimate.value, start.blend.grade)

        helps = direction * (estimate.value - start.vma_pct) >= 0.1
        helps &= _keeps(self._limits_on_the_blend, before, after)
        helps &= _keeps([limit for limit in self._limits if limit.rule in _WITH_THE_BINDER], before, filled)
        helps &= ~(direction * (after["faa_pct"] - before["faa_pct"]) < -SAME_ANGULARITY)
        # Nor do they see all of the dust, which fills the voids.
        helps &= ~(direction * (after[_DUST] - before[_DUST]) > _SAME_DUST)
        shortfall = np.maximum(direction * (aim_pct - half_up(estimate.value, 1)), 0)
        if (helps & (shortfall == 0)).any():
            helps &= shortfall == 0
        ranked = [row for row in np.lexsort((estimate.deviation, points, shortfall)) if helps[row]]
        best_of_pair: dict[tuple[int, int], int] = {}
        for row in ranked:
            best_of_pair.setdefault((sources[row], destinations[row]), row)

        names = self.plant.names
        extra_costs = filled[COST] - before[COST]
        contents = half_up(contents, 1).tolist()
        return [
            Move(
                source=names[sources[row]],
                destination=names[destinations[row]],
                points=float(points[row]),
                blend=HandBlend(dict(zip(names, shares[row].tolist(), strict=True)), contents[row], start.blend.grade),
                vma_pct=float(estimate.value[row]),
                low_pct=float(estimate.low[row]),
                high_pct=float(estimate.high[row]),
                chance_pct=self.chance_pct(estimate.value[row], estimate.high[row]),
                extra_cost=float(extra_costs[row]),
                reaches_aim=bool(shortfall[row] == 0),
            )
            for row in list(best_of_pair.values())[:_MOST_OFFERED]
        ]

    def chance_pct(self, vma_pct: float, high_pct: float) -> float:
        """That a batch is within the limits, given its estimate and the top of that estimate's 90% interval."""
        ends = np.array([vma_pct, high_pct, self._as_reported.low, self._as_reported.high])
        return 100 * float(chance_between(*ends))

    def scores(self) -> list[Score]:
        """Each batch after the first, as it would have been estimated when it came."""
        scores = []
        for count, batch in enumerate(self.tested[1:], 1):
            earlier = VmaAdviser(self.plant, self.tested[:count])
            estimate = earlier.estimate([batch.blend])
            unchanged = earlier._estimator.vma_pct[estimate.nearest]
            figures = np.concatenate([estimate.value, estimate.low, estimate.high, unchanged])
            scores.append(Score(batch.name, batch.vma_pct, *figures.tolist()))
        return scores

    @cached_property
    def _estimator(self) -> VmaEstimator:
        batches = self._blends(self._shares([each.blend for each in self.tested]))
        return VmaEstimator.fitted(batches, np.array([each.vma_pct for each in self.tested]), self.plant.brief.nmas_mm)

    @property
    def _limits(self) -> list[Limit]:
        return self.plant.brief.size.limits(self.plant.brief.esals_million)

    @cached_property
    def _as_reported(self) -> Limit:
        return self._as_vma([true_bounds(limit) for limit in self._limits])

    def _as_vma(self, limits: list[Limit]) -> Limit:
        voids = self.plant.brief.va_pct
        least_vbe, most_vbe = vbe_span(limits, voids)
        return Limit("vma_pct", voids + least_vbe, voids + most_vbe)

    def _shares(self, blends: Sequence[HandBlend]) -> Floats:
        return np.array([[blend.shares.get(name, 0.0) for name in self.plant.names] for blend in blends])

    def _blends(self, shares: Floats) -> Blends:
        piles = self.plant.gradation
        return Blends(shares, Gradation(piles.openings, shares @ piles.passing / 100))

    def _mixes(self, shares: Floats, pb_pct: Numbers, vma_pct: Numbers, grade: str) -> Cases:
        """At design voids. The VMA settles how much binder is absorbed, in place of the stockpiles' Gse."""
        volumes = {"pb_pct": pb_pct, "va_pct": self.plant.brief.va_pct, "vma_pct": vma_pct}
        known = self.plant.gravities(shares) | {name: np.full(len(shares), value) for name, value in volumes.items()}
        del known["gse"]
        virgins = Virgins([self.plant.brief.binder.named(grade)])
        return self.plant.mixes(shares, known, virgins, np.zeros(len(shares), np.intp))

    def _candidates(self, origin: Floats) -> tuple[Ints, Ints, Floats]:
        """Every move that a stockpile has the share for: where from, where to, and how many points."""
        pairs = np.array(list(permutations(range(len(origin)), 2)), np.intp).reshape(-1, 2)
        lengths = np.arange(STEP, LONGEST_MOVE + STEP / 2, STEP)
        sources, destinations = pairs.repeat(len(lengths), axis=0).T
        points = np.tile(lengths, len(pairs))
        is_possible = points <= origin[sources]
        return sources[is_possible], destinations[is_possible], points[is_possible]

    @property
    def _limits_on_the_blend(self) -> list[Limit]:
        brief = self.plant.brief
        limits = [
            limit for limit in self._limits if sieve_opening(limit.rule) or limit.rule in (*PROPERTIES, "rap_pct")
        ]
        limits += [Limit(SHARE + pile.name, pile.min_pct, pile.max_pct) for pile in brief.stockpiles]
        limits += [
            Limit("smallest_share_pct", low=brief.min_share_pct),
            Limit("in_control_pct", low=brief.control_pct),
            Limit("binder_replacement_pct", high=brief.binder.max_replacement_pct),
            *grade_limits(brief),
        ]
        return limits


def _keeps(limits: list[Limit], before: Cases, after: Cases) -> Mask:
    """A rule that the batch breaks already may stay broken, but may not get worse."""
    is_kept = np.ones(len(after), dtype=bool)
    for limit in limits:
        was = before[limit.rule][0]
        no_worse = Limit(limit.rule, min(limit.low, was), max(limit.high, was))
        is_worse = (after[limit.rule] < no_worse.low - 1e-9) | (after[limit.rule] > no_worse.high + 1e-9)
        is_kept &= ~(fails(after, limit) & is_worse)
    return is_kept
