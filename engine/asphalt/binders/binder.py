"""Binders. Each object stands for one binder a row, and answers for all its rows at once."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Numbers
from ...documents import Id
from . import rheology
from .grades import grade_temperatures, parse_grade, performance_lines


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
        """|G*| in kPa and the phase angle in degrees."""

    def take(self, rows: Ints) -> "Binder": ...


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

    @classmethod
    def of_grade(cls, text: str) -> "NamedBinder":
        return cls(*parse_grade(text))

    def log_viscosity(self, temperature_c: float) -> float:
        return float(rheology.log_viscosity(self.a, self.vts, temperature_c))

    @cached_property
    def temperatures(self) -> tuple[float, float]:
        """Its high and low grade, or those of the performance grade whose viscosity line is most like its own."""
        if self.grade_c:
            return self.grade_c
        if not self.source and self.name.startswith("PG"):
            return grade_temperatures(self.name)
        high, low = (grid.ravel() for grid in np.meshgrid(np.arange(40, 94, 0.5), np.arange(-46, -9, 0.5)))
        a, vts = performance_lines(high, low)
        gaps = [np.log(rheology.log_viscosity(a, vts, at) / self.log_viscosity(at)) for at in (10, 60)]
        nearest = np.hypot(*gaps).argmin()
        return float(high[nearest]), float(low[nearest])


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

    @classmethod
    def from_lines(cls, a: Floats, vts: Floats, known: Curves | None = None) -> "ViscosityBinder":
        """A row for each A and VTS. `known` holds curves that need not be fitted again, and gains the new ones."""
        line_of_row = pd.DataFrame({"a": a, "vts": vts}).groupby(["a", "vts"], dropna=False).ngroup().to_numpy()
        first_rows = np.unique(line_of_row, return_index=True)[1]
        return cls(_Lines(a[first_rows], vts[first_rows], {} if known is None else known), line_of_row)

    @classmethod
    def from_grades(cls, *grades: str) -> "ViscosityBinder":
        return cls.from_named(*map(NamedBinder.of_grade, grades))

    @classmethod
    def from_named(cls, *binders: NamedBinder) -> "ViscosityBinder":
        a, vts = np.array([(each.a, each.vts) for each in binders]).T
        measured = {ViscosityLine(each.a, each.vts): np.array(each.curve) for each in binders if each.curve}
        return cls(_Lines(a, vts, measured), np.arange(len(binders)))

    @property
    def lines_by_row(self) -> tuple[Floats, Floats]:
        return self.lines.a[self.line_of_row], self.lines.vts[self.line_of_row]

    def log_viscosity(self, temperature_c: Numbers) -> Floats:
        return rheology.log_viscosity(*self.lines_by_row, temperature_c)

    def shear(self, temperature_c: Numbers, shear_hz: Numbers) -> tuple[Floats, Floats]:
        with np.errstate(invalid="ignore"):
            log_modulus, phase = rheology.cam(self.lines.curves[:, self.line_of_row], temperature_c, shear_hz)
        return 10**log_modulus, phase

    def take(self, rows: Ints) -> "ViscosityBinder":
        return ViscosityBinder(self.lines, self.line_of_row[rows])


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

    def take(self, rows: Ints) -> "MeasuredBinder":
        readings = (self.g_star_kpa, self.phase_deg, self.temperature_c, self.shear_hz, self.mix_hz)
        modulus, phase, temperature, shear_hz, mix_hz = (values[rows] for values in readings)
        return MeasuredBinder(modulus, phase, temperature, shear_hz, mix_hz, self.beyond.take(rows))

    def _is_at(self, temperature_c: Numbers) -> np.ndarray:
        return np.isclose(self.temperature_c, temperature_c, rtol=0, atol=0.05, equal_nan=True)

    def _moved(self, from_hz: Numbers, to_hz: Numbers) -> Floats:
        """|G*| a little way along its curve, whose log-log slope is the phase angle over 90°."""
        return self.g_star_kpa * (to_hz / from_hz) ** (self.phase_deg / 90)
