"""From a brief to its designs, for each goal. Free gradations and blends of stockpiles take the same way in."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt.binders.grades import grade_name
from ...asphalt.mix import Cases
from ...errors import InputError, NoDesignError
from ...glossary import COST, SHARE, sieve_column
from ...learning.model import Model
from ...progress import Progress, unwatched
from ...units import System
from ..brief import Brief
from ..designs import Designs, describe_designs
from ..plant import HandBlend
from . import reasons
from .cheapest import Choice, cheapest
from .obstacles import eased, without_each_limit
from .runs import RunResults
from .selection import cheapest_for_their_stiffness, farthest_apart, first_that_differ, sifted
from .space import Appraisal, DesignSpace
from .stiffness import Search

_RUNNERS_UP = np.log10(0.98)  # beside the stiffest mix, others are sought this far below it
_FRONT_LEVELS = 10


def design(brief: Brief, model: Model[Any], progress: Progress = unwatched, system: System = "SI") -> Designs:
    """Up to `brief.designs` visibly different mixes. `system` is for the wording of the reason, where none exists."""
    search = Search(DesignSpace(brief.complete(), model, system), progress)
    try:
        points, grade, history, labels = _GOALS[brief.goal](search)
    except NoDesignError as error:
        if (easier := eased(brief, model)) is not brief:
            return design(easier, model, progress, system)
        raise NoDesignError(f"{reasons.trial_failure(brief, system)} {error}".strip()) from error
    reachable = np.full(search.windows.shape, np.nan)
    if brief.goal in ("target", "stiffest"):
        reachable = search.reachable(search.space.appraise(points[:1], grade[:1]).log_mpa[0, 0])
    return describe_designs(search.space, points, grade, history, reachable, labels=labels)


def trial_blends(brief: Brief, model: Model[Any], progress: Progress = unwatched, system: System = "SI") -> Designs:
    """The cheapest coarse, intermediate and fine blend that meet the brief, with any trial batch set aside."""
    targets = list(brief.targets)
    if brief.goal == "stiffest" and targets:  # the first gives only the test condition
        targets[0] = targets[0].model_copy(update={"e_star_mpa": None})
    # Away from the batch, some blend may have the usual chance.
    eased_pct = None if brief.trial else brief.eased_control_pct
    asked = brief.changed(goal="trials", trial=None, targets=targets, eased_control_pct=eased_pct)
    return design(asked, model, progress, system)


def finish_blend(
    brief: Brief,
    model: Model[Any],
    locked: Mapping[str, float],
    pb_pct: float | None = None,
    grade: str | None = None,
    system: System = "SI",
) -> HandBlend:
    """The brief's best blend with these shares, by stockpile, and any binder content and virgin binder given."""
    if sum(locked.values()) > 100 + 1e-6:
        raise InputError(f"The locked shares add up to {sum(locked.values()):g}%. Unlock or lower one.")
    brief = eased(brief, model)  # by what the plant can make, and not by what is locked
    piles = []
    for pile in brief.stockpiles:
        share = locked.get(pile.name)
        limits = {} if share is None else dict.fromkeys(("min_pct", "max_pct"), round(share, 1))
        piles.append(pile.model_copy(update=limits))
    fields: dict[str, Any] = {"stockpiles": piles, "designs": 1}
    if pb_pct is not None:
        fields["locked"] = brief.locked | {"pb_pct": pb_pct}
    if grade is not None:
        # The grade that the road needs must not follow the one binder that is left.
        required = brief.required_c and grade_name(*brief.required_c)
        fields |= {"binder_grades": [grade], "binder": brief.binder.model_copy(update={"required_grade": required})}
    search = Search(DesignSpace(brief.changed(**fields), model, system), unwatched)
    choice = _GOALS[brief.goal](search)
    best = len(choice.points) // 2 if brief.goal == "trials" else 0
    recipes = search.space.recipes(choice.points, choice.grade)
    shares = {pile.name: float(recipes[SHARE + pile.name][best]) for pile in piles}
    return HandBlend(shares, float(recipes["pb_pct"][best]), search.space.virgins.binders[choice.grade[best]].name)


def limit_costs(found: Designs, progress: Progress = unwatched) -> dict[str, float]:
    """What each limit on production adds to the cheapest design's cost per tonne, by its key in the brief.

    Each is lifted alone. There are none unless the cheapest mix was sought.
    """
    if found.brief.goal != "cheapest":
        return {}
    costs = {}
    for key, lifted in without_each_limit(found.brief.model_copy(update={"designs": 1})):
        search = Search(DesignSpace(lifted, found.model), progress)
        choice = cheapest(search)
        without = search.space.recipes(choice.points, choice.grade)[COST].min()
        costs[key] = max(float(found.table[COST].min() - without), 0.0)
    return costs


def cost_front(brief: Brief, model: Model[Any], progress: Progress = unwatched, system: System = "SI") -> Designs:
    """The cheapest blend for each stiffness at the first target's load. The other targets still hold."""
    if not brief.has_costs:
        raise InputError("Cost against stiffness needs stockpiles, and the cost of each one and of the binder.")
    brief = eased(brief, model)
    first = brief.conditions[0].model_copy(update=dict.fromkeys(("e_star_mpa", "min_mpa", "max_mpa")))
    # The goal keeps the margin on VMA, and holds the blends to the model's valid region.
    asked = brief.changed(goal="stiffest", targets=(first, *brief.targets[1:]))
    search = Search(DesignSpace(asked, model, system), progress)

    def run(grades: Ints) -> RunResults:
        moduli = search.reach.appraisal.log_mpa[:, 0]
        reach = [moduli[search.reach.grade == each] for each in grades]
        levels = np.concatenate([np.linspace(own.min(), own.max(), _FRONT_LEVELS) for own in reach])

        def cost(appraisal: Appraisal, scaled: Floats, run: Ints) -> tuple[Floats, Floats]:
            shortfall = np.maximum(levels[run] - appraisal.log_mpa[:, 0], 0)
            return appraisal.recipes[COST] * (1 + 30 * shortfall), search.outside_windows(appraisal.log_mpa)

        step = "Tracing cost against stiffness"
        return search.runner.run(cost, grades.repeat(_FRONT_LEVELS), step, 1, 2 * search.generations)

    found = search.within_windows(run, search.grades_reaching(-np.inf, np.inf))
    points, grade = cheapest_for_their_stiffness(
        search.space, found.solution.points[found.feasible], found.grade[found.feasible]
    )
    space = DesignSpace(asked.changed(goal="cheapest"), model, system)
    return describe_designs(
        space, points, grade, found.solution.history, np.full(search.windows.shape, np.nan), "Option"
    )


def _on_target(search: Search) -> Choice:
    """Mixes that hit the aims, as unlike each other as possible."""
    found = search.on_target()
    points, runs = search.hits(found, search.aims)
    chosen = farthest_apart(search.space, points, found.grade[runs])
    return Choice(points[chosen], found.grade[runs][chosen], found.solution.history[:, runs])


def _stiffest(search: Search) -> Choice:
    """The stiffest mix, and then different ones that are nearly as stiff."""
    least, most = search.windows[:, 0]
    top = min(most, search.reach.appraisal.log_mpa[search.reach.feasible, 0].max(initial=least))
    grades = search.grades_reaching(max(least, top), most)
    if not len(grades):  # the maximum lies in a gap between two grades
        grades = search.grades_reaching(least, most)
    found = search.least(lambda appraisal, run: -appraisal.log_mpa[:, 0], grades, "Finding the stiffest mix", 0.6)
    best = found.feasible[:1]
    points = found.solution.points[best]
    grade = found.grade[best]
    aims = np.concatenate([found.appraisal.log_mpa[best, 0] + _RUNNERS_UP, search.aims[1:]])
    if search.brief.designs > 1 and len((others := search.aimed(aims, grade)).feasible):
        points = np.vstack([points, search.hits(others, aims)[0]])
    chosen = farthest_apart(search.space, points, grade.repeat(len(points)))
    return Choice(points[chosen], grade.repeat(len(chosen)), 10 ** -found.solution.history[:, found.feasible])


def _closest(search: Search) -> Choice:
    """The mix nearest to the existing one, and then each next nearest that differs visibly."""
    distance = _distance_from_existing(search.brief)
    found = search.least(
        lambda appraisal, run: distance(appraisal.recipes), search.grades, "Finding the closest mix", 1
    )
    points, grade = first_that_differ(search.space, *sifted(found.candidates))
    return Choice(points, grade, found.solution.history[:, found.feasible])


def _distance_from_existing(brief: Brief) -> Callable[[Cases], Floats]:
    """In visible differences: 2 points on every sieve, 5 on every share or of RAP, 0.3% of binder, or one grade."""
    assert brief.existing
    existing = brief.existing
    binder = existing.binder_grade
    shares = {SHARE + pile.name: existing.shares.get(pile.name, 0.0) for pile in brief.stockpiles if existing.shares}
    rap_pct = existing.rap_pct
    if shares:
        rap_pct = sum(shares[SHARE + pile.name] for pile in brief.stockpiles if pile.pb_pct)
    traits = [
        ({sieve_column(float(key)): value for key, value in existing.passing.items()}, 2.0),
        (shares, 5.0),
        ({} if rap_pct is None else {"rap_pct": rap_pct}, 5.0),
        ({"pb_pct": existing.pb_pct} if existing.pb_pct else {}, 0.3),
        ({"log_viscosity_60": brief.binder.named(binder).log_viscosity(60.0)} if binder else {}, 0.3),
    ]

    def distance(recipes: Cases) -> Floats:
        virgin = recipes.before_rap()  # the existing mix's grade is that of its virgin binder
        gaps = [(virgin.matrix(list(values)) - list(values.values())) / scale for values, scale in traits if values]
        return np.sqrt(sum(np.nan_to_num(gap**2).mean(axis=1) for gap in gaps))

    return distance


_GOALS: Mapping[str, Callable[[Search], Choice]] = {
    "target": _on_target,
    "stiffest": _stiffest,
    "closest": _closest,
    "cheapest": cheapest,
    "trials": cheapest,
}
