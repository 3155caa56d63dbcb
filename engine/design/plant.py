"""From bin shares and a binder content to the mix and its cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Numbers
from ..asphalt import trial_estimates, volumetrics
from ..asphalt.binders import recycling
from ..asphalt.binders.grades import grade_temperatures
from ..asphalt.binders.recycling import Rap, Virgins
from ..asphalt.gradation import Gradation, chart_position
from ..asphalt.mix import Cases, Mix
from ..asphalt.specifications.rounding import true_bounds
from ..errors import InputError
from ..glossary import COST, SHARE, SIEVES, sieve_name
from ..quantities.rounding import half_up
from . import aggregate, variability
from .brief import Brief
from .near_trial import NearTrial
from .stockpiles import Stockpile

_NARROW = 6.0  # points between a missing sieve's neighbours, up to which reading it off the curve is safe
_NEXT_DOOR = 1.25  # a ratio of openings, within which one sieve all but gives another, as 12.5 mm gives 13.2
ALL_PCT = 99.5  # what is reported as 100%


@dataclass(frozen=True)
class HandBlend:
    """A blend as a designer types it: shares by stockpile, % binder, and the virgin binder's name."""

    shares: dict[str, float]
    pb_pct: float
    grade: str


class Plant:
    """Shares are % of the aggregate by mass, as (mixes, stockpiles). RAP's share is of its aggregate alone."""

    def __init__(self, brief: Brief, needed_mm: Iterable[float] = ()) -> None:
        self.brief = brief
        piles = brief.stockpiles
        self.names = [pile.name for pile in piles]
        self.columns = [SHARE + name for name in self.names]
        is_covered = brief.standard.covers(brief.nmas_mm)
        self.control_points = brief.control_points if is_covered else {}
        # `estimated_mm` are the control sieves that were read off the curve, beside one that was measured.
        self.gradation, self.estimated_mm = _on_common_sieves(piles, list(needed_mm), list(self.control_points))
        self.properties = aggregate.properties_of(piles, self.gradation)
        self.gsa = np.array([pile.apparent_gravity for pile in piles])
        self.is_bin = np.array([_is_bin(pile, brief.min_share_pct) for pile in piles])
        self.gsb, self.gse = np.array([(pile.gsb, pile.effective_gravity) for pile in piles]).T
        # The binder that comes with a unit mass of each stockpile's aggregate, which is 0 except for RAP
        self.binder = np.array([recycling.binder_per_aggregate(pile.pb_pct or 0.0) for pile in piles])
        self.rap_grades = np.array([grade_temperatures(pile.binder_grade or "PG 64-22") for pile in piles])
        # Per tonne of aggregate: RAP is bought with its binder.
        self.costs = np.array([pile.cost_per_tonne for pile in piles], dtype=float) * (1 + self.binder)
        self.has_rap = bool(self.binder.any())
        self.required_c = brief.required_c

    def gravities(self, shares: Floats) -> dict[str, Floats]:
        """Each blend's Gsb and Gse, and the binder's Gb."""
        gsb, gse = (volumetrics.blend_gravity(shares, each) for each in (self.gsb, self.gse))
        return {"gsb": gsb, "gse": gse, "gb": np.full(len(shares), self.brief.binder.gb)}

    def at_design_voids(self, shares: Floats) -> dict[str, Floats]:
        """What is taken as known of each blend's volumetrics, to which a binder content adds the rest.

        Near a trial batch, VMA is estimated from it, and settles how much binder is absorbed. Otherwise VMA is assumed
        to be whatever the binder and the design voids fill.
        """
        if self.near_trial:
            return self.near_trial.volumetrics(shares)
        return self.gravities(shares) | {"va_pct": np.full(len(shares), self.brief.va_pct)}

    @cached_property
    def near_trial(self) -> NearTrial | None:
        """What the brief's trial batch says of other blends, if it has one."""
        return NearTrial(self.brief, self.gradation_of, self.gsb) if self.brief.trial else None

    def gradation_of(self, shares: Floats) -> Gradation:
        """Each blend's combined gradation."""
        return Gradation(self.gradation.openings, np.round(shares @ self.gradation.passing / 100, 6))

    def costs_alone(self, pb_pct: Numbers, binder_price: Numbers | None) -> Floats:
        """The cost per tonne of a mix made of each stockpile alone, along the last axis. A blend's is their mean."""
        pb = np.asarray(pb_pct)[..., None]
        price = np.asarray(binder_price, dtype=float)[..., None]
        stone = 1 - pb / 100  # the aggregate, as a fraction of the mix
        virgin_binder = pb / 100 - stone * self.binder
        return np.asarray(stone * self.costs + virgin_binder * price)

    def mixes(self, shares: Floats, known: dict[str, Floats], virgins: Virgins, which: Ints) -> Cases:
        """The mix of each blend, with its shares, its cost per tonne of mix and its RAP content.

        `known` is the volumetrics so far, with Pb, and `which` picks each blend's binder among `virgins`.
        """
        pb = known["pb_pct"]
        binder = virgins.alone.take(which)
        prices = np.array([self.brief.binder.cost_of(each.name) for each in virgins.binders], dtype=float)
        columns = self._of_aggregate(shares)
        columns[COST] = (shares * self.costs_alone(pb, prices[which])).sum(axis=1) / 100
        virgin_c = virgins.temperatures[:, which]
        blend_c = virgin_c
        if self.has_rap:
            replaced = shares @ self.binder / recycling.binder_per_aggregate(pb)
            columns["binder_replacement_pct"] = replaced
            binder, blend_c = virgins.blended(which, self._rap_grade(shares), replaced)
        columns["blended_high_c"], columns["blended_low_c"] = blend_c
        if required_c := self.required_c:
            judged_c = recycling.judged_grade(virgin_c, blend_c, columns["rap_pct"], required_c)
            columns["judged_high_c"], columns["judged_low_c"] = judged_c
        return Cases(Mix(self.gradation_of(shares), volumetrics.complete(known, len(shares)), binder), columns)

    def by_hand(self, blend: HandBlend) -> Cases:
        """One blend, scaled to 100%. Nothing says how it compacts, so its voids and VMA stay unknown."""
        given = np.array([[blend.shares.get(name, 0.0) for name in self.names]], dtype=float)
        if not given.any():
            raise InputError("Give some stockpile a share.")
        given *= 100 / given.sum()
        known = self.gravities(given) | {"pb_pct": np.array([blend.pb_pct])}
        return self.mixes(given, known, Virgins([self.brief.binder.named(blend.grade)]), np.zeros(1, np.intp))

    def rap_of(self, shares: Floats) -> Rap:
        """One blend's RAP stockpiles as one."""
        binder = (shares @ self.binder) / (shares @ (self.binder > 0))
        high, low = self._rap_grade(shares[None])[:, 0]
        return Rap(float(100 * binder / (1 + binder)), float(high), float(low))

    def trial_binder(self, shares: Floats) -> Floats:
        """Each blend's first trial binder content by AASHTO R 35, in % of the mix, with any that its RAP brings.

        It is never below `least_binder_pct`.
        """
        known = self.gravities(shares)
        first = trial_estimates.first_binder_content(known["gsb"], known["gse"], known["gb"], self.brief.nmas_mm)
        return np.maximum(half_up(first, 1), self.least_binder_pct)

    @cached_property
    def least_binder_pct(self) -> float:
        """The specification's minimum binder content, in % of the mix, or 0 if it has none."""
        brief = self.brief
        limits = brief.size.limits(brief.esals_million) if brief.standard.covers(brief.nmas_mm) else []
        return max([0.0, *(limit.low for limit in limits if limit.rule == "pb_pct")])

    def in_control(self, shares: Floats) -> Floats:
        """Each blend's chance, in %, that a truckload stays within every control point."""
        return variability.chance_within(shares, *self._at_control_points)

    @cached_property
    def deviations(self) -> Floats:
        """The standard deviation of % passing between truckloads, as (stockpiles, sieves): given, or else usual."""
        given = [
            [pile.deviation.get(f"{mm:g}", np.nan) for mm in self.gradation.openings] for pile in self.brief.stockpiles
        ]
        return np.where(np.isnan(given), variability.usual_deviations(self.gradation.passing), given)

    @cached_property
    def _at_control_points(self) -> tuple[Floats, Floats, Floats, Floats]:
        """The stockpiles' % passing and its deviation there, and the limits that a truckload could break."""
        openings = self.gradation.openings
        sieves = [at for at, opening in enumerate(openings) if opening in self.control_points]
        limits = [self.control_points[openings[at]] for at in sieves]
        if self.brief.rounds_truckloads:
            limits = list(map(true_bounds, limits))
        low = np.array([min(limit.low, ALL_PCT) for limit in limits])
        high = np.array([limit.high if limit.high < 100 else np.inf for limit in limits])
        return self.gradation.passing[:, sieves], self.deviations[:, sieves], low, high

    def _of_aggregate(self, shares: Floats) -> dict[str, Floats]:
        """What the shares settle alone."""
        is_used = shares > 0
        columns = dict(zip(self.columns, shares.T, strict=True))
        columns["rap_pct"] = shares @ (self.binder > 0)
        columns["nmas_mm"] = np.full(len(shares), self.brief.nmas_mm)
        columns["bins"] = is_used.sum(axis=1, dtype=float)
        columns["smallest_share_pct"] = np.where(is_used & self.is_bin, shares, 100).min(axis=1)
        columns["in_control_pct"] = self.in_control(shares)
        columns["gsa"] = volumetrics.blend_gravity(shares, self.gsa)
        return columns | {name: each.of_blends(shares) for name, each in self.properties.items()}

    def _rap_grade(self, shares: Floats) -> np.ndarray:
        weights = shares * self.binder
        return np.asarray(weights @ self.rap_grades).T / np.maximum(weights.sum(axis=1), 1e-12)


def _is_bin(pile: Stockpile, min_share_pct: float) -> bool:
    """Whether the minimum share applies. It does not to a filler, or where the user has asked for less."""
    is_asked_for_less = pile.min_pct > 0 and pile.max_pct < min_share_pct
    return pile.max_pct > aggregate.FILLER_MAX_PCT and not is_asked_for_less


def _on_common_sieves(
    piles: tuple[Stockpile, ...], needed_mm: list[float], control_mm: list[float]
) -> tuple[Gradation, list[float]]:
    """The sieves that every stockpile gives or closely implies, and those of them that are only estimates."""
    measured = {float(key) for pile in piles for key in pile.passing}
    openings = sorted({*SIEVES, *needed_mm, *control_mm, *measured}, reverse=True)
    given = np.array([[pile.passing.get(f"{opening:g}", np.nan) for opening in openings] for pile in piles])
    stated = Gradation(tuple(openings), given)
    filled = np.array([_read_off_chart(openings, passing) for passing in given])
    kept = {}
    estimated = []
    for opening, passing in zip(openings, filled.T, strict=True):
        least, most = stated.bounds(opening)
        on_the_curve = stated.at(opening)
        may_be_top_size = np.isnan(on_the_curve) & (least < 100) & (most == 100)
        is_unknown = (most - least > _NARROW) | may_be_top_size
        is_next_door = np.abs(np.log(np.array(openings) / opening)) < np.log(_NEXT_DOOR)
        can_be_read_off = np.isfinite(given[:, is_next_door]).any(axis=1) & np.isfinite(on_the_curve)
        if not is_unknown.any():
            kept[opening] = passing
        elif opening in (*control_mm, *needed_mm) and can_be_read_off[is_unknown].all():
            kept[opening] = passing
            estimated.append(opening)
        elif opening in needed_mm:
            name = piles[int((is_unknown & ~can_be_read_off).argmax())].name
            raise InputError(
                f"Stockpile {name} needs its % passing {sieve_name(opening)}, which the design depends on."
            )
    return Gradation(tuple(kept), np.array(list(kept.values())).reshape(-1, len(piles)).T), estimated


def _read_off_chart(openings_mm: list[float], passing: Floats) -> Floats:
    """One gradation, coarsest first, with its gaps filled by straight lines from the origin of the 0.45 power chart."""
    positions = np.asarray(chart_position(np.array(openings_mm)))
    is_given = ~np.isnan(passing)
    return np.interp(positions, [0, *positions[is_given][::-1]], [0, *passing[is_given][::-1]])
