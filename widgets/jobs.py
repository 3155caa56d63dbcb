"""Long work on a thread of its own. Run inline, it would be killed by the next click."""

import logging
import threading
from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.errors import InputError, NoDesignError
from engine.progress import Progress

from . import show

_BRIEF_S = 0.6  # work that ends sooner needs no progress bar


class _CancelledError(Exception):
    pass


class Job:
    """The thread makes no Streamlit call. `deliver` gets the result later, on the page's own thread."""

    def __init__(self, work: Callable[[Progress], Any], deliver: Callable[[Any], None]) -> None:
        self.share, self.step, self.cancelled = 0.0, "Starting", False
        self.failure = ""
        self._results: list[Any] = []
        self._deliver = deliver
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.cancelled

    def cancel(self) -> None:
        self.cancelled = True

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def deliver(self) -> None:
        if self._results and not self.cancelled:
            self._deliver(self._results.pop())

    def _report(self, share: float, step: str) -> None:
        if self.cancelled:
            raise _CancelledError
        self.share, self.step = max(share, self.share), step or self.step

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self._results.append(work(self._report))
        except _CancelledError:
            pass
        except (InputError, NoDesignError) as error:
            self.failure = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
            self.failure = "This failed unexpectedly, and nothing was changed. The terminal has the details."


def _jobs() -> dict[str, Job]:
    return st.session_state.setdefault("jobs", {})


def start(name: str, work: Callable[[Progress], Any], deliver: Callable[[Any], None]) -> None:
    forget(name)
    _jobs()[name] = job = Job(work, deliver)
    job.wait(_BRIEF_S)


def find(name: str) -> Job | None:
    return _jobs().get(name)


def forget(name: str) -> None:
    """Cancel the job, whose inputs have changed."""
    if job := _jobs().pop(name, None):
        job.cancel()


def forget_all() -> None:
    for name in list(_jobs()):
        forget(name)


def collect() -> None:
    """Results reach the project whichever page is open."""
    for job in list(_jobs().values()):
        job.deliver()


def watch(name: str) -> bool:
    """Show the job's progress, or why it failed. True while it runs."""
    job = find(name)
    if job is None:
        return False
    running = job.running
    with st.container():
        if running:
            _progress(job)
        elif job.failure:
            show.error(job.failure)
        elif job.cancelled:
            st.info("Cancelled. Nothing was changed.", icon=":material/cancel:")
    if not running:
        job.deliver()
    return running


@st.fragment(run_every=0.25)
def _progress(job: Job) -> None:
    if not job.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(job.share, 1.0), show.plain(job.step))
        st.button("Cancel", on_click=job.cancel)
