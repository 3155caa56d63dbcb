"""What a spreadsheet leaves unsaid: values typed once, and cells formatted as %."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Ints, Mask
from ..data.findings import Finding
from ..data.materials import OF_THE_SPECIMEN
from ..data.mixes import recipe_columns
from ..data.numbers import is_among
from ..glossary import CONDITION, READINGS, label, quantity, sieve_opening
from .columns import Column
from .layouts.layout import Layout

_TYPED_ONCE = ("mix_id", "binder_id", "aging", "specimen_id", *CONDITION, "target_temperature_c")
_ABOVE_ANY_FRACTION = 1.001
_DITTO_MARKS = ('"', "''", "”", "“", "″", "〃", ",,", '-"-', "-,,-", "do", "Do")
_DITTO_WORDS = ("do.", "-do-", "ditto", "same", "same as above", "as above")
_DITTOS = (
    *_DITTO_MARKS,
    *(case(word) for word in _DITTO_WORDS for case in (str, str.capitalize, str.title, str.upper)),
)


def without_dittos(layout: Layout) -> Layout:
    """With the cell above in place of each ditto mark."""
    fields = []
    notes = list(layout.notes)
    for each in layout.fields:
        if (is_ditto := is_among(each.cells, _DITTOS)).any():
            cells = each.cells.astype(object)
            above = cells.mask(is_ditto | (cells == "")).groupby(layout.blocks).ffill()
            each = replace(each, cells=cells.mask(is_ditto & above.notna(), above))
            notes.append(f"Ditto marks under {each.header} were read as the cell above.")
        fields.append(each)
    return replace(layout, fields=fields, notes=notes)


def fill_down(table: pd.DataFrame, columns: list[Column], blocks: Ints) -> Iterator[Finding]:
    """A name, a temperature or a recipe is often typed once, or merged, beside all of its readings."""
    unreadable = np.zeros(len(table), dtype=bool)
    for column in columns:
        if column.numbers is not None and column.is_known:
            unreadable |= column.numbers.unreadable
    has_specimens = "specimen_id" in table
    if table.columns.intersection(READINGS).size or has_specimens:
        for column in columns:
            if column.name in _TYPED_ONCE and table[column.name].isna().any():
                yield from _fill_column(table, column, blocks)
    yield from _fill_recipes(table, unreadable)
    if has_specimens:  # each has its own voids, so its row is not bare, but they share their materials
        keys = table.assign(block=blocks).filter(["block", "mix_id"])
        of_one_mix = keys.groupby(list(keys), dropna=False).ngroup().to_numpy()
        shared = set(recipe_columns(table)) - set(OF_THE_SPECIMEN)
        for column in columns:
            if column.name in shared and table[column.name].isna().any():
                yield from _fill_column(table, column, of_one_mix)


def _fill_column(table: pd.DataFrame, column: Column, blocks: Ints) -> Iterator[Finding]:
    """Only where most cells are empty. A few gaps are omissions, and the cell above would be a guess."""
    empty = (column.field.cells == "").to_numpy(bool)
    if 2 * empty.sum() < len(empty) or empty[0]:
        return
    donor = pd.Series(np.where(empty, np.nan, np.arange(len(empty)))).groupby(blocks).ffill()
    rows = np.flatnonzero(empty & donor.notna())
    table.loc[rows, column.name] = table[column.name].to_numpy()[donor.iloc[rows].astype(int)]
    yield Finding("note", "Layout", f"{label(column.name)} is typed once, and was carried down.", column.name)


def _fill_recipes(table: pd.DataFrame, unreadable: Mask) -> Iterator[Finding]:
    recipe = recipe_columns(table)
    if not recipe or "mix_id" not in table:
        return
    if any(table[name].count() == len(table) for name in recipe):  # no row is bare
        return
    bare = table[recipe].isna().all(axis=1) & ~unreadable
    names = table["mix_id"].where(~bare | table["mix_id"].notna(), table["mix_id"].ffill())
    donor = table.index.to_series().where(~bare).groupby(names).ffill()
    rows = np.flatnonzero(bare & donor.notna())
    # Where names are typed on most rows, a row with none may be an omission and not a repeat.
    is_nameless = table["mix_id"].isna().to_numpy()
    is_doubtful = is_nameless[rows].any() and 2 * is_nameless.sum() < len(table)
    for name in ("mix_id", *recipe):
        table.loc[rows, name] = table[name].to_numpy()[donor.iloc[rows].astype(int)]
    if len(rows):
        message = "These rows have no recipe, and take that of the mix above."
        yield Finding("warning" if is_doubtful else "note", "Layout", message, rows=rows)


def scale_percentages(table: pd.DataFrame, columns: list[Column]) -> Iterator[Finding]:
    """A workbook holds a cell that shows 4.0% as 0.04. A whole column of those cannot be meant any other way."""
    shares = [
        each.name
        for each in columns
        if each.unit.symbol == "%" and not each.retained and quantity(each.name).group != "Test quality"
    ]
    sieves = [name for name in shares if sieve_opening(name)]
    if sieves:  # together, since a fine sieve alone may truly pass less than 1%
        yield from _scale_if_below(table, sieves, _ABOVE_ANY_FRACTION)
    for name in shares:
        if name not in sieves:
            yield from _scale_if_below(table, [name], quantity(name).limits[0])


def _scale_if_below(table: pd.DataFrame, names: list[str], least_real_pct: float) -> Iterator[Finding]:
    if 0 < table[names].max(axis=None) < least_real_pct:
        table[names] = (100 * table[names]).round(8)
        message = "These are stored as fractions, as Excel does with %, and were read so."
        yield Finding("warning", "Layout", message, names[0])
