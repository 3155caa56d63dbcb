"""The user's own sheet, with what each cell was taken as."""

import pandas as pd
import streamlit as st

from engine.data.addresses import Cell
from engine.data.dataset import Dataset
from engine.data.sources import Source, column_letters
from engine.output.tables import data_tables
from engine.reading.cells import Sheet
from engine.reading.marks import Mark, marks_of
from engine.reading.ranges import text_at
from widgets.common import show
from widgets.shell.state import project

HEIGHT = 340

_MOST_ROWS, _MOST_COLUMNS = 200, 52
# Okabe and Ito's colours, thinned so that text shows in either theme. The signs tell marks apart without colour.
_STYLES: dict[Mark, tuple[str, str, str]] = {
    "Header": ("▼", "blue", "rgba(0, 114, 178, 0.35)"),
    "Unit": ("◇", "violet", "rgba(204, 121, 167, 0.35)"),
    "Label": ("■", "orange", "rgba(230, 159, 0, 0.3)"),
    "Reading": ("●", "green", "rgba(0, 158, 115, 0.25)"),
    "Carried along": ("○", "gray", "rgba(128, 128, 128, 0.2)"),
}


def marked_sheet(sheet: Sheet, dataset: Dataset | None, sources: list[Source]) -> None:
    row_count = min(len(sheet.cells), _MOST_ROWS)
    column_count = min(sheet.cells.shape[1], _MOST_COLUMNS)
    marks = marks_of(dataset, sources, sheet, (row_count, column_count)) if dataset else {}
    grid = [[(row, column) for column in range(column_count)] for row in range(row_count)]
    numbers = range(1, row_count + 1)
    letters = [column_letters(column) for column in range(column_count)]
    texts = pd.DataFrame([[_text(sheet, cell, marks) for cell in line] for line in grid], numbers, letters)
    colours = pd.DataFrame([[_colour(cell, marks) for cell in line] for line in grid], numbers, letters)
    st.dataframe(
        texts.style.apply(lambda _: colours, axis=None),
        height=HEIGHT,
        row_height=28,
        column_config={letter: st.column_config.TextColumn(width=88) for letter in letters},
        alt="Your sheet, with what each cell was taken as",
    )
    legend = " ".join(f":{colour}-badge[{sign} {mark}]" for mark, (sign, colour, _) in _STYLES.items())
    is_cut = (row_count, column_count) != sheet.cells.shape
    st.markdown(legend)
    if is_cut:
        st.caption(f"The sheet is shown as far as {letters[-1]}{row_count}.")


def resulting_table(dataset: Dataset, sources: list[Source]) -> None:
    rows = sorted({row for source in sources for row in source.rows.tolist()})
    if not rows:
        st.info("Nothing was read from this sheet.")
        return
    table = data_tables.preview(dataset, project().system).iloc[rows].dropna(axis=1, how="all")
    show.table(table, "The table that this sheet gives", height=HEIGHT)
    st.caption(f"Rows from this sheet: {len(rows):,}")


def _text(sheet: Sheet, cell: Cell, marks: dict[Cell, Mark]) -> str:
    value = sheet.cells.iat[cell]
    text = f"{value:.7g}" if isinstance(value, float) and not value.is_integer() else text_at(sheet, cell)
    # Behind a sign or a word joiner, text cannot be a formula in the grid's own download.
    return f"{_STYLES[marks[cell]][0]} {text}" if cell in marks else f"\u2060{text}"


def _colour(cell: Cell, marks: dict[Cell, Mark]) -> str:
    return f"background-color: {_STYLES[marks[cell]][2]}" if cell in marks else ""
