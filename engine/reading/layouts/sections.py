"""Where the tables stand in a sheet: under titles, over notes, one below another, and either way up."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd

from ...data.column_names import understand
from ...data.numbers import as_text, is_blank, is_measure, is_number
from ...glossary import quantity
from .axes import named_numbers
from .labels import is_reading, is_replicate, take_loads, take_replicate, take_result

_SEARCHED = 60  # rows in which the first header is looked for
_SEARCHED_SIDEWAYS = 4
_MOST_PROPERTIES = 400  # a longer sheet holds records down its rows
_MOST_SECTIONS = 2000
_MOST_HEADER_LINES = 4


@dataclass(frozen=True)
class Section:
    """One table of a sheet, with what stands above it."""

    titles: list[str]  # nearest the header first
    constants: dict[str, str]  # such as "Air voids (%): 7.0" above the header
    header: list[list[str]]  # a line or several
    body: pd.DataFrame  # indexed by its lines in the sheet
    sideways: bool


def find_sections(cells: pd.DataFrame) -> list[Section]:
    """Each table in a sheet's cells, from the top. A sideways sheet has one."""
    upright = _Lines(cells, sideways=False)
    header_row = upright.best_header()
    if len(cells) <= _MOST_PROPERTIES:
        sideways = _Lines(cells.astype(object).T, sideways=True)
        header_column = sideways.best_header()
        if header_column is not None and _reads_better_sideways(upright, header_row, sideways, header_column):
            return sideways.sections([header_column])
    if header_row is None:
        header_row = upright.first_words()
    return [] if header_row is None else upright.sections(upright.headers_like(header_row))


def _reads_better_sideways(upright: "_Lines", header_row: int | None, sideways: "_Lines", header_column: int) -> bool:
    quantities_down_the_side = sideways.score(header_column)
    if quantities_down_the_side < 2:
        return False
    if header_row is None:
        return True
    top_names_too_few = upright.score(header_row) < 2
    side_goes_on_below_header = upright.names_down(sideways.named(header_column), header_row) >= 2
    return top_names_too_few or (side_goes_on_below_header and quantities_down_the_side >= 3)


def _is_name(cell: str) -> bool:
    """A lone letter may head a column, but it is more often a mix."""
    return len(cell) > 1 and not is_number(cell) and understand(cell) is not None


def _name_of(cell: str) -> str:
    """What a header cell contributes: its quantity, or itself if it is a load or a labelled result."""
    if is_number(cell) or not cell:
        return ""
    if meaning := understand(cell):
        return meaning.name
    rest, loads = take_loads(take_replicate(cell)[0])
    return cell if is_reading(rest) or (loads and not rest) or take_result(cell)[1].endswith(")") else ""


class _Lines:
    """A sheet's rows, or its columns if `sideways`, as lines that might be headers."""

    def __init__(self, cells: pd.DataFrame, sideways: bool) -> None:
        self.cells = cells
        self.sideways = sideways
        self.filled = (cells != "").to_numpy(bool)
        self.widths = self.filled.sum(axis=1)
        self.top = cells.head(2 * _SEARCHED).to_numpy(object)  # a row of a DataFrame is slow to reach
        self.text = cache(self._text)
        self.named = cache(self._named)

    def _text(self, line: int) -> list[str]:
        if not 0 <= line < len(self.cells):
            return [""] * self.cells.shape[1]
        cells = self.top[line] if line < len(self.top) else self.cells.iloc[line]
        return [" ".join(as_text(cell).split()) for cell in cells]

    def _next(self, line: int) -> int:
        return next(
            (later for later in range(line + 1, min(line + 9, len(self.cells))) if self.widths[later]), line + 1
        )

    def _named(self, line: int) -> list[str]:
        return named_numbers(self.text(line - 1), self.text(line), self.text(self._next(line)))

    def score(self, line: int) -> int:
        """How many different quantities and loads a line names."""
        cells = self.named(line)
        names = {_name_of(cell) for cell in cells if not cell.endswith(":") or self.sideways} - {""}
        measures = [cell for cell in cells if is_measure(cell) and not understand(cell)]
        # One temperature and one frequency beside plain numbers make a record, not a grid's edge.
        if not self.sideways and len({re.sub(r"[-−\d.,\s]", "", cell) for cell in measures}) > 1:
            names -= set(measures)
        return len(names)

    def names_down(self, column: list[str], header: int) -> int:
        """Quantities named below the header, with values beside them. Titles and the header's repeats are not."""
        lines = [line for line in range(header + 1, len(column)) if self.widths[line] > 1 and _is_name(column[line])]
        return sum(self.text(line) != self.text(header) for line in lines)

    def best_header(self) -> int | None:
        """The line near the start that names the most, if any names something."""
        lines = np.flatnonzero(self.widths)[: _SEARCHED_SIDEWAYS if self.sideways else _SEARCHED].tolist()
        # A line of two cells is more often a label and its value.
        ranks = {line: (self.widths[line] > 2 and score > 1, score) for line in lines if (score := self.score(line))}
        if not ranks:
            return None
        best = max(ranks, key=ranks.__getitem__)
        words = self.first_words()
        is_under_words = words is not None and words < best
        is_record = is_under_words and self.score(best) == 1 and any(map(is_number, self.named(best)))
        return None if is_record and not self.sideways else best

    def first_words(self) -> int | None:
        """The header of a table whose columns the product does not know."""
        for line in np.flatnonzero(self.widths > 1)[:_SEARCHED].tolist():
            below = self._next(line)
            is_wide = below < len(self.cells) and self.widths[line] >= self.widths[below] - 1
            if is_wide and not any(map(is_number, self.text(line))) and sum(map(is_number, self.text(below))) > 1:
                return line
        return None

    def headers_like(self, at: int) -> list[int]:
        """Every header in the sheet: this one, its repeats, and those of other tables."""
        first = int(np.argmax(self.filled[at]))
        repeats = np.flatnonzero((self.cells.iloc[:, first] == self.cells.iat[at, first]).to_numpy(bool))
        after_gap = np.flatnonzero((self.widths > 1) & (np.concatenate([[0], self.widths[:-1]]) <= 1))
        found = {at}
        for line in {*repeats[:_MOST_SECTIONS].tolist(), *after_gap[:_MOST_SECTIONS].tolist()}:
            is_again = self.text(line) == self.text(at)
            is_grid = self.named(line) != self.text(line) and any(take_loads(cell)[1] for cell in self.named(line))
            is_other = sum(map(_is_name, self.text(line))) > 1 and not any(map(is_number, self.text(line)))
            if is_again or is_grid or (is_other and self.widths[line] > 2 and self.score(line) > 1):
                found.add(line)
        return sorted(found)

    def sections(self, headers: list[int]) -> list[Section]:
        """The tables under these header lines."""
        spans: list[tuple[int, int]] = []
        for at in headers:
            if not spans or at >= spans[-1][1]:
                spans.append(self._header_span(at, spans[-1][1] if spans else 0))
        starts = [0, *(self._preamble(top, end) for (_, end), (top, _) in pairwise(spans))]
        sections: list[Section] = []
        constants: dict[str, str] = {}
        for start, (top, end), stop in zip(starts, spans, [*starts[1:], len(self.cells)], strict=True):
            preamble = [] if self.sideways else [self.text(line) for line in range(start, top)[-_SEARCHED:]]
            constants = constants | {label: value for line in preamble for label, value in _pairs(line)}
            titles = [
                " ".join(dict.fromkeys(filter(None, line))) for line in preamble[::-1] if any(line) and not _pairs(line)
            ]
            if sections and len(titles) == 1:  # a heading stands over each later table that has only its own name
                titles += sections[-1].titles[1:]
            body = self.cells.iloc[end:stop]
            body = body if self.widths[end:stop].all() else body[self.widths[end:stop] > 0]
            header = [self.named(line) for line in range(top, end) if self.widths[line]]
            header = header[:-1] if len(header) > 1 and _is_description(header[-1]) else header
            if len(body):
                sections.append(Section(titles, constants, header, body, self.sideways))
        return sections

    def _preamble(self, top: int, floor: int) -> int:
        """Where the titles above a later table begin."""
        while top > floor and (self.widths[top - 1] <= 1 or (self.widths[top - 1] == 2 and _pairs(self.text(top - 1)))):
            top -= 1
        return top

    def _header_span(self, at: int, floor: int) -> tuple[int, int]:
        top, end = at, at + 1
        while top > floor and at - top < _MOST_HEADER_LINES - 1 and self._is_banner(top - 1, at):
            top -= 1
        while end - at < _MOST_HEADER_LINES and self._continues(at, self._next(end - 1)):
            end = self._next(end - 1) + 1
        return top, end

    def _is_banner(self, line: int, at: int) -> bool:
        cells = self.named(line)
        is_label_and_value = _pairs(cells) and self.widths[line] <= 2
        if not self.widths[line] or any(map(is_number, cells)) or is_label_and_value:
            return self.sideways and bool(self.widths[line])
        return bool(self.widths[line] > 1 or np.argmax(self.filled[line]) > np.argmax(self.filled[at]))

    def _continues(self, at: int, line: int) -> bool:
        """Whether a line under the header holds units, labels or descriptions, and is not the first record."""
        if line >= len(self.cells):
            return False
        header, cells = self.named(at), self.named(line)
        first = int(np.argmax(self.filled[at]))
        has_loads_or_sieves = cells != self.text(line)
        if has_loads_or_sieves and self.score(line) >= (3 if self.sideways else 2):
            has_loads = any(take_loads(cell)[1] for cell in cells)
            return has_loads or self.sideways or not cells[first]
        pairs = [(name, cell) for name, cell in zip(header, cells, strict=True) if not is_blank(cell) and cell != name]
        is_indented = cells[first] in ("", header[first])
        if is_indented and len(pairs) > 1 and all(is_replicate(cell) for _, cell in pairs):
            return [cell for _, cell in pairs][:2] == ["1", "2"] or not is_number(pairs[0][1])
        if is_indented and len(pairs) > 1 and all(take_loads(cell)[1] for _, cell in pairs):
            return True
        if not pairs or any((is_measure(cell) and not understand(cell)) or is_number(cell) for _, cell in pairs):
            return False
        has_units = any((joined := understand(f"{name} ({cell})")) and joined.unit for name, cell in pairs)
        over_numbers = [
            cell for name, cell in pairs if not ((known := understand(name)) and quantity(known.name).is_text)
        ]
        return bool(has_units or len(over_numbers) >= (2 if is_indented else 3) or self.score(line) >= 3)


def _is_description(line: list[str]) -> bool:
    return not any(map(_is_name, line)) and np.median([len(cell.split()) for cell in line if cell]) > 4


def _pairs(line: list[str]) -> list[tuple[str, str]]:
    """Labels with their values, in two cells or in one with a colon."""
    parts = [part.strip() for cell in line if cell for part in re.split(r"[:=]", cell, maxsplit=1) if part.strip()]
    return [
        (label, value)
        for label, value in zip(parts[::2], parts[1::2], strict=False)
        if _is_name(label) and (meaning := understand(label)) and not _is_name(value)
        if quantity(meaning.name).is_text or is_measure(value)
    ]
