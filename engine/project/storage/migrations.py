"""Bringing a project file of an earlier format up to date, one version at a time."""

import os
from pathlib import Path

from ...errors import InputError
from . import database
from .version_1.project import upgrade as from_version_1

_STEPS = {1: from_version_1}  # each takes a file from this version to the next


def bring_up_to_date(path: Path, copies: Path | None) -> None:
    """In one transaction, so that a failure leaves the file as it was. `copies` is the folder for a copy of it."""
    with database.connected(path) as connection:
        if database.version_of(connection) == database.VERSION:
            return
        connection.execute("BEGIN IMMEDIATE")
        version = database.version_of(connection)  # another server may have been first
        if copies and version < database.VERSION:
            _keep(connection.serialize(), copies / f"{path.stem} (format {version}){path.suffix}")
        for each in range(version, database.VERSION):
            _STEPS[each](connection)


def _keep(content: bytes, copy: Path) -> None:
    try:
        copy.parent.mkdir(0o700, parents=True, exist_ok=True)
        with copy.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise InputError(
            f"This project is from an earlier release, and is copied before it is brought up to date. "
            f"The copy could not be written ({error.strerror}), so nothing was changed."
        ) from error
