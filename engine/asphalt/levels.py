"""Text as numbers. Each level of a text column, such as one class of binder, is a quantity that is 0 or 1.

That quantity is its indicator, and is named as in `binder_class = “Rubber”`. Whatever reads quantities by name can
therefore take text, without knowing that it does.
"""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..arrays import Floats

# The quotation marks keep a header such as "Gyrations, N = 100" from passing for an indicator.
_INDICATOR = re.compile(r"(.+?) = “(.*)”", re.DOTALL)


def indicator(column: str, level: str) -> str:
    """The name of the quantity that is 1 where the column holds this level."""
    return f"{column} = “{level}”"


def column_and_level(name: str) -> tuple[str, str] | None:
    """What an indicator stands for, or None if the name is not an indicator's."""
    parts = _INDICATOR.fullmatch(name)
    return (parts[1], parts[2]) if parts else None


def column_of(name: str) -> str:
    """The text column of an indicator. Any other quantity is its own column."""
    parts = column_and_level(name)
    return parts[0] if parts else name


def indicators_by_column(names: Iterable[str]) -> dict[str, dict[str, str]]:
    """The indicators among these names: for each text column, each level's indicator."""
    found: dict[str, dict[str, str]] = {}
    for name in names:
        if parts := column_and_level(name):
            column, level = parts
            found.setdefault(column, {})[level] = name
    return found


def distinct_levels(texts: np.ndarray) -> list[str]:
    """In alphabetical order. Spellings that differ only in case or spacing are one level, under the first."""
    first_spellings: dict[str, str] = {}
    for text in pd.Series(texts).dropna().unique():
        first_spellings.setdefault(_plain(text), text)
    return [first_spellings[plain] for plain in sorted(first_spellings)]


def is_level(cells: np.ndarray, level: str) -> Floats:
    """1 where a cell holds the level, 0 where it holds another, and NaN where it is empty."""
    of_row, distinct = pd.factorize(cells)
    answers = [float(_plain(cell) == _plain(level)) for cell in distinct]
    return np.array([*answers, np.nan])[of_row]  # an empty cell is numbered -1


def _plain(cell: object) -> str:
    # A file that happens to hold only the levels 1 and 2 has them as numbers.
    text = f"{cell:.10g}" if isinstance(cell, float) else str(cell)
    return " ".join(text.casefold().split())
