"""What the spacing of an input's values can support: how much bending, and where none can be known."""

from collections.abc import Callable, Sequence

import numpy as np

from ..arrays import Floats

_BINS = 20  # values in the same twentieth of the range count as one
_MOST_VARIANCE = 2.0  # of a curve between the values, in multiples of that of one value
_MOST_DOUBLINGS = 6
_CHANCE = 0.05  # a gap that evenly scattered points would leave more often than this is only their scatter


def supported_degree(values: Floats, most: int) -> int:
    """The highest degree of polynomial, up to `most`, that these values pin down over the whole of their range.

    Three evenly spaced values fix a parabola. If two of them nearly coincide, the slight difference between those
    two decides how far it swings on the way to the third, and only a line is fixed. The test is the variance of
    the least-squares curve, which is the leverage of a point between the values.
    """
    distinct = np.unique(values)
    if len(distinct) < 2:
        return 0
    scaled = (distinct - distinct[0]) / np.ptp(distinct)
    bin_of = np.unique(np.round(scaled * _BINS), return_inverse=True)[1]
    places = np.bincount(bin_of, scaled) / np.bincount(bin_of)
    for degree in range(min(most, len(places) - 1), 1, -1):
        weights = np.vander(np.linspace(0, 1, 41), degree + 1) @ np.linalg.pinv(np.vander(places, degree + 1))
        if np.square(weights).sum(axis=1).max() <= _MOST_VARIANCE:
            return degree
    return min(most, 1)


def wide_spacings(values: Floats, points: int, least_share: float) -> list[tuple[float, float]]:
    """Neighbouring values that lie more than `least_share` of the range apart, and too far apart to be chance.

    `points` is how many independent things were tested. Were they scattered evenly, each of the spacings between
    them would exceed a share s of their range with a probability of (1 - s)^(points - 2).
    """
    distinct = np.unique(values)
    if len(distinct) < 2:
        return []
    shares = np.diff(distinct) / np.ptp(distinct)
    chances = (points - 1) * (1 - shares) ** max(points - 2, 1)
    wide = np.flatnonzero((shares > least_share) & (chances < _CHANCE))
    return [(float(distinct[place]), float(distinct[place + 1])) for place in wide]


def straight_across(
    function: Callable[[Floats], Floats], inputs: Floats, gaps: Sequence[tuple[int, float, float]]
) -> Floats:
    """The function of (rows, inputs), but interpolated linearly across each gap, which is (column, low, high).

    The function is never asked for a value within a gap. The result is straight along each of the first few gaps,
    wherever the other inputs are. Each of those may double the work, so any further gaps are crossed on a simplex.
    """
    return _multilinear(
        lambda corners: _on_simplex(function, corners, gaps[_MOST_DOUBLINGS:]), inputs, gaps[:_MOST_DOUBLINGS]
    )


def _multilinear(
    function: Callable[[Floats], Floats], inputs: Floats, gaps: Sequence[tuple[int, float, float]]
) -> Floats:
    corners = inputs.copy()
    rows = np.arange(len(inputs))  # that each corner belongs to
    weights = np.ones(len(inputs))
    for column, low, high in gaps:
        within = np.flatnonzero((low < corners[:, column]) & (corners[:, column] < high))
        share = (corners[within, column] - low) / (high - low)
        far_corners = corners[within]
        far_corners[:, column] = high
        far_weights = weights[within] * share
        corners[within, column] = low
        weights[within] *= 1 - share
        corners = np.vstack([corners, far_corners])
        rows = np.concatenate([rows, rows[within]])
        weights = np.concatenate([weights, far_weights])
    return np.bincount(rows, weights * function(corners), len(inputs)).astype(float)


def _on_simplex(
    function: Callable[[Floats], Floats], inputs: Floats, gaps: Sequence[tuple[int, float, float]]
) -> Floats:
    """By Kuhn's triangulation, which takes one more corner for each gap and not twice as many."""
    if not gaps:
        return function(inputs)
    columns, _, highs = (np.array(each) for each in zip(*gaps, strict=True))
    corner = inputs.copy()
    shares = np.zeros((len(inputs), len(gaps)))  # how far across each gap a row lies, and 0 if it is not in it
    for place, (column, low, high) in enumerate(gaps):
        is_within = (low < inputs[:, column]) & (inputs[:, column] < high)
        shares[is_within, place] = (inputs[is_within, column] - low) / (high - low)
        corner[is_within, column] = low
    at_corner = function(corner)
    result = at_corner.copy()
    # Each row crosses its gaps one at a time, starting with the one that it is farthest across.
    for crossed in np.argsort(-shares, axis=1).T:
        share = shares[np.arange(len(inputs)), crossed]
        rows = np.flatnonzero(share)
        if not len(rows):
            break
        corner[rows, columns[crossed[rows]]] = highs[crossed[rows]]
        at_next = function(corner[rows])
        result[rows] += share[rows] * (at_next - at_corner[rows])
        at_corner[rows] = at_next
    return result
