"""Asking for a name to keep something under. A name that is in use asks before it replaces anything."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.project.commands.library import NameInUseError
from engine.project.library import LONGEST_NAME
from widgets.shell import navigation
from widgets.shell.state import Command, guarded, own_key, workspace

from . import show


def form(
    prompt: str,
    usual: str,
    button: str,
    keep: Command,
    when_kept: Callable[[], None] = lambda: None,
    **button_options: Any,
) -> None:
    """`keep` takes the project, the name, and whether to replace what has that name."""
    file = workspace().file
    box = own_key(f"{prompt} {usual}")
    question = own_key(f"question of {prompt}")

    def attempt(name: str, replacing: bool) -> None:
        st.session_state.pop(question, None)
        try:
            file.do(f"Keep {name.strip()}", lambda now: keep(now, name, replacing))
        except NameInUseError as error:
            st.session_state[question] = (name, str(error))
        else:
            st.toast("Kept in Library and reports.")
            when_kept()

    with st.form(prompt, border=False):
        st.text_input(prompt, usual, max_chars=LONGEST_NAME, key=box)
        st.form_submit_button(button, on_click=guarded(lambda: attempt(st.session_state[box], False)), **button_options)
    if question in st.session_state:
        name, message = st.session_state[question]
        show.warning(f"{message} Give this one another name, or replace it. The earlier one then goes to the bin.")
        with st.container(horizontal=True):
            st.button("Replace it", f"{question} yes", on_click=guarded(attempt), args=(name, True))
            st.button("Leave it", f"{question} no", on_click=st.session_state.pop, args=(question, None))


def keeper(label: str, prompt: str, usual: str, keep: Command, then_open: str = "", **options: Any) -> None:
    """The same, behind a button."""
    key = own_key(f"keeper of {prompt}")

    def close() -> None:
        st.session_state[key] = False
        if then_open:
            navigation.open_next(then_open)

    popover = st.popover(label, icon=":material/bookmark_add:", key=key, on_change="rerun", **options)
    if popover.open:
        with popover:
            form(prompt, usual, "Keep in the library", keep, close)
