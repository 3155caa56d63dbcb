"""Ambiguities that only the user can settle."""

from collections.abc import Mapping

from ..errors import InputError

Answers = Mapping[str, str]  # the option chosen, by question


class AmbiguityError(InputError):
    """A page asks `question` and reads the file again with the answer. The message says how to fix the file."""

    def __init__(self, message: str, question: str, options: tuple[str, ...]) -> None:
        super().__init__(message)
        self.question, self.options = question, options


def answer(answers: Answers, question: str, options: tuple[str, ...], refusal: str) -> str:
    if answers.get(question) not in options:
        raise AmbiguityError(refusal, question, options)
    return answers[question]
