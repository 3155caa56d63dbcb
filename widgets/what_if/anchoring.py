"""Entering measurements of the mix on the What-if page."""

from typing import Any

import streamlit as st

from engine.data.dataset import Dataset
from engine.data.mixes import mix_names
from engine.glossary import quantity
from engine.learning.anchoring import best_next_temperature
from engine.learning.model import Model
from engine.learning.strength import STRENGTH, STRENGTH_TEST_C
from engine.output.text.statements import counted
from engine.project import Project
from engine.project.commands import data, what_if
from engine.project.grids.readings import READINGS, add_readings, remove_readings
from engine.what_if.profiler import extras_of
from widgets.common import grid, inputs, show
from widgets.common.uploads import Intake
from widgets.shell.state import action, project

_FILE = Intake("readings", take=None)


def measurements(model: Model[Any]) -> None:
    work = project()
    temperature, narrowing = best_next_temperature(model)
    where = quantity("temperature_c").text(temperature, work.system)
    st.markdown(
        f"The most useful test next is a frequency sweep at **{where}**. "
        f"It would narrow the interval by about {100 * narrowing:.0f}% along the whole curve."
    )
    typed, uploaded = st.columns(2, gap="medium")
    with typed:
        if work.scenario.test:
            st.caption("The prediction is anchored on these. It keeps the correction as you move the sliders.")
        else:
            st.caption("Set the sliders to the mix that was tested. Then give its strength, its moduli, or both.")
        _strength(model)
        grid.edit(READINGS)
        _buttons()
    with uploaded:
        _FILE.offer("A file of readings", can_paste=False)
        _FILE.settle()
        if dataset := _FILE.result:
            _offer(dataset)


def _strength(model: Model[Any]) -> None:
    if STRENGTH in extras_of(model):
        st.caption("This model takes the tensile strength as an input, so set it with the rest of the mix.")
        return
    work = project()
    test = work.scenario.test
    temperature = quantity("temperature_c").text(STRENGTH_TEST_C, work.system)
    inputs.optional_number(
        STRENGTH,
        test.strength_kpa if test else None,
        inputs.setter(STRENGTH, what_if.set_strength),
        "tested strength",
        label=f"{quantity(STRENGTH).title(work.system)}, indirect, at {temperature}",
        placeholder="From IDEAL-CT, or the dry specimens of a TSR test",
    )
    if test and test.strength_kpa:
        store = inputs.setter("va_pct", what_if.set_strength_voids, what="Strength specimens' voids")
        inputs.number("va_pct", test.strength_va_pct, store, "strength voids", label="Air voids of those specimens (%)")


def _buttons() -> None:
    scenario = project().scenario
    if scenario.test is None:
        return
    if scenario.test.mix.recipe != scenario.recipe:
        st.caption("The mix has changed since the test. These results, and any that you add, are of it as it was.")
        move = action("Move the test to this mix", what_if.move_test_here)
        hint = "For when the recipe was entered after the test."
        st.button("The test was on the mix as it now stands", help=hint, on_click=move)
    st.button("Remove the anchor", on_click=action("Remove the anchor", remove_readings))


def _offer(dataset: Dataset) -> None:
    for finding in dataset.findings:
        if finding.severity != "note":
            show.warning(dataset.describe(finding))
    readings = dataset.table[dataset.usable]
    names = mix_names(readings)
    if names.nunique() > 1:
        readings = readings[names == st.selectbox("Which mix?", names.unique())]

    def add(work: Project) -> Project:
        work = add_readings(data.remember_corrections(work, dataset), readings, dataset.simulated)
        _FILE.forget()
        return work

    what = counted(len(readings), "reading")
    with st.container(horizontal=True):
        label = f"Add {what}" if project().scenario.test else f"Anchor on {what}"
        st.button(label, type="primary", on_click=action(label, add))
        st.button("Forget this file", on_click=_FILE.forget)
