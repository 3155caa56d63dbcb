"""A tidy table, with where each row came from and what was found in it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Ints, Mask
from ..asphalt.mix import Cases
from ..glossary import QUANTITIES, in_order, label, quantity
from .choices import Choices
from .column_names import unit_named
from .findings import Finding
from .mixes import is_incidental
from .numbers import as_text
from .sources import Source

File = tuple[str, bytes]  # a name and its content

_MOST_NAMED = 3
_MOST_UNCOPIED = 50  # columns


@dataclass(frozen=True, eq=False)
class NamedTable:
    """A table that never was a file, such as typed readings or a tested mix from another page."""

    name: str
    table: pd.DataFrame

    @cached_property
    def digest(self) -> bytes:
        """The same for tables with the same values, as a file's content is."""
        return hashlib.sha256(pd.util.hash_pandas_object(self.table, index=False).to_numpy().tobytes()).digest()


@dataclass(frozen=True)
class Exclusion:
    """Rows that are set aside, and can be brought back."""

    what: str
    reason: str
    rows: Ints
    is_automatic: bool = False  # made by screening, and not by the user


@dataclass(frozen=True, eq=False)
class Dataset:
    """A tidy table in the engine's units, with its findings, and what is needed to read it again."""

    table: pd.DataFrame
    sources: tuple[Source, ...]
    findings: tuple[Finding, ...]
    exclusions: tuple[Exclusion, ...] = ()
    files: tuple[File, ...] = ()
    tables: tuple[NamedTable, ...] = ()  # read after the files
    choices: Choices = field(default_factory=Choices)
    sheet_names: tuple[str, ...] = ()  # of all the workbooks, read or not
    title: str = ""  # its name in a project
    id: str = ""  # its identity in a project

    @property
    def given_names(self) -> list[str]:
        """The names of the files, and then of the tables, that it was read from."""
        return [name for name, _ in self.files] + [each.name for each in self.tables]

    @property
    def name(self) -> str:
        """Its title in a project, or else what it was read from."""
        if self.title:
            return self.title
        names = self.given_names or [source.name for source in self.sources]
        return ", ".join(names) if len(names) <= _MOST_NAMED else f"{names[0]} and {len(names) - 1} more files"

    @cached_property
    def simulated(self) -> bool:
        """Whether any row is marked as simulated."""
        marks = self.table["simulated"].unique() if "simulated" in self.table else []
        return any(str(mark).casefold() in ("true", "yes", "1") for mark in marks)

    @cached_property
    def usable(self) -> Mask:
        """The rows that have no error, and are not left out."""
        usable = np.ones(len(self.table), dtype=bool)
        for rows in (*(each.rows for each in self.exclusions), *(each.rows for each in self.errors)):
            usable[rows] = False
        return usable

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever the usable rows do."""
        digest = hashlib.sha256()
        for name, column in self.table[self.usable].items():
            if column.dtype.kind == "f":
                cells = column.fillna(np.inf).to_numpy("<f8").tobytes()
            else:
                cells = column.str.cat(sep="\n", na_rep="").encode()
            digest.update(name.encode() + cells)
        return digest.hexdigest()[:16]

    @property
    def errors(self) -> list[Finding]:
        """The findings whose rows cannot be used."""
        return [finding for finding in self.findings if finding.severity == "error"]

    @cached_property
    def cases(self) -> Cases:
        """A case a row. Unusable rows are blank, so nothing is ever worked out from them."""
        table = self.table.assign(**self._under_own_headers())
        return Cases.from_table(table if self.usable.all() else table.where(pd.Series(self.usable), axis=0))

    def _under_own_headers(self) -> dict[str, pd.Series]:
        """A stored model may know a column such as "Stability (lbf)" only by that header, and in that unit."""
        columns = {}
        for source in self.sources:
            for name, reading in source.columns.items():
                if is_incidental(name) and name in self.table and reading.header not in self.table:
                    unit = unit_named(reading.unit, quantity(name).units) or quantity(name).unit()
                    columns[reading.header] = unit.from_internal(self.table[name])
        return {header: values for header, values in columns.items() if header not in QUANTITIES}

    def with_findings(self, more: Iterable[Finding]) -> "Dataset":
        """With these findings after its own."""
        return replace(self, findings=(*self.findings, *more))

    def excluding(self, what: str, reason: str, rows: Ints, is_automatic: bool = False) -> "Dataset":
        """With these rows left out. `what` names them for the user."""
        return replace(self, exclusions=(*self.exclusions, Exclusion(what, reason, rows, is_automatic)))

    def restoring(self, exclusion: Exclusion) -> "Dataset":
        """Without this exclusion."""
        return replace(self, exclusions=tuple(each for each in self.exclusions if each is not exclusion))

    def locate(self, finding: Finding) -> tuple[str, str]:
        """A finding's cells and its column's header, as they stand in the user's own files."""
        holders = [source for source in self.sources if finding.column in source.columns]
        places = _places(holders, finding) or _places(self.sources, finding)
        named = [f"{source.name} {place}" if len(self.sources) > 1 else place for source, place in places]
        cells = "; ".join(named[:_MOST_NAMED])
        if len(named) > _MOST_NAMED:
            cells += f" and {len(named) - _MOST_NAMED} more files"
        if not holders:
            return cells, label(finding.column)
        holder = next((source for source, _ in places if source in holders), holders[0])
        return cells, holder.columns[finding.column].header

    def describe(self, finding: Finding) -> str:
        """A finding in one line, with its severity and its place in the user's files."""
        rows, header = self.locate(finding)
        place = ", ".join(filter(None, [rows, header]))
        return f"{finding.severity}: {place}: {finding.message}" if place else f"{finding.severity}: {finding.message}"


def _places(sources: Iterable[Source], finding: Finding) -> list[tuple[Source, str]]:
    return [(source, place) for source in sources if (place := source.place(finding.rows, finding.column))]


def table_of(columns: dict[str, Any]) -> pd.DataFrame:
    """Columns as a table, without copying them. A wide one is copied, or pandas would warn that it is fragmented."""
    return pd.DataFrame(columns, copy=len(columns) > _MOST_UNCOPIED)


def with_columns_in_order(table: pd.DataFrame) -> pd.DataFrame:
    """In the product's own order."""
    return table_of({name: table[name] for name in in_order(list(table))})


def stack(datasets: list[Dataset]) -> Dataset:
    """One table under another."""
    if len(datasets) == 1:
        return replace(datasets[0], table=with_columns_in_order(datasets[0].table))
    starts = np.cumsum([0, *(len(dataset.table) for dataset in datasets)])
    table = pd.concat([dataset.table for dataset in datasets], ignore_index=True)
    for name in table.columns[table.dtypes == object]:  # noqa: E721 - numbers in one file and text in another
        table[name] = table[name].map(as_text, na_action="ignore").astype(str)
    placed = list(zip(datasets, starts, strict=False))
    findings = [replace(each, rows=each.rows + start) for dataset, start in placed for each in dataset.findings]
    sources = [replace(each, rows=each.rows + start) for dataset, start in placed for each in dataset.sources]
    return Dataset(table[in_order(list(table))], tuple(sources), tuple(findings))
