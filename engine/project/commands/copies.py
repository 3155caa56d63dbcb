"""Results and mixes hold copies of what they were made from. Each copy has its original's id, and follows its name."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...design.brief import Brief
from ...design.designs import Designs
from ...learning.model import Model
from ...what_if.scenario import Scenario
from ..library import Item
from ..state import Project


def with_names_carried(project: Project) -> Project:
    """After a rename, or a change to the library's binders. Whatever that does not touch stays the same object."""
    names = {item.id: item.name for item in project.library.values()}
    names |= {pile.id: pile.name for pile in project.stockpiles}
    binders = _new_names(project.request.binder.own, names)
    blend = project.hand_blend
    if blend and blend.grade in binders:
        blend = replace(blend, grade=binders[blend.grade])
    project = replace(
        project,
        library={key: _item(item, names) for key, item in project.library.items()},
        scenario=_mix(project.scenario, names),
        pins=tuple(replace(pin, mix=_mix(pin.mix, names)) for pin in project.pins),
        request=project.request.renamed({}, binders) if binders else project.request,
        hand_blend=blend,
        designs=project.designs and _designs(project.designs, names),
        front=project.front and _designs(project.front, names),
    )
    return _with_binders_of_today(project)


def _with_binders_of_today(project: Project) -> Project:
    """The work in hand takes the library's binder of each name. Results keep their own, and say that it has changed."""
    binders = project.binders
    asphalt = binders.get(project.scenario.asphalt.name)
    if asphalt and asphalt != project.scenario.asphalt:
        project = replace(project, scenario=replace(project.scenario, asphalt=asphalt))
    part = project.request.binder
    own = tuple(binders.get(each.name, each) for each in part.own)
    if own == part.own:
        return project
    return replace(project, request=project.request.model_copy(update={"binder": part.model_copy(update={"own": own})}))


def _new_names(copies: Iterable[Any], names: dict[str, str]) -> dict[str, str]:
    """From old name to new, unless that would give two of the copies one name."""
    new = {each.name: names.get(each.id, each.name) for each in copies}
    if len(set(new.values())) < len(new):
        return {}
    return {old: name for old, name in new.items() if name != old}


def _item(item: Item, names: dict[str, str]) -> Item:
    match item.value:
        case Scenario():
            value: Any = _mix(item.value, names)
        case Designs():
            value = _designs(item.value, names)
        case Model() if names.get(item.data_id, item.value.source) != item.value.source:
            value = replace(item.value, source=names[item.data_id])
        case _:
            value = item.value
    return item if value is item.value else replace(item, value=value)


def _mix(mix: Scenario, names: dict[str, str]) -> Scenario:
    if names.get(mix.id, mix.name) != mix.name:
        mix = replace(mix, name=names[mix.id])
    if names.get(mix.asphalt.id, mix.asphalt.name) != mix.asphalt.name:
        mix = replace(mix, asphalt=replace(mix.asphalt, name=names[mix.asphalt.id]))
    if mix.test and (tested := _mix(mix.test.mix, names)) is not mix.test.mix:
        mix = replace(mix, test=replace(mix.test, mix=tested))
    return mix


def _designs(found: Designs, names: dict[str, str]) -> Designs:
    stockpiles = _new_names(found.brief.stockpiles, names)
    binders = _new_names(found.brief.binder.own, names)
    if stockpiles or binders:
        found = found.renamed(stockpiles, binders)
    brief = _with_specification_named(found.brief, names)
    return found if brief is found.brief else replace(found, brief=brief)


def _with_specification_named(brief: Brief, names: dict[str, str]) -> Brief:
    own = brief.specification
    if own is None or names.get(own.id, own.name) == own.name:
        return brief
    return brief.model_copy(update={"specification": own.model_copy(update={"name": names[own.id]})})
