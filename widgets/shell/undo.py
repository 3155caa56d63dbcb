"""Undo and Redo, each with the name of its step."""

import textwrap
from collections.abc import Callable

import streamlit as st

from engine.project.history import Step
from widgets.common import show

from .state import guarded, own_key, workspace

_WIDEST = 30  # characters of a step's name. The tooltip has the rest.


def buttons() -> None:
    file = workspace().file
    history = file.history
    with st.container(horizontal=True, gap="medium", width="content", key="history"):  # page_rules.js knows this key
        _button("Undo", history.done, file.undo)
        _button("Redo", history.undone, file.redo)


def _button(verb: str, steps: tuple[Step, ...], go: Callable[[str], None]) -> None:
    name = steps[-1].name if steps else ""
    short = textwrap.shorten(name, _WIDEST, placeholder="…")
    st.button(
        show.plain(f"{verb}: {short}" if steps else verb),
        own_key(verb),
        help=show.plain(name) if short != name else None,
        on_click=guarded(go),
        args=(steps[-1].id if steps else "",),
        type="tertiary",
        icon=f":material/{verb.lower()}:",
        disabled=not steps,
    )
