"""A trial batch of the worksheet's blend, near which designs are then sought."""

import streamlit as st

from engine.design.plant import HandBlend
from engine.project import Project, commands
from engine.project.commands import briefing, designs, handing_over, worksheet
from widgets.common import inputs, searching, show
from widgets.common.binding import bound, bound_choice
from widgets.shell.state import action, project


def _edit_blend() -> HandBlend:
    work = project()
    blend = worksheet.blend_shown(work, searching.shown())
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        for pile in work.stockpiles:
            store = action(f"Change the share of {pile.name}", worksheet.set_share, blend, pile.id)
            share = bound(f"share {pile.id}", blend.shares.get(pile.id, 0.0), store)
            st.number_input(show.plain(pile.name), 0.0, 100.0, step=0.5, format="%g", width=88, **share)
        store = inputs.setter("pb_pct", worksheet.set_binder, blend, "pb_pct")
        inputs.number("pb_pct", blend.pb_pct, store, "blend pb", label="Binder (%)", width=88)
        store = action("Blend with {}".format, worksheet.set_binder, blend, "grade")
        st.selectbox("Grade", width=125, **bound_choice("blend grade", work.brief.binder_grades, blend.grade, store))
    return blend


def enter() -> None:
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
