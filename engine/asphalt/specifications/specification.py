"""A specification's limits, as data: those that ship, or an agency's own."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from ...documents import Id, Part, load
from ...errors import InputError
from ...glossary import label, sieve_name, sieve_opening
from ...units import System
from ..gradation import nearest
from .rules import Limit as Limit
from .rules import Rule, Traffic, checked_traffic, in_force, without_repeats

FATIGUE_LIMIT_KPA = 5000.0  # AASHTO M 320: G* sin δ of PAV residue, at 10 rad/s and the intermediate temperature
SHIPPED_SPECIFICATIONS = ("m323", "m323-deep", "marshall", "morth", "sma")
SIZES_MM = (37.5, 25.0, 19.0, 12.5, 9.5, 4.75)  # those of AASHTO M 323
_NMAS_RANGE_MM = (2, 53)
_USUAL_DESIGN_VOIDS = Limit("va_pct", 3.5, 4.5)  # the 4.0% of AASHTO M 323, with half a point either side

Method = Literal["superpave", "marshall", "sma"]
METHODS: dict[Method, str] = {"superpave": "Superpave", "marshall": "Marshall", "sma": "Stone matrix asphalt"}


def _possible_size(nmas_mm: float) -> float:
    smallest, largest = _NMAS_RANGE_MM
    if not smallest <= nmas_mm <= largest:
        raise ValueError(f"NMAS is {nmas_mm:g} mm, and must be from {smallest} to {largest} mm")
    return nmas_mm


Nmas = Annotated[float, AfterValidator(_possible_size)]
Rules = Annotated[tuple[Rule, ...], Field(max_length=200), AfterValidator(without_repeats)]
Count = Annotated[int, Field(ge=1, le=1000)]


class Size(Part):
    """The limits for one nominal maximum aggregate size."""

    nmas_mm: Nmas
    label: str = Field(default="", max_length=40)  # the agency's name for the mix, such as BC-2
    rules: Rules = ()
    restricted_zone: dict[str, tuple[float, float]] = {}  # the least and most % passing, by opening in mm
    zone_is_unconfirmed: bool = False

    def title(self, system: System = "SI") -> str:
        """Such as 12.5 mm, or BC-2 (13.2 mm)."""
        sieve = sieve_name(self.nmas_mm, system)
        return f"{self.label} ({sieve})" if self.label else sieve

    def limits(self, esals_million: float) -> list[Limit]:
        """The limits in force at this design traffic, in the order in which the rules first name them."""
        return in_force(self.rules, esals_million)

    def control_points(self, esals_million: float) -> dict[float, Limit]:
        """The limits on % passing, by the sieve's opening in mm."""
        points = {}
        for limit in self.limits(esals_million):
            if opening := sieve_opening(limit.rule):
                points[opening] = limit
        return points

    def design_voids(self, esals_million: float) -> Limit:
        """The air voids, in %, at which the limits on VMA and VFA apply."""
        return voids_among(self.limits(esals_million))

    @model_validator(mode="after")
    def _has_a_zone_of_sieves(self) -> Self:
        if not all(sieve_opening(f"passing_{opening}") for opening in self.restricted_zone):
            raise ValueError("the restricted zone must be given by sieve openings in mm")
        return self


def voids_among(limits: list[Limit]) -> Limit:
    """The limit on air voids, or the usual one where there is none."""
    return next((limit for limit in limits if limit.rule == "va_pct"), _USUAL_DESIGN_VOIDS)


class Compaction(Part):
    """How specimens are compacted, from this traffic until a later row takes over."""

    from_esals_million: Traffic = 0
    nini: Count | None = None  # gyrations
    ndes: Count | None = None
    nmax: Count | None = None
    blows: Count | None = None  # of the Marshall hammer, on each face
    unconfirmed: bool = False

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if not self.ndes and not self.blows:
            raise ValueError("give Ndes or the number of blows")
        gyrations = [count for count in (self.nini, self.ndes, self.nmax) if count]
        if gyrations != sorted(set(gyrations)):
            raise ValueError("the gyrations must rise from Nini to Ndes to Nmax")
        return self


class Specification(Part):
    """A named set of limits, for one or more sizes of mix."""

    name: str = Field(min_length=1, max_length=100)
    method: Method = "superpave"
    design_va_pct: float = Field(default=4.0, ge=1, le=25)
    vma_follows_voids: bool = False  # the minimum VMA moves point for point with the voids, as in MS-2
    compaction: tuple[Compaction, ...] = Field(default=(), max_length=20)
    tolerances: dict[str, Annotated[float, Field(gt=0, le=50)]] = {}  # either side of a job-mix target, by column
    rules: Rules = ()  # for every size that has none of its own on the quantity
    sizes: tuple[Size, ...] = Field(min_length=1, max_length=30)  # each with only its own rules: see `size`
    id: Id = ""

    def covers(self, nmas_mm: float) -> bool:
        """Whether it has limits for this nominal maximum aggregate size."""
        return any(size.nmas_mm == nmas_mm for size in self.sizes)

    def nearest_size(self, nmas_mm: float) -> float:
        """The NMAS, in mm, of its size that is nearest to this one: MoRTH's 13.2 mm for 12.5 mm."""
        return nearest(nmas_mm, [size.nmas_mm for size in self.sizes])

    def own_size(self, nmas_mm: float) -> Size:
        """A size as it is stated, without the rules that every size shares. One that is not covered is refused."""
        for size in self.sizes:
            if size.nmas_mm == nmas_mm:
                return size
        covered = ", ".join(f"{size.nmas_mm:g}" for size in self.sizes)
        raise InputError(f"NMAS is {nmas_mm:g} mm. {self.name} covers {covered} mm.")

    def size(self, nmas_mm: float) -> Size:
        """All the limits for this nominal maximum aggregate size: its own, and those that every size shares."""
        size = self.own_size(nmas_mm)
        return size.model_copy(update={"rules": _amended(self.rules, size.rules)})

    def only(self, nmas_mm: float) -> "Specification":
        """Cut down to one size, which then applies to any mix."""
        return self.model_copy(update={"sizes": (self.own_size(nmas_mm),)})

    def limits(self, nmas_mm: float | None, esals_million: float) -> list[Limit]:
        """The limits in force at this traffic. With no size, they are those that every size shares."""
        return in_force(self.size(nmas_mm).rules if nmas_mm else self.rules, esals_million)

    def design_voids_pct(self, nmas_mm: float | None, esals_million: float) -> float:
        """The air voids of the optimum. A size whose limits rule out the stated voids aims at their middle."""
        for name, low, high, _ in self.limits(nmas_mm, esals_million):
            if name == "va_pct" and not low <= self.design_va_pct <= high:
                ends = [end for end in (low, high) if 0 < end < 100]
                return sum(ends) / len(ends) if ends else self.design_va_pct
        return self.design_va_pct

    def compaction_at(self, esals_million: float) -> Compaction | None:
        """The gyrations or blows for this design traffic, where the specification gives them."""
        reached = [row for row in self.compaction if row.from_esals_million <= checked_traffic(esals_million)]
        return max(reached, key=lambda row: row.from_esals_million, default=None)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        sizes = [size.nmas_mm for size in self.sizes]
        if twice := next((size for size in sizes if sizes.count(size) > 1), None):
            raise ValueError(f"the {twice:g} mm size is given twice")
        if len({row.from_esals_million for row in self.compaction}) < len(self.compaction):
            raise ValueError("the compaction is given twice for the same traffic")
        for name in self.tolerances:
            if name != "pb_pct" and not sieve_opening(name):
                raise ValueError(f"a tolerance is for a sieve or the binder content, and {label(name)} is neither")
        return self


def _amended(rules: tuple[Rule, ...], amendments: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """The amendments, and then the rules on any other quantity."""
    amended = {rule.on for rule in amendments}
    return (*amendments, *(rule for rule in rules if rule.on not in amended))


def load_specification(content: bytes) -> Specification:
    """The specification in a TOML file, given the file's bytes."""
    return load(Specification, content, "specification")


class _Amendment(Part):
    """A shipped specification that is another with a few shared rules replaced."""

    name: str
    rules: Rules


@cache
def shipped_specification(key: str) -> Specification:
    """One of `SHIPPED_SPECIFICATIONS`, from the file of that name. Its id is its key, or empty for M 323."""
    content = Path(__file__).with_name(f"{key}.toml").read_bytes()
    if key == "m323-deep":
        amendment = load(_Amendment, content, "specification")
        rules = _amended(m323().rules, amendment.rules)
        return m323().model_copy(update={"id": key, "name": amendment.name, "rules": rules})
    return load_specification(content).model_copy(update={"id": "" if key == "m323" else key})


def m323() -> Specification:
    """The Superpave limits of AASHTO M 323."""
    return shipped_specification("m323")
