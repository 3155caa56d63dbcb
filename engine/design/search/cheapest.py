"""The cheapest blend and its really different rivals: exactly where the limits allow it, and otherwise by MVMO."""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt.mix import Cases
from ...glossary import COST
from .runs import RunResults
from .selection import first_that_differ, sifted
from .space import Appraisal
from .stiffness import Search
from .variety import Found, Variety, Wish, primary_sieve

_RIVALS_GAP = 0.005  # of its cost: how near the cheapest of its kind each design but the first must be
_LEANINGS = np.array([0, -0.4, 0, 0.4])  # of the runs: what a point on the primary control sieve is worth, in % of cost


class Choice(NamedTuple):
    """The designs to show, best first."""

    points: Floats
    grade: Ints
    history: Floats = np.empty((0, 0))  # as `Designs` holds it
    labels: list[str] | None = None  # whether each is coarse, intermediate or fine


def cheapest(search: Search) -> Choice:
    """For the goals "cheapest" and "trials"."""
    if search.brief.trial:  # VMA then follows the gradation, and not linearly
        return _by_mvmo(search)
    return _exactly(search) or _by_mvmo(search)


def _exactly(search: Search) -> Choice | None:
    """None where a limit that is not linear, such as a stiffness target, rules out blends that are needed."""
    space = search.space
    brief = search.brief
    assert space.plant
    refused = []

    def find(wish: Wish, gap: float = _RIVALS_GAP) -> Found | None:
        search.runner.progress(0.3, "Finding the cheapest blends")
        found = search.exact.cheapest(wish.sides, wish.grade, gap)
        if found is None:
            return None
        appraisal = space.appraise(found.point[None], np.array([found.grade]))
        if appraisal.violation[0] + search.outside_windows(appraisal.log_mpa)[0] > 0:
            refused.append(wish)
            return None
        search.runner.known.append((found.point, found.grade))
        return Found(found.point, found.grade)

    best = find(Wish(), gap=0)
    if best is None:
        return None
    if brief.designs == 1 and brief.goal == "cheapest":
        return Choice(best.point[None], np.array([best.grade]))
    variety = Variety(space, find, search.exact.span(primary_sieve(space.plant), best.grade))
    if brief.goal == "trials":
        chosen = variety.trial_blends() or [best]
        wanted = 3
    else:
        chosen = variety.beside(best)
        wanted = brief.designs
    if refused and len(chosen) < wanted:
        return None
    return _choice(variety, *_stacked(chosen), np.empty((0, 0)))


def _by_mvmo(search: Search) -> Choice:
    space = search.space
    assert space.plant
    sieve = primary_sieve(space.plant)

    def objective(appraisal: Appraisal, run: Ints) -> Floats:
        """Some runs lean coarse or fine, so that such blends are among those tried."""
        cost = _cost(appraisal.recipes)
        return cost + np.abs(cost) * _LEANINGS[run % len(_LEANINGS)] * (appraisal.recipes[sieve] - 40) / 100

    found = search.least(objective, search.grades, "Finding the cheapest mix", 1, len(_LEANINGS))
    points, grade, recipes = _by_cost(search, found)

    def find(wish: Wish) -> Found | None:
        meets = np.full(len(points), True) if wish.grade is None else grade == wish.grade
        for side in wish.sides:
            meets &= recipes[side.rule] <= side.value if side.is_most else recipes[side.rule] >= side.value
        return Found(points[meets.argmax()], int(grade[meets.argmax()])) if meets.any() else None

    variety = Variety(space, find, (recipes[sieve].min(), recipes[sieve].max()))
    best = Found(points[0], int(grade[0]))
    history = found.solution.history[:, [run for run in found.feasible if not _LEANINGS[run % len(_LEANINGS)]]]
    if search.brief.goal == "trials":
        return _choice(variety, *_stacked(variety.trial_blends() or [best]), history)
    first_points, first_grade = _stacked(variety.beside(best))
    filled = first_that_differ(space, np.vstack([first_points, points]), np.append(first_grade, grade))
    return _choice(variety, *filled, history)


def _cost(recipes: Cases) -> Floats:
    """With no prices, the leanest mix stands in for the cheapest."""
    return np.where(np.isnan(recipes[COST]), recipes["pb_pct"], recipes[COST])


def _by_cost(search: Search, found: RunResults) -> tuple[Floats, Ints, Cases]:
    """Blends that were tried and met every limit, cheapest first."""
    points, grade = sifted(found.candidates)
    points = np.vstack([found.solution.points[found.feasible], points])
    grade = np.append(found.grade[found.feasible], grade)
    recipes = search.space.recipes(points, grade)
    order = np.argsort(_cost(recipes), kind="stable")
    return points[order], grade[order], recipes.take(order)


def _stacked(chosen: list[Found]) -> tuple[Floats, Ints]:
    return np.array([each.point for each in chosen]), np.array([each.grade for each in chosen])


def _choice(variety: Variety, points: Floats, grade: Ints, history: Floats) -> Choice:
    if variety.space.brief.goal == "cheapest":
        order = np.argsort(_cost(variety.space.recipes(points, grade)), kind="stable")
        points = points[order]
        grade = grade[order]
    return Choice(points, grade, history, variety.labels(points, grade))
