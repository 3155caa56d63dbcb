"""Reading a sheet by the user's own layout, in place of a guess."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.addresses import Cell, address_of, cell_at, span_of
from ..data.column_names import fold, understand
from ..data.dataset import File
from ..data.findings import Finding, Severity
from ..data.numbers import as_text, is_measure
from ..data.sources import column_letters
from ..data.user_layout import SKIP, UserLayout, cells_in, make_layout
from ..errors import InputError
from ..glossary import CONDITION, label, quantity, sieve_opening
from .cells import MAX_ROWS, Sheet, read_sheets
from .layouts.layout import Field, Layout, line_name

_MOST_LOOKED_AT = 50
_TELLING_BLOCKS_APART = {"mix_id", "binder_id", "specimen_id", "aging", *CONDITION}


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
    lines, places = _extent(sheet, layout)
    columns = []
    for place in places:
        key = str(place + 1) if layout.sideways else column_letters(place)
        texts = [text_at(sheet, _cell(layout, line, place)) for line in lines[: layout.header_rows]]
        own_header = _header_among(list(dict.fromkeys(filter(None, texts))))
        columns.append(RangeColumn(key, place, own_header, layout.columns.get(key, own_header)))
    return columns


def looks_sideways(sheet: Sheet, cells: str) -> bool:
    """Whether more quantities are named down the first column of a range than along its first row."""
    rows, columns = _extent(sheet, make_layout({"cells": cells}))
    down = {_name_of(text_at(sheet, (row, columns.start))) for row in rows[:_MOST_LOOKED_AT]}
    along = {_name_of(text_at(sheet, (rows.start, column))) for column in columns[:_MOST_LOOKED_AT]}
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


def with_expectations(sheet: Sheet, layout: UserLayout) -> UserLayout:
    """The layout, with this sheet's headers and labels as the text by which sheets like it are known."""
    header_lines = _extent(sheet, layout)[0][: layout.header_rows]
    cells = [label_cell(address) for address in layout.values]
    for column in range_columns(sheet, layout):
        headers = [_cell(layout, line, column.place) for line in header_lines if column.header != SKIP]
        # A banner above the header may be a name, which changes from sheet to sheet.
        cells += [cell for cell in headers if cell == headers[-1] or understand(text_at(sheet, cell))]
    varying = {cell for address in layout.values for cell in cells_in(address)}
    expects = {address_of(cell): text for cell in cells if cell not in varying and (text := text_at(sheet, cell))}
    return layout.model_copy(update={"expects": expects})


def misfit(sheet: Sheet, layout: UserLayout) -> str:
    """Why the layout is not this sheet's, or nothing if it is."""
    for address, expected in layout.expects.items():
        found = text_at(sheet, cell_at(address))
        if _comparable(found) != _comparable(expected):
            holds = f"holds “{found}”" if found else "is empty"
            return f"{address} should hold “{expected}”, and {holds}"
    return f"there is nothing to read in {layout.cells}" if _body(sheet, layout).empty else ""


def fitting_layouts(files: Iterable[File], layouts: Sequence[UserLayout]) -> dict[str, UserLayout]:
    """By the file's name, the first of the layouts that fits one of its sheets."""
    fitting = {}
    for name, content in files:
        for layout in layouts:
            try:
                sheets, _ = read_sheets(content, layout.sheets)
            except InputError:  # it lacks the sheets, or has a fault that reading it will name
                continue
            if any(not misfit(sheet, layout) for sheet in sheets):
                fitting[name] = layout
                break
    return fitting


def lay_out_sheets(sheets: list[Sheet], layout: UserLayout, file_name: str) -> tuple[list[Layout], list[Finding]]:
    """The table of each sheet that the layout fits, and a warning for whatever it leaves unread."""
    tables = []
    findings = [Finding("note", "Layout", f"{file_name} was read with {layout.title}.")]
    for sheet in sheets:
        where = f"{file_name} [{sheet.name}]" if sheet.name else file_name
        if reason := misfit(sheet, layout):
            severity: Severity = "warning" if sheet.cells.size else "note"
            message = f"{where} does not fit {layout.title}, and was not read: {reason}."
            findings.append(Finding(severity, "Layout", message))
        else:
            tables.append(lay_out(sheet, layout))
            findings += _overflow(sheet, layout, where)
    if not tables:
        raise InputError(f"It does not fit {layout.title}: {misfit(sheets[0], layout)}.")
    return tables, findings


def lay_out(sheet: Sheet, layout: UserLayout) -> Layout:
    """The sheet's records, block after block, as the layout describes them."""
    body = _body(sheet, layout)
    groups = _column_groups(sheet, layout, body)
    if not groups:
        raise InputError(f"There is nothing to read in {layout.cells}.")
    block_count = _block_count(groups)
    if len(body) * block_count > MAX_ROWS:
        raise InputError(f"The layout gives {len(body) * block_count:,} rows. The limit is {MAX_ROWS:,}.")

    # A block has no record on a line where its own cells are empty, as when a specimen skipped a temperature.
    has_record = np.full((block_count, len(body)), block_count == 1)
    for group in groups.values():
        if len(group) > 1:
            has_record |= (body[[column.place for column in group]] != "").to_numpy(bool).T
    blocks, rows = np.nonzero(has_record)

    fields = []
    for group in groups.values():
        places = [column.place for column in group] * (block_count // len(group))
        cells = body[places].to_numpy(object)[rows, blocks]
        fields.append(Field(group[0].header, pd.Series(cells, dtype=object), places))
    for header, of_blocks in _block_values(sheet, layout, groups, block_count).items():
        cells = np.array(of_blocks, dtype=object)[blocks]
        fields.append(Field(header, pd.Series(cells, dtype=object), [-1] * block_count))
    return Layout(sheet, fields, body.index.to_numpy()[rows], blocks, layout.sideways)


def value_cells(layout: UserLayout, header: str, block_count: int) -> list[str]:
    """For each block, the cell that gives it its value under this header. None, if the header is a column's."""
    cells = [cell for address, meaning in layout.values.items() if meaning == header for cell in cells_in(address)]
    return [address_of(cell) for cell in (cells * block_count if len(cells) == 1 else cells)]


def _cell(layout: UserLayout, line: int, place: int) -> Cell:
    return (place, line) if layout.sideways else (line, place)


def _comparable(text: str) -> str:
    """Folding would make 0.1 Hz and 01 Hz, or -10 and 10, the same."""
    return text.casefold() if any(map(str.isdigit, text)) else fold(text)


def _extent(sheet: Sheet, layout: UserLayout) -> tuple[range, range]:
    """The range's lines, headers included, and its places across them, as far as the sheet goes."""
    row_count, column_count = sheet.cells.shape
    rows, columns = span_of(layout.cells, (row_count, column_count))
    rows = range(rows.start, min(rows.stop, row_count))
    columns = range(columns.start, min(columns.stop, column_count))
    return (columns, rows) if layout.sideways else (rows, columns)


def _body(sheet: Sheet, layout: UserLayout) -> pd.DataFrame:
    """The lines under the headers that hold something, in the columns that are read."""
    lines = _extent(sheet, layout)[0][layout.header_rows :]
    places = [column.place for column in range_columns(sheet, layout) if column.header != SKIP]
    body = sheet.cells.iloc[places, list(lines)].T if layout.sideways else sheet.cells.iloc[list(lines), places]
    return body[(body != "").any(axis=1)]


def _header_among(texts: list[str]) -> str:
    """The longest run of header cells that names a quantity, as a name over its unit does, or else them all."""
    for length in range(len(texts), 0, -1):
        for start in reversed(range(len(texts) - length + 1)):
            if understand(header := " ".join(texts[start : start + length])):
                return header
    return " ".join(texts)


def _name_of(header: str) -> str:
    meaning = understand(header)
    return meaning.name if meaning else ""


def _column_groups(sheet: Sheet, layout: UserLayout, body: pd.DataFrame) -> dict[str, list[RangeColumn]]:
    """The columns of each quantity. One that is only carried along is a group of its own."""
    groups: dict[str, list[RangeColumn]] = {}
    for column in range_columns(sheet, layout):
        name = _name_of(column.header)
        if column.header != SKIP and (name or (body[column.place] != "").any()):
            groups.setdefault(name or column.key, []).append(column)
    for name, group in groups.items():
        if len({header_for(column.header) for column in group}) > 1:
            raise InputError(f"{_keys(group)} give {label(name)}, but not in one unit. Set their units, or skip some.")
    return groups


def _keys(group: list[RangeColumn]) -> str:
    return ", ".join(column.key for column in group)


def _block_count(groups: dict[str, list[RangeColumn]]) -> int:
    count = max(map(len, groups.values()))
    for name, group in groups.items():
        if len(group) not in (1, count):
            raise InputError(
                f"The table has {count} blocks side by side, and {label(name)} is in {_keys(group)}. "
                "It must be given once, or once for each block."
            )
    return count


def _block_values(
    sheet: Sheet, layout: UserLayout, groups: dict[str, list[RangeColumn]], block_count: int
) -> dict[str, list[object]]:
    """What the cells outside the table give each block, by header."""
    headers = list(dict.fromkeys(layout.values.values()))
    given = Counter([*groups, *map(_name_of, headers)])
    telling = {name for name, group in groups.items() if len(group) > 1}
    values: dict[str, list[object]] = {}
    for header in headers:
        name = _name_of(header)
        addresses = value_cells(layout, header, block_count)
        if given[name] > 1:
            raise InputError(f"{label(name)} is given by {addresses[0]} and by other cells too. Keep one of them.")
        if len(addresses) != block_count:
            allowed = f"one cell, or one for each of the {block_count} blocks" if block_count > 1 else "one cell"
            raise InputError(f"{label(name)} is given by {len(addresses)} cells. It takes {allowed}.")
        cells = map(cell_at, addresses)
        values[header] = [sheet.cells.iat[cell] if text_at(sheet, cell) else "" for cell in cells]
        if len(set(addresses)) > 1:
            telling.add(name)
    if block_count > 1 and not telling & _TELLING_BLOCKS_APART:
        values["Block" if "specimen_id" in given else "Specimen"] = [str(block + 1) for block in range(block_count)]
    return values


def _overflow(sheet: Sheet, layout: UserLayout, where: str) -> Iterator[Finding]:
    """A later file's table may be longer than the one that the layout was set on, or lack one of its values."""
    next_line = _extent(sheet, layout)[0].stop
    places = [column.place for column in range_columns(sheet, layout) if column.header != SKIP]
    if any(is_measure(text_at(sheet, _cell(layout, next_line, place))) for place in places):
        line = line_name(next_line, layout.sideways)
        message = f"{line} of {where} holds numbers, and was not read: the layout's range is {layout.cells}."
        yield Finding("warning", "Layout", message)
    for address, meaning in layout.values.items():
        if not any(text_at(sheet, cell) for cell in cells_in(address)):
            yield Finding("warning", "Layout", f"{address} of {where} should give {meaning}, and is empty.")
