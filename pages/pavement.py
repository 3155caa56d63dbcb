"""What a mix's modulus does in a road, against another mix."""

import streamlit as st

from engine.errors import InputError
from engine.project import paving
from engine.project.commands import road
from engine.project.grids.layers import LAYERS
from widgets.common import grid, inputs, show
from widgets.pavement import section_editor, sidebar, views
from widgets.shell.state import action, project

work = project()
section = work.road.section_in_force
with st.sidebar:
    sidebar.mixes()
    sidebar.climate()
    sidebar.wheel()
    inputs.model_choice()

comparison = None
with st.container():
    try:
        if section.has_mixes:
            found = paving.comparison(work)
            views.answer(found)
            comparison = found
        else:
            views.strains_alone(section)
    except InputError as error:  # the layers are still shown, so that it can be mended
        show.error(str(error))

with st.container(horizontal=True, vertical_alignment="center"):
    if comparison:
        views.onward(comparison)
    if work.road.section is None:
        hint = "This is an illustrative section. Once it is yours, What-if compares pinned mixes in it too."
        st.button("Use this example section", help=hint, on_click=action("Use the example section", road.change_road))
    if comparison and comparison.simulated:
        show.simulated("From simulated data")
    grid.mark_waiting(LAYERS)

results = {
    "By month": views.by_season,
    "Strain with depth": views.with_depth,
    "Voids and prices": views.voids_and_prices,
}
tab = show.tabs(["Section", *(results if section.has_mixes else ["Strain with depth"])], "pavement")
if tab == "Section":
    section_editor.edit()
elif comparison:
    results[tab](comparison)
elif not section.has_mixes:
    views.depth_alone(section)
