"""Mixes, and mixes under a load. One mix and a table of them take the same path."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..glossary import sieve_opening
from . import levels, volumetrics
from .binders import rheology
from .binders.binder import Binder
from .binders.from_table import binder_columns, binder_of
from .gradation import Gradation


@dataclass(frozen=True)
class Mix:
    """The materials of one mix or of many: a row each."""

    gradation: Gradation
    volumetrics: Mapping[str, Floats]  # as `volumetrics.complete` gives them
    binder: Binder

    def __len__(self) -> int:
        return len(self.gradation.passing)

    def take(self, rows: Ints) -> "Mix":
        """The mixes in these rows."""
        kept = {name: values[rows] for name, values in self.volumetrics.items()}
        return Mix(self.gradation.take(rows), kept, self.binder.take(rows))


@dataclass(frozen=True)
class Cases:
    """Mixes, each at a temperature and frequency, with any other numbers that go with them.

    It reads like a table: `cases[name]` gives any quantity in the glossary, stated or derived, NaN where unknown.
    It also gives the indicator of any level of a text column, as `levels` names them.
    """

    mix: Mix
    columns: Mapping[str, Floats]
    texts: Mapping[str, np.ndarray] = field(default_factory=dict)  # NaN where a cell is empty
    _worked_out: dict[tuple[str, float], Floats] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> "Cases":
        """From a table in the product's own columns."""
        count = len(table)
        numbers = {name: table[name].to_numpy(float) for name, dtype in table.dtypes.items() if dtype.kind in "fiu"}
        numbers |= binder_columns(table, numbers)
        sieves = sorted(((opening, name) for name in numbers if (opening := sieve_opening(name))), reverse=True)
        passing = np.array([numbers.pop(name) for _, name in sieves]).reshape(len(sieves), count).T
        gradation = Gradation(tuple(opening for opening, _ in sieves), passing)
        mix = Mix(gradation, volumetrics.complete(numbers, count), binder_of(table, numbers))
        others = {name: values for name, values in numbers.items() if name not in volumetrics.NAMES}
        texts = {name: table[name].to_numpy(object) for name, dtype in table.dtypes.items() if dtype.kind == "O"}
        return cls(mix, others, texts)

    @classmethod
    def of_values(cls, values: Mapping[str, Floats], shear_ratio: float = 1.0) -> "Cases":
        """Cases with these very values, even of quantities that would be worked out from others."""
        cases = cls.from_table(pd.DataFrame(values)).before_rap()
        cases._worked_out.update({
            (name, shear_ratio if name in SHEAR_QUANTITIES else 1.0): np.asarray(each) for name, each in values.items()
        })  # fmt: skip
        return cases

    def __len__(self) -> int:
        return len(self.mix)

    def __getitem__(self, name: str) -> Floats:
        return self.column(name)

    def column(self, name: str, shear_ratio: float = 1.0) -> Floats:
        """`shear_ratio` is the binder's frequency over the mix's, for the quantities that come from |G*|."""
        key = (name, shear_ratio if name in SHEAR_QUANTITIES else 1.0)
        if key not in self._worked_out:
            self._worked_out[key] = self._work_out(*key)
        return self._worked_out[key]

    def cells(self, column: str) -> np.ndarray:
        """A column as it was given, whether text or numbers."""
        return self.texts[column] if column in self.texts else self[column]

    def matrix(self, names: Sequence[str], shear_ratio: float = 1.0) -> Floats:
        """These quantities side by side, as (cases, names)."""
        return np.array([self.column(name, shear_ratio) for name in names]).reshape(len(names), len(self)).T

    def take(self, rows: Ints) -> "Cases":
        """The cases in these rows, with whatever has been worked out for them."""
        columns = {name: values[rows] for name, values in self.columns.items()}
        texts = {name: cells[rows] for name, cells in self.texts.items()}
        subset = Cases(self.mix.take(rows), columns, texts)
        subset._worked_out.update({key: values[rows] for key, values in list(self._worked_out.items())})
        return subset

    def before_rap(self) -> "Cases":
        """The same cases with the virgin binder, where RAP has been blended into it."""
        virgin = self.mix.binder.before_rap()
        return self if virgin is self.mix.binder else replace(self, mix=replace(self.mix, binder=virgin))

    def at(self, temperature_c: Floats, frequency_hz: Floats) -> "Cases":
        """Every mix at every one of these conditions, mix by mix."""
        repeated = self.take(np.repeat(np.arange(len(self)), len(temperature_c)))
        condition = {
            "temperature_c": np.tile(temperature_c, len(self)),
            "frequency_hz": np.tile(frequency_hz, len(self)),
        }
        return replace(repeated, columns={**repeated.columns, **condition})

    def recompacted(self, va_pct: Floats) -> "Cases":
        """The same mixes at other air voids. A row whose new voids are NaN stays as it is."""
        if np.isnan(va_pct).all():
            return self
        old = self.mix.volumetrics
        va = np.where(np.isnan(va_pct), old["va_pct"], va_pct)
        moved = {"va_pct": va, "vbe_pct": volumetrics.recompacted_vbe(old["vbe_pct"], old["va_pct"], va)}
        kept = {name: old[name] for name in old if name not in ("vma_pct", "vfa_pct", "gmb")}
        return replace(self, mix=replace(self.mix, volumetrics=volumetrics.complete(kept | moved, len(self))))

    def _work_out(self, name: str, shear_ratio: float) -> Floats:
        if name in ("g_star_kpa", "binder_phase_deg"):
            modulus, phase = self.mix.binder.shear(self["temperature_c"], self["frequency_hz"] * shear_ratio)
            self._worked_out.update({("g_star_kpa", shear_ratio): modulus, ("binder_phase_deg", shear_ratio): phase})
            return modulus if name == "g_star_kpa" else phase
        if name in _DERIVED:
            return _DERIVED[name](self, shear_ratio)
        if opening := sieve_opening(name):
            return self.mix.gradation.at(opening)
        if name in self.mix.volumetrics:
            return self.mix.volumetrics[name]
        if name in self.columns:
            return self.columns[name]
        if parts := levels.column_and_level(name):
            column, level = parts
            return levels.is_level(self.cells(column), level)
        return np.full(len(self), np.nan)


SHEAR_QUANTITIES = frozenset({"g_star_kpa", "binder_phase_deg", "log_g_star", "g_sin_delta_kpa"})

_DERIVED: Mapping[str, Callable[[Cases, float], Floats]] = MappingProxyType({
    "log_g_star": lambda cases, ratio: np.log10(cases.column("g_star_kpa", ratio)),
    "g_sin_delta_kpa": lambda cases, ratio: rheology.g_sin_delta(
        cases.column("g_star_kpa", ratio), cases.column("binder_phase_deg", ratio)
    ),
    "log_viscosity": lambda cases, _: np.minimum(
        cases.mix.binder.log_viscosity(cases["temperature_c"]), np.log10(rheology.VISCOSITY_CAP_CP)
    ),
    "log_viscosity_60": lambda cases, _: cases.mix.binder.log_viscosity(60.0),
    "log_viscosity_20": lambda cases, _: cases.mix.binder.log_viscosity(20.0),
    "likely_vma_pct": lambda cases, _: volumetrics.likely_vma(cases.mix.volumetrics),
    "log_frequency": lambda cases, _: np.log10(cases["frequency_hz"]),
    "dust_ratio": lambda cases, _: cases["passing_0.075"] / cases["pbe_pct"],
})  # fmt: skip
