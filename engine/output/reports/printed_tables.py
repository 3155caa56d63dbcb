"""Tables as cells of text that fit the width of the paper. One that is too wide is printed in parts."""

import math
import re
from typing import NamedTuple

import pandas as pd

from ...glossary import QUANTITIES

_DECIMALS = {each.title(system): each.decimals for each in QUANTITIES.values() for system in ("SI", "US")}
_NUMBER = re.compile(r"-?[\d,]+(\.\d+)?(e[-+]\d+)?|–|")
_MOSTLY = 0.9  # a column of numbers may have a grade among them
# Widths are in characters of the tables' type, taken as wide as its digits.
_PAPER = 100
_PADDING = 2.5
_LONGEST_WORD = 14  # a cell with a longer one may be broken anywhere
_LONGEST_WHOLE = 20  # a cell no longer than this stays on one line
_MOST_LINES = 4  # that a heading or a cell is squeezed onto


class Cell(NamedTuple):
    """What is printed in a cell, and its CSS classes."""

    text: str
    style: str


class PrintedTable(NamedTuple):
    """A header and the rows under it."""

    header: list[Cell]
    rows: list[list[Cell]]


def with_index(table: pd.DataFrame) -> pd.DataFrame:
    """With the index as its first column, unless that only numbers the rows."""
    if table.index.dtype.kind == "i":
        return table
    return table.reset_index(names=table.index.name or " ", allow_duplicates=True)


def printed_parts(table: pd.DataFrame) -> list[PrintedTable]:
    """The table whole, or in as few parts as fit the paper. Each part repeats the first column."""
    columns = [_cells(str(heading), column) for heading, column in with_index(table).items()]
    if not columns:
        return []
    first, *others = columns
    room = _PAPER - _width(first)
    parts: list[list[list[Cell]]] = [[]]
    for column in others:
        if parts[-1] and sum(map(_width, [*parts[-1], column])) > room:
            parts.append([])
        parts[-1].append(column)
    lines_of_parts = ([list(line) for line in zip(first, *part, strict=True)] for part in parts)
    return [PrintedTable(lines[0], lines[1:]) for lines in lines_of_parts]


def column_decimals(heading: str, column: pd.Series) -> int | None:
    """The decimals that all of a column's numbers are shown to. None where their sizes differ too widely for that.

    A quantity of the glossary has at least its usual decimals, or only its significant figures, as in a sentence.
    """
    least = _DECIMALS.get(heading, 1 if heading.startswith("Passing ") else 0)
    if column.dtype.kind != "f" or least is None:
        return None
    texts = [_text(cell) for cell in column]
    decimals = max([least, *(len(text.partition(".")[2]) for text in texts)])
    is_plain = decimals <= 3 and not any("e" in text for text in texts)
    return decimals if is_plain and column.abs().max() < 10 ** (6 - decimals) else None


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """Each cell as it is printed, for a table that is then turned on its side."""
    return pd.DataFrame({heading: _texts(str(heading), column) for heading, column in table.items()}, table.index)


def _cells(heading: str, column: pd.Series) -> list[Cell]:
    texts = _texts(heading, column)
    numbers = [text for text in texts if _NUMBER.fullmatch(text)]
    alignment = "number" if len(numbers) >= _MOSTLY * len(texts) else ""
    header = Cell(heading, f"{alignment} {_breaking(heading, is_heading=True)}")
    return [header, *(Cell(text, f"{alignment} {_breaking(text)}") for text in texts)]


def _breaking(text: str, is_heading: bool = False) -> str:
    if _longest_word(text) > _LONGEST_WORD:
        return "anywhere"
    return "whole" if len(text) <= _LONGEST_WHOLE and not is_heading else ""


def _width(column: list[Cell]) -> float:
    """The least that a column can be read at."""
    whole = max((len(cell.text) for cell in column if cell.style.endswith("whole")), default=0)
    word = max(min(_longest_word(cell.text), _LONGEST_WORD) for cell in column)
    line = max(math.ceil(len(cell.text) / _MOST_LINES) for cell in column)
    return max(whole, word, min(line, 2 * _LONGEST_WORD)) + _PADDING


def _longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def _texts(heading: str, column: pd.Series) -> list[str]:
    decimals = column_decimals(heading, column)
    if decimals is None:
        return [_text(cell) for cell in column]
    return ["" if pd.isna(cell) else f"{cell:z,.{decimals}f}" for cell in column]


def _text(cell: object) -> str:
    if pd.isna(cell):
        return ""
    return f"{cell:z,.10g}" if isinstance(cell, float) else str(cell)
