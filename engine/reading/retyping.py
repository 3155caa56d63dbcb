"""Cells that the user has retyped. The file is kept as it came, and each correction is laid over it."""

from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from ..data.addresses import Cell, cell_at
from ..data.choices import Retyped
from ..data.findings import Finding
from ..data.numbers import as_text
from .cells import Sheet
from .ranges import text_at

RETYPED = "Retyped"  # the kind of finding that lists a correction which is in force

_MOST_LABELS = 20
_HEADER_REACH = 200  # rows. Turning the whole of a long sheet would be slow.


def retyping(file_name: str, sheet: Sheet, address: str, text: str) -> Retyped:
    """A correction of one cell of the sheet, which must be as the file has it."""
    cell = cell_at(address)
    row, column = cell
    labels = [
        "\t".join(_telling_texts(sheet.cells, row, column)),
        "\t".join(_telling_texts(sheet.cells.head(_HEADER_REACH).T, column, row)),
    ]
    return Retyped(file_name, sheet.name, address, text_at(sheet, cell), text.strip(), "\n".join(labels))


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
        if found == each.original and _is_in_place(originals[each.sheet], cell, each.row_label):
            corrected[each.sheet] = _with_cell(corrected[each.sheet], cell, each.text)
            findings.append(Finding("note", RETYPED, each.sentence))
        elif found != each.text:  # otherwise the file itself has been put right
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


def _is_in_place(sheet: Sheet, cell: Cell, labels: str) -> bool:
    """Whether the cell's row and column start as they did. `labels` has a line for each, with tabs between texts."""
    row, column = cell
    if row >= len(sheet.cells) or column >= sheet.cells.shape[1]:
        return False
    found = [_leading_texts(sheet.cells.iloc[row], column), _leading_texts(sheet.cells[column], row)]
    expected = [line.split("\t") if line else [] for line in labels.split("\n")]
    return all(list(now.values())[: len(then)] == then for now, then in zip(found, expected, strict=False))


def _with_cell(sheet: Sheet, cell: Cell, text: str) -> Sheet:
    row, place = cell
    column = sheet.cells[place].astype(object)
    column.iloc[row] = text
    cells = sheet.cells.copy(deep=False)
    is_text_file = isinstance(sheet.cells[place].dtype, pd.CategoricalDtype)
    cells[place] = column.astype(str).astype("category") if is_text_file else column
    return replace(sheet, cells=cells)
