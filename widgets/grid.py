"""A grid to type or paste in, whose every sound edit goes straight to the project."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from engine.errors import InputError

from . import show


@dataclass
class _Editing:
    start: pd.DataFrame  # Streamlit keeps edits apart from this, and loses them if it changes
    last: pd.DataFrame
    held: object  # what the project held after the last edit
    turn: int
    refusal: str = ""


def edit(
    key: str, held: Callable[[], object], cells: pd.DataFrame, store: Callable[[pd.DataFrame], None], **options: Any
) -> None:
    """`cells` are text, since a number column would take a pasted 4,5 for 45. They show what `held` returns."""
    editing = st.session_state.get(f"editing {key}")
    if editing is None or editing.held != held() or f"{key} {editing.turn}" not in st.session_state:
        editing = st.session_state[f"editing {key}"] = _Editing(
            cells, cells, held(), editing.turn + 1 if editing else 0
        )
    edited = st.data_editor(
        editing.start, key=f"{key} {editing.turn}", num_rows="dynamic", hide_index=True, row_height=28, alt=key,
        placeholder="", height="content", **options,
    )  # fmt: skip
    if not edited.equals(editing.last):
        editing.last, editing.refusal = edited, ""
        try:
            store(edited)
        except InputError as error:
            editing.refusal = str(error)
        editing.held = held()
        st.rerun()
    if editing.refusal:
        show.warning(f"Not in use yet. {editing.refusal}")
