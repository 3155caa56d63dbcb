"""The folder that holds one person's projects."""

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

from ..errors import InputError
from . import database
from .file import ProjectFile
from .work import Project, free_name

SUFFIX = ".mixwright"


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
        return Folder(self.path / "deleted")

    def projects(self) -> dict[Path, str]:
        """Their names, the last used first."""
        paths = sorted(self.path.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns)
        return {path: _name_in(path) for path in paths}

    def latest(self) -> ProjectFile:
        return next(map(ProjectFile.open, self.projects()), None) or self.create(Project.name)

    def open(self, path: Path) -> ProjectFile:
        opened = ProjectFile.open(path)
        with suppress(OSError):
            os.utime(path)
        return opened

    def create(self, name: str) -> ProjectFile:
        return self.take_in(ProjectFile(self.path, Project(name)).content())

    def take_in(self, content: bytes) -> ProjectFile:
        """A project file from elsewhere, as a copy. It appears among the projects only once it is known to be whole."""
        with _on_disk():
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            arriving = self.path / f"{uuid.uuid4().hex[:8]}.part"
            try:
                with arriving.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                opened = ProjectFile.open(arriving)
                opened.project.name = free_name(opened.project.name, self.projects().values())
                opened.save()
                stem = re.sub(r"[^\w-]+", "-", opened.project.name)[:40]
                opened.path = arriving.rename(self.path / f"{stem}-{arriving.stem}{SUFFIX}")
            finally:
                arriving.unlink(missing_ok=True)
        return opened

    def move_here(self, path: Path) -> Path:
        with _on_disk():
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            return path.rename(self.path / path.name)


def _name_in(path: Path) -> str:
    try:
        with database.connected(path) as connection:
            database.check_format(connection)
            return str(json.loads(connection.execute("SELECT body FROM parts WHERE key = 'name'").fetchone()[0]))
    except (sqlite3.Error, ValueError, TypeError):
        return path.stem


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"The projects folder cannot be written to ({error.strerror}).") from error
