"""The one path from files to a screened data set, for uploads, disk and tests alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ..arrays import Mask
from ..errors import InputError
from . import public
from .cells import MAX_BYTES, MAX_ROWS, read_sheets
from .columns import Column, decimal_mark, understand_columns
from .dataset import Dataset, Source, stack
from .findings import Finding
from .headers import fold
from .layout import Layout, column_letters, find_table
from .mixes import recipe_columns
from .numbers import as_text, is_number
from .questions import Answers
from .screening import screen

_SUMMARY_LABELS = r"(?i)(grand |sub)?(total|sum|average|avg|mean|median|min|max|std\.? ?dev\.?|count):?"


def read_files(files: Sequence[tuple[str, bytes]], sheet: str | None = None, answers: Answers | None = None) -> Dataset:
    """Read (name, content) pairs into one table, and screen it."""
    parts = []
    for name, content in files:
        try:
            parts.append(_read(name, content, sheet, answers or {}))
        except InputError as error:
            error.args = (f"{name}: {error}",)
            raise
    return screen(stack(parts))


def read_paths(paths: Sequence[Path], sheet: str | None = None) -> Dataset:
    return read_files([(path.name, file_bytes(path)) for path in paths], sheet)


def file_bytes(path: Path) -> bytes:
    """Reads one byte past the size limit at most, which is enough to refuse the file."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def _read(name: str, content: bytes, sheet: str | None, answers: Answers) -> Dataset:
    sheets = read_sheets(content, sheet)
    layout = find_table(sheets)
    is_public = public.is_public_layout(layout.headers.values())
    headers = layout.headers
    if is_public:
        headers = {place: public.FULL_HEADERS.get(fold(header), header) for place, header in headers.items()}
    remarks = _remark_lines(layout)
    body = layout.body[~remarks]
    if not 0 < len(body) <= MAX_ROWS:
        raise InputError(f"There are {len(body):,} rows under the header. There must be from 1 to {MAX_ROWS:,}.")

    columns = understand_columns(headers, body, answers)
    marks = {mark for column in columns if column.numbers and column.is_known for mark in column.numbers.marks}
    marks = marks or ({"."} if layout.sheet.uses_decimal_point else set())
    table = pd.DataFrame({
        column.name: column.values(decimal_mark(column, marks, answers)) if column.numbers else column.texts()
        for column in columns
    })  # fmt: skip
    findings = [finding for column in columns for finding in column.unreadable_cells()]
    findings += _fill_down(table, [finding.rows for finding in findings])
    if is_public:
        table, rebuilt = public.rebuild(table)
        findings += rebuilt
    findings += _notes(layout, remarks, [column for column in columns if column.name in table], len(sheets))
    own_headers = {column.name: column.header for column in columns}
    units = {column.name: column.unit_as_read for column in columns}
    source = Source(name, own_headers, units, body.index.to_numpy(), layout.sideways)
    return Dataset(table, (source,), tuple(findings))


def _remark_lines(layout: Layout) -> Mask:
    """Lines that are not records: a lone remark, a total, or the header again."""
    body = layout.body
    if body.empty:
        return np.zeros(len(body), dtype=bool)
    first = body.iloc[:, 0].astype(str).str.strip()
    lone = np.array((body != "").sum(axis=1) == 1) & (body.shape[1] > 2)
    lone[lone] = [not is_number("".join(map(as_text, line))) for line in body[lone].to_numpy()]
    repeated = (first == next(iter(layout.headers.values()))) & (first != "")
    return (lone | repeated | first.str.fullmatch(_SUMMARY_LABELS)).to_numpy(bool)


def _fill_down(table: pd.DataFrame, unreadable: list[np.ndarray]) -> Iterator[Finding]:
    """In a spreadsheet a recipe is often typed once, or merged, beside all of its mix's readings."""
    recipe = recipe_columns(table)
    if not recipe or "mix_id" not in table:
        return
    bare = table[recipe].isna().all(axis=1)
    if not bare.any():
        return
    bare.iloc[np.concatenate([[], *unreadable]).astype(int)] = False
    names = table["mix_id"].where(~bare | table["mix_id"].notna(), table["mix_id"].ffill())
    donor = table.index.to_series().where(~bare).groupby(names).ffill()
    rows = np.flatnonzero(bare & donor.notna())
    for name in ("mix_id", *recipe):
        table.loc[rows, name] = table[name].to_numpy()[donor.iloc[rows].astype(int)]
    if len(rows):
        yield Finding("note", "Layout", "These rows have no recipe, and take that of their mix above.", rows=rows)


def _notes(layout: Layout, remarks: Mask, columns: list[Column], sheet_count: int) -> Iterator[Finding]:
    note = Finding("note", "Layout", "")
    if sheet_count > 1:
        yield replace(note, message=f"Of {sheet_count} sheets, {layout.sheet.name} was read.")
    for line, cells in layout.body[remarks].head(20).iterrows():
        place = f"Column {column_letters(line)}" if layout.sideways else f"Row {line + 1}"
        text = next(filter(None, map(as_text, cells)), "")
        yield replace(note, message=f"{place} is not a record, and was skipped: {text[:80]}")
    if (skipped := int(remarks.sum())) > 20:
        yield replace(note, message=f"{skipped - 20:,} more lines like those were skipped.")
    if carried := [column.name for column in columns if not column.is_known]:
        yield replace(note, message=f"Not recognised, and carried along unchanged: {', '.join(carried)}.")
    if retained := [column.header for column in columns if column.retained]:
        yield replace(note, message=f"Read as cumulative % retained, and turned into % passing: {', '.join(retained)}.")
