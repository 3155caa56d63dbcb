"""Writing a model to disk, where it may replace an earlier model and nothing else."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from ...errors import InputError
from ...reading.files import file_bytes
from ..model import Model
from .model_file import FORMAT, dump_model


def save_model(model: Model[Any], file: str | os.PathLike[str]) -> None:
    """An earlier model of that name is replaced, once the new one is whole. Any other file there is refused."""
    path = Path(file)
    check_destination(path)
    content = dump_model(model)
    # A fixed name could be that of one of the user's own files.
    arriving = path.parent / f"{uuid4().hex}.part"
    try:
        arriving.write_bytes(content)
        arriving.replace(path)
    except OSError as error:
        with suppress(OSError):
            arriving.unlink()
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error


def check_destination(path: Path) -> None:
    """Refuse a path that holds anything but a model or an empty file. The content decides, and not the name."""
    try:
        is_taken = path.exists()
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    if is_taken and not (path.is_file() and _is_replaceable(file_bytes(path))):
        raise InputError(f"{path} exists and is not a model file, so it was left alone. Give the model another name.")


def _is_replaceable(content: bytes) -> bool:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        return not content
    return isinstance(document, dict) and document.get("format") == FORMAT
