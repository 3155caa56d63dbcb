"""The VMA of a blend that has not been batched, from the nearest batch of the same stockpiles.

The change from that batch starts as the Bailey method's rules of thumb, whose sizes are unconfirmed. They see only the
gradation, and miss what the shape and texture of each stockpile do. So each rule has a weight, and each stockpile an
effect of its own, and the differences among the laboratory's batches refine both by Bayesian linear regression.
"""

from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..methods.normal import NORMAL_90
from . import bailey
from .gradation import Gradation

# The change that raises VMA by one point: in % passing the primary control sieve, and in each ratio
_COARSE_GRADED = MappingProxyType({"primary": -4.0, "CA": 0.2, "FAc": -0.05, "FAf": -0.05})
_FINE_GRADED = MappingProxyType({"primary": 6.0, "CA": 0.35, "FAc": -0.05, "FAf": -0.05})
_MOST_FROM_ONE_RULE = 3.0  # points of VMA. A ratio runs away as its divisor nears zero.
# A rounder sand packs closer, so the rules fail where a move loses more fine aggregate angularity than this, in points.
SAME_ANGULARITY = 0.2

# These standard deviations are Mixwright's assumptions. No public data can test them.
_OF_A_RULES_WEIGHT = 0.5  # about a weight of 1
_OF_A_STOCKPILES_EFFECT = 0.04  # points of VMA for each point of its share
_OF_ONE_BATCH = 0.2  # points of VMA, between batches of one blend


class Blends(NamedTuple):
    """Some blends of one set of stockpiles."""

    shares: Floats  # (blends, stockpiles), in %
    gradation: Gradation

    def take(self, rows: Ints) -> "Blends":
        """The blends in these rows."""
        return Blends(self.shares[rows], self.gradation.take(rows))


class Estimate(NamedTuple):
    """VMA at design voids, in %, for each of some blends."""

    value: Floats
    deviation: Floats  # of what a batch of it would measure
    nearest: Ints  # the batch that it was estimated from

    @property
    def low(self) -> Floats:
        """The lower end of the 90% interval."""
        return self.value - NORMAL_90 * self.deviation

    @property
    def high(self) -> Floats:
        """The upper end of the 90% interval."""
        return self.value + NORMAL_90 * self.deviation


@dataclass(frozen=True)
class VmaEstimator:
    """What some batches say of the VMA of other blends."""

    batches: Blends
    vma_pct: Floats  # of each batch, at design voids
    nmas_mm: float
    weights: Floats  # of the rules, and then of the stockpiles
    covariance: Floats  # of the weights

    @classmethod
    def fitted(cls, batches: Blends, vma_pct: Floats, nmas_mm: float) -> "VmaEstimator":
        """From one batch or more. With one, the rules stand as they are published."""
        stockpile_count = batches.shares.shape[1]
        rule_count = len(_COARSE_GRADED)
        prior = np.repeat([1.0, 0.0], [rule_count, stockpile_count])
        prior_deviation = np.repeat([_OF_A_RULES_WEIGHT, _OF_A_STOCKPILES_EFFECT], [rule_count, stockpile_count])

        moves = _moves(batches.take(np.zeros(len(vma_pct), np.intp)), batches, nmas_mm)
        # The level is free, so only each batch's departure from the mean tells of the weights.
        moves -= moves.mean(axis=0)
        unexplained = vma_pct - vma_pct.mean() - moves @ prior
        covariance = np.linalg.inv(np.diag(prior_deviation**-2) + moves.T @ moves / _OF_ONE_BATCH**2)
        weights = prior + covariance @ moves.T @ unexplained / _OF_ONE_BATCH**2

        _, blend_of_batch = np.unique(batches.shares.round(2), axis=0, return_inverse=True)
        mean_of_blend = np.bincount(blend_of_batch, vma_pct) / np.bincount(blend_of_batch)
        return cls(batches, mean_of_blend[blend_of_batch], nmas_mm, weights, covariance)

    def at(self, blends: Blends) -> Estimate:
        """Each blend's VMA. A blend that was batched gets the mean of what its batches gave."""
        distances = np.linalg.norm(blends.shares[:, None] - self.batches.shares, axis=2)
        nearest = distances.argmin(axis=1)
        moves = _moves(self.batches.take(nearest), blends, self.nmas_mm)
        of_the_move = np.einsum("bi,ij,bj->b", moves, self.covariance, moves)
        deviation = np.sqrt(of_the_move + 2 * _OF_ONE_BATCH**2)  # the batch that was made errs, and so will the next
        return Estimate(self.vma_pct[nearest] + moves @ self.weights, deviation, nearest)


def _moves(start: Blends, end: Blends, nmas_mm: float) -> Floats:
    """Row for row: the points of VMA that each rule gives, and then the change in each stockpile's share."""
    primary_mm, coarse_below = bailey.control_sieves(nmas_mm)
    before = start.gradation.at(primary_mm)
    after = end.gradation.at(primary_mm)
    # A move from coarse-graded to fine-graded follows each set of rules for its own part of the way.
    finest = np.maximum(before, after)
    length = np.maximum(np.abs(after - before), 1e-9)
    part_that_is_fine = np.nan_to_num(np.clip((finest - coarse_below) / length, 0, 1))[:, None]
    if_coarse = _by_the_rules(start.gradation, end.gradation, nmas_mm, fine=False)
    if_fine = _by_the_rules(start.gradation, end.gradation, nmas_mm, fine=True)
    by_rule = (1 - part_that_is_fine) * if_coarse + part_that_is_fine * if_fine
    return np.hstack([by_rule.clip(-_MOST_FROM_ONE_RULE, _MOST_FROM_ONE_RULE), end.shares - start.shares])


def _by_the_rules(start: Gradation, end: Gradation, nmas_mm: float, fine: bool) -> Floats:
    """Points of VMA, as (moves, rules). A ratio that cannot be worked out gives none."""
    primary_mm = bailey.control_sieves(nmas_mm).primary_mm
    before = {"primary": start.at(primary_mm)} | bailey.ratios(start, nmas_mm, fine)
    after = {"primary": end.at(primary_mm)} | bailey.ratios(end, nmas_mm, fine)
    rules = _FINE_GRADED if fine else _COARSE_GRADED
    with np.errstate(invalid="ignore"):
        points = np.column_stack([(after[name] - before[name]) / for_a_point for name, for_a_point in rules.items()])
    return np.where(np.isfinite(points), points, 0.0)
