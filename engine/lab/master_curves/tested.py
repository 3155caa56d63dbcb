"""A tested mix or binder: its readings, with its master curve."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...arrays import Floats, Mask, Numbers
from ...asphalt.binders import rheology
from ...asphalt.binders.aging import RTFO, aging_level
from ...asphalt.binders.binder import NamedBinder
from ...asphalt.binders.measured import in_new_mix, sweep_deviation
from ...asphalt.modulus import EXTRAPOLATED, FITTED, Estimate, Loads, Modulus, Readings
from ...data.mixes import nominal_temperatures
from ...glossary import CONDITION, MODULUS, SHEAR_MODULUS
from ...methods.normal import NORMAL_90
from .sigmoid import REFERENCE_C, Sigmoid

# How far beyond the readings a value still counts as fitted
_MARGIN_C = 1.0  # a test at 4 °C stands for one at 40 °F
_MARGIN_LOG_HZ = 0.15  # a sweep to 20 Hz stands for one to 25 Hz

# Mixwright's own allowances for the error of a fitted curve, in log10
_LEAST_SCATTER = 0.025  # between specimens, which a close fit to one or two of them does not show
_WHEN_EXTRAPOLATED = 2.0  # times the scatter, however many specimens there are


@dataclass(frozen=True, eq=False)
class Tested(ABC):
    """The tested kind of `asphalt.modulus.Modulus`. A mix's moduli are in MPa, and a binder's in kPa."""

    modulus: ClassVar[str]
    phase: ClassVar[str]
    fitted_column: ClassVar[str]
    interval_name: ClassVar[str] = "90% of readings"

    name: str
    table: pd.DataFrame  # its usable readings, indexed as in the data set
    simulated: bool

    @property
    @abstractmethod
    def method(self) -> str:
        """The standard or the equation that was fitted."""

    @abstractmethod
    def log_shift(self, temperature_c: Numbers) -> Numbers:
        """log10 of the shift factor from each temperature to 20 °C."""

    @abstractmethod
    def log_modulus(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """log10 of the fitted modulus."""

    @abstractmethod
    def constants(self) -> dict[str, float]:
        """The fitted constants, under names that give their units."""

    def column(self, name: str) -> Floats:
        """One quantity at every reading, or NaN if the table lacks it."""
        return self.table[name].to_numpy(float) if name in self.table else np.full(len(self.table), np.nan)

    @cached_property
    def temperatures(self) -> Floats:
        """Each reading's nominal temperature."""
        return nominal_temperatures(self.column("temperature_c"))

    @cached_property
    def log_reduced(self) -> Floats:
        """log10 of each reading's reduced frequency, in Hz at 20 °C."""
        return np.log10(self.column("frequency_hz")) + self.log_shift(self.column("temperature_c"))

    @cached_property
    def residuals(self) -> Floats:
        """Measured less fitted, in log."""
        return np.log10(self.column(self.modulus)) - self.log_modulus(*map(self.column, CONDITION))

    @property
    def rmse(self) -> float:
        """The root mean square of the residuals, in log10."""
        return float(np.sqrt(np.mean(self.residuals**2)))

    @property
    def specimens(self) -> pd.Series:
        """Unnamed readings at one load are taken to be on different specimens, in their order."""
        unnamed = self.table.groupby([self.temperatures, "frequency_hz"]).cumcount().add(1).astype(str)
        return self.table["specimen_id"].fillna(unnamed) if "specimen_id" in self.table else unnamed

    @property
    def readings(self) -> Readings:
        """The usable readings, in the order of `table`."""
        temperatures, frequencies = map(self.column, CONDITION)
        return Readings(temperatures, frequencies, self.column(self.modulus), self.specimens.tolist())

    @property
    def curve_loads(self) -> Loads:
        """At the reference temperature, to half a decade beyond the shifted readings at each end."""
        reduced_hz = np.logspace(self.log_reduced.min() - 0.5, self.log_reduced.max() + 0.5, 80)
        return Loads.paired(REFERENCE_C, reduced_hz)

    def at(self, temperature_c: Numbers, frequency_hz: Numbers) -> Estimate:
        """The fitted modulus, with the band that holds 90% of single readings.

        The band does not widen beyond the loads tested. `basis` says where that is.
        """
        fitted = 10 ** self.log_modulus(*Loads.paired(temperature_c, frequency_hz))
        scatter = 10 ** (NORMAL_90 * self.rmse)
        return Estimate(fitted, fitted / scatter, fitted * scatter)

    def deviation(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """Of the curve itself, in log10. It is a mean of the specimens, and is less sure beyond the loads tested."""
        scatter = max(self.rmse, _LEAST_SCATTER)
        is_fitted = self.basis(temperature_c, frequency_hz) == FITTED
        return np.where(is_fitted, scatter / np.sqrt(self._replicates), _WHEN_EXTRAPOLATED * scatter)

    def deviation_from(self, other: Modulus, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """A test shares no error with a model or with another test."""
        own = self.deviation(temperature_c, frequency_hz)
        if np.array_equal(self.readings.value, other.readings.value) and self.method == other.method:
            return np.zeros_like(own)
        return np.hypot(own, other.deviation(temperature_c, frequency_hz))

    @cached_property
    def _replicates(self) -> float:
        """The usual number of readings at one load."""
        return float(self.table.groupby([self.temperatures, "frequency_hz"]).size().median())

    def reduced_frequency(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """In Hz at 20 °C, by the fitted shift factors."""
        loads = Loads.paired(temperature_c, frequency_hz)
        return loads.frequency_hz * 10 ** self.log_shift(loads.temperature_c)

    def basis(self, temperature_c: Numbers, frequency_hz: Numbers) -> NDArray[np.str_]:
        """Fitted where the readings span both the temperature and the reduced frequency. Otherwise extrapolated."""
        loads = Loads.paired(temperature_c, frequency_hz)
        spans_temperature = _spans(self.temperatures, loads.temperature_c, _MARGIN_C)
        spans_frequency = _spans(self.log_reduced, np.log10(self.reduced_frequency(*loads)), _MARGIN_LOG_HZ)
        return np.where(spans_temperature & spans_frequency, FITTED, EXTRAPOLATED)


def _spans(tested: Floats, values: Floats, margin: float) -> Mask:
    return (values >= tested.min() - margin) & (values <= tested.max() + margin)


@dataclass(frozen=True, eq=False)
class TestedMix(Tested):
    """A mix's |E*| readings, with the sigmoid through them."""

    modulus = MODULUS
    phase = "phase_deg"
    fitted_column = "fitted_mpa"

    sigmoid: Sigmoid

    @property
    def method(self) -> str:
        """R 84 where the shift has an activation energy, and otherwise R 62."""
        return "AASHTO R 84" if self.sigmoid.energy else "AASHTO R 62"

    def log_shift(self, temperature_c: Numbers) -> Numbers:
        """log10 of the sigmoid's shift factor from each temperature to 20 °C."""
        return self.sigmoid.log_shift(temperature_c)

    def log_modulus(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """log10 of the fitted |E*| in MPa."""
        return self.sigmoid.log_modulus(temperature_c, frequency_hz)

    def constants(self) -> dict[str, float]:
        """The constants of the sigmoid and of its shift."""
        return self.sigmoid.constants()


@dataclass(frozen=True, eq=False)
class TestedBinder(Tested):
    """A binder's DSR sweeps, with the CAM curve through them."""

    modulus = SHEAR_MODULUS
    phase = "binder_phase_deg"
    fitted_column = "fitted_kpa"

    parameters: Floats

    @property
    def method(self) -> str:
        """The Christensen-Anderson-Marasteanu curve, with Williams-Landel-Ferry shifts."""
        return "CAM with WLF shifts"

    def log_shift(self, temperature_c: Numbers) -> Numbers:
        """log10 of the WLF shift factor at each temperature."""
        return rheology.wlf_shift(self.parameters, temperature_c)

    def log_modulus(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """log10 of the fitted |G*| in kPa."""
        return rheology.cam(self.parameters, temperature_c, frequency_hz)[0]

    def fitted_phase(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """The fitted phase angle, in degrees."""
        return rheology.cam(self.parameters, temperature_c, frequency_hz)[1]

    def constants(self) -> dict[str, float]:
        """The CAM and WLF constants."""
        return rheology.cam_constants(self.parameters)

    @property
    def aging(self) -> float:
        """The level of aging at which it was tested. Sweeps that state none are taken to be on RTFO residue."""
        stated = self.table["aging"].dropna() if "aging" in self.table else pd.Series()
        level = aging_level(stated.iloc[0]) if len(stated) else RTFO
        return RTFO if np.isnan(level) else level

    def as_binder(self) -> NamedBinder:
        """As a binder that a recipe can use: its RTFO residue."""
        source = "simulated DSR readings" if self.simulated else "DSR readings"
        name = self.name
        if self.simulated and "simulated" not in name.casefold():
            name += " (simulated)"
        return in_new_mix(name, source, self.parameters, self.aging, sweep_deviation(self.temperatures.min()))
