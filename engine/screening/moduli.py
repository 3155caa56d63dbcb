"""Moduli that no asphalt has at their temperature, as when ksi is headed psi, or Pa is headed kPa.

The bounds are the project's own, and are not from a standard. They lie several times beyond the softest and the
stiffest paving materials, so that they catch a wrong unit and never an unusual mix.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Mask
from ..data.dataset import Dataset
from ..data.findings import Finding, Severity, flag
from ..glossary import MODULUS, SHEAR_MODULUS, quantity
from .file_units import quoted, units_as_read

KIND = "Implausible modulus"

# °C, with the least and the most |E*| in MPa at 10 Hz
_MIX_BOUNDS = np.array([(-10, 1000, 8e4), (4, 400, 6e4), (21, 60, 4e4), (37, 12, 3e4), (54, 3, 2e4), (70, 1, 1.5e4)])
_MIX_HZ = 10.0
_DEGREES_PER_DECADE = 7.0  # the warming, in °C, that softens a mix about as a tenth of the frequency does
_USUAL_HZ = (0.1, 25.0)
# Within the bounds, ksi headed MPa shows in the cold, and °F headed °C in the heat. Those get a warning.
_COLD_C = 10.0
_HOT_C = 37.0
_FAST_HZ = 5.0
_SOFT_MARGIN = 8.0
_STIFF_MARGIN = 2.5
# °C, with the least and the most |G*| in kPa at 10 rad/s
_BINDER_BOUNDS = np.array([(0, 100, 3e6), (25, 3, 3e5), (40, 0.3, 5e4), (64, 0.02, 1e3), (100, 1e-4, 50)])
_BINDER_HZ = 10 / (2 * np.pi)


def implausible_moduli(dataset: Dataset, sound: Mask) -> Iterator[Finding]:
    """Errors for a mix's moduli, and warnings for a binder's, whose range is far wider. Only sound rows are judged."""
    table = dataset.table
    if "temperature_c" not in table:
        return

    def column(name: str) -> Floats:
        return np.where(sound, table.get(name, np.nan), np.nan)

    celsius = column("temperature_c")
    hertz = column("frequency_hz")
    if MODULUS in table:
        slowest, fastest = (np.where(np.isnan(hertz), usual, hertz) for usual in _USUAL_HZ)
        least = _bound(_MIX_BOUNDS, 1, celsius - _DEGREES_PER_DECADE * np.log10(slowest / _MIX_HZ))
        most = _bound(_MIX_BOUNDS, 2, celsius - _DEGREES_PER_DECADE * np.log10(fastest / _MIX_HZ))
        yield from _beyond(dataset, "error", MODULUS, column(MODULUS), least, most)
        possible = np.where((column(MODULUS) >= least) & (column(MODULUS) <= most), column(MODULUS), np.nan)
        usual_least = np.where(celsius <= _COLD_C, least * _SOFT_MARGIN, least)
        usual_most = np.where(celsius >= _HOT_C, most / _STIFF_MARGIN, most)
        is_fast = hertz >= _FAST_HZ  # at slow loads, real mixes differ too widely
        yield from _beyond(dataset, "warning", MODULUS, np.where(is_fast, possible, np.nan), usual_least, usual_most)
    if SHEAR_MODULUS in table:
        own_hertz = column("binder_frequency_hz")
        speed = np.nan_to_num(np.where(np.isnan(own_hertz), hertz, own_hertz) / _BINDER_HZ, nan=1.0)
        # |G*| changes at most in proportion to the frequency, as a liquid's does.
        least = _bound(_BINDER_BOUNDS, 1, celsius) * np.minimum(speed, 1)
        most = _bound(_BINDER_BOUNDS, 2, celsius) * np.maximum(speed, 1)
        yield from _beyond(dataset, "warning", SHEAR_MODULUS, column(SHEAR_MODULUS), least, most)


def _bound(bounds: Floats, which: int, celsius: Floats) -> Floats:
    return np.exp(np.interp(celsius, bounds[:, 0], np.log(bounds[:, which])))


def _beyond(
    dataset: Dataset, severity: Severity, name: str, moduli: Floats, least: Floats, most: Floats
) -> Iterator[Finding]:
    material = "an asphalt mix" if name == MODULUS else "a binder"
    degree = "unusually" if (name, severity) == (MODULUS, "warning") else "far too"

    def describe(modulus: float, unit: int, celsius: float, temperature_unit: int, is_soft: bool) -> str:
        how = "soft" if is_soft else "stiff"
        return (
            f"{quantity(name).label} of {quoted(name, modulus, unit)} is {degree} {how} for "
            f"{material} at {quoted('temperature_c', celsius, temperature_unit)}. Are the units right?"
        )

    is_soft = moduli < least
    readings = (moduli, units_as_read(dataset, name))
    temperatures = (dataset.table["temperature_c"], units_as_read(dataset, "temperature_c"))
    yield from flag(severity, KIND, name, is_soft | (moduli > most), describe, *readings, *temperatures, is_soft)
