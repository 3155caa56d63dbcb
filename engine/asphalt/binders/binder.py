"""Binders. Each object stands for one binder a row, and answers for all its rows at once."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Numbers
from ...documents import Id
from ...errors import InputError
from . import deviations, rheology
from .grades import grade_temperatures, nearest_temperatures, parse_grade


class ViscosityLine(NamedTuple):
    """log log viscosity[cP] = A + VTS log T[Rankine] (ASTM D2493)."""

    a: float
    vts: float


Curves = dict[ViscosityLine, Floats]  # the parameters of `rheology.cam`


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
    curve: tuple[float, float, float, float, float] | None = None  # its measured CAM parameters
    source: str = ""  # what it is known from; empty for a grade
    grade_c: tuple[float, float] | None = None  # its high and low grade, where tests have shown them
    id: Id = ""
    deviation: float | None = None  # of log10 |G*|, where `uncertainty` could not tell it from the rest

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
    known: Curves = field(default_factory=dict)  # a search meets the same lines again and again

    @cached_property
    def curves(self) -> Floats:
        """CAM parameters, as (5, lines). NaN for an unknown line."""
        is_known = np.isfinite(self.a + self.vts)
        lines = list(map(ViscosityLine, self.a[is_known].tolist(), self.vts[is_known].tolist()))
        if new := [line for line in lines if line not in self.known]:
            fitted = rheology.fit_cam_to_lines(*np.array(new).T)
            self.known.update(zip(new, fitted.T, strict=True))
        curves = np.full((len(self.a), 5), np.nan)
        curves[is_known] = np.reshape([self.known[line] for line in lines], (-1, 5))
        return curves.T


@dataclass(frozen=True)
class ViscosityBinder:
    """A binder known by its A and VTS, given or looked up from its grade."""

    lines: _Lines
    line_of_row: Ints
    deviation: Floats  # of each row's log10 |G*|

    @classmethod
    def from_lines(
        cls, a: Floats, vts: Floats, known: Curves | None = None, deviation: Numbers = deviations.OWN_LINE
    ) -> "ViscosityBinder":
        """A row for each A and VTS. `known` holds curves that need not be fitted again, and gains the new ones."""
        line_of_row = pd.DataFrame({"a": a, "vts": vts}).groupby(["a", "vts"], dropna=False).ngroup().to_numpy()
        first_rows = np.unique(line_of_row, return_index=True)[1]
        lines = _Lines(a[first_rows], vts[first_rows], {} if known is None else known)
        return cls(lines, line_of_row, np.where(np.isnan(a + vts), np.nan, deviation))

    @classmethod
    def from_grades(cls, *grades: str) -> "ViscosityBinder":
        return cls.from_named(*map(NamedBinder.of_grade, grades))

    @classmethod
    def from_named(cls, *binders: NamedBinder) -> "ViscosityBinder":
        a, vts = np.array([(each.a, each.vts) for each in binders]).T
        measured = {ViscosityLine(each.a, each.vts): np.array(each.curve) for each in binders if each.curve}
        return cls(_Lines(a, vts, measured), np.arange(len(binders)), np.array([each.uncertainty for each in binders]))

    @property
    def lines_by_row(self) -> tuple[Floats, Floats]:
        return self.lines.a[self.line_of_row], self.lines.vts[self.line_of_row]

    def log_viscosity(self, temperature_c: Numbers) -> Floats:
        return rheology.log_viscosity(*self.lines_by_row, temperature_c)

    def shear(self, temperature_c: Numbers, shear_hz: Numbers) -> tuple[Floats, Floats]:
        with np.errstate(invalid="ignore"):
            log_modulus, phase = rheology.cam(self.lines.curves[:, self.line_of_row], temperature_c, shear_hz)
        return 10**log_modulus, phase

    def whole_curve(self) -> "ViscosityBinder":
        return self

    def uncertainty(self) -> Floats:
        return self.deviation

    def take(self, rows: Ints) -> "ViscosityBinder":
        return ViscosityBinder(self.lines, self.line_of_row[rows], self.deviation[rows])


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
