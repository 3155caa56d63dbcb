"""Each tested mix and binder in a data set, with its master curve."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Numbers
from ..asphalt import rheology
from ..asphalt.binder import NamedBinder
from ..asphalt.equations import hirsch_limit
from ..asphalt.sigmoid import Method, Sigmoid, fit_sigmoids
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import binder_rows, mix_names, nominal_temperatures
from ..errors import InputError
from ..glossary import CONDITION, MODULUS, SHEAR_MODULUS

_FEWEST_LOADS = 6
_VOIDS_APART = 1.5  # specimens further apart than this were compacted to different targets
_POOR_FIT = 0.1  # RMSE in log


@dataclass(frozen=True)
class Fitting:
    method: Method | None = None  # None: R 84 where the volumetrics allow it
    energy: float | None = None  # Ea in J/mol, to hold fixed in R 84


@dataclass(frozen=True, eq=False)
class Tested(ABC):
    modulus: ClassVar[str]
    phase: ClassVar[str]
    fitted_column: ClassVar[str]

    name: str
    table: pd.DataFrame  # its usable readings, indexed as in the data set
    simulated: bool

    @property
    @abstractmethod
    def method(self) -> str: ...

    @abstractmethod
    def log_shift(self, temperature_c: Numbers) -> Numbers: ...

    @abstractmethod
    def log_modulus(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats: ...

    @abstractmethod
    def constants(self) -> dict[str, float]: ...

    def column(self, name: str) -> Floats:
        return self.table[name].to_numpy(float) if name in self.table else np.full(len(self.table), np.nan)

    @cached_property
    def temperatures(self) -> Floats:
        """Each reading's nominal temperature."""
        return nominal_temperatures(self.column("temperature_c"))

    @cached_property
    def log_reduced(self) -> Floats:
        return np.log10(self.column("frequency_hz")) + self.log_shift(self.column("temperature_c"))

    @cached_property
    def residuals(self) -> Floats:
        """Measured less fitted, in log."""
        return np.log10(self.column(self.modulus)) - self.log_modulus(*map(self.column, CONDITION))

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean(self.residuals**2)))

    @property
    def specimens(self) -> pd.Series:
        """Unnamed readings at one load are taken to be on different specimens, in their order."""
        unnamed = self.table.groupby([self.temperatures, "frequency_hz"]).cumcount().add(1).astype(str)
        return self.table["specimen_id"].fillna(unnamed) if "specimen_id" in self.table else unnamed


@dataclass(frozen=True, eq=False)
class TestedMix(Tested):
    modulus, phase, fitted_column = MODULUS, "phase_deg", "fitted_mpa"

    sigmoid: Sigmoid

    @property
    def method(self) -> str:
        return "AASHTO R 84" if self.sigmoid.energy else "AASHTO R 62"

    def log_shift(self, temperature_c: Numbers) -> Numbers:
        return self.sigmoid.log_shift(temperature_c)

    def log_modulus(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        return self.sigmoid.log_modulus(temperature_c, frequency_hz)

    def constants(self) -> dict[str, float]:
        return self.sigmoid.constants()


@dataclass(frozen=True, eq=False)
class TestedBinder(Tested):
    modulus, phase, fitted_column = SHEAR_MODULUS, "binder_phase_deg", "fitted_kpa"

    parameters: Floats

    @property
    def method(self) -> str:
        return "CAM with WLF shifts"

    def log_shift(self, temperature_c: Numbers) -> Numbers:
        return rheology.wlf_shift(self.parameters, temperature_c)

    def log_modulus(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        return rheology.cam(self.parameters, temperature_c, frequency_hz)[0]

    def fitted_phase(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        return rheology.cam(self.parameters, temperature_c, frequency_hz)[1]

    def constants(self) -> dict[str, float]:
        return rheology.cam_constants(self.parameters)

    def as_binder(self) -> NamedBinder:
        source = "simulated DSR readings" if self.simulated else "DSR readings"
        name = self.name + " (simulated)" * (self.simulated and "simulated" not in self.name.casefold())
        return NamedBinder(name, *rheology.line_of_cam(self.parameters), tuple(self.parameters.tolist()), source)


@dataclass(frozen=True)
class Curves:
    tested: dict[str, Tested] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def flags(self, dataset: Dataset, tested: Tested) -> list[Finding]:
        """Errors and warnings, less those that concern only other materials."""
        elsewhere = np.zeros(len(dataset.table), dtype=bool)
        for each in self.tested.values():
            elsewhere[each.table.index] = each is not tested
        found = (each for each in (*dataset.findings, *self.findings) if each.severity != "note")
        return [each for each in found if not len(each.rows) or not elsewhere[each.rows].all()]

    def beside(self, dataset: Dataset) -> pd.DataFrame:
        """The data set's rows, each with its fitted modulus."""
        columns = {each.fitted_column: np.full(len(dataset.table), np.nan) for each in self.tested.values()}
        for each in self.tested.values():
            columns[each.fitted_column][each.table.index] = each.column(each.modulus) / 10**each.residuals
        return dataset.table.assign(**columns)


def fit_curves(dataset: Dataset, fitting: Fitting = Fitting()) -> Curves:
    if fitting.energy is not None and not 5e4 <= fitting.energy <= 5e5:
        raise InputError(f"Ea is {fitting.energy:,g} J/mol. It must be from 50,000 to 500,000; 200,000 is usual.")
    table, curves = dataset.table, Curves()
    has_load = dataset.usable & table.reindex(columns=list(CONDITION)).notna().all(axis=1).to_numpy()
    is_mix, is_binder = has_load & np.isfinite(dataset.cases[MODULUS]), has_load & binder_rows(table)
    if not (is_mix | is_binder).any():
        raise InputError("A master curve needs |E*| or |G*|, each reading with its temperature and frequency.")
    for tested in _fit_mixes(dataset, _materials(dataset, is_mix, curves.findings), fitting, curves.findings):
        curves.tested[tested.name] = tested
    if binders := _materials(dataset, is_binder, curves.findings):
        rows, binder = _numbered(list(binders.values()))
        readings = table.reindex(columns=[*CONDITION, SHEAR_MODULUS, TestedBinder.phase]).to_numpy(float)[rows].T
        temperature, frequency, modulus, phase = readings
        for (name, own), fit in zip(
            binders.items(), rheology.fit_cam(temperature, frequency, modulus, phase, binder).T, strict=True
        ):
            name = f"{name} (binder)" if name in curves.tested else name
            curves.tested[name] = TestedBinder(name, table.iloc[own], dataset.simulated, fit)
    if not curves.tested:
        raise InputError(curves.findings[0].message)
    for each in curves.tested.values():
        if each.rmse > _POOR_FIT:
            message = f"The readings of {each.name} scatter by {each.rmse:.2f} in log. Are they all of one material?"
            curves.findings.append(Finding("warning", "Master curve", message, rows=each.table.index.to_numpy()))
    in_file_order = sorted(curves.tested.values(), key=lambda each: each.table.index[0])
    return Curves({each.name: each for each in in_file_order}, curves.findings)


def _materials(dataset: Dataset, chosen: np.ndarray, findings: list[Finding]) -> dict[str, Ints]:
    """The rows of each material that has enough readings. Another aging or compaction is another material."""
    table = dataset.table[chosen]
    names = mix_names(table)
    if "aging" in table:
        is_mixed = table["aging"].groupby(names).transform("nunique") > 1
        names = names.mask(is_mixed & table["aging"].notna(), names + ", " + table["aging"])
    materials = {}
    for name, places in names.groupby(names, sort=False).indices.items():
        rows = np.flatnonzero(chosen)[places]
        for title, own in _by_compaction(name, rows, dataset.cases["va_pct"][rows]):
            temperatures = nominal_temperatures(dataset.cases["temperature_c"][own])
            loads = len(set(zip(temperatures, dataset.cases["frequency_hz"][own], strict=True)))
            if loads >= _FEWEST_LOADS and np.ptp(temperatures) >= 5:
                materials[title] = own
            else:
                message = (
                    f"{title} has no master curve, which takes at least {_FEWEST_LOADS} loads and two temperatures."
                )
                findings.append(Finding("warning", "Master curve", message, rows=own))
    return materials


def _by_compaction(name: str, rows: Ints, voids: Floats) -> list[tuple[str, Ints]]:
    distinct = np.unique(voids)
    starts = distinct[1:][np.diff(distinct) > _VOIDS_APART]
    if not len(starts) or np.isnan(voids).any():
        return [(name, rows)]
    sets = [np.digitize(voids, starts) == number for number in range(len(starts) + 1)]
    return [(f"{name} at {voids[own].mean():.1f}% voids", rows[own]) for own in sets]


def _numbered(groups: list[Ints]) -> tuple[Ints, Ints]:
    return np.concatenate(groups), np.arange(len(groups)).repeat(list(map(len, groups)))


def _fit_mixes(
    dataset: Dataset, mixes: dict[str, Ints], fitting: Fitting, findings: list[Finding]
) -> Iterator[TestedMix]:
    cases, limits, too_stiff = dataset.cases, {}, []
    each_limit = np.asarray(hirsch_limit(cases["vma_pct"], cases["vfa_pct"]))
    for name, rows in mixes.items() if fitting.method != "R 62" else ():
        known = each_limit[rows][np.isfinite(each_limit[rows])]
        if not len(known) and (fitting.method or fitting.energy):
            raise InputError(f"R 84 needs the air voids and VMA (or Vbe) of {name}. Add them, or use R 62.")
        if len(known) and not (fitting.method or fitting.energy) and cases[MODULUS][rows].max() > known.mean():
            too_stiff.append(rows)
        elif len(known):
            limits[name] = known.mean()
    if too_stiff:
        message = "These moduli reach above the Hirsch limit, which R 84 cannot follow, so R 62 was used."
        findings.append(Finding("note", "Master curve", message, rows=np.concatenate(too_stiff)))
    for names in (list(limits), [name for name in mixes if name not in limits]):
        if names:
            rows, mix = _numbered([mixes[name] for name in names])
            temperature, frequency, modulus = cases.matrix([*CONDITION, MODULUS])[rows].T
            tops = np.array(list(limits.values())) if names[0] in limits else None
            for name, sigmoid in zip(
                names, fit_sigmoids(temperature, frequency, modulus, mix, tops, fitting.energy), strict=True
            ):
                yield TestedMix(name, dataset.table.iloc[mixes[name]], dataset.simulated, sigmoid)
