"""From a column's stack of header cells to its one header, and the labels that set it apart from others like it."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import chain

from ...data.column_names import fold, quantity_named, understand, unit_named
from ...data.numbers import is_blank, is_measure
from ...glossary import MODULUS, SHEAR_MODULUS, quantity, sieve_opening
from ..retained import retained_header, says_retained
from .labels import (
    UNIT,
    Load,
    is_reading,
    is_replicate,
    load_named,
    take_loads,
    take_replicate,
    take_result,
    with_lone_dash_as_minus,
    with_stated_unit,
)
from .sections import Section, letters_as_names
from .summaries import is_summary

GRID = "The grid's cells"  # stands in for a header until the user has said what they are

# Labels that were cut out of a header cell have no line of their own, and sort before those that have.
_REPLICATE_LINE = -1
_MATERIAL_LINE = -2
_NAME_AND_UNIT = re.compile(r"(.+?),? ?[(\[]([kMG]?Pa|[pk]si)[)\]]", re.I)


@dataclass(frozen=True)
class Heading:
    """What the header lines say of one column: its quantity, and the labels and loads that set it apart."""

    place: int
    header: str  # empty where nothing names the quantity
    labels: dict[int, str] = field(default_factory=dict)  # by header line
    loads: dict[str, Load] = field(default_factory=dict)
    from_banner: bool = False

    @property
    def key(self) -> str:
        """The same for columns with the same header."""
        return fold(self.header)

    @property
    def name(self) -> str:
        """The product's column that its header names, or nothing."""
        return quantity_named(self.header)

    @property
    def banners(self) -> tuple[object, ...]:
        """The labels and loads that it stands under, which the columns of one block share."""
        return (*self.labels.values(), *sorted(self.loads.values()))


def read_headings(section: Section, context: list[str]) -> list[Heading]:
    """A heading for each column. `context` is more text that may name a grid's contents, such as the sheet's name."""
    sample, lines = section.body.head(50), _spread(list(map(with_lone_dash_as_minus, section.header)))
    names = {letter for line in lines for letter in letters_as_names(line)}
    headings = []
    for place, stack in enumerate(zip(*lines, strict=True)):
        cells = [cell for cell in sample.iloc[:, place].tolist() if not is_blank(cell)]
        is_numeric = 2 * sum(map(is_measure, cells)) >= len(cells)
        headings.append(_read_stack(place, list(stack), is_numeric, names))
    headings = _with_named_results(_without_spilled_banners(headings), section)
    stated = [*section.titles, *(cell for line in section.header for cell in line if not understand(cell)), *context]
    contents = next(filter(None, (take_result(text)[1] for text in stated)), "")
    if "|" in contents:  # a modulus, whose unit may stand on a line of its own
        naming = next(text for text in stated if take_result(text)[1])
        contents = with_stated_unit(contents.split(" (")[0], [*section.titles, naming])
    words = " ".join(section.titles + (stated if section.sideways else []))
    return [_completed(heading, contents, words) for heading in headings]


def _spread(lines: list[list[str]]) -> list[list[str]]:
    """A banner typed once stands over the columns to its right, until it or one above it starts afresh."""
    spread = [list(line) for line in lines]
    for row, line in enumerate(spread[:-1]):
        for place in range(1, len(line)):
            is_new = any(above[place] != above[place - 1] for above in spread[:row])
            is_banner = any(below[place - 1] not in ("", line[place - 1]) for below in lines[row + 1 :])
            if not line[place] and not is_new and is_banner and any(below[place] for below in lines[row + 1 :]):
                line[place] = line[place - 1]
    return spread


def _read_stack(place: int, stack: list[str], is_numeric: bool, names: set[str]) -> Heading:
    """One column's header cells, top first. `names` are cells that name a record, whatever else they could mean.

    "Mix A", "21 °C", "Modulus", "MPa" gives the header "Modulus MPa", a load and a label. The header is the longest,
    and then the lowest, run of cells that names a quantity. Failing that, it is the last cell with any unit.
    """
    texts: dict[int, str] = {}
    labels: dict[int, str] = {}
    loads: dict[str, Load] = {}
    for row, cell in enumerate(stack):
        if not cell or cell in stack[:row] or (is_blank(cell) and row):
            continue
        left, replicate = take_replicate(cell)
        left, found = take_loads(left)
        is_labelled_reading = (found or replicate) and (not left or is_reading(left))
        if understand(cell) or not is_labelled_reading:
            texts[row] = cell
            continue
        loads |= found
        texts |= {row: left} if left else {}
        labels |= {_REPLICATE_LINE: replicate} if replicate else {}
    # "Frequency (Hz)" over "25 Hz" has been used up.
    texts = {row: text for row, text in texts.items() if not (loads and load_named(text))}
    rows = list(texts)
    runs = [rows[start : start + size] for size in range(len(rows), 0, -1) for start in range(len(rows) - size, -1, -1)]
    for run in runs:
        header = _joined([texts[row] for row in run])
        below = [texts[row] for row in rows if row > run[-1]]
        meaning = None if header in names else understand(header)
        if meaning and (is_numeric or not below or quantity(meaning.name).is_text):
            declared = quantity(meaning.name)
            if below and UNIT.fullmatch(below[0]) and len(declared.units) > 1:
                if not meaning.unit:  # a modulus over a unit that is not known must not pass as having none
                    continue
                if unit_named(below[0], declared.units) not in (None, meaning.unit) and declared.needs_unit:
                    header = declared.label  # with two units, the user is asked
            rest = {row: texts[row] for row in rows if row not in run and not UNIT.fullmatch(texts[row])}
            return Heading(
                place, header, dict(sorted((rest | labels).items())), loads, any(row > run[-1] for row in rest)
            )
    own = rows[-2:] if rows and UNIT.fullmatch(texts[rows[-1]]) else rows[-1:]
    rest = {row: texts[row] for row in rows if row not in own}
    return Heading(place, _joined([texts[row] for row in own]), dict(sorted((rest | labels).items())), loads)


def _joined(parts: list[str]) -> str:
    return " ".join(f"({part.strip('()[]')})" if at and UNIT.fullmatch(part) else part for at, part in enumerate(parts))


def _without_spilled_banners(headings: list[Heading]) -> list[Heading]:
    """With no merged cells, a banner seems to reach over the unrelated columns after its own."""
    direct = {heading.key for heading in headings if not heading.from_banner}

    def is_spilled(heading: Heading) -> bool:
        own = list(heading.labels.values())[-1]
        if not is_reading(heading.header) or is_summary(own):
            return False
        return heading.key in direct and not is_replicate(own)

    return [
        Heading(heading.place, list(heading.labels.values())[-1])
        if heading.from_banner and is_spilled(heading)
        else heading
        for heading in headings
    ]


def _with_named_results(headings: list[Heading], section: Section) -> list[Heading]:
    """Headers such as "Mix A |E*| (MPa)", or "A (MPa)" under a title, where there are several and no plain one."""
    found = _names_with_units(section)
    found |= {each.place: own for each in headings if not each.name and (own := take_result(each.header))[1]}
    counts = Counter(header for _, header in found.values())
    plain = {heading.name for heading in headings if heading.place not in found} - {""}
    if plain & {MODULUS, SHEAR_MODULUS}:
        counts.pop(GRID, None)
    chosen = {header for header, count in counts.items() if count > 1 and quantity_named(header) not in plain}
    return [
        replace(heading, header=named[1], labels=_own_labels(heading) | {_MATERIAL_LINE: named[0]})
        if (named := found.get(heading.place)) and named[1] in chosen
        else heading
        for heading in headings
    ]


def _own_labels(heading: Heading) -> dict[int, str]:
    return {row: text for row, text in heading.labels.items() if not _NAME_AND_UNIT.fullmatch(text)}


def _names_with_units(section: Section) -> dict[int, tuple[str, str]]:
    """By place, the name and the header of each column such as "North (MPa)". Among A, B and so on, E is a name too."""
    parts = {place: found for place, cell in enumerate(section.header[-1]) if (found := _NAME_AND_UNIT.fullmatch(cell))}
    letters = letters_as_names([found[1].removeprefix("Mix ") for found in parts.values()])
    above = [*section.titles, *chain(*section.header[:-1])]
    modulus = next((result.split(" (")[0] for text in above if "|" in (result := take_result(text)[1])), "")
    return {
        place: (found[1], f"{modulus} ({found[2]})" if modulus else GRID)
        for place, found in parts.items()
        if found[1].removeprefix("Mix ") in letters or (modulus and not understand(found[0]))
    }


def _completed(heading: Heading, contents: str, words: str) -> Heading:
    """A grid's cells are what its title says, and sieves under the word "retained" are not % passing."""
    is_cell = heading.loads or (list(heading.labels) == [_REPLICATE_LINE])
    if is_cell and (not heading.header or UNIT.fullmatch(heading.header)):
        unit = heading.header.strip("()[]")
        return replace(heading, header=f"{contents.split(' (')[0] or '|E*|'} ({unit})" if unit else contents or GRID)
    heading = as_retained(heading, " ".join([words, *heading.labels.values()]))
    return replace(heading, header=load_named(heading.header) or heading.header)


def as_retained(heading: Heading, words: str) -> Heading:
    """A sieve's heading as % retained, if the words around it say so and its own do not say otherwise."""
    if says_retained(words) and sieve_opening(heading.name) and not re.search("(?i)passing|retained", heading.header):
        return replace(heading, header=retained_header(heading.header, words), labels={})
    return heading
