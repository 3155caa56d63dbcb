"""Reading the user's files on a page, which can ask about whatever is ambiguous."""

from collections.abc import Sequence

import streamlit as st

from engine.data.dataset import Dataset
from engine.data.questions import AmbiguityError
from engine.data.reading import read_files
from engine.errors import InputError

from . import show


def uploader(label: str, key: str) -> list[tuple[str, bytes]]:
    """Any extension is let through: laboratories save text as .xlsx, and workbooks as .dat."""
    files = st.file_uploader(label, accept_multiple_files=True, key=key)
    return [(file.name, file.getvalue()) for file in files]


def read(files: Sequence[tuple[str, bytes]], key: str, sheet: str | None = None) -> Dataset | None:
    """The data set, which is the same object until the files change. Or None, with the question or refusal shown."""
    memory = st.session_state.setdefault(f"read {key}", {})
    if memory.get("from") != (files, sheet):
        memory.clear()
        memory.update({"from": (files, sheet), "answers": {}})
    if "result" not in memory:
        try:
            with st.spinner("Reading and screening"):
                memory["result"] = read_files(files, sheet, memory["answers"])
        except InputError as error:
            memory["result"] = error
    result = memory["result"]
    if isinstance(result, AmbiguityError):

        def answered() -> None:
            memory["answers"][result.question] = st.session_state.pop(f"ask {key}")
            del memory["result"]

        with st.container(border=True):
            st.markdown("**One thing cannot be told from the file.**")
            st.radio(
                show.plain(result.question), result.options, None, horizontal=True, key=f"ask {key}", on_change=answered
            )
    elif isinstance(result, InputError):
        show.error(str(result))
    return result if isinstance(result, Dataset) else None
