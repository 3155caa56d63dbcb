"""The things that a project keeps. Each has an id for good, and a name that is only its label."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from typing import Any, Literal

Shelf = Literal[
    "data", "model", "mix", "binder", "designs", "specification", "brief", "blend", "binder_form", "corrections"
]
NOUNS: dict[Shelf, str] = {
    "data": "Data set",
    "model": "Model",
    "mix": "Mix",
    "binder": "Binder",
    "designs": "Designs",
    "specification": "Specification",
    "brief": "Brief",
    "blend": "Blend",
    "binder_form": "Binder description",
    "corrections": "Column corrections",
}
LONGEST_NAME = 100


@dataclass(frozen=True)
class Corrections:
    """What the user said some headers mean. It applies to every table with the same headers."""

    signature: str
    meanings: dict[str, str]  # as in `Choices`


@dataclass(frozen=True, eq=False)
class Item:
    id: str
    shelf: Shelf
    name: str
    value: Any
    deleted_at: str = ""  # an item that has this is in the bin
    data_id: str = ""  # of the data set that a model was trained on, or that a data set is a revision of

    @property
    def title(self) -> str:
        """Its name, after the kind of thing that it is."""
        return f"{NOUNS[self.shelf]}: {self.name}"

    def labelled(self) -> "Item":
        """With its id and name in its value too, for the kinds that are copied into other things."""
        match self.shelf:
            case "data":
                value = replace(self.value, id=self.id, title=self.name)
            case "mix" | "binder":
                value = replace(self.value, id=self.id, name=self.name)
            case "specification":
                value = self.value.model_copy(update={"id": self.id, "name": self.name})
            case _:
                value = self.value
        return replace(self, value=value)


def new_id() -> str:
    """An id that nothing else has."""
    return uuid.uuid4().hex[:12]


def time_now() -> str:
    """The local time to the second, as the bin shows it."""
    return datetime.now().isoformat(" ", "seconds")


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """The name wanted, numbered if it is taken in any letter case."""
    folded = {name.casefold() for name in taken}
    stem = wanted[: LONGEST_NAME - len(" (999)")]
    names = (wanted[:LONGEST_NAME] if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(name for name in names if name.casefold() not in folded)
