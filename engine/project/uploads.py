"""Reading files that the user gives to a page which may hold some already."""

from collections.abc import Sequence
from dataclasses import replace

from ..data.choices import Choices
from ..data.dataset import Dataset, File
from ..progress import Progress, unwatched
from ..reading.files import read_again, read_files

REPLACE = "Replace the earlier file"
KEEP_BOTH = "Keep both"


def read_upload(
    current: Dataset | None, given: Sequence[File], appends: bool, choices: Choices, progress: Progress = unwatched
) -> Dataset:
    """The files, alone or added to the current data set. One with the name of a file that is there asks first."""
    if current is None:
        return read_files(given, choices, progress)
    if set(given) == set(current.files):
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
    files = tuple((earlier | dict(given)).items()) if replaces else (*current.files, *given)
    choices = Choices(
        sheets=current.choices.sheets if len(files) == len(current.files) else (),
        answers=current.choices.answers | choices.answers,
        corrections=current.choices.corrections | choices.corrections,
        mix_names=current.choices.mix_names,
    )
    return read_again(current, files, choices, progress)
