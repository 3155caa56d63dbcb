"""Constrained MVMO on a design space, several runs at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Ints
from ...methods import mvmo
from ...progress import Progress
from .blends import Blends
from .space import Appraisal, DesignSpace

# (appraisal, points scaled to [0, 1], the run of each) -> objective and extra violation
Cost = Callable[[Appraisal, Floats, Ints], tuple[Floats, Floats]]

_STARTS = 32
_KNOWN_STARTS = 12  # the most of them that are points found earlier


@dataclass(frozen=True)
class RunResults:
    """The best point of each run."""

    solution: mvmo.Solution
    grade: Ints
    appraisal: Appraisal
    candidates: Floats  # every feasible point tried, best first, with its grade and objective as two more columns

    @property
    def feasible(self) -> Ints:
        """The runs that met every constraint, best first."""
        runs = np.flatnonzero(self.solution.violation <= 0)
        return runs[np.argsort(self.solution.objective[runs], kind="stable")]


class Runner:
    """Runs the steps of one search in turn, and reports their progress as one."""

    def __init__(self, space: DesignSpace, progress: Progress) -> None:
        self.space = space
        self.progress = progress
        self.done = 0.0
        self.known: list[tuple[Floats, int]] = []  # feasible points with their grades, from which later runs may start

    def run(
        self,
        cost: Cost,
        grade: Ints,
        step: str,
        until: float,
        generations: int,
        finer: Cost | None = None,
        good_enough: float = -np.inf,
        steps: int = 20,
    ) -> RunResults:
        """Minimise `cost`, with a run for each entry of `grade`, which is that run's binder.

        `step` is the text for the progress bar, and `until` is how full the bar is afterwards, from 0 to 1.
        On a grid, each run then descends from its best point for at most `steps`, by the `finer` cost if there is one.
        """
        space = self.space
        start = self.done
        every_run = np.arange(len(grade))
        candidates = []

        def evaluate(points: Floats, run: Ints, cost: Cost) -> Floats:
            appraisal = space.appraise(points, grade[run])
            objective, violation = cost(appraisal, self.scaled(points), run)
            violation = violation + appraisal.violation
            candidates.append(np.column_stack([points, grade[run], objective])[violation <= 0])
            return np.array([objective, violation])

        def problem(points: Floats, runs: Ints = every_run, cost: Cost = cost) -> tuple[Floats, Floats]:
            flat = points.reshape(-1, points.shape[2])
            run = runs.repeat(points.shape[1])
            parts = [slice(first, first + space.most_at_once) for first in range(0, len(flat), space.most_at_once)]
            objective, violation = np.hstack([evaluate(flat[part], run[part], cost) for part in parts])
            return objective.reshape(points.shape[:2]), violation.reshape(points.shape[:2])

        starts = space.variables.starts(np.random.default_rng(space.brief.seed), (len(grade), _STARTS))
        for run, own_grade in enumerate(grade):
            known = [point for point, of_grade in self.known if of_grade == own_grade][-_KNOWN_STARTS:]
            starts[run, : len(known)] = np.reshape(known, (-1, starts.shape[2]))
        solution = mvmo.minimise(
            problem, space.low, space.high, len(grade), generations, seed=space.brief.seed, starts=starts,
            good_enough=good_enough,
            on_generation=lambda share: self.progress(start + share * (until - start), step),
        )  # fmt: skip
        if isinstance(space.variables, Blends):
            descended = mvmo.descend(
                lambda near, runs: problem(near, runs, finer or cost),
                solution.points,
                space.variables.neighbours,
                steps,
            )
            solution = replace(descended, history=solution.history)
        self.done = until
        tried = np.vstack(candidates)
        return RunResults(solution, grade, space.appraise(solution.points, grade), tried[np.argsort(tried[:, -1])])

    def scaled(self, points: Floats) -> Floats:
        """Each variable from 0 at its lower bound to 1 at its upper."""
        return (points - self.space.low) / np.maximum(self.space.high - self.space.low, 1e-12)
