"""The session's project, and widgets that show and set a part of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from engine.errors import InputError
from engine.project import Project


def project() -> Project:
    if "project" not in st.session_state:
        st.session_state["project"] = Project()
    return st.session_state["project"]


@contextmanager
def page_run() -> Iterator[None]:
    """Keeps track of the widgets that the browser is known to have.

    A run that is cut short may never deliver a widget's value, and the browser would then report the widget's minimum
    as the user's choice. Sending every value on every run would instead wipe what is being typed.
    """
    st.session_state["drawn"], st.session_state["drawing"] = st.session_state.pop("delivered", set()), set()
    yield
    st.session_state["delivered"] = st.session_state["drawing"]


def bound(key: str, value: Any, store: Callable[[Any], None], optional: bool = False) -> dict[str, Any]:
    """Arguments that make a widget show `value` and hand each change to `store`.

    Streamlit forgets a widget when its page is left, so the project holds the value and the widget follows it.
    """
    if key not in st.session_state["drawn"] or st.session_state.get(key) != value:
        st.session_state[key] = value
    st.session_state["drawing"].add(key)

    def changed() -> None:
        if optional or st.session_state[key] is not None:  # otherwise a cleared box goes back to its value
            store(st.session_state[key])

    return {"key": key, "on_change": guarded(changed)}


def guarded(action: Callable[[], None]) -> Callable[[], None]:
    """A callback whose refusal is shown at the top of the page."""

    def attempt() -> None:
        try:
            action()
        except InputError as error:
            st.session_state["refusal"] = str(error)

    return attempt
