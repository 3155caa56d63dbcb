"""Reading the user's files on a page, which can ask about whatever is ambiguous."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from engine.data.dataset import Dataset, File
from engine.data.questions import AmbiguityError, Choices
from engine.data.reading import read_again, read_files
from engine.errors import InputError
from engine.progress import Progress
from engine.project.work import Role

from . import jobs, show
from .state import guarded, project


@dataclass
class _Attempt:
    files: Sequence[File]
    choices: Choices
    started: Choices | None = None  # those that it is being read with
    result: Dataset | InputError | None = None


def uploader(label: str, key: str) -> list[File]:
    """Any extension is let through: laboratories save text as .xlsx, and workbooks as .dat."""
    files = st.file_uploader(label, accept_multiple_files=True, key=key)
    return [(file.name, file.getvalue()) for file in files]


def opener(label: str, extension: str, take: Callable[[bytes], None], largest_mb: int | None = None) -> None:
    """For one of the product's own files."""

    def opened() -> None:
        if file := st.session_state[label]:
            take(file.getvalue())

    st.file_uploader(label, [extension], key=label, on_change=guarded(opened), max_upload_size=largest_mb)


def read(files: Sequence[File], key: str) -> Dataset | None:
    """The data set, which is the same object until the files change. Or None, with the question or refusal shown."""
    attempt = st.session_state.get(f"read {key}")
    if attempt is None or attempt.files != files:
        attempt = st.session_state[f"read {key}"] = _Attempt(files, Choices(corrections=project().corrections))
    return _settle(attempt, key, None)


@dataclass(frozen=True)
class Intake:
    """Files that become one of the project's data sets. A refused one changes nothing."""

    key: str
    current: Dataset | None
    keep: Callable[[Dataset], None]

    @classmethod
    def of(cls, role: Role) -> "Intake":
        return cls(role, project().own(role), partial(project().use, role))

    def offer(self, label: str) -> None:
        """The box empties itself, since the project holds what it has taken."""
        state, turn = st.session_state, st.session_state.get(f"turn {self.key}", 0)
        box, text = f"box {self.key} {turn}", f"pasted {self.key} {turn}"

        def take(files: list[File]) -> None:
            if files:
                state[f"turn {self.key}"] = turn + 1
                appends = self.current is not None and state.get(f"appends {self.key}", False)
                self.request([*(self.current.files if self.current and appends else ()), *files], fresh=not appends)

        st.file_uploader(
            label, accept_multiple_files=True, key=box,
            on_change=lambda: take([(file.name, file.getvalue()) for file in state[box]]),
        )  # fmt: skip
        if self.current:
            st.toggle("Add to the files already here", key=f"appends {self.key}", persist_state="session")
        popover = st.popover("Paste from Excel", icon=":material/content_paste:", width="stretch")
        with popover, st.form(f"paste {self.key}", border=False):
            st.text_area("Cells, with their headers", key=text, height=200)
            st.form_submit_button("Read", on_click=lambda: take([("Pasted cells", state[text].encode())]))

    def request(self, files: Sequence[File], choices: Choices | None = None, fresh: bool = False) -> None:
        kept = replace(self.current.choices, sheets=()) if self.current and not fresh else Choices()
        choices = choices or replace(kept, corrections=kept.corrections | project().corrections)
        st.session_state[f"attempt {self.key}"] = (_Attempt(files, choices), None if fresh else self.current)

    def settle(self) -> None:
        """Read what was asked for, or show the question or refusal that stands in its way."""
        with st.container():
            attempt, before = st.session_state.get(f"attempt {self.key}", (None, None))
            if attempt is None:
                return
            if dataset := _settle(attempt, self.key, before):
                del st.session_state[f"attempt {self.key}"]
                guarded(lambda: self.keep(dataset))()
                st.rerun()
            st.button("Forget these files", on_click=self.forget)

    def forget(self) -> None:
        st.session_state.pop(f"attempt {self.key}", None)


def _settle(attempt: _Attempt, key: str, before: Dataset | None) -> Dataset | None:
    def work(progress: Progress) -> Dataset | InputError:
        given = attempt.files, attempt.choices, progress
        try:
            return read_again(before, *given) if before else read_files(*given)
        except InputError as error:
            return error

    def deliver(result: Dataset | InputError) -> None:
        attempt.result = result
        if isinstance(result, Dataset):
            project().corrections = project().corrections | attempt.choices.corrections

    if attempt.result is None:
        if attempt.started is not attempt.choices:
            attempt.started = attempt.choices
            jobs.start(f"read {key}", work, deliver)
        jobs.watch(f"read {key}")
    result = attempt.result
    if isinstance(result, AmbiguityError):

        def answered() -> None:
            attempt.choices, attempt.result = attempt.choices.answered(result, st.session_state.pop(f"ask {key}")), None

        with st.container(border=True):
            st.markdown(f"**One thing cannot be told from {show.plain(str(result).partition(': ')[0])}.**")
            st.radio(
                show.plain(result.question), result.options, None, show.plain, f"ask {key}", on_change=answered,
                horizontal=True,
            )  # fmt: skip
    elif isinstance(result, InputError):
        show.error(str(result))
    return result if isinstance(result, Dataset) else None
