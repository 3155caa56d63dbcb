"""The limits that make a blend practical: what each one costs, and which of them leaves no blend at all."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...errors import InputError, NoDesignError
from ...learning.model import Model
from ..brief import USUAL_CONTROL_PCT, Brief
from . import reasons
from .blends import Blends
from .exact import ExactSearch
from .space import DesignSpace

_CHANCE_STEP = 5  # in %


class Lifted(NamedTuple):
    """A brief without one of its limits."""

    key: str  # of the brief
    brief: Brief


def without_each_limit(brief: Brief) -> Iterator[Lifted]:
    """The brief without its minimum share, its cap on bins, or its chance of staying within the control points."""
    for key, none in (("min_share_pct", 0.0), ("max_bins", None), ("min_control_pct", 0.0)):
        if getattr(brief, key):
            yield Lifted(key, brief.model_copy(update={key: none}))


def eased(brief: Brief, model: Model[Any]) -> Brief:
    """The brief itself, unless the usual chance of staying within the control points is what leaves it no blend.

    Truckloads are then judged as they are reported. If that is not enough, and no other limit on production is to
    blame, the minimum falls to the highest that some blend has. A minimum other than the usual one is never eased.
    """
    if brief.fault or not brief.stockpiles or brief.min_control_pct != USUAL_CONTROL_PCT or brief.rounds_truckloads:
        return brief

    def is_enough(chance_pct: float) -> bool:
        return _has_a_blend(_with(brief, "eased_control_pct", chance_pct), model)

    try:
        if _has_a_blend(brief, model) or not is_enough(0):
            return brief
    except (InputError, NoDesignError):  # the search reports these in its own time
        return brief
    if is_enough(USUAL_CONTROL_PCT):
        return _with(brief, "eased_control_pct", USUAL_CONTROL_PCT)
    if any(_has_a_blend(lifted, model) for key, lifted in without_each_limit(brief) if key != "min_control_pct"):
        return brief
    lower = _looser(brief, "min_control_pct")
    return _with(brief, "eased_control_pct", float(lower[bisect_left(lower, True, hi=len(lower) - 1, key=is_enough)]))


def obstacle(space: DesignSpace) -> str:
    """Which one limit leaves the plant with no blend, as a reason. Empty if lifting no one limit is enough."""
    brief = space.brief
    assert isinstance(space.variables, Blends)
    for key, lifted in without_each_limit(brief):
        if _has_a_blend(lifted, space.model):
            enough = next(value for value in _looser(brief, key) if _has_a_blend(_with(brief, key, value), space.model))
            return reasons.impractical(brief, key, enough)
    any_grade = [side for side in space.sides if not side.rule.startswith("judged_")]
    if len(any_grade) < len(space.sides) and ExactSearch(space.variables, any_grade).cheapest(gap=1):
        return reasons.no_grade(brief)
    return ""


def _looser(brief: Brief, key: str) -> list[float]:
    """Values for a limit, from the nearest to its own to one that limits nothing."""
    if key == "max_bins":
        return list(range(getattr(brief, key) + 1, len(brief.stockpiles) + 1))
    step = _CHANCE_STEP if key == "min_control_pct" else 1
    return [value for value in range(100, -1, -step) if value < getattr(brief, key)]


def _with(brief: Brief, key: str, value: float) -> Brief:
    return brief.model_copy(update={key: value})


def _has_a_blend(brief: Brief, model: Model[Any]) -> bool:
    space = DesignSpace(brief, model)
    assert isinstance(space.variables, Blends)
    return ExactSearch(space.variables, space.sides).cheapest(gap=1) is not None
