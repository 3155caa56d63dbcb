"""The user's own word on where a table stands in a sheet, and on what its cells mean."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from .. import documents
from ..errors import InputError
from .addresses import Cell, span_of, tidy_address
from .column_names import understand

SKIP = "skip"  # as a column's meaning

_MOST_BLOCKS = 2_000


def _checked_address(text: str) -> str:
    try:
        span_of(text)
    except InputError as error:
        raise ValueError(str(error)) from error
    return tidy_address(text)


def _checked_meaning(header: str) -> str:
    if header != SKIP and understand(header) is None:
        raise ValueError(f"“{header}” is not a header that Mixwright knows, such as Air voids (%)")
    return header


Address = Annotated[str, AfterValidator(_checked_address)]
Meaning = Annotated[str, AfterValidator(_checked_meaning)]


class UserLayout(documents.Part):
    """One table of a sheet. Columns that repeat a meaning are blocks side by side, such as replicates."""

    name: str = ""  # one with a name is kept in the project
    sheets: tuple[str, ...] = ()  # none: every sheet that it fits
    cells: Address  # with the headers
    header_rows: int = Field(1, ge=0, le=20)  # columns, if `sideways`
    sideways: bool = False  # a record in each column
    every_row: bool = False  # a record named as a summary is, such as SD or Total, is read too
    # The header to read in place of the sheet's own, by the column's letter, or the row's number if `sideways`
    columns: dict[Annotated[str, AfterValidator(tidy_address)], Meaning] = Field(default_factory=dict)
    # One cell holds a value for the whole table. A range holds one for each block.
    values: dict[Address, Meaning] = Field(default_factory=dict)
    expects: dict[Address, str] = Field(default_factory=dict)  # text by which a sheet of this layout is known

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        for key in self.columns:
            if not re.fullmatch(r"[1-9][0-9]*" if self.sideways else "[A-Z]+", key):
                wanted = "a row's number, since the table is sideways" if self.sideways else "a column's letter"
                raise ValueError(f"{key} is not {wanted}")
        for address, meaning in self.values.items():
            rows, columns = span_of(address)
            if meaning == SKIP:
                raise ValueError(f"{address} needs a meaning")
            first, _, last = address.partition(":")
            if last not in ("", first) and len(rows) * len(columns) == 1:
                raise ValueError(f"{address} needs its last cell in full, as in H14:H16")
            if len(rows) * len(columns) > _MOST_BLOCKS:
                raise ValueError(f"{address} has more than {_MOST_BLOCKS:,} cells")
        return self

    @property
    def title(self) -> str:
        """What to call it within a sentence."""
        return f"the layout “{self.name}”" if self.name else "your layout"


def cells_in(address: str) -> list[Cell]:
    """Each cell of one of a layout's `values`, in reading order."""
    rows, columns = span_of(address)
    return [(row, column) for row in rows for column in columns]


def make_layout(fields: dict[str, Any]) -> UserLayout:
    """A layout from the keys of its file."""
    return documents.make(UserLayout, fields, "layout")


def load_layout(content: bytes) -> UserLayout:
    """A layout from its TOML file."""
    return documents.load(UserLayout, content, "layout")
