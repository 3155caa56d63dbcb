"""A table of job-mix formulas: against a specification, and with their moduli."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..asphalt.bailey import Packing, packing_of
from ..asphalt.specifications.checks import check, size_of
from ..asphalt.specifications.specification import Specification
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import mix_names, recipe_numbers
from ..glossary import label
from ..learning.model import Model
from ..learning.next_tests import worth_testing
from ..learning.prediction import predict_table, with_load


def check_table(dataset: Dataset, specification: Specification, esals_million: float) -> pd.DataFrame:
    """A row a rule and recipe. A recipe is judged once, however many readings repeat it."""
    checks = _check_recipes(dataset, specification, esals_million)
    row = checks.pop("row").to_numpy()
    checks.insert(0, "mix_id", mix_names(dataset.table).to_numpy()[row])
    if "specimen_id" in dataset.table:
        checks.insert(checks.shape[1], "specimen_id", dataset.table["specimen_id"].to_numpy()[row])
    checks.loc[~dataset.usable[row], "note"] = "The row has an error, so it was not judged"
    return checks.assign(simulated="true") if dataset.simulated else checks


def _check_recipes(dataset: Dataset, specification: Specification, esals_million: float) -> pd.DataFrame:
    """As `check` gives it, but with `row`: the row of the data set that stood for the recipe."""
    usable_first = np.argsort(~dataset.usable, kind="stable")
    _, first_of_each_recipe = np.unique(recipe_numbers(dataset.table)[usable_first], return_index=True)
    rows = usable_first[first_of_each_recipe]
    rows = rows[dataset.table.iloc[rows].notna().any(axis=1)]  # a DataFrame keeps its blank rows
    checks = check(dataset.cases.take(rows), specification, esals_million)
    checks["row"] = rows[checks.pop("mix")]
    return checks


def packings(dataset: Dataset, specification: Specification, most: int = 100) -> dict[str, Packing]:
    """The Bailey ratios of the first `most` mixes, leaving out those whose size is not settled."""
    firsts = mix_names(dataset.table)[dataset.usable].drop_duplicates().head(most)
    mixes = {name: dataset.cases.take(np.array([row])) for row, name in firsts.items()}
    return {
        name: packing_of(mix.mix.gradation, size.nmas_mm)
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
    recipes = recipe_numbers(dataset.table)
    checks = _check_recipes(dataset, specification, esals_million)
    checks["recipe"] = recipes[checks["row"]]
    failed = checks[~checks["passed"].fillna(True)].drop_duplicates(["recipe", "rule"])
    failures = "✗ " + failed["rule"].map(label).astype(str).groupby(failed["recipe"]).agg(", ".join).astype(str)
    others = checks["passed"].notna().groupby(checks["recipe"]).all().map({True: "✓ Pass", False: "? Not all judged"})
    return pd.Series(recipes, dataset.table.index).map(failures.combine_first(others))
