"""An open project: its state, its history, and the file that keeps both.

All the tabs and jobs of one server share one of these, and each command works on the latest state. So two tabs that
edit different things lose nothing. Another server's saves are taken in before each command.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from ...errors import InputError
from ...schema import MisfitError, reading
from ..commands import library
from ..history import Entries, Entry, History, Step
from ..library import new_id
from ..state import Project
from . import database, migrations, parts
from .database import ASIDE_KEY, Content, Contents
from .forms.project import HISTORY

Command = Callable[[Project], Project]

_ONE_GESTURE_S = 3.0  # moves of one control that follow each other within this are one step


class ProjectFile:
    def __init__(self, path: Path, project: Project) -> None:
        self.path = path
        self.project = project
        self.history = History()
        self.unreadable: dict[str, Entry] = {}  # parts that are set aside, by key
        self._entries: dict[str, Entry] = {}  # of the parts that have been read or changed
        self._revision: str | None = None  # of the file, when this last agreed with it
        self._unsaved: Entries = {}
        self._unsaved_contents: Contents = {}
        self._gesture = ("", "", 0.0)  # the control that made the last step, that step's id, and when
        self._lock = threading.RLock()

    @classmethod
    def open(cls, path: Path, copies: Path | None = None) -> "ProjectFile":
        """A file of an earlier format is migrated, once a copy of it is safe in the folder `copies`."""
        opened = cls(path, Project())
        with _refusing_damage():
            migrations.bring_up_to_date(path, copies)
            opened._read()
        return opened

    @property
    def is_saved(self) -> bool:
        """Whether every change has been written to the file."""
        return not self._unsaved

    def catch_up(self) -> None:
        """Take in what another server has saved. If the file cannot be read, saving will say so."""
        with self._lock, suppress(InputError), _refusing_damage():
            if self.is_saved:
                self._read()

    def do(self, name: str, command: Command, control: str = "") -> None:
        """Run a command as one step of the history. `control` names a slider, whose moves run together."""
        with self._lock:
            self.catch_up()
            before, after = self._become(command(self.project))
            if not after:
                return
            step = Step(new_id(), name, before, after)
            last_control, last_id, last_time = self._gesture
            is_last = bool(self.history.done) and self.history.done[-1].id == last_id
            if control and control == last_control and is_last and time.monotonic() - last_time < _ONE_GESTURE_S:
                self.history = self.history.with_last_extended(step)
            else:
                self.history = self.history.with_step(step)
            self._gesture = (control, step.id, time.monotonic())

    def look(self, **view: Any) -> None:
        """Remember where the user is looking, which is no step."""
        with self._lock:
            self.catch_up()
            self._become(replace(self.project, view=replace(self.project.view, **view)))

    def undo(self, step_id: str) -> None:
        """Undo the last step, if it is still the one that the user was shown."""
        with self._lock:
            self.catch_up()
            self._go_back_to(_expected(self.history.done, step_id, "undone").before)
            self.history = self.history.after_undo()

    def redo(self, step_id: str) -> None:
        """Redo the step that was last undone, if it is still the one that the user was shown."""
        with self._lock:
            self.catch_up()
            self._go_back_to(_expected(self.history.undone, step_id, "redone").after)
            self.history = self.history.after_redo()

    def empty_bin(self) -> None:
        """For good, so the history goes too: it could bring the items back."""
        with self._lock:
            self.do("Empty the bin", library.empty_bin)
            self.history = History()

    def discard_unreadable(self) -> None:
        """Give up the parts that were set aside."""
        with self._lock:
            self._unsaved |= dict.fromkeys(self.unreadable)
            self.unreadable = {}

    def save(self) -> None:
        """Write what has changed, in one transaction. If that fails, the work stays here for the next try."""
        with self._lock:
            if self.is_saved:
                return
            try:
                with database.connected(self.path) as connection:
                    connection.execute("BEGIN IMMEDIATE")
                    has_missed_a_save = database.history_in(connection)[0] != self._revision
                    database.write(connection, self._unsaved, self._unsaved_contents)
                    steps = to_json(HISTORY.write(self.history, {}))
                    revision = database.write_history(connection, steps, self.history.digests)
            except sqlite3.Error as error:
                raise InputError(
                    f"Your latest work could not be saved ({error}). What was saved before is safe. "
                    "Download the project from Library and reports, or put the fault right and carry on."
                ) from error
            self._revision = None if has_missed_a_save else revision
            self._unsaved = {}
            self._unsaved_contents = {}

    def content(self) -> bytes:
        """A file of the project as it stands, without its bin or its history. It works when saving does not."""
        with self._lock:
            entries, contents = _encoded(library.empty_bin(self.project))
            for key, entry in self.unreadable.items():
                entries[key] = entry
                with suppress(sqlite3.Error, MisfitError), database.connected(self.path) as connection:
                    contents[entry.digest] = database.content_of(connection, entry.digest, checked=False)
                    for needed in contents[entry.digest].needs:
                        contents[needed] = database.content_of(connection, needed, checked=False)
            return database.file_of(entries, contents)

    def _become(self, project: Project) -> tuple[Entries, Entries]:
        """Make this the project, and return the entries of the parts that differ: as they were, and as they are."""
        old, new = parts.parts_of(self.project), parts.parts_of(project)
        after: Entries = dict.fromkeys(old.keys() - new.keys())
        contents: Contents = {}
        same = {}
        for key, value in new.items():
            if key in old and value is old[key]:
                continue
            entry, own = parts.encode(key, value)
            if key in old and entry == (self._entries.get(key) or parts.encode(key, old[key])[0]):
                same[key] = old[key]  # what was worked out from it then still holds
            else:
                after[key] = entry
                contents |= own
        before: Entries = {key: self._entries.get(key) for key in after}
        self.project = parts.with_parts(project, same, set())
        self._unsaved_contents |= contents
        self._enter(after)
        return before, after

    def _enter(self, entries: Entries) -> None:
        for key, entry in entries.items():
            if key in self.unreadable:  # it is never written over
                aside = f"{ASIDE_KEY}{key}/{new_id()}"
                self.unreadable[aside] = self._unsaved[aside] = self.unreadable.pop(key)
            if entry:
                self._entries[key] = entry
            else:
                self._entries.pop(key, None)
        self._unsaved |= entries

    def _go_back_to(self, entries: Entries) -> None:
        try:
            values = {key: self._value_of(key, entry) for key, entry in entries.items() if entry}
        except (MisfitError, sqlite3.Error) as error:
            raise InputError("That step cannot be read from the project file, so nothing was changed.") from error
        self.project = parts.with_parts(self.project, values, entries.keys() - values.keys())
        self._enter(entries)

    def _value_of(self, key: str, entry: Entry, connection: sqlite3.Connection | None = None) -> Any:
        def content_of(digest: str) -> Content:
            if digest in self._unsaved_contents:
                return self._unsaved_contents[digest]
            if connection:
                return database.content_of(connection, digest)
            with database.connected(self.path) as own:
                return database.content_of(own, digest)

        body, needs = content_of(entry.digest)
        return parts.decode(key, body, {digest: content_of(digest).body for digest in needs})

    def _read(self) -> None:
        """Read the parts that differ from those held. One that cannot be read is set aside, and the rest open."""
        with database.connected(self.path) as connection:
            connection.execute("BEGIN")
            revision, steps = database.history_in(connection)
            if revision == self._revision:
                return
            entries = database.entries_in(connection)
            values, unreadable = {}, {}
            for key, entry in entries.items():
                try:
                    if entry != self._entries.get(key):
                        values[key] = self._value_of(key, entry, connection)
                except MisfitError:
                    unreadable[key] = entry
        readable = {key: entry for key, entry in entries.items() if key not in unreadable}
        self.project = parts.with_parts(self.project, values, self._entries.keys() - readable.keys())
        self.history = _history_of(steps)
        self.unreadable = unreadable
        self._entries = readable
        self._revision = revision


def new_file(project: Project) -> bytes:
    """The content of a file that holds this project."""
    return database.file_of(*_encoded(project))


def _encoded(project: Project) -> tuple[Entries, Contents]:
    entries: Entries = {}
    contents: Contents = {}
    for key, value in parts.parts_of(project).items():
        entries[key], own = parts.encode(key, value)
        contents |= own
    return entries, contents


def _expected(steps: tuple[Step, ...], step_id: str, done: str) -> Step:
    if not steps or steps[-1].id != step_id:
        raise InputError(f"The project has changed since this page was drawn, so nothing was {done}. Look again.")
    return steps[-1]


def _history_of(steps: bytes) -> History:
    """The work itself does not depend on its history, so one that cannot be read starts afresh."""
    try:
        with reading():
            return HISTORY.read(from_json(steps), {})
    except MisfitError:
        return History()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise InputError(f"The project file cannot be read ({error}).") from error
    except sqlite3.Error as error:
        raise InputError(database.DAMAGED) from error
