"""A grid to type or paste in. Each edit goes to the project as it is made."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from engine.project.grids.grid import Column, Edits, Grid, discard_draft, pasted_table
from engine.project.grids.grid import edit as edit_cells
from engine.project.library import new_id
from engine.project.state import Rows
from widgets.shell.state import action, latest, own_key, project

from . import show

_LETTER_PX = 7
_FEWEST_LETTERS = 18
_MOST_LETTERS = 36


@dataclass
class Editor:
    """Streamlit's editor reports every edit since it started, and loses them all if its frame or its options change."""

    start: pd.DataFrame  # of text, since a number column would take a pasted 4,5 for 45
    columns: list[Column]
    rows: Rows | None  # what the project held after this editor's last edit
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    reported: dict[str, dict[str, str]] = field(default_factory=dict)  # the cells that have been passed on, by row
    deleted: set[str] = field(default_factory=set)
    added_ids: list[str] = field(default_factory=list)

    def news_in(self, report: dict[str, Any]) -> Edits | None:
        """What the user has done since the last report. None if the editor has been reset, which is no edit."""
        ids = list(self.start.index)
        cells = {ids[int(place)]: self._texts(row) for place, row in report["edited_rows"].items()}
        deleted = {ids[place] for place in report["deleted_rows"]}
        if self.deleted - deleted:  # the user has no way to bring a row back
            return None
        added = [self._texts(row) for row in report["added_rows"]]
        added_ids = self._ids_of(added)
        cells |= dict(zip(added_ids, added, strict=True))
        removed = (deleted - self.deleted) | (set(self.added_ids) - set(added_ids))

        typed = {}
        for row_id in self.reported | cells:
            before = self.reported.get(row_id, {})
            # A cell that is typed back to what it started as drops out of the report.
            now = {name: self.start[name].get(row_id, "") for name in before} | cells.get(row_id, {})
            news = {name: text for name, text in now.items() if before.get(name) != text}
            is_new = row_id in added_ids and row_id not in self.added_ids
            if (news or is_new) and row_id not in deleted | removed:
                typed[row_id] = news
        self.reported = cells
        self.deleted = deleted
        self.added_ids = added_ids
        return Edits(typed, tuple(removed))

    def _texts(self, row: dict[str, Any]) -> dict[str, str]:
        """Without the word joiner that `show.inert` puts before a formula."""
        texts = {name: "" if text is None else str(text) for name, text in row.items() if name in self.start}
        return {name: text.replace("\u2060", "") for name, text in texts.items()}

    def _ids_of(self, added: list[dict[str, str]]) -> list[str]:
        """An added row is known only by its place, which moves up when an earlier one is deleted."""
        if len(added) >= len(self.added_ids):
            return self.added_ids + [new_id() for _ in added[len(self.added_ids) :]]
        unmatched = list(self.added_ids)
        ids = []
        for row in added:
            same = next((row_id for row_id in unmatched if self.reported[row_id] == row), None)
            ids.append(same or new_id())
            if same:
                unmatched.remove(same)
        return ids


def edit(grid: Grid, pinned: str = "", read_table: Callable[[str], None] | None = None) -> None:
    """`pinned` names a column that stays in view. `read_table` takes a paste that has headings of its own."""
    work = project()
    rows, columns = grid.rows(work), grid.columns(work, work.system)
    slot = own_key(f"editor of {grid.key(work)}")
    editor: Editor | None = st.session_state.get(slot)
    if editor is None or (editor.rows, editor.columns) != (rows, columns) or editor.key not in st.session_state:
        start = grid.texts(work, work.system)
        if not rows:  # a click below the rows opens one cell, which would swallow a whole paste
            start = start.reindex([new_id()], fill_value="")
        editor = st.session_state[slot] = Editor(start, columns, rows)
    store = action(f"Edit the {grid.name.lower()}", edit_cells, grid, work.system)

    def edited() -> None:
        was_current = editor.rows == grid.rows(latest())
        edits = editor.news_in(st.session_state[editor.key])
        if edits and read_table and (table := pasted_table(grid.texts(latest(), work.system), columns, edits)):
            editor.rows = None
            read_table(table)
            return
        if edits:
            store(edits)
        is_as_typed = edits and all(_is_shown_as_typed(grid, row) for row in edits.typed.values())
        editor.rows = grid.rows(latest()) if is_as_typed and was_current else None

    st.data_editor(
        show.inert(editor.start.reset_index(drop=True)),
        key=editor.key,
        on_change=edited,
        column_config={
            column.name: _shown_as(column, editor.start[pinned] if column.name == pinned else None)
            for column in columns
        },
        num_rows="dynamic",
        hide_index=True,
        row_height=28,
        height="content",
        placeholder="",
        alt=grid.name,
    )
    if refusal := grid.refusal(work):
        with st.container(horizontal=True, vertical_alignment="center"):
            show.warning(f"Your edits are kept, but are not in use yet. {refusal}")
            st.button("Discard them", own_key(f"discard {slot}"), on_click=action("Discard edits", discard_draft, grid))


def mark_waiting(*grids: Grid) -> None:
    """A badge for each of these grids whose edits the page's answers do not include."""
    for grid in grids:
        if grid.refusal(project()):
            st.badge(
                f"Your edits to the {grid.name.lower()} are not in use yet", icon=":material/warning:", color="orange"
            )


def _is_shown_as_typed(grid: Grid, typed: dict[str, str]) -> bool:
    """The editor goes on showing what was typed, so it must start afresh if that has been spread over other cells."""
    return grid.tidied(dict(typed)) == typed


def _shown_as(column: Column, pinned_cells: pd.Series | None) -> Any:
    if column.choices:
        return st.column_config.SelectboxColumn(column.heading, options=list(column.choices.values()))
    if pinned_cells is None:
        return st.column_config.TextColumn(column.heading)
    # Streamlit sizes a column by its first few cells, and would clip a long name further down.
    letters = min(max([_FEWEST_LETTERS, *map(len, pinned_cells)]), _MOST_LETTERS)
    return st.column_config.TextColumn(column.heading, pinned=True, width=_LETTER_PX * letters)
