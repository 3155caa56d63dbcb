"""From a specification, and any stiffness that is required, to mixes that can be batched."""

import streamlit as st

from engine.learning.anchoring import Anchored
from engine.output.text import what_if_statements
from engine.project.grids.limits import limit_grids
from engine.project.grids.readings import READINGS
from engine.project.grids.stockpiles import STOCKPILES
from widgets.common import grid, inputs, searching, show
from widgets.design_workbench import brief_editor, design_map, design_views, worksheet
from widgets.shell import navigation
from widgets.shell.state import project

work = project()
brief = work.brief
with st.sidebar:
    st.button("Find designs", type="primary", icon=":material/search:", width="stretch", on_click=searching.search)
    brief_editor.edit_brief()
    inputs.model_choice()
with st.container():
    if brief.fault:
        show.warning(f"The brief cannot be searched yet: {brief.fault}.")
    else:
        searching.watch()
found = searching.shown()

with st.container():
    if found:
        design_views.headline(found)
    with st.container(horizontal=True, vertical_alignment="center"):
        grid.mark_waiting(*([STOCKPILES] if brief.stockpiles else []), READINGS, *limit_grids(work))
        if found and found.brief.is_illustrative:
            st.badge("An illustrative plant: enter yours under Stockpiles", icon=":material/science:", color="violet")
        if (found and "simulated" in found.table) or any(each.model.simulated for each in brief.properties):
            show.simulated("From simulated data")
        if found and isinstance(found.model, Anchored):
            st.badge(f"{what_if_statements.anchor_label(found.model)} from What-if", icon=":material/anchor:")
        if brief.trial:
            navigation.link("laboratory_design", "Designing near a trial batch")
        navigation.link("stockpiles", "Stockpiles")
        navigation.link("specifications", "Specifications")
    for warning in what_if_statements.anchor_warnings(found.model, work.system) if found else ():
        show.warning(warning)

results = {"Designs": design_views.all_designs}
if (found.brief if found else brief).stockpiles:
    results["Trial blends"] = design_views.trials
results |= {"Batch sheet": design_views.chosen, "Checks": design_views.checks}
if (found.brief if found else brief).has_costs:
    results["Cost and stiffness"] = design_views.front
tools = {"Blend by hand": worksheet.show} if brief.stockpiles else {}
tools["Map"] = design_map.show
tab = show.tabs([*results, *tools], "workbench")
if tab in tools:
    tools[tab]()
elif found:
    results[tab](found)
