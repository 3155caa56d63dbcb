"""The workbench's tabs about the plant: its stockpiles, a blend by hand, and a trial batch."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from engine.asphalt.specification import Limit
from engine.data.dataset import Dataset
from engine.design.brief import example_brief
from engine.design.plant import HandBlend, Plant
from engine.design.stockpiles import stockpiles_in
from engine.glossary import COST, quantity
from engine.output import editable
from engine.project import briefing, handing_over

from . import grid, inputs, navigation, show, specification
from .files import Intake
from .state import bound, bound_choice, guarded, project


def switch() -> None:
    work = project()

    def store(is_on: bool) -> None:
        briefing.use_stockpiles(work, (work.spare_stockpiles or example_brief().stockpiles) if is_on else ())

    hint = "Off, the gradation is free, as in the paper."
    st.toggle("Blend from stockpiles", help=hint, **bound("blends", bool(work.brief.stockpiles), store))


def stockpiles() -> None:
    work = project()
    piles, system = work.brief.stockpiles, work.system

    def take(dataset: Dataset) -> None:
        briefing.use_stockpiles(work, stockpiles_in(dataset))

    def store(edited: pd.DataFrame) -> None:
        briefing.use_stockpiles(work, editable.stockpiles_from(edited))

    intake, cells = (
        Intake("stockpiles", None, take),
        editable.stockpile_grid(piles, system),
    )
    intake.settle()
    sieves = [name for name in cells if f"SD {name}" in cells]
    views = {
        "Gradations": sieves,
        "Gravities, costs and limits": [name for name in cells.columns[1:] if name.removeprefix("SD ") not in sieves],
        "Variability": [f"SD {name}" for name in sieves],
    }
    view = st.segmented_control("Columns", views, default="Gradations", required=True, label_visibility="collapsed")
    grid.edit(
        "Stockpiles", lambda: (work.brief.stockpiles, system), cells, store, column_order=["Stockpile", *views[view]]
    )
    st.caption(
        "Type or paste here. Sieves are % passing. Give Gse or water absorption. RAP is any stockpile with a binder "
        "content and grade. Shares are % of the aggregate."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=420):
            intake.offer("Or replace them from a file, with a stockpile in each row or column")
        show.downloads(cells, "stockpiles")


def _blend() -> HandBlend:
    """Until the user makes one, it is the chosen design."""
    work = project()
    if work.hand_blend and work.hand_blend.grade in work.brief.binder_grades:
        return work.hand_blend
    if (choice := work.choice()) and choice[0].brief.stockpiles:
        return choice[0].as_blend(choice[1])
    return HandBlend({work.brief.stockpiles[0].name: 100.0}, 5.0, work.brief.binder_grades[0])


def _edit_blend() -> HandBlend:
    work, blend = project(), _blend()

    def store(name: str, share: float) -> None:
        work.hand_blend = replace(blend, shares=blend.shares | {name: share})

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        for pile in work.brief.stockpiles:
            share = bound(f"share {pile.name}", blend.shares.get(pile.name, 0.0), partial(store, pile.name))
            st.number_input(show.plain(pile.name), 0.0, 100.0, step=0.5, format="%g", width=88, **share)
        inputs.number(
            "pb_pct", blend.pb_pct, lambda pb: setattr(work, "hand_blend", replace(blend, pb_pct=pb)), "blend pb",
            label="Binder (%)", width=88,
        )  # fmt: skip
        grade = bound_choice(
            "blend grade", work.brief.binder_grades, blend.grade,
            lambda name: setattr(work, "hand_blend", replace(blend, grade=name)),
        )  # fmt: skip
        st.selectbox("Grade", width=125, **grade)
    return blend


def by_hand() -> None:
    work = project()
    brief, blend = work.brief, _edit_blend()
    total = sum(blend.shares.get(pile.name, 0.0) for pile in brief.stockpiles)
    if abs(total - 100) > 0.01:
        show.warning(f"The shares add up to {total:g}%. What follows is for the same proportions, scaled to 100%.")
    case = Plant(brief).by_hand(blend)
    if brief.has_costs:
        show.caption(f"It costs {quantity(COST).text(case[COST][0], work.system)}.")
    replacement = Limit("binder_replacement_pct", high=brief.binder.max_replacement_pct)
    specification.judged(
        case, {"This blend": case.mix.gradation}, brief.size, (replacement,) * bool(case["rap_pct"][0])
    )


def trial_batch() -> None:
    work = project()
    trial = work.brief.trial
    st.caption("What was batched, in % of the aggregate, and what it measured at design gyrations.")
    blend = _edit_blend()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        va = st.number_input("Measured air voids (%)", 0.3, 20.0, trial.va_pct if trial else None, 0.1, "%g")
        vma = st.number_input("Measured VMA (%)", 5.0, 30.0, trial.vma_pct if trial else None, 0.1, "%g")
        shift = st.number_input("Shares may move by", 0.0, 100.0, float(trial.max_shift_pct if trial else 5), 0.5, "%g")
        shares = {pile.name: blend.shares.get(pile.name, 0.0) for pile in work.brief.stockpiles}
        fields = {"shares": shares, "pb_pct": blend.pb_pct, "va_pct": va, "vma_pct": vma, "max_shift_pct": shift}
        fields["binder_grade"] = blend.grade

        def use() -> None:
            work.rebrief(trial=fields)
            work.hand_blend = blend

        st.button("Design from this batch", type="primary", disabled=not (va and vma), on_click=guarded(use))
    if trial:
        pb = trial.binder_for(work.brief.va_pct)
        st.markdown(f"Designs now have a VMA of **{trial.vma_pct:g}%** and **{pb:g}%** binder.")
        with st.container(horizontal=True):
            if st.button("Add a modulus sweep on this batch", icon=":material/anchor:"):
                handing_over.open_trial(work)
                navigation.go_to("what_if", tab="Add test results")
            st.button("Forget the batch", on_click=lambda: work.rebrief(trial=None))
