"""The workbench's tabs about what was found."""

from functools import partial

import streamlit as st

from engine.asphalt.bailey import packing_of
from engine.asphalt.mix import Cases
from engine.design.designs import Designs
from engine.design.search import cost_front
from engine.output import design_figures, design_statements, design_tables
from engine.project.handing_over import design_as_mix

from . import inputs, jobs, navigation, reports, show
from .state import bound, bound_choice, project


def all_designs(found: Designs) -> None:
    work = project()
    system = work.system
    left, right = st.columns([8, 12], gap="medium")
    with left:
        chart = st.container()
        zone = st.toggle("Show the restricted zone", help="Dropped from the standard in 2002. It is never checked.")
        with chart:
            show.chart(
                design_figures.designs_chart(found, list(found.table["mix_id"]), system, zone), "Gradation chart"
            )
        with st.container(horizontal=True):
            show.downloads(found.table, "designs")
            inputs.keeper(
                "Keep",
                "Name of these designs",
                "",
                lambda name: setattr(work, "kept_designs", work.kept_designs | {name: found}),
            )
    with right:
        show.table(design_tables.designs(found, system), "Designs", height="content")


def chosen(found: Designs) -> None:
    work = project()
    found, name = work.choice() or (found, "")
    names = [each for held in (work.designs, work.front) if held for each in held.table["mix_id"]]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Design", width=150, **bound_choice("chosen", names, name, lambda name: setattr(work, "chosen", name))
        )
        mass = bound("batch mass", float(work.batch_mass_g), partial(setattr, work, "batch_mass_g"))
        st.number_input(
            "Batch mass (g)",
            100.0,
            1e7,
            step=100.0,
            format="%.0f",
            width=150,
            help="4,800 g is one gyratory specimen.",
            **mass,
        )
        reports.of_design(found, name)
        if st.button("Open in What-if", disabled=found.brief.binder.free):
            work.scenario = design_as_mix(work, found, name)
            navigation.go_to("what_if")
    show.table(design_tables.at_targets(found, name, work.system), "At each target")
    weights, fractions = design_tables.batch_sheet(found, name, work.batch_mass_g, work.system)
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown("**Batch sheet**")
        show.table(weights, "Batch sheet")
        show.table(fractions, "Batch weights by sieve")
    with right:
        st.markdown("**Checks**")
        checks = found.checks[found.checks["mix_id"] == name].drop(columns="mix_id")
        show.table(design_tables.checks(checks, work.system), "Checks")
        packing = packing_of(Cases.from_table(found.only(name)).mix.gradation, found.brief.nmas_mm)
        show.caption(design_statements.packing_text(packing, work.system))
        show.chart(design_figures.designs_chart(found, [name], work.system), "Gradation chart")


def checks(found: Designs) -> None:
    st.caption("Each cell gives the value and, in brackets, its margin to the nearer limit.")
    show.table(design_tables.checks_side_by_side(found.checks, project().system), "Checks")
    if "in_control_pct" in found.table:
        show.caption(design_statements.variability_text(found))
    show.downloads(found.checks, "checks")
    with st.expander("How the search converged"):
        show.chart(design_figures.convergence(found, project().system), "Convergence")


def front(found: Designs) -> None:
    work = project()
    system = work.system
    if work.front is None and jobs.find("front") is None:
        jobs.start(
            "front", lambda progress: cost_front(found.brief, found.model, progress, system),
            lambda result: setattr(work, "front", result),
        )  # fmt: skip
    jobs.watch("front")
    if (options := work.front) is None:
        return
    names = list(options.table["mix_id"])

    def load() -> None:
        for point in st.session_state["chart Cost against stiffness"].selection.points:
            work.chosen = names[point["point_index"]]

    left, right = st.columns([3, 2], gap="medium")
    with left:
        figure = design_figures.cost_against_stiffness(options, work.chosen, system)
        show.chart(figure, "Cost against stiffness", on_select=load, selection_mode="points")
        st.caption(
            "Click a point to load that design. The first condition's limits are set aside here; the others hold."
        )
    if work.chosen in names:
        with right:
            show.table(design_tables.designs(options, system, work.chosen), "The loaded design", height=400)
            st.caption("Its checks and weights are under Batch sheet.")
