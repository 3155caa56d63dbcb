"""Which of the points that a search found are worth showing."""

import numpy as np

from ...arrays import Floats, Ints
from ...glossary import COST
from .space import DesignSpace

_MOST_SIFTED = 4000


def traits(space: DesignSpace, points: Floats, grade: Ints) -> Floats:
    """Two mixes differ visibly if they are 1 apart in any of these."""
    visible = space.variables.visible
    scaled = np.nan_to_num(space.recipes(points, grade).matrix(list(visible))) / np.array(list(visible.values()))
    return np.column_stack([scaled, 2 * np.eye(len(space.virgins.binders))[grade]])


def farthest_apart(space: DesignSpace, points: Floats, grade: Ints) -> list[int]:
    """The first, and then each time the one farthest from those chosen, while any differs visibly."""
    scaled = traits(space, points, grade)
    gaps = np.abs(scaled[:, None] - scaled)
    chosen = [0]
    while len(chosen) < space.brief.designs and (visible := gaps[chosen].max(axis=2).min(axis=0) >= 1).any():
        chosen.append(int((visible * np.linalg.norm(gaps[chosen], axis=2).min(axis=0)).argmax()))
    return chosen


def sifted(candidates: Floats) -> tuple[Floats, Ints]:
    """The points and grades of a search's feasible candidates, best first, thinned evenly if there are many."""
    candidates = candidates[np.unique(candidates[:, -1], return_index=True)[1]]
    candidates = candidates[:: 1 + len(candidates) // _MOST_SIFTED]
    return candidates[:, :-2], candidates[:, -2].astype(np.intp)


def first_that_differ(space: DesignSpace, points: Floats, grade: Ints) -> tuple[Floats, Ints]:
    """The first of these points, and each time the next that differs visibly."""
    scaled = traits(space, points, grade)
    left = np.arange(len(points))
    chosen = list[int]()
    while len(left) and len(chosen) < space.brief.designs:
        chosen.append(left[0])
        left = left[np.abs(scaled[left] - scaled[left[0]]).max(axis=1) >= 1]
    return points[chosen], grade[chosen]


def cheapest_for_their_stiffness(space: DesignSpace, points: Floats, grade: Ints) -> tuple[Floats, Ints]:
    """Cheapest first, each one stiffer than the last by 0.5% or more."""
    appraisal = space.appraise(points, grade)
    log_mpa = appraisal.log_mpa[:, 0]
    chosen = list[int]()
    for point in np.lexsort((-log_mpa, appraisal.recipes[COST])):
        if not chosen or log_mpa[point] > log_mpa[chosen[-1]] + 0.002:
            chosen.append(point)
    return points[chosen], grade[chosen]
