"""A table of job-mix formulas: against a specification, and with their moduli."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..asphalt.bailey import Packing, packing_of
from ..asphalt.mix import Cases
from ..asphalt.specifications.checks import check, size_of
from ..asphalt.specifications.specification import Size, Specification
from ..asphalt.specifications.verdicts import BY_COMPACTION, FAILED, FROM_STOCKPILES, basis_named, tallies
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import mix_names
from ..glossary import label
from ..learning.model import Model
from ..learning.next_tests import worth_testing
from ..learning.prediction import predict_table, with_load
from .specimens import set_means, set_numbers, with_stone_contact, worked_out


def check_table(dataset: Dataset, specification: Specification, esals_million: float) -> pd.DataFrame:
    """A row a rule and recipe. Replicate specimens are judged on their means, apart from other binder contents."""
    dataset, _ = worked_out(dataset)
    sets = set_numbers(dataset)
    checks = _check_sets(dataset, sets, specification, esals_million)
    row = checks.pop("row").to_numpy()
    names = mix_names(dataset.table)
    checks.insert(0, "mix_id", names.to_numpy()[row])
    if "specimen_id" in dataset.table:
        specimens = dataset.table["specimen_id"].groupby(sets).agg(_listed)
        checks["specimen_id"] = specimens.to_numpy()[sets[row]]
    if "pb_pct" in dataset.table and (dataset.table["pb_pct"].groupby(names).nunique() > 1).any():
        checks["pb_pct"] = dataset.table["pb_pct"].to_numpy()[row]
    checks.loc[~dataset.usable[row], "note"] = "The row has an error, so it was not judged"
    return checks.assign(simulated="true") if dataset.simulated else checks


def _listed(specimens: pd.Series) -> str:
    return ", ".join(map(str, specimens.dropna().unique()))


def _check_sets(dataset: Dataset, sets: Ints, specification: Specification, esals_million: float) -> pd.DataFrame:
    """As `check` gives it, but with `row`: the row of the data set that stood for its set."""
    usable_first = np.argsort(~dataset.usable, kind="stable")
    _, first_of_each_set = np.unique(sets[usable_first], return_index=True)
    rows = usable_first[first_of_each_set]
    rows = rows[dataset.table.iloc[rows].notna().any(axis=1)]  # a DataFrame keeps its blank rows
    means = with_stone_contact(set_means(dataset, sets, rows), specification)
    checks = _check_by_basis(means, specification, esals_million)
    checks["row"] = rows[checks.pop("mix")]
    return checks


def _check_by_basis(cases: Cases, specification: Specification, esals_million: float) -> pd.DataFrame:
    """A table of designs says that its voids and VMA are assumed, or estimated from a trial batch."""
    if "vma_basis" not in cases.texts or not len(cases):
        return check(cases, specification, esals_million)
    bases = np.array([basis_named(text) for text in cases.texts["vma_basis"]])
    not_measured = {
        "measured": ((), ()),
        "estimated": ((*FROM_STOCKPILES, *BY_COMPACTION), ()),
        "assumed": (FROM_STOCKPILES, BY_COMPACTION),
    }
    parts = []
    for basis in np.unique(bases):
        places = np.flatnonzero(bases == basis)
        estimated, assumed = not_measured[basis]
        part = check(cases.take(places), specification, esals_million, estimated=estimated, assumed=assumed)
        parts.append(part.assign(mix=places[part["mix"]]))
    return pd.concat(parts).sort_values("mix", kind="stable", ignore_index=True)


def packings(dataset: Dataset, specification: Specification, most: int = 100) -> dict[str, tuple[Size, Packing]]:
    """The size and the Bailey ratios of the first `most` mixes, leaving out those whose size is not settled."""
    firsts = mix_names(dataset.table)[dataset.usable].drop_duplicates().head(most)
    mixes = {name: dataset.cases.take(np.array([row])) for row, name in firsts.items()}
    return {
        name: (size, packing_of(mix.mix.gradation, size.nmas_mm, specification.method))
        for name, mix in mixes.items()
        if (size := size_of(mix, specification))
    }


@dataclass(frozen=True)
class Screened:
    """A table of mixes, predicted and checked."""

    table: pd.DataFrame  # as `predict_table` gives it
    findings: list[Finding]
    verdicts: pd.Series  # on each row's own recipe
    to_test: list[str]

    def reasons(self) -> pd.Series:
        """Each row's errors as one text, which is empty for a sound row."""
        reasons = np.full(len(self.table), "", dtype=object)
        for finding in self.findings:
            if finding.severity == "error":
                name = label(finding.column)
                reasons[finding.rows] += (
                    f" {finding.message}" if name in finding.message else f" {name}: {finding.message}"
                )
        return pd.Series(reasons, self.table.index, str).str.strip()


def screen_mixes(
    model: Model[Any], dataset: Dataset, specification: Specification, esals_million: float, load: tuple[float, ...]
) -> Screened:
    """Predict and check every row. `load` is the temperature and frequency for a table that has none."""
    names = mix_names(dataset.table)
    dataset = with_load(dataset, *load)
    table, findings = predict_table(model, dataset)
    to_test = list(dict.fromkeys(names.iloc[worth_testing(model, dataset.cases)]))
    return Screened(table, [*dataset.findings, *findings], _verdicts(dataset, specification, esals_million), to_test)


def _verdicts(dataset: Dataset, specification: Specification, esals_million: float) -> pd.Series:
    """By recipe and not by name, since trial blends and specimens often share a name."""
    dataset, _ = worked_out(dataset)
    sets = set_numbers(dataset)
    checks = _check_sets(dataset, sets, specification, esals_million)
    checks["set"] = sets[checks["row"]]
    failed = checks[checks["verdict"] == FAILED]
    failures = "✗ " + failed["rule"].map(label).astype(str).groupby(failed["set"]).agg(", ".join).astype(str)
    others = pd.Series(
        {
            number: counts.text if counts.not_judged else f"✓ {counts.text}"
            for number, counts in tallies(checks, "set").items()
        },
        dtype=str,
    )
    return pd.Series(sets, dataset.table.index).map(failures.combine_first(others))
