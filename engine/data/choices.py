"""What only the user can settle about their files."""

from dataclasses import dataclass, field, replace

from ..errors import InputError
from .user_layout import UserLayout


@dataclass(frozen=True)
class Retyped:
    """One cell of a file that the user has corrected."""

    file: str
    sheet: str  # empty for a text file
    address: str
    original: str
    text: str
    row_label: str  # the first texts that tell its row, and on a second line its column, from the others

    @property
    def place(self) -> str:
        """Its file, sheet and cell."""
        return f"{self.file} [{self.sheet}] cell {self.address}" if self.sheet else f"{self.file} cell {self.address}"

    @property
    def sentence(self) -> str:
        """What was corrected, for findings and reports."""
        return f"In {self.place}, “{self.original}” was retyped as “{self.text}”."


@dataclass(frozen=True)
class Choices:
    """The user's word on sheets, doubtful cells, headers and the names of mixes."""

    sheets: tuple[str, ...] = ()  # none: every sheet that holds something of use
    answers: dict[str, str] = field(default_factory=dict)  # the option chosen, by question
    # The header to read in place of the file's own, by the table's signature. An empty one carries the column along.
    corrections: dict[str, dict[str, str]] = field(default_factory=dict)
    mix_names: dict[str, str] = field(default_factory=dict)  # new names, by the name in the file
    layouts: dict[str, UserLayout] = field(default_factory=dict)  # by the file's name. Any other file's is guessed.
    retyped: tuple[Retyped, ...] = ()

    def answered(self, error: "AmbiguityError", option: str) -> "Choices":
        """With the option that the user chose for the error's question."""
        if error.correction:
            return self.corrected(*error.correction, option)
        return replace(self, answers=self.answers | {error.question: option})

    def corrected(self, signature: str, header: str, meant: str) -> "Choices":
        """With `header` read as `meant`, in tables of this signature."""
        own = self.corrections.get(signature, {}) | {header: meant}
        return replace(self, corrections=self.corrections | {signature: own})

    def laid_out(self, layouts: dict[str, UserLayout | None]) -> "Choices":
        """With these layouts, by the file's name. None goes back to the guess."""
        return replace(self, layouts={name: each for name, each in (self.layouts | layouts).items() if each})

    def with_retyped(self, *retyped: Retyped) -> "Choices":
        """With these corrections, in place of any earlier ones of the same cells."""
        return replace(self, retyped=tuple({each.place: each for each in (*self.retyped, *retyped)}.values()))

    def without_retyped(self, retyped: Retyped) -> "Choices":
        """With one cell read as the file has it."""
        return replace(self, retyped=tuple(each for each in self.retyped if each.place != retyped.place))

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
