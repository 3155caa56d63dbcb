"""Binders. Each object stands for one binder a row, and answers for all its rows at once."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Mask, Numbers
from ...documents import Id
from ...errors import InputError
from . import deviations, rheology
from .grades import grade_temperatures, nearest_temperatures, parse_grade


class Binder(Protocol):
    """Answers are NaN in the rows where too little is known."""

    def log_viscosity(self, temperature_c: Numbers) -> Floats:
        """log10 of the viscosity in cP."""

    def shear(self, temperature_c: Numbers, shear_hz: Numbers) -> tuple[Floats, Floats]:
        """|G*| in kPa and the phase angle in degrees. A reading on a row answers at that row's own temperature."""

    def whole_curve(self) -> "Binder":
        """The binder as it is in a new mix, whose `shear` is one smooth, monotone curve with no reading laid over it.

        A model that takes the binder at loads of its own choosing needs this one.
        """

    def before_rap(self) -> "Binder":
        """The virgin binder, in each row that RAP was blended into."""

    def measured_curves(self) -> Floats:
        """The parameters of `whole_curve`, as (5, rows), where it rests on DSR readings, blended with RAP or not.

        They are NaN in the rows whose binder is known only by its viscosity.
        """

    def uncertainty(self) -> Floats:
        """Each row's standard deviation of log10 |G*|, from how its binder is known."""

    def take(self, rows: Ints) -> "Binder":
        """The binders of these rows."""


@dataclass(frozen=True)
class NamedBinder:
    """One binder to choose from: a grade with its default line, or one of the user's own."""

    name: str
    a: float
    vts: float
    curve: tuple[float, float, float, float, float] | None = None  # its own CAM parameters, as RTFO residue
    source: str = ""  # what it is known from; empty for a grade
    grade_c: tuple[float, float] | None = None  # its high and low grade, where tests have shown them
    id: Id = ""
    deviation: float | None = None  # of log10 |G*|, where `uncertainty` could not tell it from the rest
    is_estimated: bool = False  # whether `curve` comes from a viscosity line, and not from DSR readings

    @classmethod
    def of_grade(cls, text: str) -> "NamedBinder":
        """With the grade's default line, or its stand-in's."""
        grade = parse_grade(text)
        return cls(grade.name, grade.a, grade.vts)

    @cached_property
    def is_grade(self) -> bool:
        """Whether it is known by no more than the grade that it is named for."""
        try:
            return not self.source and parse_grade(self.name).name == self.name
        except InputError:
            return False

    @property
    def stand_in(self) -> str:
        """Whose default line it takes, if it is a grade that has none of its own."""
        return parse_grade(self.name).stand_in if self.is_grade else ""

    @property
    def uncertainty(self) -> float:
        """The standard deviation of log10 |G*| that comes of how it is known."""
        if self.deviation is not None:
            return self.deviation
        if self.curve:
            return deviations.SWEEP
        if not self.is_grade:
            return deviations.OWN_LINE
        return float(np.hypot(deviations.GRADE, deviations.STAND_IN)) if self.stand_in else deviations.GRADE

    def log_viscosity(self, temperature_c: float) -> float:
        """log10 of the viscosity in cP."""
        return float(rheology.log_viscosity(self.a, self.vts, temperature_c))

    @cached_property
    def temperatures(self) -> tuple[float, float]:
        """Its high and low grade, or those of the performance grade whose viscosity line is most like its own."""
        if self.grade_c:
            return self.grade_c
        return grade_temperatures(self.name) if self.is_grade else nearest_temperatures(self.a, self.vts)


@dataclass(frozen=True)
class _Lines:
    """Distinct A-VTS lines. Subsets of rows share one, so its curves are fitted once and only if asked for."""

    a: Floats
    vts: Floats

    @cached_property
    def curves(self) -> Floats:
        """CAM parameters, as (5, lines). NaN for an unknown line."""
        curves = np.full((5, len(self.a)), np.nan)
        is_known = np.isfinite(self.a + self.vts)
        if is_known.any():
            curves[:, is_known] = rheology.fit_cam_to_lines(self.a[is_known], self.vts[is_known])
        return curves


@dataclass(frozen=True)
class ViscosityBinder:
    """A binder with a viscosity line and a whole curve, which follows from the line unless it has one of its own."""

    lines: _Lines
    line_of_row: Ints
    own_curves: Floats  # CAM parameters, as (5, rows), and NaN in a row that has none
    is_measured: Mask  # whether that curve rests on DSR readings, and not on a viscosity line
    deviation: Floats  # of each row's log10 |G*|
    virgin: "ViscosityBinder | None" = None  # if it is a blend with RAP

    @classmethod
    def from_lines(cls, a: Floats, vts: Floats, deviation: Numbers = deviations.OWN_LINE) -> "ViscosityBinder":
        """A row for each A and VTS."""
        line_of_row = pd.DataFrame({"a": a, "vts": vts}).groupby(["a", "vts"], dropna=False).ngroup().to_numpy()
        first_rows = np.unique(line_of_row, return_index=True)[1]
        lines = _Lines(a[first_rows], vts[first_rows])
        no_curves = np.full((5, len(a)), np.nan)
        deviation = np.where(np.isnan(a + vts), np.nan, deviation)
        return cls(lines, line_of_row, no_curves, np.zeros(len(a), bool), deviation)

    @classmethod
    def from_grades(cls, *grades: str) -> "ViscosityBinder":
        """A row for each grade."""
        return cls.from_named(*map(NamedBinder.of_grade, grades))

    @classmethod
    def from_named(cls, *binders: NamedBinder) -> "ViscosityBinder":
        """A row for each binder."""
        a, vts = np.array([(each.a, each.vts) for each in binders]).T
        own_curves = np.array([each.curve or [np.nan] * 5 for each in binders]).T
        deviation = np.array([each.uncertainty for each in binders])
        is_measured = np.array([bool(each.curve) and not each.is_estimated for each in binders])
        return cls(_Lines(a, vts), np.arange(len(binders)), own_curves, is_measured, deviation)

    @classmethod
    def of_blend(
        cls, a: Floats, vts: Floats, curves: Floats, deviation: Floats, virgin: "ViscosityBinder"
    ) -> "ViscosityBinder":
        """A row for each of `virgin`'s, with the line and the curve that RAP has given it."""
        return cls(_Lines(a, vts), np.arange(len(a)), curves, virgin.is_measured, deviation, virgin)

    @property
    def lines_by_row(self) -> tuple[Floats, Floats]:
        """Each row's A and VTS."""
        return self.lines.a[self.line_of_row], self.lines.vts[self.line_of_row]

    @cached_property
    def curves(self) -> Floats:
        """Each row's CAM parameters, as (5, rows)."""
        takes_line = np.isnan(self.own_curves[0]) & np.isfinite(self.lines_by_row[0])
        if not takes_line.any():
            return self.own_curves
        return np.where(takes_line, self.lines.curves[:, self.line_of_row], self.own_curves)

    def log_viscosity(self, temperature_c: Numbers) -> Floats:
        return rheology.log_viscosity(*self.lines_by_row, temperature_c)

    def shear(self, temperature_c: Numbers, shear_hz: Numbers) -> tuple[Floats, Floats]:
        with np.errstate(invalid="ignore"):
            log_modulus, phase = rheology.cam(self.curves, temperature_c, shear_hz)
        return 10**log_modulus, phase

    def whole_curve(self) -> "ViscosityBinder":
        return self

    def before_rap(self) -> "ViscosityBinder":
        return self.virgin.before_rap() if self.virgin else self

    def measured_curves(self) -> Floats:
        return np.where(self.is_measured, self.own_curves, np.nan)

    def uncertainty(self) -> Floats:
        return self.deviation

    def take(self, rows: Ints) -> "ViscosityBinder":
        virgin = self.virgin.take(rows) if self.virgin else None
        by_row = self.line_of_row[rows], self.own_curves[:, rows], self.is_measured[rows], self.deviation[rows]
        return ViscosityBinder(self.lines, *by_row, virgin)


@dataclass(frozen=True)
class MeasuredBinder:
    """A binder with |G*| and phase given at each row's temperature. `beyond` answers wherever they do not.

    A reading whose frequency is not stated is taken to be at the frequency asked for: whoever supplied it has paired
    it with the mix test already.
    """

    g_star_kpa: Floats
    phase_deg: Floats
    temperature_c: Floats
    shear_hz: Floats  # NaN where not stated
    mix_hz: Floats
    beyond: Binder

    def log_viscosity(self, temperature_c: Numbers) -> Floats:
        from_line = self.beyond.log_viscosity(temperature_c)
        at_dsr = self._moved(np.where(np.isnan(self.shear_hz), self.mix_hz, self.shear_hz), rheology.DSR_HZ)
        from_reading = np.log10(rheology.viscosity_from_dsr(at_dsr, self.phase_deg))
        return np.where(np.isnan(from_line) & self._is_at(temperature_c), from_reading, from_line)

    def shear(self, temperature_c: Numbers, shear_hz: Numbers) -> tuple[Floats, Floats]:
        here = self._is_at(temperature_c) & ~np.isnan(self.g_star_kpa)
        exact = here & ~(np.abs(self.shear_hz / shear_hz - 1) > 0.01)
        if exact.all():
            return self.g_star_kpa, self.phase_deg
        modulus, phase = self.beyond.shear(temperature_c, shear_hz)
        moved = here & np.isnan(modulus)
        modulus = np.where(exact, self.g_star_kpa, np.where(moved, self._moved(self.shear_hz, shear_hz), modulus))
        return modulus, np.where(exact | moved, self.phase_deg, phase)

    def whole_curve(self) -> Binder:
        return self.beyond

    def before_rap(self) -> "MeasuredBinder":
        virgin = self.beyond.before_rap()
        return self if virgin is self.beyond else replace(self, beyond=virgin)

    def measured_curves(self) -> Floats:
        return self.beyond.measured_curves()

    def uncertainty(self) -> Floats:
        of_curve = self.beyond.uncertainty()
        has_only_a_reading = np.isnan(of_curve) & np.isfinite(self.g_star_kpa)
        return np.where(has_only_a_reading, 0.0, of_curve)

    def take(self, rows: Ints) -> "MeasuredBinder":
        readings = (self.g_star_kpa, self.phase_deg, self.temperature_c, self.shear_hz, self.mix_hz)
        modulus, phase, temperature, shear_hz, mix_hz = (values[rows] for values in readings)
        return MeasuredBinder(modulus, phase, temperature, shear_hz, mix_hz, self.beyond.take(rows))

    def _is_at(self, temperature_c: Numbers) -> np.ndarray:
        return np.isclose(self.temperature_c, temperature_c, rtol=0, atol=0.05, equal_nan=True)

    def _moved(self, from_hz: Numbers, to_hz: Numbers) -> Floats:
        """|G*| a little way along its curve, whose log-log slope is the phase angle over 90°."""
        return self.g_star_kpa * (to_hz / from_hz) ** (self.phase_deg / 90)
