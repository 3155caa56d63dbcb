"""Predicting and checking a whole workbook of mixes on the What-if page."""

from typing import Any

import streamlit as st

from engine.data.dataset import Dataset
from engine.design.brief import Brief
from engine.glossary import CONDITION
from engine.learning.model import Model
from engine.output.tables import check_tables, data_tables
from engine.output.template import template
from engine.output.text import what_if_statements
from engine.what_if.many_mixes import Screened, screen_mixes
from widgets.common import show
from widgets.common.uploads import Intake
from widgets.shell.state import project


def _screened(model: Model[Any], dataset: Dataset, brief: Brief, *load: float) -> Screened:
    return screen_mixes(model, dataset, brief.standard, brief.esals_million, load)


def many_mixes() -> None:
    work = project()
    intake = Intake.of("batch")
    answers = st.container()  # above the upload box, since its table needs the page's whole width
    with st.container(width=420):
        intake.offer("A workbook or CSV of recipes")
        show.download("Template", lambda: template(work.system), "mixwright template.xlsx")
        st.caption("Give a row for each mix. Where the file has no temperature or frequency, the sliders give them.")
    with answers:
        intake.settle()
        if (dataset := intake.current) is None:
            return
        load = (work.scenario.values[name] for name in CONDITION)
        found = work.remembered("batch", _screened, work.model(), dataset, work.brief, *load)
        st.markdown(f"**{show.plain(what_if_statements.batch_text(found))}**")
        if problems := [finding for finding in found.findings if finding.severity == "error"]:
            show.findings(data_tables.findings(dataset, problems), "errors")
        results = check_tables.screened(found, work.brief.standard.name, work.system)
        show.table(results, "Predictions")
        show.downloads(results, "predictions")
        if others := [finding for finding in found.findings if finding.severity != "error"]:
            with st.expander(f"Warnings and notes ({len(others)})"):
                show.findings(data_tables.findings(dataset, others))
