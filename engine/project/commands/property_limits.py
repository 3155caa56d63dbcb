"""Limiting the workbench's designs by the laboratory's own models."""

from ...design.property_limits import PropertyLimit
from ...documents import make
from ...lab.performance.limits import USUAL_LIMITS, ends_of
from ..state import Project
from . import library
from .briefing import rebrief


def add_limit(project: Project, model_id: str) -> Project:
    """It takes the place of another model of the same property, and keeps that one's limit.

    Otherwise the limit starts as the specification's, or else as the usual one.
    """
    model = library.existing(project, model_id).value
    brief = project.brief
    earlier = [each.limit for each in brief.properties]
    known = {limit.rule: limit for limit in (*USUAL_LIMITS, *brief.size.limits(brief.esals_million), *earlier)}
    low, high = ends_of(known[model.target]) if model.target in known else (None, None)
    added = make(PropertyLimit, {"model_file": model, "low": low, "high": high}, "limit")
    return rebrief(project, properties=(*_others(project, model.target), added))


def set_end(project: Project, name: str, end: str, value: float | None) -> Project:
    """Set or clear the `low` or the `high` of the limit on one property."""
    limits = [dict(each) | {end: value} if each.name == name else each for each in project.request.properties]
    return rebrief(project, properties=limits)


def remove_limit(project: Project, name: str) -> Project:
    """Designs no longer show this property, or keep to it."""
    return rebrief(project, properties=_others(project, name))


def _others(project: Project, name: str) -> list[PropertyLimit]:
    return [each for each in project.request.properties if each.name != name]
