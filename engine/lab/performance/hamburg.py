"""The rut depth and the stripping inflection point of AASHTO T 324, from a curve of rut against passes.

The standard leaves the creep line and the stripping line to judgement. Here each is a least-squares line through a
stretch of the readings: the flattest stretch, and the steepest one after it. No shape of curve is assumed.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...glossary import quantity
from .limits import RUT_DEPTH
from .spikes import without_spikes

STRIPPING_RATIO = 2.0  # the least stripping slope over the creep slope at which a point is reported (unconfirmed)

_CREEP_SHARE = 0.25  # of the test's passes, in the stretch that a line is fitted to
_BRIEF_CREEP_SHARE = 0.10
_STRIPPING_SHARE = 0.10
_EARLY_SHARE = 0.35  # of the test's passes, before which a specimen strips early
_EARLY_STRIPPING_MM = 3.0  # beyond a brief creep line, which is less sure than the usual one
_EVEN_STEPS = 400
_LEAST_STRIPPING_MM = 0.3  # beyond the creep line. Less is a gauge's noise.
_NOISE_IN_STRIPPING = 6.0  # standard deviations of a reading, for a gauge that is noisier than that
_NOISE_IN_A_ZERO = 3.0
_FEWEST_FOR_NOISE = 30  # readings. In a coarser curve, its bends would pass for noise.
_DEVIATIONS_PER_MEDIAN = 1.4826  # of the absolute value of a normal variable
_RESUMED_RATIO = 1.5
_LARGEST_STEP_MM = 2.0
_SHALLOWEST_LIKELY_MM = 1.0  # any rut in inches is less
_SMOOTHED_PASSES = 10  # on each side of the pass at which a rut is read
_FIRST_PASSES = 20  # in which no specimen ruts by `_UNZEROED_MM`
_UNZEROED_MM = 2.0
_NOTABLE_ZERO_MM = 0.1
_LEAST_CONSOLIDATION_MM = 0.2
_DEEPEST_CONSOLIDATION_MM = 5.0
_FROZEN_MM = 0.5  # the rut that a gauge has missed, at its earlier rate, before its wheel is taken to have lifted


class Line(NamedTuple):
    """rut in mm = intercept + slope × passes."""

    intercept: float
    slope: float

    def at(self, passes: Floats | float) -> Floats | float:
        """The rut in mm."""
        return self.intercept + self.slope * passes

    def meets(self, other: "Line") -> float:
        """The passes at which two lines cross."""
        return (self.intercept - other.intercept) / (other.slope - self.slope)


@dataclass(frozen=True, eq=False)
class Rutting:
    """A reduced curve. What could not be worked out is NaN or None, and `remarks` say why."""

    passes: Floats
    rut_mm: Floats
    creep: Line | None = None
    stripping: Line | None = None  # only where the specimen strips
    remarks: tuple[str, ...] = ()

    @property
    def last_pass(self) -> float:
        """Where the test ended."""
        return float(self.passes[-1])

    @property
    def sip_passes(self) -> float:
        """Where the creep line meets the stripping line, or NaN if the specimen does not strip."""
        return float(round(self.creep.meets(self.stripping))) if self.creep and self.stripping else math.nan

    def rut_at(self, passes: float) -> float:
        """The rut in mm after this many passes, or at the last pass of a shorter test."""
        if self.creep is None:
            return math.nan
        passes = min(passes, self.last_pass)
        near = np.abs(self.passes - passes) <= _SMOOTHED_PASSES
        if near.sum() > 2:
            return float(np.median(self.rut_mm[near]))
        return float(np.interp(passes, self.passes, self.rut_mm))


def reduce_rutting(passes: Floats, rut_mm: Floats) -> Rutting:
    """From readings in any order, with either sign for a rut."""
    passes, rut, remarks = _while_running(passes, rut_mm)
    if len(passes) < 3 or not 0 < rut[-1] <= quantity(RUT_DEPTH).limits[1]:
        return Rutting(passes, rut, remarks=(f"A last rut of {rut[-1]:.3g} mm is no test's. Check the unit.",))
    if rut[-1] < _SHALLOWEST_LIKELY_MM:
        remarks.append(f"A last rut of {rut[-1]:.2f} mm is very shallow. If it is in inches, say so in its header.")
    even_passes, even_rut = _evenly_spaced(passes, rut)
    least_mm = max(_LEAST_STRIPPING_MM, _NOISE_IN_STRIPPING * _noise_mm(rut))
    creep, stripping = _construction(even_passes, even_rut, _CREEP_SHARE, least_mm)

    # A specimen that strips early creeps for too little of its test to fill the usual stretch.
    least_mm = max(least_mm, _EARLY_STRIPPING_MM)
    brief_creep, early_stripping = _construction(even_passes, even_rut, _BRIEF_CREEP_SHARE, least_mm)
    if early_stripping and brief_creep.meets(early_stripping) < _EARLY_SHARE * passes[-1]:
        return Rutting(passes, rut, brief_creep, early_stripping, tuple(remarks))
    return Rutting(passes, rut, creep, stripping, tuple(remarks))


def _construction(passes: Floats, rut: Floats, creep_share: float, least_mm: float) -> tuple[Line, Line | None]:
    """The creep line, and the stripping line if the rut ends at least this far beyond it. Passes are evenly spaced."""
    creep_lines = _lines_along(passes, rut, creep_share)
    flattest = int(np.argmin(creep_lines[:, 1]))
    creep = Line(*creep_lines[flattest].tolist())
    later_lines = _lines_along(passes, rut, _STRIPPING_SHARE)[flattest:]
    stripping = Line(*later_lines[np.argmax(later_lines[:, 1])].tolist())

    is_steep = stripping.slope >= STRIPPING_RATIO * creep.slope and stripping.slope > creep.slope
    departure_mm = rut[-1] - creep.at(passes[-1])
    # A stone that shifts under the wheel makes a step, after which the rut creeps on as before.
    is_a_step = later_lines[-1, 1] < _RESUMED_RATIO * creep.slope and departure_mm < _LARGEST_STEP_MM
    departs = departure_mm >= least_mm and not is_a_step
    strips = is_steep and departs and passes[0] < creep.meets(stripping) < passes[-1]
    return creep, stripping if strips else None


def _noise_mm(rut: Floats) -> float:
    """The standard deviation of one reading, from the second differences, whose variance is six times as great."""
    if len(rut) < _FEWEST_FOR_NOISE:
        return 0.0
    return float(_DEVIATIONS_PER_MEDIAN * np.median(np.abs(np.diff(rut, 2))) / math.sqrt(6))


def _gauge_zero(passes: Floats, rut: Floats) -> float:
    """What the gauge read before the wheel had made any rut, in mm. In doubt it is 0, which never lessens a rut."""
    first = float(rut[0])
    if passes[0] > _FIRST_PASSES or abs(first) <= _NOISE_IN_A_ZERO * _noise_mm(rut):
        return 0.0
    if first * (rut[-1] - first) < 0 or abs(first) > _DEEPEST_CONSOLIDATION_MM:
        return first
    if passes[0] > 0 and abs(first) <= _UNZEROED_MM:
        return 0.0
    # A curve that starts on its creep line has its consolidation in its first reading, which is then a rut.
    start, end = np.interp(np.array([0.1, 0.2]) * passes[-1], passes, np.abs(rut - first))
    consolidation_mm = start - (end - start)
    return first if consolidation_mm > max(_LEAST_CONSOLIDATION_MM, _NOISE_IN_STRIPPING * _noise_mm(rut)) else 0.0


def _while_running(passes: Floats, rut_mm: Floats) -> tuple[Floats, Floats, list[str]]:
    """In order and from zero, without stray readings or what the machine logged after the wheel had stopped."""
    order = np.argsort(passes, kind="stable")
    passes = passes[order]
    rut, strays = without_spikes(rut_mm[order])
    remarks = [f"Stray readings were smoothed over: {strays}."] if strays else []
    end = len(rut) - int(np.argmax(rut[::-1] != 0))  # some machines fill the rest of the table with zeros
    zero = _gauge_zero(passes[:end], rut[:end])
    rut = rut - zero
    if abs(zero) >= _NOTABLE_ZERO_MM:
        remarks.append(f"The gauge read {zero:.2f} mm at the start, so the rut is measured from there.")
    elif passes[0] == 0 and abs(rut[0]) >= _UNZEROED_MM / 2:
        remarks.append(f"The first reading of {abs(rut[0]):.2f} mm is counted as rut. Check that the gauge was zeroed.")
    rut = rut * np.sign(rut[:end].sum())

    frozen_from = end - int(np.argmax(rut[:end][::-1] != rut[end - 1]))
    if frozen_from < end:
        frozen_passes = passes[end - 1] - passes[frozen_from]
        rise_before = rut[frozen_from] - np.interp(passes[frozen_from] - frozen_passes, passes, rut)
        if rise_before > _FROZEN_MM:
            end = frozen_from + 1
    if end < len(rut):
        remarks.append(f"The readings stop changing after {passes[end - 1]:,.0f} passes, so the test ended there.")
    return passes[:end], rut[:end], remarks


def _evenly_spaced(passes: Floats, rut: Floats) -> tuple[Floats, Floats]:
    """The mean rut over each of some equal steps, so that closely logged passes count for no more than others."""
    edges = np.linspace(passes[0], passes[-1], _EVEN_STEPS + 1)
    step = np.clip(np.searchsorted(edges, passes, "right") - 1, 0, _EVEN_STEPS - 1)
    counts = np.bincount(step)
    mean_passes, mean_rut = (np.bincount(step, values)[counts > 0] / counts[counts > 0] for values in (passes, rut))
    even_passes = np.linspace(mean_passes[0], mean_passes[-1], _EVEN_STEPS)
    return even_passes, np.interp(even_passes, mean_passes, mean_rut)


def _lines_along(passes: Floats, rut: Floats, share: float) -> Floats:
    """The intercept and the slope through each stretch of this share of the test, a row for each start."""
    width = round(share * len(passes))
    along, depths = (np.lib.stride_tricks.sliding_window_view(values, width) for values in (passes, rut))
    offsets = along[0] - along[0].mean()
    slopes = depths @ offsets / (offsets @ offsets)
    return np.column_stack([depths.mean(axis=1) - slopes * along.mean(axis=1), slopes])
