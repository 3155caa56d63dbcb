"""A tidy table, with where each row came from and what was found in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Ints, Mask
from ..asphalt.mix import Cases
from ..glossary import in_order, label
from .findings import Finding
from .layout import column_letters


@dataclass(frozen=True)
class Source:
    """One sheet of one file."""

    name: str
    headers: dict[str, str]  # the file's own header, by tidy column
    units: dict[str, str]  # the unit that each was read in
    lines: Ints  # the line of each row in the sheet, counted from 0
    sideways: bool = False


@dataclass(frozen=True, eq=False)
class Dataset:
    table: pd.DataFrame
    sources: tuple[Source, ...]
    findings: tuple[Finding, ...]
    left_out: frozenset[int] = frozenset()  # rows that the user set aside

    @property
    def name(self) -> str:
        return ", ".join(source.name for source in self.sources)

    @cached_property
    def simulated(self) -> bool:
        marks = self.table["simulated"].str.casefold() if "simulated" in self.table else pd.Series([], dtype=str)
        return bool(marks.isin(["true", "yes", "1"]).any())

    @cached_property
    def usable(self) -> Mask:
        usable = np.ones(len(self.table), dtype=bool)
        usable[list(self.left_out)] = False
        for finding in self.findings:
            if finding.severity == "error":
                usable[finding.rows] = False
        return usable

    @cached_property
    def cases(self) -> Cases:
        """A case a row. Unusable rows are blank, so nothing is ever worked out from them."""
        return Cases.from_table(self.table if self.usable.all() else self.table.where(pd.Series(self.usable), axis=0))

    def with_findings(self, more: Iterable[Finding]) -> "Dataset":
        return replace(self, findings=(*self.findings, *more))

    def locate(self, finding: Finding) -> tuple[str, str]:
        """A finding's rows and column, as they stand in the user's own files."""
        places, header, start = [], label(finding.column), 0
        for source in self.sources:
            rows = finding.rows[(finding.rows >= start) & (finding.rows < start + len(source.lines))]
            if len(rows):
                spans = _spans(source.lines[rows - start], source.sideways)
                places.append(f"{source.name} {spans}" if len(self.sources) > 1 else spans)
            if len(rows) or not len(finding.rows):
                header = source.headers.get(finding.column, header)
            start += len(source.lines)
        return "; ".join(places), header

    def describe(self, finding: Finding) -> str:
        rows, header = self.locate(finding)
        place = ", ".join(filter(None, [rows, header]))
        return f"{finding.severity}: {place}{': ' if place else ''}{finding.message}"


def _spans(lines: Ints, sideways: bool) -> str:
    name = column_letters if sideways else lambda line: str(line + 1)
    runs = np.split(lines, np.flatnonzero(np.diff(lines) != 1)[:4] + 1)
    text = ", ".join(name(run[0]) if len(run) == 1 else f"{name(run[0])}–{name(run[-1])}" for run in runs[:4])
    more = f" and {len(runs[4]):,} more" if len(runs) > 4 else ""
    return f"{'column' if sideways else 'row'}{'s' if len(lines) > 1 else ''} {text}{more}"


def stack(datasets: list[Dataset]) -> Dataset:
    """One table under another."""
    starts = np.cumsum([0, *(len(dataset.table) for dataset in datasets)])
    table = pd.concat([dataset.table for dataset in datasets], ignore_index=True)
    findings = [
        replace(finding, rows=finding.rows + start)
        for dataset, start in zip(datasets, starts, strict=False)
        for finding in dataset.findings
    ]
    sources = tuple(source for dataset in datasets for source in dataset.sources)
    return Dataset(table[in_order(list(table))], sources, tuple(findings))
