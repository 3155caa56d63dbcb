"""The tables within a brief: its targets, its binders, a trial batch, and an existing mix."""

from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from ..asphalt import trial_estimates
from ..asphalt.binders.binder import NamedBinder
from ..asphalt.binders.grades import parse_grade
from ..documents import Part, within
from ..glossary import MODULUS
from ..quantities.rounding import half_up
from .stockpiles import BySieve, Percent

Modulus = Annotated[float, within(MODULUS)]
Voids = Annotated[float, within("va_pct")]
BinderContent = Annotated[float, within("pb_pct")]
Price = Annotated[float, Field(ge=0)]


class Target(Part):
    """A modulus to aim at, or to stay above or below, at one temperature and frequency."""

    temperature_c: Annotated[float, within("temperature_c")] | None = None
    frequency_hz: Annotated[float, within("frequency_hz")] | None = None
    e_star_mpa: Modulus | None = None
    min_mpa: Modulus | None = None
    max_mpa: Modulus | None = None
    tolerance_pct: float | None = Field(default=None, gt=0, lt=100)  # in place of the brief's
    va_pct: Voids | None = None  # in place. The checks stay at design voids.

    def window(self, tolerance_pct: float) -> tuple[float, float]:
        """The least and the most that meet it, in MPa."""
        low = self.min_mpa or 1e-3
        high = self.max_mpa or 1e9
        if self.e_star_mpa is None:
            return low, high
        share = (self.tolerance_pct or tolerance_pct) / 100
        return max(low, self.e_star_mpa * (1 - share)), min(high, self.e_star_mpa * (1 + share))

    @property
    def moduli(self) -> list[float]:
        """Whichever of the minimum, the aim and the maximum are given, in that order."""
        return [value for value in (self.min_mpa, self.e_star_mpa, self.max_mpa) if value]


class BinderPart(Part):
    """What a brief says of its binders: their prices, limits and test results."""

    own: tuple[NamedBinder, ...] = ()  # which `binder_grades` may name
    gb: Annotated[float, within("gb")] = 1.03
    cost_per_tonne: Price | None = None
    costs: dict[str, Price] = {}  # of the grades that cost something else
    max_replacement_pct: Percent = 100
    required_grade: str | None = None  # which the blend of virgin and RAP binder must meet
    free: bool = False  # the paper's form: |G*| and δ are searched, and there is no grade, temperature or frequency
    max_g_sin_delta_kpa: float | None = Field(default=None, gt=0)
    idle_g_sin_delta_kpa: float | None = Field(default=None, gt=0)  # a limit that a project keeps under another goal
    pav_g_sin_delta_kpa: dict[str, Annotated[float, within("pav_g_sin_delta_kpa")]] = {}

    def named(self, name: str) -> NamedBinder:
        """One of the user's own binders, or else the standard grade of that name."""
        return next((each for each in self.own if each.name == name), None) or NamedBinder.of_grade(name)

    def cost_of(self, name: str) -> float | None:
        """A binder's price per tonne, or None if there is none."""
        return self.costs.get(name, self.cost_per_tonne)

    @field_validator("required_grade")
    @classmethod
    def _is_a_grade(cls, text: str | None) -> str | None:
        return parse_grade(text).name if text else None

    @field_validator("costs", "pav_g_sin_delta_kpa")
    @classmethod
    def _by_standard_name(cls, values: dict[str, float], info: ValidationInfo) -> dict[str, float]:
        own = {each.name for each in info.data.get("own", ())}
        return {name if name in own else parse_grade(name).name: value for name, value in values.items()}


class Trial(Part):
    """What a trial batch was made of, and what it measured."""

    shares: dict[str, Percent]
    pb_pct: BinderContent
    va_pct: Voids
    vma_pct: Annotated[float, within("vma_pct")]
    binder_grade: str | None = None  # the first of the brief's, unless stated
    max_shift_pct: Percent = 5  # how far any share may move from it

    def binder_for(self, design_va_pct: float) -> float:
        """The binder content, in % of the mix, that should bring the batch to the design voids (AASHTO R 35)."""
        return float(half_up(trial_estimates.binder_at_design(self.pb_pct, self.va_pct, design_va_pct), 1))

    def vma_for(self, design_va_pct: float) -> float:
        """The VMA, in %, that it should then have (AASHTO R 35)."""
        return round(float(trial_estimates.vma_at_design(self.vma_pct, self.va_pct, design_va_pct)), 6)


class Existing(Part):
    """The mix to stay closest to."""

    passing: BySieve = {}
    shares: dict[str, Percent] = {}
    pb_pct: BinderContent | None = None
    binder_grade: str | None = None  # of its virgin binder
    rap_pct: Percent | None = None  # where it has no shares to say so
