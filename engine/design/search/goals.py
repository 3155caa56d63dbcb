"""From a brief to its designs, for each goal. Free gradations and blends of stockpiles take the same search."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt.mix import Cases
from ...errors import InputError, NoDesignError
from ...glossary import COST, SHARE, sieve_column
from ...learning.model import Model
from ...learning.standing import standing_label
from ...methods.newton import onto_aims
from ...progress import Progress, unwatched
from ...units import System
from ..brief import Brief
from ..designs import Designs, describe_designs
from . import reasons
from .runs import Cost, Runner, RunResults
from .selection import cheapest_for_their_stiffness, farthest_apart, first_that_differ
from .space import Appraisal, DesignSpace

_RUNNERS_UP = np.log10(0.98)  # beside the stiffest mix, others are sought this far below it
_STALLED = 0.001  # a run that misses its aims by this much more than the best, in log, met a local optimum
_SLACK = 0.01  # in log: how far a quick search may fall short of a grade's true reach
_FRONT_LEVELS = 10

Choice = tuple[Floats, Ints, Floats]  # points, their grades, and the search's history


class _Search:
    """One brief's search. Moduli are in log10 MPa, and a target's window is the least and the most that meet it."""

    def __init__(self, brief: Brief, model: Model[Any], progress: Progress, system: System) -> None:
        self.brief = brief
        self.system = system
        self.space = DesignSpace(brief, model, system)
        self.runner = Runner(self.space, progress)
        self.generations = 50 if brief.stockpiles else 140  # on a grid, the descent finishes the work
        self.windows = np.log10([target.window(brief.tolerance_pct) for target in brief.targets]).T
        self.aims = np.log10([target.e_star_mpa or np.nan for target in brief.targets])
        if brief.goal == "stiffest" and brief.targets[0].e_star_mpa:  # the first target gives only the load
            first = brief.targets[0].model_copy(update={"e_star_mpa": None})
            self.windows[:, 0] = np.log10(first.window(0))
            self.aims[0] = np.nan
        extremes = self._extremes()
        self.extreme_grades = extremes.grade[extremes.feasible]
        self.extremes = extremes.appraisal.log_mpa[extremes.feasible]
        self.reachable = np.array([self.extremes.min(axis=0), self.extremes.max(axis=0)])
        self.runner.known = extremes.solution.points[extremes.feasible]

    def _extremes(self) -> RunResults:
        """The softest and the stiffest at each target with each grade, whatever the targets ask."""
        shape = (len(self.space.virgins.binders), len(self.aims), 2)
        repeats = 2 if np.prod(shape) < 8 else 1
        grade, target, seeks_stiffest, _ = np.indices((*shape, repeats)).reshape(4, -1)  # an entry a run

        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            log_mpa = appraisal.log_mpa[np.arange(len(run)), target[run]]
            return np.where(seeks_stiffest[run], -log_mpa, log_mpa), np.zeros(len(run))

        for generations in (self.generations * 2 // 3, 4 * self.generations):  # try harder before giving up
            found = self.runner.run(cost, grade, "Finding the reachable range", 0.3, generations)
            if len(found.feasible):
                return found
        run = found.solution.violation.argmin()
        closest = found.appraisal.recipes.take(np.array([run]))
        excess = found.appraisal.excess[:, run]
        raise NoDesignError(reasons.no_mix(self.brief, self.space.constraints, excess, closest, self.system))

    def outside_windows(self, log_mpa: Floats) -> Floats:
        """The violation of each row of moduli: 0 if all lie just inside their windows."""
        clear = np.minimum(1e-8 if self.brief.stockpiles else 2e-4, (self.windows[1] - self.windows[0]) / 4)
        beyond = np.maximum(self.windows[0] - log_mpa, log_mpa - self.windows[1])
        return 10 * np.maximum(beyond + clear, 0).sum(axis=1)

    def grades_reaching(self, windows: Floats, slack: float = _SLACK) -> Ints:
        """The grades whose range of moduli overlaps every window."""

        def reaches(own: Floats) -> bool:
            return bool(((own.max(axis=0) + slack >= windows[0]) & (own.min(axis=0) - slack <= windows[1])).all())

        grades = np.unique(self.extreme_grades)
        return grades[[reaches(self.extremes[self.extreme_grades == grade]) for grade in grades]]

    def within_windows(self, run: Callable[[Ints], RunResults]) -> RunResults:
        """What `run` finds with the grades that can reach the windows. Failing that, it starts from the closest mix."""
        grades = self.grades_reaching(self.windows)
        if len(grades) and len((found := run(grades)).feasible):
            return found

        def miss(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            return self.outside_windows(appraisal.log_mpa), np.zeros(len(run))

        every = np.unique(self.extreme_grades).repeat(3)
        closest = self.runner.run(miss, every, "Finding the closest mix", 0.9, 2 * self.generations, good_enough=0)
        best = closest.feasible[0]
        if closest.solution.objective[best] <= 0:
            self.runner.known = closest.solution.points[[best]]
            return run(closest.grade[[best]])
        reason = reasons.out_of_reach(
            self.brief, self.reachable, self.windows, closest.appraisal.log_mpa[best], self.system
        )
        raise NoDesignError(
            reason + reasons.held_back(self.space.constraints, closest.appraisal.excess[:, best], self.system)
        )

    def least(self, objective: Callable[[Appraisal], Floats], step: str, until: float) -> RunResults:
        """Minimise `objective` among the mixes that meet the targets."""

        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            # The slight wish for smoothness settles the sieves that the model does not see.
            return objective(appraisal) + 1e-3 * appraisal.roughness, self.outside_windows(appraisal.log_mpa)

        generations = max(self.generations, 80)
        return self.within_windows(
            lambda grades: self.runner.run(cost, grades.repeat(max(3, 8 // len(grades))), step, until, generations)
        )

    def aimed(self, aims: Floats, grades: Ints) -> RunResults:
        """Many mixes meet a target. Each run leans to its own corner of the space, and all to the region's inside."""
        runs = max(3 * self.brief.designs, 6, len(grades))
        evenly = np.tile(np.linspace(0, 1, runs)[:, None], len(self.space.low))
        preferred_points = np.random.default_rng(self.brief.seed).permuted(evenly, axis=0)

        def cost(near_enough: float) -> Cost:
            def of(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
                miss = np.nansum(((appraisal.log_mpa - aims) / near_enough) ** 2, axis=1)
                room = np.minimum(appraisal.log_mpa - self.windows[0], self.windows[1] - appraisal.log_mpa)
                tie_break = ((scaled - preferred_points[run]) ** 2).mean(axis=1) + 0.3 * appraisal.roughness
                tie_break -= 3 * np.minimum(room[:, np.isnan(aims)], 0.05).sum(axis=1)
                beyond_region = np.maximum(appraisal.distance - 0.98, 0)
                return miss + tie_break + beyond_region, self.outside_windows(appraisal.log_mpa)

            return of

        return self.runner.run(
            cost(5e-3), np.resize(grades, runs), "Searching for designs", 1, self.generations, cost(3e-4)
        )

    def hits(self, found: RunResults, aims: Floats) -> tuple[Floats, Ints]:
        """The points that came closest to the aims, and their runs."""
        runs = found.feasible
        points = found.solution.points[runs]
        if len(runs) and np.isfinite(aims).any() and not self.brief.stockpiles:
            points = self.sharpen(points, found.grade[runs], aims)
        misses = np.nansum(np.abs(self.space.appraise(points, found.grade[runs]).log_mpa - aims), axis=1)
        kept = misses <= misses.min() + _STALLED
        return points[kept], runs[kept]

    def sharpen(self, points: Floats, grade: Ints, aims: Floats) -> Floats:
        """Move each point onto the aims by Newton's method, without breaking a constraint."""

        def problem(near: Floats) -> tuple[Floats, Floats]:
            appraisal = self.space.appraise(near.reshape(-1, near.shape[2]), grade.repeat(near.shape[1]), caution=0.5)
            violation = appraisal.violation + self.outside_windows(appraisal.log_mpa)
            misses = (appraisal.log_mpa - aims)[:, np.isfinite(aims)]
            return misses.reshape(*near.shape[:2], -1), violation.reshape(near.shape[:2])

        return onto_aims(problem, points, self.space.low, self.space.high)

    def for_target(self) -> Choice:
        """Mixes that hit the aims, as unlike each other as possible."""

        def run(grades: Ints) -> RunResults:
            # A grade that can hit the aims exactly is better than one that only comes within tolerance.
            exact = self.grades_reaching(np.where(np.isnan(self.aims), self.windows, self.aims), _SLACK / 4)
            return self.aimed(self.aims, np.intersect1d(grades, exact) if np.isin(grades, exact).any() else grades)

        found = self.within_windows(run)
        points, runs = self.hits(found, self.aims)
        chosen = farthest_apart(self.space, points, found.grade[runs])
        return points[chosen], found.grade[runs][chosen], found.solution.history[:, runs]

    def stiffest(self) -> Choice:
        """The stiffest mix, and then different ones that are nearly as stiff."""
        found = self.least(lambda appraisal: -appraisal.log_mpa[:, 0], "Finding the stiffest mix", 0.6)
        best = found.feasible[:1]
        points = found.solution.points[best]
        grade = found.grade[best]
        aims = np.concatenate([found.appraisal.log_mpa[best, 0] + _RUNNERS_UP, self.aims[1:]])
        if self.brief.designs > 1 and len((others := self.aimed(aims, grade)).feasible):
            points = np.vstack([points, self.hits(others, aims)[0]])
        chosen = farthest_apart(self.space, points, grade.repeat(len(points)))
        return points[chosen], grade.repeat(len(chosen)), 10 ** -found.solution.history[:, found.feasible]

    def ranked(self, objective: Callable[[Cases], Floats], step: str) -> Choice:
        """The mix with the least `objective`, and then each next best that differs visibly."""
        found = self.least(lambda appraisal: objective(appraisal.recipes), step, 1)
        return (*first_that_differ(self.space, found.candidates), found.solution.history[:, found.feasible])


def _distance_from_existing(brief: Brief) -> Callable[[Cases], Floats]:
    """In visible differences: 2 points on every sieve, 5 on every share, 0.3% of binder, or one grade."""
    assert brief.existing
    existing = brief.existing
    binder = brief.existing.binder_grade
    traits = [
        ({sieve_column(float(key)): value for key, value in existing.passing.items()}, 2.0),
        ({SHARE + name: value for name, value in existing.shares.items()}, 5.0),
        ({"pb_pct": existing.pb_pct} if existing.pb_pct else {}, 0.3),
        ({"log_viscosity_60": brief.binder.named(binder).log_viscosity(60.0)} if binder else {}, 0.3),
    ]

    def distance(recipes: Cases) -> Floats:
        gaps = [(recipes.matrix(list(values)) - list(values.values())) / scale for values, scale in traits if values]
        return np.sqrt(sum(np.nan_to_num(gap**2).mean(axis=1) for gap in gaps))

    return distance


def design(brief: Brief, model: Model[Any], progress: Progress = unwatched, system: System = "SI") -> Designs:
    """Up to `brief.designs` visibly different mixes. `system` is for the wording of the reason, where none exists."""
    search = _Search(brief.complete(), model, progress, system)
    goals = {
        "target": search.for_target,
        "stiffest": search.stiffest,
        "cheapest": lambda: search.ranked(lambda recipes: recipes[COST], "Finding the cheapest mix"),
        "closest": lambda: search.ranked(_distance_from_existing(brief), "Finding the closest mix"),
    }
    return _with_standing(describe_designs(search.space, *goals[brief.goal](), 10**search.reachable))


def _with_standing(found: Designs) -> Designs:
    """The table is printed and saved on its own, so each row says how far its model can be trusted."""
    return replace(found, table=found.table.assign(standing=standing_label(found.model.standing)))


def cost_front(brief: Brief, model: Model[Any], progress: Progress = unwatched, system: System = "SI") -> Designs:
    """The cheapest blend for each stiffness at the first target's load. The other targets still hold."""
    if not brief.has_costs:
        raise InputError("Cost against stiffness needs stockpiles, and the cost of each one and of the binder.")
    first = brief.targets[0].model_copy(update=dict.fromkeys(("e_star_mpa", "min_mpa", "max_mpa")))
    search = _Search(brief.changed(goal="cheapest", targets=(first, *brief.targets[1:])), model, progress, system)

    def run(grades: Ints) -> RunResults:
        grade = grades.repeat(_FRONT_LEVELS)
        reach = [search.extremes[search.extreme_grades == each, 0] for each in grades]
        levels = np.concatenate([np.linspace(own.min(), own.max(), _FRONT_LEVELS) for own in reach])

        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            shortfall = np.maximum(levels[run] - appraisal.log_mpa[:, 0], 0)
            return appraisal.recipes[COST] * (1 + 30 * shortfall), search.outside_windows(appraisal.log_mpa)

        return search.runner.run(cost, grade, "Tracing cost against stiffness", 1, search.generations)

    found = search.within_windows(run)
    points, grade = cheapest_for_their_stiffness(
        search.space, found.solution.points[found.feasible], found.grade[found.feasible]
    )
    front = describe_designs(search.space, points, grade, found.solution.history, 10**search.reachable, "Option")
    return _with_standing(front)
