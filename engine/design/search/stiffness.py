"""The search by MVMO, which takes any limit and any model: for stiffness targets, and for the closest mix."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...errors import NoDesignError
from ...methods.newton import onto_aims
from ...progress import Progress
from . import reasons
from .blends import Blends
from .exact import ExactSearch
from .obstacles import obstacle
from .runs import Cost, Runner, RunResults
from .space import Appraisal, DesignSpace

_STALLED = 0.001  # a run that misses its aims by this much more than the best, in log, met a local optimum
_BEFORE_NEWTON = 60  # generations, which bring a free gradation near enough to an aim
_SLACK = 0.01  # in log: how far a quick search may fall short of a grade's true reach

Objective = Callable[[Appraisal, Ints], Floats]  # of each candidate, given the run that it belongs to


class Search:
    """One brief's search. Moduli are in log10 MPa, and a target's window is the least and the most that meet it."""

    def __init__(self, space: DesignSpace, progress: Progress) -> None:
        brief = space.brief
        self.brief = brief
        self.space = space
        self.runner = Runner(space, progress)
        self.generations = 24 if brief.stockpiles else 140  # on a grid, the descent finishes the work
        self.windows = np.log10([target.window(brief.tolerance_pct) for target in brief.conditions]).T
        self.aims = np.log10([target.e_star_mpa or np.nan for target in brief.conditions])
        if brief.goal == "stiffest" and brief.conditions[0].e_star_mpa:  # the first target gives only the load
            first = brief.conditions[0].model_copy(update={"e_star_mpa": None})
            self.windows[:, 0] = np.log10(first.window(0))
            self.aims[0] = np.nan

    @cached_property
    def exact(self) -> ExactSearch:
        """For a brief with stockpiles."""
        assert isinstance(self.space.variables, Blends)
        return ExactSearch(self.space.variables, self.space.sides)

    @cached_property
    def grades(self) -> Ints:
        """The virgin binders that are worth a run."""
        every = np.arange(len(self.space.virgins.binders))
        return self.exact.possible_grades() if self.brief.stockpiles else every

    @cached_property
    def reach(self) -> RunResults:
        """The softest and the stiffest at the first target with each grade, where the other targets are met."""
        return self._extremes([0], self.generations * 2 // 3, holds_others=True)

    def reachable(self, log_mpa: float) -> Floats:
        """In MPa, as (2, targets): the ends of the unbroken range that holds this modulus at the first target."""
        runs = self.reach.feasible
        moduli = self.reach.appraisal.log_mpa[runs]
        for low, high in _spans(moduli[:, 0], self.reach.grade[runs]):
            if low - _SLACK <= log_mpa <= high + _SLACK:
                within = moduli[(moduli[:, 0] >= low) & (moduli[:, 0] <= high)]
                return np.asarray(10 ** np.array([within.min(axis=0), within.max(axis=0)]))
        return np.full(self.windows.shape, np.nan)

    def outside_windows(self, log_mpa: Floats, start: int = 0) -> Floats:
        """The violation of each row of moduli: 0 if all from the target at `start` on lie just inside their windows."""
        clear = np.minimum(1e-8 if self.brief.stockpiles else 2e-4, (self.windows[1] - self.windows[0]) / 4)
        beyond = np.maximum(self.windows[0] - log_mpa, log_mpa - self.windows[1])
        return 10 * np.maximum(beyond + clear, 0)[:, start:].sum(axis=1)

    def grades_reaching(self, low: float, high: float, slack: float = _SLACK) -> Ints:
        """The grades whose range of moduli at the first target overlaps this one."""
        runs = self.reach.feasible
        grade = self.reach.grade[runs]
        moduli = self.reach.appraisal.log_mpa[runs, 0]
        return np.intersect1d(grade[moduli + slack >= low], grade[moduli - slack <= high])

    def within_windows(self, run: Callable[[Ints], RunResults], grades: Ints) -> RunResults:
        """What `run` finds with these grades. Failing that, it starts from the closest mix, or says why not."""
        if len(grades) and len((found := run(grades)).feasible):
            return found
        extremes = self._any_extremes()

        def miss(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            return self.outside_windows(appraisal.log_mpa), np.zeros(len(run))

        possible = extremes.grade[extremes.feasible]
        every = np.unique(possible).repeat(max(3, 12 // len(np.unique(possible))))
        closest = self.runner.run(miss, every, "Finding the closest mix", 0.9, 3 * self.generations, good_enough=0)
        best = closest.feasible[0]
        if closest.solution.objective[best] <= 0:
            self.runner.known = [(closest.solution.points[best], closest.grade[best])]
            return run(closest.grade[[best]])
        system = self.space.system
        spans = [_spans(moduli, possible) for moduli in extremes.appraisal.log_mpa[extremes.feasible].T]
        reason = reasons.out_of_reach(self.brief, spans, self.windows, closest.appraisal.log_mpa[best], system)
        raise NoDesignError(
            reason + reasons.held_back(self.space.constraints, closest.appraisal.excess[:, best], system)
        )

    def least(self, objective: Objective, grades: Ints, step: str, until: float, multiple: int = 1) -> RunResults:
        """Minimise `objective` among the mixes that meet the targets. Each grade has a `multiple` of runs in a row."""

        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            # The slight wish for smoothness settles the sieves that the model does not see.
            return objective(appraisal, run) + 1e-3 * appraisal.roughness, self.outside_windows(appraisal.log_mpa)

        def run(grades: Ints) -> RunResults:
            each = multiple * max(1, max(3, 8 // len(grades)) // multiple)
            return self.runner.run(cost, grades.repeat(each), step, until, max(self.generations, 32))

        return self.within_windows(run, grades)

    def aimed(self, aims: Floats, grades: Ints) -> RunResults:
        """Many mixes meet a target. Each run leans to its own corner of the space, and all to the region's inside."""
        runs = max(2 * self.brief.designs if self.brief.stockpiles else 3 * self.brief.designs, 6, len(grades))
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

        step = "Searching for designs"
        generations = min(self.generations, _BEFORE_NEWTON) if np.isfinite(aims).any() else self.generations
        return self.runner.run(cost(5e-3), np.resize(grades, runs), step, 1, generations, cost(3e-4), steps=5)

    def on_target(self) -> RunResults:
        """Mixes that meet the targets, and hit their aims where they have any."""

        def run(grades: Ints) -> RunResults:
            # A grade that can hit the aim exactly is better than one that only comes within tolerance.
            exact = np.intersect1d(grades, self.grades_reaching(self.aims[0], self.aims[0], _SLACK / 4))
            return self.aimed(self.aims, exact if len(exact) else grades)

        return self.within_windows(run, self.grades_reaching(*self.windows[:, 0]))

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

    def _extremes(self, targets: list[int], generations: int, holds_others: bool = False) -> RunResults:
        """The softest and the stiffest at each of these targets with each grade. Later runs start from them."""
        grades = self.grades if len(self.grades) else np.arange(len(self.space.virgins.binders))
        shape = (len(grades), len(targets), 2)
        repeats = 2 if np.prod(shape) < (4 if self.brief.stockpiles else 8) else 1
        grade, target, seeks_stiffest, _ = np.indices((*shape, repeats)).reshape(4, -1)  # an entry a run
        target = np.array(targets)[target]

        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            log_mpa = appraisal.log_mpa[np.arange(len(run)), target[run]]
            violation = self.outside_windows(appraisal.log_mpa, start=1) if holds_others else np.zeros(len(run))
            return np.where(seeks_stiffest[run], -log_mpa, log_mpa), violation

        found = self.runner.run(cost, grades[grade], "Finding the reachable range", 0.3, generations)
        self.runner.known += [(found.solution.points[run], found.grade[run]) for run in found.feasible]
        return found

    def _any_extremes(self) -> RunResults:
        """The extremes whatever the targets ask. Raises `NoDesignError` if no mix meets even the other limits."""
        if self.brief.stockpiles:
            if cheapest := self.exact.cheapest(gap=1):
                self.runner.known.append((cheapest.point, cheapest.grade))
            elif reason := obstacle(self.space):
                raise NoDesignError(reason)
        _ = self.reach  # a range that has been stated must be reached, so its ends are among the starts
        temperatures = np.nan_to_num(self.space.loads[0])
        targets = sorted({0, int(temperatures.argmin()), int(temperatures.argmax())})
        for generations in (self.generations, 4 * self.generations):  # try harder before giving up
            found = self._extremes(targets, generations)
            if len(found.feasible):
                return found
        run = found.solution.violation.argmin()
        closest = found.appraisal.recipes.take(np.array([run]))
        values = {side: float(self.space.value(closest, side)[0]) for side in self.space.sides}
        excess = found.appraisal.excess[:, run]
        raise NoDesignError(reasons.no_mix(self.brief, self.space.constraints, excess, values, self.space.system))


def _spans(log_mpa: Floats, grade: Ints) -> list[tuple[float, float]]:
    """Each grade's range, softest first, with those that overlap joined. Between two grades there may be a gap."""
    joined: list[tuple[float, float]] = []
    for low, high in sorted((log_mpa[grade == each].min(), log_mpa[grade == each].max()) for each in np.unique(grade)):
        if joined and low <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(joined[-1][1], high))
        else:
            joined.append((low, high))
    return joined
