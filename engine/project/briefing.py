"""Changes to the brief that touch more than one of its fields, or more of the project than the brief."""

from typing import Any

from ..asphalt.specification import Specification, m323
from ..design.brief import Brief, Existing
from ..design.stockpiles import Stockpile
from ..glossary import sieve_column
from .work import Project


def open_brief(work: Project, brief: Brief) -> None:
    work.brief, work.hand_blend = brief, None
    work.binders = {each.name: each for each in brief.binder.own} | work.binders
    if brief.specification:
        work.specifications = {brief.specification.name: brief.specification} | work.specifications


def use_stockpiles(work: Project, piles: tuple[Stockpile, ...]) -> None:
    """None at all frees the gradation. What cannot hold for these stockpiles is dropped from the brief."""
    brief, names = work.brief, {pile.name for pile in piles}
    stale = {
        part: None
        for part in ("trial", "existing")
        if (given := getattr(brief, part)) and not names.issuperset(given.shares)
    }
    lacks_costs = not piles or any(pile.cost_per_tonne is None for pile in piles)
    is_unfit = (brief.goal == "cheapest" and lacks_costs) or (brief.goal == "closest" and "existing" in stale)
    work.rebrief(
        stockpiles=piles,
        binder=dict(brief.binder) | {"free": False},
        **stale,
        **aiming(work, "target" if is_unfit else brief.goal),
    )
    work.spare_stockpiles = piles or brief.stockpiles


def aiming(work: Project, goal: str) -> dict[str, Any]:
    """The brief's fields for another goal. The mix to stay closest to is the one in What-if."""
    first, *others = work.brief.targets
    if goal == "target" and not (first.e_star_mpa or first.min_mpa or first.max_mpa):
        first = first.model_copy(update={"e_star_mpa": 11000.0})
    fields: dict[str, Any] = {"goal": goal, "targets": (first, *others)}
    if goal == "closest" and (work.brief.goal != goal or work.brief.existing is None):
        fields["existing"] = as_existing(work)
    return fields


def as_existing(work: Project) -> Existing:
    mix = work.scenario
    passing = {f"{opening:g}": round(mix.values[sieve_column(opening)], 1) for opening in mix.openings}
    is_known = not mix.asphalt.source or mix.asphalt.name in work.binders
    return Existing(passing=passing, pb_pct=mix.values["pb_pct"], binder_grade=mix.asphalt.name if is_known else None)


def use_specification(work: Project, specification: Specification) -> None:
    is_own, sizes = specification.name != m323().name, [size.nmas_mm for size in specification.sizes]
    nmas = work.brief.nmas_mm if work.brief.nmas_mm in sizes else sizes[0]
    work.rebrief(specification=specification if is_own else None, nmas_mm=nmas)
    if is_own:
        work.specifications = work.specifications | {specification.name: specification}
