"""The minimum-volume enclosing ellipsoid, by Khachiyan's method with away steps.

Khachiyan (1996) lifts each point by appending a 1, and gives it a weight. The weights sum to 1, and the points that
have any are the support. With X the weighted sum of q q' over the lifted points q, a point's leverage is q' inv(X) q,
which grows with its distance from the centre. The ellipsoid is the smallest when no leverage exceeds the length of q,
called `size` here. The away steps are from Todd and Yildirim (2007), and the start from Kumar and Yildirim (2005).
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Numbers

_MOST_ROUNDS = 1000
_ROUNDING_ALLOWANCE = 1e-7  # keeps support points inside after they have been rounded in a file


@dataclass(frozen=True)
class Ellipsoid:
    """The points centre + axes @ u with |u| <= 1. The A of Ghasemi et al. (2019) is inv(axes @ axes.T)."""

    centre: Floats  # (dimensions,)
    axes: Floats  # (dimensions, dimensions)

    @cached_property
    def _to_ball(self) -> Floats:
        return np.linalg.inv(self.axes).T

    @property
    def reach(self) -> Floats:
        """Half the width of the bounding box."""
        return np.linalg.norm(self.axes, axis=1)

    @property
    def log_volume(self) -> float:
        """The natural log of the volume: that of the unit ball, times the determinant of the axes."""
        half = len(self.centre) / 2
        _, log_determinant = np.linalg.slogdet(self.axes)
        return float(log_determinant + half * math.log(math.pi) - math.lgamma(half + 1))

    def distance(self, points: Floats) -> Floats:
        """0 at the centre and 1 on the surface: the factor by which the ellipsoid must grow to reach each point."""
        in_ball = (points - self.centre) @ self._to_ball
        return np.sqrt(np.einsum("...i,...i", in_ball, in_ball))

    def shadow(self, dimensions: list[int]) -> "Ellipsoid":
        """The projection on some of the coordinates."""
        axes = self.axes[dimensions]
        return Ellipsoid(self.centre[dimensions], np.linalg.cholesky(axes @ axes.T))


def _leverages(lifted: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """inv(X), and each point's leverage."""
    inverse = np.linalg.inv((lifted.T * weights) @ lifted)
    return inverse, np.einsum("ij,ij->i", lifted @ inverse, lifted)


def _ascend(lifted: Floats, weights: Floats, tolerance: float, steps: int) -> Floats:
    """Move weight to the farthest point, or away from the nearest that has any, with rank-one updates."""
    size = lifted.shape[1]
    inverse, leverages = _leverages(lifted, weights)
    for _ in range(steps):
        farthest = leverages.argmax()
        nearest = np.where(weights > 0, leverages, np.inf).argmin()
        excess = leverages[farthest] - size
        shortfall = size - leverages[nearest]
        if max(excess, shortfall) <= tolerance * size:
            break
        point = farthest if excess >= shortfall else nearest
        leverage = leverages[point]
        # A step is the share of all the weight that moves to the point. An away step is negative.
        best_step = (leverage - size) / (size * max(leverage - 1, 1e-12))
        emptying_step = -weights[point] / (1 - weights[point])
        step = max(best_step, emptying_step)
        # The Sherman-Morrison formula updates the inverse and the leverages without inverting again.
        direction = inverse @ lifted[point]
        shrink = step / (1 - step + step * leverage)
        leverages = (leverages - shrink * (lifted @ direction) ** 2) / (1 - step)
        inverse = (inverse - shrink * direction[:, None] * direction) / (1 - step)
        weights = weights * (1 - step)
        weights[point] = 0.0 if step == emptying_step else weights[point] + step
    return weights


def _polish(lifted: Floats, weights: Floats) -> Floats:
    """Newton steps on the support's weights. Khachiyan's steps find the support quickly, but settle it slowly."""
    size = lifted.shape[1]
    weights = weights.copy()
    for _ in range(4 * size):
        support = np.flatnonzero(weights)
        points = lifted[support]
        held = weights[support]
        # q' inv(X) r for each pair of points. The diagonal holds the leverages, and the squares are the Hessian.
        products = points @ np.linalg.solve((points.T * held) @ points, points.T)
        gradient = np.diag(products) - size
        step = np.linalg.solve(products**2 + 1e-8 * np.eye(len(support)), gradient)
        gain = step @ gradient
        if gain < 1e-16:
            break
        # The log determinant is self-concordant, so this damped step cannot overshoot. It stops where a weight ends.
        room = held / np.maximum(-step, 1e-300)
        length = min(1 / (1 + np.sqrt(gain)), room.min())
        held = np.where(room <= length, 0, held + length * step)
        weights[support] = held / held.sum()
    return weights


def first_support(points: Floats) -> list[int]:
    """The two extreme points along each of a set of orthogonal directions: few, and they span the space."""
    remainder = points  # what is left of each point, once the directions so far are taken out
    support = []
    for _ in range(points.shape[1]):
        squared_lengths = np.einsum("ij,ij->i", remainder, remainder)
        along = remainder @ remainder[squared_lengths.argmax()]
        highest = int(along.argmax())
        lowest = int(along.argmin())
        support += [highest, lowest]
        chord = remainder[highest] - remainder[lowest]
        remainder = remainder - np.outer(remainder @ chord, chord) / (chord @ chord)
    return support


def _enclose_full_rank(points: Floats, tolerance: float) -> Ellipsoid:
    """The smallest ellipsoid around points that are flat in no direction."""
    lifted = np.column_stack([points, np.ones(len(points))])
    size = lifted.shape[1]
    weights = np.bincount(first_support(points), minlength=len(points)) / (2 * points.shape[1])
    for _ in range(_MOST_ROUNDS):
        _, leverages = _leverages(lifted, weights)
        if leverages.max() <= size * (1 + tolerance):
            break
        # Interior points never gain weight, so each round works on the support and the farthest few.
        farthest_few = np.argsort(leverages)[-8 * size :]
        active = np.union1d(np.flatnonzero(weights), farthest_few)
        ascended = _ascend(lifted[active], weights[active], tolerance / 2, steps=2 * size)
        weights[active] = _polish(lifted[active], ascended)
    centre = weights @ points
    offsets = points - centre
    covariance = (offsets.T * weights) @ offsets
    # The weighted covariance gives the shape, which then grows to reach the farthest point.
    scatter = Ellipsoid(centre, np.linalg.cholesky(covariance))
    return Ellipsoid(centre, scatter.axes * scatter.distance(points).max())


def enclose(points: Floats, thickness: Numbers = 1e-9, tolerance: float = 1e-6) -> Ellipsoid:
    """The smallest ellipsoid around (points, dimensions) that is nowhere thinner than `thickness`.

    It is fitted in the points' own affine subspace. Directions in which they are flat, or nearly so, then get the
    thickness, which is one figure or one for each coordinate. Every point is inside, whatever the tolerance.
    """
    dimensions = points.shape[1]
    thickness = np.broadcast_to(thickness, dimensions)
    mean = points.mean(axis=0)
    offsets = (points - mean) / thickness  # in these units, the thinnest radius allowed is 1
    whitened, spreads, directions = np.linalg.svd(offsets, full_matrices=False)
    least_spread = max(1e-9 * spreads[0], 1e-4)  # any less is rounding error, or far within the thickness
    rank = int((spreads > least_spread).sum())
    centre = np.zeros(dimensions)
    axes = np.zeros((dimensions, dimensions))
    if rank:
        within = _enclose_full_rank(whitened[:, :rank], tolerance)
        embedding = directions[:rank].T * spreads[:rank]  # from the subspace back to all the coordinates
        centre = embedding @ within.centre
        axes[:, :rank] = embedding @ within.axes
    rotation, radii, _ = np.linalg.svd(axes)
    thick = Ellipsoid(mean + centre * thickness, thickness[:, None] * rotation * np.maximum(radii, 1.0))
    growth = max(1.0, thick.distance(points).max())
    return Ellipsoid(thick.centre, thick.axes * growth * (1 + _ROUNDING_ALLOWANCE))
