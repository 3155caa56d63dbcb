"""Raw IDEAL-CT and Hamburg curves as machines export them: facts about the test, a header, and then the readings.

Curves may stand side by side under their names, or one under another.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Mask
from ...data.column_names import understand
from ...data.numbers import NumberColumn, as_text, distinct_cells, is_measure, split_unit
from ...data.raw_curves import FEWEST_READINGS, LOAD_CURVE, RUT_CURVE, holds_curves
from ..cells import Sheet
from ..layouts.labels import is_replicate
from ..layouts.layout import Field, Layout
from ..layouts.summaries import is_summary
from .curve_headers import Channel, channel_named, facts_in

_LAST_FIRST_HEADER = 200  # the line by which the first curve's header has come
_MOST_HEADER_LINES = 3
_MOST_SUMMARY_LINES = 10
_MOST_HINTED_LINES = 2000
_LONGEST_UNIT = 9  # letters
_HINT = r"(?i)load|force|pass(?:[^i]|$)|cycle"  # every curve's header has one of these
_OF_EACH_ROW = ("mix_id", "specimen_id", "pb_pct", "va_pct", "thickness_mm", "diameter_mm", "simulated")


@dataclass(frozen=True)
class _Header:
    """The line that heads one or more curves."""

    texts: list[str]  # by column, with the units from the line below
    pairs: list[tuple[int, int]]  # for each curve, the columns of its two channels
    channels: dict[int, Channel]


def find_curve_layouts(sheet: Sheet) -> list[Layout]:
    """A layout for each raw curve in the sheet. A sheet of results, with a row for each specimen, has none."""
    top = sheet.cells.head(_LAST_FIRST_HEADER).to_numpy(object).tolist()
    hinted = [line for line, cells in enumerate(top[:-1]) if re.search(_HINT, str(cells))]
    if not any(_headers_of(*map(_texts, top[line : line + 2])) for line in hinted):
        return []
    headers = _headers_by_line(sheet)
    layouts = []
    start = 0
    for line, stop in pairwise([*headers, len(sheet.cells)]):
        above = _texts_at(sheet, np.arange(max(start, line - _LAST_FIRST_HEADER), line))
        start = line + 1
        for header, pair in [(each, pair) for each in headers[line] for pair in each.pairs]:
            lines = _reading_lines(sheet, pair, line + 1, stop)
            if len(lines) >= FEWEST_READINGS and _is_curve(layout := _layout(sheet, header, pair, lines, above)):
                layouts.append(layout)
                start = max(start, int(lines[-1]) + 1)
    return layouts


def with_ruts_downward(layout: Layout) -> Layout:
    """Some wheel trackers give a rut as a negative height. In a table of results, its sign is changed."""
    for place, field in enumerate(layout.fields):
        if (meaning := understand(field.header)) and meaning.name == "rut_depth_mm":
            codes, distinct = distinct_cells(field.cells)
            texts = pd.Series([as_text(cell) for cell in distinct], dtype=str)
            is_negative = texts.str.match(r"[-−][\d.,]").to_numpy(bool)
            is_positive = texts.str.match(r"[\d.,]*[1-9]").to_numpy(bool)
            if is_negative[codes].sum() > is_positive[codes].sum() and not _is_curve(layout):
                flipped = texts.mask(is_negative, texts.str[1:]).mask(is_positive, "-" + texts)
                fields = list(layout.fields)
                fields[place] = replace(field, cells=pd.Series(flipped.to_numpy(object)[codes], dtype=object))
                note = f"{field.header} is given as negative, and was read as a depth."
                return replace(layout, fields=fields, notes=[*layout.notes, note])
    return layout


def _matches(column: pd.Series, pattern: str) -> Mask:
    codes, distinct = distinct_cells(column)
    return np.asarray(distinct.astype(str).str.contains(pattern), bool)[codes]


def _hinted_lines(cells: pd.DataFrame) -> Ints:
    is_hinted = np.zeros(len(cells), bool)
    for _, column in cells.items():
        is_hinted |= _matches(column, _HINT)
    return np.flatnonzero(is_hinted)[:_MOST_HINTED_LINES]


def _texts(cells: list[object]) -> list[str]:
    return [" ".join(as_text(cell).split()) for cell in cells]


def _texts_at(sheet: Sheet, lines: Ints) -> list[list[str]]:
    return [_texts(cells) for cells in sheet.cells.iloc[lines].to_numpy(object).tolist()]


def _headers_by_line(sheet: Sheet) -> dict[int, list[_Header]]:
    hinted = _hinted_lines(sheet.cells[:-1])
    with_next = zip(hinted.tolist(), _texts_at(sheet, hinted), _texts_at(sheet, hinted + 1), strict=True)
    return {line: headers for line, texts, below in with_next if (headers := _headers_of(texts, below))}


def _headers_of(texts: list[str], below: list[str]) -> list[_Header]:
    """One for each kind of test that the line heads. Beside passes, a deformation is a rut."""
    if sum(map(bool, texts)) < 2 or any(map(is_measure, texts)):
        return []
    is_line_of_units = not any(is_measure(text) or len(text) > _LONGEST_UNIT for text in below)
    if is_line_of_units:
        texts = [_with_unit(text, unit.strip("()[]-–")) for text, unit in zip(texts, below, strict=True)]
    headers: list[_Header] = []
    for names in (RUT_CURVE, LOAD_CURVE):
        along, readings = (_channels(texts, name) for name in names)
        is_taken = any(place in header.channels for header in headers for place in along)
        if not is_taken and (pairs := _paired(list(along), list(readings))):
            headers.append(_Header(texts, pairs, along | readings))
    return headers


def _with_unit(header: str, unit: str) -> str:
    return f"{header} ({unit})" if unit and not header.endswith((f"({unit})", f"[{unit}]")) else header


def _channels(texts: list[str], name: str) -> dict[int, Channel]:
    """The likeliest columns for a channel. Beside those of single wheels or specimens, their mean is not one."""
    found = {place: channel for place, text in enumerate(texts) if (channel := channel_named(text, name))}
    best = min((channel.rank for channel in found.values()), default=0)
    likeliest = {place: channel for place, channel in found.items() if channel.rank == best}
    return {place: channel for place, channel in likeliest.items() if not is_summary(channel.label)} or likeliest


def _paired(along: list[int], readings: list[int]) -> list[tuple[int, int]]:
    """Each column of readings with its own passes or displacements, or else with the nearest on its left."""
    if not along or not readings or set(along) & set(readings):
        return []
    if len(along) == len(readings):
        return list(zip(along, readings, strict=True))
    return [(max((place for place in along if place < each), default=along[0]), each) for each in readings]


def _reading_lines(sheet: Sheet, pair: tuple[int, int], start: int, stop: int) -> Ints:
    """From the first line with both numbers to the last. A slip between them is kept, so that it is reported."""
    columns = [sheet.cells[place].iloc[start:stop] for place in pair]
    is_numeric = np.logical_and(*(_matches(column, r"^[-+−]?[.,]?\d") for column in columns))
    numeric = start + np.flatnonzero(is_numeric)
    last = numeric[-_MOST_SUMMARY_LINES:]
    is_statistic = [any(map(is_summary, texts[: min(pair)])) for texts in _texts_at(sheet, last)]
    numeric = numeric[~np.isin(numeric, last[is_statistic])]
    if not len(numeric):
        return numeric
    filled = start + np.flatnonzero(np.logical_and(*((column != "").to_numpy(bool) for column in columns)))
    return filled[(filled >= numeric[0]) & (filled <= numeric[-1])]


def _layout(sheet: Sheet, header: _Header, pair: tuple[int, int], lines: Ints, above: list[list[str]]) -> Layout:
    def column(text: str, place: int) -> Field:
        return Field(text, sheet.cells[place].iloc[lines].reset_index(drop=True), [place])

    fields = {header.channels[place].name: column(header.channels[place].header, place) for place in pair}
    first, last = _own_columns(header, pair)
    for place in [*range(first, last), *range(min(header.pairs[0]))]:
        if (meaning := understand(header.texts[place])) and meaning.name in _OF_EACH_ROW:
            fields.setdefault(meaning.name, column(header.texts[place], place))
    for name, (text, cell) in _facts(header, pair, above).items():
        cells = pd.Series(pd.Categorical.from_codes(np.zeros(len(lines), np.int8), [cell]))
        fields.setdefault(name, Field(text, cells, [-1]))
    return Layout(sheet, list(fields.values()), lines, np.zeros(len(lines), np.intp), sideways=False)


def _own_columns(header: _Header, pair: tuple[int, int]) -> tuple[int, int]:
    """Where a curve's block of columns starts, and where the next one does."""
    starts = sorted({min(each) for each in header.pairs})
    later = [start for start in starts if start > min(pair)]
    return 0 if min(pair) == starts[0] else min(pair), min(later, default=len(header.texts))


def _facts(header: _Header, pair: tuple[int, int], above: list[list[str]]) -> dict[str, tuple[str, str]]:
    """What the lines above say of every curve, then of this one alone, and then the names over its columns."""
    first, last = _own_columns(header, pair)
    facts: dict[str, tuple[str, str]] = {}
    for texts in above:
        facts |= facts_in(texts)
    if len(header.pairs) == 1:
        return facts
    shares_a_column = sum(each[0] == pair[0] for each in header.pairs) > 1
    if shares_a_column:
        first, last = pair[1], pair[1] + 1
    for texts in above:
        facts |= facts_in([texts[0], *texts[max(first, 1) : last]]) | facts_in(texts[first:last])
    banners = []
    for texts in above[-_MOST_HEADER_LINES:]:
        banner = next(filter(None, reversed(texts[: max(pair) + 1])), "")
        if banner and not facts_in(texts) and (is_replicate(banner) or sum(map(bool, texts)) > 1):
            banners.append(banner)
    label = header.channels[pair[1]].label
    specimen = label or (banners.pop() if banners else str(header.pairs.index(pair) + 1))
    if banners:
        facts["mix_id"] = "Mix", " ".join(dict.fromkeys(banners))
    return facts if "specimen_id" in facts and not label else facts | {"specimen_id": ("Specimen", specimen)}


def _is_curve(layout: Layout) -> bool:
    columns = {}
    for field in layout.fields:
        meaning = understand(field.header)
        if meaning and meaning.name in ("mix_id", "specimen_id"):
            columns[meaning.name] = field.cells.astype(object).mask(field.cells == "")
        elif meaning and meaning.name in (*LOAD_CURVE, *RUT_CURVE):
            columns[meaning.name] = _figures(field.cells)
    return holds_curves(pd.DataFrame(columns))


def _figures(cells: pd.Series) -> Floats:
    """Near enough to tell which way they run. A unit may be typed after each."""
    if len(cells) and split_unit(cells.iloc[0]):
        cells = cells.astype(object).map(lambda cell: (split_unit(cell) or (cell,))[0])
    return NumberColumn.parse(cells).values(".")
