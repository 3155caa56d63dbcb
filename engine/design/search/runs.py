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
        self.known: Floats | None = None  # feasible points, from which later runs may start

    def run(
        self,
        cost: Cost,
        grade: Ints,
        step: str,
        until: float,
        generations: int,
        finer: Cost | None = None,
        good_enough: float = -np.inf,
    ) -> RunResults:
        """Minimise `cost`, with a run for each entry of `grade`, which is that run's binder.

        `step` is the text for the progress bar, and `until` is how full the bar is afterwards, from 0 to 1.
        On a grid, each run then descends from its best point, by the `finer` cost if there is one.
        """
        space = self.space
        start = self.done
        candidates = []

        def problem(points: Floats, cost: Cost = cost) -> tuple[Floats, Floats]:
            flat = points.reshape(-1, points.shape[2])
            run = np.arange(len(grade)).repeat(points.shape[1])
            appraisal = space.appraise(flat, grade[run])
            objective, violation = cost(appraisal, self.scaled(flat), run)
            violation = violation + appraisal.violation
            candidates.append(np.column_stack([flat, grade[run], objective])[violation <= 0])
            return objective.reshape(points.shape[:2]), violation.reshape(points.shape[:2])

        rng = np.random.default_rng(space.brief.seed)
        starts = space.variables.starts(rng, (len(grade), _STARTS))
        if self.known is not None:
            starts[:, :4] = rng.choice(self.known, (len(grade), 4))
        solution = mvmo.minimise(
            problem, space.low, space.high, len(grade), generations, seed=space.brief.seed, starts=starts,
            good_enough=good_enough,
            on_generation=lambda share: self.progress(start + share * (until - start), step),
        )  # fmt: skip
        if isinstance(space.variables, Blends):
            descended = mvmo.descend(
                lambda near: problem(near, finer or cost), solution.points, space.variables.neighbours
            )
            solution = replace(descended, history=solution.history)
        self.done = until
        tried = np.vstack(candidates)
        return RunResults(solution, grade, space.appraise(solution.points, grade), tried[np.argsort(tried[:, -1])])

    def scaled(self, points: Floats) -> Floats:
        """Each variable from 0 at its lower bound to 1 at its upper."""
        return (points - self.space.low) / np.maximum(self.space.high - self.space.low, 1e-12)
