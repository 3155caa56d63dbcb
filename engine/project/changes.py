"""What has changed since a result was made. Each result holds its own inputs, and they are compared here."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..asphalt.binders.binder import NamedBinder
from ..design.brief import Brief
from ..design.designs import Designs
from ..learning.model import Model
from ..learning.sameness import is_same_anchor, is_same_fit
from ..learning.training.trainer import Trained
from ..what_if.scenario import Scenario
from .library import Item
from .state import Pin, Project

Verdicts = Iterator[tuple[str, bool]]  # each input in the user's words, and whether it has changed
# Moisture bears only on the plant's feed rates.
_COMPARED_APART_OR_IDLE: Any = {
    "specification": True,
    "eased_control_pct": True,
    "binder": {"own"},
    "stockpiles": {"__all__": {"moisture_pct"}},
}


def changes_since(project: Project, result: Designs | Trained | Pin | Scenario | Item | None) -> list[str]:
    """The inputs of the result that are no longer as they were. A new name is no change."""
    return [name for name, has_changed in _compared(project, result) if has_changed]


def as_judged_now(project: Project, found: Designs) -> Designs:
    """The designs against their own specification as it now stands, so that no verdict outlives its limits."""
    then = found.brief.specification
    item = project.item(then.id) if then else None
    if item is None or item.value == then or not item.value.covers(found.brief.nmas_mm):
        return found
    return project.remembered(("judged", id(found)), Designs.checked_against, found, item.value)


def _compared(project: Project, result: Any) -> Verdicts:
    match result:
        case Designs():
            yield from _briefs(result.brief, project.brief)
            yield from _models(result.model, project.what_if()[0])
        case Trained():
            yield "the data", result.training.data_print != project.dataset.fingerprint
            yield "the settings", result.asked != project.settings_in_force
        case Pin():
            yield "the model", result.model is not None and not is_same_fit(result.model, project.model())
            yield from _compared(project, result.mix)
        case Scenario():
            kept = project.item(result.asphalt.id) or project.item_named("binder", result.asphalt.name)
            yield "its binder", kept is not None and _unnamed(kept.value) != _unnamed(result.asphalt)
        case Item(shelf="model"):
            revisions = [item for item in project.items("data") if item.data_id == result.data_id != ""]
            versions = filter(None, [project.library.get(result.data_id), *revisions])
            yield "its data", any(data.value.fingerprint != result.value.data_print for data in versions)
        case Item():
            yield from _compared(project, result.value)


def _models(then: Model[Any], now: Model[Any]) -> Verdicts:
    is_same = is_same_fit(then, now)
    yield "the model", not is_same
    yield "the test results in What-if", is_same and not is_same_anchor(then, now)


def _briefs(then: Brief, now: Brief) -> Verdicts:
    before, after = _inputs_of(then), _inputs_of(now)
    for name, value in before.items():
        yield name, value != after[name]
    # Limits on other sizes have no bearing on these designs.
    limits_now = now.standard.size(then.nmas_mm) if now.standard.covers(then.nmas_mm) else None
    yield "the specification", then.standard.id != now.standard.id or then.size != limits_now


def _inputs_of(brief: Brief) -> dict[str, Any]:
    """Every part of a brief but its specification, under the words for it."""
    fields = brief.without_ids().model_dump(exclude=_COMPARED_APART_OR_IDLE)
    grades = fields.pop("binder_grades")
    costs = [brief.binder.cost_of(grade) for grade in grades]
    for name in ("costs", "cost_per_tonne"):
        del fields["binder"][name]
    required_grade = fields["binder"].pop("required_grade")
    existing = fields.pop("existing")
    return {
        "the goal": (fields.pop("goal"), existing if brief.goal == "closest" else None),
        "the targets": (fields.pop("targets"), fields.pop("tolerance_pct")),
        "the limits from your models": fields.pop("properties"),
        "the mix size": fields.pop("nmas_mm"),
        "the traffic": fields.pop("esals_million"),
        "the required grade": required_grade,
        "the limits on production": [fields.pop(name) for name in ("min_share_pct", "max_bins", "min_control_pct")],
        "the stockpiles": fields.pop("stockpiles"),
        "the binders": ([_unnamed(brief.binder.named(grade)) for grade in grades], costs, fields.pop("binder")),
        "the trial batch": (fields.pop("trial"), fields.pop("batches")),
        "the locked values": fields.pop("locked"),
        "the search's settings": fields,
    }


def _unnamed(binder: NamedBinder) -> NamedBinder:
    return replace(binder, name="", id="")
