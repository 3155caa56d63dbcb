"""From a sheet's cells to values in the product's own columns and units."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..glossary import quantity
from ..units import Unit
from .findings import Finding, flag
from .headers import Meaning, fold, understand
from .layout import column_letters
from .numbers import NumberColumn, as_text, is_blank
from .questions import Answers, answer


@dataclass(frozen=True)
class Column:
    name: str
    header: str
    unit: Unit
    retained: bool
    cells: pd.Series
    numbers: NumberColumn | None  # None for text

    @property
    def is_known(self) -> bool:
        return quantity(self.name).group not in ("Other", "Derived")

    @property
    def unit_as_read(self) -> str:
        return "% retained" if self.retained else self.unit.symbol

    def texts(self) -> pd.Series:
        codes, distinct = pd.factorize(self.cells)
        names = pd.Series([as_text(cell) or None for cell in distinct], dtype=str)
        if self.is_known and self.name != "mix_id":
            names = names.mask([is_blank(cell) for cell in distinct])
        return names.iloc[codes].reset_index(drop=True)

    def values(self, mark: str) -> Floats:
        assert self.numbers is not None
        values = self.unit.to_internal(self.numbers.values(mark))
        return 100 - values if self.retained else values

    def unreadable_cells(self) -> Iterator[Finding]:
        if self.numbers is not None:
            where = self.numbers.unreadable
            yield from flag("error", "Not a number", self.name, where, "{} is not a number.".format, self.cells)


def understand_columns(headers: dict[int, str], body: pd.DataFrame, answers: Answers) -> list[Column]:
    """A column that the product does not know keeps its header, and is carried along."""
    meanings = {place: understand(header) for place, header in headers.items()}
    columns: dict[str, Column] = {}
    # Where two headers could name the mix or the grade, "Mix" outranks a bare "ID", and "Grade" a bare "Binder".
    for place in sorted(headers, key=lambda place: fold(headers[place]) in ("id", "binder", "sample")):
        header, meaning, cells = headers[place], meanings[place], body[place]
        if meaning and meaning.name in columns and not quantity(meaning.name).is_text:
            first = columns[meaning.name].header
            raise InputError(f"Both {first} and {header} give {quantity(meaning.name).label}. Remove or rename one.")
        if meaning and meaning.name not in columns:
            numbers = None if quantity(meaning.name).is_text else NumberColumn.parse(cells)
            unit = _unit(header, meaning, answers, is_empty=numbers is not None and bool(numbers.blank.all()))
            columns[meaning.name] = Column(meaning.name, header, unit, meaning.retained, cells, numbers)
        else:
            is_free = header and header not in columns and not meaning
            name = header if is_free else f"{header} (column {column_letters(place)})".strip()
            columns[name] = Column(name, header, Unit(""), False, cells, _numbers_if_all(cells))
    return list(columns.values())


def _unit(header: str, meaning: Meaning, answers: Answers, is_empty: bool) -> Unit:
    declared = quantity(meaning.name)
    if meaning.unit or is_empty or not declared.needs_unit:
        return meaning.unit or declared.units[0]
    symbols = tuple(unit.symbol for unit in declared.units)
    refusal = (
        f"Column {header} has no unit. Add one of {', '.join(symbols)} to its header, as in {header} ({symbols[0]})."
    )
    return declared.units[symbols.index(answer(answers, f"Unit of {header}", symbols, refusal))]


def _numbers_if_all(cells: pd.Series) -> NumberColumn | None:
    numbers = NumberColumn.parse(cells)
    is_code = cells.astype(str).str.match(r"0\d").any()  # 007 is a name
    return None if is_code or numbers.unreadable.any() or numbers.blank.all() else numbers


def decimal_mark(column: Column, in_file: set[str], answers: Answers) -> str:
    """Whether 1,234 is a thousand or one: by the physical range, the column's other cells, the file's, or the user."""
    assert column.numbers is not None
    ambiguous = column.numbers.ambiguous
    if not ambiguous.any():
        return "."
    low, high = quantity(column.name).limits
    readings = {mark: column.values(mark)[ambiguous] for mark in ".,"}
    possible = {mark for mark, values in readings.items() if ((values >= low) & (values <= high)).any()}
    for marks in (possible, column.numbers.marks, in_file):
        if len(marks) == 1:
            return next(iter(marks))
    row = int(np.argmax(ambiguous))
    cell = column.cells.iloc[row]
    options = {f"{column.numbers.values(mark)[row]:g}": mark for mark in ".,"}
    refusal = (
        f"{cell} in row {column.cells.index[row] + 1} of column {column.header} could be {' or '.join(options)}. "
        "Save the file without thousands separators, or as a workbook."
    )
    return options[answer(answers, f"{cell} in column {column.header} means", tuple(options), refusal)]
