"""Which rows of a table are specimens of one blend. A binder series is one mix, whether or not the table names it."""

import re

import numpy as np
import pandas as pd

from ...arrays import Ints
from ...data.dataset import Dataset
from ...data.materials import OF_THE_SPECIMEN
from ...data.mixes import number_rows, recipe_columns
from ...data.numbers import as_text
from ...errors import InputError
from ...glossary import quantity, sieve_opening
from .reduction import binder_contents

UNNAMED = "Unnamed"
MOST_MIXES = 500
SAME_GRADATION_PCT = 3.0  # on every sieve, as for the materials of a data set
_NAMES_A_BATCH = re.compile(r"(?i)(trial|batch|blend|trial (batch|blend))( (id|name|no\.?|number))?")


def blends_in(dataset: Dataset) -> dict[str, pd.DataFrame]:
    """Each mix's usable rows, under its name. Rows with no name are one mix if they differ only in binder content."""
    table = dataset.table
    if "pb_pct" not in table or table["pb_pct"].isna().all():
        raise InputError(f"{dataset.name} gives no binder content. Add a column for it, headed Binder content or Pb.")
    return _grouped(dataset, table, _mix_names(table))


def batches_in(dataset: Dataset) -> dict[str, pd.DataFrame]:
    """As `blends_in`, for trial batches. A column such as Batch names them, and they need no binder content."""
    table = dataset.table.assign(pb_pct=dataset.table.get("pb_pct", np.nan))
    column = next((name for name in table if _NAMES_A_BATCH.fullmatch(name)), None)
    if column is None:
        return _grouped(dataset, table, _mix_names(table))
    names = table[column].ffill().map(as_text, na_action="ignore").astype(str)
    if table[column].dtype.kind == "f":
        names = f"{column.split()[0].capitalize()} " + names
    return _grouped(dataset, table.drop(columns=column), names)


def _mix_names(table: pd.DataFrame) -> pd.Series:
    return table["mix_id"] if "mix_id" in table else pd.Series(np.nan, table.index, dtype=str)


def _grouped(dataset: Dataset, table: pd.DataFrame, names: pd.Series) -> dict[str, pd.DataFrame]:
    is_unnamed = names.isna().to_numpy()
    if is_unnamed.any():
        unnamed = table[is_unnamed]
        names = names.fillna(
            pd.Series([f"{UNNAMED} {number + 1}" for number in _blend_numbers(unnamed)], unnamed.index)
        )
    if names.nunique() > MOST_MIXES:
        raise InputError(f"{dataset.name} holds {names.nunique():,} mixes. The limit is {MOST_MIXES:,}.")
    is_used = dataset.usable & table.notna().any(axis=1).to_numpy()
    groups = table[is_used].groupby(names[is_used], sort=False)
    return {str(name): rows.dropna(axis=1, how="all") for name, rows in groups}


def has_several_blends(rows: pd.DataFrame) -> bool:
    """Whether rows under one name differ in gradation by more than extractions of one blend do."""
    sieves = rows[[name for name in rows if sieve_opening(name)]]
    return bool((sieves.max() - sieves.min() > SAME_GRADATION_PCT).any())


def _blend_numbers(table: pd.DataFrame) -> Ints:
    materials = [name for name in recipe_columns(table) if name not in (*OF_THE_SPECIMEN, "pb_pct")]
    # What is typed once, beside a blend's first specimen, holds for those below it.
    described = table.assign(**table[materials].ffill().bfill())
    numbers = number_rows(described, materials)
    contents = pd.Series(binder_contents(table["pb_pct"].to_numpy(float)), table.index)
    others = [name for name in table if quantity(name).group == "Other"]
    settings = [name for name in others if _is_a_setting(table[name], numbers, contents)]
    return number_rows(described, [*materials, *settings])


def _is_a_setting(column: pd.Series, blends: Ints, contents: pd.Series) -> bool:
    """Whether a column tells series apart, as a binder's viscosity does, and is no result or count of replicates.

    Each of its values then runs unbroken over most of the binder contents of its blend.
    """
    if column.isna().any():
        return False
    by_value = contents.groupby([blends, column.to_numpy()])
    runs = (column.ne(column.shift()) | (np.diff(blends, prepend=-1) != 0)).sum()
    spanned = by_value.transform("nunique")
    spans_a_series = (spanned >= 2) & (2 * spanned > contents.groupby(blends).transform("nunique"))
    return bool(runs == by_value.ngroups and spans_a_series.all())
