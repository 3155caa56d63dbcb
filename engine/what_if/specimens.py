"""Rows that are judged together: a recipe's repeats, and the replicate specimens of one binder content."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt.mix import Cases
from ..data.dataset import Dataset
from ..data.mixes import WITH_COMPACTION, number_rows, recipe_columns, recipe_numbers

_REPLICATE_GAP = 1.5  # points of air voids. Across a wider gap, specimens were compacted to different targets.
_BY_SPECIMEN = (*WITH_COMPACTION, "gmm", "gse")


def set_numbers(dataset: Dataset) -> Ints:
    """Each row's set, counted from 0 in order of appearance. A set is one mix at one binder content."""
    table = dataset.table
    recipes = recipe_numbers(table)
    lists_specimens = "specimen_id" in table or {"mix_id", "gmb"} <= set(table)
    if not lists_specimens or "pb_pct" not in table:
        return recipes
    materials = [name for name in ("mix_id", *recipe_columns(table)) if name in table and name not in _BY_SPECIMEN]
    rows = pd.DataFrame({"materials": number_rows(table, materials), "voids": dataset.cases["va_pct"]})
    rows = rows[dataset.usable & table["pb_pct"].notna().to_numpy()].sort_values(["materials", "voids"])
    starts_a_set = rows["materials"].diff().ne(0) | (rows["voids"].diff() > _REPLICATE_GAP)
    # A row that cannot be pooled goes with any other of its recipe that can, or else its recipe stands alone.
    pooled = starts_a_set.cumsum().reindex(range(len(table))).groupby(recipes).transform("first")
    return pd.factorize(np.where(pooled.isna(), -1 - recipes, pooled))[0]


def set_means(dataset: Dataset, sets: Ints, rows: Ints) -> Cases:
    """The cases in these rows, each with the mean results of the usable rows of its set."""

    def mean(values: Floats) -> Floats:
        means = pd.Series(np.where(dataset.usable, values, np.nan)).groupby(sets).mean()
        return means.to_numpy()[sets[rows]]

    cases = dataset.cases
    firsts = cases.take(rows)
    volumetrics = {name: mean(values) for name, values in cases.mix.volumetrics.items()}
    columns = {name: mean(values) for name, values in cases.columns.items()}
    return replace(firsts, mix=replace(firsts.mix, volumetrics=volumetrics), columns=columns)
