"""Binder grades as people write them, and the default viscosity line of each."""

import re
import tomllib
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Numbers
from ...errors import InputError
from .rheology import log_viscosity

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_PG_LINES = {(int(high), int(low)): line for high, row in _TABLE["pg"].items() for low, line in row.items()}
_NUMBER = r"\d{1,3}(?:\.\d+)?"
_PERFORMANCE = re.compile(rf"(?:PG-?)?(?P<high>{_NUMBER})(?P<traffic>[SHVE]?)-(?P<low>{_NUMBER})(?:M|P|PM|PMA)?")
_PENETRATION = re.compile(r"(?:PEN|CAP|AC|B)?-?(\d{1,3})-(\d{1,3})(?:PEN)?")
_VISCOSITY = re.compile(rf"(AC|VG)-?({_NUMBER})")
_MODIFIER = re.compile(r"\(([\w %+.]{1,30})\)$|(?<![A-Z])(SBS|SBR|GTR|PPA)$", re.IGNORECASE)

# The stand-ins are rules of thumb, all unconfirmed.
_TRAFFIC_C = {"": 0, "S": 0, "H": 6, "V": 9, "E": 12}  # how far each of M 332's traffic levels raises the high grade
_VG_NUMBERS = ("10", "20", "30", "40")  # like the AC grades, these are named for their viscosity at 60 °C
_PENETRATIONS_DMM = (10, 400)  # the middles of the ranges that are taken
_WIDEST_RANGE = 2.5  # of penetration, as a ratio. No grade is wider than 10/20.

USUAL_LOW_C = -22.0  # where only the high grade is known
GRADE_NAMES = (*(f"PG {high}-{low}" for high, low in _PG_LINES), *_TABLE["named"])
COMMON_STAND_INS = (
    *(f"PG 64{traffic}-22" for traffic in "SHVE"),
    *(f"Pen {span}" for span in ("30-45", "35-50", "50-70", "70-100", "80-100")),
    *(f"VG-{number}" for number in _VG_NUMBERS),
)


class Grade(NamedTuple):
    """A grade's standard name, which reads back as the same grade, and its viscosity line."""

    name: str
    a: float
    vts: float
    stand_in: str = ""  # whose line it takes, if it has no default of its own


def _squeezed(text: str) -> str:
    return re.sub(r"\s", "", re.sub(r"[‐-―−/_]", "-", text.upper())).replace(",", ".")


def grade_name(high_c: float, low_c: float) -> str:
    """Such as PG 66.1-25.2, to the tenth of a degree in which grades are written."""
    return f"PG {round(high_c, 1):g}-{abs(round(low_c, 1)):g}"


def nominal_high(continuous_c: Numbers) -> Floats:
    """The highest of M 320's grades, which step by 6 °C, that a continuous high grade meets."""
    return 10 + 6 * np.floor((np.round(continuous_c, 1) - 10) / 6)


def nominal_low(continuous_c: Numbers) -> Floats:
    """The coldest of M 320's low grades that a continuous low grade meets."""
    return -nominal_high(-continuous_c)


def written_temperatures(text: str) -> tuple[float, float] | None:
    """The high and low in °C that a performance grade's name states. None for any other text."""
    found = _as_performance(text)
    return (float(found["high"]), -float(found["low"])) if found else None


def grade_temperatures(text: str) -> tuple[float, float]:
    """The high and low in °C of the performance grade that a grade acts as.

    A performance grade may lie beyond the table, as a RAP binder's does.
    """
    if found := _as_performance(text):
        high, low = float(found["high"]), float(found["low"])
        if 34 <= high <= 130 and low <= 52:
            return high + _TRAFFIC_C[found["traffic"]], -low
    elif grade := _other_grade(_squeezed(_without_modifier(text))):
        return nearest_temperatures(grade.a, grade.vts)
    raise InputError(f"{text} is not a performance grade. Write one like PG 88-16 or PG 91.3-14.6.")


def nearest_temperatures(a: float, vts: float) -> tuple[float, float]:
    """The high and low in °C of the performance grade whose viscosity at 10 and 60 °C is most like this line's."""
    high, low = (grid.ravel() for grid in np.meshgrid(np.arange(40, 94, 0.5), np.arange(-46, -9, 0.5)))
    default_a, default_vts = performance_lines(high, low)
    gaps = [np.log(log_viscosity(default_a, default_vts, at) / log_viscosity(a, vts, at)) for at in (10, 60)]
    nearest = np.hypot(*gaps).argmin()
    return float(high[nearest]), float(low[nearest])


def parse_grade(text: str) -> Grade:
    """Read `PG 64-22`, `pg64–22`, `PG 66.1-25.2`, `PG 64H-22`, `PG 76-22 (SBS)`, `AC-20`, `VG-30` or `50/70`."""
    found = _as_performance(text)
    grade = _performance_grade(found) if found else _other_grade(_squeezed(_without_modifier(text)))
    if grade is None:
        raise InputError(
            f"{text} is not a binder grade with a default viscosity. "
            "Write one like PG 64-22, PG 64H-22, AC-20, VG-30 or 50/70, or give its A and VTS."
        )
    if modifier := _MODIFIER.search(text.strip()):
        name = f"{grade.name} ({modifier[0].strip('() ').upper()})"
        return Grade(name, grade.a, grade.vts, grade.stand_in or grade.name)
    return grade


def _without_modifier(text: str) -> str:
    return _MODIFIER.sub("", text.strip())


def _as_performance(text: str) -> re.Match[str] | None:
    """With no letters, 64-22 is a performance grade and 50-70 is a range of penetration."""
    squeezed = _squeezed(_without_modifier(text))
    found = _PERFORMANCE.fullmatch(squeezed)
    if found and (squeezed.startswith("PG") or float(found["low"]) < float(found["high"])):
        return found
    return None


def _performance_grade(found: re.Match[str]) -> Grade:
    high, low, traffic = float(found["high"]), float(found["low"]), found["traffic"]
    name = f"PG {high:g}{traffic}-{low:g}"
    if not all(corner in _PG_LINES for corner in product(_steps_around(high), _steps_around(low))):
        raise InputError(f"{name} lies outside the table of default viscosities. Give its A and VTS instead.")
    raised = high + _TRAFFIC_C[traffic]
    a, vts = performance_lines(raised, -low)
    return Grade(name, float(a), float(vts), grade_name(raised, low) if traffic else "")


def _steps_around(degrees: float) -> list[int]:
    return [int(10 + 6 * rounded((degrees - 10) / 6)) for rounded in (np.floor, np.ceil)]


def _other_grade(squeezed: str) -> Grade | None:
    if viscosity := _VISCOSITY.fullmatch(squeezed):
        system, number = viscosity.groups()
        name = f"AC-{number}"
        if system == "AC" and name in _TABLE["named"]:
            return Grade(name, *_TABLE["named"][name])
        if system == "VG" and number in _VG_NUMBERS:
            a, vts = _TABLE["named"][name]
            return Grade(f"VG-{number}", a, vts, stand_in=name)
    if penetration := _PENETRATION.fullmatch(squeezed):
        return _penetration_grade(int(penetration[1]), int(penetration[2]))
    return None


def _penetration_grade(least: int, most: int) -> Grade | None:
    """A range with no default of its own lies among those that have one, by the log of its middle."""
    name = f"Pen {least}-{most}"
    if name in _TABLE["named"]:
        return Grade(name, *_TABLE["named"][name])
    middle = (least + most) / 2
    if not (least < most <= _WIDEST_RANGE * least and _PENETRATIONS_DMM[0] <= middle <= _PENETRATIONS_DMM[1]):
        return None
    from scipy.interpolate import make_interp_spline  # slow to import, and seldom needed

    defaults = {each: line for each, line in _TABLE["named"].items() if each.startswith("Pen")}
    middles = [np.mean(list(map(int, re.findall(r"\d+", each)))) for each in defaults]
    a, vts = make_interp_spline(np.log(middles), list(defaults.values()), k=1)(np.log(middle))
    return Grade(name, float(a), float(vts), f"the penetration grades' line at a penetration of {middle:g}")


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
