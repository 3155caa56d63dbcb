"""The binder of each row of a table, from whichever columns describe it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...errors import InputError
from . import deviations
from .aging import aging_level
from .binder import Binder, MeasuredBinder, NamedBinder, ViscosityBinder
from .grades import grade_temperatures, written_temperatures


def _each_text(texts: pd.Series, read: Callable[[str], Any], width: int) -> Floats:
    """As (width, rows), and NaN where a cell is empty or cannot be read, which screening reports."""
    of_row, distinct = pd.factorize(texts)
    values = np.full((len(distinct) + 1, width), np.nan)  # an empty cell is numbered -1
    for place, text in enumerate(distinct):
        with suppress(InputError):
            values[place] = read(text)
    return values[of_row].T


def binder_columns(table: pd.DataFrame, numbers: Mapping[str, Floats]) -> dict[str, Floats]:
    """The numbers that the text of the aging and the grade stand for."""
    found = {}
    if "aging" in table:
        found["aging_level"] = _each_text(table["aging"], aging_level, 1)[0]
    if "binder_grade" in table:
        ends = _each_text(table["binder_grade"], _grade_ends, 2)
        for name, values in zip(("pg_high_c", "pg_low_c"), ends, strict=True):
            found[name] = np.where(np.isnan(numbers[name]), values, numbers[name]) if name in numbers else values
    return found


def _grade_ends(text: str) -> tuple[float, float]:
    return written_temperatures(text) or grade_temperatures(text)


def _default_of(text: str) -> tuple[float, float, float]:
    binder = NamedBinder.of_grade(text)
    return binder.a, binder.vts, binder.uncertainty


def binder_of(table: pd.DataFrame, numbers: Mapping[str, Floats]) -> Binder:
    """Readings outrank A and VTS, which outrank the grade's defaults."""
    unknown = np.full(len(table), np.nan)
    a, vts = numbers.get("binder_a", unknown), numbers.get("binder_vts", unknown)
    deviation = np.full(len(table), deviations.OWN_LINE)
    if "binder_grade" in table:
        defaults = _each_text(table["binder_grade"], _default_of, 3)
        a, vts, deviation = np.where(np.isnan(a + vts), defaults, [a, vts, deviation])
    binder = ViscosityBinder.from_lines(a, vts, deviation=deviation)
    if "g_star_kpa" not in numbers:
        return binder
    names = ("g_star_kpa", "binder_phase_deg", "temperature_c", "binder_frequency_hz", "frequency_hz")
    modulus, phase, temperature, shear_hz, mix_hz = (numbers.get(name, unknown) for name in names)
    return MeasuredBinder(modulus, phase, temperature, shear_hz, mix_hz, binder)
