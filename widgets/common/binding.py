"""Arguments that make a widget show one of the project's values, and hand on only what the user changes."""

import zlib
from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from widgets.shell.state import guarded, own_key

Store = Callable[[Any], None]


def bound(name: str, value: Any, store: Store) -> dict[str, Any]:
    """Streamlit forgets a widget when its page is left, so the project holds the value and the widget follows it.

    The value is the widget's default too, because a page that has not finished loading reports its defaults as the
    user's entries. For the same reason None is never stored: a cleared box goes back to its value.
    """
    key = own_key(name)
    if key in st.session_state and st.session_state[key] != value:
        st.session_state[key] = value

    last_known = value

    def changed() -> None:
        # A widget that an upload or a job has taken off the page is reported as changed, with the value that it had.
        nonlocal last_known
        if st.session_state[key] not in (None, last_known):
            last_known = st.session_state[key]
            store(last_known)

    return {"key": key, "value": value, "on_change": guarded(changed)}


def bound_choice(
    name: str,
    options: Iterable[Any],
    value: Any,
    store: Store,
    label_of: Callable[[Any], str] = str,
    takes_new: bool = False,
) -> dict[str, Any]:
    """For a select box or radio buttons. With `takes_new`, the user may type an option."""
    listed = list(dict.fromkeys([*options, value]))

    def checked(chosen: Any) -> None:
        if takes_new or chosen in listed:
            store(chosen)

    arguments = bound(_name_with_labels(name, listed, label_of), value, checked)
    del arguments["value"]
    arguments |= {"options": listed, "index": listed.index(value), "format_func": label_of}
    return arguments | {"accept_new_options": True} if takes_new else arguments


def bound_picks(
    name: str,
    options: Iterable[Any],
    value: Any,
    store: Store,
    label_of: Callable[[Any], str] = str,
) -> dict[str, Any]:
    """For a multiselect, pills or a segmented control."""
    listed = list(dict.fromkeys(options))
    arguments = bound(_name_with_labels(name, listed, label_of), value, store)
    default = arguments.pop("value")
    return arguments | {"options": listed, "default": default, "format_func": label_of}


def _name_with_labels(name: str, options: list[Any], label_of: Callable[[Any], str]) -> str:
    """The browser sends back an option's label, even one that has gone. With other labels it is another widget."""
    return f"{name} {zlib.crc32(repr([label_of(each) for each in options]).encode())}"
