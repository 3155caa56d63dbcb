"""Inputs that would give the answer away."""

from itertools import combinations

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...glossary import label

_ALONE = 0.99  # the rank correlation at which one input restates the target
_TOGETHER = 0.9999  # the R² at which a pair does
_FEWEST = 8  # rows, below which a correlation may be chance
_MOST = 5000  # rows, beyond which a sample is enough
_TARGET = ""  # the target's column beside the inputs, under a name that none of them can have


def restating(inputs: pd.DataFrame, target: Floats) -> dict[str, str]:
    """Why, for each input that merely restates the target, alone or with one other."""
    rows = np.flatnonzero(np.isfinite(target))
    rows = rows[:: 1 + len(rows) // _MOST]
    table = inputs.iloc[rows]
    measured = pd.Series(target[rows], table.index)
    if measured.nunique() < _FEWEST:
        return {}
    ranks = table.assign(**{_TARGET: measured}).corr("spearman", _FEWEST)[_TARGET].drop(_TARGET)
    found = dict.fromkeys(ranks.index[ranks.abs() >= _ALONE], "it rises and falls with the target exactly")
    rest = table.drop(columns=list(found)).assign(**{_TARGET: measured})
    # A sum or a difference shows on the plain scale, and a product or a ratio in logs.
    for scale in (rest, np.log(rest.where(rest > 0))):
        correlations = scale.corr(min_periods=2 * _FEWEST)
        with_target = correlations[_TARGET]
        for one, other in combinations(rest.columns[:-1], 2):
            if _r2_of_pair(with_target[one], with_target[other], correlations.at[one, other]) >= _TOGETHER:
                stronger, weaker = (one, other) if abs(with_target[one]) >= abs(with_target[other]) else (other, one)
                found.setdefault(stronger, f"with {label(weaker)} it gives the target exactly")
    return found


def _r2_of_pair(first: float, second: float, between: float) -> float:
    """The R² of a regression on two inputs, from each one's correlation with the target and that between them."""
    if abs(between) >= 0.999:  # they are one input, and the formula divides by zero
        return 0.0
    return (first**2 + second**2 - 2 * first * second * between) / (1 - between**2)


def vary_within(columns: pd.DataFrame, groups: pd.Series) -> list[str]:
    """The columns that differ among specimens of one recipe. They are results, and are not known before the test."""
    repeated = groups.duplicated(keep=False)
    if not repeated.any() or columns.empty:
        return []
    varying = (columns[repeated].groupby(groups[repeated]).nunique() > 1).mean()
    return list(varying.index[varying > 0.5])
