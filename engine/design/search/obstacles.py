"""The limits that make a blend practical: what each one costs, and which of them leaves no blend at all."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...learning.model import Model
from ..brief import Brief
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
