"""The blend on the worksheet, the map around a design, and sending a mix from either to another page.

A project's blends have their shares by the stockpiles' ids, and the engine's by their names.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...asphalt import volumetrics
from ...design.aggregate import FILLER_MAX_PCT
from ...design.brief import Brief
from ...design.candidate import Candidate, in_tenths
from ...design.designs import Designs
from ...design.plant import HandBlend
from ...design.search.obstacles import eased
from ...design.stockpiles import Stockpile
from ...errors import InputError
from ...glossary import CONDITION, SHARE, sieve_column
from ...what_if.profiler import ready_for
from ..state import Project
from . import designs, library
from .briefing import rebrief
from .handing_over import blend_as_mix
from .what_if import open_mix

BINDER_LOCK = "binder"  # among the ids of locked stockpiles
_USUAL_PB_PCT = 5.0
_FILLER_DUST_PCT = 70.0  # passing 0.075 mm. This project's choice.


def by_ids(brief: Brief, blend: HandBlend) -> HandBlend:
    """A blend of this brief's stockpiles, as a project holds it."""
    return replace(blend, shares={pile.id: blend.shares.get(pile.name, 0.0) for pile in brief.stockpiles})


def by_names(project: Project, blend: HandBlend) -> HandBlend:
    """With its shares by the names of the stockpiles that still exist, as the engine takes it."""
    return replace(blend, shares={pile.name: blend.shares.get(pile.id, 0.0) for pile in project.stockpiles})


def is_whole(project: Project, blend: HandBlend) -> bool:
    """Whether every stockpile that it uses still exists."""
    ids = {pile.id for pile in project.stockpiles}
    return all(pile_id in ids for pile_id, share in blend.shares.items() if share)


def design_blends(project: Project, found: Designs | None) -> dict[str, HandBlend]:
    """The designs that can be made of today's stockpiles, by name."""
    if found is None or not found.brief.stockpiles:
        return {}
    blends = {name: by_ids(found.brief, found.as_blend(name)) for name in found.table["mix_id"]}
    return {name: blend for name, blend in blends.items() if is_whole(project, blend)}


def blend_shown(project: Project, found: Designs | None) -> HandBlend:
    """The worksheet's blend. Until the user makes one it is the chosen design, or else equal parts."""
    own = project.hand_blend
    if own and any(pile.id in own.shares for pile in project.stockpiles):
        return own
    if found and found.brief.stockpiles:
        among, name = designs.choice(project, found)
        blend = by_ids(among.brief, among.as_blend(name))
        if is_whole(project, blend):
            return with_known_binder(project, blend)
    is_bin = np.array([_is_a_bin(pile) for pile in project.stockpiles])
    parts = in_tenths(is_bin.astype(float) if is_bin.any() else np.ones(len(is_bin)))
    shares = {pile.id: float(share) for pile, share in zip(project.stockpiles, parts, strict=True)}
    limits = project.brief.size.limits(project.brief.esals_million)
    pb_pct = max([_USUAL_PB_PCT, *(limit.low for limit in limits if limit.rule == "pb_pct")])
    return HandBlend(shares, pb_pct, project.brief.binder_grades[0])


def _is_a_bin(pile: Stockpile) -> bool:
    """Lime is a filler even if it was given no maximum share."""
    is_dust = pile.gradation.at(0.075)[0] >= _FILLER_DUST_PCT
    return pile.max_pct > FILLER_MAX_PCT and not is_dust


def with_known_binder(project: Project, blend: HandBlend) -> HandBlend:
    """If its binder has gone, the brief's first stands in."""
    if blend.grade in (*project.binder_names, *project.brief.binder_grades):
        return blend
    return replace(blend, grade=project.brief.binder_grades[0])


def brief_with(project: Project, grade: str) -> Brief:
    """The project's brief, which knows this binder even if it is one of the library's that it does not offer.

    Without prices there is no cheapest blend, so its goal is then the trial blends.
    """
    brief = project.remembered("eased brief", eased, project.brief, project.what_if()[0])
    if brief.goal == "cheapest" and not brief.has_costs:
        brief = brief.model_copy(update={"goal": "trials"})
    own = project.binders.get(grade)
    if own is None or own in brief.binder.own:
        return brief
    return brief.model_copy(update={"binder": brief.binder.model_copy(update={"own": (own, *brief.binder.own)})})


def candidate(project: Project, blend: HandBlend) -> Candidate:
    """One of the project's blends, under its brief and its model."""
    brief = brief_with(project, blend.grade)
    return Candidate.of_blend(brief, project.what_if()[0], by_names(project, with_known_binder(project, blend)))


def put_blend(project: Project, blend: HandBlend) -> Project:
    """Put a blend on the worksheet, which the workbench has only while it blends from stockpiles."""
    if not is_whole(project, blend):
        raise InputError("This blend uses a stockpile that has since been removed.")
    project = replace(project, is_blended=True, hand_blend=with_known_binder(project, blend))
    return rebrief(project) if blend.grade in project.binders else project  # so that it follows that binder's name


def open_blend(project: Project, blend_id: str) -> Project:
    """Put one of the library's blends on the worksheet."""
    return put_blend(project, library.existing(project, blend_id).value)


def keep_blend(project: Project, blend: HandBlend, name: str, replacing: bool = False) -> Project:
    """Keep a blend in the library."""
    return library.keep(project, "blend", name, blend, replacing)[0]


def set_share(project: Project, shown: HandBlend, pile_id: str, share: float | None) -> Project:
    """Change one share, in %. None is no share."""
    blend = latest_blend(project, shown)
    return put_blend(project, replace(blend, shares=blend.shares | {pile_id: share or 0.0}))


def set_binder(project: Project, shown: HandBlend, name: str, value: Any) -> Project:
    """Change the `pb_pct` or the `grade`."""
    if value is None:
        raise InputError("A blend needs its binder content.")
    return put_blend(project, replace(latest_blend(project, shown), **{name: value}))


def lock(project: Project, key: str, is_locked: bool) -> Project:
    """Lock or free a stockpile's share, by its id, or the binder."""
    others = tuple(each for each in project.worksheet.locked if each != key)
    return _with_sheet(project, locked=(*others, key) if is_locked else others)


def locked_shares(project: Project, blend: HandBlend) -> dict[str, float]:
    """By the stockpiles' names."""
    locked = project.worksheet.locked
    return {pile.name: blend.shares.get(pile.id, 0.0) for pile in project.stockpiles if pile.id in locked}


def scale_to_whole(project: Project, shown: HandBlend) -> Project:
    """Scale the shares that are not locked, so that all add up to 100%."""
    blend = latest_blend(project, shown)
    free = {key: share for key, share in blend.shares.items() if key not in project.worksheet.locked}
    room = 100 - sum(locked_shares(project, blend).values())
    if room < 0 or not any(free.values()):
        raise InputError("The locked shares leave no way to reach 100%. Unlock one, or change it.")
    scaled = in_tenths(np.array(list(free.values())), room).tolist()
    return put_blend(project, replace(blend, shares=blend.shares | dict(zip(free, scaled, strict=True))))


def compare(project: Project, keys: list[str]) -> Project:
    """Choose what stands beside the worksheet's blend: kept blends by id, and designs by name."""
    return _with_sheet(project, compared=tuple(keys))


def open_in_what_if(project: Project, mix: Candidate, name: str) -> Project:
    """At design voids and the brief's first condition. It keeps the What-if mix's anchor."""
    brief = mix.brief
    if brief.binder.free:
        raise InputError("What-if needs a binder, and this mix has only |G*| and δ.")
    names = [*map(sieve_column, mix.case.mix.gradation.openings), *volumetrics.NAMES]
    if brief.stockpiles:
        names += [*mix.plant.columns, *mix.plant.properties, "rap_pct"]
    row = pd.DataFrame(mix.case.matrix(names), columns=names)
    target = brief.conditions[0]
    scenario = replace(blend_as_mix(project, row, name, brief, mix.grade), as_built_va_pct=target.va_pct)
    condition = {each: getattr(target, each) for each in CONDITION}
    return open_mix(project, ready_for(mix.model, scenario.changed(**condition)))


def axis_key(brief: Brief, name: str) -> str:
    """What a quantity on the map's axis is stored as, so that a stockpile can be renamed."""
    return next((SHARE + pile.id for pile in brief.stockpiles if name == SHARE + pile.name), name)


def set_axis(project: Project, shown: tuple[str, str], place: int, key: str) -> Project:
    """Put a quantity on an axis, 0 across and 1 up. If it is on the other, the two change places."""
    axes = list(shown)
    if key == shown[1 - place]:
        axes[1 - place] = shown[place]
    axes[place] = key
    return set_map(project, axes=tuple(axes), point=())


def set_map(project: Project, **fields: Any) -> Project:
    """Change fields of the map's view."""
    return _with_sheet(project, map=replace(project.worksheet.map, **fields))


def _with_sheet(project: Project, **fields: Any) -> Project:
    return replace(project, worksheet=replace(project.worksheet, **fields))


def latest_blend(project: Project, shown: HandBlend) -> HandBlend:
    """The blend as an earlier entry may have left it since it was shown, less any stockpile that has been removed."""
    own = project.hand_blend
    blend = own if own and any(pile.id in own.shares for pile in project.stockpiles) else shown
    return replace(blend, shares={pile.id: blend.shares.get(pile.id, 0.0) for pile in project.stockpiles})
