"""The design brief, and its TOML file."""

import tomllib
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..asphalt.grades import parse_grade
from ..asphalt.specification import m323
from ..errors import InputError
from ..glossary import MODULUS, quantity


def _within(name: str) -> AfterValidator:
    low, high = quantity(name).limits

    def checked(value: float) -> float:
        if not low <= value <= high:
            raise ValueError(f"{value:g} is not from {low:g} to {high:g}")
        return value

    return AfterValidator(checked)


GradeName = Annotated[str, AfterValidator(lambda text: parse_grade(text).name)]
Modulus = Annotated[float, _within(MODULUS)]


class _Part(BaseModel):
    # A misspelt key would otherwise be ignored, and give a design for some other brief.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Target(_Part):
    temperature_c: Annotated[float, _within("temperature_c")] | None = None
    frequency_hz: Annotated[float, _within("frequency_hz")] | None = None
    e_star_mpa: Modulus | None = None
    min_mpa: Modulus | None = None
    max_mpa: Modulus | None = None
    tolerance_pct: float | None = Field(default=None, gt=0, lt=100)  # in place of the brief's

    def window(self, tolerance_pct: float) -> tuple[float, float]:
        """The least and the most that meet it, in MPa."""
        low, high = self.min_mpa or 1e-3, self.max_mpa or 1e9
        if self.e_star_mpa is None:
            return low, high
        share = (self.tolerance_pct or tolerance_pct) / 100
        return max(low, self.e_star_mpa * (1 - share)), min(high, self.e_star_mpa * (1 + share))

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        values = [value for value in (self.min_mpa, self.e_star_mpa, self.max_mpa) if value]
        if values != sorted(values):
            raise ValueError("min_mpa, e_star_mpa and max_mpa must rise in that order")
        return self


class BinderPart(_Part):
    gb: Annotated[float, _within("gb")] = 1.03
    cost_per_tonne: float | None = Field(default=None, ge=0)
    free: bool = False  # the paper's form: |G*| and δ are searched, and there is no grade, temperature or frequency
    max_g_sin_delta_kpa: float | None = Field(default=None, gt=0)
    pav_g_sin_delta_kpa: dict[GradeName, Annotated[float, _within("pav_g_sin_delta_kpa")]] = {}


class Brief(_Part):
    version: Literal[1] = 1
    goal: Literal["target", "stiffest"] = "target"
    nmas_mm: Annotated[float, AfterValidator(lambda size: m323().size(size).nmas_mm)]
    esals_million: float = Field(ge=0)
    binder_grades: tuple[GradeName, ...] = Field(default=("PG 64-22",), min_length=1, max_length=12)
    va_pct: Annotated[float, _within("va_pct")] = 4.0
    designs: int = Field(default=5, ge=1, le=20)
    gsb: Annotated[float, _within("gsb")] = 2.65
    gse: Annotated[float, _within("gse")] = 2.70
    tolerance_pct: float = Field(default=5.0, gt=0, lt=100)
    strict: bool = False
    seed: int = Field(default=0, ge=0)
    targets: tuple[Target, ...] = Field(min_length=1, max_length=8)
    binder: BinderPart = BinderPart()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.gse < self.gsb:
            raise ValueError(f"Gse ({self.gse:g}) cannot be below Gsb ({self.gsb:g})")
        if self.binder.free and len(self.targets) > 1:
            raise ValueError("with |G*| and δ free there is no temperature, so there can be one target only")
        for number, target in enumerate(self.targets, 1):
            if not self.binder.free and None in (target.temperature_c, target.frequency_hz):
                raise ValueError(f"target {number} needs temperature_c and frequency_hz")
            if not (target.e_star_mpa or target.min_mpa or target.max_mpa or (self.goal == "stiffest" and number == 1)):
                raise ValueError(f"target {number} needs e_star_mpa, min_mpa or max_mpa")
        return self


def make_brief(document: dict[str, Any]) -> Brief:
    if "stockpiles" in document or document.get("goal") == "cheapest":
        raise InputError(
            "This version designs free gradations only. It cannot blend stockpiles or find the cheapest mix."
        )
    try:
        return Brief.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        reason = {"extra_forbidden": "this is not a key of a brief", "missing": "this is required"}.get(first["type"])
        reason = reason or first["msg"].removeprefix("Value error, ").rstrip(".")
        raise InputError(f"The brief is not valid{f' at {place}' if place else ''}: {reason}.") from error


def load_brief(content: bytes) -> Brief:
    try:
        document = tomllib.loads(content.decode("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"The brief is not TOML in UTF-8: {error}.") from error
    return make_brief(document)


def dump_brief(brief: Brief) -> bytes:
    import tomli_w

    return tomli_w.dumps(brief.model_dump(mode="json", exclude_none=True)).encode()
