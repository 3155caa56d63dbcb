"""The workbench's results, a blend by hand, and a trial batch."""

from dataclasses import replace

from ...design.brief import rekeyed
from ...design.designs import Designs
from ...design.plant import HandBlend
from ...errors import InputError
from ..state import Project
from . import library
from .briefing import rebrief
from .copies import with_names_carried

_USUAL_PB_PCT = 5.0
_USUAL_SHIFT_PCT = 5.0


def show(project: Project, found: Designs) -> Project:
    """Put designs on the workbench. The brief stays as it is."""
    first = found.table["mix_id"].iloc[0]
    return with_names_carried(replace(project, designs=found, front=None, chosen=first))


def open_kept(project: Project, designs_id: str) -> Project:
    """Put designs from the library on the workbench."""
    return show(project, library.existing(project, designs_id).value)


def choose(project: Project, found: Designs, front: Designs | None, name: str) -> Project:
    """Choose one of the designs that a page showed, or one of the options on their front."""
    if project.designs is not None and project.designs is not found:
        raise InputError("The designs have changed since this page was drawn. Choose afresh.")
    return replace(project, designs=found, front=front, chosen=name)


def keep(project: Project, found: Designs, name: str, replacing: bool = False) -> Project:
    """Keep designs in the library."""
    return library.keep(project, "designs", name, found, replacing)[0]


def choice(project: Project, found: Designs) -> tuple[Designs, str]:
    """The design that the user is looking at, and the set that it belongs to."""
    for each in (found, project.front):
        if each and project.chosen in each.table["mix_id"].array:
            return each, project.chosen
    return found, found.table["mix_id"].iloc[0]


def blend_shown(project: Project, found: Designs | None) -> HandBlend:
    """The blend by hand, with its shares by id. Until the user makes one, it is the chosen design."""
    if project.hand_blend:
        return project.hand_blend
    if found and found.brief.stockpiles:
        among, name = choice(project, found)
        blend = among.as_blend(name)
        ids = {pile.name: pile.id for pile in among.brief.stockpiles}
        grade = blend.grade if blend.grade in project.brief.binder_grades else project.brief.binder_grades[0]
        return HandBlend(rekeyed(blend.shares, ids), blend.pb_pct, grade)
    return HandBlend({project.stockpiles[0].id: 100.0}, _USUAL_PB_PCT, project.brief.binder_grades[0])


def by_names(project: Project, blend: HandBlend) -> HandBlend:
    """With its shares by the names of the stockpiles that still exist, as `Plant` takes it."""
    return replace(blend, shares={pile.name: blend.shares.get(pile.id, 0.0) for pile in project.stockpiles})


def set_share(project: Project, shown: HandBlend, pile_id: str, share: float) -> Project:
    """Change one share of the blend by hand, which starts from the one shown."""
    blend = project.hand_blend or shown
    return replace(project, hand_blend=replace(blend, shares=blend.shares | {pile_id: share}))


def set_binder(project: Project, shown: HandBlend, name: str, value: float | str) -> Project:
    """Change the `pb_pct` or the `grade` of the blend by hand."""
    return replace(project, hand_blend=replace(project.hand_blend or shown, **{name: value}))  # type: ignore[arg-type]


def keep_blend(project: Project, blend: HandBlend, name: str, replacing: bool = False) -> Project:
    """Keep a blend in the library."""
    return library.keep(project, "blend", name, blend, replacing)[0]


def open_blend(project: Project, blend_id: str) -> Project:
    """Make one of the library's blends the blend by hand. If its binder has gone, the brief's first stands in."""
    blend = library.existing(project, blend_id).value
    if blend.grade not in (*project.binder_names, *project.brief.binder_grades):
        blend = replace(blend, grade=project.brief.binder_grades[0])
    return rebrief(replace(project, hand_blend=blend))


def trial_entries(project: Project) -> dict[str, float]:
    """What the boxes for a trial batch hold: the batch in use, under whatever has been typed since."""
    trial = project.request.trial
    if trial is None:
        return {"max_shift_pct": _USUAL_SHIFT_PCT} | project.typed_trial
    return trial.model_dump(include={"va_pct", "vma_pct", "max_shift_pct"}) | project.typed_trial


def use_trial(project: Project, shown: HandBlend) -> Project:
    """Design from the blend by hand, and what it measured."""
    blend = project.hand_blend or shown
    entries = trial_entries(project)
    if not {"va_pct", "vma_pct"} <= entries.keys():
        raise InputError("Give the batch's measured air voids and VMA.")
    shares = {pile.id: blend.shares.get(pile.id, 0.0) for pile in project.stockpiles}
    trial = entries | {"shares": shares, "pb_pct": blend.pb_pct, "binder_grade": blend.grade}
    return rebrief(replace(project, hand_blend=blend, typed_trial={}), trial=trial)
