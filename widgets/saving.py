"""Opening the session's project, and saving it after every run."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from engine.errors import InputError
from engine.project import Project
from engine.project.file import ProjectFile
from engine.project.folder import Folder

from . import access, jobs, show


def folder() -> Folder:
    return st.session_state["folder"]


def file() -> ProjectFile:
    return st.session_state["file"]


def switch_to(opened: ProjectFile) -> None:
    """Jobs and half-read files belong to the project that is left. Widgets follow the new one by themselves."""
    jobs.forget_all()
    for key in [key for key in st.session_state if str(key).startswith(("attempt ", "read "))]:
        del st.session_state[key]
    st.session_state["file"] = opened


def begin() -> None:
    own = Folder.of(access.person())
    if st.session_state.get("folder") == own:
        with suppress(InputError):  # saving will say what is wrong
            file().catch_up()
        return
    st.session_state["folder"] = own
    try:
        st.session_state["file"] = own.latest()
    except InputError as error:
        try:
            st.session_state["file"] = own.create(Project.name)
            st.session_state["refusal"] = f"The last project could not be opened, so this is a new one. {error}"
        except InputError:
            st.session_state["file"] = ProjectFile(own.path / "unsaved", Project())


@contextmanager
def saved_afterwards() -> Iterator[None]:
    """Saving last keeps the disk out of the time from slider to chart. It happens however the run ends."""
    # Once a run has been told to stop, any use of Streamlit raises. So nothing here uses it until the save is done.
    opened, notices = file(), st.container()
    news = st.session_state.setdefault("news of saving", {"failure": "", "clashes": []})
    shown = news["failure"]
    for title in news.pop("clashes", []):
        st.toast(
            show.plain(f"{title} was changed in another tab too. That version is in the bin, in Library and reports.")
        )
    if shown:
        notices.error(show.plain(shown), icon=":material/save:")
    try:
        yield
    finally:
        try:
            news.update(clashes=opened.save(), failure="")
        except InputError as error:
            news["failure"] = str(error)
    if news["failure"] != shown or news.get("clashes"):
        st.rerun()
