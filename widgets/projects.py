"""Creating, renaming, switching, downloading, opening and deleting projects."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from engine.errors import InputError
from engine.project.file import ProjectFile
from engine.project.folder import SUFFIX

from . import files, saving, show
from .state import bound, guarded, project

_LARGEST_MB = 1000


def _switch(opening: Callable[[], ProjectFile]) -> None:
    """Work that cannot be saved is not left behind."""
    saving.file().save()
    saving.switch_to(opening())


def _named(text: str) -> str:
    if not text.strip():
        raise InputError("Give the project a name.")
    return text.strip()


def manage() -> None:
    work, folder, file = project(), saving.folder(), saving.file()
    left, right = st.columns(2, gap="large")
    with left:
        st.text_input(
            "This project",
            max_chars=80,
            **bound("project name", work.name, lambda text: setattr(work, "name", _named(text))),
        )
        st.caption(
            "It is saved as you go." + f" Its file is {show.plain(file.path)}" * (not st.user.get("is_logged_in"))
        )
        with st.container(horizontal=True):
            show.download("Download it", file.content, f"{file.path.stem[:-9] or 'project'}{SUFFIX}")
            st.button("Delete it", on_click=guarded(_delete), help="It can be restored from this page.")
            if st.user.get("is_logged_in"):
                st.button("Log out", on_click=st.logout)
        with st.form("new project", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("A new project", key="new name", max_chars=80, placeholder="Its name")
            st.form_submit_button(
                "Create", on_click=guarded(lambda: _switch(lambda: folder.create(_named(st.session_state["new name"]))))
            )
        files.opener(
            "Open a project file", SUFFIX, lambda content: _switch(lambda: folder.take_in(content)), _LARGEST_MB
        )
    with right:
        others = {path: name for path, name in folder.projects().items() if path != file.path}
        _list("Other projects", others, "Switch", folder.open)
        _list(
            "Deleted projects", folder.deleted.projects(), "Restore", lambda path: folder.open(folder.move_here(path))
        )


def _list(heading: str, projects: dict[Path, str], label: str, opening: Callable[[Path], ProjectFile]) -> None:
    if projects:
        st.markdown(f"**{heading}**")
    for path, name in projects.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(label, f"{label} {path.name}", on_click=guarded(partial(_switch, partial(opening, path))))
            st.markdown(show.plain(name))


def _delete() -> None:
    folder, path = saving.folder(), saving.file().path
    others = [each for each in folder.projects() if each != path]
    _switch(lambda: folder.open(others[0]) if others else folder.create("New project"))
    folder.deleted.move_here(path)
