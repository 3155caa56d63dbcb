"""The session's project, and widgets that show and set a part of it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.errors import InputError
from engine.project import Project


def project() -> Project:
    if "project" not in st.session_state:
        st.session_state["project"] = Project()
    return st.session_state["project"]


def bound(key: str, value: Any, store: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and hand each change to `store`.

    Streamlit forgets a widget when its page is left, so the project holds the value and the widget follows it.
    """
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": guarded(lambda: store(st.session_state[key]))}


def guarded(action: Callable[[], None]) -> Callable[[], None]:
    """A callback whose refusal is shown at the top of the page."""

    def attempt() -> None:
        try:
            action()
        except InputError as error:
            st.session_state["refusal"] = str(error)

    return attempt
