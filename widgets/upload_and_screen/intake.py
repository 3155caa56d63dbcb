"""Uploads that are read with the project's layouts and retyped cells, and that a layout can rescue."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self, cast

from engine.data.choices import Choices
from engine.data.dataset import Dataset, File
from engine.data.user_layout import UserLayout
from engine.progress import Progress
from engine.project.state import Role
from engine.project.uploads import as_remembered
from engine.reading.recognising import fitting_layouts
from widgets.common.uploads import Intake, _Attempt
from widgets.shell import jobs
from widgets.shell.state import latest


class LayoutIntake(Intake):
    @classmethod
    def of(cls, role: Role) -> Self:
        return cast(Self, super().of(role))

    @property
    def unread_files(self) -> Sequence[File]:
        """Those of an upload that was refused, or that waits on a question."""
        job = jobs.find(self._job)
        return job.about[0].given if job and job.failure else ()

    def lay_out(self, file_name: str, layout: UserLayout | None) -> None:
        """From a callback, read a file with this layout, and the other files that it fits. None is the guess."""
        step = f"Read {file_name} with {layout.title}" if layout else f"Guess the layout of {file_name}"

        def laid_out(files: Sequence[File], choices: Choices) -> Choices:
            others = fitting_layouts(files, [layout]) if layout and layout.expects else {}
            return choices.laid_out({**others, file_name: layout})

        job = jobs.find(self._job)
        if job and self.unread_files:
            attempt = job.about[0]
            self._start(replace(attempt, choices=laid_out(attempt.given, attempt.choices), step=step))
        else:
            self.read_again(step, lambda now: replace(now, choices=laid_out(now.files, now.choices)))

    def _start(self, attempt: _Attempt) -> None:
        now = latest()

        def read(choices: Choices, progress: Progress) -> Dataset:
            return attempt.read(as_remembered(now, attempt.given, choices), progress)

        super()._start(replace(attempt, read=read))
