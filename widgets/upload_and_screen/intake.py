"""Uploads whose layout the user can set, even after a refusal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self, cast

from engine.data.dataset import File
from engine.data.user_layout import UserLayout
from engine.project.state import Role
from engine.project.uploads import with_layout
from widgets.common.uploads import Intake
from widgets.shell import jobs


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

        job = jobs.find(self._job)
        if job and self.unread_files:
            attempt = job.about[0]
            choices = with_layout(attempt.given, attempt.choices, file_name, layout)
            self._start(replace(attempt, choices=choices, step=step))
        else:
            self.read_again(
                step, lambda now: replace(now, choices=with_layout(now.files, now.choices, file_name, layout))
            )
