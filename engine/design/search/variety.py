"""Blends that really differ: coarse, intermediate and fine ones, and then ones made of other materials."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt.bailey import control_sieves
from ...glossary import sieve_column
from ..plant import Plant
from .limits import Side
from .selection import traits
from .space import DesignSpace

TRIAL_BLENDS = ("Coarse", "Intermediate", "Fine")
_BANDS = ((0.0, 0.2), (0.4, 0.6), (0.8, 1.0))  # as parts of the range that can pass the primary control sieve
_THIRDS = ((0.0, 0.33), (0.34, 0.66), (0.67, 1.0))  # where no blend lies in one of those
_LEAST_APART = 2.0  # points on that sieve, between trial blends
_MARKED_CHANGE = 10.0  # points of a share


class Wish(NamedTuple):
    """What sets a design apart: further limits on its aggregate, or a virgin binder by its place among the offered."""

    sides: tuple[Side, ...] = ()
    grade: int | None = None


class Found(NamedTuple):
    """A point of the search, with its virgin binder."""

    point: Floats
    grade: int


Finder = Callable[[Wish], Found | None]  # gives the best design that meets a wish


def primary_sieve(plant: Plant) -> str:
    """The column of the sieve that tells coarse from fine: of the plant's, the nearest to the primary control sieve."""
    openings = np.array(plant.gradation.openings)
    primary_mm = control_sieves(plant.brief.nmas_mm).primary_mm
    return sieve_column(float(openings[np.abs(np.log(openings / primary_mm)).argmin()]))


class Variety:
    """Chooses among one plant's blends. `span` is the least and the most that can pass the primary control sieve."""

    def __init__(self, space: DesignSpace, find: Finder, span: tuple[float, float]) -> None:
        assert space.plant
        self.space = space
        self.plant = space.plant
        self.find = find
        self.sieve = primary_sieve(space.plant)
        self.least = span[0]
        self.width = span[1] - span[0]

    def trial_blends(self) -> list[Found]:
        """The best coarse, intermediate and fine blend, or as many of them as there are."""
        chosen: list[Found] = []
        for bands in zip(_BANDS, _THIRDS, strict=True):
            found = next(filter(None, (self.find(self._band(*band)) for band in bands)), None)
            if found and (not chosen or self._passing(found) >= self._passing(chosen[-1]) + _LEAST_APART):
                chosen.append(found)
        return chosen

    def beside(self, best: Found) -> list[Found]:
        """The best design, and as many others as the brief asks for that differ visibly."""
        wanted = self.space.brief.designs
        chosen = [best]
        seen = [self._traits(best)]
        for _, wish in zip(range(2 * wanted + 6), self._wishes(best), strict=False):
            if len(chosen) == wanted:
                break
            if found := self.find(wish):
                own = self._traits(found)
                if np.abs(np.array(seen) - own).max(axis=1).min() >= 1:
                    chosen.append(found)
                    seen.append(own)
        return chosen

    def labels(self, points: Floats, grade: Ints) -> list[str]:
        """Whether each is coarse, intermediate or fine, among the blends that the plant can make."""
        passing = self.space.recipes(points, grade)[self.sieve]
        if self.width < 2 * _LEAST_APART:
            return [TRIAL_BLENDS[1]] * len(points)
        return [TRIAL_BLENDS[third] for third in np.digitize((passing - self.least) / self.width, [1 / 3, 2 / 3])]

    def _wishes(self, best: Found) -> Iterator[Wish]:
        """The most useful differences come first."""
        place = (self._passing(best) - self.least) / max(self.width, 1e-9)
        coarse, intermediate, fine = zip(_BANDS, _THIRDS, strict=True)
        for band, (low, high) in (coarse, fine, intermediate):
            if not low <= np.clip(place, 0, 1) <= high:
                yield self._band(*band)
        other_grades = [Wish(grade=each) for each in range(len(self.space.virgins.binders)) if each != best.grade]
        yield from other_grades[:2]
        recipe = self.space.recipes(best.point[None], np.array([best.grade]))
        shares = {column: float(recipe[column][0]) for column in self.plant.columns}
        used = sorted(filter(shares.get, shares), key=lambda column: -shares[column])
        if recipe["rap_pct"][0]:
            yield Wish((Side("rap_pct", True, 0),))
        for column in used:
            if shares[column] >= _MARKED_CHANGE:
                yield Wish((Side(column, True, shares[column] / 2),))
        for column in shares:
            yield Wish((Side(column, False, shares[column] + _MARKED_CHANGE),))
        yield from other_grades[2:]
        for start in np.arange(0, 1, 0.1):
            yield self._band(start, start + 0.1)

    def _band(self, start: float, end: float) -> Wish:
        low = [Side(self.sieve, False, self.least + start * self.width)] if start > 0 else []
        high = [Side(self.sieve, True, self.least + end * self.width)] if end < 1 else []
        return Wish((*low, *high))

    def _passing(self, found: Found) -> float:
        return float(self.space.recipes(found.point[None], np.array([found.grade]))[self.sieve][0])

    def _traits(self, found: Found) -> Floats:
        return np.asarray(traits(self.space, found.point[None], np.array([found.grade]))[0])
