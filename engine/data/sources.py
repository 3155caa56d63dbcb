"""Where each row of a tidy table stands in the user's own files."""

from dataclasses import dataclass, field, replace
from string import ascii_uppercase

import numpy as np
import pandas as pd

from ..arrays import Ints

_MOST_SPANS = 4


@dataclass(frozen=True)
class Reading:
    """How one column was read."""

    header: str
    unit: str
    places: list[int]  # its column in the sheet, for each block; -1 where it came from a header
    cells: list[str] = field(default_factory=list)  # or the one cell that gives it, for each block


@dataclass(frozen=True, eq=False)
class Source:
    """One table of one file. The three arrays have an entry for each tidy row that it gave something to."""

    name: str
    signature: str
    columns: dict[str, Reading]  # by tidy column
    rows: Ints
    lines: Ints  # counted from 0: rows of the sheet, or its columns if `sideways`
    blocks: Ints
    sideways: bool = False

    def moved(self, old_rows: Ints, new_rows: Ints) -> "Source":
        """After each of `old_rows` has gone to the new row beside it. A row may go to several, or to none."""
        pairs = pd.DataFrame({"row": old_rows, "new": new_rows}).merge(
            pd.DataFrame({"row": self.rows, "line": self.lines, "block": self.blocks})
        )
        rows, lines, blocks = pairs[["new", "line", "block"]].to_numpy(np.intp).T
        return replace(self, rows=rows, lines=lines, blocks=blocks)

    def place(self, rows: Ints, column: str) -> str:
        """The cells that hold a column of these tidy rows, or else their lines. Empty if none is from here."""
        mine = np.isin(self.rows, rows)
        if not mine.any():
            return ""
        if column in self.columns and self.columns[column].cells:
            return _listed("cell", [(cell, cell) for cell in self.addresses(rows, column)], ":")
        across = np.array(self.columns[column].places)[self.blocks[mine]] if column in self.columns else None
        if across is None or (across < 0).any():
            runs = _runs(np.unique(self.lines[mine]))
            if self.sideways:
                return _listed("column", [(column_letters(first), column_letters(last)) for first, last in runs], "–")
            return _listed("row", [(str(first + 1), str(last + 1)) for first, last in runs], "–")
        spans = [
            (self._cell(first, place), self._cell(last, place))
            for place in np.unique(across)[: _MOST_SPANS + 1].tolist()
            for first, last in _runs(np.unique(self.lines[mine][across == place]))
        ]
        return _listed("cell", spans, ":")

    def addresses(self, rows: Ints, column: str) -> list[str]:
        """Each cell that holds a column of these tidy rows. A value that came from a header has none."""
        mine = np.isin(self.rows, rows)
        reading = self.columns[column]
        if reading.cells:
            return list(dict.fromkeys(reading.cells[block] for block in self.blocks[mine]))
        places = np.array(reading.places)[self.blocks[mine]]
        pairs = dict.fromkeys(zip(self.lines[mine].tolist(), places.tolist(), strict=True))
        return [self._cell(line, place) for line, place in pairs if place >= 0]

    def _cell(self, line: int, place: int) -> str:
        column, row = (line, place) if self.sideways else (place, line)
        return f"{column_letters(column)}{row + 1}"


def column_letters(position: int) -> str:
    """The spreadsheet's name for a column counted from 0."""
    rounds, letter = divmod(position, len(ascii_uppercase))
    leading = column_letters(rounds - 1) if rounds > 0 else ""
    return leading + ascii_uppercase[letter]


def _runs(lines: Ints) -> list[tuple[int, int]]:
    """The first few unbroken runs."""
    breaks = np.flatnonzero(np.diff(lines) != 1)[: _MOST_SPANS + 1] + 1
    return [(int(run[0]), int(run[-1])) for run in np.split(lines, breaks)[: _MOST_SPANS + 1]]


def _listed(noun: str, spans: list[tuple[str, str]], through: str) -> str:
    texts = [first if first == last else first + through + last for first, last in spans[:_MOST_SPANS]]
    is_one = len(spans) == 1 and spans[0][0] == spans[0][1]
    listed = f"{noun} {texts[0]}" if is_one else f"{noun}s {', '.join(texts)}"
    return f"{listed} and more" if len(spans) > _MOST_SPANS else listed
