"""The cells and headers within the range of a user's layout."""

from dataclasses import dataclass

import pandas as pd

from ..data.addresses import Cell, span_of
from ..data.column_names import quantity_named, understand
from ..data.numbers import as_text
from ..data.sources import column_letters
from ..data.user_layout import SKIP, UserLayout, make_layout
from ..glossary import quantity, sieve_opening
from .cells import Sheet

_MOST_LOOKED_AT = 50


@dataclass(frozen=True)
class RangeColumn:
    """A column of a layout's range, or a row of a sideways one."""

    key: str  # as in `UserLayout.columns`
    place: int
    own_header: str
    header: str  # what it is read as


def text_at(sheet: Sheet, cell: Cell) -> str:
    """A cell as the user sees it. One beyond the sheet is empty."""
    is_inside = all(0 <= position < size for position, size in zip(cell, sheet.cells.shape, strict=True))
    return " ".join(as_text(sheet.cells.iat[cell]).split()) if is_inside else ""


def range_columns(sheet: Sheet, layout: UserLayout) -> list[RangeColumn]:
    """Each column of the range, with the header that the sheet gives it and the one that it is read as."""
    lines, places = extent_of(sheet, layout)
    columns = []
    for place in places:
        key = str(place + 1) if layout.sideways else column_letters(place)
        texts = [text_at(sheet, cell_on(layout, line, place)) for line in lines[: layout.header_rows]]
        own_header = header_among(list(dict.fromkeys(filter(None, texts))))
        columns.append(RangeColumn(key, place, own_header, layout.columns.get(key, own_header)))
    return columns


def looks_sideways(sheet: Sheet, cells: str) -> bool:
    """Whether more quantities are named down the first column of a range than along its first row."""
    rows, columns = extent_of(sheet, make_layout({"cells": cells}))
    down = {quantity_named(text_at(sheet, (row, columns.start))) for row in rows[:_MOST_LOOKED_AT]}
    along = {quantity_named(text_at(sheet, (rows.start, column))) for column in columns[:_MOST_LOOKED_AT]}
    return len(down - {""}) > len(along - {""})


def header_for(text: str) -> str:
    """The product's own header for what a text names, without a unit if one must be stated and is not."""
    meaning = understand(text)
    if meaning is None:
        return ""
    if meaning.retained:
        return f"{sieve_opening(meaning.name):g} mm, % retained"
    declared = quantity(meaning.name)
    if meaning.unit is None and declared.needs_unit:
        return declared.label
    symbol = (meaning.unit or declared.units[0]).symbol
    return f"{declared.label} ({symbol})" if symbol else declared.label


def label_cell(address: str) -> Cell:
    """Where the label of a value usually stands: above a column of cells, and to the left of anything else."""
    rows, columns = span_of(address)
    return (rows[0] - 1, columns[0]) if len(rows) > 1 else (rows[0], columns[0] - 1)


def cell_on(layout: UserLayout, line: int, place: int) -> Cell:
    """The cell at a place on a line, whichever way the table runs."""
    return (place, line) if layout.sideways else (line, place)


def extent_of(sheet: Sheet, layout: UserLayout) -> tuple[range, range]:
    """The range's lines, headers included, and its places across them, as far as the sheet goes."""
    row_count, column_count = sheet.cells.shape
    rows, columns = span_of(layout.cells, (row_count, column_count))
    rows = range(rows.start, min(rows.stop, row_count))
    columns = range(columns.start, min(columns.stop, column_count))
    return (columns, rows) if layout.sideways else (rows, columns)


def body_of(sheet: Sheet, layout: UserLayout) -> pd.DataFrame:
    """The lines under the headers that hold something, in the columns that are read."""
    lines = extent_of(sheet, layout)[0][layout.header_rows :]
    places = [column.place for column in range_columns(sheet, layout) if column.header != SKIP]
    body = cells_of(sheet, layout, list(lines), places)
    return body[(body != "").any(axis=1)]


def cells_of(sheet: Sheet, layout: UserLayout, lines: list[int], places: list[int]) -> pd.DataFrame:
    """Some of the sheet's cells, with a row for each line whichever way the table runs."""
    return sheet.cells.iloc[places, lines].T if layout.sideways else sheet.cells.iloc[lines, places]


def header_among(texts: list[str]) -> str:
    """The longest run of header cells that names a quantity, as a name over its unit does, or else them all."""
    for length in range(len(texts), 0, -1):
        for start in reversed(range(len(texts) - length + 1)):
            if understand(header := " ".join(texts[start : start + length])):
                return header
    return " ".join(texts)
