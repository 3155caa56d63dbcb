"""Cells that the user has retyped. The file is kept as it came, and each correction is laid over it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..data.addresses import Cell, address_of, cell_at
from ..data.choices import Retyped
from ..data.findings import Finding
from ..data.numbers import as_text, distinct_cells, tidy_texts
from .cells import Sheet
from .ranges import text_at

RETYPED = "Retyped"  # the kind of finding that lists a correction which is in force

_MOST_LABELS = 20
_MOST_ROWS_TRIED = 500
_HEADER_REACH = 200  # rows. Turning the whole of a long sheet would be slow.


def retyping(file_name: str, sheet: Sheet, address: str, text: str) -> Retyped:
    """A correction of one cell of the sheet, which must be as the file has it."""
    cell = cell_at(address)
    row, column = cell
    labels = [
        "\t".join(_telling_texts(_with_names_repeated(sheet.cells), row, column)),
        "\t".join(_telling_texts(sheet.cells.head(_HEADER_REACH).T, column, row)),
    ]
    return Retyped(file_name, sheet.name, address, text_at(sheet, cell), text.strip(), "\n".join(labels))


def with_retyped(sheets: list[Sheet], file_name: str, retyped: Iterable[Retyped]) -> tuple[list[Sheet], list[Finding]]:
    """The sheets with the corrections of this file whose cells are still there, and a finding for each correction."""
    originals = {sheet.name: sheet for sheet in sheets}
    corrected = dict(originals)
    findings = []
    for each in retyped:
        if each.file != file_name or each.sheet not in originals:
            continue
        cell = cell_at(each.address)
        if (now := _cell_now(originals[each.sheet], each)) is not None:
            corrected[each.sheet] = _with_cell(corrected[each.sheet], now, each.text)
            moved = "" if now == cell else f" That cell has since moved to {address_of(now)}."
            findings.append(Finding("note", RETYPED, each.sentence + moved))
        elif text_at(originals[each.sheet], cell) != each.text:  # otherwise the file itself has been put right
            message = (
                f"{each.sentence} That cell, its row or its column has changed since, so it is read as the file has it."
            )
            findings.append(Finding("warning", "Not retyped", message))
    return list(corrected.values()), findings


def _leading_texts(line: pd.Series, own: int) -> dict[int, str]:
    """The first texts of a row or a column, by position, apart from the retyped cell."""
    others = line[line != ""].drop(index=own, errors="ignore").head(_MOST_LABELS)
    return {position: " ".join(as_text(others[position]).split()) for position in others.index}


def _telling_texts(cells: pd.DataFrame, row: int, own: int) -> list[str]:
    """As many of a row's first texts as tell it from the other rows, since a mix's name is on all of its sweep."""
    texts = []
    for place, text in _leading_texts(cells.iloc[row], own).items():
        texts.append(text)
        cells = cells[cells[place] == cells.at[row, place]]
        if len(cells) == 1:
            break
    return texts


def _with_names_repeated(cells: pd.DataFrame) -> pd.DataFrame:
    """A name that is typed once stands for the rows under it, so each row's empty first cells take those above."""
    is_filled = (cells != "").to_numpy(bool)
    is_indent = (is_filled.cumsum(axis=1) == 0) & is_filled.any(axis=1, keepdims=True)
    if not is_indent.any():
        return cells
    cells = cells.astype(object)
    return cells.mask(is_indent, cells.where(is_filled).ffill().fillna(""))


def _cell_now(sheet: Sheet, retyped: Retyped) -> Cell | None:
    """Where the corrected cell stands, if one row alone still has its text and its labels, under the same header."""
    row, column = cell_at(retyped.address)
    if column >= sheet.cells.shape[1]:
        return None
    of_row, _, of_column = retyped.row_label.partition("\n")
    named = _with_names_repeated(sheet.cells)
    codes, distinct = distinct_cells(sheet.cells[column])
    alike = np.flatnonzero((tidy_texts(distinct).fillna("") == retyped.original).to_numpy()[codes])
    nearest = sorted(alike.tolist(), key=lambda other: abs(other - row))[:_MOST_ROWS_TRIED]
    rows = [other for other in nearest if _starts_with(named.iloc[other], column, of_row)]
    if row in rows and len(named.iloc[rows].drop_duplicates()) == 1:  # nothing tells exact repeats apart
        rows = [row]
    return (rows[0], column) if len(rows) == 1 and _starts_with(sheet.cells[column], rows[0], of_column) else None


def _starts_with(line: pd.Series, own: int, labels: str) -> bool:
    """`labels` has tabs between its texts."""
    expected = labels.split("\t") if labels else []
    return list(_leading_texts(line, own).values())[: len(expected)] == expected


def _with_cell(sheet: Sheet, cell: Cell, text: str) -> Sheet:
    row, place = cell
    column = sheet.cells[place].astype(object)
    column.iloc[row] = text
    cells = sheet.cells.copy(deep=False)
    is_text_file = isinstance(sheet.cells[place].dtype, pd.CategoricalDtype)
    cells[place] = column.astype(str).astype("category") if is_text_file else column
    return replace(sheet, cells=cells)
