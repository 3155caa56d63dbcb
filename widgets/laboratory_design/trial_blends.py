"""Step 1: trial batches, compared at design voids."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from engine.output.figures.gradation_figure import gradation_chart
from engine.output.tables import check_tables, laboratory_tables
from engine.output.text import laboratory_statements
from engine.project.commands import lab_results, lab_to_what_if, laboratory
from engine.project.grids.batches import BatchGrid
from engine.project.grids.specimens import TrialGrid
from engine.project.lab_mixes import chosen_batch, given_batch, laboratory_of, mix_in_hand
from engine.project.worked_batches import WorkedBatch, worked
from widgets.common import grid
from widgets.common import show as page
from widgets.common.binding import bound, bound_choice
from widgets.common.uploads import Intake
from widgets.shell import navigation
from widgets.shell.state import action, own_key, project

from . import entry

_INTAKE = Intake("trial specimens", lab_results.take_trials)
_NEXT_STEP = "laboratory_design/Optimum binder"
_MOST_DRAWN = 8


def show() -> None:
    work = project()
    mix = mix_in_hand(work)
    batches = [worked(work, mix, batch) for batch in mix.batches]
    entry.upload(_INTAKE, "Trial specimens")
    with st.container():
        standard = batches[0].criteria.specification.name if batches else ""
        page.answer(laboratory_statements.trials_text([each.compared for each in batches], standard, work.system))
        grid.mark_waiting(BatchGrid(), TrialGrid("gravities"))
        if batches:
            _comparison(batches)
            _next_steps(batches)
        _batch_in_use()
        entry.slips(
            replace(finding, message=f"{each.batch.name}: {finding.message}")
            for each in batches
            for finding in each.trial_findings
        )
        entry.reading_remarks()
    entry.batches()
    entry.specimens(TrialGrid, entry.WEIGHINGS)
    if not batches:
        navigation.link("design_workbench", "Design workbench")
    else:
        _details(batches)


def _comparison(batches: list[WorkedBatch]) -> None:
    system = project().system
    blends = [each.compared for each in batches]
    gradations = {each.batch.name: each.gradation for each in batches[-_MOST_DRAWN:] if each.gradation.openings}
    left, right = st.columns([3, 2], gap="medium")
    with left:
        table = laboratory_tables.comparison(blends, system)
        page.table(table, "Trial blends compared", column_config={"_index": st.column_config.Column(width=200)})
        page.caption(laboratory_statements.estimate_caveat(blends))
    if gradations:
        with right:
            latest = batches[-1]
            chart = gradation_chart(gradations, latest.trial.size, latest.criteria.esals_million, system, height=320)
            page.chart(chart, "Gradations of the batches")


def _next_steps(batches: list[WorkedBatch]) -> None:
    """What can be done with one batch, which the user points at first."""
    mix = mix_in_hand(project())
    by_id = {each.batch.id: each for each in batches}
    names = {key: each.batch.name for key, each in by_id.items()}
    promising = [key for key, each in by_id.items() if each.compared.is_promising]
    followed = chosen_batch(mix)
    assert followed
    usual = promising[-1] if promising and followed.id not in promising else followed.id
    slot = own_key(f"batch pointed at in {mix.id}")
    batch_id = st.session_state[slot] if st.session_state.get(slot) in by_id else usual
    remember = partial(st.session_state.__setitem__, slot)
    pointed = by_id[batch_id]
    name = pointed.batch.name
    is_untested = pointed.design.likely_pb_pct is None
    with st.container(horizontal=True, vertical_alignment="center"):
        choice = bound_choice("batch pointed at", names, batch_id, remember, names.__getitem__)
        st.selectbox("Batch", label_visibility="collapsed", width=170, **choice)
        choose = action(f"Choose {name}", laboratory.choose_batch, batch_id, then_open=_NEXT_STEP)
        st.button("Choose this blend", type="primary", icon=":material/arrow_forward:", on_click=choose)
        give = action(f"Design from {name}", laboratory.give_to_workbench, batch_id)
        st.button("Design from this batch", on_click=give, disabled=is_untested, help="In the Design workbench")
        open_it = action(f"Open {name} in What-if", lab_to_what_if.open_batch, batch_id, then_open="what_if")
        st.button("Open in What-if", on_click=open_it, disabled=is_untested)


def _batch_in_use() -> None:
    work = project()
    trial = work.request.trial
    batch = given_batch(laboratory_of(work).mixes, work.request)
    if trial is None or batch is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        if work.brief.trial:
            st.markdown(
                page.plain(f"The workbench designs from {batch.name}. Shares may move by (points):"), width="content"
            )
            store = action("Change how far shares move", laboratory.set_shift)
            shift = bound("trial shift", float(trial.max_shift_pct), store)
            st.number_input(
                "Shares may move by", 0.0, 100.0, step=0.5, format="%g", label_visibility="collapsed", width=70, **shift
            )
            navigation.link("design_workbench", "Design workbench")
        else:
            page.caption(
                f"The workbench cannot design from {batch.name} while it lacks one of that batch's stockpiles."
            )
        st.button("Forget the batch", on_click=action("Forget the batch", laboratory.forget_trial))


def _details(batches: list[WorkedBatch]) -> None:
    system = project().system
    details = st.expander("Every rule, and each specimen worked out", key=own_key("trial details"), on_change="rerun")
    if not details.open:
        return
    with details:
        checks = pd.concat([each.compared.checks.assign(mix_id=each.batch.name) for each in batches], ignore_index=True)
        page.table(check_tables.checks_side_by_side(checks, system), "Checks of the trial blends")
        tables = {each.batch.name: laboratory_tables.specimens(each.trial.series, system) for each in batches}
        table = pd.concat(tables, names=["Batch", None]).reset_index(level=0).reset_index(drop=True)
        page.table(table, "Trial specimens worked out")
        page.downloads(table, "trial specimens")
