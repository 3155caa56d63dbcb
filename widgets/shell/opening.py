"""Which project a tab is on. It is in the page's address, so a reload or a bookmark comes back to it."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from engine.errors import InputError
from engine.project import Project
from engine.project.storage.file import ProjectFile
from engine.project.storage.folder import Folder

from . import access
from .workspace import Workspace, workspace_at

ADDRESS_KEY = "project"
_UNSAVED = "unsaved"  # the id of a project that has no file, since the folder cannot be written to


class GoneError(InputError):
    """The tab's project is no longer among the projects."""

    def __init__(self, project_id: str) -> None:
        super().__init__("This project has been deleted, or is not on this computer.")
        self.project_id = project_id


def folder() -> Folder:
    return st.session_state["folder"]


def begin() -> None:
    """Settle the tab's project for this run. Raises `InputError` if it cannot be opened."""
    own = Folder.of(access.person())
    if st.session_state.get("folder") != own:
        st.session_state["folder"] = own
        st.session_state.pop("workspace", None)
    workspace = _workspace_wanted(own)
    if workspace.id != _UNSAVED and st.query_params.get(ADDRESS_KEY) != workspace.id:
        st.query_params[ADDRESS_KEY] = workspace.id  # going to another page clears the address
    workspace.file.catch_up()
    st.session_state["workspace"] = workspace
    st.session_state["project"] = workspace.file.project


def switch_to(find: Callable[[], Path]) -> None:
    """From a callback, turn to the project that `find` makes or finds. Work that cannot be saved is not left behind."""
    current: Workspace | None = st.session_state.get("workspace")
    if current and current.file.path.exists():
        current.file.save()
    workspace = workspace_at(folder(), find())
    folder().mark_used(workspace.file.path)
    st.session_state["workspace"] = workspace
    st.query_params[ADDRESS_KEY] = workspace.id


def _workspace_wanted(own: Folder) -> Workspace:
    current: Workspace | None = st.session_state.get("workspace")
    wanted = st.query_params.get(ADDRESS_KEY) or (current.id if current else "")
    if current and current.id == wanted and (wanted == _UNSAVED or current.file.path.exists()):
        return current
    if wanted:
        path = own.find(wanted)
        if path is None:
            raise GoneError(wanted)
        return workspace_at(own, path)
    if paths := own.paths():
        return workspace_at(own, paths[0])
    try:
        return workspace_at(own, own.create(Project.name))
    except InputError:
        return Workspace(ProjectFile(own.path / _UNSAVED, Project()))
