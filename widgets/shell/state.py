"""The tab's project, and the callbacks that change it. A page draws `project()`, which is frozen."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.errors import InputError
from engine.project import Project

from . import navigation
from .workspace import Workspace

Command = Callable[..., Project]  # takes the project, and then what the user gave


def workspace() -> Workspace:
    return st.session_state["workspace"]


def project() -> Project:
    """As it stood when this run began, so that the whole page shows one state."""
    return st.session_state["project"]


def latest() -> Project:
    """For callbacks. Another tab, a job or an earlier callback may have changed the project since it was drawn."""
    return workspace().file.project


def action(
    step: str | Callable[..., str], command: Command, *given: Any, control: str = "", then_open: str = ""
) -> Callable[..., None]:
    """A callback that runs `command(project, *given, *its own arguments)` as one step that can be undone.

    `step` is its name, or makes that from the callback's arguments. `control` names a slider, whose moves run together
    as one step. `then_open` is a page to go to afterwards.
    """
    file = workspace().file  # the one on the page that was drawn, whichever the tab has turned to since

    def run(*more: Any) -> None:
        name = step(*more) if callable(step) else step
        file.do(name, lambda now: command(now, *given, *more), control)
        if then_open:
            navigation.open_next(then_open)

    return guarded(run)


def looking(name: str) -> Callable[[Any], None]:
    """A callback that remembers one thing about where the user is looking."""
    file = workspace().file
    return lambda value: file.look(**{name: value})


def guarded(callback: Callable[..., None]) -> Callable[..., None]:
    """A callback whose refusal is shown at the top of the page."""

    def attempt(*arguments: Any) -> None:
        try:
            callback(*arguments)
        except InputError as error:
            st.session_state["refusal"] = str(error)

    return attempt


def own_key(name: str) -> str:
    """A widget's key in this project alone, so that a late click or entry never reaches another."""
    return f"{workspace().id} {name}"
