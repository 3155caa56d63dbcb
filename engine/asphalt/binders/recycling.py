"""What RAP does to a binder.

The high and low grades are linear in the share of binder that it supplies, as on the blending charts of the Asphalt
Institute's MS-2. The virgin binder's curve moves along the temperature axis as far as those grades do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints, Mask, Numbers
from . import deviations, rheology
from .binder import NamedBinder, ViscosityBinder
from .grades import performance_lines

_COLD_END_C = -30.0  # the coldest that a mix is asked about, where the curve moves as the low grade does
NO_CHANGE_OF_GRADE_PCT = 15.0  # of RAP, up to which AASHTO M 323 asks for no softer virgin binder (unconfirmed)


@dataclass(frozen=True)
class Rap:
    """Reclaimed asphalt pavement: its binder content, and that binder's grade. The defaults are assumed."""

    pb_pct: float = 5.0
    high_c: float = 88.0
    low_c: float = -16.0


def binder_per_aggregate(pb_pct: Numbers) -> Floats:
    """The mass of binder for each unit mass of aggregate, from its % of the mix."""
    return np.asarray(pb_pct / (100 - pb_pct))


def replacement_pct(aggregate_pct: Numbers, rap_pb_pct: Numbers, pb_pct: Numbers) -> Floats:
    """The share of a mix's binder that comes with RAP, which is `aggregate_pct` of its aggregate."""
    return aggregate_pct * binder_per_aggregate(rap_pb_pct) / binder_per_aggregate(pb_pct)


def blended_grade(virgin_c: Numbers, rap_c: Numbers, replaced_pct: Numbers) -> Floats:
    """The blend's high or low continuous grade, in °C."""
    return np.asarray(virgin_c + (rap_c - virgin_c) * np.minimum(replaced_pct, 100) / 100)


def meets_grade(grade_c: Floats, required_c: tuple[float, float]) -> Mask:
    """Whether each binder covers the required grade at both ends. `grade_c` is high and low grades, as (2, rows)."""
    high_c, low_c = required_c
    return np.asarray((grade_c[0] >= high_c - 1e-6) & (grade_c[1] <= low_c + 1e-6))


def judged_grade(virgin_c: Floats, blend_c: Floats, rap_pct: Floats, required_c: tuple[float, float]) -> Floats:
    """The high and low grade to hold against the required one, as (2, rows).

    It is the blend's, but a virgin binder that meets the grade still counts as meeting it with a little RAP.
    """
    is_excused = (rap_pct <= NO_CHANGE_OF_GRADE_PCT + 1e-6) & meets_grade(virgin_c, required_c)
    return np.where(is_excused & ~meets_grade(blend_c, required_c), virgin_c, blend_c)


def replacement_span(
    virgin_c: Sequence[float], rap_c: Sequence[float], required_c: Sequence[float]
) -> tuple[float, float] | None:
    """The least and the most % of the binder that RAP may supply by the blending chart, or None if no amount will do.

    Each grade is its high and low in °C. Each end is (required - virgin) / (RAP - virgin), as in MS-2.
    """
    least = 0.0
    most = 100.0
    for sign, virgin, rap, required in zip((1, -1), virgin_c, rap_c, required_c, strict=True):
        spare = sign * (virgin - required)
        gain = sign * (rap - virgin)  # with all of the binder from RAP
        if gain > 0:
            least = max(least, -100 * spare / gain)
        elif spare < 0:
            return None
        elif gain < 0:
            most = min(most, -100 * spare / gain)
    return (least, most) if least <= most else None


def blend(virgin: ViscosityBinder, virgin_c: Floats, rap_c: Floats, replaced_pct: Floats) -> ViscosityBinder:
    """Each row's binder once RAP supplies this % of it. `virgin_c` and `rap_c` are high and low grades, as (2, rows).

    The virgin binder's viscosity line moves as far as the default line does between its grade and the blend's.
    """
    blend_c = blended_grade(virgin_c, rap_c, replaced_pct)
    a, vts = np.array(virgin.lines_by_row) + (performance_lines(*blend_c) - performance_lines(*virgin_c))
    warm_rise, cold_rise = blend_c - virgin_c
    # A harder RAP binder never softens the cold end. It would seem to where the virgin low grade is only a poor guess.
    cold_rise = np.maximum(cold_rise, np.minimum(warm_rise, 0))
    curves = rheology.cam_moved_in_temperature(
        virgin.curves, cold_c=(_COLD_END_C - cold_rise, _COLD_END_C), warm_c=(virgin_c[0], blend_c[0])
    )
    deviation = np.hypot(virgin.deviation, deviations.RAP_BINDER * np.minimum(replaced_pct, 100) / 100)
    return ViscosityBinder.of_blend(a, vts, curves, deviation, virgin)


@dataclass(frozen=True)
class Virgins:
    """The binders that a mix may be made with."""

    binders: Sequence[NamedBinder]

    @cached_property
    def alone(self) -> ViscosityBinder:
        """A row for each, with no RAP."""
        return ViscosityBinder.from_named(*self.binders)

    @cached_property
    def temperatures(self) -> Floats:
        """Their high and low grades in °C, as (2, binders)."""
        return np.array([each.temperatures for each in self.binders]).T

    def blended(self, which: Ints, rap_c: Floats, replaced_pct: Floats) -> tuple[ViscosityBinder, Floats]:
        """Each row's blend, and its high and low grade as (2, rows). `rap_c` is the RAP binder's."""
        virgin_c = self.temperatures[:, which]
        binder = blend(self.alone.take(which), virgin_c, rap_c, replaced_pct)
        return binder, blended_grade(virgin_c, rap_c, replaced_pct)
