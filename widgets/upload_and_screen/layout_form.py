"""The inputs with which the user sets a layout. It joins the project only when they read with it."""

from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from engine.data.addresses import tidy_address
from engine.data.column_names import every_header
from engine.data.user_layout import SKIP, UserLayout, make_layout
from engine.errors import InputError
from engine.reading.cells import Sheet
from engine.reading.ranges import header_for, label_cell, looks_sideways, range_columns, text_at
from widgets.common import show

_AS_HEADED = "As its header says"
_SKIPPED = "Skip it"
_COLUMNS_A_PAGE = 24


def layout_form(sheet: Sheet, sheet_names: list[str], start: UserLayout, key: str) -> UserLayout:
    """The layout as the inputs stand. Raises `InputError` where they are not one."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "With its headers, such as A22:H31. A22:H runs to the last row."
        cells = st.text_input("Range", start.cells, **_kept(f"{key} range"), help=hint, width=120)
        likely = start.sideways if cells == start.cells else _looks_sideways(sheet, cells)
        way = st.selectbox(
            "Records are in", ["Rows", "Columns"], int(likely), **_kept(f"{key} way {likely}"), width=130
        )
        sideways = way == "Columns"
        header_label = "Header columns" if sideways else "Header rows"
        header_rows = st.number_input(header_label, 0, 20, start.header_rows, **_kept(f"{key} headers"), width=130)
        sheets = []
        if len(sheet_names) > 1:
            offered = [name.strip() for name in sheet_names]
            named = [name for name in start.sheets if name in offered]
            sheets = st.multiselect("Sheets", offered, named, **_kept(f"{key} sheets"), placeholder="All that it fits")
    hint = "For a mix that is named SD or Total. Otherwise such records are skipped as summaries, with a warning."
    every_row = st.checkbox("Read averages and totals too", start.every_row, **_kept(f"{key} every row"), help=hint)
    fields = {
        "cells": cells,
        "header_rows": header_rows,
        "sideways": sideways,
        "sheets": sheets,
        "every_row": every_row,
    }
    left, right = st.columns(2, gap="medium")
    with left:
        # What was guessed of one table says nothing of a range that starts elsewhere.
        is_elsewhere = not start.expects and tidy_address(cells).partition(":")[0] != start.cells.partition(":")[0]
        columns = _columns(sheet, fields, {} if is_elsewhere else start.columns, f"{key} {is_elsewhere}")
    with right:
        values = _values(sheet, start, key)
    return make_layout(fields | {"columns": columns, "values": _as_table(values)})


def _kept(key: str) -> dict[str, Any]:
    """An input that is not drawn, as after a slip in the range or on another tab, would forget its value."""
    return {"key": key, "persist_state": "session"}


def _looks_sideways(sheet: Sheet, cells: str) -> bool:
    try:
        return looks_sideways(sheet, cells)
    except InputError:  # said once, when the whole layout is made
        return False


def _columns(sheet: Sheet, fields: dict[str, object], meanings: dict[str, str], key: str) -> dict[str, str]:
    noun = "Row" if fields["sideways"] else "Column"
    st.caption(f"What each {noun.lower()} holds. Those that repeat a meaning are blocks, such as replicates.")
    try:
        columns = range_columns(sheet, make_layout(fields))
    except InputError:  # said once, when the whole layout is made
        return {}
    chosen: dict[str, str] = {}
    first = st.container(horizontal=True)
    rest = st.expander(f"More {noun.lower()}s").container(horizontal=True) if columns[_COLUMNS_A_PAGE:] else first
    for number, column in enumerate(columns):
        earlier = meanings.get(column.key, _AS_HEADED).replace(SKIP, _SKIPPED)
        options = list(dict.fromkeys([_AS_HEADED, _SKIPPED, *every_header(), earlier]))
        known = header_for(column.own_header)
        as_headed = f"{known}, as headed" if known else "Carry it along"
        meant = (first if number < _COLUMNS_A_PAGE else rest).selectbox(
            show.plain(f"{noun} {column.key}: {column.own_header[:22]}".removesuffix(": ")),
            options,
            options.index(earlier),
            partial(_option_text, as_headed),
            **_kept(f"{key} {noun} {column.key} {as_headed}"),
            width=220,
        )
        if meant != _AS_HEADED:
            chosen[column.key] = SKIP if meant == _SKIPPED else meant
    return chosen


def _option_text(as_headed: str, option: str) -> str:
    return as_headed if option == _AS_HEADED else option


def _values(sheet: Sheet, start: UserLayout, key: str) -> list[tuple[str, str | None]]:
    """A line of inputs for each, and an empty one for the next."""
    st.caption("Values outside the table: one cell for all of it, such as B14, or one for each block, such as H14:H16.")
    earlier = list(start.values.items())
    values = []
    for number in count():
        first_address, first_meaning = earlier[number] if number < len(earlier) else ("", "")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            address = st.text_input(
                f"Cell {number + 1}",
                first_address,
                **_kept(f"{key} cell {number}"),
                placeholder="Cell",
                label_visibility="collapsed",
                width=110,
            ).strip()
            suggested = first_meaning if address == first_address else _meaning_beside(sheet, address)
            options = list(dict.fromkeys(filter(None, [*every_header(), suggested])))
            meaning = st.selectbox(
                f"What cell {number + 1} holds",
                options,
                options.index(suggested) if suggested else None,
                **_kept(f"{key} meaning {number} {address}"),
                placeholder="What it holds",
                label_visibility="collapsed",
                disabled=not address,
            )
        if address:
            values.append((address, meaning))
        elif number >= len(earlier) and not st.session_state.get(f"{key} cell {number + 1}"):
            break
    return values


def _meaning_beside(sheet: Sheet, address: str) -> str:
    try:
        return header_for(text_at(sheet, label_cell(address)))
    except InputError:  # said once, when the whole layout is made
        return ""


def _as_table(values: list[tuple[str, str | None]]) -> dict[str, str | None]:
    addresses = [tidy_address(address) for address, _ in values]
    for address, meaning in values:
        if addresses.count(tidy_address(address)) > 1:
            raise InputError(f"{address} is given twice. A cell can hold only one value.")
        if meaning is None:
            raise InputError(f"Say what {address} holds.")
    return dict(values)
