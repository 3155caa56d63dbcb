"""Reports to download. Each is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.curves.tested import Tested
from engine.design.designs import Designs
from engine.errors import InputError
from engine.output import curve_statements, design_statements, reports, statements
from engine.output.report import Report
from engine.project.handing_over import design_as_mix

from . import navigation, show
from .state import project


def _buttons(report: Callable[[], Report], file_name: str) -> None:
    name = project().name
    show.download("Report to print", lambda: report().html(name), f"{file_name}.html")
    show.download("Report in Excel", lambda: report().workbook(name), f"{file_name}.xlsx")


def of_design(found: Designs, name: str) -> None:
    work = project()
    _buttons(
        lambda: reports.of_design(found, name, design_as_mix(work, found, name), work.batch_mass_g, work.system),
        "design report",
    )


def of_estimate() -> None:
    work = project()
    _buttons(partial(reports.of_estimate, *work.what_if(), work.brief, work.system), "estimate report")


def of_test(tested: Tested) -> None:
    work = project()
    _buttons(
        partial(reports.of_test, tested, work.curves(), work.data_for("tests"), work.system), "master curve report"
    )


def of_comparison() -> None:
    work = project()
    if work.trained and work.trained.comparison:
        _buttons(partial(reports.of_comparison, work.trained.comparison, work.dataset, work.system), "model report")


def offer_all() -> None:
    work = project()
    st.caption("A report is one file that opens offline. Print it from the browser, on A4 or Letter, to get a PDF.")
    with _card("The What-if mix", work.scenario.name):
        of_estimate()
    choice = work.choice()
    with _card(
        "A design", f"{choice[1]}. {design_statements.design_text(*choice, work.system)}" if choice else "None yet."
    ):
        if choice:
            of_design(*choice)
        navigation.link("design_workbench", "Design workbench")
    try:
        tested = work.curves().tested
    except InputError:
        tested = {}
    shown = tested.get(work.tested_name) or next(iter(tested.values()), None)
    with _card("A tested mix or binder", curve_statements.headline(shown, work.system) if shown else "None yet."):
        if shown:
            of_test(shown)
        navigation.link("master_curves", "Master curves")
    comparison = work.trained.comparison if work.trained else None
    with _card("A comparison of models", statements.verdict(comparison) if comparison else "None yet."):
        of_comparison()
        navigation.link("train_and_compare", "Train and compare")


def _card(heading: str, text: str) -> DeltaGenerator:
    card = st.container(border=True)
    card.markdown(f"**{heading}.** {show.plain(text)}")
    return card.container(horizontal=True, vertical_alignment="center")
