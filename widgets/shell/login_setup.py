"""Telling a login that is broken from one that was never set up, which Streamlit reports alike."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

_LOGIN_KEYS = frozenset({"auth", "redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url"})


def login_fault() -> str | None:
    """What is wrong with the secrets files, if anything. It quotes nothing that they hold, nor a parser's message."""
    paths = st.get_option("secrets.files")
    present = [path for path in paths if os.path.lexists(path)]
    # Read here as well, since Streamlit keeps what it loaded first and misses a file that is added afterwards.
    documents: dict[str, Mapping[str, Any]] = {}
    for path in present:
        try:
            if path.endswith(".toml"):
                documents[path] = tomllib.loads(Path(path).read_text("utf-8"))
        except OSError as error:
            return f"{path} cannot be read: {error.strerror}."
        except (ValueError, RecursionError):
            return f"{path} is not valid TOML. Check its quotes, and save it as UTF-8 with no byte-order mark."

    unloadable = f"The secrets cannot be loaded from {', '.join(paths)}."
    try:
        is_loaded = st.secrets.load_if_toml_exists()
    except (OSError, ValueError):
        return unloadable
    if present and not is_loaded:
        return unloadable
    if is_loaded and "auth" in st.secrets:
        return None

    if is_loaded:
        documents.setdefault("The secrets", st.secrets)
    for path, document in documents.items():
        if _has_login_keys(document):
            return f"{path}: login settings must be under a line that reads [auth]. Check that, and start again."
    for path in paths:
        if os.path.lexists(f"{path}.txt"):  # as Notepad names a new file
            return f"{path}.txt is not read. Take .txt off its name."
    return None


def _has_login_keys(value: object) -> bool:
    if isinstance(value, list):
        return any(map(_has_login_keys, value))
    if not isinstance(value, Mapping):
        return False
    # Other apps keep their database accounts under [connections] in the same file, and those have a client_id too.
    return any(
        key.casefold() in _LOGIN_KEYS or _has_login_keys(inner) for key, inner in value.items() if key != "connections"
    )
