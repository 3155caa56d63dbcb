"""Inputs that would give the answer away."""

from itertools import combinations

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...glossary import label

_ALONE, _TOGETHER = 0.99, 0.9999  # a rank correlation, and the R² of a pair
_FEWEST, _MOST = 8, 5000  # rows


def restating(inputs: pd.DataFrame, target: Floats) -> dict[str, str]:
    """Why, for each input that merely restates the target, alone or with one other."""
    rows = np.flatnonzero(np.isfinite(target))
    rows = rows[:: 1 + len(rows) // _MOST]
    table, measured = inputs.iloc[rows], pd.Series(target[rows], inputs.index[rows])
    if measured.nunique() < _FEWEST:
        return {}
    ranks = table.assign(**{"": measured}).corr("spearman", _FEWEST)[""].drop("")
    found = dict.fromkeys(ranks.index[ranks.abs() >= _ALONE], "it rises and falls with the target exactly")
    rest = table.drop(columns=list(found)).assign(**{"": measured})
    for scale in (rest, np.log(rest.where(rest > 0))):
        r = scale.corr(min_periods=2 * _FEWEST)
        for one, other in combinations(rest.columns[:-1], 2):
            a, b, between = r.at[one, ""], r.at[other, ""], r.at[one, other]
            if abs(between) < 0.999 and (a * a + b * b - 2 * a * b * between) / (1 - between**2) >= _TOGETHER:
                stronger, weaker = (one, other) if abs(a) >= abs(b) else (other, one)
                found.setdefault(stronger, f"with {label(weaker)} it gives the target exactly")
    return found


def vary_within(columns: pd.DataFrame, groups: pd.Series) -> list[str]:
    """The columns that differ among specimens of one recipe. They are results, and are not known before the test."""
    repeated = groups.duplicated(keep=False)
    if not repeated.any() or columns.empty:
        return []
    varying = (columns[repeated].groupby(groups[repeated]).nunique() > 1).mean()
    return list(varying.index[varying > 0.5])
