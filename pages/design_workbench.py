"""From a required stiffness back to mixes that meet the specification and can be batched."""

import streamlit as st

from engine.design.search import design
from engine.learning.anchoring import Anchored
from engine.output import design_statements
from widgets import brief_editor, design_views, inputs, jobs, plant, show, specification
from widgets.state import project

work = project()
system = work.system


def search() -> None:
    brief, model = work.brief, work.what_if()[0]
    jobs.forget("front")
    work.designs, work.front, work.chosen = None, None, "Design 1"
    jobs.start(
        "design", lambda progress: design(brief, model, progress, system), lambda found: setattr(work, "designs", found)
    )


with st.sidebar:
    st.button("Find designs", type="primary", icon=":material/search:", width="stretch", on_click=search)
    plant.switch()
    brief_editor.edit_brief()
    inputs.model_choice()
if work.designs is None and jobs.find("design") is None:
    search()
jobs.watch("design")
found = work.designs

with st.container():
    if found:
        show.answer(design_statements.designs_text(found, system))
        with st.container(horizontal=True, vertical_alignment="center"):
            if found.brief != work.brief or found.model is not work.what_if()[0]:
                st.badge(
                    "The brief or the model has changed since: press Find designs",
                    icon=":material/update:",
                    color="orange",
                )
            if found.brief.is_illustrative:
                st.badge(
                    "An illustrative plant: enter yours under Stockpiles", icon=":material/science:", color="violet"
                )
            if found.model.simulated:
                show.simulated("From simulated data")
            if isinstance(found.model, Anchored):
                st.badge("Anchored on the test results in What-if", icon=":material/anchor:")
        show.caption(design_statements.design_caveats(found, system))

results = {"Designs": design_views.all_designs, "Batch sheet": design_views.chosen, "Checks": design_views.checks}
results |= {"Cost and stiffness": design_views.front} if work.brief.has_costs else {}
of_plant = {"Stockpiles": plant.stockpiles, "Blend by hand": plant.by_hand, "Trial batch": plant.trial_batch}
tab = show.tabs([*results, *(of_plant if work.brief.stockpiles else ()), "Specification"], "workbench")
if tab in of_plant:
    of_plant[tab]()
elif tab == "Specification":
    specification.edit(work.brief.nmas_mm)
elif found:
    results[tab](found)
