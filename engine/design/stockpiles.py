"""A plant's stockpiles, and reading them from a table."""

import re
from itertools import pairwise
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ..asphalt.binders.grades import grade_name, grade_temperatures
from ..asphalt.gradation import Gradation
from ..data.column_names import fold, understand
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..documents import Id, Part, make, within
from ..errors import InputError
from ..glossary import COST, label, quantity, sieve_opening

MOST_STOCKPILES = 16

Percent = Annotated[float, Field(ge=0, le=100)]
Cells = dict[str, float | str]  # one stockpile's name and properties, with "passing 4.75" and "deviation 4.75"

NAME = "name"
CRUSHED = ("crushed_one_pct", "crushed_two_pct")
# In the order of a plant's sheet
PROPERTIES = (
    "gsb", "gsa", "gse", "absorption_pct", COST, "min_pct", "max_pct", "pb_pct", "binder_grade", "faa_pct", *CRUSHED,
    "sand_equivalent_pct", "flat_elongated_pct", "moisture_pct",
)  # fmt: skip
BY_SIEVE = {"passing": "", "deviation": "SD "}  # each table of a stockpile, and what its headings start with

_PORES_FILLED = 0.8  # AASHTO R 35 (unconfirmed): Gse lies this far along the step from Gsb to Gsa
_BOTH_FACES = re.compile(r"(\d+(?:[.,]\d+)?) ?/ ?(\d+(?:[.,]\d+)?)%?")
_ONLY_OF_MIXES = ("Empty cell", "Outlier")  # stockpiles differ widely, and only RAP has a grade
_BARE_LIMITS = {"min": "min_pct", "minimum": "min_pct", "max": "max_pct", "maximum": "max_pct"}
_DEVIATION = re.compile(r"(?i)(?<![a-z])(sd|st(an)?d(ard)?\.? ?dev(iation)?\.?|deviation|σ)(?![a-z])( of)?")


def opening_named(name: str) -> float | None:
    """The opening in mm of a sieve by any of its names, such as "No. 4" or "13,2". None if it is not a sieve."""
    meaning = understand(name) or understand(f"{name} mm")
    return sieve_opening(meaning.name) if meaning else None


def _by_opening(values: dict[str, float]) -> dict[str, float]:
    """A key may be any name of a sieve, such as "No. 4". It is kept as the opening in mm."""
    openings = {}
    for key, value in values.items():
        if not (opening := opening_named(key)):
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
    """An aggregate or a RAP, with its minimum and maximum share of a blend. Sieves are keyed in mm."""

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
    def apparent_gravity(self) -> float:
        """Gsa as given, or else from the water absorption, or else what would give its Gse by AASHTO R 35."""
        if self.gsa:
            return self.gsa
        if self.gse and self.absorption_pct is None:
            return self.gsb + (self.gse - self.gsb) / _PORES_FILLED
        return self.gsb / (1 - self.gsb * (self.absorption_pct or 0) / 100)

    @property
    def effective_gravity(self) -> float:
        """Without a Gse, binder is taken to fill 80% of the step from bulk to apparent gravity, as in AASHTO R 35."""
        return self.gse or self.gsb + _PORES_FILLED * (self.apparent_gravity - self.gsb)

    @property
    def gradation(self) -> Gradation:
        """On its own sieves."""
        return Gradation(tuple(map(float, self.passing)), np.array([list(self.passing.values())]))

    @property
    def cells(self) -> Cells:
        """As a row of a sheet."""
        cells = self.model_dump(include={NAME, *PROPERTIES}, exclude_none=True)
        for table in BY_SIEVE:
            cells |= {f"{table} {opening}": value for opening, value in getattr(self, table).items()}
        return cells

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.gse is None and self.gsa is None and self.absorption_pct is None:
            raise ValueError(f"{self.name} needs Gsa, Gse or its absorption")
        if self.gsa and self.gsa < self.gsb:
            raise ValueError(f"{self.name} has a Gsa below its Gsb")
        if self.crushed_one_pct is not None and (self.crushed_two_pct or 0) > self.crushed_one_pct:
            raise ValueError(f"{self.name} has more with two crushed faces than with one")
        if self.effective_gravity < self.gsb:
            raise ValueError(f"{self.name} has a Gse below its Gsb")
        if self.min_pct > self.max_pct:
            raise ValueError(f"{self.name} has a minimum share above its maximum")
        if bool(self.pb_pct) != bool(self.binder_grade):
            raise ValueError(f"{self.name} is RAP, and needs both its binder content and its grade")
        if max(self.passing.values(), default=0) <= 1:
            raise ValueError(f"{self.name} needs % passing on its sieves, written as 95 and not 0.95")
        if rises := [finer for (_, above), (finer, below) in pairwise(self.passing.items()) if below > above]:
            raise ValueError(f"{self.name} passes more on {' and '.join(rises)} mm than on the sieve above")
        return self


def stockpile_of(cells: Cells, pile_id: str = "") -> Stockpile:
    """From a row of a sheet. A refusal names the stockpile, and the value as the sheet heads it."""
    if NAME not in cells:
        raise InputError("A stockpile needs a name.")
    name = cells[NAME]
    if "gsb" not in cells:
        raise InputError(f"{name} needs its Gsb.")
    fields: dict[str, Any] = {"id": pile_id, "passing": {}, "deviation": {}}
    for column, cell in cells.items():
        table, _, opening = column.partition(" ")
        if not isinstance(cell, str) and column != COST and cell != 0:
            _check_range(name, f"passing_{opening}" if opening else column, cell)
        if opening:
            fields[table][opening] = cell
        else:
            fields[column] = cell
    return make(Stockpile, fields | {"pb_pct": cells.get("pb_pct") or None}, f"stockpile {name}")


def crushed_faces(text: str) -> Cells:
    """The % with one and with two crushed faces, from coarse angularity written as 95/90. Empty for any other text."""
    both = _BOTH_FACES.fullmatch(text)
    if both is None:
        return {}
    return {name: float(figure.replace(",", ".")) for name, figure in zip(CRUSHED, both.groups(), strict=True)}


def stockpiles_in(dataset: Dataset) -> tuple[Stockpile, ...]:
    """From a table with a stockpile in each row or column."""
    return tuple(map(stockpile_of, cells_in(dataset)))


def cells_in(dataset: Dataset) -> list[Cells]:
    """What such a table says of each stockpile, which may not be enough to blend it."""
    for finding in dataset.findings:
        if _is_fatal(finding):
            raise InputError(dataset.describe(finding).partition(": ")[2])
    table = dataset.table.rename(columns=_field_name)
    names = [name for name in table if table[name].dtype.kind != "f" and name not in ("binder_grade", "simulated")]
    if not names or len(table) > MOST_STOCKPILES:
        raise InputError(f"The table should name each stockpile, and hold at most {MOST_STOCKPILES}.")
    rows = [_cells(row.dropna(), names[0]) for _, row in table.iterrows()]
    for finding in dataset.findings:
        for row in finding.rows:
            rows[row] |= _faces_in(finding)
    return rows


def reading_remarks(dataset: Dataset) -> list[str]:
    """What the user should know of how their stockpiles were read: the warnings, and the answers that were used."""
    remarks = [
        f"{header} was read as {meant or 'a column to leave aside'}, as you said for these headers."
        for source in dataset.sources
        for header, meant in dataset.choices.corrections.get(source.signature, {}).items()
    ]
    unused = [name for name in dataset.table.select_dtypes("float") if not _is_used(name)]
    if unused:
        remarks.append(f"Left aside, as no property of a stockpile: {', '.join(map(label, unused))}.")
    warnings = [each for each in dataset.findings if each.severity == "warning" and each.kind not in _ONLY_OF_MIXES]
    return remarks + [dataset.describe(each).removeprefix("warning: ") for each in warnings]


def _field_name(column: str) -> str:
    return _BARE_LIMITS.get(fold(column).removesuffix("pct"), column)


def _is_used(column: str) -> bool:
    return bool(_field_name(column) in PROPERTIES or sieve_opening(column) or _DEVIATION.search(column))


def _check_range(pile_name: float | str, column: str, value: float) -> None:
    if column == "pb_pct":  # shingles hold more binder than any mix
        return
    try:
        quantity(column).checked(value)
    except InputError as error:
        raise InputError(f"{pile_name}: {error}") from error


def _faces_in(finding: Finding) -> Cells:
    """The reader takes 95/90 for a slip, and quotes it."""
    if finding.kind != "Not a number" or finding.column not in CRUSHED:
        return {}
    return crushed_faces(finding.message.partition(" is not a number")[0])


def _is_fatal(finding: Finding) -> bool:
    """Screening judges a table as one of mixes, so it passes some slips, and refuses what only a stockpile may have."""
    if finding.kind != "Not a number":
        return finding.severity == "error" and finding.column not in ("binder_grade", "pb_pct", COST)
    return (finding.severity == "error" or _is_used(finding.column)) and not _faces_in(finding)


def _cells(row: pd.Series, name_column: str) -> Cells:
    cells: Cells = {NAME: row[name_column]} if name_column in row else {}
    for column, cell in row.items():
        if column in PROPERTIES:
            cells[column] = cell if isinstance(cell, str) else float(cell)
        elif opening := sieve_opening(column):
            cells[f"passing {opening:g}"] = float(cell)
        elif _DEVIATION.search(column):
            opening = opening_named(_DEVIATION.sub("", column).strip(" ,:"))
            if opening is None:
                raise InputError(f"{column} is not the standard deviation of a sieve. Head it as SD 4.75 mm.")
            cells[f"deviation {opening:g}"] = float(cell)
    return cells
