"""The SQLite file itself: its tables, and refusing one that is foreign, newer or damaged."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from ..errors import InputError

VERSION = 1
_APPLICATION = int.from_bytes(b"MxWr")
_TABLES = {
    "parts": "key TEXT PRIMARY KEY, stamp TEXT NOT NULL, checksum INTEGER NOT NULL, body BLOB NOT NULL",
    "bin": "id INTEGER PRIMARY KEY, key TEXT NOT NULL, why TEXT NOT NULL, at TEXT NOT NULL, writer TEXT NOT NULL, "
    "checksum INTEGER NOT NULL, body BLOB NOT NULL",
}
DAMAGED = "This project file is damaged. Nothing was changed."


@contextmanager
def connected(path: Path, mode: str = "rw") -> Iterator[sqlite3.Connection]:
    """Open only briefly, so that Windows lets the file be copied or moved. One block is one transaction."""
    # Path.as_uri() would make a network share's server the URI's host, which SQLite refuses.
    uri = f"file:///{quote(path.absolute().as_posix().removeprefix('/'))}?mode={mode}"
    with closing(sqlite3.connect(uri, uri=True, timeout=15, isolation_level=None)) as connection, connection:
        yield connection


def create_tables(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA auto_vacuum = FULL")
    connection.execute("BEGIN IMMEDIATE")
    connection.execute(f"PRAGMA application_id = {_APPLICATION}")
    connection.execute(f"PRAGMA user_version = {VERSION}")
    for name, columns in _TABLES.items():
        connection.execute(f"CREATE TABLE {name} ({columns})")


def check_format(connection: sqlite3.Connection) -> None:
    try:
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
            raise
        application = version = 0
    if application != _APPLICATION:
        raise InputError("This is not a Mixwright project file.")
    if version != VERSION:
        raise InputError(f"This project file has format version {version}. Update Mixwright to open it.")
    # A view or a trigger would run when the file is used.
    stated = {row[0] for row in connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")}
    if stated != {f"CREATE TABLE {name} ({columns})" for name, columns in _TABLES.items()}:
        raise InputError(DAMAGED)


def checksum(key: str, body: bytes) -> int:
    return zlib.crc32(body, zlib.crc32(key.encode()))


def verified(key: str, stated: int, body: bytes) -> bytes:
    if checksum(key, body) != stated:
        raise InputError(DAMAGED)
    return body
