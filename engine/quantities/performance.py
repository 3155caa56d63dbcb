"""Cracking and rutting tests."""

from ..units import FORCES, LENGTHS, NO_UNIT, Unit
from .quantity import Quantity

_TRAVELS = (*LENGTHS, Unit("µm", 0.001, spellings=("um", "microns")), Unit("mil", 0.0254, spellings=("mils",)))
_LOADS = (*FORCES, Unit("kip", 1000 * FORCES[2].scale, spellings=("kips",)))
_SIZES = (*LENGTHS, Unit("cm", 10.0))
_PASSES = (*NO_UNIT, Unit("cycles", 2.0))  # in a cycle the wheel goes out and back

# The results by which a mix's cracking and rutting are judged.
_INDICES = (
    Quantity("ct_index", "CT index", "Result", NO_UNIT, (0, 1e4),
             "IDEAL-CT; IDEAL-CT index; cracking tolerance index", 5.0, 0),
    Quantity("rut_depth_mm", "Rut depth", "Result", LENGTHS, (0, 50),
             "Hamburg rut depth; Hamburg rut; rut; max rut; max rut depth; final rut depth; HWTT rut depth", 0.3),
    Quantity("sip_passes", "Stripping inflection point", "Result", NO_UNIT, (0, 1e5), "SIP", 500.0, 0),
)  # fmt: skip
INDICES = tuple(index.name for index in _INDICES)

DECLARED = (
    *_INDICES,
    Quantity("passes", "Passes", "Result", _PASSES, (0, 1e5),
             "wheel passes; number of passes; no of passes; pass number; pass count; max pass; max passes", decimals=0),
    Quantity("load_kn", "Load", "Test quality", _LOADS, spellings="force; axial load; axial force; load cell",
             decimals=2, us_unit="lbf", needs_unit=True),
    Quantity("displacement_mm", "Displacement", "Test quality", _TRAVELS, spellings="load-line displacement; LLD",
             decimals=2, us_unit="in", needs_unit=True),
    Quantity("thickness_mm", "Thickness", "Test quality", _SIZES, (20, 200), "specimen thickness", decimals=2,
             us_unit="in"),
    Quantity("diameter_mm", "Diameter", "Test quality", _SIZES, (90, 160), "specimen diameter", decimals=2,
             us_unit="in"),
)  # fmt: skip
