"""Predicting a whole workbook of mixes on the What-if page."""

import streamlit as st

from engine.glossary import CONDITION
from engine.learning.prediction import predict_table, with_load
from engine.output import tables
from engine.output.files import template

from . import files, show
from .state import project

_FIRST = ("mix_id", *CONDITION, "predicted_mpa", "low_mpa", "high_mpa", "region")


def many_mixes() -> None:
    work = project()
    st.caption("A row a mix. Where the file has no temperature or frequency column, the sliders give them.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        given = files.uploader("A workbook or CSV of recipes", "batch file")
        show.download("Template", lambda: template(work.system), "mixwright template.xlsx")
    dataset = files.read(given, "batch") if given else None
    if dataset is None:
        return
    dataset = with_load(dataset, *(work.scenario.values[name] for name in CONDITION))
    table, findings = predict_table(work.model(), dataset)
    predicted = int(table["predicted_mpa"].notna().sum())
    st.markdown(f"**{predicted:,} of {len(table):,} rows were predicted.**")
    if problems := [finding for finding in (*dataset.findings, *findings) if finding.severity == "error"]:
        show.findings(tables.findings(dataset, problems))
    order = [*filter(table.columns.__contains__, _FIRST), *(name for name in table if name not in _FIRST)]
    show.table(tables.labelled(table[order], work.system), "Predictions")
    show.downloads(table, "predictions")
    if others := [finding for finding in (*dataset.findings, *findings) if finding.severity != "error"]:
        with st.expander(f"Warnings and notes ({len(others)})"):
            show.findings(tables.findings(dataset, others))
