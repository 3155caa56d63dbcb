"""Sending a tested mix or binder on to the other pages."""

import math

import streamlit as st

from engine.glossary import title
from engine.lab.master_curves.tested import Tested, TestedBinder
from engine.project.commands import handing_over, what_if
from widgets.common import naming, show
from widgets.shell.state import action, own_key, project

_USUAL_VA_PCT = 7.0  # of test specimens


def buttons(tested: Tested) -> None:
    if isinstance(tested, TestedBinder):
        binder = tested.as_binder()
        naming.keeper(
            "Use this binder in What-if",
            "Name of this binder",
            binder.name,
            lambda work, name, replacing: what_if.use_binder(work, binder, name, replacing),
            then_open="what_if",
            width="stretch",
        )
        return
    has_recipe = handing_over.recipe_of(project(), tested) is not None
    voids = tested.table.filter(["va_pct"]).mean().get("va_pct", math.nan)
    has_voids = not math.isnan(voids)
    if not has_voids:
        hint = "The files do not say."
        voids = st.number_input("Specimens' air voids (%)", 0.5, 25.0, _USUAL_VA_PCT, 0.1, "%.1f", help=hint)
    st.button(
        "Anchor What-if on this mix",
        icon=":material/anchor:",
        width="stretch",
        help=None if has_recipe else "The files give no recipe, so it goes with the mix that is now in What-if.",
        on_click=action(f"Anchor on {tested.name}", handing_over.anchor_on, tested, voids, then_open="what_if"),
    )
    add = action(f"Train on {tested.name} too", handing_over.add_to_training, tested, then_open="upload_and_screen")
    if has_recipe:
        st.button("Add to the training data", icon=":material/add:", width="stretch", on_click=add, args=({}, None))
        return
    names = [name for name in handing_over.RECIPE_TO_LEARN_FROM if name != "va_pct" or not has_voids]
    keys = {name: own_key(f"{name} of {tested.name}") for name in ("binder", *names)}

    def add_as_typed() -> None:
        typed = {name: st.session_state[key] for name, key in keys.items()}
        binder = typed.pop("binder")
        add({"va_pct": voids} | typed, binder)

    # Every box starts empty, so that nothing of the example mix can enter real data.
    popover = st.popover("Add to the training data", icon=":material/add:", width="stretch")
    with popover, st.form("recipe of the tested mix", border=False):
        st.caption("The files give no recipe. Give the specimens' own, or add a file that has it.")
        st.selectbox("Its binder grade", project().binder_names, None, key=keys["binder"], accept_new_options=True)
        for place, name in enumerate(names):
            if place % 2 == 0:
                columns = st.columns(2)
            label = show.plain(title(name, project().system))
            columns[place % 2].number_input(label, 0.0, 100.0, None, 0.1, "%g", keys[name])
        st.form_submit_button("Add this mix", on_click=add_as_typed)
