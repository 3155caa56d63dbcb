"""The folder that holds one person's projects. A project's id is its file's name without the suffix."""

import hashlib
import json
import os
import re
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from ..commands.library import rename_project
from ..history import History
from ..library import free_name
from ..state import Project
from . import database
from .file import ProjectFile, new_file

SUFFIX = ".mixwright"
LARGEST_MB = 1000


@dataclass(frozen=True)
class Folder:
    path: Path

    @classmethod
    def of(cls, person: str | None = None) -> "Folder":
        """`person` identifies someone who has logged in. Without it, this is the folder of the computer's own user."""
        import platformdirs

        home = Path(os.environ.get("MIXWRIGHT_HOME") or platformdirs.user_data_path("Mixwright", appauthor=False))
        return cls(home / "people" / hashlib.sha256(person.encode()).hexdigest()[:32] if person else home / "projects")

    @property
    def deleted(self) -> "Folder":
        """The folder that deleted projects are moved to."""
        return Folder(self.path / "deleted")

    def paths(self) -> list[Path]:
        """Of its projects, the last used first."""
        return sorted(self.path.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns)

    def projects(self) -> dict[Path, str]:
        """Their names, the last used first."""
        return {path: name_in(path) for path in self.paths()}

    def find(self, project_id: str) -> Path | None:
        """An id comes from an address that anyone may type, so it is only ever compared with the files here."""
        return next((path for path in self.path.glob(f"*{SUFFIX}") if path.stem == project_id), None)

    def open(self, path: Path) -> ProjectFile:
        """Open a project. One of an earlier format is copied aside before it is migrated."""
        return ProjectFile.open(path, copies=self.path / "earlier formats")

    def mark_used(self, path: Path) -> None:
        """Note that a project was used just now, if the disk allows."""
        with suppress(OSError):
            os.utime(path)

    def create(self, name: str) -> Path:
        """Make a new project, and give its file."""
        return self.take_in(new_file(Project(name)))

    def take_in(self, content: bytes) -> Path:
        """A project file from elsewhere, as a copy. It appears among the projects only once it is known to open."""
        with _on_disk():
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            arriving = self.path / f"{uuid.uuid4().hex[:8]}.part"
            try:
                with arriving.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                opened = ProjectFile.open(arriving)
                name = free_name(opened.project.name, self.projects().values())
                if name != opened.project.name:
                    opened.do("Rename the project", lambda project: rename_project(project, name))
                    opened.history = History()  # undoing that would give two projects one name
                    opened.save()
                stem = re.sub(r"[^\w-]+", "-", name)[:40]
                return arriving.rename(self.path / f"{stem}-{arriving.stem}{SUFFIX}")
            finally:
                arriving.unlink(missing_ok=True)

    def move_here(self, path: Path) -> Path:
        """Move a project's file into this folder, and give its new path."""
        with _on_disk():
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            return path.rename(self.path / path.name)


def name_in(path: Path) -> str:
    """A project's name, read without opening it."""
    try:
        with database.connected(path) as connection:
            table = "parts" if database.version_of(connection) == 1 else "parts JOIN contents USING (digest)"
            return str(json.loads(connection.execute(f"SELECT body FROM {table} WHERE key = 'name'").fetchone()[0]))
    except (sqlite3.Error, ValueError, TypeError):
        return path.stem


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"The projects folder cannot be written to ({error.strerror}).") from error
