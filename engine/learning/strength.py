"""What a mix's indirect tensile strength at 25 °C says about its modulus."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from .. import HOME
from ..schema import NUMBER, record

STRENGTH = "its_kpa"
RELATION_FILE = HOME / "models" / "strength.json"
ONE_LABORATORY = (
    "The relation of modulus to tensile strength comes from one laboratory's mixes. The interval allows for yours "
    "being different, and a frequency sweep would narrow it far more."
)

# How far another laboratory's log strength may lie from the relation, since specimen size, loading and conditioning
# differ. The evidence is from one laboratory, so this is an assumption: about 25% either way.
_BETWEEN_LABS = 0.10


@dataclass(frozen=True)
class StrengthRelation:
    """log10 strength in kPa = intercept + slope log10 |E*| in MPa, at one load."""

    temperature_c: float
    frequency_hz: float
    intercept: float
    slope: float
    scatter: float  # of log strength, within the laboratory that it was fitted in

    def log_modulus(self, strength_kpa: float) -> float:
        """log10 |E*| in MPa that a strength stands for."""
        return float((np.log10(strength_kpa) - self.intercept) / self.slope)

    @property
    def noise(self) -> float:
        """The standard deviation of that, in any laboratory."""
        return float(np.hypot(self.scatter, _BETWEEN_LABS) / self.slope)


RELATION = record(
    StrengthRelation, temperature_c=NUMBER, frequency_hz=NUMBER, intercept=NUMBER, slope=NUMBER, scatter=NUMBER
)


@cache
def shipped_relation() -> StrengthRelation:
    """As `models/refit.py` fitted it."""
    return RELATION.read(json.loads(RELATION_FILE.read_bytes()), {})
