"""A plant's stockpiles, and reading them from a table."""

import re
from itertools import pairwise
from typing import Annotated, Any, Self

import pandas as pd
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ..asphalt.binders.grades import grade_name, grade_temperatures
from ..data.column_names import fold, understand
from ..data.dataset import Dataset
from ..documents import Id, Part, make, within
from ..errors import InputError
from ..glossary import COST, sieve_opening

MOST_STOCKPILES = 16

Percent = Annotated[float, Field(ge=0, le=100)]
_ONLY_OF_MIXES = ("Empty cell", "Outlier")  # stockpiles differ widely, and only RAP has a grade
_BARE_LIMITS = {"min": "min_pct", "minimum": "min_pct", "max": "max_pct", "maximum": "max_pct"}
_DEVIATION = re.compile(r"(?i)(?<![a-z])(sd|st(an)?d(ard)?\.? ?dev(iation)?\.?|deviation|σ)(?![a-z])( of)?")


def _by_opening(values: dict[str, float]) -> dict[str, float]:
    """A key may be any name of a sieve, such as "No. 4". It is kept as the opening in mm."""
    openings = {}
    for key, value in values.items():
        meaning = understand(key) or understand(f"{key} mm")
        if not (opening := meaning and sieve_opening(meaning.name)):
            raise ValueError(f"{key} is not a sieve")
        if opening in openings:
            raise ValueError(f"{opening:g} mm is given twice")
        openings[opening] = value
    return {f"{opening:g}": openings[opening] for opening in sorted(openings, reverse=True)}


def _undotted(values: Any) -> Any:
    """TOML reads an unquoted 4.75 = 6 as a table named 4."""
    if not isinstance(values, dict):
        return values
    nested = {key: value for key, value in values.items() if isinstance(value, dict)}
    flat = {f"{whole}.{part}": value for whole, parts in nested.items() for part, value in parts.items()}
    return flat | {key: value for key, value in values.items() if key not in nested}


BySieve = Annotated[dict[str, Percent], Field(max_length=40), BeforeValidator(_undotted), AfterValidator(_by_opening)]


class Stockpile(Part):
    """An aggregate or a RAP, with the least and the most of a blend that it may be. Sieves are keyed in mm."""

    name: str = Field(min_length=1, max_length=60)
    gsb: Annotated[float, within("gsb")]
    gse: Annotated[float, within("gse")] | None = None
    absorption_pct: Annotated[float, within("absorption_pct")] | None = None  # of water
    gsa: Annotated[float, within("gsa")] | None = None
    faa_pct: Annotated[float, within("faa_pct")] | None = None
    crushed_one_pct: Percent | None = None
    crushed_two_pct: Percent | None = None
    sand_equivalent_pct: Percent | None = None
    flat_elongated_pct: Percent | None = None
    moisture_pct: Annotated[float, within("moisture_pct")] | None = None  # of the dry mass
    cost_per_tonne: float | None = Field(default=None, ge=-1000)  # a plant may be paid to take RAP
    min_pct: Percent = 0
    max_pct: Percent = 100
    pb_pct: Annotated[float, Field(gt=0, le=35)] | None = None  # of RAP, by its whole mass
    binder_grade: Annotated[str, AfterValidator(lambda text: grade_name(*grade_temperatures(text)))] | None = None
    passing: BySieve
    deviation: BySieve = {}  # standard deviations from one load to the next
    id: Id = ""

    @property
    def effective_gravity(self) -> float:
        """Without a Gse, binder is taken to fill 80% of the step from bulk to apparent gravity, as in AASHTO R 35."""
        apparent = self.gsb / (1 - self.gsb * (self.absorption_pct or 0) / 100)
        return self.gse or self.gsb + 0.8 * (apparent - self.gsb)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.gse is None and self.absorption_pct is None:
            raise ValueError(f"{self.name} needs Gse or its absorption")
        if self.effective_gravity < self.gsb:
            raise ValueError(f"{self.name} has a Gse below its Gsb")
        if self.min_pct > self.max_pct:
            raise ValueError(f"{self.name} has a least share above its most")
        if bool(self.pb_pct) != bool(self.binder_grade):
            raise ValueError(f"{self.name} is RAP, and needs both its binder content and its grade")
        if max(self.passing.values(), default=0) <= 1:
            raise ValueError(f"{self.name} needs % passing on its sieves, written as 95 and not 0.95")
        if rises := [finer for (_, above), (finer, below) in pairwise(self.passing.items()) if below > above]:
            raise ValueError(f"{self.name} passes more on {' and '.join(rises)} mm than on the sieve above")
        return self


def stockpiles_in(dataset: Dataset) -> tuple[Stockpile, ...]:
    """From a table with a stockpile in each row or column."""
    for finding in dataset.errors:
        if finding.kind == "Not a number" or finding.column not in ("binder_grade", "pb_pct", COST):
            raise InputError(dataset.describe(finding).removeprefix("error: "))
    table = dataset.table.rename(columns=_field_name)
    for finding in dataset.findings:
        is_used = _field_name(finding.column) in _BARE_LIMITS.values() or _DEVIATION.search(finding.column)
        if finding.kind == "Not a number" and is_used:  # screening lets it pass, as it does not know the column
            raise InputError(dataset.describe(finding).removeprefix("warning: "))
    names = [name for name in table if table[name].dtype.kind != "f" and name not in ("binder_grade", "simulated")]
    if not names or len(table) > MOST_STOCKPILES:
        raise InputError(f"The table should name each stockpile, and hold at most {MOST_STOCKPILES}.")
    return tuple(_stockpile(row.dropna(), names[0]) for _, row in table.iterrows())


def reading_remarks(dataset: Dataset) -> list[str]:
    """What the user should know of how their stockpiles were read: the warnings, and the answers that were used."""
    remarks = [
        f"{header} was read as {meant or 'a column to leave aside'}, as you said for these headers."
        for source in dataset.sources
        for header, meant in dataset.choices.corrections.get(source.signature, {}).items()
    ]
    warnings = [each for each in dataset.findings if each.severity == "warning" and each.kind not in _ONLY_OF_MIXES]
    return remarks + [dataset.describe(each).removeprefix("warning: ") for each in warnings]


def _field_name(column: str) -> str:
    return _BARE_LIMITS.get(fold(column).removesuffix("pct"), column)


def _stockpile(row: pd.Series, name: str) -> Stockpile:
    fields: dict[str, Any] = {key: row[key] for key in Stockpile.model_fields if key in row and key != "id"}
    fields |= {"name": row.get(name, ""), "pb_pct": row.get("pb_pct") or None}
    fields["passing"] = {key: value for key, value in row.items() if sieve_opening(key)}
    deviations = {_DEVIATION.sub("", key).strip(" ,:"): value for key, value in row.items() if _DEVIATION.search(key)}
    return make(Stockpile, fields | {"deviation": deviations}, f"stockpile {fields['name']}".strip())
