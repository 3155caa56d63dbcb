"""Where the tables stand in a sheet: under titles, over notes, one below another, and either way up."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd

from ...data.column_names import quantity_named, understand
from ...data.numbers import as_text, is_blank, is_measure, is_number
from ...glossary import CONDITION, quantity, sieve_opening
from .axes import corner_loads, named_numbers, sieve_of_date
from .labels import (
    UNIT,
    is_reading,
    is_replicate,
    names_result,
    take_loads,
    take_replicate,
    take_result,
    with_plain_minus,
)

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
    dates: dict[str, str]  # the sieves in the header that a spreadsheet had turned into dates, by the date


def find_sections(cells: pd.DataFrame) -> list[Section]:
    """Each table in a sheet's cells, from the top and then from the left. A sideways sheet has one."""
    upright = _Lines(cells, sideways=False)
    header_row = upright.best_header()
    if len(cells) <= _MOST_PROPERTIES:
        turned = cells.astype(object).T
        found = _sideways_sections(turned, upright, header_row)
        if header_row is None or (
            not found and upright.score(header_row) < 2
        ):  # the sieves may stand to the right of their values
            mirrored = _sideways_sections(turned.iloc[::-1], upright, None)
            found = max(found, mirrored, key=lambda sections: sum(len(each.body) for each in sections))
        if found:
            return found
    if header_row is None:
        header_row = upright.first_words()
    if header_row is None:
        return []
    edges = upright.table_edges(header_row)
    if not edges:
        return upright.sections(upright.headers_like(header_row))
    sections = []
    for left, right in pairwise([0, *edges, cells.shape[1]]):
        # The other tables are blanked and not cut off, so that each cell keeps its place.
        own = cells.iloc[:, left:right].astype(object).reindex(columns=cells.columns, fill_value="")
        panel = _Lines(own, sideways=False)
        own_header_row = panel.best_header()
        sections += panel.sections(panel.headers_like(header_row if own_header_row is None else own_header_row))
    return sections


def _sideways_sections(turned: pd.DataFrame, upright: "_Lines", header_row: int | None) -> list[Section]:
    sideways = _Lines(turned, sideways=True)
    header_column = sideways.best_header()
    if header_column is None or sideways.score(header_column) < 2:
        return []
    is_better = header_row is None or _reads_better_sideways(upright, header_row, sideways, header_column)
    return sideways.sections([header_column]) if is_better else []


def _reads_better_sideways(upright: "_Lines", header_row: int, sideways: "_Lines", header_column: int) -> bool:
    top_names_too_few = upright.score(header_row) < 2
    side_goes_on_below_header = upright.names_down(sideways.named(header_column), header_row) >= 2
    # RAP of 0.15 and 0.3 looks like two sieves, but it stands under its own header, to the right of others.
    top = upright.text(header_row)
    is_a_column_of_values = _is_name(top[header_column]) and sum(map(_is_name, top[:header_column])) > 1
    # Stockpiles are often named by their size, as 20 mm and 10 mm, but they are fewer than the sieves.
    sieves_on_top = sum(bool(sieve_opening(_name_of(cell))) for cell in top)
    side_names_enough = side_goes_on_below_header and sideways.score(header_column) >= max(3, sieves_on_top)
    return not is_a_column_of_values and (top_names_too_few or side_names_enough)


def _plain(cell: object) -> str:
    text = " ".join(as_text(cell).split())
    return signed if is_measure(signed := with_plain_minus(text)) else text


def letters_as_names(cells: list[str]) -> set[str]:
    """The lone letters of a line, if they run A, B and so on. Then A and E are mixes too, and not quantities."""
    letters = {cell for cell in cells if len(cell) == 1 and cell.isalpha()}
    return letters if {"A", "B"} <= letters else set()


def _is_name(cell: str) -> bool:
    """A lone letter may head a column, but it is more often a mix."""
    return len(cell) > 1 and not is_number(cell) and understand(cell) is not None


def _name_of(cell: str) -> str:
    """What a header cell contributes: its quantity, or itself if it is a load or a labelled result."""
    if is_number(cell) or not cell:
        return ""
    if name := quantity_named(cell):
        return name
    rest, loads = take_loads(take_replicate(cell)[0])
    return cell if is_reading(rest) or (loads and not rest) or take_result(cell)[1].endswith(")") else ""


class _Lines:
    """A sheet's rows, or its columns if `sideways`, as lines that might be headers."""

    def __init__(self, cells: pd.DataFrame, sideways: bool) -> None:
        self.cells = cells
        self.sideways = sideways
        self.filled = (cells != "").to_numpy(bool, copy=True)
        self.widths = self.filled.sum(axis=1)
        self.top = cells.head(2 * _SEARCHED).to_numpy(object)  # a row of a DataFrame is slow to reach
        self.text = cache(self._text)
        self.named = cache(self._named)

    def _text(self, line: int) -> list[str]:
        if not 0 <= line < len(self.cells):
            return [""] * self.cells.shape[1]
        cells = self.top[line] if line < len(self.top) else self.cells.iloc[line]
        return [_plain(cell) for cell in cells]

    def _next(self, line: int) -> int:
        return next(
            (later for later in range(line + 1, min(line + 9, len(self.cells))) if self.widths[later]), line + 1
        )

    def _named(self, line: int) -> list[str]:
        return named_numbers(self.text(line - 1), self.text(line), self.text(self._next(line)))

    def score(self, line: int) -> int:
        """How many different quantities and loads a line names."""
        cells = self.named(line)
        letters = letters_as_names(cells)
        cells = [cell for cell in cells if cell not in letters]
        names = {_name_of(cell) for cell in cells if not cell.endswith(":") or self.sideways} - {""}
        measures = [cell for cell in cells if is_measure(cell) and not understand(cell)]
        # One temperature and one frequency beside plain numbers make a record, not a grid's edge.
        has_several_units = len({re.sub(r"[-−\d.,\s]", "", cell) for cell in measures}) > 1
        if not self.sideways and has_several_units and not any(map(corner_loads, cells)):
            names -= set(measures)
        return len(names)

    def names_down(self, column: list[str], header: int) -> int:
        """Quantities named below the header, with values beside them. Titles and later headers are not."""
        lines = [line for line in range(header + 1, len(column)) if self.widths[line] > 1 and _is_name(column[line])]
        over_numbers = {line for line, below in enumerate(column[1:]) if is_measure(below) and not understand(below)}
        return sum(self.text(line) != self.text(header) for line in set(lines) - over_numbers)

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

    def table_edges(self, at: int) -> list[int]:
        """The columns at which another table begins beside the first, as a grid or with a key again."""
        cells = self.text(at)
        grids = [
            place for place, (cell, after) in enumerate(pairwise(cells)) if corner_loads(cell) and is_measure(after)
        ]
        if len(grids) > 1 and all(not cells[place - 1] or is_measure(cells[place - 1]) for place in grids[1:]):
            return grids[1:]
        names = [_name_of(cell) for cell in cells]
        is_empty = ~self.filled[at:].any(axis=0)
        edges = []
        last_places: dict[str, int] = {}
        for place, name in enumerate(names):
            if name in last_places:
                gaps = [gap for gap in range(last_places[name], place) if is_empty[gap]]
                if gaps or cells[place] == next(filter(None, cells)):
                    edges.append(gaps[-1] + 1 if gaps else place)
                    last_places = {}
            if name in ("mix_id", "binder_id", "specimen_id", *CONDITION):
                last_places[name] = place
        headers = {tuple(filter(None, cells[left:right])) for left, right in pairwise([0, *edges, len(cells)])}
        are_blocks_of_one_table = len(headers) == 1
        return [] if are_blocks_of_one_table else edges

    def headers_like(self, at: int) -> list[int]:
        """Every header in the sheet: this one, its repeats, and those of other tables."""
        first = int(np.argmax(self.filled[at]))
        codes, distinct = pd.factorize(self.cells.iloc[:, first])
        header_codes = [code for code, cell in enumerate(distinct[:_SEARCHED]) if _is_name(as_text(cell))]
        begins_like_header = np.isin(codes, [codes[at], *header_codes]) & (np.arange(len(codes)) > at)
        above = np.concatenate([[0], self.widths[:-1]])
        after_gap = (self.widths > np.maximum(above, 1)) & (above <= 2)  # a title may have a remark beside it
        candidates = [np.flatnonzero(each)[:_MOST_SECTIONS].tolist() for each in (begins_like_header, after_gap)]
        return sorted({at, *(line for lines in candidates for line in lines if self._is_header(line, at))})

    def _is_header(self, line: int, at: int) -> bool:
        cells = self.named(line)
        if self.text(line) == self.text(at):
            return True
        loads = [name for cell in cells for name in take_loads(cell)[1]]
        is_grid_edge = len(loads) > len(set(loads))
        if any(map(is_number, cells)):
            return is_grid_edge and cells != self.text(line)
        names = sum(map(_is_name, cells))
        if is_grid_edge:
            return self.score(line) > 1 and (names > 0 or line > at or cells != self.text(line))
        return names > 1 and self.score(line) > 1 and not _pairs(cells)

    def sections(self, headers: list[int]) -> list[Section]:
        """The tables under these header lines."""
        spans: list[tuple[int, int]] = []
        for at in headers:
            self._forget_remarks_above(at)
            if not spans or at >= spans[-1][1]:
                spans.append(self._header_span(at, spans[-1][1] if spans else 0))
        starts = [0, *(self._preamble(top, end) for (_, end), (top, _) in pairwise(spans))]
        sections: list[Section] = []
        for start, (top, end), stop in zip(starts, spans, [*starts[1:], len(self.cells)], strict=True):
            preamble = [] if self.sideways else [self.text(line) for line in range(start, top)[-_SEARCHED:]]
            constants = {label: value for line in preamble for label, value in _pairs(line)}
            titles = [
                " ".join(dict.fromkeys(filter(None, line))) for line in preamble[::-1] if any(line) and not _pairs(line)
            ]
            if sections and len(titles) == 1:
                titles += _still_standing(sections[-1].titles, titles[0])
            body = self.cells.iloc[end:stop]
            body = body if self.widths[end:stop].all() else body[self.widths[end:stop] > 0]
            header = [self.named(line) for line in range(top, end) if self.widths[line]]
            header = header[:-1] if len(header) > 1 and _is_description(header[-1]) else header
            dates = {
                cell: sieve
                for line in range(top, end)
                for cell, sieve in zip(self.text(line), self.named(line), strict=True)
                if cell != sieve and sieve_of_date(cell)
            }
            if len(body):
                sections.append(Section(titles, constants, header, body.sort_index(), self.sideways, dates))
        return sections

    def _forget_remarks_above(self, at: int) -> None:
        """A word beside a title, over a column of remarks, would make a banner of the title."""
        cells = zip(self.named(at), self.text(self._next(at)), strict=True)
        is_remark = np.array([not _name_of(header) and not is_measure(first) for header, first in cells])
        reach = int(np.argmax(np.cumsum(~is_remark))) + 1
        for line in range(at - 1, max(at - _MOST_HEADER_LINES, 0) - 1, -1):
            if self.sideways or self.filled[line, :reach].sum() > 1 or _pairs(self.text(line)):
                return
            self.filled[line, reach:] &= not self.filled[line, :reach].any()
            self.widths[line] = self.filled[line].sum()
            self.text(line)[:] = np.where(self.filled[line], self.text(line), "").tolist()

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
        place = int(np.argmax(self.filled[line]))
        is_over_the_values = place > np.argmax(self.filled[at]) and not corner_loads(self.named(at)[place])
        return bool(self.widths[line] > 1 or is_over_the_values)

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
        if any((is_measure(cell) and not understand(cell)) or is_number(cell) for _, cell in pairs):
            return False
        over_numbers = [cell for name, cell in pairs if not quantity(quantity_named(name)).is_text]
        has_units = any((joined := understand(f"{name} ({cell})")) and joined.unit for name, cell in pairs)
        has_units |= any(map(UNIT.fullmatch, over_numbers)) or all(map(is_blank, cells))
        return bool(has_units or len(over_numbers) >= (2 if is_indented else 3) or self.score(line) >= 3)


def _still_standing(earlier_titles: list[str], title: str) -> list[str]:
    """The titles that go on over the next table. Its own replaces the nearest name, the nearest result, or both."""
    names = [each for each in earlier_titles if take_result(each)[0]]
    results = [each for each in earlier_titles if names_result(each)]
    replaced = (names[:1] if take_result(title)[0] else []) + (results[:1] if names_result(title) else [])
    # "Phase angle" under "Mix A: |E*|" is still Mix A's.
    kept_name = [] if take_result(title)[0] else [take_result(each)[0] for each in names[:1] if each in replaced]
    return kept_name + [each for each in earlier_titles if each not in replaced]


def _is_description(line: list[str]) -> bool:
    return not any(map(_is_name, line)) and np.median([len(cell.split()) for cell in line if cell]) > 4


def _pairs(line: list[str]) -> list[tuple[str, str]]:
    """Labels with their values, in two cells or in one with a colon."""
    parts = [part.strip() for cell in line if cell for part in re.split(r"[:=]", cell, maxsplit=1) if part.strip()]
    return [
        (label, value)
        for label, value in zip(parts[::2], parts[1::2], strict=False)
        if _is_name(label) and not _is_name(value) and (quantity(quantity_named(label)).is_text or is_measure(value))
    ]
