"""Sending a tested mix or binder on to the other pages."""

import math

import streamlit as st

from engine.curves.tested import Tested, TestedBinder
from engine.project import handing_over

from . import data_source, navigation
from .state import project


def buttons(tested: Tested) -> None:
    work = project()
    if isinstance(tested, TestedBinder):
        if st.button("Use this binder in What-if", icon=":material/arrow_forward:", width="stretch"):
            work.use_binder(tested.as_binder())
            navigation.go_to("what_if")
        return
    has_recipe = handing_over.recipe_of(work, tested) is not None
    borrowed = None if has_recipe else "The files give no recipe, so it goes with the mix that is now in What-if."
    voids = tested.table.filter(["va_pct"]).mean().get("va_pct", math.nan)
    if math.isnan(voids):
        voids = st.number_input("Specimens' air voids (%)", 0.5, 25.0, 7.0, 0.1, "%.1f", help="The files do not say.")
    if st.button("Anchor What-if on this mix", icon=":material/anchor:", width="stretch", help=borrowed):
        handing_over.anchor_on(work, tested, voids)
        navigation.go_to("what_if")
    if st.button("Add to the training data", icon=":material/add:", width="stretch", help=borrowed):
        data_source.use(handing_over.data_with(work, tested, voids))
        navigation.go_to("upload_and_screen")
