"""A table as records, however its sheet arranged them: long, as a grid, or in blocks side by side."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np
import pandas as pd

from ...arrays import Ints, Mask
from ...data.column_names import understand
from ...data.findings import Finding
from ...data.numbers import as_text, is_blank, is_measure
from ...data.sources import column_letters
from ...errors import InputError
from ...glossary import CONDITION, MODULUS, SHEAR_MODULUS, quantity
from ..cells import MAX_ROWS, Sheet
from .header_rows import GRID, Head, read_heads
from .labels import AGING, SUMMARY, is_reading, is_replicate, take_loads, take_result, tidy
from .sections import Section, find_sections

_MOST_NOTED = 20


@dataclass(frozen=True)
class Field:
    header: str
    cells: pd.Series  # one a record
    places: list[int]  # its column in the sheet, for each block; -1 where it came from a header


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    fields: list[Field]
    lines: Ints  # each record's row in the sheet, or its column if `sideways`
    blocks: Ints
    sideways: bool
    notes: list[str] = field(default_factory=list)
    # Adds to the table, once it is read, what its publisher leaves unsaid.
    complete: Callable[[pd.DataFrame], tuple[pd.DataFrame, list[Finding]]] | None = None

    @property
    def names(self) -> set[str]:
        return {meaning.name for each in self.fields if (meaning := understand(each.header))}


def line_name(line: int, sideways: bool) -> str:
    return f"Column {column_letters(line)}" if sideways else f"Row {line + 1}"


def find_layouts(sheet: Sheet, file_name: str) -> list[Layout]:
    sections = find_sections(sheet.cells) if sheet.cells.size else []
    return [_lay_out(sheet, section, file_name, len(sections) > 1) for section in sections]


def _lay_out(sheet: Sheet, section: Section, file_name: str, is_one_of_several: bool) -> Layout:
    filled = (section.body != "").any().to_numpy()
    heads = read_heads(section, [sheet.name, file_name])
    heads = [head for head in heads if filled[head.place] or understand(head.header)]
    body = section.body
    if section.sideways:
        heads, body = _name_records(heads, body)
    heads = _name_grid_edge(heads, body)
    remarks, groups = _remarks(body, heads)
    notes = [
        f"{line_name(line, section.sideways)} is not a record, and was skipped: {_first_text(cells)[:80]}"
        for line, cells in body[remarks & groups.isna().to_numpy()].head(_MOST_NOTED).iterrows()
    ]
    if (more := int(remarks.sum()) - groups.count() - _MOST_NOTED) > 0:
        notes.append(f"{more:,} more lines like those were skipped.")
    body = body[~remarks] if remarks.any() else body

    blocks = _blocks(heads)
    used = {head.place for block in blocks for head in block}
    notes += [
        f"{line_name(head.place, not section.sideways)} was not read: {' '.join([head.header, *head.labels.values()])}"
        for head in heads
        if head.place not in used
    ][:_MOST_NOTED]
    layout = _unpivot(sheet, section, body, blocks, notes)
    stated = dict(section.constants)
    if section.titles:
        title, loads = take_loads(take_result(section.titles[0])[0])
        stated = {load.header: load.cell for load in loads.values()} | stated
        if is_one_of_several and title and not re.match(r"(?i)page \d|interval", title):
            stated.setdefault(_label_header([title], layout.names), tidy(title))
    extra = [(header, pd.Series([cell] * len(layout.lines), dtype=object)) for header, cell in stated.items()]
    if groups.count():
        names = groups.ffill().loc[layout.lines].reset_index(drop=True).astype(object)
        extra.append((_label_header(list(groups.dropna()), layout.names), names))
    for header, cells in extra:
        if (meaning := understand(header)) and meaning.name not in layout.names:
            layout.fields.append(Field(header, cells, [-1] * len(blocks)))
    return layout


def _first_text(cells: pd.Series) -> str:
    return " ".join(list(dict.fromkeys(filter(None, map(as_text, cells))))[:2])


def _name_records(heads: list[Head], body: pd.DataFrame) -> tuple[list[Head], pd.DataFrame]:
    """Across the top of a sideways table stand the records' names, on one line or several."""
    leading = []
    for head in heads:
        if understand(head.header):
            break
        leading.append(head)
    texts = body[[head.place for head in leading]].map(lambda cell: " ".join(as_text(cell).split()))
    texts = texts.loc[:, ~texts.map(is_measure).all() | texts.map(lambda cell: bool(take_loads(cell)[1])).all()]
    if texts.empty:
        return heads, body
    texts = texts.mask(texts == "").ffill().fillna("")
    # A sieve worksheet gives one gradation as masses, as % retained and as % passing.
    kinds = texts.agg(" ".join, axis=1).str.casefold()
    if kinds.str.contains("passing").any():
        is_working = kinds.str.contains("retained|mass|weight") & ~kinds.str.contains("passing")
        texts, body = texts[~is_working], body[~is_working]
    said = " ".join(texts.to_numpy().ravel()).casefold()
    texts = texts.map(lambda text: "" if re.search(r"(?i)passing|retained|^values?$", text) else text)
    parts = [[part for part in dict.fromkeys(line) if part] for line in texts.to_numpy()]
    names = [line[-1] if line and re.fullmatch(SUMMARY, line[-1]) else " ".join(line) for line in parts]
    heads = [head for head in heads if head.place not in texts]
    if "retained" in said and "passing" not in said:
        kind = "individual " if "individual" in said else "cumulative " if "cum" in said else ""
        heads = [
            replace(head, header=f"{head.header} {kind}retained") if understand(f"{head.header} retained") else head
            for head in heads
        ]
    if not any(names):
        return heads, body
    known = {meaning.name for head in heads if (meaning := understand(head.header))}
    rest, loads = take_loads(names[0])
    header = next(iter(loads.values())).header if len(loads) == 1 and not rest else _label_header(names, known)
    body = body.copy()
    body[texts.columns[0]] = pd.Series(names, body.index, dtype=object)
    return [Head(texts.columns[0], header), *heads], body


def _name_grid_edge(heads: list[Head], body: pd.DataFrame) -> list[Head]:
    """Beside frequencies across the top, a first column with no header holds the temperatures, and the reverse."""
    across = {name for head in heads for name in head.loads}
    known = {meaning.name for head in heads if (meaning := understand(head.header))}
    edge = next((head for head in reversed(heads) if not head.loads and not understand(head.header)), None)
    edge = next((head for head in heads if head.header in ("", GRID) and not head.loads), edge)
    if len(across) != 1 or edge is None or len(missing := set(CONDITION) - across - known) != 1:
        return heads
    cell = as_text(body[edge.place].iloc[0])
    if not (take_loads(cell)[1] or (is_measure(cell) and edge is heads[0])):
        return heads
    return [Head(edge.place, quantity(missing.pop()).label) if head is edge else head for head in heads]


def _remarks(body: pd.DataFrame, heads: list[Head]) -> tuple[Mask, pd.Series]:
    """Lines that are not records, such as a note or a total, and those among them that name the records below."""
    own = body[[head.place for head in heads]]
    lone = ((own != "").to_numpy(bool).sum(axis=1) <= 1) & (len(heads) > 2)
    lone[lone] = [not is_measure(_first_text(cells)) for _, cells in own[lone].iterrows()]
    named = [head.place for head in heads if (meaning := understand(head.header)) and quantity(meaning.name).is_text]
    named += [head.place for head in heads if head.key.startswith("sieve")]  # over a sideways table's limits
    summary = np.zeros(len(body), dtype=bool)
    for place in {*own.columns[:1], *named}:
        codes, distinct = pd.factorize(own[place])
        summary |= np.asarray(distinct.astype(str).str.strip().str.fullmatch(SUMMARY), bool)[codes]
    groups = pd.Series(np.nan, body.index, dtype=object)
    heading = lone & ~np.append(lone[1:], True)
    if heading[:1].any() and heading.sum() > 1:
        groups[heading] = [_first_text(cells) for _, cells in own[heading].iterrows()]
    return lone | (summary & ~(summary | lone).all()), groups


def _blocks(heads: list[Head]) -> list[list[Head]]:
    """The columns of each record that a line holds. The first of each block is the one whose labels name it."""
    counts = Counter(head.key for head in heads if understand(head.header) or head.header == GRID)
    results = [head for head in heads if is_reading(head.header) or head.header == GRID]
    if not counts:
        return [_told_apart(heads)]
    lead = max(results or [head for head in heads if head.key in counts], key=lambda head: counts[head.key])
    leads = [head for head in heads if head.key == lead.key]
    is_alone = sum(count > 1 for count in counts.values()) < 2 and len({head.path for head in leads}) < 2
    if len(leads) == 1 or (not results and is_alone):
        return [_told_apart(sorted(heads, key=lambda head: not head.loads))]
    is_summary = {head.place: any(re.fullmatch(SUMMARY, label) for label in head.labels.values()) for head in heads}
    if any(not is_summary[head.place] for head in leads):
        heads = [head for head in heads if not is_summary[head.place]]
        leads = [head for head in leads if not is_summary[head.place]]
    by_key: dict[str, list[Head]] = {}
    for head in heads:
        by_key.setdefault(head.key, []).append(head)
    return [
        [own, *filter(None, (_partner(own, leads, alike) for key, alike in by_key.items() if key != lead.key))]
        for own in leads
    ]


def _partner(lead: Head, leads: list[Head], alike: list[Head]) -> Head | None:
    """Among columns with one header, the one that goes with a block: its own, or one that it shares."""
    peers, beside = ([head for head in group if head.path == lead.path] for group in (leads, alike))
    if len(beside) == len(peers):
        return beside[peers.index(lead)]
    paths = {head.path for head in leads} - {()}
    if (len(alike) > 1 or is_reading(alike[0].header)) and all(head.path in paths for head in alike) and not beside:
        return None
    kin = [head for head in alike if set(head.path) & set(lead.path)]
    return next((head for head in reversed(kin or alike) if head.place < lead.place), (kin or alike)[0])


def _told_apart(heads: list[Head]) -> list[Head]:
    """Unknown headers that repeat, such as "0.1 kPa" under two banners, take their banners into their names."""
    counts = Counter(head.key for head in heads)
    return [
        replace(head, header=" ".join([*head.labels.values(), head.header]))
        if counts[head.key] > 1 and not understand(head.header)
        else head
        for head in heads
    ]


def _label_header(labels: list[str], names: set[str]) -> str:
    """What a set of labels stands for, beside the quantities that the table has."""
    if all(map(AGING.fullmatch, labels)) and "aging" not in names:
        return "Aging"
    if not all(map(is_replicate, labels)) and not names & {"mix_id", "binder_id"}:
        return "Binder ID" if SHEAR_MODULUS in names and MODULUS not in names else "Mix"
    return "Block" if "specimen_id" in names else "Specimen"


def _block_labels(leads: list[Head], names: set[str]) -> dict[str, list[str]]:
    """The values that the headers give each block, by the header that they would have had."""
    labels: dict[str, list[str]] = {}
    for name in CONDITION:
        if name not in names and (loads := [head.loads[name] for head in leads if name in head.loads]):
            labels[loads[0].header] = [head.loads[name].cell if name in head.loads else "" for head in leads]
    for row in sorted({row for head in leads for row in head.labels}):
        texts = [head.labels.get(row, "") for head in leads]
        if len(set(texts)) > 1:
            header = _label_header(list(filter(None, texts)), names)
            earlier = labels.get(header, [""] * len(leads))
            labels[header] = [" ".join(pair).strip() for pair in zip(earlier, texts, strict=True)]
    if len(leads) > 1 and not labels and not names & {"mix_id", "binder_id", "specimen_id"}:
        labels["Specimen"] = [str(number) for number in range(1, len(leads) + 1)]
    return labels


def _unpivot(sheet: Sheet, section: Section, body: pd.DataFrame, blocks: list[list[Head]], notes: list[str]) -> Layout:
    if not 0 < len(body) * len(blocks) <= MAX_ROWS:
        count = len(body) * len(blocks)
        raise InputError(f"There are {count:,} rows under the header. There must be from 1 to {MAX_ROWS:,}.")
    names = {meaning.name for block in blocks for head in block if (meaning := understand(head.header))}
    labels = _block_labels([block[0] for block in blocks], names)
    if len(blocks) == 1:
        heads = sorted(blocks[0], key=lambda head: head.place)
        fields = [Field(head.header, body[head.place].reset_index(drop=True), [head.place]) for head in heads]
        lines, block = body.index.to_numpy(), np.zeros(len(body), np.intp)
    else:
        cells = np.column_stack([body.to_numpy(object), np.full(len(body), "", dtype=object)])
        headers = {head.key: head.header for head in sorted(chain(*blocks), key=lambda head: head.place)}
        places = np.array(
            [[{head.key: head.place for head in each}.get(key, -1) for each in blocks] for key in headers]
        )
        is_given = np.vectorize(lambda cell: not is_blank(cell), otypes=[bool])
        own = [[head.place for head in each if is_reading(head.header)] or [each[0].place] for each in blocks]
        row, block = np.nonzero(np.column_stack([is_given(cells[:, each]).any(axis=1) for each in own]))
        # A grid is read along its rows, and a material's or a replicate's block is read whole.
        named = [texts for header, texts in labels.items() if header in ("Mix", "Binder ID", "Specimen", "Aging")]
        whole = pd.factorize(pd.Series(list(zip(*named, strict=True)) or [()] * len(blocks)))[0]
        order = np.argsort(whole[block], kind="stable")
        row, block = row[order], block[order]
        fields = [
            Field(header, pd.Series(cells[row, columns[block]], dtype=object), columns.tolist())
            for header, columns in zip(headers.values(), places, strict=True)
        ]
        lines = body.index.to_numpy()[row]
    fields += [
        Field(header, pd.Series(np.array(texts, dtype=object)[block], dtype=object), [-1] * len(blocks))
        for header, texts in labels.items()
    ]
    return Layout(sheet, fields, lines, block, section.sideways, notes)
