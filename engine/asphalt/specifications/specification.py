"""A specification's limits, as data: M 323 as shipped, or an agency's own."""

import math
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from ...documents import Id, Part, load
from ...errors import InputError
from ...glossary import label, sieve_opening

FATIGUE_LIMIT_KPA = 5000.0  # AASHTO M 320: G* sin δ of PAV residue, at 10 rad/s and the intermediate temperature
SHIPPED_SPECIFICATIONS = ("m323",)
SIZES_MM = (37.5, 25.0, 19.0, 12.5, 9.5, 4.75)
LIMITABLE = ("va_pct", "vma_pct", "vfa_pct", "vbe_pct", "pb_pct", "pbe_pct", "dust_ratio", "rap_pct")  # and any sieve


def _standard_size(nmas_mm: float) -> float:
    if nmas_mm not in SIZES_MM:
        raise ValueError(f"the sizes are {', '.join(f'{size:g}' for size in SIZES_MM)} mm")
    return nmas_mm


Nmas = Annotated[float, AfterValidator(_standard_size)]


class Limit(NamedTuple):
    """The range allowed for one quantity, in that quantity's unit. An open end is infinite."""

    rule: str  # the name of the quantity that it limits
    low: float = -math.inf
    high: float = math.inf
    unconfirmed: bool = False


_USUAL_DESIGN_VOIDS = Limit("va_pct", 3.5, 4.5)  # the 4.0% of AASHTO M 323, with half a point either side


class Rule(Part):
    """A limit as a file states it. It applies from its traffic until a later rule on the quantity takes over."""

    on: str
    from_esals_million: float = Field(default=0, ge=0)
    low: float | None = Field(default=None, ge=0, le=100)
    high: float | None = Field(default=None, ge=0, le=100)
    unconfirmed: bool = False

    @property
    def limit(self) -> Limit:
        """The range allowed. A minimum of zero limits nothing, so it counts as none."""
        low = self.low or -math.inf
        high = math.inf if self.high is None else self.high
        return Limit(self.on, low, high, self.unconfirmed)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if self.on not in LIMITABLE and not sieve_opening(self.on):
            raise ValueError(f"{self.on} is neither a sieve nor one of {', '.join(LIMITABLE)}")
        if self.limit.low > self.limit.high:
            raise ValueError(f"the least {label(self.on)} is above the most")
        return self


class Size(Part):
    """The limits for one nominal maximum aggregate size."""

    nmas_mm: Nmas
    rules: tuple[Rule, ...] = Field(min_length=1, max_length=200)
    restricted_zone: dict[str, tuple[float, float]] = {}  # the least and most % passing, by opening in mm
    zone_is_unconfirmed: bool = False

    def limits(self, esals_million: float) -> list[Limit]:
        """The limits in force at this design traffic, in the order in which the rules first name them."""
        if not 0 <= esals_million <= 1000:
            raise InputError(f"Traffic is {esals_million:,.10g} million ESALs. It must be from 0 to 1,000 million.")
        reached = [rule for rule in self.rules if rule.from_esals_million <= esals_million]
        by_traffic = sorted(reached, key=lambda rule: rule.from_esals_million)
        in_force = {rule.on: rule for rule in by_traffic}  # a later rule replaces an earlier one
        quantities = dict.fromkeys(rule.on for rule in reached)
        return [in_force[name].limit for name in quantities]

    def control_points(self, esals_million: float) -> dict[float, Limit]:
        """The limits on % passing, by the sieve's opening in mm."""
        points = {}
        for limit in self.limits(esals_million):
            if opening := sieve_opening(limit.rule):
                points[opening] = limit
        return points

    def design_voids(self, esals_million: float) -> Limit:
        """The air voids, in %, at which the limits on VMA and VFA apply."""
        for limit in self.limits(esals_million):
            if limit.rule == "va_pct":
                return limit
        return _USUAL_DESIGN_VOIDS

    @model_validator(mode="after")
    def _has_no_repeats(self) -> Self:
        keys = [(rule.on, rule.from_esals_million) for rule in self.rules]
        for name, traffic in keys:
            if keys.count((name, traffic)) > 1:
                raise ValueError(f"{label(name)} is limited twice at the same traffic")
        return self


class Specification(Part):
    """A named set of limits, for one or more sizes of mix."""

    name: str = Field(min_length=1, max_length=100)
    sizes: tuple[Size, ...] = Field(min_length=1, max_length=len(SIZES_MM))
    id: Id = ""

    def covers(self, nmas_mm: float) -> bool:
        """Whether it has limits for this nominal maximum aggregate size."""
        return any(size.nmas_mm == nmas_mm for size in self.sizes)

    def size(self, nmas_mm: float) -> Size:
        """The limits for this nominal maximum aggregate size. One that it does not cover is refused."""
        for size in self.sizes:
            if size.nmas_mm == nmas_mm:
                return size
        covered = ", ".join(f"{size.nmas_mm:g}" for size in self.sizes)
        raise InputError(f"NMAS is {nmas_mm:g} mm. {self.name} covers {covered} mm.")


def load_specification(content: bytes) -> Specification:
    """The specification in a TOML file, given the file's bytes."""
    return load(Specification, content, "specification")


@cache
def shipped_specification(key: str) -> Specification:
    """One of `SHIPPED_SPECIFICATIONS`, from the file of that name."""
    return load_specification(Path(__file__).with_name(f"{key}.toml").read_bytes())


def m323() -> Specification:
    """The Superpave limits of AASHTO M 323."""
    return shipped_specification("m323")
