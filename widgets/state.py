"""The session's project, and widgets that show and set a part of it."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from engine.errors import InputError
from engine.project import Project


def project() -> Project:
    return st.session_state["file"].project


def bound(key: str, value: Any, store: Callable[[Any], None], optional: bool = False) -> dict[str, Any]:
    """Arguments that make a widget show `value` and hand each change to `store`.

    Streamlit forgets a widget when its page is left, so the project holds the value and the widget follows it. The
    value is the widget's default too: clicked before it has loaded, a page reports its defaults as the user's choice.
    """
    if key in st.session_state and st.session_state[key] != value:
        st.session_state[key] = value

    def changed() -> None:
        if optional or st.session_state[key] is not None:  # otherwise a cleared box goes back to its value
            store(st.session_state[key])

    return {"key": key, "value": value, "on_change": guarded(changed)}


def bound_choice(key: str, options: Iterable[Any], value: Any, store: Callable[[Any], None]) -> dict[str, Any]:
    """The same for a select box or radio buttons."""
    arguments, listed = bound(key, value, store), list(dict.fromkeys([*options, value]))
    return {"options": listed, "index": listed.index(arguments.pop("value")), **arguments}


def bound_picks(key: str, options: Iterable[Any], value: Any, store: Callable[[Any], None]) -> dict[str, Any]:
    """The same for a multiselect, pills or a segmented control."""
    arguments = bound(key, value, store)
    return {"options": list(dict.fromkeys(options)), "default": arguments.pop("value"), **arguments}


def guarded(action: Callable[[], None]) -> Callable[[], None]:
    """A callback whose refusal is shown at the top of the page."""

    def attempt() -> None:
        try:
            action()
        except InputError as error:
            st.session_state["refusal"] = str(error)

    return attempt
