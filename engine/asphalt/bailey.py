"""The primary control sieve and the Bailey ratios. They describe a gradation, and never fail it.

The ratios are from Vavrik, Huber, Pine, Carpenter and Bailey (2002), Bailey Method for Gradation Selection in Hot-Mix
Asphalt Mixture Design, Transportation Research Circular E-C044. Coarse and fine grading are as in AASHTO M 323.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .gradation import Gradation

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Packing(NamedTuple):
    """How the aggregate of one mix packs."""

    primary_mm: float  # the primary control sieve
    passing: float  # % passing that sieve
    coarse_below: float  # % passing; NaN for the size that has no such division
    ratios: dict[str, tuple[float, float, float]]  # each one's value, with the range advised for a coarse-graded mix

    @property
    def grading(self) -> str:
        """Either coarse-graded or fine-graded, or empty where that cannot be said."""
        if np.isnan(self.passing) or np.isnan(self.coarse_below):
            return ""
        return "coarse-graded" if self.passing < self.coarse_below else "fine-graded"


def packing_of(gradation: Gradation, nmas_mm: float) -> Packing:
    """The packing of a single mix. A ratio is NaN if its sieves cannot be read from the gradation.

    CA is the coarse aggregate ratio. FAc and FAf are those of the fine aggregate's coarse and fine parts.
    """
    size = _TABLE["sizes"][f"{nmas_mm:g}"]
    half, primary, secondary, tertiary = (gradation.at(opening)[0] for opening in size["sieves"])
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = {
            "CA": ((half - primary) / (100 - half), *size["coarse_ratio"]),
            "FAc": (secondary / primary, *_TABLE["fine_ratios"]),
            "FAf": (tertiary / secondary, *_TABLE["fine_ratios"]),
        }
    primary_mm = size["sieves"][1]
    return Packing(primary_mm, primary, size.get("coarse_below", np.nan), ratios)
