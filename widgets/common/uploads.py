"""Reading the user's files on a page, which can ask about whatever is ambiguous."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from engine.data.choices import AmbiguityError, Choices
from engine.data.dataset import Dataset, File
from engine.errors import InputError
from engine.progress import Progress
from engine.project import Project
from engine.project.commands import data
from engine.project.library import free_name
from engine.project.state import Role
from engine.project.uploads import as_remembered, read_upload
from engine.reading.cells import MAX_BYTES
from engine.reading.files import read_again
from widgets.shell import jobs
from widgets.shell.state import Command, guarded, latest, own_key, project

from . import show

_MB = 2**20
_LARGEST_MB = MAX_BYTES // _MB


def opener(label: str, extension: str, take: Callable[[bytes], None], largest_mb: int = _LARGEST_MB) -> None:
    """For one of the product's own files. The box empties itself, so that the same file can be given again."""
    turn = st.session_state.get(f"turn {label}", 0)
    key = f"{label} {turn}"

    def opened() -> None:
        st.session_state[f"turn {label}"] = turn + 1
        if file := st.session_state[key]:
            if file.size > largest_mb * _MB:
                raise InputError(f"{file.name} is larger than the limit of {largest_mb:,} MB.")
            take(file.getvalue())

    st.file_uploader(label, [extension], key=key, on_change=guarded(opened), max_upload_size=largest_mb)


@dataclass(frozen=True)
class _Attempt:
    read: Callable[[Choices, Progress], Dataset]
    choices: Choices
    step: str
    read_from: Dataset | None
    given: Sequence[File] = ()


@dataclass(frozen=True)
class Intake:
    """Files on their way into the project. A refused one changes nothing."""

    key: str
    take: Command | None  # given the data set. Without it, the page gets the data set from `result`.
    role: Role | None = None  # where they become a data set, to which more can be added
    reader: Callable[[Sequence[File], Choices, Progress], Dataset] | None = None  # in place of the usual reading

    @classmethod
    def of(cls, role: Role) -> "Intake":
        return cls(role, lambda now, dataset: data.take_in(now, role, dataset), role)

    @property
    def current(self) -> Dataset | None:
        return project().own(self.role) if self.role else None

    @property
    def result(self) -> Dataset | None:
        return jobs.result_of(self._job)

    @property
    def _job(self) -> str:
        return f"read {self.key}"

    def offer(self, label: str, can_paste: bool = True) -> None:
        """The box empties itself, since the project holds what it has taken."""
        state = st.session_state
        turn = state.get(f"turn {self.key}", 0)
        box, text, appends = (own_key(f"{name} {self.key}") for name in (f"box {turn}", f"pasted {turn}", "appends"))

        def take(files: list[File]) -> None:
            if files:
                state[f"turn {self.key}"] = turn + 1
                self.read(files, state.get(appends, False))

        def take_pasted() -> None:
            taken = [name for name, _ in self.current.files] if self.current else []
            take([(free_name("Pasted cells", taken), state[text].encode())])

        # Any extension is let through: laboratories save text as .xlsx, and workbooks as .dat.
        st.file_uploader(
            label,
            accept_multiple_files=True,
            key=box,
            on_change=lambda: take([(file.name, file.getvalue()) for file in state[box]]),
            max_upload_size=_LARGEST_MB,
        )
        if self.current:
            st.toggle("Add to the files already here", key=appends, persist_state="session")
        if can_paste:
            popover = st.popover("Paste from Excel", icon=":material/content_paste:", width="stretch")
            with popover, st.form(f"paste {self.key}", border=False):
                st.text_area("Cells, with their headers", key=text, height=200)
                st.form_submit_button("Read", on_click=take_pasted)

    def read(self, files: Sequence[File], appends: bool = False) -> None:
        """From a callback, start to read files that the user has given."""
        now = latest()
        current = now.own(self.role) if self.role else None
        job = jobs.find(self._job)
        if appends and job and job.running:
            files = [*job.about[0].given, *files]

        def read(choices: Choices, progress: Progress) -> Dataset:
            choices = as_remembered(now, files, choices)
            if self.reader:
                return self.reader(files, choices, progress)
            return read_upload(current, files, appends, choices, progress)

        what = files[0][0] if len(files) == 1 else f"{len(files)} files"
        self._start(_Attempt(read, Choices(corrections=now.corrections), f"Read {what}", current, files))

    def read_again(self, step: str, change: Callable[[Dataset], Dataset]) -> None:
        """From a callback, read the data set afresh with the files and choices that `change` gives it."""
        current = latest().own(self.role) if self.role else None
        if current:
            wanted = change(current)
            self._start(
                _Attempt(lambda *given: read_again(current, wanted.files, *given), wanted.choices, step, current)
            )

    def settle(self) -> None:
        """Show how the reading goes, or the question or refusal that stands in its way."""
        with st.container():
            job = jobs.find(self._job)
            if job and isinstance(job.failure, AmbiguityError):
                self._ask(job.failure, job.about[0])
            else:
                jobs.watch(self._job)
            if job and (job.failure or job.cancelled):
                st.button("Forget these files", f"forget {self.key}", on_click=self.forget)

    def forget(self) -> None:
        jobs.forget(self._job)

    def _start(self, attempt: _Attempt) -> None:
        def take(now: Project, dataset: Dataset) -> Project:
            assert self.take
            if attempt.read_from:
                dataset = data.with_later_exclusions(now, attempt.read_from, dataset)
            return self.take(now, dataset)

        read = partial(attempt.read, attempt.choices)
        jobs.start(self._job, read, attempt.step, take if self.take else None, (attempt,))

    def _ask(self, error: AmbiguityError, attempt: _Attempt) -> None:
        key = own_key(f"ask {self.key} {id(error)}")

        def answered() -> None:
            if st.session_state[key] in error.options:
                self._start(replace(attempt, choices=attempt.choices.answered(error, st.session_state[key])))

        with st.container(border=True):
            st.markdown(f"**One thing cannot be told from {show.plain(str(error).partition(': ')[0])}.**")
            question = show.plain(error.question)
            st.radio(question, error.options, None, show.plain, key, on_change=answered, horizontal=True)
