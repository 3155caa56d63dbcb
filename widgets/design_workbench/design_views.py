"""The workbench's tabs about what was found. Each takes the designs as the project holds them."""

import streamlit as st

from engine.asphalt.bailey import packing_of
from engine.asphalt.mix import Cases
from engine.design.designs import Designs
from engine.design.search.goals import cost_front, limit_costs, trial_blends
from engine.output.figures import design_figures
from engine.output.tables import check_tables, design_tables
from engine.output.text import check_statements, design_statements, statements, what_if_statements
from engine.project import commands
from engine.project.changes import as_judged_now, changes_since
from engine.project.commands import briefing, designs, handing_over
from widgets.common import naming, reports, show
from widgets.common.binding import bound, bound_choice
from widgets.pavement import checking
from widgets.shell import jobs
from widgets.shell.state import action, project

from . import property_limits

_FRONT_CHART = "Cost against stiffness"
_DESIGN_PX = 90
_LETTERS_THAT_FIT = 12


def headline(found: Designs) -> None:
    work = project()
    show.answer(design_statements.designs_text(as_judged_now(work, found), work.system))
    changes = changes_since(work, found)
    with st.container(horizontal=True, vertical_alignment="center"):
        if changes:
            show.out_of_date(f"{statements.changes_text(changes, 'these were found')} Press Find designs.")
        if changes and not briefing.is_asked_for(work, found.brief):
            hint = "Your stockpiles, binders and specifications stay as they are. The trial batch goes back too."
            go_back = action("Go back to an earlier brief", briefing.ask_again, found.brief)
            st.button("Go back to their brief", help=hint, on_click=go_back)


def all_designs(found: Designs) -> None:
    system = project().system
    judged = as_judged_now(project(), found)
    if checking.is_wanted():
        checking.designs_in_section(found)
    left, right = st.columns([1, 2], gap="small")
    with left:
        chart = st.container()
        zone = st.toggle("Show the restricted zone", help="Dropped from the standard in 2002. It is never checked.")
        with chart:
            names = list(found.table["mix_id"])
            show.chart(design_figures.designs_chart(judged, names, system, zone), "Gradation chart")
        with st.container(horizontal=True):
            show.downloads(found.table, "designs")
            naming.keeper(
                "Keep",
                "Name of these designs",
                "",
                lambda work, name, replacing: designs.keep(work, found, name, replacing),
            )
        _notes(found)
    with right:
        _side_by_side(found, "Designs")


def _side_by_side(found: Designs, name: str) -> None:
    property_limits.of_designs(found)
    rows = design_tables.designs(found, project().system)
    # Left to itself, a table cuts off the few cells that are much longer than the rest, such as a blended grade.
    widths = {
        each: st.column_config.Column(width=_DESIGN_PX)
        for each in rows
        if rows[each].str.len().max() <= _LETTERS_THAT_FIT
    }
    show.table(rows, name, height="content", column_config=widths)


def _notes(found: Designs) -> None:
    system = project().system
    about_moduli = design_statements.modulus_caveats(found, system)
    about_strength = what_if_statements.strength_caveat(found.model)
    notes = [
        design_statements.grade_text(found),
        design_statements.set_caveats(found),
        f"{about_moduli} {about_strength}",
    ]
    for note in filter(None, notes):
        show.caption(note)
    if found.brief.goal == "cheapest":
        costs = jobs.preview("limit costs", lambda progress: limit_costs(found, progress), (found,))
        if costs:
            show.caption(design_statements.limit_costs_text(found, costs, system))


def trials(found: Designs) -> None:
    system = project().system
    blends = found
    if found.brief.goal != "trials":
        blends = jobs.preview(
            "trials", lambda progress: trial_blends(found.brief, found.model, progress, system), (found,)
        )
        if blends is None:
            return
        st.markdown(f"**{show.plain(design_statements.trial_blends_text(blends))}**")
    names = list(blends.table["mix_id"])
    left, right = st.columns([2, 3], gap="medium")
    with left:
        show.chart(design_figures.designs_chart(blends, names, system), "Gradation chart")
        with st.container(horizontal=True):
            _to_laboratory("Batch these in Laboratory design", blends, names)
            show.downloads(blends.table, "trial blends")
        show.caption(f"Each is the cheapest of its kind that meets the brief. {design_statements.set_caveats(blends)}")
    with right:
        _side_by_side(blends, "Trial blends")


def _to_laboratory(label: str, found: Designs, names: list[str]) -> None:
    send = action(
        "Send blends to the laboratory", handing_over.batch_designs, found, names, then_open="laboratory_design"
    )
    st.button(label, icon=":material/science:", on_click=send)


def chosen(found: Designs) -> None:
    work = project()
    among, name = designs.choice(work, found)
    names = [each for held in (found, work.front) if held for each in held.table["mix_id"]]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choose = action("Choose {}".format, designs.choose, found, work.front)
        st.selectbox("Design", width=150, **bound_choice("chosen", names, name, choose))
        mass = bound(
            "batch mass", work.batch_mass_g, action("Change the batch mass", commands.set_part, "batch_mass_g")
        )
        hint = "4,800 g is one gyratory specimen."
        st.number_input("Batch mass (g)", 100.0, 1e7, step=100.0, format="%.0f", width=150, help=hint, **mass)
        reports.of_design(found)
        open_it = action(f"Open {name} in What-if", handing_over.open_design, among, name, then_open="what_if")
        st.button("Open in What-if", disabled=found.brief.binder.free, on_click=open_it)
        if found.brief.stockpiles:
            _to_laboratory("Batch in Laboratory design", among, [name])
    among = as_judged_now(work, among)
    show.table(design_tables.at_targets(among, name, work.system), "At each target")
    weights, fractions = design_tables.batch_sheet(among, name, work.batch_mass_g, work.system)
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown("**Batch sheet**")
        show.table(weights, "Batch sheet")
        show.table(fractions, "Batch weights by sieve")
    with right:
        st.markdown("**Checks**")
        checks = among.checks[among.checks["mix_id"] == name].drop(columns="mix_id")
        show.table(check_tables.checks(checks, work.system), "Checks")
        packing = packing_of(
            Cases.from_table(among.only(name)).mix.gradation, among.brief.nmas_mm, among.brief.standard.method
        )
        show.caption(check_statements.packing_text(packing, work.system))
        show.chart(design_figures.designs_chart(among, [name], work.system), "Gradation chart")


def checks(found: Designs) -> None:
    system = project().system
    found = as_judged_now(project(), found)
    signs = ", ".join(check_tables.VERDICTS.values()).lower()
    st.caption(f"Each cell gives the value and, in brackets, its margin to the nearer limit: {signs}.")
    show.table(check_tables.checks_side_by_side(found.checks, system), "Checks")
    show.caption(design_statements.verdict_caveats(found))
    if "in_control_pct" in found.table:
        show.caption(design_statements.variability_text(found))
    show.downloads(found.checks, "checks")
    if found.history.size:  # an exact solution has none
        with st.expander("How the search converged"):
            show.chart(design_figures.convergence(found, system), "Convergence")


def front(found: Designs) -> None:
    work = project()
    system = work.system
    options = work.front or jobs.preview(
        "front", lambda progress: cost_front(found.brief, found.model, progress, system), (found,)
    )
    if options is None:
        return
    names = list(options.table["mix_id"])
    choose = action("Choose {}".format, designs.choose, found, options)

    def load() -> None:
        for point in st.session_state[f"chart {_FRONT_CHART}"].selection.points[:1]:
            choose(names[point["point_index"]])

    left, right = st.columns([3, 2], gap="medium")
    with left:
        figure = design_figures.cost_against_stiffness(options, work.chosen, system)
        show.chart(figure, _FRONT_CHART, on_select=load, selection_mode="points")
        st.caption("Click a point to load that design. The first target's limits are set aside here; the others hold.")
    if work.chosen in names:
        with right:
            show.table(design_tables.designs(options, system, work.chosen), "The loaded design", height=400)
            st.caption("Its checks and weights are under Batch sheet.")
