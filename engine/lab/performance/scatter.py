"""How replicates scatter, and what that means for passing a limit.

Two or three replicates say little of their own scatter, and one says nothing. So it is pooled over the binder
contents, and with the scatter that these tests usually have. Results scatter in proportion to their size, so the work
is in logarithms, where a standard deviation is close to a coefficient of variation.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...asphalt.specifications.specification import Limit

USUAL_SCATTER = 0.175  # the middle of the 10 to 25% by which IDEAL-CT replicates scatter
_USUAL_DEGREES = 4  # the usual scatter counts for as much as five replicates: a judgement


class Scatter(NamedTuple):
    """The standard deviation of the natural logarithm of one specimen's result, and its degrees of freedom."""

    deviation: float
    degrees: int


def scatter_of(sets: Iterable[Floats]) -> Scatter:
    """The scatter within sets of replicates, pooled with the usual scatter."""
    squares = _USUAL_DEGREES * USUAL_SCATTER**2
    degrees = _USUAL_DEGREES
    for values in sets:
        logs = np.log(values[np.isfinite(values) & (values > 0)])
        if len(logs) > 1:
            squares += float(((logs - logs.mean()) ** 2).sum())
            degrees += len(logs) - 1
    return Scatter(math.sqrt(squares / degrees), degrees)


def chance_within(mean: float, limit: Limit, scatter: Scatter, variance: float) -> float:
    """The chance, by Student's t, that a new mean is within the limit. NaN for a result that is not positive.

    `variance` is that of the new mean less the known one, as a multiple of one specimen's.
    """
    from scipy.special import stdtr

    if mean <= 0:
        return math.nan

    def chance_below(bound: float) -> float:
        if bound <= 0:
            return 0.0
        return float(stdtr(scatter.degrees, math.log(bound / mean) / (scatter.deviation * math.sqrt(variance))))

    return chance_below(limit.high) - chance_below(limit.low)
