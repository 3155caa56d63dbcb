"""A tested mix or binder: its readings, with its master curve."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from ...arrays import Floats, Numbers
from ...asphalt.binders import rheology
from ...asphalt.binders.binder import NamedBinder
from ...data.mixes import nominal_temperatures
from ...glossary import CONDITION, MODULUS, SHEAR_MODULUS
from .sigmoid import Sigmoid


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
