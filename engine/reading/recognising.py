"""Telling by their headers which sheets a user's layout fits."""

from collections.abc import Iterable, Sequence

from ..data.addresses import address_of, cell_at
from ..data.column_names import fold, quantity_named, understand, unit_named
from ..data.dataset import File
from ..data.user_layout import SKIP, UserLayout, cells_in
from ..errors import InputError
from ..glossary import quantity
from .cells import Sheet, read_sheets
from .ranges import body_of, cell_on, extent_of, label_cell, range_columns, text_at


def with_expectations(sheet: Sheet, layout: UserLayout) -> UserLayout:
    """The layout, with this sheet's headers and labels as the text by which sheets like it are known."""
    header_lines = extent_of(sheet, layout)[0][: layout.header_rows]
    cells = [label_cell(address) for address in layout.values]
    for column in range_columns(sheet, layout):
        headers = [cell_on(layout, line, column.place) for line in header_lines if column.header != SKIP]
        # A banner above the header may be a name, which changes from sheet to sheet.
        cells += [cell for cell in headers if cell == headers[-1] or _is_heading(text_at(sheet, cell), column.header)]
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
    return f"there is nothing to read in {layout.cells}" if body_of(sheet, layout).empty else ""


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


def _is_heading(text: str, header: str) -> bool:
    """Whether a text names a quantity, or a unit of the column that is read as `header`."""
    name = quantity_named(header)
    return bool(understand(text) or (name and unit_named(text, quantity(name).units)))


def _comparable(text: str) -> str:
    """Folding would make 0.1 Hz and 01 Hz, or -10 and 10, the same."""
    return text.casefold() if any(map(str.isdigit, text)) else fold(text)
