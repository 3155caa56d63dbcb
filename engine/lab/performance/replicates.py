"""Sets of replicates: their statistics, and the specimens that do not belong with the rest."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...asphalt.specifications.specification import Limit
from .scatter import chance_within, scatter_of
from .series import BINDER, judged_values, numbers_of

# A sound specimen is this far from the others, on one side, once in a hundred. It is a judgement.
_RARE = 0.01


class Stray(NamedTuple):
    """A replicate that is too far from the others at its binder content."""

    row: str
    name: str  # of the result
    value: float
    others: float  # their mean
    is_of_pair: bool  # either of the two may then be the bad one


def find_strays(specimens: pd.DataFrame, name: str, limits: Iterable[Limit] = ()) -> list[Stray]:
    """In each set, the specimen furthest from the rest, if their scatter cannot explain it. Rows go by their index."""
    values = judged_values(specimens, name, limits)
    values = values[np.isfinite(values) & (values > 0)]
    contents = numbers_of(specimens, BINDER).round(2)[values.index]
    sets = [each for _, each in values.groupby(contents, dropna=False) if len(each) > 1]
    strays = []
    for own in sets:
        logs = np.log(own.to_numpy())
        furthest = int(np.argmax(np.abs(logs - logs.mean())))
        value = float(own.iloc[furthest])
        rest = np.delete(own.to_numpy(), furthest)
        scatter = scatter_of([rest, *(each.to_numpy() for each in sets if each is not own)])
        below = chance_within(math.exp(np.log(rest).mean()), Limit(name, high=value), scatter, 1 + 1 / len(rest))
        if min(below, 1 - below) >= _RARE:
            continue
        strays.append(Stray(own.index[furthest], name, value, float(rest.mean()), len(own) == 2))
        if len(own) == 2:
            strays.append(Stray(own.index[1 - furthest], name, float(rest[0]), value, True))
    return strays


def set_statistics(specimens: pd.DataFrame, name: str, limits: Iterable[Limit] = ()) -> pd.DataFrame:
    """By binder content: the `count`, the `mean`, and `cv_pct`, the coefficient of variation."""
    sets = judged_values(specimens, name, limits).groupby(numbers_of(specimens, BINDER).round(2), dropna=False)
    rows = {}
    for content, values in sets:
        known = values.dropna().to_numpy()
        has_scatter = len(known) > 1 and np.isfinite(known).all() and known.mean() != 0
        if len(known):
            scatter = 100 * known.std(ddof=1) / abs(known.mean()) if has_scatter else math.nan
            rows[content] = (len(known), known.mean(), scatter)
    return pd.DataFrame(list(rows.values()), list(rows), ["count", "mean", "cv_pct"])
