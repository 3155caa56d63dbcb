"""The primary control sieve and the Bailey ratios. They describe a gradation, and never fail it."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .gradation import Gradation

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Packing(NamedTuple):
    primary_mm: float
    passing: float  # the primary control sieve
    coarse_below: float  # NaN for the size that has no such division
    ratios: dict[str, tuple[float, float, float]]  # each one's value, with the range advised for a coarse-graded mix

    @property
    def grading(self) -> str:
        if np.isnan(self.passing + self.coarse_below):
            return ""
        return "coarse-graded" if self.passing < self.coarse_below else "fine-graded"


def packing_of(gradation: Gradation, nmas_mm: float) -> Packing:
    """Of a single mix."""
    size = _TABLE["sizes"][f"{nmas_mm:g}"]
    half, primary, secondary, tertiary = (gradation.at(opening)[0] for opening in size["sieves"])
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = {
            "CA": ((half - primary) / (100 - half), *size["coarse_ratio"]),
            "FAc": (secondary / primary, *_TABLE["fine_ratios"]),
            "FAf": (tertiary / secondary, *_TABLE["fine_ratios"]),
        }
    return Packing(size["sieves"][1], primary, size.get("coarse_below", np.nan), ratios)
