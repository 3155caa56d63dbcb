"""Constrained mean-variance mapping optimisation (Erlich, Venayagamoorthy and Nakawiro 2010), in batches.

Several independent runs advance together, and each makes a brood of children a generation, so the problem is
evaluated once a generation on one array. docs/methods.md states the schedule.

A pool is an array of (runs, candidates, variables + 2): each point scaled to [0, 1], then its objective and violation.
`share` is the fraction of the generations that have passed.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Numbers

# (runs, candidates, variables) -> objective and total constraint violation, each (runs, candidates)
Problem = Callable[[Floats], tuple[Floats, Floats]]

# A pool's last axis
_POINT = slice(None, -2)
_OBJECTIVE = -2
_VIOLATION = -1

_ARCHIVE = 32  # how many of its best points each run breeds from
_CROSSED = 0.75  # share of each brood made by crossover
_SLACK_ENDS = 0.4  # share of the run after which no violation is forgiven
# The shape scaling factor fs. As it rises, draws keep closer to the archive's mean.
_FIRST_SCALING = 0.5
_LAST_SCALING = 20.0


@dataclass(frozen=True)
class Solution:
    """The best point of each run."""

    points: Floats  # (runs, variables)
    objective: Floats  # (runs,)
    violation: Floats  # (runs,), zero where feasible
    history: Floats  # (generations, runs): the best objective so far, NaN until the run is feasible


def mapping(uniform: Numbers, mean: Numbers, shape_low: Numbers, shape_high: Numbers) -> Floats:
    """Bend a uniform draw on [0, 1] toward the mean. The larger the shapes, the closer it lands.

    In the symbols of Erlich et al. (2010), `bend` is h, and the two shapes are s1 and s2.
    """

    def bend(u: Numbers) -> Floats:
        return mean * (1 - np.exp(-u * shape_low)) + (1 - mean) * np.exp(-(1 - u) * shape_high)

    at_zero = bend(0.0)
    return bend(uniform) + (1 - bend(1.0) + at_zero) * uniform - at_zero


def _leaders(pool: Floats, count: int, slack: Numbers = 0.0) -> Floats:
    """Each run's best points. The penalty is exact: past the slack, any violation outweighs any objective."""
    unforgiven = np.maximum(pool[..., _VIOLATION] - slack, 0)
    order = np.lexsort((pool[..., _OBJECTIVE], unforgiven), axis=1)  # the last key sorts first
    each_run = np.arange(len(pool))[:, None]
    return pool[each_run, order[:, :count]]


class _Breeder:
    """Makes children from archives of points scaled to [0, 1], and remembers each variable's shape."""

    def __init__(self, rng: np.random.Generator, size: tuple[int, int, int]) -> None:
        runs, _, variables = size
        self.rng = rng
        self.size = size
        self.shape = np.ones((runs, 1, variables))
        self.remembered = np.ones((runs, 1, variables))

    def breed(self, archive: Floats, share: float) -> Floats:
        """A brood for each run, as (runs, brood, variables). Each run's archive has its best point first."""
        _, brood, _ = self.size
        children = self._mutate(archive, share)
        # Redrawing single variables cannot follow a slanted constraint. The swarm variant's crossover can.
        crossed = int(brood * _CROSSED)
        children[:, :crossed] = self._cross(archive, crossed)
        return np.clip(children, 0, 1)

    def _mutate(self, archive: Floats, share: float) -> Floats:
        """Copies of the best point, each with at least one variable redrawn."""
        chance = 0.3 - 0.2 * share  # that a variable is redrawn
        lots = self.rng.random(self.size)
        has_lowest_lot = lots == lots.min(axis=-1, keepdims=True)
        is_redrawn = (lots < chance) | has_lowest_lot
        return np.where(is_redrawn, self._draw(archive, share), archive[:, :1])

    def _cross(self, archive: Floats, count: int) -> Floats:
        """Of three points from the archive, the middling one moves in the direction from the poor to the good."""
        runs, archived, _ = archive.shape
        ranks = np.sort(self.rng.integers(archived, size=(3, runs, count)), axis=0)
        each_run = np.arange(runs)[:, None]
        good, middling, poor = archive[each_run, ranks]
        stride = self.rng.uniform(0.5, 2.0, (runs, count, 1))
        return middling + stride * (good - poor)

    def _draw(self, archive: Floats, share: float) -> Floats:
        """A new value of every variable for every child, through the mapping."""
        runs, brood, _ = self.size
        mean = archive.mean(axis=1, keepdims=True)
        variance = archive.var(axis=1, keepdims=True)
        scaling = _FIRST_SCALING + (_LAST_SCALING - _FIRST_SCALING) * share**2
        # s = -fs ln v. A variable with no variance keeps its last shape.
        new_shape = -scaling * np.log(np.maximum(variance, 1e-300))
        self.shape = np.where(variance > 0, new_shape, self.shape)
        # The other shape trails that one, so the mapping is lopsided. Each child takes a side at random.
        factor = self.rng.uniform(1.05, 1.45, mean.shape)
        self.remembered = np.where(self.shape > self.remembered, self.remembered * factor, self.remembered / factor)
        flip = self.rng.random((runs, brood, 1)) < 0.5
        shape_low = np.where(flip, self.shape, self.remembered)
        shape_high = np.where(flip, self.remembered, self.shape)
        return mapping(self.rng.random(self.size), mean, shape_low, shape_high)


def minimise(
    problem: Problem,
    low: Floats,
    high: Floats,
    runs: int = 1,
    generations: int = 300,
    brood: int = 48,
    seed: int = 0,
    on_generation: Callable[[float], None] = lambda share: None,
    starts: Floats | None = None,
    good_enough: float = -np.inf,
) -> Solution:
    """Minimise within bounds. `on_generation` gets the share done, and may raise to cancel.

    `starts`, as (runs, points, variables), take the place of some of the first brood's random points. The search ends
    early once any run has a feasible point whose objective is `good_enough`.
    """
    rng = np.random.default_rng(seed)
    size = (runs, brood, len(low))

    def evaluate(unit_points: Floats) -> Floats:
        """The pool of these points. One that the problem cannot evaluate ranks last."""
        costs = np.stack(problem(low + unit_points * (high - low)), axis=-1)
        costs[np.isnan(costs).any(axis=-1)] = np.inf
        return np.concatenate([unit_points, costs], axis=-1)

    breeder = _Breeder(rng, size)
    first = rng.random(size)
    if starts is not None:
        width = np.maximum(high - low, 1e-300)  # a fixed variable has none
        first[:, : starts.shape[1]] = np.clip((starts - low) / width, 0, 1)
    pool = evaluate(first)
    best = pool
    # The slack starts at a violation that a fifth of the first brood are within.
    violations = np.sort(pool[..., _VIOLATION], axis=1)
    first_slack = np.nan_to_num(violations[:, [brood // 5]], posinf=0)
    history = np.empty((generations, runs))
    for generation in range(generations):
        share = generation / generations
        on_generation(share)
        # Early on, small violations go unpunished, which keeps a run from settling on the first feasible point.
        slack = first_slack * max(0.0, 1 - share / _SLACK_ENDS) ** 6
        archive = _leaders(pool, _ARCHIVE, slack)
        children = evaluate(breeder.breed(archive[..., _POINT], share))
        pool = np.concatenate([archive, children], axis=1)
        best = _leaders(np.concatenate([best, children], axis=1), 1)
        is_feasible = best[:, 0, _VIOLATION] <= 0
        history[generation] = np.where(is_feasible, best[:, 0, _OBJECTIVE], np.nan)
        if (history[generation] <= good_enough).any():
            history = history[: generation + 1]
            break
    points = low + best[:, 0, _POINT] * (high - low)
    return Solution(points, best[:, 0, _OBJECTIVE], best[:, 0, _VIOLATION], history)


def descend(
    problem: Callable[[Floats, Ints], tuple[Floats, Floats]],
    points: Floats,
    moves: Callable[[Floats], Floats],
    steps: int = 30,
) -> Solution:
    """From each run's point, take the best of its moves until none is better. For problems on a grid.

    `moves` gives (runs, neighbours, variables), with the point itself first. `problem` is also told which runs
    those are, since a run that has stopped is not evaluated again.
    """
    points = points.copy()
    objective = np.empty(len(points))
    violation = np.empty(len(points))
    moving = np.arange(len(points))
    for _ in range(steps):
        near = moves(points[moving])
        objectives, violations = problem(near, moving)
        best = np.lexsort((objectives, violations), axis=1)[:, 0]  # the least violation, then the least objective
        each_best = (np.arange(len(moving)), best)
        points[moving] = near[each_best]
        objective[moving] = objectives[each_best]
        violation[moving] = violations[each_best]
        moving = moving[best != 0]
        if not len(moving):
            break
    return Solution(points, objective, violation, np.empty((0, len(points))))
