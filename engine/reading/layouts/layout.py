"""A table as records, however its sheet arranged them: long, as a grid, or in blocks side by side."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

import numpy as np
import pandas as pd

from ...arrays import Ints, Mask
from ...asphalt.binders.aging import names_aging
from ...data.column_names import quantities_named, quantity_named
from ...data.findings import Finding
from ...data.numbers import as_text, is_blank, is_measure
from ...data.sources import column_letters
from ...errors import InputError
from ...glossary import CONDITION, MODULUS, SHEAR_MODULUS, quantity
from ..cells import MAX_ROWS, Sheet
from ..retained import says_mass
from .header_rows import GRID, Heading, as_retained, read_headings
from .labels import is_reading, is_replicate, take_loads, take_result
from .sections import Section, find_sections
from .summaries import find_summaries, is_average, is_summary
from .titles import is_summary_table, stated_values, title_names

_MOST_NOTED = 20


@dataclass(frozen=True)
class Field:
    """One column of the records, as cells under the header that it has or would have had."""

    header: str
    cells: pd.Series  # one a record
    places: list[int]  # its column in the sheet, for each block; -1 where it came from a header


@dataclass(frozen=True)
class Layout:
    """One table of a sheet as records, with where each stands."""

    sheet: Sheet
    fields: list[Field]
    lines: Ints  # each record's row in the sheet, or its column if `sideways`
    blocks: Ints
    sideways: bool
    notes: list[str] = field(default_factory=list)
    # Adds to the table, once it is read, what its publisher leaves unsaid.
    complete: Callable[[pd.DataFrame], tuple[pd.DataFrame, list[Finding]]] | None = None
    warnings: list[str] = field(default_factory=list)
    # The labels, by line, of records that may be summaries of the others. Only the user can tell.
    possible_summaries: dict[int, str] = field(default_factory=dict)

    @property
    def names(self) -> set[str]:
        """The product's columns that its headers name."""
        return quantities_named(each.header for each in self.fields)


def line_name(line: int, sideways: bool) -> str:
    """A line counted from 0, as the spreadsheet names it."""
    return f"Column {column_letters(line)}" if sideways else f"Row {line + 1}"


def find_layouts(sheet: Sheet, file_name: str) -> list[Layout]:
    """A layout for each table in the sheet. The file's name may say what a grid holds."""
    sections = find_sections(sheet.cells) if sheet.cells.size else []
    summaries = [is_summary_table(section, sections) for section in sections]
    layouts = []
    skipped = []
    for section, stated, is_skipped in zip(sections, stated_values(sections), summaries, strict=True):
        if is_skipped and not all(summaries):
            skipped.append(f"The table under {section.titles[0]} summarises others, and was skipped.")
        else:
            layouts.append(_lay_out(sheet, section, file_name, stated, title_names(section, sections)))
    if skipped:
        layouts[0].warnings.extend(skipped)
    return layouts


def _lay_out(sheet: Sheet, section: Section, file_name: str, stated: dict[str, str], titles: list[str]) -> Layout:
    filled = (section.body != "").any().to_numpy()
    headings = read_headings(section, [sheet.name, file_name])
    headings = [heading for heading in headings if filled[heading.place] or heading.name]
    body = section.body
    if section.sideways:
        headings, body = _name_records(headings, body)
    headings = _name_grid_edge(headings, body)
    lone = _lone_texts(body, headings, section.sideways)
    groups = _group_names(body, headings, lone, section.titles)
    texts = body[lone & ~body.index.isin(groups.index)]
    body = body[~lone] if lone.any() else body
    summaries, unsure = find_summaries(body, {heading.place: heading.header for heading in headings})
    is_footnote = texts.index > body.index.max() + 1
    notes = _skipped(texts[is_footnote], section.sideways)
    warnings = [
        *_skipped(texts[~is_footnote], section.sideways),
        *_skipped_summaries(summaries, section.sideways),
        *(f"The date {date} was read as the {sieve} in sieve." for date, sieve in section.dates.items()),
    ]
    body = body.drop(index=summaries.index) if len(summaries) else body

    blocks = _blocks(headings)
    if len(blocks) == 1 and not section.sideways:
        _refuse_unaligned_names(body, headings)
    used = {heading.place for block in blocks for heading in block}
    notes += [
        f"{line_name(heading.place, not section.sideways)} was not read: {_full_text(heading)}"
        for heading in headings
        if heading.place not in used
    ][:_MOST_NOTED]
    layout = _unpivot(sheet, section, body, blocks, notes)
    layout = replace(layout, warnings=warnings, possible_summaries=unsure.to_dict())
    for title in titles:
        stated.setdefault(_label_header([title], layout.names), title)
    extra = [(header, pd.Series([cell] * len(layout.lines), dtype=object)) for header, cell in stated.items()]
    if len(groups):
        names = groups.reindex(layout.lines, method="ffill").reset_index(drop=True)
        extra.insert(0, (_label_header(list(groups), layout.names), names))
    for header, cells in extra:
        if quantity_named(header) not in ("", *layout.names):
            layout.fields.append(Field(header, cells, [-1] * len(blocks)))
    return layout


def _refuse_unaligned_names(body: pd.DataFrame, headings: list[Heading]) -> None:
    """The first column's names again, past an empty column and in another order, begin a table of their own."""
    for before, heading in pairwise(headings):
        if heading.place > before.place + 1:
            first, again = (body[each.place].map(as_text).astype(str) for each in (headings[0], heading))
            is_moved = again.isin(first) & (again != first) & (again != "") & (first != "")
            if not all(map(is_measure, again[is_moved].unique())):
                letters = " and ".join(column_letters(each.place) for each in (headings[0], heading))
                raise InputError(
                    f"Columns {letters} list the same names in different orders, so each row mixes two records. "
                    "Sort the two tables alike, or head both columns Mix."
                )


def _skipped(lines: pd.DataFrame, sideways: bool) -> list[str]:
    messages = [
        f"{line_name(line, sideways)} is not a record, and was skipped: {_first_text(cells)[:80]}"
        for line, cells in lines.head(_MOST_NOTED).iterrows()
    ]
    if len(lines) > _MOST_NOTED:
        messages.append(f"{len(lines) - _MOST_NOTED:,} more lines like those were skipped.")
    return messages


def _skipped_summaries(labels: pd.Series, sideways: bool) -> list[str]:
    if labels.empty:
        return []
    lines = ", ".join(line_name(line, sideways).split()[1] for line in labels.index[:_MOST_NOTED])
    more = " and more" if len(labels) > _MOST_NOTED else ""
    noun = "columns" if sideways else "rows"
    return [f"These {noun} are summaries or limits ({', '.join(labels.unique())}), and were skipped: {lines}{more}."]


def _full_text(heading: Heading) -> str:
    return " ".join([heading.header, *heading.labels.values()])


def _first_text(cells: pd.Series) -> str:
    return " ".join(list(dict.fromkeys(filter(None, map(as_text, cells))))[:2])


def _name_records(headings: list[Heading], body: pd.DataFrame) -> tuple[list[Heading], pd.DataFrame]:
    """Across the top of a sideways table stand the records' names, on one line or several."""
    leading: list[Heading] = []
    for heading in headings:
        if heading.name:
            break
        is_apart = bool(leading) and (leading[-1].place < heading.place - 1 or leading[-1].header.endswith(":"))
        leading = [heading] if is_apart else [*leading, heading]
    texts = body[[heading.place for heading in leading]].map(lambda cell: " ".join(as_text(cell).split()).strip("-–"))
    is_data = texts.map(is_measure).mean() > 0.5  # a column of limits beside the numbers does not make them names
    # Under the names, a few numbers are data too, as the shares of a blend's stockpiles are.
    is_data |= (texts.map(is_measure) | (texts == "")).all() & ((~is_data).cumsum() > 1)
    texts = texts.loc[:, ~is_data | texts.map(lambda cell: bool(take_loads(cell)[1])).all()]
    if texts.empty:
        return headings, body
    texts = texts.mask(texts == "").ffill().fillna("")
    # A sieve worksheet gives one gradation as masses, as % retained and as % passing.
    kinds = texts.agg(" ".join, axis=1).str.casefold()
    if kinds.str.contains("passing").any():
        is_working = kinds.str.contains("retained|mass|weight") & ~kinds.str.contains("passing")
        texts, body = texts[~is_working], body[~is_working]
    elif kinds.str.contains("retained").any() and not (is_mass := kinds.map(says_mass)).all():
        texts, body = texts[~is_mass], body[~is_mass]
    said = " ".join(texts.to_numpy().ravel()).casefold()
    texts = texts.map(lambda text: "" if re.search(r"(?i)passing|retained|^values?$", text) else text)
    parts = [[part for part in dict.fromkeys(line) if part] for line in texts.to_numpy()]
    names = [line[-1] if line and is_summary(line[-1]) else " ".join(line) for line in parts]
    headings = [as_retained(heading, said) for heading in headings if heading.place not in texts]
    if not any(names):
        return headings, body
    known = {heading.name for heading in headings}
    rest, loads = take_loads(names[0])
    header = next(iter(loads.values())).header if len(loads) == 1 and not rest else _label_header(names, known)
    body = body.copy()
    body[texts.columns[0]] = pd.Series(names, body.index, dtype=object)
    return [Heading(texts.columns[0], header), *headings], body


def _name_grid_edge(headings: list[Heading], body: pd.DataFrame) -> list[Heading]:
    """Beside frequencies across the top, a first column with no header holds the temperatures, and the reverse."""
    across = {name for heading in headings for name in heading.loads}
    edge = next((heading for heading in reversed(headings) if not heading.loads and not heading.name), None)
    edge = next((heading for heading in headings if heading.header in ("", GRID) and not heading.loads), edge)
    missing = set(CONDITION) - across - {heading.name for heading in headings}
    if edge is None or len(across) != 1 or len(missing) != 1:
        return headings
    cell = as_text(body[edge.place].iloc[0])
    if not (take_loads(cell)[1] or (is_measure(cell) and edge is headings[0])):
        return headings
    return [Heading(edge.place, quantity(missing.pop()).label) if heading is edge else heading for heading in headings]


def _lone_texts(body: pd.DataFrame, headings: list[Heading], sideways: bool) -> Mask:
    """Lines that hold a remark or a name, and nothing else."""
    own = body[[heading.place for heading in headings]]
    lone = ((own != "").to_numpy(bool).sum(axis=1) <= 1) & (len(headings) > 2)
    lone[lone] = [not is_measure(_first_text(cells)) for _, cells in own[lone].iterrows()]
    numbers = body[[heading.place for heading in headings if heading.name and not quantity(heading.name).is_text]]
    if sideways and numbers.shape[1] > 1:  # a column of remarks beside the records
        lone |= ~numbers.map(lambda cell: bool(re.search(r"\d", str(cell)))).any(axis=1).to_numpy()
    return lone


def _group_names(body: pd.DataFrame, headings: list[Heading], lone: Mask, titles: list[str]) -> pd.Series:
    """The lone texts that name the records below them, by line. The first may stand above the header."""
    leads_records = lone & ~np.append(lone[1:], True)
    names = {line: _first_text(cells) for line, cells in body[leads_records].iterrows()}
    if names and not lone[0]:
        known = {heading.name: heading.place for heading in headings}
        loads = body.loc[~lone, [known[name] for name in CONDITION if name in known]]
        starts_again = loads.duplicated().any() and not {"mix_id", "binder_id", "specimen_id"} & set(known)
        first = take_result(titles[0])[0] if titles else ""
        names = {-1: first or "Unnamed", **names} if starts_again else {}
    return pd.Series(names if len(names) > 1 else {}, dtype=object)


def _blocks(headings: list[Heading]) -> list[list[Heading]]:
    """The columns of each record that a line holds. The first of each block is the one whose labels name it."""
    counts = Counter(heading.key for heading in headings if heading.name or heading.header == GRID)
    results = [heading for heading in headings if is_reading(heading.header) or heading.header == GRID]
    if not counts:
        return [_told_apart(headings)]
    lead = max(
        results or [heading for heading in headings if heading.key in counts], key=lambda heading: counts[heading.key]
    )
    leads = [heading for heading in headings if heading.key == lead.key]
    is_alone = sum(count > 1 for count in counts.values()) < 2 and len({heading.banners for heading in leads}) < 2
    if len(leads) == 1 or (not results and is_alone):
        return [_told_apart(sorted(headings, key=lambda heading: not heading.loads))]
    summaries = {heading.place for heading in headings if any(map(is_summary, heading.labels.values()))}
    if all(heading.place in summaries for heading in leads):  # the averages are all there is to read
        summaries -= {heading.place for heading in headings if any(map(is_average, heading.labels.values()))}
    if any(heading.place not in summaries for heading in leads):
        headings = [heading for heading in headings if heading.place not in summaries]
        leads = [heading for heading in leads if heading.place not in summaries]
    by_key: dict[str, list[Heading]] = {}
    for heading in headings:
        by_key.setdefault(heading.key, []).append(heading)
    return [
        [own, *filter(None, (_partner(own, leads, alike) for key, alike in by_key.items() if key != lead.key))]
        for own in leads
    ]


def _partner(lead: Heading, leads: list[Heading], alike: list[Heading]) -> Heading | None:
    """Among columns with one header, the one that goes with a block: its own, or one that it shares."""
    peers, beside = ([heading for heading in group if heading.banners == lead.banners] for group in (leads, alike))
    if len(beside) == len(peers):
        return beside[peers.index(lead)]
    lead_banners = {heading.banners for heading in leads} - {()}
    could_be_shared = len(alike) == 1 and not is_reading(alike[0].header)
    belong_to_other_blocks = not beside and all(heading.banners in lead_banners for heading in alike)
    if belong_to_other_blocks and not could_be_shared:
        return None
    kin = [heading for heading in alike if set(heading.banners) & set(lead.banners)]
    return next((heading for heading in reversed(kin or alike) if heading.place < lead.place), (kin or alike)[0])


def _told_apart(headings: list[Heading]) -> list[Heading]:
    """Unknown headers that repeat, such as "0.1 kPa" under two banners, take their banners into their names."""
    counts = Counter(heading.key for heading in headings)
    return [
        replace(heading, header=" ".join([*heading.labels.values(), heading.header]))
        if counts[heading.key] > 1 and not heading.name
        else heading
        for heading in headings
    ]


def _label_header(labels: list[str], names: set[str]) -> str:
    """What a set of labels stands for, beside the quantities that the table has."""
    if all(map(names_aging, labels)) and "aging" not in names:
        return "Aging"
    # A trial is as often another blend as another specimen, and to pool two blends is the worse mistake.
    are_replicates = all(is_replicate(label) and "trial" not in label.casefold() for label in labels)
    if not are_replicates and not names & {"mix_id", "binder_id"}:
        return "Binder ID" if SHEAR_MODULUS in names and MODULUS not in names else "Mix"
    return "Block" if "specimen_id" in names else "Specimen"


def _block_labels(leads: list[Heading], names: set[str]) -> dict[str, list[str]]:
    """The values that the headers give each block, by the header that they would have had."""
    labels: dict[str, list[str]] = {}
    for name in CONDITION:
        if name not in names and (loads := [heading.loads[name] for heading in leads if name in heading.loads]):
            labels[loads[0].header] = [heading.loads[name].cell if name in heading.loads else "" for heading in leads]
    for row in sorted({row for heading in leads for row in heading.labels}):
        texts = [heading.labels.get(row, "") for heading in leads]
        if len(set(texts)) > 1:
            header = _label_header(list(filter(None, texts)), names)
            earlier = labels.get(header, [""] * len(leads))
            labels[header] = [" ".join(pair).strip() for pair in zip(earlier, texts, strict=True)]
    if len(leads) > 1 and not labels and not names & {"mix_id", "binder_id", "specimen_id"}:
        labels["Specimen"] = [str(number) for number in range(1, len(leads) + 1)]
    return labels


def _unpivot(
    sheet: Sheet, section: Section, body: pd.DataFrame, blocks: list[list[Heading]], notes: list[str]
) -> Layout:
    if not 0 < len(body) * len(blocks) <= MAX_ROWS:
        count = len(body) * len(blocks)
        raise InputError(f"There are {count:,} rows under the header. There must be from 1 to {MAX_ROWS:,}.")
    names = {heading.name for heading in chain(*blocks)}
    labels = _block_labels([block[0] for block in blocks], names)
    if len(blocks) == 1:
        headings = sorted(blocks[0], key=lambda heading: heading.place)
        fields = [
            Field(heading.header, body[heading.place].reset_index(drop=True), [heading.place]) for heading in headings
        ]
        lines, block = body.index.to_numpy(), np.zeros(len(body), np.intp)
    else:
        cells = np.column_stack([body.to_numpy(object), np.full(len(body), "", dtype=object)])
        headers = {heading.key: heading.header for heading in sorted(chain(*blocks), key=lambda heading: heading.place)}
        places = np.array(
            [[{heading.key: heading.place for heading in each}.get(key, -1) for each in blocks] for key in headers]
        )
        is_given = np.vectorize(lambda cell: not is_blank(cell), otypes=[bool])
        own = [[heading.place for heading in each if is_reading(heading.header)] or [each[0].place] for each in blocks]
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
