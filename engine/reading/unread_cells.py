"""What a user's layout leaves unread on a sheet that it fits."""

from collections.abc import Iterator

from ..data.column_names import quantity_named, understand
from ..data.findings import Finding
from ..data.numbers import is_measure
from ..data.user_layout import SKIP, UserLayout, cells_in
from ..glossary import quantity, sieve_opening
from .cells import Sheet
from .layouts.layout import line_name
from .ranges import cell_on, cells_of, extent_of, header_among, range_columns, text_at


def unread_cells(sheet: Sheet, layout: UserLayout, where: str) -> list[Finding]:
    """A warning for each sign that the range misses part of the table. `where` names the sheet."""
    checks = (_overflow, _stray_meanings, _record_as_header)
    return [finding for check in checks for finding in check(sheet, layout, where)]


def _overflow(sheet: Sheet, layout: UserLayout, where: str) -> Iterator[Finding]:
    """A later file's table may be larger than the one that the layout was set on."""
    lines = extent_of(sheet, layout)[0]
    places = [column.place for column in range_columns(sheet, layout) if column.header != SKIP]
    line_count = sheet.cells.shape[1] if layout.sideways else len(sheet.cells)
    below = cells_of(sheet, layout, list(range(lines.stop, line_count)), places)
    filled = below.index[(below != "").any(axis=1)]
    if len(filled) and any(is_measure(text_at(sheet, cell_on(layout, filled[0], place))) for place in places):
        line = line_name(filled[0], layout.sideways)
        message = f"{line} of {where} holds numbers, and was not read: the layout's range is {layout.cells}."
        yield Finding("warning", "Layout", message)
    columns = range_columns(sheet, layout)
    beside = [text_at(sheet, cell_on(layout, line, columns[-1].place + 1)) for line in lines[: layout.header_rows]]
    next_header = header_among(list(dict.fromkeys(filter(None, beside))))
    if understand(next_header):
        line = line_name(columns[-1].place + 1, not layout.sideways)
        message = f"{line} of {where} gives {next_header} too, and was not read: the layout's range is {layout.cells}."
        yield Finding("warning", "Layout", message)


def _stray_meanings(sheet: Sheet, layout: UserLayout, where: str) -> Iterator[Finding]:
    """A slip in a layout's file would leave the column that was meant under its own header and unit."""
    keys = {column.key for column in range_columns(sheet, layout)}
    noun = "Row" if layout.sideways else "Column"
    for key, meaning in layout.columns.items():
        if key not in keys and meaning != SKIP:
            message = f"{noun} {key} of {where} should give {meaning}, and is outside the table in {layout.cells}."
            yield Finding("warning", "Layout", message)


def _record_as_header(sheet: Sheet, layout: UserLayout, where: str) -> Iterator[Finding]:
    """A table with no headers loses its first record to the default of one header row."""
    names = {column.place: quantity_named(column.header) for column in range_columns(sheet, layout)}
    # A sieve's header is a number.
    places = [place for place, name in names.items() if name and not quantity(name).is_text and not sieve_opening(name)]
    values = {cell for address in layout.values for cell in cells_in(address)}
    for line in extent_of(sheet, layout)[0][: layout.header_rows]:
        cells = {cell_on(layout, line, place) for place in places} - values
        if cells and all(is_measure(text_at(sheet, cell)) for cell in cells):
            message = f"{line_name(line, layout.sideways)} of {where} holds numbers, and was taken as headers."
            yield Finding("warning", "Layout", message)
