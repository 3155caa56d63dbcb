"""A pavement section, its load, and its strains and damage. None of these is read from a table."""

from scipy import constants

from ..units import FORCES, KILOPASCALS, LENGTHS, MEGAPASCALS, NO_UNIT, PERCENT, TEMPERATURES, Unit
from .quantity import Quantity

_MICROSTRAIN = (Unit("µε"),)
_SPEEDS = (Unit("km/h"), Unit("mph", constants.mph / constants.kmh))

DECLARED = (
    Quantity("layer_mm", "Thickness", "Derived", LENGTHS, (5, 10_000), decimals=None, us_unit="in"),
    Quantity("layer_mpa", "Modulus", "Derived", MEGAPASCALS, (1, 1e5), decimals=None, us_unit="ksi"),
    Quantity("poisson", "Poisson's ratio", "Derived", NO_UNIT, (0, 0.5), decimals=None),
    Quantity("wheel_kn", "Wheel load", "Derived", FORCES, (1, 500), decimals=None, us_unit="lbf"),
    Quantity("tyre_pressure_kpa", "Tyre pressure", "Derived", KILOPASCALS, (100, 3500), decimals=None, us_unit="psi"),
    Quantity("tyre_spacing_mm", "Tyre spacing", "Derived", LENGTHS, (0, 2500), decimals=None, us_unit="in"),
    Quantity("speed_kmh", "Speed", "Derived", _SPEEDS, (0.5, 300), decimals=None, us_unit="mph"),
    Quantity("air_c", "Air temperature", "Derived", TEMPERATURES, (-50, 45), us_unit="°F"),
    Quantity("depth_mm", "Depth", "Derived", LENGTHS, decimals=None, us_unit="in"),
    Quantity("tensile_microstrain", "Tension under the asphalt", "Derived", _MICROSTRAIN, decimals=0),
    Quantity("subgrade_microstrain", "Compression on the subgrade", "Derived", _MICROSTRAIN, decimals=0),
    Quantity("fatigue_share_pct", "Share of fatigue", "Derived", PERCENT),
    Quantity("rutting_share_pct", "Share of rutting", "Derived", PERCENT),
    Quantity("fatigue_ratio", "Fatigue life ratio", "Derived", decimals=2),
    Quantity("rutting_ratio", "Rutting ratio", "Derived", decimals=2),
    Quantity("equivalent_mm", "Thickness for the same life", "Derived", LENGTHS, decimals=None, us_unit="in"),
)  # fmt: skip
