"""Tracing a data set back to the cells of the user's own sheets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..data.addresses import Cell, address_of, cell_at
from ..data.column_names import fold, understand, unit_named
from ..data.dataset import Dataset
from ..data.numbers import as_text
from ..data.sources import Source
from ..data.user_layout import SKIP, UserLayout, make_layout
from ..glossary import CONDITION, quantity
from .cells import Sheet
from .ranges import extent_of, header_for, range_columns, text_at

Mark = Literal["Header", "Unit", "Label", "Reading", "Carried along"]

_MOST_HEADER_LINES = 4
_MOST_SUSPECTS = 200


@dataclass(frozen=True)
class Suspect:
    """A cell that an error or a warning names."""

    file: str
    sheet: str  # empty where the file has only one
    address: str
    header: str


def origin_of(dataset: Dataset, source: Source) -> tuple[str, str]:
    """The file and the sheet of a source. The sheet is empty where the file has only one, and both for a table."""
    for name, _ in dataset.files:
        if source.name == name:
            return name, ""
        if source.name.startswith(f"{name} [") and source.name.endswith("]"):
            return name, source.name[len(name) + 2 : -1]
    return "", ""


def sources_on(dataset: Dataset, file_name: str, sheet: Sheet) -> list[Source]:
    """The tables that were read from one sheet."""
    return [each for each in dataset.sources if origin_of(dataset, each) in ((file_name, ""), (file_name, sheet.name))]


def suspects(dataset: Dataset) -> list[Suspect]:
    """The cells that may need retyping, with those of errors first."""
    found: dict[Suspect, None] = {}
    for finding in dataset.findings:
        for source in dataset.sources:
            if finding.severity == "note" or finding.column not in source.columns or len(found) >= _MOST_SUSPECTS:
                continue
            file, sheet = origin_of(dataset, source)
            header = source.columns[finding.column].header
            addresses = source.addresses(finding.rows[:_MOST_SUSPECTS], finding.column) if file else []
            found |= dict.fromkeys(Suspect(file, sheet, address, header) for address in addresses)
    return list(found)[:_MOST_SUSPECTS]


def marks_of(dataset: Dataset, sources: list[Source], sheet: Sheet, shown: tuple[int, int]) -> dict[Cell, Mark]:
    """What each cell was taken as, among the sheet's first `shown` rows and columns. An unmarked one gave nothing."""
    marks: dict[Cell, Mark] = {}
    for source in sources:
        for cell, mark in _marks_of_source(dataset, source, sheet, shown):
            if cell[0] < shown[0] and cell[1] < shown[1] and text_at(sheet, cell):
                marks.setdefault(cell, mark)
    return marks


def layout_like(source: Source, sheet: Sheet) -> UserLayout:
    """A table's range and its columns' meanings as they were guessed, as a start for the user's own layout."""
    headers = {place: reading.header for reading in source.columns.values() for place in reading.places if place >= 0}
    first_line = int(source.lines.min())
    first = _cell(source, max(first_line - 1, 0), min(headers, default=0))
    last = _cell(source, int(source.lines.max()), max(headers, default=0))
    fields = {
        "cells": f"{address_of(first)}:{address_of(last)}",
        "header_rows": min(first_line, 1),
        "sideways": source.sideways,
    }
    meanings = {}
    for column in range_columns(sheet, make_layout(fields)):
        guessed = header_for(headers[column.place]) if column.place in headers else SKIP
        if guessed and guessed != header_for(column.own_header):
            meanings[column.key] = guessed
    return make_layout(fields | {"columns": meanings})


def _cell(source: Source, line: int, place: int) -> Cell:
    return (place, line) if source.sideways else (line, place)


def _mark_for(name: str) -> Mark:
    declared = quantity(name)
    if declared.group == "Other":
        return "Carried along"
    return "Label" if declared.is_text or name in CONDITION else "Reading"


def _marks_of_source(
    dataset: Dataset, source: Source, sheet: Sheet, shown: tuple[int, int]
) -> Iterator[tuple[Cell, Mark]]:
    if not len(source.lines):
        return
    is_shown = source.lines < (shown[1] if source.sideways else shown[0])
    lines, blocks = source.lines[is_shown], source.blocks[is_shown]
    first_line = int(source.lines.min())
    stated: dict[str, Mark] = {}  # values that the guess took from a header or a title
    for name, reading in source.columns.items():
        yield from ((cell_at(address), _mark_for(name)) for address in reading.cells)
        for line, place in zip(lines.tolist(), np.array(reading.places)[blocks].tolist(), strict=True):
            if place >= 0:
                yield _cell(source, line, place), _mark_for(name)
        if not reading.cells and min(reading.places) < 0 and name in dataset.table:
            values = dataset.table[name].iloc[source.rows].dropna().unique()
            stated |= dict.fromkeys(map(as_text, values), _mark_for(name))
    for line in range(max(first_line - shown[0], 0), first_line):
        for place in range(shown[0] if source.sideways else shown[1]):
            if stated and (mark := stated.get(text_at(sheet, _cell(source, line, place)))):
                yield _cell(source, line, place), mark
    file_name = origin_of(dataset, source)[0] or source.name  # a preview holds no files
    layout = dataset.choices.layouts.get(file_name)
    for name, reading in source.columns.items():
        for place in set(reading.places) - {-1}:
            if layout is None:
                has_banners = bool(stated) and len(set(reading.places)) > 1
                yield from _header_marks(source, sheet, name, first_line, place, has_banners)
                continue
            for line in extent_of(sheet, layout)[0][: layout.header_rows]:
                cell = _cell(source, line, place)
                yield cell, "Unit" if unit_named(text_at(sheet, cell), quantity(name).units) else "Header"


def _header_marks(
    source: Source, sheet: Sheet, name: str, first_line: int, place: int, has_banners: bool
) -> Iterator[tuple[Cell, Mark]]:
    """Going up from the first record: a unit, the header, and then the banners that tell blocks apart."""
    header = fold(source.columns[name].header)
    has_header = False
    for line in range(first_line - 1, max(first_line - 1 - _MOST_HEADER_LINES, -1), -1):
        cell = _cell(source, line, place)
        text = text_at(sheet, cell)
        if not text:
            if has_header:
                return
        elif unit_named(text, quantity(name).units):
            yield cell, "Unit"
        elif not has_header or fold(text) in header:
            has_header = True
            yield cell, "Header"
        elif has_banners and understand(text) is None and line == first_line - 2:
            yield cell, "Label"
        else:
            return
