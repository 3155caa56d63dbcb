"""What RAP does to a binder.

The high and low grades are linear in the share of binder that it supplies, as on the blending charts of the Asphalt
Institute's MS-2. The virgin binder's curve moves along the temperature axis as far as those grades do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints, Numbers
from . import deviations, rheology
from .binder import NamedBinder, ViscosityBinder
from .grades import performance_lines

_COLD_END_C = -30.0  # the coldest that a mix is asked about, where the curve moves as the low grade does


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
