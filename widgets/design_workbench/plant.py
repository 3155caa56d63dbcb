"""The workbench's tabs about the plant: its stockpiles, a blend by hand, and a trial batch."""

import streamlit as st

from engine.asphalt.specifications.specification import Limit
from engine.data.dataset import Dataset
from engine.design.plant import HandBlend, Plant
from engine.design.stockpiles import NAME, reading_remarks, stockpiles_in
from engine.glossary import COST, quantity
from engine.output.tables import design_tables
from engine.project import Project, commands
from engine.project.commands import briefing, data, designs, handing_over
from engine.project.grids.stockpiles import STOCKPILES
from widgets.common import grid, inputs, naming, searching, show, specification
from widgets.common.binding import bound, bound_choice
from widgets.common.uploads import Intake
from widgets.shell.state import action, project


def switch() -> None:
    store = action(lambda is_on: "Blend stockpiles" if is_on else "Free the gradation", briefing.blend_stockpiles)
    hint = "Off, the gradation is free, as in the paper."
    st.toggle("Blend from stockpiles", help=hint, **bound("blends", project().is_blended, store))


def stockpiles() -> None:
    work = project()
    # The project keeps the stockpiles and not their file, so what reading it found is held for this session.
    last_read = st.session_state.setdefault("stockpiles last read", {})

    def take(now: Project, dataset: Dataset) -> Project:
        after = briefing.set_stockpiles(data.remember_corrections(now, dataset), stockpiles_in(dataset))
        last_read.update(stockpiles=after.stockpiles, remarks=reading_remarks(dataset))
        return after

    intake = Intake("stockpiles", take)
    intake.settle()
    with st.container():
        if last_read.get("stockpiles") == work.stockpiles and last_read["remarks"]:
            st.info(show.plain(" ".join(last_read["remarks"])), icon=":material/info:")
    grid.edit(STOCKPILES, pinned=NAME)
    st.caption(
        "Type or paste here. Sieves are % passing. Further right are the gravities, costs and limits, and each sieve's "
        "standard deviation (SD). Give Gse or water absorption. RAP is any stockpile with a binder content and grade."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=420):
            intake.offer("Or replace them from a file, with a stockpile in each row or column")
        show.downloads(design_tables.stockpiles(work.stockpiles, work.system), "stockpiles")


def _edit_blend() -> HandBlend:
    work = project()
    blend = designs.blend_shown(work, searching.shown())
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        for pile in work.stockpiles:
            store = action(f"Change the share of {pile.name}", designs.set_share, blend, pile.id)
            share = bound(f"share {pile.id}", blend.shares.get(pile.id, 0.0), store)
            st.number_input(show.plain(pile.name), 0.0, 100.0, step=0.5, format="%g", width=88, **share)
        store = inputs.setter("pb_pct", designs.set_binder, blend, "pb_pct")
        inputs.number("pb_pct", blend.pb_pct, store, "blend pb", label="Binder (%)", width=88)
        store = action("Blend with {}".format, designs.set_binder, blend, "grade")
        st.selectbox("Grade", width=125, **bound_choice("blend grade", work.brief.binder_grades, blend.grade, store))
    return blend


def by_hand() -> None:
    work = project()
    brief, shown = work.brief, _edit_blend()
    blend = designs.by_names(work, shown)
    total = sum(blend.shares.values())
    if abs(total - 100) > 0.01:
        show.warning(f"The shares add up to {total:g}%. What follows is for the same proportions, scaled to 100%.")
    case = Plant(brief).by_hand(blend)
    with st.container(horizontal=True, vertical_alignment="center"):
        naming.keeper(
            "Keep",
            "Name of this blend",
            "",
            lambda now, name, replacing: designs.keep_blend(now, shown, name, replacing),
        )
        if brief.has_costs:
            show.caption(f"It costs {quantity(COST).text(case[COST][0], work.system)}.")
    also = (Limit("binder_replacement_pct", high=brief.binder.max_replacement_pct),) if case["rap_pct"][0] else ()
    specification.judged(case, {"This blend": case.mix.gradation}, brief.size, also)


def trial_batch() -> None:
    work = project()
    st.caption("What was batched, in % of the aggregate, and what it measured at design gyrations.")
    blend = _edit_blend()
    entries = designs.trial_entries(work)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, what in (("va_pct", "Measured air voids"), ("vma_pct", "Measured VMA")):
            store = inputs.setter(name, commands.set_entry, "typed_trial", name, what=what)
            inputs.optional_number(name, entries.get(name), store, f"trial {name}", label=f"{what} (%)")
        store = action("Change how far shares move", commands.set_entry, "typed_trial", "max_shift_pct")
        shift = bound("trial shift", float(entries["max_shift_pct"]), store)
        st.number_input("Shares may move by", 0.0, 100.0, step=0.5, format="%g", **shift)
        st.button("Design from this batch", type="primary", on_click=action("Use the batch", designs.use_trial, blend))
    if work.request.trial:
        _batch_in_use(work)


def _batch_in_use(work: Project) -> None:
    trial = work.brief.trial
    if trial:
        pb = trial.binder_for(work.brief.va_pct)
        st.markdown(f"Designs are sought near it, with a VMA of **{trial.vma_pct:g}%** and **{pb:g}%** binder.")
    else:
        show.warning("The batch is kept, but designs do not use it: one of its stockpiles has been removed.")
    with st.container(horizontal=True):
        open_it = action("Open the batch in What-if", handing_over.open_trial, then_open="what_if/Add test results")
        st.button(
            "Add a sweep or a strength on this batch", icon=":material/anchor:", on_click=open_it, disabled=not trial
        )
        st.button("Forget the batch", on_click=action("Forget the batch", briefing.ask, "trial", None))
