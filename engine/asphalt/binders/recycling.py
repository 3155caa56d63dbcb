"""What RAP does to a binder. Critical temperatures are taken as linear in the share of binder that it supplies.

That is the blending chart's rule, which no second source confirmed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints, Numbers
from .binder import NamedBinder, ViscosityBinder
from .grades import performance_lines


@dataclass(frozen=True)
class Rap:
    pb_pct: float = 5.0
    high_c: float = 88.0
    low_c: float = -16.0


def binder_per_aggregate(pb_pct: Numbers) -> Floats:
    return np.asarray(pb_pct / (100 - pb_pct))


def replacement_pct(aggregate_pct: Numbers, rap_pb_pct: Numbers, pb_pct: Numbers) -> Floats:
    """The share of a mix's binder that comes with RAP, which is `aggregate_pct` of its aggregate."""
    return aggregate_pct * binder_per_aggregate(rap_pb_pct) / binder_per_aggregate(pb_pct)


def blended_grade(virgin_c: Numbers, rap_c: Numbers, replaced_pct: Numbers) -> Floats:
    """To the tenth of a degree in which grades are written."""
    return np.round(virgin_c + (rap_c - virgin_c) * np.minimum(replaced_pct, 100) / 100, 1)


@dataclass(frozen=True)
class Virgins:
    """The binders that a mix may be made with."""

    binders: Sequence[NamedBinder]

    @cached_property
    def alone(self) -> ViscosityBinder:
        return ViscosityBinder.from_named(*self.binders)

    @cached_property
    def temperatures(self) -> Floats:
        return np.array([each.temperatures for each in self.binders]).T

    def blended(self, which: Ints, rap_c: Floats, replaced_pct: Floats) -> tuple[ViscosityBinder, Floats]:
        """Each row's blend, and its high and low grade as (2, rows). `rap_c` is the RAP binder's.

        A virgin binder's own viscosity line moves as far as the default line does between the two grades.
        """
        own, lines = self.temperatures[:, which], self.alone.lines
        grades = np.where(replaced_pct > 0, blended_grade(own, rap_c, replaced_pct), own)
        a, vts = performance_lines(*grades) - performance_lines(*self.temperatures)[:, which]
        deviation = self.alone.deviation[which]
        return ViscosityBinder.from_lines(lines.a[which] + a, lines.vts[which] + vts, lines.known, deviation), grades
