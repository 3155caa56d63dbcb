"""Creating, renaming, switching, downloading, opening and deleting projects."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from engine.errors import InputError
from engine.output.text.statements import listed
from engine.project.commands.library import rename_project, tidy_name
from engine.project.storage.folder import LARGEST_MB, SUFFIX
from widgets.common import show, uploads
from widgets.common.binding import bound

from .opening import GoneError, folder, switch_to
from .state import action, guarded, own_key, project, workspace

_LONGEST_NAME = 80


def manage() -> None:
    file = workspace().file
    left, right = st.columns(2, gap="large")
    with left:
        st.text_input("This project", max_chars=_LONGEST_NAME, **bound("project name", project().name, _renaming()))
        where = "" if st.user.get("is_logged_in") else f" Its file is {show.plain(file.path)}"
        st.caption(f"It is saved as you go.{where}")
        with st.container(horizontal=True):
            show.download("Download it", file.content, f"{project().name}{SUFFIX}")
            with st.popover("Delete it", key=own_key("deleting the project")):
                st.caption("It can be restored from this page.")
                label = show.plain(f"Delete {project().name}")
                st.button(label, own_key("delete the project"), on_click=guarded(partial(_delete, file.path)))
            if st.user.get("is_logged_in"):
                st.button("Log out", on_click=st.logout)
        _set_aside()
        _create_or_open()
    with right:
        _others(file.path)


def choose_another(error: InputError) -> None:
    """In place of any page, when the tab's project cannot be opened."""
    st.title("Mixwright", anchor=False)
    show.warning(str(error))
    if refusal := st.session_state.pop("refusal", ""):
        show.error(refusal)
    if isinstance(error, GoneError):
        _bring_back(error.project_id)
    left, right = st.columns(2, gap="large")
    with left:
        _create_or_open()
    with right:
        _others(None)


def _bring_back(project_id: str) -> None:
    held = st.session_state.get("workspace")
    if deleted := folder().deleted.find(project_id):
        st.button("Restore it", type="primary", on_click=_switching(partial(folder().move_here, deleted)))
    elif held and held.id == project_id:
        save = _switching(lambda: folder().take_in(held.file.content()))
        st.button("Save this tab's work as a new project", type="primary", on_click=save)


def _switching(find: Callable[[], Path]) -> Callable[[], None]:
    return guarded(partial(switch_to, find))


def _free(text: str, own_path: Path | None = None) -> str:
    name = tidy_name(text)
    if name.casefold() in (each.casefold() for path, each in folder().projects().items() if path != own_path):
        raise InputError(f"There is a project named {name} already. Choose another name.")
    return name


def _renaming() -> Callable[[str], None]:
    rename = action("Rename the project", rename_project)
    path = workspace().file.path
    return lambda text: rename(_free(text, path))


def _set_aside() -> None:
    file = workspace().file
    if file.unreadable:
        titles = [entry.title for entry in file.unreadable.values()]
        show.caption(f"These could not be read, and are kept in the file as they were: {listed(titles)}.")
        with st.popover("Give them up"):
            st.button("Delete them for good", on_click=file.discard_unreadable)


def _create_or_open() -> None:
    create = _switching(lambda: folder().create(_free(st.session_state["new project's name"])))
    form = st.form("new project", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("A new project", key="new project's name", max_chars=_LONGEST_NAME, placeholder="Its name")
        st.form_submit_button("Create", on_click=create)
    uploads.opener(
        "Open a project file", SUFFIX, lambda content: switch_to(lambda: folder().take_in(content)), LARGEST_MB
    )


def _others(own_path: Path | None) -> None:
    others = {path: name for path, name in folder().projects().items() if path != own_path}
    _list("Other projects", others, "Switch", lambda path: path)
    _list("Deleted projects", folder().deleted.projects(), "Restore", folder().move_here)


def _list(heading: str, projects: dict[Path, str], label: str, find: Callable[[Path], Path]) -> None:
    if projects:
        st.markdown(f"**{heading}**")
    for path, name in projects.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(label, f"{label} {path.name}", on_click=_switching(partial(find, path)))
            st.markdown(show.plain(name))


def _delete(path: Path) -> None:
    if not path.exists():  # a second click, or another tab, has been here first
        return
    others = [each for each in folder().paths() if each != path]
    switch_to(lambda: others[0] if others else folder().create("New project"))
    folder().deleted.move_here(path)
