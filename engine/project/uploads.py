"""Changing what a page's data set is read from: files that the user gives, and tables that they remove."""

from collections.abc import Sequence
from dataclasses import replace

from ..data.choices import Choices
from ..data.dataset import Dataset, File
from ..data.user_layout import UserLayout
from ..errors import InputError
from ..progress import Progress, unwatched
from ..reading.files import read_again, read_files
from ..reading.recognising import fitting_layouts
from .commands import data
from .state import Project, Role

REPLACE = "Replace the earlier file"
KEEP_BOTH = "Keep both"


def as_remembered(project: Project, given: Sequence[File], choices: Choices) -> Choices:
    """The choices for new files, with the project's layouts that fit them and the cells that were retyped in them."""
    recognisable = [layout for layout in project.layouts if layout.expects]
    layouts = fitting_layouts([file for file in given if file[0] not in choices.layouts], recognisable)
    retyped = [each for each in project.retyped if each.file in dict(given)]
    return replace(choices, layouts=layouts | choices.layouts).with_retyped(*retyped)


def with_layout(files: Sequence[File], choices: Choices, file_name: str, layout: UserLayout | None) -> Choices:
    """With a layout for one file, or None for the guess. Others that it fits follow, unless they have their own."""
    earlier = choices.layouts.get(file_name)
    followers = [file for file in files if choices.layouts.get(file[0]) in (None, earlier)]
    others = fitting_layouts(followers, [layout]) if layout and layout.expects else {}
    return choices.laid_out({**others, file_name: layout})


def read_upload(
    current: Dataset | None, given: Sequence[File], appends: bool, choices: Choices, progress: Progress = unwatched
) -> Dataset:
    """The files, alone or added to the current data set. One with the name of a file that is there asks first."""
    if current is None:
        return read_files(given, choices, progress)
    drops_tables = bool(current.tables) and not appends
    if set(given) == set(current.files) and not drops_tables:
        return current
    earlier = dict(current.files)
    namesakes = [name for name, content in given if earlier.get(name, content) != content]
    replaces = False
    if namesakes:
        question = "A file of this name is here already. What should the new one do?"
        replaces = choices.answer(question, (REPLACE, KEEP_BOTH), f"{', '.join(namesakes)}: {question}") == REPLACE
        # The answer is for this upload only.
        choices = replace(choices, answers={key: each for key, each in choices.answers.items() if key != question})
    if not appends and not replaces:
        return read_files(given, choices, progress)
    if not replaces:
        given, choices = _told_from(current, given, choices)
    files = tuple((earlier | dict(given)).items()) if replaces else (*current.files, *given)
    choices = Choices(
        sheets=current.choices.sheets if len(files) == len(current.files) else (),
        answers=current.choices.answers | choices.answers,
        corrections=current.choices.corrections | choices.corrections,
        mix_names=current.choices.mix_names,
        layouts=current.choices.layouts | choices.layouts,
        retyped=current.choices.retyped,
    ).with_retyped(*choices.retyped)
    return read_again(current, files, choices, progress)


def _told_from(current: Dataset, given: Sequence[File], choices: Choices) -> tuple[list[File], Choices]:
    """New files are numbered where their names are taken, so that each keeps its own layout."""
    earlier = dict(current.files)
    files = []
    layouts = {name: layout for name, layout in choices.layouts.items() if name not in earlier}
    for number, (name, content) in enumerate(given, len(earlier) + 1):
        own_name = name if earlier.get(name, content) == content else f"{name} ({number})"
        files.append((own_name, content))
        if own_name != name and name in choices.layouts:
            layouts[own_name] = choices.layouts[name]
    return files, replace(choices, layouts=layouts)


def remove_table(project: Project, role: Role, name: str) -> Project:
    """Read the data set in use again, without one of the tables that it holds beside its files."""
    current = project.own(role)
    if current is None:
        return project
    tables = [each for each in current.tables if each.name != name]
    if not tables and not current.files:
        raise InputError(f"{name} is all that this data set holds, so it cannot be removed.")
    return data.use(project, role, read_again(current, current.files, current.choices, tables=tables))
