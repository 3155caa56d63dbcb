"""The last digits of a target, which a population finds slowly and Newton's method finds at once."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats

_NUDGE = 1e-6  # of each variable's range


def onto_aims(problem: Callable[[Floats], tuple[Floats, Floats]], points: Floats, low: Floats, high: Floats) -> Floats:
    """Move each point by the shortest steps toward no miss, and keep the best that is still feasible.

    `problem` takes (points, candidates, variables), and gives misses as (points, candidates, aims) and violations.
    """
    width = high - low
    nudges = np.vstack([np.zeros(len(width)), _NUDGE * np.diag(width)])
    best, best_miss = points.copy(), np.full(len(points), np.inf)
    for _ in range(5):
        misses, violation = problem(points[:, None] + nudges)
        better = (violation[:, 0] <= 0) & ((miss := np.abs(misses[:, 0]).max(axis=1)) < best_miss)
        best[better], best_miss[better] = points[better], miss[better]
        if best_miss.max() < 1e-7:
            break
        movable = np.minimum(points - low, high - points) > 1e-3 * width
        slopes = (misses[:, 1:] - misses[:, :1]) / _NUDGE * movable[..., None]
        points = np.clip(points - width * (misses[:, :1] @ np.linalg.pinv(slopes, 1e-3))[:, 0], low, high)
    return best
