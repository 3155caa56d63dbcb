"""Which rows of a data set are about a tested material, counting those that its curve does not use."""

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...data.mixes import binder_rows
from .tested import Tested, TestedBinder


def rows_about(tested: Tested, everything: list[Tested], table: pd.DataFrame, names: pd.Series) -> Mask:
    """The material's own readings, and the rows of its name that were left out or have an error.

    One name has several curves if it was tested at several agings or voids. An unused row goes with the most alike.
    """
    name = names.loc[tested.table.index[0]]
    namesakes = [each for each in everything if names.loc[each.table.index[0]] == name]
    is_unused = (names == name).to_numpy(copy=True)
    for each in namesakes:
        is_unused[each.table.index] = False
    differences = np.array([_differences(table[is_unused], each) for each in namesakes])  # (namesakes, 4, rows)
    is_closest = np.ones((len(namesakes), is_unused.sum()), dtype=bool)
    # Each kind of difference only breaks the ties that the weightier ones have left.
    for difference in differences.swapaxes(0, 1):
        remaining = np.where(is_closest, difference, np.inf)
        is_closest &= remaining == remaining.min(axis=0)

    about = np.zeros(len(table), dtype=bool)
    about[is_unused] = is_closest[namesakes.index(tested)]
    about[tested.table.index] = True
    return about


def _differences(rows: pd.DataFrame, tested: Tested) -> Floats:
    """(4, rows): how each row differs from the material in kind, aging, voids and specimen, the weightiest first."""
    columns = ["aging", "va_pct", "specimen_id"]
    theirs = rows.reindex(columns=columns)
    own = tested.table.reindex(columns=columns)
    is_other_kind = binder_rows(rows) != isinstance(tested, TestedBinder)
    is_other_aging = ~theirs["aging"].isin(own["aging"])
    voids_apart = (theirs["va_pct"] - own["va_pct"].mean()).abs().fillna(np.inf)
    is_other_specimen = ~theirs["specimen_id"].isin(own["specimen_id"])
    return np.array([is_other_kind, is_other_aging, voids_apart, is_other_specimen], dtype=float)
