"""Reading a sheet by the user's own layout, in place of a guess."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..data.addresses import address_of, cell_at
from ..data.column_names import quantity_named
from ..data.findings import Finding, Severity
from ..data.user_layout import SKIP, UserLayout, cells_in
from ..errors import InputError
from ..glossary import CONDITION, label, quantity
from .cells import MAX_ROWS, Sheet
from .layouts.layout import Field, Layout, line_name
from .layouts.summaries import find_summaries, is_summary
from .ranges import (
    RangeColumn,
    body_of,
    cell_on,
    cells_of,
    extent_of,
    header_for,
    range_columns,
    text_at,
)
from .recognising import misfit
from .unread_cells import unread_cells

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
            table = lay_out(sheet, layout)
            tables.append(table)
            findings += unread_cells(sheet, layout, where)
            findings += _empty_values(table, layout, where)
    if not tables:
        raise InputError(f"It does not fit {layout.title}: {misfit(sheets[0], layout)}.")
    return tables, findings


def lay_out(sheet: Sheet, layout: UserLayout) -> Layout:
    """The sheet's records, block after block, as the layout describes them."""
    body = body_of(sheet, layout)
    groups = _column_groups(sheet, layout, body)
    if body.empty or not groups:
        raise InputError(f"There is nothing to read in {layout.cells}.")
    summaries, unsure = _summary_lines(sheet, layout, body)
    body = body.drop(index=summaries.index)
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
    warnings = [*_skipped_lines(summaries, layout), *_summary_blocks(sheet, layout, groups)]
    lines = body.index.to_numpy()[rows]
    return Layout(sheet, fields, lines, blocks, layout.sideways, warnings=warnings, possible_summaries=unsure.to_dict())


def value_cells(layout: UserLayout, header: str, block_count: int) -> list[str]:
    """For each block, the cell that gives it its value under this header. None, if the header is a column's."""
    cells = [cell for address, meaning in layout.values.items() if meaning == header for cell in cells_in(address)]
    return [address_of(cell) for cell in (cells * block_count if len(cells) == 1 else cells)]


def _summary_lines(sheet: Sheet, layout: UserLayout, body: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """As `find_summaries` gives them. A column that is skipped may still be the one that says "Average"."""
    if layout.every_row:
        return pd.Series(dtype=object), pd.Series(dtype=object)
    columns = range_columns(sheet, layout)
    headers = {each.place: each.own_header if each.header == SKIP else each.header for each in columns}
    return find_summaries(cells_of(sheet, layout, list(body.index), list(headers)), headers)


def _skipped_lines(summaries: pd.Series, layout: UserLayout) -> Iterator[str]:
    for text in summaries.unique():
        first, *others = summaries.index[summaries == text]
        more = f", with {len(others):,} more like it" if others else ""
        yield f"{line_name(first, layout.sideways)} is a summary or a limit ({text}), and was skipped{more}."


def _summary_blocks(sheet: Sheet, layout: UserLayout, groups: dict[str, list[RangeColumn]]) -> Iterator[str]:
    """The user may have given these their meaning, so they are read."""
    header_lines = extent_of(sheet, layout)[0][: layout.header_rows]
    for column in (column for group in groups.values() if len(group) > 1 for column in group):
        texts = [text_at(sheet, cell_on(layout, line, column.place)) for line in header_lines]
        if any(is_summary(part) for text in texts for part in (text, *text.split())):
            line = line_name(column.place, not layout.sideways)
            yield f"{line} is headed as a summary, and was read as one more block. Skip it if it sums up the others."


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
    repeated = [name for name, group in groups.items() if len(group) > 1]
    if repeated and all(name in _TELLING_BLOCKS_APART or quantity(name).is_text for name in repeated):
        # Blocks with no readings of their own would only copy each record.
        raise InputError(f"{_keys(groups[repeated[0]])} each give {label(repeated[0])}. Skip all but one.")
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


def _empty_values(table: Layout, layout: UserLayout, where: str) -> Iterator[Finding]:
    """A block with no records, such as a specimen that was not tested, needs no value."""
    blocks = np.unique(table.blocks).tolist()
    for header in dict.fromkeys(layout.values.values()):
        addresses = value_cells(layout, header, max(blocks, default=0) + 1)
        for address in dict.fromkeys(addresses[block] for block in blocks):
            if not text_at(table.sheet, cell_at(address)):
                yield Finding("warning", "Layout", f"{address} of {where} should give {header}, and is empty.")
