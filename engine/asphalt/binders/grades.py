"""Binder grades as people write them, and the default viscosity line of each."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Numbers
from ...errors import InputError

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_PG_LINES = {(int(high), int(low)): line for high, row in _TABLE["pg"].items() for low, line in row.items()}
_NUMBER = r"(\d{1,3}(?:\.\d+)?)"
_PERFORMANCE = re.compile(rf"(?:PG-?)?{_NUMBER}([SHVE]?)-{_NUMBER}(?:M|P|PM|PMA)?")

USUAL_LOW_C = -22.0  # where only the high grade is known
GRADE_NAMES = (*(f"PG {high}-{low}" for high, low in _PG_LINES), *_TABLE["named"])


class Grade(NamedTuple):
    name: str
    a: float
    vts: float


def _squeezed(text: str) -> str:
    return re.sub(r"\s", "", re.sub(r"[‐-―−/_]", "-", text.upper())).replace(",", ".")


def grade_name(high_c: float, low_c: float) -> str:
    """Such as PG 66.1-25.2, to the tenth of a degree in which grades are written."""
    return f"PG {round(high_c, 1):g}-{abs(round(low_c, 1)):g}"


def nominal_high(continuous_c: Numbers) -> Floats:
    """The highest of M 320's grades, which step by 6 °C, that a continuous high grade meets."""
    return 10 + 6 * np.floor((np.round(continuous_c, 1) - 10) / 6)


def grade_temperatures(text: str) -> tuple[float, float]:
    """The high and low of any performance grade, such as a RAP binder's, which may lie beyond the table."""
    found = _PERFORMANCE.fullmatch(_squeezed(text))
    if not found or not (34 <= float(found[1]) <= 130 and float(found[3]) <= 52):
        raise InputError(f"{text} is not a performance grade. Write one like PG 88-16 or PG 91.3-14.6.")
    return float(found[1]), -float(found[3])


def parse_grade(text: str) -> Grade:
    """Read `PG 64-22`, `pg64–22`, `PG 66.1-25.2`, `AC-20`, `Pen 60-70` or `60/70`."""
    squeezed, name = _squeezed(text), ""
    if viscosity := re.fullmatch(rf"AC-?{_NUMBER}", squeezed):
        name = f"AC-{viscosity[1]}"
    elif penetration := re.fullmatch(r"(?:PEN|AC|B)?-?(\d+-\d+)(?:PEN)?", squeezed):
        name = f"Pen {penetration[1]}"
    if name in _TABLE["named"]:
        return Grade(name, *_TABLE["named"][name])
    if performance := _PERFORMANCE.fullmatch(squeezed):
        if performance[2] not in ("", "S"):
            raise InputError(
                f"{text} is graded by traffic (MSCR) and has no default viscosity. "
                "Give the grade that it meets under M 320, such as PG 76-22, or its A and VTS."
            )
        if float(performance[3]) < float(performance[1]) or squeezed.startswith("PG"):
            return _performance_grade(float(performance[1]), float(performance[3]))
    raise InputError(
        f"{text} is not a binder grade with a default viscosity. "
        "Write one like PG 64-22, AC-20 or Pen 60-70, or give its A and VTS."
    )


def _performance_grade(high: float, low: float) -> Grade:
    name = f"PG {high:g}-{low:g}"
    steps = [{int(10 + 6 * rounded((value - 10) / 6)) for rounded in (np.floor, np.ceil)} for value in (high, low)]
    if not all((high_step, low_step) in _PG_LINES for high_step in steps[0] for low_step in steps[1]):
        raise InputError(f"{name} lies outside the table of default viscosities. Give its A and VTS instead.")
    a, vts = performance_lines(high, -low)
    return Grade(name, float(a), float(vts))


def _filled_table() -> Floats:
    """(highs from 46, lows from -10, 2). An empty corner continues the trend of its three neighbours."""
    table = np.full((7, 7, 2), np.nan)
    for (high, low), line in _PG_LINES.items():
        table[(high - 46) // 6, (low - 10) // 6] = line
    for column in (3, 2, 1, 0):  # PG 46-28 to PG 46-10, each from the row below and the column to its right
        table[0, column] = table[1, column] + table[0, column + 1] - table[1, column + 1]
    for row, column in np.argwhere(np.isnan(table[..., 0])):  # the hard and cold corner, from above and the left
        table[row, column] = table[row - 1, column] + table[row, column - 1] - table[row - 1, column - 1]
    return table


_FILLED = _filled_table()


def performance_lines(high_c: Numbers, low_c: Numbers) -> Floats:
    """A and VTS, as (2, ...). log log viscosity is linear in them, so this interpolates it at every temperature.

    Beyond the table, which a blend with much RAP can be, it extrapolates.
    """
    down = (np.asarray(high_c) - 46) / 6
    across = (-np.asarray(low_c) - 10) / 6
    row = np.clip(np.floor(down), 0, 5).astype(int)
    column = np.clip(np.floor(across), 0, 5).astype(int)
    to_next_row = (down - row)[..., None]
    to_next_column = (across - column)[..., None]
    softer = (1 - to_next_column) * _FILLED[row, column] + to_next_column * _FILLED[row, column + 1]
    harder = (1 - to_next_column) * _FILLED[row + 1, column] + to_next_column * _FILLED[row + 1, column + 1]
    return np.moveaxis((1 - to_next_row) * softer + to_next_row * harder, -1, 0)
