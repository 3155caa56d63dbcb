"""Aggregate gradations. Openings are in mm, and what passes a sieve is in % of the aggregate's mass."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Numbers
from ..glossary import SIEVES

# Both are ratios of two openings.
# One standard sieve may be missing between two measured ones. Across a wider gap, a straight line is a guess.
_WIDEST_GAP = 4.1
_NEXT_DOOR = 1.25  # 0.063 mm, the finest European sieve, all but gives 0.075 mm

_SERIES_MM = (63.0, *SIEVES)


def chart_position(opening_mm: Numbers) -> Numbers:
    """The x of the 0.45 power chart (Goode and Lufsey 1962)."""
    return opening_mm**0.45


def nearest(opening_mm: float, openings_mm: Iterable[float]) -> float:
    """The one of these openings that is nearest in ratio."""
    return min(openings_mm, key=lambda other: abs(math.log(other / opening_mm)))


def neighbour(opening_mm: float, steps_coarser: int) -> float:
    """The standard sieve so many steps coarser, or finer for a negative count. 13.2 mm steps as 12.5 mm does."""
    place = _SERIES_MM.index(nearest(opening_mm, _SERIES_MM[1:]))
    return _SERIES_MM[place - steps_coarser]


def maximum_density(opening_mm: Numbers, nmas_mm: float) -> Numbers:
    """% passing on the maximum density line, which reaches 100 one sieve above the NMAS."""
    return 100 * chart_position(opening_mm / neighbour(nmas_mm, 1))


class _Sieve(NamedTuple):
    """One sieve of each mix, which need not be the same sieve in all of them."""

    opening_mm: Floats
    passing: Floats


@dataclass(frozen=True)
class Gradation:
    """The sieve analyses of one or more mixes. Each method answers with a value for each mix."""

    openings: tuple[float, ...]  # mm, coarsest first
    passing: Floats  # (mixes, sieves) in %, NaN where not measured

    def take(self, rows: Ints | list[int]) -> "Gradation":
        """The gradations of these mixes only."""
        return Gradation(self.openings, self.passing[rows])

    def bounds(self, opening_mm: float) -> tuple[Floats, Floats]:
        """The least and the most that can pass a sieve, given the measured ones. They are equal where it is known."""
        finer, coarser = self._nearest(opening_mm)
        return finer.passing, coarser.passing

    def known(self, opening_mm: float) -> Floats:
        """% passing where it was measured or follows with certainty, and NaN elsewhere."""
        least, most = self.bounds(opening_mm)
        return np.where(least == most, least, np.nan)

    def at(self, opening_mm: float) -> Floats:
        """% passing, read off the 0.45 power chart where the sieve itself was not measured.

        It is NaN where the measured sieves on either side are too far apart to say.
        """
        if opening_mm in self.openings:
            measured = self.passing[:, self.openings.index(opening_mm)]
            if not np.isnan(measured).any():
                return measured
        finer, coarser = self._nearest(opening_mm)
        with np.errstate(invalid="ignore"):
            rise = coarser.passing - finer.passing
            run = chart_position(coarser.opening_mm) - chart_position(finer.opening_mm)
            along = chart_position(opening_mm) - chart_position(finer.opening_mm)
            interpolated = finer.passing + rise * along / run
        is_narrow_gap = coarser.opening_mm <= _WIDEST_GAP * finer.opening_mm
        is_next_door = (opening_mm <= _NEXT_DOOR * finer.opening_mm) & np.isfinite(coarser.opening_mm)
        estimate = np.where(is_narrow_gap | is_next_door, interpolated, np.nan)
        is_certain = finer.passing == coarser.passing
        return np.where(is_certain, finer.passing, estimate)

    def _nearest(self, opening_mm: float) -> tuple[_Sieve, _Sieve]:
        """The nearest measured sieve at or below this opening, and the nearest at or above it."""
        count = len(self.passing)
        # Where there is none, nothing passes an opening of zero, and everything passes an infinite one.
        finer = _Sieve(np.zeros(count), np.zeros(count))
        coarser = _Sieve(np.full(count, np.inf), np.full(count, 100.0))
        # The sieves run coarsest first, so the nearest are the last one above and the first one below.
        for opening, passing in zip(self.openings, self.passing.T, strict=True):
            is_measured = ~np.isnan(passing)
            if opening >= opening_mm:
                coarser.opening_mm[is_measured] = opening
                coarser.passing[is_measured] = passing[is_measured]
            if opening <= opening_mm:
                is_first = is_measured & (finer.opening_mm == 0)
                finer.opening_mm[is_first] = opening
                finer.passing[is_first] = passing[is_first]
        return finer, coarser
