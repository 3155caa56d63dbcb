"""The design brief, and its TOML file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from .. import HOME
from ..asphalt.binders.grades import grade_temperatures
from ..asphalt.gradation import neighbour
from ..asphalt.specifications.specification import Limit, Nmas, Size, Specification, m323
from ..documents import Part, load, make, within
from ..errors import InputError
from ..glossary import SIEVES, quantity, sieve_column, sieve_opening
from ..what_if.property_models import why_not_offered
from .brief_parts import BinderPart, Existing, Target, Trial, Voids
from .property_limits import MOST_PROPERTY_LIMITS, PropertyLimit
from .stockpiles import MOST_STOCKPILES, Stockpile

EXAMPLE_PLANT = HOME / "sample_data" / "illustrative_plant.toml"
USUAL_CONTROL_PCT = 80.0
SHARES_APART_PCT = 0.11  # how far a batch's shares may add up from 100
_USUAL_CONDITION = Target(temperature_c=20, frequency_hz=10)

# What a target lacks, as a page says it and as a file spells it
_IN_WORDS = {"condition": "a temperature and a frequency", "modulus": "a target modulus, a minimum or a maximum"}
_AS_KEYS = {"condition": "temperature_c and frequency_hz", "modulus": "e_star_mpa, min_mpa or max_mpa"}


class Brief(Part):
    """What is wanted of a mix, and what it may be made of."""

    goal: Literal["target", "stiffest", "cheapest", "closest", "trials"] = "target"
    nmas_mm: Nmas
    esals_million: float = Field(ge=0, le=1000)
    binder: BinderPart = BinderPart()
    binder_grades: tuple[str, ...] = Field(default=("PG 64-22",), min_length=1, max_length=12)
    va_pct: Voids = 4.0
    designs: int = Field(default=5, ge=1, le=20)
    gsb: Annotated[float, within("gsb")] = 2.65
    gse: Annotated[float, within("gse")] = 2.70
    tolerance_pct: float = Field(default=5.0, gt=0, lt=100)
    vma_margin: float = Field(default=0.5, ge=0, le=5)
    strict: bool = False
    seed: int = Field(default=0, ge=0)
    targets: tuple[Target, ...] = Field(default=(), max_length=8)
    properties: tuple[PropertyLimit, ...] = Field(default=(), max_length=MOST_PROPERTY_LIMITS)
    min_share_pct: float = Field(default=5.0, ge=0, le=50)  # a bin gives nothing or at least this. Fillers are exempt.
    max_bins: int | None = Field(default=None, ge=1)  # fillers and RAP count
    min_control_pct: float = Field(default=USUAL_CONTROL_PCT, ge=0, le=99)  # of staying within the control points
    # Set by the search where no blend has the usual chance: the minimum in its place, on truckloads as reported
    eased_control_pct: float | None = Field(default=None, ge=0, le=USUAL_CONTROL_PCT)
    locked: dict[str, float] = {}
    stockpiles: tuple[Stockpile, ...] = Field(default=(), max_length=MOST_STOCKPILES)
    trial: Trial | None = None
    batches: tuple[Trial, ...] = Field(default=(), max_length=200)  # further ones, which refine the trial's estimates
    existing: Existing | None = None
    specification: Specification | None = None

    @property
    def standard(self) -> Specification:
        """The specification to meet: the brief's own, or else AASHTO M 323."""
        return self.specification or m323()

    @property
    def size(self) -> Size:
        """The specification's rules for this NMAS."""
        return self.standard.size(self.nmas_mm)

    @property
    def control_points(self) -> dict[float, Limit]:
        """The limits on % passing, by opening in mm. A specification with none would let any blend be of this size.

        AASHTO M 323's then stand in, or else the two limits that define the NMAS.
        """
        if own := self.size.control_points(self.esals_million):
            return own
        if m323().covers(self.nmas_mm):
            return m323().size(self.nmas_mm).control_points(self.esals_million)
        finer_mm = neighbour(self.nmas_mm, -1)
        return {
            self.nmas_mm: Limit(sieve_column(self.nmas_mm), 90, 100),
            finer_mm: Limit(sieve_column(finer_mm), high=90),
        }

    @property
    def rounds_truckloads(self) -> bool:
        """Whether a truckload is rounded, as agencies report it, before it is held to the control points."""
        return self.eased_control_pct is not None and self.min_control_pct == USUAL_CONTROL_PCT

    @property
    def control_pct(self) -> float:
        """The minimum chance of staying within the control points that is in force."""
        return (self.eased_control_pct or 0.0) if self.rounds_truckloads else self.min_control_pct

    @property
    def conditions(self) -> tuple[Target, ...]:
        """Where |E*| is reported: at the targets, or at 20 °C and 10 Hz if there are none."""
        return self.targets or (_USUAL_CONDITION,)

    @property
    def seeks_stiffness(self) -> bool:
        """Whether the modulus has a say in the designs. If not, it is only reported, and the model limits nothing."""
        return self.goal in ("target", "stiffest") or any(target.moduli for target in self.targets)

    @property
    def required_grade(self) -> str | None:
        """The grade that the road needs.

        If none is given and there is RAP to blend, it is the offered one whose low grade is warmest.
        """
        if self.binder.free:
            return None
        if self.binder.required_grade or not any(pile.pb_pct for pile in self.stockpiles):
            return self.binder.required_grade

        def demand(name: str) -> tuple[float, float]:
            high_c, low_c = self.binder.named(name).temperatures
            return -low_c, high_c

        return min(self.binder_grades, key=demand)

    @property
    def required_c(self) -> tuple[float, float] | None:
        """The high and low of the required grade, in °C."""
        if self.required_grade is None:
            return None
        if self.binder.required_grade:
            return grade_temperatures(self.required_grade)
        return self.binder.named(self.required_grade).temperatures

    @property
    def has_costs(self) -> bool:
        """Whether there are stockpiles, and every one of them and every binder has a price."""
        costs = [pile.cost_per_tonne for pile in self.stockpiles] + list(map(self.binder.cost_of, self.binder_grades))
        return bool(self.stockpiles) and None not in costs

    @property
    def is_illustrative(self) -> bool:
        """Whether the stockpiles' names and gradations are those of the example plant, which is not a real one."""
        own, example = ([(pile.name, pile.passing) for pile in each.stockpiles] for each in (self, example_brief()))
        return own == example

    @property
    def fault(self) -> str:
        """What keeps it from being searched, or nothing. A brief that is being edited may have one."""
        return next(self._faults(_IN_WORDS), "")

    def complete(self) -> "Brief":
        """Itself, if it can be searched."""
        if fault := next(self._faults(_AS_KEYS), ""):
            raise InputError(f"The brief is not valid: {fault}.")
        return self

    def changed(self, **fields: Any) -> "Brief":
        """With other values for some fields. Raises InputError if the result could not be searched."""
        return make_brief(dict(self) | fields)

    def renamed(self, stockpiles: dict[str, str], binders: dict[str, str]) -> "Brief":
        """With new names for some materials, wherever it uses them. Each dictionary goes from old name to new."""

        def with_new_names(blend: Trial | Existing | None) -> Trial | Existing | None:
            if blend is None:
                return None
            grade = blend.binder_grade and binders.get(blend.binder_grade, blend.binder_grade)
            return blend.model_copy(update={"shares": rekeyed(blend.shares, stockpiles), "binder_grade": grade})

        binder = {
            "own": tuple(replace(each, name=binders.get(each.name, each.name)) for each in self.binder.own),
            "costs": rekeyed(self.binder.costs, binders),
            "pav_g_sin_delta_kpa": rekeyed(self.binder.pav_g_sin_delta_kpa, binders),
        }
        piles = (pile.model_copy(update={"name": stockpiles.get(pile.name, pile.name)}) for pile in self.stockpiles)
        fields = {
            "stockpiles": tuple(piles),
            "binder": self.binder.model_copy(update=binder),
            "binder_grades": tuple(binders.get(name, name) for name in self.binder_grades),
            "trial": with_new_names(self.trial),
            "batches": tuple(map(with_new_names, self.batches)),
            "existing": with_new_names(self.existing),
        }
        return self.model_copy(update=fields)

    def without_ids(self) -> "Brief":
        """As it stands outside any project."""
        own = tuple(replace(each, id="") for each in self.binder.own)
        fields = {
            "stockpiles": tuple(pile.model_copy(update={"id": ""}) for pile in self.stockpiles),
            "binder": self.binder.model_copy(update={"own": own}),
            "specification": self.specification and self.specification.model_copy(update={"id": ""}),
        }
        return self.model_copy(update=fields)

    @model_validator(mode="before")
    @classmethod
    def _cheapest_without_targets(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and not fields.get("targets"):
            return {"goal": "cheapest"} | fields
        return fields

    @field_validator("binder_grades")
    @classmethod
    def _standard_names(cls, names: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        return tuple(dict.fromkeys(info.data.get("binder", BinderPart()).named(name).name for name in names))

    @field_validator("locked")
    @classmethod
    def _can_be_locked(cls, locked: dict[str, float]) -> dict[str, float]:
        for name, value in locked.items():
            if name not in ("pb_pct", "vma_pct") and sieve_opening(name) not in SIEVES:
                raise ValueError(f"{name} is not pb_pct, vma_pct or a sieve such as passing_4.75")
            quantity(name).checked(value)
        return locked

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        names = [pile.name for pile in self.stockpiles]
        if len(set(names)) < len(names):
            raise ValueError("two stockpiles have the same name")
        if len({each.name for each in self.properties}) < len(self.properties):
            raise ValueError("two models limit the same property")
        for batch in filter(None, (self.trial, *self.batches)):
            if abs(sum(batch.shares.values()) - 100) > SHARES_APART_PCT:
                raise ValueError("the trial batch's shares must add up to 100")
            if batch.vma_pct < batch.va_pct + 2:
                raise ValueError("the trial batch's VMA must be above its air voids")
        return self

    def _faults(self, wording: dict[str, str]) -> Iterator[str]:
        if not self.standard.covers(self.nmas_mm):
            covered = ", ".join(f"{size.nmas_mm:g}" for size in self.standard.sizes)
            yield f"NMAS is {self.nmas_mm:g} mm. {self.standard.name} covers {covered} mm"
        for refusal in filter(None, (why_not_offered(each.model) for each in self.properties)):
            yield refusal[0].lower() + refusal[1:].removesuffix(".")
        if self.goal == "target" and not self.targets:
            yield "mixes that meet the targets need a target"
        for number, target in enumerate(self.targets, 1):
            gives_only_the_condition = self.goal != "target" and number == 1
            if not self.binder.free and None in (target.temperature_c, target.frequency_hz):
                yield f"target {number} needs {wording['condition']}"
            if not target.moduli and not gives_only_the_condition:
                yield f"target {number} needs {wording['modulus']}"
            if target.moduli != sorted(target.moduli):
                yield f"in target {number}, the minimum, the target and the maximum must rise in that order"
        if self.gse < self.gsb:
            yield f"Gse ({self.gse:g}) cannot be below Gsb ({self.gsb:g})"
        if self.binder.free and (len(self.targets) > 1 or self.stockpiles):
            yield "with |G*| and δ free there can be one target, and no stockpiles"
        if self.goal == "cheapest" and not self.has_costs:
            yield "the cheapest mix needs stockpiles, and the cost of each one and of the binder"
        if self.goal == "trials" and not self.stockpiles:
            yield "trial blends need stockpiles"
        if self.goal == "closest" and not (self.existing and (self.existing.passing or self.existing.shares)):
            yield "the closest mix needs the gradation or the shares of an existing one to be close to"
        names = {pile.name for pile in self.stockpiles}
        shared = [name for blend in (self.trial, *self.batches, self.existing) if blend for name in blend.shares]
        if unknown := [name for name in shared if name not in names]:
            yield f"there is no stockpile named {', '.join(unknown)}"


def rekeyed(values: dict[str, float], new_keys: dict[str, str]) -> dict[str, float]:
    """The same values, under new keys where there are any."""
    return {new_keys.get(key, key): value for key, value in values.items()}


def make_brief(fields: dict[str, Any]) -> Brief:
    """A brief that can be searched, from the keys of its file."""
    return make(Brief, fields, "brief").complete()


def load_brief(content: bytes) -> Brief:
    """A brief that can be searched, from its file's content."""
    return load(Brief, content, "brief").complete()


@cache
def example_brief() -> Brief:
    """The illustrative plant's brief."""
    return load_brief(EXAMPLE_PLANT.read_bytes())
