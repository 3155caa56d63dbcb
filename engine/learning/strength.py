"""What a mix's indirect tensile strength at 25 °C says about its modulus."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from .. import HOME
from ..glossary import quantity
from ..schema import NUMBER, record
from ..units import System

STRENGTH = "its_kpa"
STRENGTH_TEST_C = 25.0
RELATION_FILE = HOME / "models" / "strength.json"
ONE_LABORATORY = (
    "The relation of modulus to tensile strength comes from one laboratory's mixes, which were strong ones, so a "
    "weaker mix's strength counts for less. The interval allows for yours being different, and a frequency sweep "
    "would narrow it far more."
)

# How far another laboratory's log strength may lie from the relation, since specimen size, loading and conditioning
# differ. The evidence is from one laboratory, so this is an assumption: about 25% either way.
_BETWEEN_LABS = 0.10
# Sound IDEAL-CT and TSR specimens at 7% voids are often weaker than any that the relation was fitted on. This is a
# judgement of how weak: a strength in psi that is taken for kPa falls well below it.
_WEAKEST_USUAL_KPA = 500.0


@dataclass(frozen=True)
class StrengthRelation:
    """log10 strength in kPa = intercept + slope log10 |E*| in MPa, at one load."""

    temperature_c: float
    frequency_hz: float
    intercept: float
    slope: float
    scatter: float  # of log strength, within the laboratory that it was fitted in
    weakest_kpa: float  # of the mixes that it was fitted on
    strongest_kpa: float

    def log_modulus(self, strength_kpa: float) -> float:
        """log10 |E*| in MPa that a strength stands for. Beyond the strengths tested, the line is half trusted."""
        return float((np.log10(strength_kpa) - self.intercept) / self.slope) - self.untrusted(strength_kpa)

    def untrusted(self, strength_kpa: float) -> float:
        """Half of the change in log |E*| that is extrapolated. It goes into the interval, and not the prediction."""
        nearest_kpa = np.clip(strength_kpa, self.weakest_kpa, self.strongest_kpa)
        return float(np.log10(strength_kpa / nearest_kpa) / self.slope / 2)

    def warnings(self, strength_kpa: float, system: System = "SI") -> list[str]:
        """Nothing for a usual strength. One that is weaker than any fitted is common, and only counts for less."""
        declared = quantity(STRENGTH)
        if _WEAKEST_USUAL_KPA <= strength_kpa <= self.strongest_kpa:
            return []
        tested = declared.span(self.weakest_kpa, self.strongest_kpa, system)
        return [
            f"The tensile strength is outside the {tested} that its relation to the modulus rests on. "
            "It counts for less, and the interval is wider. Check its unit."
        ]

    @property
    def noise(self) -> float:
        """The standard deviation of that, in any laboratory."""
        return float(np.hypot(self.scatter, _BETWEEN_LABS) / self.slope)


RELATION = record(
    StrengthRelation,
    temperature_c=NUMBER,
    frequency_hz=NUMBER,
    intercept=NUMBER,
    slope=NUMBER,
    scatter=NUMBER,
    weakest_kpa=NUMBER,
    strongest_kpa=NUMBER,
)


@cache
def shipped_relation() -> StrengthRelation:
    """As `models/refit.py` fitted it."""
    return RELATION.read(json.loads(RELATION_FILE.read_bytes()), {})
