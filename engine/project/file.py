"""A project kept in its file as it changes.

Each browser tab has its own of these. Tabs share the library and keep their own work in hand. Whatever a save
deletes or overwrites, another tab's work included, goes to the bin in the same transaction.
"""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from . import database, parts
from .work import Project

_OTHER_TAB = "Another tab's version"


class Binned(NamedTuple):
    id: int
    title: str
    why: str
    at: str


class ProjectFile:
    def __init__(self, path: Path, project: Project) -> None:
        self.path, self.project, self._writer = path, project, uuid.uuid4().hex
        self._saved: dict[str, tuple[Any, str]] = {}  # each part as it was last read or written, with its stamp

    @classmethod
    def open(cls, path: Path) -> "ProjectFile":
        opened = cls(path, Project())
        with _reading(), database.connected(path) as connection:
            connection.execute("BEGIN")
            database.check_format(connection)
            opened._take(connection, [row[0] for row in connection.execute("SELECT key FROM parts")])
        opened._saved = {key: (value, "") for key, value in parts.parts_of(opened.project).items()} | opened._saved
        return opened

    def save(self) -> list[str]:
        """Write what has changed. Returns the titles of any parts in which another tab's work went to the bin."""
        now = parts.parts_of(self.project)
        if now.keys() == self._saved.keys() and all(value is self._saved[key][0] for key, value in now.items()):
            return []
        with self._writing() as connection:
            saved, clashes = self._write(connection, now)
        self._saved = saved
        return clashes

    def catch_up(self) -> None:
        """Take in what other tabs have done to the library."""
        now = parts.parts_of(self.project)
        with _reading(), database.connected(self.path) as connection:
            connection.execute("BEGIN")
            stamps = dict(connection.execute("SELECT key, stamp FROM parts WHERE key LIKE '%/%' OR key = 'name'"))
            seen = {
                key: self._saved.get(key, (None, "")) for key in {*stamps, *self._saved} if "/" in key or key == "name"
            }
            theirs = [
                key for key, (value, stamp) in seen.items() if now.get(key) is value and stamps.get(key, "") != stamp
            ]
            self._take(connection, [key for key in theirs if key in stamps])
        for key in set(theirs) - set(stamps):
            self.project.remove(*key.split("/", 1))
            del self._saved[key]
        if self.project.trained and self.project.trained.training.data_print != self.project.dataset.fingerprint:
            self.project.trained = None

    def binned(self) -> list[Binned]:
        with _reading(), database.connected(self.path) as connection:
            rows = connection.execute("SELECT id, key, why, at FROM bin ORDER BY id DESC").fetchall()
        return [Binned(number, parts.title_of(key), why, at) for number, key, why, at in rows]

    def restore(self, number: int) -> None:
        """What stands in its place goes to the bin in turn."""
        self.save()
        with self._writing() as connection:
            row = connection.execute("SELECT key, checksum, body FROM bin WHERE id = ?", (number,)).fetchone()
            if row is None:
                raise InputError("Another tab has restored or emptied this already.")
            key, body = row[0], database.verified(*row)
            connection.execute("DELETE FROM bin WHERE id = ?", (number,))
            self._bin(connection, key, "Replaced")
            connection.execute("REPLACE INTO parts VALUES (?, ?, ?, ?)", (key, uuid.uuid4().hex, row[1], body))
            with _reading():
                self._take(connection, [key])

    def empty_bin(self) -> None:
        with self._writing() as connection:
            connection.execute("DELETE FROM bin")

    def content(self) -> bytes:
        """The project as this tab has it, without the bin. It needs no disk, so it works when saving does not."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
            database.create_tables(connection)
            ProjectFile(self.path, self.project)._write(connection, parts.parts_of(self.project))
            connection.commit()
            return connection.serialize()

    def _take(self, connection: sqlite3.Connection, keys: list[str]) -> None:
        for key in sorted(keys, key=lambda key: key == "trained"):
            stamp, *stored = connection.execute(
                "SELECT stamp, checksum, body FROM parts WHERE key = ?", (key,)
            ).fetchone()
            self._saved[key] = parts.place(self.project, key, database.verified(key, *stored)), stamp

    def _write(
        self, connection: sqlite3.Connection, now: dict[str, Any]
    ) -> tuple[dict[str, tuple[Any, str]], list[str]]:
        stamps, saved, clashes = dict(connection.execute("SELECT key, stamp FROM parts")), dict(self._saved), []
        for key in self._saved.keys() - now.keys():
            self._bin(connection, key, "Deleted")
            connection.execute("DELETE FROM parts WHERE key = ?", (key,))
            del saved[key]
        for key, value in now.items():
            old, stamp = self._saved.get(key, (None, ""))
            if key in self._saved and value is old:
                continue
            body = parts.encode(key, value)
            is_same = connection.execute("SELECT 1 FROM parts WHERE key = ? AND body = ?", (key, body)).fetchone()
            if not is_same and stamps.get(key, stamp) != stamp and parts.title_of(key):
                clashes += [parts.title_of(key)] * self._bin(connection, key, _OTHER_TAB)
            elif not is_same and key in self._saved and parts.is_loss(key, old, value):
                self._bin(connection, key, "Replaced")
            saved[key] = value, stamps[key] if is_same else f"{self._writer} {uuid.uuid4().hex}"
            if not is_same:
                connection.execute(
                    "REPLACE INTO parts VALUES (?, ?, ?, ?)", (key, saved[key][1], database.checksum(key, body), body)
                )
        return saved, clashes

    def _bin(self, connection: sqlite3.Connection, key: str, why: str) -> bool:
        """Whether it is news. Of another tab's work in hand only the latest is kept, or two tabs would fill the bin."""
        row = connection.execute("SELECT stamp, checksum, body FROM parts WHERE key = ?", (key,)).fetchone()
        if row is None or row[2] == b"null":
            return False
        writer, earlier = row[0].partition(" ")[0], 0
        if why == _OTHER_TAB:
            earlier = connection.execute(
                "DELETE FROM bin WHERE key = ? AND why = ? AND writer = ?", (key, why, writer)
            ).rowcount
        at = datetime.now().isoformat(" ", "minutes")
        connection.execute("INSERT INTO bin VALUES (NULL, ?, ?, ?, ?, ?, ?)", (key, why, at, writer, *row[1:]))
        return not earlier

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with database.connected(self.path) as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
        except sqlite3.Error as error:
            raise InputError(
                f"Your latest work could not be saved ({error}). What was saved before is safe. "
                "Download the project from Library and reports, or put the fault right and carry on."
            ) from error


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except sqlite3.OperationalError as error:
        raise InputError(f"The project file cannot be read ({error}).") from error
    except (sqlite3.Error, ValueError, KeyError, TypeError, AttributeError, OSError) as error:
        raise InputError(database.DAMAGED) from error
