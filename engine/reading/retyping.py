"""Cells that the user has retyped. The file is kept as it came, and each correction is laid over it."""

from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from ..data.addresses import Cell, cell_at
from ..data.choices import Retyped
from ..data.findings import Finding
from .cells import Sheet
from .ranges import text_at

RETYPED = "Retyped"  # the kind of finding that lists a correction which is in force


def retyping(file_name: str, sheet: Sheet, address: str, text: str) -> Retyped:
    """A correction of one cell of the sheet, which must be as the file has it."""
    cell = cell_at(address)
    return Retyped(file_name, sheet.name, address, text_at(sheet, cell), text.strip(), _row_label(sheet, cell))


def with_retyped(sheets: list[Sheet], file_name: str, retyped: Iterable[Retyped]) -> tuple[list[Sheet], list[Finding]]:
    """The sheets with the corrections of this file whose cells are unchanged, and a finding for each correction."""
    originals = {sheet.name: sheet for sheet in sheets}
    corrected = dict(originals)
    findings = []
    for each in retyped:
        if each.file != file_name or each.sheet not in originals:
            continue
        cell = cell_at(each.address)
        found = text_at(originals[each.sheet], cell)
        if found == each.original and _row_label(originals[each.sheet], cell) == each.row_label:
            corrected[each.sheet] = _with_cell(corrected[each.sheet], cell, each.text)
            findings.append(Finding("note", RETYPED, each.sentence))
        elif found != each.text:  # otherwise the file itself has been put right
            message = f"{each.sentence} That cell or its row has changed since, so it is read as the file has it."
            findings.append(Finding("warning", "Not retyped", message))
    return list(corrected.values()), findings


def _row_label(sheet: Sheet, cell: Cell) -> str:
    """The first other text on the cell's row, which shows whether another row has moved into its place."""
    row, column = cell
    others = (text_at(sheet, (row, other)) for other in range(sheet.cells.shape[1]) if other != column)
    return next(filter(None, others), "")


def _with_cell(sheet: Sheet, cell: Cell, text: str) -> Sheet:
    row, place = cell
    column = sheet.cells[place].astype(object)
    column.iloc[row] = text
    cells = sheet.cells.copy(deep=False)
    is_text_file = isinstance(sheet.cells[place].dtype, pd.CategoricalDtype)
    cells[place] = column.astype(str).astype("category") if is_text_file else column
    return replace(sheet, cells=cells)
