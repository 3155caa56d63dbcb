"""Sheets or files that hold the same samples, which stacking would count twice."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Mask
from ..data.choices import Choices
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..glossary import CONDITION, quantity

_FEWEST_EQUAL_NUMBERS = 2  # beside a name. Two samples may share one by chance.
_EACH_ROW_ONCE = "All, with each row once"
_EVERY_ROW = "All, with every row"


def without_overlap(parts: list[Dataset], choices: Choices, has_moduli: bool) -> list[Dataset]:
    """Tables of one kind, as the user wants them stacked. Sheets of one workbook that overlap are asked about.

    Repeated moduli that are read are left to screening, which sets them aside so that they can be restored.
    """
    if has_moduli and len({_workbook(part.name) for part in parts}) == len(parts):  # a file each, as AMPTs save them
        return parts
    repeats = [np.zeros(len(part.table), dtype=bool) for part in parts]
    involved: set[int] = set()
    fullest_first = sorted(range(len(parts)), key=lambda at: -parts[at].table.size)
    for rank, at in enumerate(fullest_first):
        for fuller in fullest_first[:rank]:
            is_of_another_file = _workbook(parts[at].name) != _workbook(parts[fuller].name)
            if parts[at].name == parts[fuller].name or (has_moduli and is_of_another_file):
                continue
            found = _repeated(parts[at].table, parts[fuller].table, has_moduli)
            if found.sum() >= (_FEWEST_EQUAL_NUMBERS if has_moduli else 1):
                repeats[at] |= found
                involved |= {at, fuller}
    if not involved:
        return parts
    names = list(dict.fromkeys(parts[at].name for at in sorted(involved)))
    workbook, *other_files = set(map(_workbook, names))
    answer = _EVERY_ROW
    sheets = {f"Only {name.removeprefix(f'{workbook} [').removesuffix(']')}": name for name in names}
    if not other_files:
        listed = ", ".join(option.removeprefix("Only ") for option in sheets)
        question = f"The sheets {listed} repeat each other's rows. Which should be read?"
        refusal = (
            f"{workbook}: The sheets {listed} repeat each other's rows, {sum(map(np.sum, repeats)):,} in all, "
            "which would count twice. Name the sheet to read."
        )
        every = (_EACH_ROW_ONCE,) if has_moduli else (_EACH_ROW_ONCE, _EVERY_ROW)
        answer = choices.answer(question, (*sheets, *every), refusal)
    if answer in sheets:
        unread = [name for name in names if name != sheets[answer]]
        first, *rest = [part for part in parts if part.name not in unread]
        message = f"Not read, as you chose among sheets that repeat each other's rows: {', '.join(unread)}."
        return [first.with_findings([Finding("warning", "Duplicate", message)]), *rest]
    if has_moduli:
        return parts
    settle = _without if answer == _EACH_ROW_ONCE else _flagged
    return [settle(part, rows) if rows.any() else part for part, rows in zip(parts, repeats, strict=True)]


def _workbook(source_name: str) -> str:
    return source_name.rpartition(" [")[0] or source_name


def _repeated(table: pd.DataFrame, other: pd.DataFrame, has_moduli: bool) -> Mask:
    """The rows whose name and numbers a row of `other` has too, in the columns that both hold."""
    numeric = table.select_dtypes("float").columns.intersection(other.select_dtypes("float").columns)
    identities = [name for name in table if name in other and quantity(name).group == "Identity"]
    own, theirs = (
        pd.util.hash_pandas_object(each[[*identities, *numeric]].round(6).assign(none=0), index=False)
        for each in (table, other)
    )
    fewest = _FEWEST_EQUAL_NUMBERS if identities else _FEWEST_EQUAL_NUMBERS + 1
    is_beyond_chance = table[numeric.difference(CONDITION)].count(axis=1) >= (1 if has_moduli else fewest)
    return (own.isin(theirs) & is_beyond_chance).to_numpy()


def _flagged(part: Dataset, repeats: Mask) -> Dataset:
    message = "These rows are in another file or sheet too, and count twice unless you leave them out."
    return part.with_findings([Finding("warning", "Duplicate", message, rows=np.flatnonzero(repeats))])


def _without(part: Dataset, repeats: Mask) -> Dataset:
    kept = np.flatnonzero(~repeats)
    findings = [
        replace(each, rows=np.flatnonzero(np.isin(kept, each.rows)))
        for each in part.findings
        if not len(each.rows) or np.isin(each.rows, kept).any()
    ]
    message = f"Rows of {part.name} that another sheet has too were not read, as you chose: {repeats.sum():,}."
    sources = tuple(source.moved(kept, np.arange(len(kept))) for source in part.sources)
    table = part.table.iloc[kept].reset_index(drop=True)
    return Dataset(table, sources, (*findings, Finding("warning", "Duplicate", message)))
