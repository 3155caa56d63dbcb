"""Reports to download. Each is made when its button is pressed, and says what has changed since its result."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.design.designs import Designs
from engine.errors import InputError
from engine.lab.master_curves.tested import Tested
from engine.output.reports.document import Report
from engine.output.text import curve_statements, design_statements, statements
from engine.project import Project, reporting
from engine.project.changes import changes_since
from engine.project.commands import designs
from widgets.shell import navigation
from widgets.shell.state import project, workspace

from . import searching, show


def buttons(report: Callable[[Project], Report], file_name: str) -> None:
    """`report` gets the project as it stands at the click, since another tab may have changed it."""
    file = workspace().file
    show.download("Report to print", lambda: report(file.project).html(file.project.name), f"{file_name}.html")
    show.download("Report in Excel", lambda: report(file.project).workbook(file.project.name), f"{file_name}.xlsx")


def of_design(found: Designs) -> None:
    among, name = designs.choice(project(), found)
    buttons(lambda now: reporting.of_design(now, found, among, name), "design report")


def of_estimate() -> None:
    buttons(reporting.of_estimate, "estimate report")


def of_test(tested: Tested) -> None:
    drawn = project()
    buttons(lambda now: reporting.of_test(now, drawn, tested), "master curve report")


def of_comparison() -> None:
    trained = project().trained
    if trained and trained.comparison:
        buttons(lambda now: reporting.of_comparison(now, trained), "model report")


def offer_all() -> None:
    work = project()
    st.caption("A report is one file that opens offline. Print it from the browser, on A4 or Letter, to get a PDF.")
    with _card("The What-if mix", work.scenario.name, reporting.notice_of_estimate(work)):
        of_estimate()

    found = searching.shown()
    text = "None yet."
    notice = ""
    if found:
        notice = reporting.notice_of_designs(work, found, "it was found")
        among, name = designs.choice(work, found)
        text = f"{name}. {design_statements.design_text(among, name, work.system)}"
    with _card("A design", text, notice):
        if found:
            of_design(found)
        navigation.link("design_workbench", "Design workbench")

    try:
        tested = work.curves().tested
    except InputError:
        tested = {}
    shown = tested.get(work.view.tested_name) or next(iter(tested.values()), None)
    with _card("A tested mix or binder", curve_statements.headline(shown, work.system) if shown else "None yet."):
        if shown:
            of_test(shown)
        navigation.link("master_curves", "Master curves")

    comparison = work.trained.comparison if work.trained else None
    notice = statements.changes_text(changes_since(work, work.trained), "it was made") if comparison else ""
    with _card("A comparison of models", statements.verdict(comparison) if comparison else "None yet.", notice):
        of_comparison()
        navigation.link("train_and_compare", "Train and compare")


def _card(heading: str, text: str, out_of_date: str = "") -> DeltaGenerator:
    card = st.container(border=True)
    card.markdown(f"**{heading}.** {show.plain(text)}")
    if out_of_date:
        with card:
            show.out_of_date(out_of_date)
    return card.container(horizontal=True, vertical_alignment="center")
