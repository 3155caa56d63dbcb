"""From bin shares and a binder content to the mix and its cost."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..asphalt import volumetrics
from ..asphalt.binders import recycling
from ..asphalt.binders.grades import grade_temperatures
from ..asphalt.binders.recycling import Rap, Virgins
from ..asphalt.gradation import Gradation, chart_position
from ..asphalt.mix import Cases, Mix
from ..errors import InputError
from ..glossary import COST, SHARE, SIEVES, sieve_name
from .brief import Brief
from .stockpiles import Stockpile

_NARROW = 6.0  # points between a missing sieve's neighbours, up to which reading it off the curve is safe
_LOADS = 4000  # simulated
_TOGETHER = 0.7  # the correlation among a stockpile's sieves: a load runs coarse or fine as a whole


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
        self.gradation = _on_common_sieves(piles, list(needed_mm))
        self.gsb, self.gse = np.array([(pile.gsb, pile.effective_gravity) for pile in piles]).T
        # The binder that comes with a unit mass of each stockpile's aggregate, which is 0 except for RAP
        self.binder = np.array([recycling.binder_per_aggregate(pile.pb_pct or 0.0) for pile in piles])
        self.rap_grades = np.array([grade_temperatures(pile.binder_grade or "PG 64-22") for pile in piles])
        # Per tonne of aggregate: RAP is bought with its binder.
        self.costs = np.array([pile.cost_per_tonne for pile in piles], dtype=float) * (1 + self.binder)
        self.has_rap = bool(self.binder.any())

    def gravities(self, shares: Floats) -> dict[str, Floats]:
        """Each blend's Gsb and Gse, and the binder's Gb."""
        gsb, gse = (volumetrics.blend_gravity(shares, each) for each in (self.gsb, self.gse))
        return {"gsb": gsb, "gse": gse, "gb": np.full(len(shares), self.brief.binder.gb)}

    def mixes(self, shares: Floats, known: dict[str, Floats], virgins: Virgins, which: Ints) -> Cases:
        """The mix of each blend, with its shares, its cost per tonne of mix and its RAP content.

        `known` is the volumetrics so far, with Pb, and `which` picks each blend's binder among `virgins`.
        """
        pb = known["pb_pct"]
        binder = virgins.alone.take(which)
        aggregate = 1 - pb / 100  # as a fraction of the mix
        rap_binder_pct = shares @ self.binder  # of the aggregate's mass
        virgin_binder_pct = pb - aggregate * rap_binder_pct  # of the mix
        prices = np.array([self.brief.binder.cost_of(each.name) for each in virgins.binders], dtype=float)
        columns = dict(zip(self.columns, shares.T, strict=True))
        columns[COST] = (aggregate * (shares @ self.costs) + virgin_binder_pct * prices[which]) / 100
        columns["rap_pct"] = shares @ (self.binder > 0)
        if self.has_rap:
            replaced = rap_binder_pct / recycling.binder_per_aggregate(pb)
            columns["binder_replacement_pct"] = replaced
            binder, grades = virgins.blended(which, self._rap_grade(shares), replaced)
            columns["blended_high_c"], columns["blended_low_c"] = grades
        gradation = Gradation(self.gradation.openings, np.round(shares @ self.gradation.passing / 100, 6))
        return Cases(Mix(gradation, volumetrics.complete(known, len(shares)), binder), columns)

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

    def in_control(self, shares: Floats) -> Floats:
        """The % of simulated loads in which each blend stays within every control point."""
        rng = np.random.default_rng(self.brief.seed)
        passing = self.gradation.passing
        points = self.brief.size.control_points(self.brief.esals_million)
        sieves = [at for at, opening in enumerate(self.gradation.openings) if opening in points]
        whole = rng.normal(size=(_LOADS, len(passing), 1))
        own = rng.normal(size=(_LOADS, *passing.shape))
        loads = passing + self._deviations() * (np.sqrt(_TOGETHER) * whole + np.sqrt(1 - _TOGETHER) * own)
        blends = shares @ np.clip(loads, 0, 100)[..., sieves] / 100
        low, high = np.array([points[self.gradation.openings[at]][1:3] for at in sieves]).reshape(-1, 2).T
        return 100 * ((blends >= low - 1e-6) & (blends <= high + 1e-6)).all(axis=2).mean(axis=0)

    def _rap_grade(self, shares: Floats) -> np.ndarray:
        weights = shares * self.binder
        return np.asarray(weights @ self.rap_grades).T / np.maximum(weights.sum(axis=1), 1e-12)

    def _deviations(self) -> Floats:
        """Where none is given: 3 points at 50% passing, falling to nothing at 0 and 100%."""
        share = self.gradation.passing / 100
        given = [
            [pile.deviation.get(f"{mm:g}", np.nan) for mm in self.gradation.openings] for pile in self.brief.stockpiles
        ]
        return np.where(np.isnan(given), 6 * np.sqrt(share * (1 - share)), given)


def _on_common_sieves(piles: tuple[Stockpile, ...], needed_mm: list[float]) -> Gradation:
    """The sieves that every stockpile gives, or closely implies."""
    openings = sorted({*SIEVES, *needed_mm, *(float(key) for pile in piles for key in pile.passing)}, reverse=True)
    given = np.array([[pile.passing.get(f"{opening:g}", np.nan) for opening in openings] for pile in piles])
    stated = Gradation(tuple(openings), given)
    filled = np.array([_read_off_chart(openings, passing) for passing in given])
    kept = {}
    for opening, passing in zip(openings, filled.T, strict=True):
        least, most = stated.bounds(opening)
        may_be_top_size = np.isnan(stated.at(opening)) & (least < 100) & (most == 100)
        is_unknown = (most - least > _NARROW) | may_be_top_size
        if not is_unknown.any():
            kept[opening] = passing
        elif opening in needed_mm:
            name = piles[int(is_unknown.argmax())].name
            raise InputError(
                f"Stockpile {name} needs its % passing {sieve_name(opening)}, which the design depends on."
            )
    return Gradation(tuple(kept), np.array(list(kept.values())).reshape(-1, len(piles)).T)


def _read_off_chart(openings_mm: list[float], passing: Floats) -> Floats:
    """One gradation, coarsest first, with its gaps filled by straight lines from the origin of the 0.45 power chart."""
    positions = np.asarray(chart_position(np.array(openings_mm)))
    is_given = ~np.isnan(passing)
    return np.interp(positions, [0, *positions[is_given][::-1]], [0, *passing[is_given][::-1]])
