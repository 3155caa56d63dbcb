"""Saving after every run, and saying what could not be saved or read."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from engine.errors import InputError
from engine.output.text.statements import listed
from widgets.common import show

from .state import own_key, workspace


@contextmanager
def saved_afterwards() -> Iterator[None]:
    """Saving last keeps the disk out of the time from slider to chart. It happens however the run ends."""
    # Once a run has been told to stop, any use of Streamlit raises. So nothing here uses it until the save is done.
    file = workspace().file
    news = st.session_state.setdefault(own_key("news of saving"), {"failure": ""})
    shown = news["failure"]
    with st.container():
        if shown:
            st.error(show.plain(shown), icon=":material/save:")
        _name_what_is_set_aside()
    try:
        yield
    finally:
        try:
            file.save()
            news["failure"] = ""
        except InputError as error:
            news["failure"] = str(error)
    if news["failure"] != shown:
        st.rerun()


def _name_what_is_set_aside() -> None:
    titles = [entry.title for entry in workspace().file.unreadable.values()]
    key = own_key("knows what is set aside")
    if titles and not st.session_state.get(key):
        with st.container(horizontal=True, vertical_alignment="center"):
            show.warning(f"These could not be read, and are set aside: {listed(titles)}. The rest is here.")
            st.button("Carry on", on_click=st.session_state.__setitem__, args=(key, True))
