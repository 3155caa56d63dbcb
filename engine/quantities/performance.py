"""Cracking and rutting tests."""

from ..units import LENGTHS, NO_UNIT
from .quantity import Quantity

# The results by which a mix's cracking, rutting and wear are judged.
_INDICES = (
    Quantity("ct_index", "CT index", "Result", NO_UNIT, (0, 1e4),
             "IDEAL-CT; IDEAL-CT index; cracking tolerance index", 5.0, 0),
    Quantity("rut_depth_mm", "Rut depth", "Result", LENGTHS, (0, 50), "Hamburg rut depth; Hamburg rut; rut", 0.3),
    Quantity("sip_passes", "Stripping inflection point", "Result", NO_UNIT, (0, 1e5), "SIP", 500.0, 0),
)  # fmt: skip
INDICES = tuple(index.name for index in _INDICES)

DECLARED = (
    *_INDICES,
    Quantity("passes", "Passes", "Result", NO_UNIT, (0, 1e5), "wheel passes; number of passes", decimals=0),
)  # fmt: skip
