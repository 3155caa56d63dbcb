"""Reading a sheet by the user's own layout, in place of a guess."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..data.addresses import address_of, cell_at
from ..data.column_names import understand
from ..data.findings import Finding, Severity
from ..data.numbers import is_measure
from ..data.user_layout import SKIP, UserLayout, cells_in
from ..errors import InputError
from ..glossary import CONDITION, label
from .cells import MAX_ROWS, Sheet
from .layouts.layout import Field, Layout, line_name
from .ranges import (
    RangeColumn,
    body_of,
    cell_on,
    extent_of,
    header_among,
    header_for,
    quantity_named,
    range_columns,
    text_at,
)
from .recognising import misfit

_TELLING_BLOCKS_APART = {"mix_id", "binder_id", "specimen_id", "aging", *CONDITION}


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
    body = body_of(sheet, layout)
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


def _column_groups(sheet: Sheet, layout: UserLayout, body: pd.DataFrame) -> dict[str, list[RangeColumn]]:
    """The columns of each quantity. One that is only carried along is a group of its own."""
    groups: dict[str, list[RangeColumn]] = {}
    for column in range_columns(sheet, layout):
        name = quantity_named(column.header)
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
    given = Counter([*groups, *map(quantity_named, headers)])
    telling = {name for name, group in groups.items() if len(group) > 1}
    values: dict[str, list[object]] = {}
    for header in headers:
        name = quantity_named(header)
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
    """A later file's table may be larger than the one that the layout was set on, or lack one of its values."""
    lines = extent_of(sheet, layout)[0]
    next_line = lines.stop
    places = [column.place for column in range_columns(sheet, layout) if column.header != SKIP]
    if any(is_measure(text_at(sheet, cell_on(layout, next_line, place))) for place in places):
        line = line_name(next_line, layout.sideways)
        message = f"{line} of {where} holds numbers, and was not read: the layout's range is {layout.cells}."
        yield Finding("warning", "Layout", message)
    columns = range_columns(sheet, layout)
    beside = [text_at(sheet, cell_on(layout, line, columns[-1].place + 1)) for line in lines[: layout.header_rows]]
    next_header = header_among(list(dict.fromkeys(filter(None, beside))))
    if understand(next_header) and next_header in {column.own_header for column in columns}:
        line = line_name(columns[-1].place + 1, not layout.sideways)
        message = f"{line} of {where} gives {next_header} too, and was not read: the layout's range is {layout.cells}."
        yield Finding("warning", "Layout", message)
    for address, meaning in layout.values.items():
        if not any(text_at(sheet, cell) for cell in cells_in(address)):
            yield Finding("warning", "Layout", f"{address} of {where} should give {meaning}, and is empty.")
