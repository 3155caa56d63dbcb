"""The last digits of a target, which a population finds slowly and Newton's method finds at once."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats

_NUDGE = 1e-6  # of each variable's range
_AT_BOUND = 1e-3  # of each variable's range: one this near a bound is held still
_CLOSE_ENOUGH = 1e-7  # in the misses' own unit
_WEAK_DIRECTION = 1e-3  # singular values below this share of the largest would give wild steps
_MOST_STEPS = 5


def onto_aims(problem: Callable[[Floats], tuple[Floats, Floats]], points: Floats, low: Floats, high: Floats) -> Floats:
    """Move each point by the shortest steps toward no miss, and keep the best that is still feasible.

    `problem` takes (points, candidates, variables), and gives misses as (points, candidates, aims) and violations.
    """
    width = high - low
    # The point itself, and then the point with each variable nudged in turn
    nudges = np.vstack([np.zeros(len(width)), _NUDGE * np.diag(width)])
    best = points.copy()
    best_miss = np.full(len(points), np.inf)
    for _ in range(_MOST_STEPS):
        misses, violation = problem(points[:, None] + nudges)
        worst_miss = np.abs(misses[:, 0]).max(axis=1)
        is_feasible = violation[:, 0] <= 0
        better = is_feasible & (worst_miss < best_miss)
        best[better] = points[better]
        best_miss[better] = worst_miss[better]
        if best_miss.max() < _CLOSE_ENOUGH:
            break
        movable = np.minimum(points - low, high - points) > _AT_BOUND * width
        slopes = (misses[:, 1:] - misses[:, :1]) / _NUDGE * movable[..., None]  # (points, variables, aims)
        # Many steps would cancel the misses. The pseudo-inverse gives the shortest, in shares of each range.
        step = (misses[:, :1] @ np.linalg.pinv(slopes, _WEAK_DIRECTION))[:, 0]
        points = np.clip(points - width * step, low, high)
    return best
