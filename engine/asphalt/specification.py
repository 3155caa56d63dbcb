"""A specification's limits, read from its data file."""

import math
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..glossary import sieve_column

FATIGUE_LIMIT_KPA = 5000.0  # AASHTO M 320: G* sin δ of PAV residue, at 10 rad/s and the intermediate temperature


class Limit(NamedTuple):
    rule: str  # the name of the quantity that it limits
    low: float = -math.inf
    high: float = math.inf
    unconfirmed: bool = False


@dataclass(frozen=True)
class Size:
    """The limits for one nominal maximum aggregate size."""

    nmas_mm: float
    control_points: dict[str, list[float]]
    min_vma_pct: float
    va_pct: list[float]
    vfa_pct: list[list[float]]
    dust_ratio: list[list[float]]
    restricted_zone: dict[str, list[float]] = field(default_factory=dict)
    unconfirmed: list[list[str | float]] = field(default_factory=list)

    def limits(self, esals_million: float) -> list[Limit]:
        if not 0 <= esals_million < math.inf:
            raise InputError(f"Traffic is {esals_million:g} million ESALs. It must be zero or more.")
        steps = {sieve_column(float(opening)): [[0, *band]] for opening, band in self.control_points.items()}
        steps |= {"va_pct": [[0, *self.va_pct]], "vma_pct": [[0, self.min_vma_pct, math.inf]]}
        steps |= {"vfa_pct": self.vfa_pct, "dust_ratio": self.dust_ratio}
        in_force = {rule: max(step for step in bands if step[0] <= esals_million) for rule, bands in steps.items()}
        return [
            Limit(rule, low or -math.inf, high, [rule, start] in self.unconfirmed)
            for rule, (start, low, high) in in_force.items()
        ]


@dataclass(frozen=True)
class Specification:
    name: str
    sizes: tuple[Size, ...]

    def size(self, nmas_mm: float) -> Size:
        for size in self.sizes:
            if size.nmas_mm == nmas_mm:
                return size
        covered = ", ".join(f"{size.nmas_mm:g}" for size in self.sizes)
        raise InputError(f"NMAS is {nmas_mm:g} mm. {self.name} covers {covered} mm.")


def m323() -> Specification:
    document = tomllib.loads(Path(__file__).with_name("m323.toml").read_text("utf-8"))
    return Specification(document["name"], tuple(Size(**size) for size in document["sizes"]))
