"""A long text file with known headers on its first line and a value in every cell, which needs no guessing."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..data.column_names import understand
from ..data.numbers import as_text
from ..glossary import quantity
from .cells import LONG_FILE_LINES, MAX_ROWS, Sheet
from .layouts.layout import Field, Layout
from .layouts.summaries import may_be_summary, odd_labels

_PLAIN_NUMBER = r"^-?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?$"


def find_clean_table(sheet: Sheet) -> list[Layout]:
    """The layout that the search for tables would come to, without the search. Any other sheet has none."""
    cells = sheet.cells
    if not LONG_FILE_LINES < len(cells) <= MAX_ROWS or any(dtype != "category" for dtype in cells.dtypes):
        return []
    fields = []
    names = set()
    for place, column in cells.items():
        header = " ".join(as_text(column.iloc[0]).split())
        meaning = understand(header)
        if meaning is None or meaning.name in names or not _is_clean(column, meaning.name):
            return []
        names.add(meaning.name)
        fields.append(Field(header, column.iloc[1:].reset_index(drop=True), [place]))
    if all(quantity(name).is_text for name in names):
        return []
    lines = np.arange(1, len(cells))
    return [Layout(sheet, fields, lines, np.zeros_like(lines), sideways=False)]


def _is_clean(column: pd.Series, name: str) -> bool:
    """Whether the header does not come again, and all under it is numbers, or names of which none is a summary's."""
    codes = column.array.codes
    if (codes[1:] == codes[0]).any():
        return False
    if not quantity(name).is_text:
        is_number = np.asarray(
            pc.match_substring_regex(pa.array(column.cat.categories.astype(str).array), _PLAIN_NUMBER)
        )
        return bool(np.delete(is_number, codes[0]).all())
    distinct = pd.Series(column.cat.categories.delete(codes[0]))
    # Names that differ only in their figures are alike in being a summary's or not.
    kinds = distinct[~distinct.str.replace(r"\d+", "0", regex=True).duplicated()]
    return odd_labels(kinds, name).empty and not any(kind == "" or may_be_summary(kind) for kind in kinds)
