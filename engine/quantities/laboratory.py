"""What is measured on the specimens of a volumetric design."""

from ..units import FORCES, LENGTHS, PERCENT, Unit
from .quantity import Quantity

_FLOWS = (*LENGTHS, Unit("0.25 mm", 0.25), Unit("0.01 in", 0.254))

DECLARED = (
    Quantity("gmm_nini_pct", "%Gmm at Nini", "Result", PERCENT, (70, 100), "density at Nini; Gmm at Nini", 0.3),
    Quantity("gmm_nmax_pct", "%Gmm at Nmax", "Result", PERCENT, (70, 100), "density at Nmax; Gmm at Nmax", 0.3),
    Quantity("tsr_pct", "TSR", "Result", PERCENT, (10, 150), "tensile strength ratio", 2.0, 0),
    Quantity("stability_kn", "Stability", "Result", FORCES, (0.5, 100), "Marshall stability", 0.3, None, "lbf",
             needs_unit=True),
    Quantity("flow_mm", "Flow", "Result", _FLOWS, (0.5, 15), "Marshall flow", 0.2, 1, "0.01 in", needs_unit=True),
    Quantity("draindown_pct", "Draindown", "Result", PERCENT, (0, 10), "drain down", 0.02, 2),
    Quantity("vca_ratio", "VCA of the mix over dry-rodded", "Result", limits=(0.5, 1.5), spellings="VCA ratio",
             precision=0.01, decimals=2),
)  # fmt: skip
