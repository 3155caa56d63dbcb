"""The SQLite file itself: its tables, and refusing one that is foreign, newer or damaged."""

import json
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ...errors import InputError
from ...schema import MisfitError, digest_of
from ..history import Entries, Entry

VERSION = 2
DAMAGED = "This project file is damaged. Nothing was changed."
ASIDE_KEY = "aside/"  # before the key of a part that could not be read, and has been replaced since

_APPLICATION = int.from_bytes(b"MxWr")
_TABLES = {  # of each format version
    1: {
        "parts": "key TEXT PRIMARY KEY, stamp TEXT NOT NULL, checksum INTEGER NOT NULL, body BLOB NOT NULL",
        "bin": "id INTEGER PRIMARY KEY, key TEXT NOT NULL, why TEXT NOT NULL, at TEXT NOT NULL, writer TEXT NOT NULL, "
        "checksum INTEGER NOT NULL, body BLOB NOT NULL",
    },
    2: {
        "parts": "key TEXT PRIMARY KEY, title TEXT NOT NULL, digest TEXT NOT NULL",
        "contents": "digest TEXT PRIMARY KEY, needs TEXT NOT NULL, body BLOB NOT NULL",
        "history": "revision TEXT NOT NULL, steps BLOB NOT NULL",
    },
}


class Content(NamedTuple):
    body: bytes
    needs: tuple[str, ...] = ()  # the digests of its attachments


Contents = dict[str, Content]  # by the digest of the body, so that what many steps share is stored once


@contextmanager
def connected(path: Path, mode: str = "rw") -> Iterator[sqlite3.Connection]:
    """Open only briefly, so that Windows lets the file be copied or moved. One block is one transaction."""
    # Path.as_uri() would make a network share's server the URI's host, which SQLite refuses.
    uri = f"file:///{quote(path.absolute().as_posix().removeprefix('/'))}?mode={mode}"
    with closing(sqlite3.connect(uri, uri=True, timeout=15, isolation_level=None)) as connection, connection:
        yield connection


def file_of(entries: Entries, contents: Contents) -> bytes:
    """The content of a new file that holds these parts. It needs no disk."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.execute("PRAGMA auto_vacuum = FULL")
        connection.execute(f"PRAGMA application_id = {_APPLICATION}")
        create_tables(connection, VERSION)
        write(connection, entries, contents)
        return connection.serialize()


def create_tables(connection: sqlite3.Connection, version: int) -> None:
    """The empty tables of a format version."""
    connection.execute(f"PRAGMA user_version = {version}")
    for statement in _statements(version):
        connection.execute(statement)


def version_of(connection: sqlite3.Connection) -> int:
    """The format version of a sound project file."""
    try:
        application = connection.execute("PRAGMA application_id").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
            raise
        application = 0
    if application != _APPLICATION:
        raise InputError("This is not a Mixwright project file.")
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version not in _TABLES:
        raise InputError(f"This project file has format version {version}. Update Mixwright to open it.")
    # A view or a trigger would run when the file is used.
    stated = {row[0] for row in connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")}
    if stated != set(_statements(version)):
        raise InputError(DAMAGED)
    return version


def entries_in(connection: sqlite3.Connection) -> dict[str, Entry]:
    """Each part's entry, by its key."""
    return {key: Entry(digest, title) for key, title, digest in connection.execute("SELECT * FROM parts")}


def content_of(connection: sqlite3.Connection, digest: str, checked: bool = True) -> Content:
    """Raises `MisfitError` if it is missing or, when `checked`, is not what its digest says."""
    try:
        needs, body = connection.execute("SELECT needs, body FROM contents WHERE digest = ?", (digest,)).fetchone()
        content = Content(body, tuple(json.loads(needs)))
        is_sound = digest_of(body) == digest
    except sqlite3.OperationalError:  # the file cannot be reached, which says nothing of this part
        raise
    except (sqlite3.DatabaseError, TypeError, ValueError) as error:
        raise MisfitError("it is missing") from error
    if checked and not is_sound:
        raise MisfitError("it is damaged")
    return content


def history_in(connection: sqlite3.Connection) -> tuple[str, bytes]:
    """The file's revision, which every save changes, and its steps as JSON."""
    return connection.execute("SELECT revision, steps FROM history").fetchone() or ("", b"")


def write(connection: sqlite3.Connection, entries: Entries, contents: Contents) -> None:
    """Set these parts. Content that is there already is written again only if it has been damaged."""
    connection.executemany(
        "INSERT INTO contents VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET needs = excluded.needs, body = excluded.body "
        "WHERE body != excluded.body OR needs != excluded.needs",
        ((digest, json.dumps(needs), body) for digest, (body, needs) in contents.items()),
    )
    for key, entry in entries.items():
        if entry:
            connection.execute("REPLACE INTO parts VALUES (?, ?, ?)", (key, entry.title, entry.digest))
        else:
            connection.execute("DELETE FROM parts WHERE key = ?", (key,))


def write_history(connection: sqlite3.Connection, steps: bytes, digests: Iterable[str]) -> str:
    """Replace the history, drop the contents that neither it nor a part uses, and return the new revision."""
    revision = uuid.uuid4().hex
    connection.execute("DELETE FROM history")
    connection.execute("INSERT INTO history VALUES (?, ?)", (revision, steps))
    connection.execute("PRAGMA secure_delete = FAST")
    connection.execute(
        """
        WITH used AS (SELECT digest FROM parts UNION SELECT value FROM json_each(?))
        DELETE FROM contents WHERE digest NOT IN used AND digest NOT IN (
            SELECT value FROM contents, json_each(needs) WHERE digest IN used AND json_valid(needs)
        )
        """,
        (json.dumps(list(digests)),),
    )
    return revision


def _statements(version: int) -> list[str]:
    return [f"CREATE TABLE {name} ({columns})" for name, columns in _TABLES[version].items()]
