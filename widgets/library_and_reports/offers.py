"""A card for each report that the project can give."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import InputError
from engine.output.text import curve_statements, design_statements, formula_statements, statements
from engine.project import reporting, submitting
from engine.project.changes import changes_since
from engine.project.commands import designs
from widgets.common import formula, reports, searching, show
from widgets.pavement import report as pavement_report
from widgets.shell import navigation
from widgets.shell.state import project


def offer_all() -> None:
    work = project()
    st.caption("A report is one file that opens offline. Print it from the browser, on A4 or Letter, to get a PDF.")
    submitted = submitting.formula_of(work)
    name = f"{submitted.name} (simulated)" if submitted.is_simulated else submitted.name
    with _card("The job-mix formula", f"{name}. {formula_statements.verdict_text(submitted)}"):
        formula.downloads()
        navigation.link("laboratory_design", "Laboratory design")

    with _card("The What-if mix", work.scenario.name, reporting.notice_of_estimate(work)):
        reports.of_estimate()

    found = searching.shown()
    text = "None yet."
    notice = ""
    if found:
        notice = reporting.notice_of_designs(work, found, "it was found")
        among, name = designs.choice(work, found)
        text = f"{name}. {design_statements.design_text(among, name, work.system)}"
    with _card("A design", text, notice):
        if found:
            reports.of_design(found)
        navigation.link("design_workbench", "Design workbench")

    with _card("Mixes in a pavement", pavement_report.summary()):
        pavement_report.buttons()
        navigation.link("pavement", "Pavement")

    try:
        tested = work.curves().tested
    except InputError:
        tested = {}
    shown = tested.get(work.view.tested_name) or next(iter(tested.values()), None)
    with _card("A tested mix or binder", curve_statements.headline(shown, work.system) if shown else "None yet."):
        if shown:
            reports.of_test(shown)
        navigation.link("master_curves", "Master curves")

    comparison = work.trained.comparison if work.trained else None
    notice = statements.changes_text(changes_since(work, work.trained), "it was made") if comparison else ""
    with _card("A comparison of models", statements.verdict(comparison) if comparison else "None yet.", notice):
        reports.of_comparison()
        navigation.link("train_and_compare", "Train and compare")


def _card(heading: str, text: str, out_of_date: str = "") -> DeltaGenerator:
    card = st.container(border=True)
    card.markdown(f"**{heading}.** {show.plain(text)}")
    if out_of_date:
        with card:
            show.out_of_date(out_of_date)
    return card.container(horizontal=True, vertical_alignment="center")
