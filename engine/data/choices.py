"""What only the user can settle about their files."""

from dataclasses import dataclass, field, replace

from ..errors import InputError


@dataclass(frozen=True)
class Choices:
    """The user's word on sheets, doubtful cells, headers and the names of mixes."""

    sheets: tuple[str, ...] = ()  # none: every sheet that holds something of use
    answers: dict[str, str] = field(default_factory=dict)  # the option chosen, by question
    # The header to read in place of the file's own, by the table's signature. An empty one carries the column along.
    corrections: dict[str, dict[str, str]] = field(default_factory=dict)
    mix_names: dict[str, str] = field(default_factory=dict)  # new names, by the name in the file

    def answered(self, error: "AmbiguityError", option: str) -> "Choices":
        """With the option that the user chose for the error's question."""
        if error.correction:
            return self.corrected(*error.correction, option)
        return replace(self, answers=self.answers | {error.question: option})

    def corrected(self, signature: str, header: str, meant: str) -> "Choices":
        """With `header` read as `meant`, in tables of this signature."""
        own = self.corrections.get(signature, {}) | {header: meant}
        return replace(self, corrections=self.corrections | {signature: own})

    def renamed(self, old: str, new: str) -> "Choices":
        """With the mix now called `old` called `new`. Giving a mix its first name again takes the rename back."""
        names = {name_in_file: new if name == old else name for name_in_file, name in self.mix_names.items()}
        is_going_back = self.mix_names.get(new) == old
        if not is_going_back:
            names.setdefault(old, new)
        return replace(self, mix_names={first: name for first, name in names.items() if name != first})

    def unrenamed(self, name_in_file: str) -> "Choices":
        """With one of `mix_names` taken back, which parts that mix from any that it was pooled with."""
        return replace(self, mix_names={first: name for first, name in self.mix_names.items() if first != name_in_file})

    def for_mixes(self, names_in_files: set[str]) -> "Choices":
        """Without the names that a mix only passed through, as B is when A is renamed to B and then to C.

        `renamed` has to list B, in case a file has a mix of that name too.
        """
        in_use = {name for first, name in self.mix_names.items() if first in names_in_files}
        kept = {first: name for first, name in self.mix_names.items() if first in names_in_files or name not in in_use}
        return replace(self, mix_names=kept)

    def answer(self, question: str, options: tuple[str, ...], refusal: str) -> str:
        """The option that the user chose. Raises `AmbiguityError`, with `refusal` as its message, if they have not."""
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
