"""Changing the brief: what is asked for, and the stockpiles and specification that it is asked of."""

from dataclasses import replace
from typing import Any

from ...asphalt.specifications.specification import FATIGUE_LIMIT_KPA
from ...design.brief import Brief
from ...design.brief_parts import Existing, Target
from ...design.stockpiles import Stockpile
from ...documents import make
from ...errors import InputError
from ...glossary import CONDITION, sieve_column
from ...what_if.scenario import BLENDED_RAP
from ..library import new_id
from ..request import example_stockpiles, request_of
from ..state import Project
from . import library
from .copies import with_names_carried
from .specifications import choose_specification, is_available, open_specification

_HOT = Target(temperature_c=45, frequency_hz=1, min_mpa=800)


def rebrief(project: Project, **fields: Any) -> Project:
    """Change fields of the request. It holds a copy of each own binder that it uses, so that its file stands alone."""
    fields = dict(project.request) | fields
    binder = dict(fields["binder"])
    used = {*fields["binder_grades"], *binder["costs"], *binder["pav_g_sin_delta_kpa"]}
    used |= {dict(blend).get("binder_grade") for blend in (fields["trial"], fields["existing"]) if blend}
    if project.hand_blend:
        used.add(project.hand_blend.grade)
    known = {each.name: each for each in binder["own"]} | project.binders
    binder["own"] = [known[name] for name in sorted(known) if name in used]
    return replace(project, request=make(Brief, fields | {"binder": binder}, "brief"))


def ask(project: Project, name: str, value: Any) -> Project:
    """Change one field of the request."""
    return rebrief(project, **{name: value})


def ask_of_binder(project: Project, name: str, value: Any) -> Project:
    """Change one field of the request's binder."""
    return rebrief(project, binder=dict(project.request.binder) | {name: value})


def ask_of_grade(project: Project, table: str, grade: str, value: float | None) -> Project:
    """Set or clear one grade's own cost, or its PAV result."""
    values = getattr(project.request.binder, table) | {grade: value}
    return ask_of_binder(project, table, {name: each for name, each in values.items() if each is not None})


def choose_grades(project: Project, grades: list[str]) -> Project:
    """The binders that designs may use."""
    if not grades:
        raise InputError("A design needs a binder. Add the grade that you want, and then remove this one.")
    return rebrief(project, binder_grades=grades)


def choose_goal(project: Project, goal: str) -> Project:
    """`limited` is the stiffest mix with a limit on G* sin δ. The mix to stay closest to is the one in What-if."""
    is_limited = goal == "limited"
    binder = project.request.binder
    typed = binder.max_g_sin_delta_kpa or binder.idle_g_sin_delta_kpa
    project = ask_of_binder(project, "max_g_sin_delta_kpa", (typed or FATIGUE_LIMIT_KPA) if is_limited else None)
    project = ask_of_binder(project, "idle_g_sin_delta_kpa", None if is_limited else typed)
    if goal == "target" and not project.request.targets:
        project = add_target(project)
    if goal == "closest" and project.request.existing is None:
        project = rebrief(project, existing=as_existing(project))
    return rebrief(project, goal="stiffest" if is_limited else goal)


def as_existing(project: Project) -> Existing:
    """The What-if mix, as one to stay closest to."""
    mix = project.scenario
    passing = {f"{opening:g}": round(mix.values[sieve_column(opening)], 1) for opening in mix.openings}
    is_known = not mix.asphalt.source or mix.asphalt.name in project.binders
    return Existing(
        passing=passing,
        pb_pct=mix.values["pb_pct"],
        binder_grade=mix.asphalt.name if is_known else None,
        rap_pct=mix.values.get(BLENDED_RAP) or None,
    )


def change_target(project: Project, number: int, name: str, value: float | None, among: int | None = None) -> Project:
    """Set or clear one field of a target, counted from 0. `among` is how many the user saw, where that is known."""
    targets = [dict(each) for each in project.request.targets]
    if among not in (None, len(targets)):
        raise InputError("A target has been added or removed since this page was drawn. Give the value again.")
    targets[number][name] = value
    return rebrief(project, targets=targets)


def add_target(project: Project) -> Project:
    """It starts as a limit on softness when hot and slow."""
    return rebrief(project, targets=(*project.request.targets, _HOT))


def remove_target(project: Project, target: Target) -> Project:
    """With none left, the cheapest mix is sought in place of those that meet the targets."""
    targets = list(project.request.targets)
    if target in targets:
        targets.remove(target)
    goal = project.request.goal
    return rebrief(project, targets=targets, goal="cheapest" if goal == "target" and not targets else goal)


def free_binder(project: Project, is_free: bool) -> Project:
    """The paper's form, in which |G*| and δ are searched. A brief in that form may have no test condition."""
    first, *others = project.request.conditions
    condition = {name: getattr(_HOT, name) for name in CONDITION if getattr(first, name) is None}
    return rebrief(ask_of_binder(project, "free", is_free), targets=[dict(first) | condition, *others])


def choose_locks(project: Project, names: list[str]) -> Project:
    """A newly locked quantity starts at its value in the What-if mix."""
    locked = project.request.locked
    case = project.scenario.case
    return rebrief(project, locked={name: locked.get(name, round(float(case[name][0]), 1)) for name in names})


def lock(project: Project, name: str, value: float) -> Project:
    """Change the value at which a quantity is locked."""
    return rebrief(project, locked=project.request.locked | {name: value})


def blend_stockpiles(project: Project, is_blended: bool) -> Project:
    """Otherwise the gradation is free. The stockpiles and the trial batch are kept meanwhile."""
    return replace(project, is_blended=is_blended, stockpiles=project.stockpiles or example_stockpiles())


def set_stockpiles(project: Project, piles: tuple[Stockpile, ...]) -> Project:
    """A stockpile that has no id takes that of the one with its name, so a new file of them keeps the trial batch."""
    names = [pile.name.casefold() for pile in piles]
    if twice := next((pile.name for pile in piles if names.count(pile.name.casefold()) > 1), None):
        raise InputError(f"Two stockpiles are named {twice}.")
    ids = {pile.name.casefold(): pile.id for pile in project.stockpiles}
    with_ids = (
        pile.model_copy(update={"id": pile.id or ids.get(name) or new_id()})
        for pile, name in zip(piles, names, strict=True)
    )
    return with_names_carried(replace(project, stockpiles=tuple(with_ids)))


def open_brief(project: Project, brief: Brief) -> Project:
    """Take in a whole brief, as its file holds it. Nothing in the library is replaced."""
    brief = brief.without_ids()
    new_names = {}
    for binder in brief.binder.own:
        item = project.item_named("binder", binder.name)
        if item is None or replace(item.value, id="", name=binder.name) != binder:
            project, item = library.add(project, "binder", binder.name, binder)
        new_names[binder.name] = item.name
    if brief.specification:
        project = open_specification(project, brief.specification)
    else:
        project = choose_specification(project, "")
    if brief.stockpiles:
        project = set_stockpiles(project, brief.stockpiles)
    request = request_of(brief.renamed({}, new_names), project.stockpiles)
    return rebrief(replace(project, is_blended=bool(brief.stockpiles)), **dict(request))


def keep_brief(project: Project, name: str, replacing: bool = False) -> Project:
    """Keep the whole brief in the library, as its file would hold it."""
    return library.keep(project, "brief", name, project.brief.without_ids(), replacing)[0]


def ask_again(project: Project, brief: Brief) -> Project:
    """Ask for what some designs were asked for. Stockpiles, specifications and binders stay as they are now."""
    request = request_of(brief, brief.stockpiles)
    specification_id = brief.standard.id if is_available(project, brief.standard.id) else project.specification_id
    project = replace(project, specification_id=specification_id if brief.specification else "")
    idle = None if request.binder.max_g_sin_delta_kpa else project.request.binder.idle_g_sin_delta_kpa
    fields = dict(request) | {"binder": dict(request.binder) | {"idle_g_sin_delta_kpa": idle}}
    return rebrief(blend_stockpiles(project, bool(brief.stockpiles)), **fields)


def is_asked_for(project: Project, brief: Brief) -> bool:
    """Whether `ask_again` would change nothing."""
    again = ask_again(project, brief)
    return all(getattr(again, part) == getattr(project, part) for part in ("request", "is_blended", "specification_id"))
