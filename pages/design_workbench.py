"""From a required stiffness back to mixes that meet the specification."""

import streamlit as st

from engine.asphalt.mix import Cases
from engine.asphalt.specification import m323
from engine.design.search import design
from engine.learning.anchoring import Anchored
from engine.output import design_figures, statements, tables
from widgets import brief_editor, inputs, jobs, navigation, show
from widgets.state import project

work = project()
system = work.system


def search() -> None:
    brief, model = work.brief, work.what_if()[0]
    work.designs = None
    jobs.start(
        "design", lambda progress: design(brief, model, progress, system), lambda found: setattr(work, "designs", found)
    )


with st.sidebar:
    inputs.model_choice()
    brief_editor.edit_brief()
    st.button("Find designs", type="primary", icon=":material/search:", width="stretch", on_click=search)
    brief_editor.more_settings()
if work.designs is None and jobs.find("design") is None:
    search()
jobs.watch("design")
found = work.designs
if found is None:
    st.stop()

show.answer(statements.designs_text(found, system))
with st.container():
    if found.brief != work.brief or found.model is not work.what_if()[0]:
        st.info("The brief or the model has changed since. Press **Find designs** again.", icon=":material/update:")
    if found.model.simulated:
        show.simulated("From simulated data")
    if isinstance(found.model, Anchored):
        st.badge("Anchored on the test results in What-if", icon=":material/anchor:")
    show.caption(statements.design_caveats(found, system))

tab = show.tabs(["Designs", "Checks", "Convergence"], "workbench")
if tab == "Designs":
    left, right = st.columns([9, 11], gap="medium")
    with left:
        gradation = Cases.from_table(found.table).mix.gradation
        gradations = {name: gradation.take([row]) for row, name in enumerate(found.table["mix_id"])}
        chart = st.container()
        zone = st.toggle("Show the restricted zone", help="Dropped from the standard in 2002. It is never checked.")
        with chart:
            size = m323().size(found.brief.nmas_mm)
            show.chart(design_figures.gradation_chart(gradations, size, system, zone), "Gradation chart")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            chosen = st.selectbox("Design", found.table["mix_id"], label_visibility="collapsed")
            if st.button("Open in What-if", disabled=found.brief.binder.free):
                work.open_design(chosen)
                navigation.go_to("what_if")
    with right:
        show.table(tables.designs(found, system), "Designs", height="content")
        show.downloads(found.table, "designs")
    if len(found.brief.targets) > 1:
        show.table(tables.labelled(found.at_targets, system), "Each design at each target")
elif tab == "Checks":
    st.caption("Each cell gives the value and, in brackets, its margin to the nearer limit.")
    show.table(tables.checks_side_by_side(found.checks, system), "Checks")
    show.downloads(found.checks, "checks")
else:
    show.chart(design_figures.convergence(found, system), "Convergence")
