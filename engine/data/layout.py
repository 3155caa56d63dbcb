"""Where the table stands in a sheet: under titles, above notes, and either way up."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from ..glossary import quantity
from .cells import Sheet
from .headers import understand
from .numbers import as_text, is_blank, is_number

_SEARCHED = 60  # rows in which a header is looked for
_MOST_PROPERTIES = 200  # a longer sheet holds records down its rows


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    headers: dict[int, str]
    body: pd.DataFrame  # a record a row, indexed by its line in the sheet
    sideways: bool  # the records run across the sheet
    recognised: int


def column_letters(position: int) -> str:
    """The spreadsheet's name for a column counted from 0."""
    return (column_letters(position // 26 - 1) if position >= 26 else "") + chr(65 + position % 26)


def find_table(sheets: list[Sheet]) -> Layout:
    """The table with the most headers that the product knows."""
    found = [_find(sheet, sideways) for sheet in sheets if sheet.cells.size for sideways in (False, True)]
    best = max(filter(None, found), key=lambda layout: layout.recognised, default=None)
    if best is None:
        raise InputError(
            "No header row was found. It should name columns such as Mix, Temperature (°C), Air voids (%) or "
            "|E*| (MPa), separated by commas, semicolons or tabs. The template shows them."
        )
    return best


def _names(line: list[str]) -> set[str]:
    return {meaning.name for cell in line if 0 < len(cell) < 100 and (meaning := understand(cell))}


def _recognised(line: list[str]) -> int:
    """Bare numbers may head sieves, but a line of nothing else is data."""
    return len(_names(line)) if _names([cell for cell in line if not is_number(cell)]) else 0


def _find(sheet: Sheet, sideways: bool) -> Layout | None:
    if sideways and len(sheet.cells) > _MOST_PROPERTIES:
        return None
    top = sheet.cells.iloc[:, :3].T if sideways else sheet.cells.iloc[:_SEARCHED]
    lines = [[as_text(cell) for cell in line] for line in top.to_numpy(object)]
    scores = [_recognised(line) for line in lines]
    at = int(np.argmax(scores))
    if scores[at] < (3 if sideways else 1):
        return None
    headers, first = lines[at], at + 1
    if first < len(lines) and _holds_units(headers, lines[first]):
        headers, first = [_with_unit(*pair) for pair in zip(headers, lines[first], strict=True)], first + 1
    body = sheet.cells.iloc[:, first:].T if sideways else sheet.cells.iloc[first:]
    filled = body != ""
    # Down the side of a sheet, a label with no values beside it is a title or a note.
    labelled = np.array([bool(understand(header) if sideways else header) for header in headers])
    body = body.loc[filled.any(axis=1), filled.any(axis=0) | labelled]
    if sideways and not understand(headers[corner := body.columns[0]]) and "mix_id" not in _names(headers):
        headers[corner] = "Mix"  # the cell beside the mixes' names is usually empty, or says "Property"
    return Layout(sheet, {place: headers[place] for place in body.columns}, body, sideways, _recognised(headers))


def _with_unit(header: str, unit: str) -> str:
    joined, alone = f"{header} ({unit.strip('()[]')})", understand(header)
    # "Gmm" over "g/cm3" is still Gmm, but a modulus over a unit that is not known must not pass as unitless.
    is_decoration = alone and not understand(joined) and len(quantity(alone.name).units) == 1
    return header if is_blank(unit) or is_decoration else joined


def _holds_units(headers: list[str], line: list[str]) -> bool:
    """A line of units holds no number, and makes sense read together with the headers."""
    pairs = [(header, cell) for header, cell in zip(headers, line, strict=True) if not is_blank(cell)]
    joined = [understand(f"{header} ({cell})") for header, cell in pairs]
    return any(meaning and meaning.unit for meaning in joined) and not any(is_number(cell) for _, cell in pairs)
