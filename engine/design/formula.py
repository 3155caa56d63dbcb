"""A job-mix formula: the mix as it is submitted, with every figure's basis, limits and verdict. It has no prices."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from ..asphalt.specifications.rounding import reported_decimals
from ..asphalt.specifications.specification import Compaction
from ..asphalt.specifications.verdicts import Basis
from ..glossary import quantity, sieve_opening
from ..quantities.rounding import half_up

# What only the user can say, with each one's heading
PARTICULARS = MappingProxyType({
    "producer": "Producer", "plant": "Plant", "laboratory": "Laboratory", "project": "Project", "agency": "Agency",
    "date": "Date", "number": "Formula number", "binder_supplier": "Binder supplier", "additives": "Additives",
    "compaction": "Compaction", "remarks": "Remarks",
})  # fmt: skip


@dataclass(frozen=True)
class Figure:
    """One quantity of the mix, in the engine's unit. One that no rule limits has no verdict."""

    name: str
    value: float = math.nan
    basis: Basis = "measured"
    low: float = math.nan
    high: float = math.nan
    margin: float = math.nan  # inside the nearer limit
    verdict: str = ""  # as `check` words it
    is_unconfirmed: bool = False  # its limit is
    note: str = ""  # why it is missing, estimated or not judged
    is_own_limit: bool = False  # the designer's or a usual one, and not the specification's
    is_at_least: bool = False  # as an inflection point that some specimen never reached
    passes: float = math.nan  # at which a rut is read


@dataclass(frozen=True)
class Sieve:
    """The target % passing one sieve, and the points by which production may differ from it."""

    target: Figure
    tolerance: float = math.nan
    is_tolerance_typed: bool = False  # otherwise it is the specification's

    @property
    def opening_mm(self) -> float:
        """The sieve's opening."""
        return sieve_opening(self.target.name) or math.nan

    @property
    def decimals(self) -> int:
        """A gradation is reported to a whole per cent, and to 0.1 at 0.075 mm."""
        return reported_decimals(self.target.name)

    @property
    def production_range(self) -> tuple[float, float]:
        """About the target as it is reported, and within 0 to 100%. Both ends are NaN without a tolerance."""
        target = half_up(self.target.value, self.decimals)
        if math.isnan(target + self.tolerance):
            return math.nan, math.nan
        return max(target - self.tolerance, 0.0), min(target + self.tolerance, 100.0)

    @property
    def reaches_past_limits(self) -> bool:
        """Whether production could be within its tolerance and yet outside the specification."""
        least, most = (half_up(end, 6) for end in self.production_range)
        return bool(least < self.target.low or most > self.target.high)


@dataclass(frozen=True)
class Material:
    """A stockpile in the blend. Its share is % of the dry aggregate."""

    name: str
    source: str
    share_pct: float
    gsb: float
    absorption_pct: float = math.nan
    pb_pct: float = math.nan  # of RAP
    binder_grade: str = ""
    moisture_pct: float = math.nan  # of the dry mass


@dataclass(frozen=True)
class Formula:
    """All that is printed on the sheet."""

    name: str
    is_simulated: bool  # some of its results are
    is_illustrative: bool  # its stockpiles are the example plant's
    particulars: Mapping[str, str]  # what the user typed of the producer, the plant and the job
    specification: str
    nmas_mm: float | None
    esals_million: float
    size_label: str  # such as BC-2, where the specification names its sizes
    compaction: Compaction | None
    materials: tuple[Material, ...]
    sieves: tuple[Sieve, ...]  # coarsest first
    virgin_grade: str
    blended_grade: str  # estimated, and empty without RAP
    figures: tuple[Figure, ...]  # all but the sieves
    binder_tolerance: float = math.nan  # in % of the mix
    is_binder_tolerance_typed: bool = False
    cautions: tuple[str, ...] = ()  # what whoever signs must know, such as an optimum that was not reached
    disclosures: tuple[str, ...] = ()  # how the figures were arrived at, such as replicates that were left out

    @property
    def pb_pct(self) -> float:
        """The design binder content as it is stated, in % of the mix. NaN until there is one."""
        binder = next(figure for figure in self.figures if figure.name == "pb_pct")
        return float(quantity(binder.name).rounded(binder.value))

    @property
    def every_figure(self) -> tuple[Figure, ...]:
        """The sieves' targets, and then the other figures."""
        return (*(sieve.target for sieve in self.sieves), *self.figures)

    def with_verdict(self, verdict: str) -> list[Figure]:
        """The figures that have this verdict."""
        return [figure for figure in self.every_figure if figure.verdict == verdict]
