"""Step 3: the chosen blend at several binder contents, and its optimum."""

import streamlit as st

from engine.glossary import quantity
from engine.lab.volumetric.series import Properties
from engine.output.figures import series_figure
from engine.output.tables import check_tables, laboratory_tables
from engine.output.text import check_statements, laboratory_statements
from engine.project.commands import lab_results, laboratory
from engine.project.followed import FollowedMix, open_mix
from engine.project.grids.batches import BatchGrid
from engine.project.grids.specimens import Entry, MoistureGrid, SeriesGrid
from engine.project.lab_mixes import mix_in_hand
from widgets.common import grid, inputs
from widgets.common import show as page
from widgets.common.binding import bound, bound_choice
from widgets.common.uploads import Intake
from widgets.shell.state import action, own_key, project

from . import entry
from .mix_choice import while_open

_INTAKE = Intake("binder series", lab_results.take_series)
_MOISTURE: dict[Entry, str] = {"strengths": "Strengths", "loads": "Loads"}


def show() -> None:
    mix = open_mix(project())
    entry.upload(_INTAKE, "Binder series")
    with st.container():
        _answer(mix)
        _plots(mix)
        _choices(mix)
        entry.slips(mix.chosen.design.findings)
        entry.reading_remarks()
        if mix.design:
            _rules(mix, mix.design)
    entry.specimens(SeriesGrid, entry.WEIGHINGS)
    entry.specimens(MoistureGrid, _MOISTURE)
    blend = st.expander("Gradation, Gsb and aggregate properties", key=own_key("blend details"), on_change="rerun")
    if blend.open:
        with blend:
            entry.batches()
    _worked_out(mix)


def _answer(mix: FollowedMix) -> None:
    system = project().system
    chosen = mix.chosen
    proposed = chosen.trial.likely_pb_pct
    if chosen.batch.is_tested("series"):
        page.answer(laboratory_statements.optimum_text(chosen.design))
    elif proposed:
        page.answer(laboratory_statements.proposal_text(chosen.batch.name, proposed))
    else:
        page.answer("Enter specimens of one blend at two or more binder contents, or upload them.")
    grid.mark_waiting(SeriesGrid("gravities"), MoistureGrid("strengths"), BatchGrid())
    if mix.design and mix.design_checks is not None:
        verdict = laboratory_statements.verdict_text(mix.design, mix.design_checks, mix.specification.name, system)
        st.markdown(page.plain(verdict))


def _plots(mix: FollowedMix) -> None:
    design = mix.chosen.design
    if mix.chosen.batch.is_tested("series") and len(design.series.tested("va_pct")):
        name = laboratory_statements.chosen_name(design, mix.chosen.batch.design_pb_pct is not None)
        figure = series_figure.series_plots(design, mix.design, name, project().system)
        page.chart(figure, "Properties against binder content")


def _choices(mix: FollowedMix) -> None:
    held = mix_in_hand(project())
    batch = mix.chosen.batch
    method = mix.specification.method
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(held.batches) > 1:
            names = {each.id: each.name for each in held.batches}
            choose = action("Choose another blend", while_open(laboratory.choose_batch))
            st.selectbox("Blend", width=170, **bound_choice("blend", names, batch.id, choose, names.__getitem__))
        store = inputs.setter("pb_pct", while_open(laboratory.set_design_binder), what="Design binder content")
        options = {"label": "Design binder content (%)", "placeholder": "The optimum", "width": 180}
        inputs.optional_number("pb_pct", batch.design_pb_pct, store, f"design binder of {batch.id}", **options)
        wanted = ["gca", "dry_rodded_kg_m3"] if method == "sma" else []
        if not batch.shares:
            wanted.insert(0, "gsb")
        for name in wanted:
            store = inputs.setter(name, while_open(laboratory.state_of_blend), name)
            of_stockpiles = (
                quantity(name).number(mix.chosen.blend[name]) if name == "gca" and name in mix.chosen.blend else ""
            )
            options = {"placeholder": of_stockpiles, "width": 210 if name == "dry_rodded_kg_m3" else 100}
            inputs.optional_number(name, batch.stated.get(name), store, f"{name} of {batch.id}", **options)
        if method == "marshall":
            store = action("Change how the optimum is taken", while_open(laboratory.set_of_mix), "is_mean_of_three")
            meaning = "The mean of the binder contents at design voids, at peak stability and at peak density"
            st.toggle("Mean of three", help=meaning, **bound(f"mean of three {mix.id}", held.is_mean_of_three, store))
    if method == "marshall":
        st.caption("Stability is taken as already corrected to a thickness of 63.5 mm (2.5 in).")
    if method == "sma" and mix.design:
        page.caption(laboratory_statements.stone_contact_text(mix.design))


def _rules(mix: FollowedMix, design: Properties) -> None:
    system = project().system
    assert mix.design_checks is not None
    with st.expander(f"Every rule: {check_statements.tally_text(mix.design_checks)}", key=own_key("rules at optimum")):
        page.table(check_tables.checks(laboratory_tables.failures_first(mix.design_checks), system), "Checks")
    if estimates := laboratory_statements.estimates_text(design, system):
        page.caption(estimates)


def _worked_out(mix: FollowedMix) -> None:
    system = project().system
    series = mix.chosen.design.series
    if series.specimens.empty:
        return
    details = st.expander("Means, and each specimen worked out", key=own_key("series details"), on_change="rerun")
    if details.open:
        with details:
            page.table(laboratory_tables.means(series, system), "Means by binder content")
            table = laboratory_tables.specimens(series, system)
            page.table(table, "Specimens worked out")
            page.downloads(table, "specimens")
