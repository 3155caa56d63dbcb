"""Cells and ranges as a spreadsheet names them, such as B14 and A22:H31."""

import re
from string import ascii_uppercase

from ..errors import InputError
from .sources import column_letters

Cell = tuple[int, int]  # a row and a column, counted from 0

_CELL = r"([A-Z]{1,3})([1-9]\d{0,6})"
_RANGE = re.compile(rf"{_CELL}(?::([A-Z]{{1,3}})?([1-9]\d{{0,6}})?)?", re.ASCII)


def address_of(cell: Cell) -> str:
    """Such as B14."""
    row, column = cell
    return f"{column_letters(column)}{row + 1}"


def tidy_address(text: str) -> str:
    """In capitals, without spaces or the $ of a formula."""
    return re.sub(r"[\s$]", "", text).upper()


def span_of(text: str, shape: tuple[int, int] = (0, 0)) -> tuple[range, range]:
    """The rows and columns of a cell or a range. A22:H runs to the last row of `shape`, and A1:5 to its last column."""
    parts = _RANGE.fullmatch(tidy_address(text))
    if parts is None or parts[0].endswith(":"):
        raise InputError(f"“{text}” is neither a cell such as B14 nor a range such as A22:H31.")
    first_letters, first_number, last_letters, last_number = parts.groups()
    if ":" not in text:
        last_letters, last_number = first_letters, first_number
    top = int(first_number) - 1
    left = _column_position(first_letters)
    bottom = int(last_number) - 1 if last_number else max(top, shape[0] - 1)
    right = _column_position(last_letters) if last_letters else max(left, shape[1] - 1)
    if bottom < top or right < left:
        raise InputError(f"The range {text} must run from its top left cell to its bottom right one.")
    return range(top, bottom + 1), range(left, right + 1)


def cell_at(address: str) -> Cell:
    """The cell named, or the first of a range."""
    rows, columns = span_of(address)
    return rows[0], columns[0]


def _column_position(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return number - 1
