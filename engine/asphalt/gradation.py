"""Aggregate gradations."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Mask, Numbers
from ..glossary import SIEVES

# One standard sieve may be missing between two measured ones. Across a wider gap, a straight line is a guess.
_WIDEST_GAP = 4.1
_NEXT_DOOR = 1.25  # 0.063 mm, the finest European sieve, all but gives 0.075 mm


def chart_position(opening_mm: Numbers) -> Numbers:
    """The x of the 0.45 power chart."""
    return opening_mm**0.45


def neighbour(opening_mm: float, steps_coarser: int) -> float:
    """The standard sieve so many steps coarser, or finer for a negative count."""
    openings = list(SIEVES)
    return openings[openings.index(opening_mm) - steps_coarser]


def maximum_density(opening_mm: Numbers, nmas_mm: float) -> Numbers:
    """% passing on the maximum density line, which reaches 100 one sieve above the NMAS."""
    return 100 * chart_position(opening_mm / neighbour(nmas_mm, 1))


@dataclass(frozen=True)
class Gradation:
    openings: tuple[float, ...]  # mm, coarsest first
    passing: Floats  # (mixes, sieves) in %, NaN where not measured

    def take(self, rows: Ints | list[int]) -> "Gradation":
        return Gradation(self.openings, self.passing[rows])

    def bounds(self, opening_mm: float) -> tuple[Floats, Floats]:
        """The least and the most that can pass a sieve, given the measured ones. They are equal where it is known."""
        (_, least), (_, most) = self._nearest(opening_mm)
        return least, most

    def known(self, opening_mm: float) -> Floats:
        """% passing where it was measured or follows with certainty, and NaN elsewhere."""
        least, most = self.bounds(opening_mm)
        return np.where(least == most, least, np.nan)

    def at(self, opening_mm: float) -> Floats:
        """% passing, read off the 0.45 power chart where the sieve itself was not measured."""
        if opening_mm in self.openings:
            measured = self.passing[:, self.openings.index(opening_mm)]
            if not np.isnan(measured).any():
                return measured
        (finer, least), (coarser, most) = self._nearest(opening_mm)
        with np.errstate(invalid="ignore"):
            start = chart_position(finer)
            between = least + (most - least) * (chart_position(opening_mm) - start) / (chart_position(coarser) - start)
        is_close = (coarser <= _WIDEST_GAP * finer) | ((opening_mm <= _NEXT_DOOR * finer) & np.isfinite(coarser))
        return np.where(least == most, least, np.where(is_close, between, np.nan))

    def could_have_nmas(self, nmas_mm: float) -> Mask:
        """NMAS is one sieve above the first to retain more than 10%. Missing sieves can leave several possible."""
        return (self.bounds(nmas_mm)[1] >= 90) & (self.bounds(neighbour(nmas_mm, -1))[0] < 90)

    def _nearest(self, opening_mm: float) -> tuple[tuple[Floats, Floats], tuple[Floats, Floats]]:
        """Opening and % passing of the nearest measured sieve at or below, and at or above."""
        count = len(self.passing)
        finer, least = np.zeros(count), np.zeros(count)
        coarser, most = np.full(count, np.inf), np.full(count, 100.0)
        for opening, passing in zip(self.openings, self.passing.T, strict=True):
            measured = ~np.isnan(passing)
            if opening >= opening_mm:
                coarser[measured], most[measured] = opening, passing[measured]
            if opening <= opening_mm:
                first = measured & (finer == 0)
                finer[first], least[first] = opening, passing[first]
        return (finer, least), (coarser, most)
