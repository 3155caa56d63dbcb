"""Entering measurements of the mix on the What-if page."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from engine.asphalt.master_curve import STANDARD_FREQUENCIES_HZ
from engine.data.dataset import Dataset
from engine.data.mixes import mix_names
from engine.glossary import CONDITION, MODULUS, quantity, title
from engine.learning.anchoring import best_next_temperature
from engine.learning.model import Model
from engine.output import tables

from . import files, show
from .state import guarded, project


def measurements(model: Model[Any]) -> None:
    work = project()
    temperature, narrowing = best_next_temperature(model)
    where = quantity("temperature_c").text(temperature, work.system)
    st.markdown(
        f"The most useful test next is a frequency sweep at **{where}**. "
        f"It would narrow the interval by about {100 * narrowing:.0f}% along the whole curve."
    )
    entered, kept = st.columns(2, gap="medium")
    with entered:
        st.caption("Set the sliders to the mix that was tested. Then type or paste its moduli, or give a file.")
        typed = _typed_readings()
        given = files.uploader("A file of readings", "readings file") or typed
        if given and (dataset := files.read(given, "readings")):
            _offer(dataset)
    if test := work.scenario.test:
        with kept:
            st.caption("The prediction is anchored on these. It keeps the correction as you move the sliders.")
            show.table(tables.labelled(test.readings, work.system, exact=True), "Readings in use")
            if test.mix.recipe != work.scenario.recipe:
                st.button(
                    "The test was on the mix as it now stands", help="For when the recipe was entered after the test.",
                    on_click=lambda: setattr(work, "scenario", work.scenario.tested(test.readings)),
                )  # fmt: skip
            st.button(
                "Remove the anchor", on_click=lambda: setattr(work, "scenario", replace(work.scenario, test=None))
            )


def _typed_readings() -> list[tuple[str, bytes]]:
    """Cells are text, read by the engine: a number column would take a pasted 4,5 for 45."""
    system = project().system
    headings = [title(name, system) for name in (*CONDITION, MODULUS)]
    room = quantity("temperature_c").number(21.1, system)
    blank = pd.DataFrame([(room, f"{frequency:g}", "") for frequency in STANDARD_FREQUENCIES_HZ], columns=headings)
    edited = st.data_editor(
        blank, num_rows="dynamic", hide_index=True, row_height=28, key=f"typed {system}", alt="Readings"
    )
    filled = edited[edited[headings[-1]].fillna("").str.strip() != ""]
    return [("The table", filled.to_csv(sep="\t", index=False).encode())] if len(filled) else []


def _offer(dataset: Dataset) -> None:
    for finding in dataset.findings:
        if finding.severity != "note":
            show.warning(dataset.describe(finding))
    readings = dataset.table[dataset.usable]
    names = mix_names(readings)
    if names.nunique() > 1:
        readings = readings[names == st.selectbox("Which mix?", names.unique())]
    work = project()
    anchor = guarded(lambda: setattr(work, "scenario", work.what_if()[1].tested(readings, dataset.simulated)))
    st.button(f"Anchor on {len(readings)} reading{'s' * (len(readings) != 1)}", type="primary", on_click=anchor)
