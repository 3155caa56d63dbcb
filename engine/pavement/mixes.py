"""A mix as it lies in the road."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import constants

from ..asphalt.mix import Cases
from ..asphalt.modulus import Modulus
from .damage import binder_factor

LANE_WIDTH_M = 12 * constants.foot
USUAL_GMB = 2.33  # of a dense mix at 7% voids, for one whose gravities are not known


@dataclass(frozen=True, eq=False)
class RoadMix:
    """Its modulus and its volumetrics are both at its as-built voids. What is not known is NaN."""

    modulus: Modulus
    va_pct: float
    vbe_pct: float
    gmb: float
    cost_per_tonne: float = math.nan
    doubts: tuple[str, ...] = ()  # about its modulus, as sentences

    @classmethod
    def of(cls, modulus: Modulus, as_built: Cases, doubts: tuple[str, ...] = ()) -> "RoadMix":
        """With the mean volumetrics of these cases, which are one recipe or the specimens of one test."""
        means = {}
        for name in ("va_pct", "vbe_pct", "gmb", "cost_per_tonne"):
            known = as_built[name][np.isfinite(as_built[name])]
            means[name] = float(known.mean()) if len(known) else math.nan
        return cls(modulus, **means, doubts=doubts)

    @property
    def name(self) -> str:
        """What the user calls it."""
        return self.modulus.name

    @property
    def binder_factor(self) -> float:
        """What its voids and binder multiply its fatigue life by, or NaN without them."""
        return float(binder_factor(self.va_pct, self.vbe_pct))

    @property
    def tonnes_per_mm(self) -> float:
        """In a lane-kilometre, for each mm of thickness: that is a cubic metre for each metre of width."""
        return LANE_WIDTH_M * (USUAL_GMB if math.isnan(self.gmb) else self.gmb)


LayerMixes = Mapping[int, RoadMix]  # by the place of each layer that is a mix
