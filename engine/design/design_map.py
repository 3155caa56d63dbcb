"""A map of the mixes around one mix, over two quantities: what each costs and gives, and which limits it breaks."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Mask
from ..asphalt.mix import Cases
from ..errors import InputError
from ..glossary import COST, MODULUS, SHARE, quantity, sieve_opening
from .aggregate import PROPERTIES
from .candidate import Breach, Candidate, at_condition, moduli_of
from .property_limits import with_properties
from .slices import BINDER, mixes_at

_MOST_STEPS = 20  # each way from the centre
_STEPS = (0.1, 0.2, 0.25, 0.5, 1.0, 2.0, 2.5, 5.0)
_SHARE_REACH = 10.0  # points each way. This and the other reaches are this project's choices.
_FILLER_REACH = 2.0
_BINDER_REACH = 1.0
_SIEVE_REACH = 10.0
_LEAST_SIEVE_REACH = 2.0
_ROOM = 1.15  # times the distance to the farthest design
_SAME_POINTS = 0.25  # of a share or a sieve: half the step to which designs are rounded
_SAME_BINDER = 0.05
_OF_THE_MIX = (COST, "in_control_pct", "vma_pct", "vfa_pct", "dust_ratio", "binder_replacement_pct", *PROPERTIES)


class Measure(NamedTuple):
    """Something that can be drawn as contours."""

    key: str  # what the user's choice of it is stored as
    name: str  # of its quantity
    of_mixes: Callable[[Cases], Floats]
    condition: int | None = None  # which of the brief's it is at, if that matters


class Mark(NamedTuple):
    """Another mix, where it falls on the map."""

    name: str
    x: float
    y: float
    differences: tuple[str, ...]  # the quantities in which it is not the map's mix at that point


@dataclass(frozen=True, eq=False)
class DesignMap:
    """Its mixes run along `x`, and then up `y`. What is known of them is NaN where no mix has those two values."""

    centre: Candidate
    axes: tuple[str, str]
    x: Floats
    y: Floats
    cases: Cases
    is_possible: Mask
    breaches: list[Breach]
    distance: Floats  # from the centre of the valid region, at the worst of the brief's conditions

    @property
    def is_clear(self) -> Mask:
        """The mixes that break no limit that can be worked out."""
        is_broken = np.any([each.excess > 0 for each in self.breaches], axis=0)
        return np.asarray(self.is_possible & ~is_broken)

    @property
    def outermost_breaches(self) -> list[Breach]:
        """Enough of them to cover all that is broken. A check's is left out only where other checks' cover it.

        One that is broken everywhere, as a wrong grade is, hides none that has an edge to show.
        """
        checked = set(self.centre.checks["rule"])
        kept = sorted(self.breaches, key=lambda each: (each.excess > 0).sum())
        for breach in list(kept):
            others = [each for each in kept if each is not breach]
            covers = [each.excess > 0 for each in others if each.rule in checked or breach.rule not in checked]
            if not (breach.excess[self.is_possible] > 0).all():
                covers = [area for area in covers if not area[self.is_possible].all()]
            if not ((breach.excess > 0) & ~np.any(covers, axis=0)).any():
                kept = others
        return kept

    def values_of(self, measure: Measure) -> Floats:
        """For each mix, in the engine's unit."""
        return np.where(self.is_possible, measure.of_mixes(self.cases), np.nan)

    def mix_at(self, x: float, y: float) -> Candidate | None:
        """The mix with these values on the axes, if there is one."""
        case, is_possible = mixes_at(self.centre, {self.axes[0]: np.array([x]), self.axes[1]: np.array([y])})
        return replace(self.centre, case=case) if is_possible[0] else None

    def shows(self, x: float, y: float) -> bool:
        """Whether a point is within its edges."""
        return bool(self.x[0] <= x <= self.x[-1] and self.y[0] <= y <= self.y[-1])

    def marks(self, others: Mapping[str, Candidate]) -> list[Mark]:
        """Where each of these mixes falls. A map holds much fixed, so most lie off it, as a hill lies off a section."""
        across, up = (np.array([other[axis] for other in others.values()]) for axis in self.axes)
        if not others or np.isnan(across + up).any():  # they are of other stockpiles
            return []
        under, is_possible = mixes_at(self.centre, dict(zip(self.axes, (across, up), strict=True)))
        marks = []
        for place, (name, other) in enumerate(others.items()):
            differences = self._differences(other, under.take(np.array([place])), bool(is_possible[place]))
            marks.append(Mark(name, float(across[place]), float(up[place]), differences))
        return marks

    def _differences(self, other: Candidate, under: Cases, is_possible: bool) -> tuple[str, ...]:
        if self.centre.brief.stockpiles:
            aggregate = "shares"
            gaps = other.case.matrix(self.centre.plant.columns) - under.matrix(self.centre.plant.columns)
        else:
            aggregate = "gradation"
            gaps = other.case.mix.gradation.passing - under.mix.gradation.passing
        is_free = self.centre.brief.binder.free
        is_same = {
            aggregate: is_possible and (np.abs(gaps) <= _SAME_POINTS).all(),
            "binder content": abs(other[BINDER] - under[BINDER][0]) < _SAME_BINDER,
            "binder": other["g_star_kpa"] == self.centre["g_star_kpa"] if is_free else other.grade == self.centre.grade,
        }
        return tuple(name for name, same in is_same.items() if not same)


def map_around(
    centre: Candidate, axes: tuple[str, str], zoom: float = 1.0, others: Collection[Candidate] = ()
) -> DesignMap:
    """`axes` are two of `slices.axes_of(centre)`. They reach far enough to show the `others`, times `zoom`."""
    if axes[0] == axes[1]:
        raise InputError("A map needs two different quantities.")
    x, y = (_values_along(centre, name, zoom, others) for name in axes)
    across, up = np.meshgrid(x, y)
    cases, is_possible = mixes_at(centre, {axes[0]: across.ravel(), axes[1]: up.ravel()})
    cases = with_properties(centre.brief.properties, cases)
    moduli = moduli_of(centre.brief, centre.model, cases)
    breaches = [
        each._replace(excess=np.where(is_possible, each.excess, np.nan))
        for each in (*centre.breaches_of_checks(cases), *centre.breaches_of_brief(cases, moduli))
        if (each.excess[is_possible] > 0).any()
    ]
    distance = np.where(is_possible, np.max([each.distance for each in moduli], axis=0), np.nan)
    return DesignMap(centre, axes, x, y, cases, is_possible, breaches, distance)


def measures_of(centre: Candidate) -> list[Measure]:
    """What can be drawn around this mix: |E*| at each of the brief's conditions, its cost, and its other properties."""

    def modulus(cases: Cases, number: int) -> Floats:
        return centre.model.predict(at_condition(centre.brief, centre.model, cases, number)).value

    moduli = [
        Measure(f"{MODULUS} {number}", MODULUS, partial(modulus, number=number), number)
        for number in range(len(centre.brief.conditions))
    ]
    known = [name for name in _OF_THE_MIX if np.isfinite(centre[name])]
    known += [each.name for each in centre.brief.properties]
    return moduli + [Measure(name, name, partial(Cases.column, name=name)) for name in known]


def usual_measures(measures: list[Measure]) -> list[Measure]:
    """The first modulus, the cost if it is known, and whatever the laboratory's own models predict."""
    optional = (MODULUS, *(name for name in _OF_THE_MIX if name != COST))
    return [measures[0], *(each for each in measures if each.name not in optional)]


def _values_along(centre: Candidate, name: str, zoom: float, others: Collection[Candidate]) -> Floats:
    """Even steps through the centre's own value, within what is physically possible."""
    farthest = np.nanmax([0, *(abs(other[name] - centre[name]) for other in others)])
    reach = zoom * max(_usual_reach(centre, name), _ROOM * farthest)
    step = next((step for step in _STEPS if reach <= _MOST_STEPS * step), _STEPS[-1])
    count = min(math.ceil(reach / step), _MOST_STEPS)
    low, high = quantity(name).limits
    values = np.round(centre[name] + step * np.arange(-count, count + 1), 9)
    return np.unique(values.clip(low, high))


def _usual_reach(centre: Candidate, name: str) -> float:
    if name == BINDER:
        return _BINDER_REACH
    if sieve_opening(name):
        return float(np.clip(centre[name] / 2, _LEAST_SIEVE_REACH, _SIEVE_REACH))
    place = centre.plant.names.index(name.removeprefix(SHARE))
    return _SHARE_REACH if centre.plant.is_bin[place] else _FILLER_REACH
