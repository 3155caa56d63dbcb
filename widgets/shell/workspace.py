"""An open project and its running jobs. They belong to the server, so they outlive a reload and tabs share them."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from engine.project.storage.file import ProjectFile
from engine.project.storage.folder import Folder


@dataclass(eq=False)
class Workspace:
    file: ProjectFile
    jobs: dict[str, Any] = field(default_factory=dict)  # by name

    @property
    def id(self) -> str:
        return self.file.path.stem


# A tab or a running job keeps its workspace here. Streamlit keeps a closed tab's session for two minutes.
_OPEN: WeakValueDictionary[Path, Workspace] = WeakValueDictionary()
_OPENING = threading.Lock()


def workspace_at(folder: Folder, path: Path) -> Workspace:
    with _OPENING:
        workspace = _OPEN.get(path)
        if workspace is None:
            workspace = _OPEN[path] = Workspace(folder.open(path))
        return workspace
