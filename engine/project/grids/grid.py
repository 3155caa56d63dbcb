"""Editing a grid cell by cell. Whatever is typed is kept, whether or not the project can use it yet."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace

import pandas as pd

from ...data.numbers import is_blank, is_number, parse_number
from ...errors import InputError
from ...glossary import MODULUS, quantity
from ...units import NO_UNIT, System, Unit
from ..state import Draft, Project, Rows

SIMULATED = "simulated"  # a cell that no grid shows, in a row whose reading is simulated
_SHOWN_FIGURES = 6
_THOUSAND = 1000


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    unit: Unit = NO_UNIT[0]
    is_text: bool = False
    choices: dict[str, str] = field(default_factory=dict)  # where the cell is one of a list: its label, by its value
    is_reading: bool = False  # a row that has this typed over is no longer simulated

    @classmethod
    def of(cls, name: str, system: System, is_reading: bool = False) -> "Column":
        """For a quantity of the glossary."""
        declared = quantity(name, system)
        return cls(name, declared.title(system), declared.unit(system), declared.is_text, is_reading=is_reading)

    def text_of(self, cell: float | str | None) -> str:
        """A cell as the grid shows it: a number in the column's unit, or a choice by its label."""
        if cell is None:
            return ""
        if isinstance(cell, str):
            return self.choices.get(cell, cell)
        return f"{float(f'{self.unit.from_internal(cell):.{_SHOWN_FIGURES}g}'):.12g}"

    def cell_of(self, text: str) -> float | str | None:
        """In the engine's unit. What is not a number stays as it was typed."""
        text = " ".join(text.split())
        if self.is_text:
            return next((value for value, name in self.choices.items() if name == text), text) or None
        if is_blank(text):
            return None
        number = typed_number(text, self.name)
        return text if math.isnan(number) else float(self.unit.to_internal(number))


@dataclass(frozen=True)
class Edits:
    """What the user did to a grid."""

    typed: dict[str, dict[str, str]]  # by the row's id and the column's name. A new id is a new row.
    removed: tuple[str, ...] = ()


class Grid(ABC):
    name: str

    @abstractmethod
    def key(self, project: Project) -> str:
        """What its draft is kept under."""

    @abstractmethod
    def columns(self, project: Project, system: System) -> list[Column]:
        """From left to right, with headings in these units."""

    @abstractmethod
    def rows_in_use(self, project: Project) -> Rows:
        """What the project is using now, by row id, in the engine's units."""

    @abstractmethod
    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Every cell of a column of numbers is a number by now. Raises `InputError` if the rows cannot be used."""

    def tidied(self, row: dict[str, float | str]) -> dict[str, float | str]:
        """A row as it is kept, where one typed cell can stand for several."""
        return row

    def draft(self, project: Project) -> Draft | None:
        """What was typed and kept, unless the rows that it was typed over have changed since."""
        draft = project.drafts.get(self.key(project))
        return draft if draft and draft.typed_over == self.rows_in_use(project) else None

    def rows(self, project: Project) -> Rows:
        """As the user left them."""
        draft = self.draft(project)
        return draft.rows if draft else self.rows_in_use(project)

    def refusal(self, project: Project) -> str:
        """Why what the user typed is not in use, or nothing."""
        draft = self.draft(project)
        return draft.refusal if draft else ""

    def texts(self, project: Project, system: System) -> pd.DataFrame:
        """The cells to show, with each row's id as the index."""
        rows = self.rows(project)
        columns = self.columns(project, system)
        cells = {column.name: [column.text_of(row.get(column.name)) for row in rows.values()] for column in columns}
        return pd.DataFrame(cells, list(rows), dtype=str)


def edit(project: Project, grid: Grid, system: System, edits: Edits) -> Project:
    """Make the user's edits, which were typed in this system of units. Other cells keep their exact values."""
    columns = {column.name: column for column in grid.columns(project, system)}
    rows = {key: dict(row) for key, row in grid.rows(project).items() if key not in edits.removed}
    for key, typed in edits.typed.items():
        row = rows.setdefault(key, {})
        for name, text in typed.items():
            row.pop(name, None)
            if (cell := columns[name].cell_of(text)) is not None:
                row[name] = cell
            if columns[name].is_reading:
                row.pop(SIMULATED, None)
        rows[key] = grid.tidied(row)
    return set_rows(project, grid, rows)


def pasted_table(shown: pd.DataFrame, columns: list[Column], edits: Edits) -> str:
    """The cells of a paste that came with headings of its own, as tab-separated text. Empty for any other edit.

    `shown` is the grid's text before the edits, which leave out a pasted cell that is the same as the one under it.
    """
    typed = pd.DataFrame.from_dict(edits.typed, orient="index")
    if min(typed.shape) < 2:
        return ""
    ids = [*shown.index, *(key for key in edits.typed if key not in shown.index)]
    typed = typed.reindex(index=ids, columns=shown.columns)
    down = typed.index[typed.notna().any(axis=1)]
    across = typed.columns[typed.notna().any(axis=0)]
    block = typed.fillna(shown).loc[down[0] : down[-1], across[0] : across[-1]].fillna("")

    of_numbers = block.drop(columns=[column.name for column in columns if column.is_text], errors="ignore")
    words = of_numbers.map(lambda cell: not is_blank(cell) and not is_number(cell)).sum(axis=1)
    numbers = of_numbers.map(is_number).sum(axis=1)
    has_row_of_headings = ((words >= 2) & (words > numbers)).any()
    # Under one name, or names that are numbers, only the headings down the side tell.
    headings = {column.heading.casefold() for column in columns if column.name.isalpha()}
    has_own_heading = block.map(lambda cell: cell.strip().casefold() in headings).any(axis=None)
    if not (has_row_of_headings or has_own_heading):
        return ""
    return str(block.to_csv(sep="\t", header=False, index=False))


def set_rows(project: Project, grid: Grid, rows: Rows) -> Project:
    """Use these rows if they can be used, and keep as a draft whatever would otherwise be lost."""
    filled = {key: row for key, row in rows.items() if row}
    try:
        _check_numbers(grid.columns(project, project.system), filled)
        project = grid.put_into_use(project, filled)
        refusal = ""
    except InputError as error:
        refusal = str(error)
    in_use = grid.rows_in_use(project)
    project = discard_draft(project, grid)
    if rows == in_use:
        return project
    return replace(project, drafts=project.drafts | {grid.key(project): Draft(rows, in_use, refusal)})


def discard_draft(project: Project, grid: Grid) -> Project:
    """Go back to the rows that are in use."""
    return replace(project, drafts={key: each for key, each in project.drafts.items() if key != grid.key(project)})


def typed_number(text: str, name: str) -> float:
    """A number typed for this quantity with either decimal mark, or NaN."""
    with_point = parse_number(text, ".")
    with_comma = parse_number(text, ",")
    if math.isnan(with_point):
        return with_comma
    if math.isnan(with_comma) or "," not in text:
        return with_point
    # Only the likes of 2,650 are left: a thousand and more, or two and a fraction.
    if name == MODULUS:
        return with_point
    highest = quantity(name).limits[1]
    return math.nan if _THOUSAND < highest < math.inf else with_comma


def not_a_number(text: str, where: str) -> InputError:
    """The refusal of what `typed_number` could not read."""
    if math.isnan(parse_number(text, ".")):
        return InputError(f"{text}, {where}, is not a number.")
    plain, decimal = text.replace(",", ""), text.replace(",", ".")
    return InputError(f"{text}, {where}, could be {plain} or {decimal}. Type the one that you mean.")


def _check_numbers(columns: list[Column], rows: Rows) -> None:
    for number, row in enumerate(rows.values(), 1):
        for column in columns:
            cell = row.get(column.name)
            if isinstance(cell, str) and not column.is_text:
                raise not_a_number(cell, f"in row {number} under {column.heading}")
