"""Tables that are in memory already. Their shape is known, so no layout is guessed and every row is kept."""

import math
from dataclasses import replace
from numbers import Real

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..data.choices import Choices
from ..data.dataset import Dataset, NamedTable
from ..data.numbers import as_text
from ..errors import InputError
from .cells import Sheet, refuse_if_too_large
from .layouts.layout import Field, Layout
from .records import read_records


def read_rows(given: NamedTable, choices: Choices) -> Dataset:
    """The table in the product's own columns and units, row for row. It is not screened yet."""
    refuse_if_too_large(*given.table.shape)
    cells = pd.DataFrame({place: _cells_of(column) for place, (_, column) in enumerate(given.table.items())})
    # Blank rows are put back afterwards, so that nothing is carried down into them.
    filled_rows = np.flatnonzero((cells != "").any(axis=1))
    if not len(filled_rows):
        raise InputError("It holds no values.")
    fields = [
        Field(_header_of(label), cells[place].iloc[filled_rows].reset_index(drop=True), [place])
        for place, label in enumerate(given.table.columns)
    ]
    sheet = Sheet("", cells, uses_decimal_point=True)
    layout = Layout(sheet, fields, _lines_of(filled_rows), np.zeros_like(filled_rows), sideways=False)
    return _with_blank_rows(read_records(given.name, layout, choices), filled_rows, len(cells))


def _lines_of(rows: Ints) -> Ints:
    """Findings name cells as a spreadsheet would show the table, with the headers on the first line."""
    return rows + 1


def _header_of(label: object) -> str:
    """Headers on several levels, such as a name over a unit, read as one."""
    levels = label if isinstance(label, tuple) else (label,)
    return " ".join(word for level in levels for word in as_text(level).split())


def _cells_of(column: pd.Series) -> pd.Series:
    values = column.astype(object).where(column.notna(), "")
    return pd.Series([_cell_of(value) for value in values], dtype=object)


def _cell_of(value: object) -> float | int | str:
    """A finite number or text, as a workbook's cell is."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, int | np.integer):
        return int(value)
    if isinstance(value, float | Real) and math.isfinite(value):
        return float(value)
    return str(value)


def _with_blank_rows(part: Dataset, filled_rows: Ints, row_count: int) -> Dataset:
    rows = np.arange(row_count)
    source = replace(part.sources[0], rows=rows, lines=_lines_of(rows), blocks=np.zeros_like(rows))
    return Dataset(
        table=part.table.set_axis(filled_rows).reindex(range(row_count)),
        sources=(source,),
        findings=tuple(replace(each, rows=filled_rows[each.rows]) for each in part.findings),
    )
