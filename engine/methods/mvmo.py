"""Constrained mean-variance mapping optimisation (Erlich, Venayagamoorthy and Nakawiro 2010), in batches.

Several independent runs advance together, and each makes a brood of children a generation, so the problem is
evaluated once a generation on one array. docs/methods.md states the schedule.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Numbers

# (runs, candidates, variables) -> objective and total constraint violation, each (runs, candidates)
Problem = Callable[[Floats], tuple[Floats, Floats]]

_ARCHIVE = 32
_CROSSED = 0.75  # share of each brood made by crossover
_SLACK_ENDS = 0.4  # share of the run after which no violation is forgiven
_FIRST_SCALING, _LAST_SCALING = 0.5, 20.0


@dataclass(frozen=True)
class Solution:
    """The best point of each run."""

    points: Floats  # (runs, variables)
    objective: Floats  # (runs,)
    violation: Floats  # (runs,), zero where feasible
    history: Floats  # (generations, runs): the best objective so far, NaN until the run is feasible


def mapping(uniform: Numbers, mean: Numbers, shape_low: Numbers, shape_high: Numbers) -> Floats:
    """Bend a uniform draw on [0, 1] toward the mean. The larger the shapes, the closer it lands."""

    def bend(u: Numbers) -> Floats:
        return mean * (1 - np.exp(-u * shape_low)) + (1 - mean) * np.exp(-(1 - u) * shape_high)

    at_zero = bend(0.0)
    return bend(uniform) + (1 - bend(1.0) + at_zero) * uniform - at_zero


def _leaders(pool: Floats, count: int, slack: Numbers = 0.0) -> Floats:
    """Each run's best points. The penalty is exact: past the slack, any violation outweighs any objective."""
    order = np.lexsort((pool[..., -2], np.maximum(pool[..., -1] - slack, 0)), axis=1)
    return pool[np.arange(len(pool))[:, None], order[:, :count]]


class _Breeder:
    """Makes children from archives of points scaled to [0, 1], and remembers each variable's shape."""

    def __init__(self, rng: np.random.Generator, size: tuple[int, int, int]) -> None:
        self.rng, self.size = rng, size
        self.shape = self.remembered = np.ones((size[0], 1, size[2]))

    def breed(self, archive: Floats, share: float) -> Floats:
        runs, brood, _ = self.size
        lots = self.rng.random(self.size)
        redrawn = (lots < 0.3 - 0.2 * share) | (lots == lots.min(axis=-1, keepdims=True))
        children = np.where(redrawn, self._draw(archive, share), archive[:, :1])
        # Redrawing single variables cannot follow a slanted constraint. The swarm variant's crossover can.
        crossed = int(brood * _CROSSED)
        picks = self.rng.integers(archive.shape[1], size=(3, runs, crossed))
        base, good, poor = archive[np.arange(runs)[:, None], np.sort(picks, axis=0)[[1, 0, 2]]]
        children[:, :crossed] = base + self.rng.uniform(0.5, 2.0, (runs, crossed, 1)) * (good - poor)
        return np.clip(children, 0, 1)

    def _draw(self, archive: Floats, share: float) -> Floats:
        mean, variance = archive.mean(axis=1, keepdims=True), archive.var(axis=1, keepdims=True)
        scaling = _FIRST_SCALING + (_LAST_SCALING - _FIRST_SCALING) * share**2
        self.shape = np.where(variance > 0, -scaling * np.log(np.maximum(variance, 1e-300)), self.shape)
        factor = self.rng.uniform(1.05, 1.45, mean.shape)
        self.remembered = np.where(self.shape > self.remembered, self.remembered * factor, self.remembered / factor)
        flip = self.rng.random((*self.size[:2], 1)) < 0.5
        shapes = np.where(flip, self.shape, self.remembered), np.where(flip, self.remembered, self.shape)
        return mapping(self.rng.random(self.size), mean, *shapes)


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
    rng, size = np.random.default_rng(seed), (runs, brood, len(low))

    def evaluate(unit_points: Floats) -> Floats:
        """Points with their objective and violation as two more columns."""
        costs = np.stack(problem(low + unit_points * (high - low)), axis=-1)
        costs[np.isnan(costs).any(axis=-1)] = np.inf
        return np.concatenate([unit_points, costs], axis=-1)

    breeder = _Breeder(rng, size)
    first = rng.random(size)
    if starts is not None:
        first[:, : starts.shape[1]] = np.clip((starts - low) / np.maximum(high - low, 1e-300), 0, 1)
    pool = best = evaluate(first)
    first_slack = np.nan_to_num(np.sort(pool[..., -1], axis=1)[:, [brood // 5]], posinf=0)
    history = np.empty((generations, runs))
    for generation in range(generations):
        share = generation / generations
        on_generation(share)
        # Early on, small violations go unpunished, which keeps a run from settling on the first feasible point.
        archive = _leaders(pool, _ARCHIVE, first_slack * max(0.0, 1 - share / _SLACK_ENDS) ** 6)
        children = evaluate(breeder.breed(archive[..., :-2], share))
        pool = np.concatenate([archive, children], axis=1)
        best = _leaders(np.concatenate([best, children], axis=1), 1)
        history[generation] = np.where(best[:, 0, -1] <= 0, best[:, 0, -2], np.nan)
        if (history[generation] <= good_enough).any():
            history = history[: generation + 1]
            break
    points = low + best[:, 0, :-2] * (high - low)
    return Solution(points, best[:, 0, -2], best[:, 0, -1], history)


def descend(problem: Problem, points: Floats, moves: Callable[[Floats], Floats], steps: int = 30) -> Solution:
    """From each run's point, take the best of its moves until none is better. For problems on a grid.

    `moves` gives (runs, neighbours, variables), with the point itself first.
    """
    for _ in range(steps):
        near = moves(points)
        objective, violation = problem(near)
        runs, best = np.arange(len(near)), np.lexsort((objective, violation), axis=1)[:, 0]
        points = near[runs, best]
        if not best.any():
            break
    history = np.empty((0, len(runs)))
    return Solution(points, objective[runs, best], violation[runs, best], history)
