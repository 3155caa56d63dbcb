"""Strains and damage in a pavement."""

from ..units import Unit
from .quantity import Quantity

_MICROSTRAIN = (Unit("µε"),)

DECLARED = (
    Quantity("tensile_microstrain", "Tension under the asphalt", "Derived", _MICROSTRAIN, decimals=0),
    Quantity("subgrade_microstrain", "Compression on the subgrade", "Derived", _MICROSTRAIN, decimals=0),
)  # fmt: skip
