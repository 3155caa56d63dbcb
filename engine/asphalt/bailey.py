"""The primary control sieve and the Bailey ratios. They describe a gradation, and never fail it.

The ratios are from Vavrik, Huber, Pine, Carpenter and Bailey (2002), Bailey Method for Gradation Selection in Hot-Mix
Asphalt Mixture Design, Transportation Research Circular E-C044. Coarse and fine grading are as in AASHTO M 323.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Mask
from ..glossary import sieve_column
from .gradation import Gradation, nearest
from .specifications.rounding import reported
from .specifications.specification import Method

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_SIZES = {float(nmas_mm): size for nmas_mm, size in _TABLE["sizes"].items()}
_FINE_PARTS = _SIZES | {float(nmas_mm): size for nmas_mm, size in _TABLE["fine_parts"].items()}


class ControlSieves(NamedTuple):
    """Where a size of mix divides into coarse and fine aggregate."""

    primary_mm: float
    coarse_below: float  # % passing that sieve; NaN for the size that has no such division


class Packing(NamedTuple):
    """How the aggregate of one mix packs."""

    primary_mm: float  # the primary control sieve
    passing: float  # % passing that sieve, as reported
    coarse_below: float  # % passing; NaN for the size that has no such division
    ratios: dict[str, tuple[float, float, float]]  # each one's value, with the range advised for its grading

    @property
    def grading(self) -> str:
        """Either coarse-graded or fine-graded, or empty where that cannot be said."""
        if np.isnan(self.passing) or np.isnan(self.coarse_below):
            return ""
        return "coarse-graded" if self.passing < self.coarse_below else "fine-graded"


def control_sieves(nmas_mm: float) -> ControlSieves:
    """Those of the nearest size that the method lists, so that 13.2 mm is taken as 12.5 mm."""
    size = _SIZES[nearest(nmas_mm, _SIZES)]
    return ControlSieves(size["sieves"][1], size.get("coarse_below", np.nan))


def is_fine(gradation: Gradation, nmas_mm: float) -> Mask:
    """Whether each mix is fine-graded. It is false where that cannot be said."""
    primary_mm, coarse_below = control_sieves(nmas_mm)
    return _reported_passing(gradation, primary_mm) >= coarse_below


def _reported_passing(gradation: Gradation, opening_mm: float) -> Floats:
    return reported(sieve_column(opening_mm), gradation.at(opening_mm))


def ratios(gradation: Gradation, nmas_mm: float, fine: bool) -> dict[str, Floats]:
    """Each mix's ratios, taken as fine-graded or as coarse-graded. One whose sieves cannot be read is NaN.

    CA is the coarse aggregate ratio. FAc and FAf are those of the fine aggregate's coarse and fine parts.
    """
    sieves = _SIZES[nearest(nmas_mm, _SIZES)]["sieves"]
    whole = np.full(len(gradation.passing), 100.0)
    if fine:
        whole = gradation.at(sieves[1])
        sieves = _FINE_PARTS[sieves[1]]["sieves"]
    half, primary, secondary, *finer = (gradation.at(opening) for opening in sieves)
    tertiary = finer[0] if finer else np.nan
    with np.errstate(divide="ignore", invalid="ignore"):
        return {"CA": (half - primary) / (whole - half), "FAc": secondary / primary, "FAf": tertiary / secondary}


def packing_of(gradation: Gradation, nmas_mm: float, method: Method = "superpave") -> Packing:
    """The packing of a single mix, with the ratios and ranges of its own grading.

    Both are for dense-graded mixes, so a stone matrix asphalt has neither.
    """
    primary_mm, coarse_below = control_sieves(nmas_mm)
    if method == "sma":
        return Packing(primary_mm, _reported_passing(gradation, primary_mm)[0], np.nan, {})
    fine = bool(is_fine(gradation, nmas_mm)[0])
    coarse_range = _TABLE["fine_graded_coarse_ratio"] if fine else _SIZES[nearest(nmas_mm, _SIZES)]["coarse_ratio"]
    advised = {}
    for name, values in ratios(gradation, nmas_mm, fine).items():
        low, high = coarse_range if name == "CA" else _TABLE["fine_ratios"]
        advised[name] = (values[0], low, high)
    return Packing(primary_mm, _reported_passing(gradation, primary_mm)[0], coarse_below, advised)
