"""Long work on a thread of its own. Run inline, it would be killed by the next click."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from engine.errors import InputError, NoDesignError
from engine.progress import Progress
from widgets.common import show

from .state import Command, latest, project, workspace

Work = Callable[[Progress], Any]

_BRIEF_S = 0.6  # work that ends sooner needs no progress bar
_FAILED = "This failed unexpectedly, and nothing was changed. The terminal has the details."


class _CancelledError(Exception):
    pass


class Job:
    """The thread makes no Streamlit call, so the job goes on whether or not any tab is open."""

    def __init__(self, work: Work, deliver: Callable[[Any], None] | None, about: tuple[Any, ...]) -> None:
        self.about = about  # what it was started with
        self.share = 0.0
        self.step = "Starting"
        self.cancelled = False
        self.result: Any = None  # where it is not delivered
        self.failure: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work, deliver), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.cancelled

    def cancel(self) -> None:
        if self.share < 1 and self._thread.is_alive():  # otherwise it is too late, and its result stands
            self.cancelled = True

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def is_about(self, inputs: tuple[Any, ...]) -> bool:
        return all(then is now for then, now in zip(self.about, inputs, strict=True))

    def _report(self, share: float, step: str) -> None:
        if self.cancelled:
            raise _CancelledError
        self.share = min(max(share, self.share), 0.999)
        self.step = step or self.step

    def _run(self, work: Work, deliver: Callable[[Any], None] | None) -> None:
        try:
            result = work(self._report)
            self.share = 1.0
            if self.cancelled:
                return
            if deliver:
                deliver(result)
            else:
                self.result = result
        except _CancelledError:
            pass
        except (InputError, NoDesignError) as error:
            self.failure = error
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
            self.failure = InputError(_FAILED)


def start(name: str, work: Work, step: str, command: Command | None, about: tuple[Any, ...] = ()) -> None:
    """When the work is done, `command(project, result)` is run as a step. With no command, the job holds the result."""
    shared = workspace()

    def deliver(result: Any) -> None:
        assert command
        shared.file.do(step, lambda now: command(now, result))
        with suppress(InputError):  # the next run of a page tries again, and says what is wrong
            shared.file.save()

    forget(name)
    shared.jobs[name] = job = Job(work, deliver if command else None, about)
    job.wait(_BRIEF_S)


def preview(name: str, work: Work, about: tuple[Any, ...]) -> Any:
    """A result that a page works out unasked, which so stays out of the project. None until it is there."""
    job = find(name)
    if job is None or not job.is_about(about):
        start(name, work, "", None, about)
    result = result_of(name)
    watch(name)
    if result is None and result_of(name) is not None:  # it ended just now, with no progress bar to say so
        st.rerun()
    return result


def find(name: str) -> Job | None:
    return workspace().jobs.get(name)


def result_of(name: str) -> Any:
    job = find(name)
    return job.result if job else None


def forget(name: str) -> None:
    if job := workspace().jobs.pop(name, None):
        job.cancel()


def watch(name: str, about: tuple[Any, ...] | None = None) -> None:
    """Show the job's progress, or how it ended. With `about`, an ending is shown only while those are its inputs."""
    job = find(name)
    with st.container():
        if job is None:
            return
        if job.running:
            _progress(job)
        elif latest() is not project():  # it may have delivered since this run began
            st.rerun()
        elif about is not None and not job.is_about(about):
            return
        elif job.failure:
            show.error(str(job.failure))
        elif job.cancelled:
            st.info("Cancelled. Nothing was changed.", icon=":material/cancel:")


@st.fragment(run_every=0.25)
def _progress(job: Job) -> None:
    if not job.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.share, show.plain(job.step))
        st.button("Cancel", f"cancel {id(job)}", on_click=job.cancel)
