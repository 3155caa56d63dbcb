"""Binder grades as people write them, and the default viscosity line of each."""

import math
import re
import tomllib
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_PG_LINES = {(int(high), int(low)): line for high, row in _TABLE["pg"].items() for low, line in row.items()}
_NUMBER = r"(\d{1,3}(?:\.\d+)?)"

GRADE_NAMES = (*(f"PG {high}-{low}" for high, low in _PG_LINES), *_TABLE["named"])


class Grade(NamedTuple):
    name: str
    a: float
    vts: float


def parse_grade(text: str) -> Grade:
    """Read `PG 64-22`, `pg64–22`, `PG 66.1-25.2`, `AC-20`, `Pen 60-70` or `60/70`."""
    squeezed = re.sub(r"\s", "", re.sub(r"[‐-―−/_]", "-", text.upper())).replace(",", ".")
    name = ""
    if viscosity := re.fullmatch(rf"AC-?{_NUMBER}", squeezed):
        name = f"AC-{viscosity[1]}"
    elif penetration := re.fullmatch(r"(?:PEN|AC|B)?-?(\d+-\d+)(?:PEN)?", squeezed):
        name = f"Pen {penetration[1]}"
    if name in _TABLE["named"]:
        return Grade(name, *_TABLE["named"][name])
    if performance := re.fullmatch(rf"(?:PG-?)?{_NUMBER}([SHVE]?)-{_NUMBER}(?:M|P|PM|PMA)?", squeezed):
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


def _between(value: float) -> list[tuple[int, float]]:
    """The one or two 6 °C steps around a grade temperature, each with its weight."""
    below = 10 + 6 * math.floor((value - 10) / 6)
    share = (value - below) / 6
    return [(step, weight) for step, weight in ((below, 1 - share), (below + 6, share)) if weight > 0]


def _performance_grade(high: float, low: float) -> Grade:
    """log log viscosity is linear in A and VTS, so interpolating them interpolates it at every temperature."""
    name, a, vts = f"PG {high:g}-{low:g}", 0.0, 0.0
    for (high_step, high_weight), (low_step, low_weight) in product(_between(high), _between(low)):
        if (line := _PG_LINES.get((high_step, low_step))) is None:
            raise InputError(f"{name} lies outside the table of default viscosities. Give its A and VTS instead.")
        a, vts = a + high_weight * low_weight * line[0], vts + high_weight * low_weight * line[1]
    return Grade(name, a, vts)
