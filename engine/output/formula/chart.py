"""The formula's 0.45 power chart, as series that a drawing and an Excel chart can both be made of.

They differ by line and marker, never by colour alone, since a formula is often printed in black and white.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...asphalt.gradation import chart_position, neighbour
from ...design.formula import Formula
from ...glossary import sieve_name
from ...quantities.rounding import half_up
from ...units import System

_LEAST_GAP = 0.055  # between two labels, as a share of the axis

Style = Literal["target", "tolerance", "limit", "density"]


@dataclass(frozen=True)
class Series:
    """Points as (place on the axis, % passing)."""

    name: str
    style: Style
    points: list[tuple[float, float]]


@dataclass(frozen=True)
class Chart:
    """The horizontal axis runs from 0 to `reach`, in mm to the 0.45 power."""

    series: list[Series]
    ticks: list[tuple[float, str]]
    reach: float
    axis_title: str


def chart_of(formula: Formula, system: System) -> Chart | None:
    """The target with its production range and the specification's limits. None without a gradation."""
    sieves = [sieve for sieve in reversed(formula.sieves) if not math.isnan(sieve.target.value)]
    if not sieves:
        return None
    places = [float(chart_position(sieve.opening_mm)) for sieve in sieves]

    def points(values: Sequence[float]) -> list[tuple[float, float]]:
        return [(place, value) for place, value in zip(places, values, strict=True) if math.isfinite(value)]

    least, most = zip(*(sieve.production_range for sieve in sieves), strict=True)
    lows, highs = zip(*((sieve.target.low, sieve.target.high) for sieve in sieves), strict=True)
    every = [
        Series("Target", "target", points([half_up(sieve.target.value, sieve.decimals) for sieve in sieves])),
        Series("Plant's range", "tolerance", points(least) + points(most)),
        Series("Specification", "limit", points(lows) + points(highs)),
    ]
    reach = places[-1]
    if formula.nmas_mm:
        top = float(chart_position(neighbour(formula.nmas_mm, 1)))
        reach = max(reach, top)
        every.append(Series("Maximum density", "density", [(0.0, 0.0), (top, 100.0)]))

    ticks: list[tuple[float, str]] = []
    for place, sieve in zip(places, sieves, strict=True):
        if not ticks or place - ticks[-1][0] >= _LEAST_GAP * reach:
            name = sieve_name(sieve.opening_mm, system)
            ticks.append((place, name.removesuffix(" mm" if system == "SI" else " in").replace("No. ", "#")))
    title = f"Sieve ({'mm' if system == 'SI' else 'number or inches'}), to the 0.45 power"
    return Chart([each for each in every if each.points], ticks, 1.02 * reach, title)
