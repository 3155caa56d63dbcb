"""The paper's three problems, by constrained MVMO: the stiffest mix, with or without a binder limit, and a target."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..errors import NoDesignError
from ..learning.model import Model
from ..methods import mvmo
from ..progress import Progress, unwatched
from ..units import System
from .brief import Brief
from .designs import Designs, describe_designs
from .reasons import out_of_reach, why_infeasible
from .space import Appraisal, DesignSpace

_GENERATIONS = 160
_RUNNERS_UP = np.log10(0.98)  # beside the stiffest mix, others are sought this far below it
_STALLED = 0.005  # a run that misses its aims by this much more than the best, in log, met a local optimum

# (appraisal, points scaled to [0, 1], the run of each) -> objective and extra violation
_Cost = Callable[[Appraisal, Floats, Ints], tuple[Floats, Floats]]


@dataclass(frozen=True)
class _Found:
    """The best point of each run."""

    solution: mvmo.Solution
    grade: Ints
    appraisal: Appraisal

    @property
    def feasible(self) -> Ints:
        return np.flatnonzero(self.solution.violation <= 0)


class _Search:
    def __init__(self, brief: Brief, model: Model[Any], progress: Progress) -> None:
        self.brief, self.space, self.progress = brief, DesignSpace(brief, model), progress
        self.grade_count = max(len(self.space.grades), 1)
        self.windows = np.log10([target.window(brief.tolerance_pct) for target in brief.targets]).T
        self.aims = np.log10([target.e_star_mpa or np.nan for target in brief.targets])
        if brief.goal == "stiffest" and brief.targets[0].e_star_mpa:  # the first target gives only the load
            first = brief.targets[0].model_copy(update={"e_star_mpa": None})
            self.windows[:, 0], self.aims[0] = np.log10(first.window(0)), np.nan

    def run(self, cost: _Cost, grade: Ints, step: str, shares: tuple[float, float]) -> _Found:
        space = self.space

        def problem(points: Floats) -> tuple[Floats, Floats]:
            flat, run = points.reshape(-1, points.shape[2]), np.arange(len(grade)).repeat(points.shape[1])
            appraisal = space.appraise(flat, grade[run])
            objective, violation = cost(appraisal, self.scaled(flat), run)
            return objective.reshape(points.shape[:2]), (appraisal.violation + violation).reshape(points.shape[:2])

        solution = mvmo.minimise(
            problem, space.low, space.high, len(grade), _GENERATIONS, seed=self.brief.seed,
            on_generation=lambda share: self.progress(shares[0] + share * (shares[1] - shares[0]), step),
        )  # fmt: skip
        return _Found(solution, grade, space.appraise(solution.points, grade))

    def scaled(self, points: Floats) -> Floats:
        return (points - self.space.low) / np.maximum(self.space.high - self.space.low, 1e-12)

    def outside_windows(self, log_mpa: Floats) -> Floats:
        clear = np.minimum(2e-4, (self.windows[1] - self.windows[0]) / 4)
        return 10 * np.maximum(np.maximum(self.windows[0] - log_mpa, log_mpa - self.windows[1]) + clear, 0).sum(axis=1)

    def extremes(self) -> _Found:
        """The softest and the stiffest at each target with each grade, whatever the targets ask."""
        grade, target, sign, _ = np.indices((self.grade_count, len(self.aims), 2, 2)).reshape(4, -1)

        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            log_mpa = appraisal.log_mpa[np.arange(len(run)), target[run]]
            return np.where(sign[run], -log_mpa, log_mpa), np.zeros(len(run))

        return self.run(cost, grade, "Finding the reachable range", (0, 0.3))

    def stiffest(self) -> _Found:
        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            # The slight wish for smoothness settles the sieves that the model does not see.
            return 1e-3 * appraisal.roughness - appraisal.log_mpa[:, 0], self.outside_windows(appraisal.log_mpa)

        return self.run(cost, np.arange(self.grade_count).repeat(3), "Finding the stiffest mix", (0.3, 0.55))

    def aimed(self, aims: Floats, grades: Ints, start: float) -> _Found:
        """Many mixes meet a target. Each run leans to its own corner of the space, and all to the region's inside."""
        runs = max(3 * self.brief.designs, 6, len(grades))
        evenly = np.tile(np.linspace(0, 1, runs)[:, None], len(self.space.low))
        leanings = np.random.default_rng(self.brief.seed).permuted(evenly, axis=0)

        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            miss = np.nansum(((appraisal.log_mpa - aims) / 0.005) ** 2, axis=1)
            taste = ((scaled - leanings[run]) ** 2).mean(axis=1) + 0.3 * appraisal.roughness
            return miss + taste + np.maximum(appraisal.distance - 0.98, 0), self.outside_windows(appraisal.log_mpa)

        return self.run(cost, np.resize(grades, runs), "Searching for designs", (start, 1))

    def sharpen(self, point: Floats, grade: int, aims: Floats) -> Floats:
        """Newton steps onto the aims, kept only while every limit still holds."""
        space, aimed = self.space, np.isfinite(aims)
        width, grades = space.high - space.low, np.full(len(point) + 1, grade)
        best, best_miss = point, np.inf
        for _ in range(5 if aimed.any() else 0):
            appraisal = space.appraise(np.vstack([point, point + 1e-6 * np.diag(width)]), grades, caution=0.5)
            misses = appraisal.log_mpa[:, aimed] - aims[aimed]
            if (
                appraisal.violation[0] + self.outside_windows(appraisal.log_mpa)[0] > 0
                or np.abs(misses[0]).max() >= best_miss
            ):
                break
            best, best_miss = point, np.abs(misses[0]).max()
            movable = np.abs(self.scaled(point) - 0.5) < 0.499
            slopes = (misses[1:] - misses[0]).T / 1e-6 * movable
            point = np.clip(point - width * np.linalg.lstsq(slopes, misses[0], rcond=1e-3)[0], space.low, space.high)
        return best


def design(brief: Brief, model: Model[Any], progress: Progress = unwatched, system: System = "SI") -> Designs:
    """Up to `brief.designs` visibly different mixes. `system` is for the wording of the reason, where none exists."""
    search = _Search(brief, model, progress)
    extremes = search.extremes()
    if not len(extremes.feasible):
        raise NoDesignError(why_infeasible(search.space, extremes.appraisal))
    reached = extremes.appraisal.log_mpa[extremes.feasible]
    reachable = np.array([reached.min(axis=0), reached.max(axis=0)])
    unreachable = NoDesignError(out_of_reach(search.space, reachable, search.windows, system))
    aims, leaders = search.aims.copy(), []
    grades = _grades_in_reach(extremes, search.windows)
    if not len(grades):
        raise unreachable

    if brief.goal == "stiffest":
        stiffest = search.stiffest()
        if not len(stiffest.feasible):
            raise unreachable
        best = stiffest.feasible[stiffest.solution.objective[stiffest.feasible].argmin()]
        leaders = [(stiffest.solution.points[best], int(stiffest.grade[best]))]
        aims[0] = stiffest.appraisal.log_mpa[best, 0] + _RUNNERS_UP
        grades, history = stiffest.grade[[best]], 10 ** -stiffest.solution.history[:, stiffest.feasible]
    else:
        # A grade that can hit the aims exactly is better than one that only comes within tolerance.
        exact = _grades_in_reach(extremes, np.where(np.isnan(aims), search.windows, aims))
        grades = exact if len(exact) else grades

    others = []
    if brief.designs > len(leaders):
        found = search.aimed(aims, grades, 0.55 if leaders else 0.3)
        ranked = found.feasible[np.argsort(found.solution.objective[found.feasible])]
        misses = np.nansum(np.abs(found.appraisal.log_mpa[ranked] - aims), axis=1)
        ranked = ranked[misses <= misses.min(initial=np.inf) + _STALLED]
        others = [
            (search.sharpen(found.solution.points[run], found.grade[run], aims), int(found.grade[run]))
            for run in ranked
        ]
        if not leaders:
            history = found.solution.history[:, ranked]
    if not leaders + others:
        raise unreachable
    points, grade = (np.array(each) for each in zip(*leaders, *others, strict=True))
    return describe_designs(search.space, points, grade, 10**reachable, history)


def _grades_in_reach(extremes: _Found, windows: Floats) -> Ints:
    grade, log_mpa = extremes.grade[extremes.feasible], extremes.appraisal.log_mpa[extremes.feasible]
    return np.array(
        [
            each
            for each in np.unique(grade)
            if (log_mpa[grade == each].max(axis=0) >= windows[0]).all()
            and (log_mpa[grade == each].min(axis=0) <= windows[1]).all()
        ],
        dtype=np.intp,
    )
