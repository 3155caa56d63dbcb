"""What only the user can settle about their files."""

from dataclasses import dataclass, field, replace

from ..errors import InputError


@dataclass(frozen=True)
class Choices:
    sheets: tuple[str, ...] = ()  # none: every sheet that holds something of use
    answers: dict[str, str] = field(default_factory=dict)  # the option chosen, by question
    # The header to read in place of the file's own, by the table's signature. An empty one carries the column along.
    corrections: dict[str, dict[str, str]] = field(default_factory=dict)
    mix_names: dict[str, str] = field(default_factory=dict)  # new names, by the name in the file

    def answered(self, error: "AmbiguityError", option: str) -> "Choices":
        if error.correction:
            return self.corrected(*error.correction, option)
        return replace(self, answers=self.answers | {error.question: option})

    def corrected(self, signature: str, header: str, meant: str) -> "Choices":
        own = self.corrections.get(signature, {}) | {header: meant}
        return replace(self, corrections=self.corrections | {signature: own})

    def renamed(self, old: str, new: str) -> "Choices":
        earlier = {first: new if name == old else name for first, name in self.mix_names.items()}
        return replace(self, mix_names={old: new} | earlier)

    def answer(self, question: str, options: tuple[str, ...], refusal: str) -> str:
        if self.answers.get(question) not in options:
            raise AmbiguityError(refusal, question, options)
        return self.answers[question]


class AmbiguityError(InputError):
    """A page asks `question` and reads the file again with the answer. The message says how to fix the file.

    Where `correction` gives a signature and a header, each option is a header to read in its place.
    """

    def __init__(
        self, message: str, question: str, options: tuple[str, ...], correction: tuple[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.question, self.options, self.correction = question, options, correction
