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
_STRIPPING_SHARE = 0.10
_EVEN_STEPS = 400
_LEAST_STRIPPING_MM = 0.3  # beyond the creep line. Less is a gauge's noise.
_RESUMED_RATIO = 1.5
_LARGEST_STEP_MM = 2.0
_SHALLOWEST_LIKELY_MM = 1.0  # any rut in inches is less
_SMOOTHED_PASSES = 10  # on each side of the pass at which a rut is read
_FIRST_PASSES = 20  # in which no specimen ruts by `_UNZEROED_MM`
_UNZEROED_MM = 2.0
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
    creep_lines = _lines_along(even_passes, even_rut, _CREEP_SHARE)
    flattest = int(np.argmin(creep_lines[:, 1]))
    creep = Line(*creep_lines[flattest].tolist())
    later_lines = _lines_along(even_passes, even_rut, _STRIPPING_SHARE)[flattest:]
    stripping = Line(*later_lines[np.argmax(later_lines[:, 1])].tolist())

    is_steep = stripping.slope >= STRIPPING_RATIO * creep.slope and stripping.slope > creep.slope
    departure_mm = even_rut[-1] - creep.at(even_passes[-1])
    # A stone that shifts under the wheel makes a step, after which the rut creeps on as before.
    is_a_step = later_lines[-1, 1] < _RESUMED_RATIO * creep.slope and departure_mm < _LARGEST_STEP_MM
    departs = departure_mm >= _LEAST_STRIPPING_MM and not is_a_step
    strips = is_steep and departs and passes[0] < creep.meets(stripping) < passes[-1]
    return Rutting(passes, rut, creep, stripping if strips else None, tuple(remarks))


def _while_running(passes: Floats, rut_mm: Floats) -> tuple[Floats, Floats, list[str]]:
    """In order and from zero, without stray readings or what the machine logged after the wheel had stopped."""
    order = np.argsort(passes, kind="stable")
    passes = passes[order]
    rut, strays = without_spikes(rut_mm[order])
    remarks = [f"Stray readings were smoothed over: {strays}."] if strays else []
    end = len(rut) - int(np.argmax(rut[::-1] != 0))  # some machines fill the rest of the table with zeros
    if passes[0] <= _FIRST_PASSES and (passes[0] == 0 or abs(rut[0]) > _UNZEROED_MM):
        rut = rut - rut[0]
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
