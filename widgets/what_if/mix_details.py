"""The What-if page's tables: the mix at the standard test conditions, and against the specification."""

from typing import Any

import pandas as pd
import streamlit as st

from engine.glossary import MODULUS, title
from engine.learning.model import Model
from engine.output.tables import display
from engine.project.commands import what_if
from engine.what_if.predicted_mix import standard_test
from engine.what_if.scenario import Scenario
from widgets.common import reports, show, specification
from widgets.common.binding import bound
from widgets.shell import navigation
from widgets.shell.state import action, project


def moduli(model: Model[Any], scenario: Scenario, equations: list[Model[Any]]) -> None:
    system = project().system
    predicted = standard_test(model, scenario)
    left, right = st.columns(2, gap="medium")
    with left:
        st.caption(f"Predicted {title(MODULUS, system)} over a full test. These are estimates, not test data.")
        show.table(display.load_grid(predicted, "predicted_mpa", system), "Predicted moduli")
        with st.container(horizontal=True):
            show.downloads(predicted, "predicted moduli")
            reports.of_estimate()
    with right:
        st.caption("The published equations at this test condition, each with the interval that its own errors give.")
        rows = [
            [each.label, *(values[0] for values in each.predict(scenario.case)[:3])] for each in (model, *equations)
        ]
        table = pd.DataFrame(rows, columns=["Model", "predicted_mpa", "low_mpa", "high_mpa"])
        show.table(display.labelled(table, system), "Published equations")


def gradation_and_checks(scenario: Scenario) -> None:
    work = project()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=420):
            specification.choose()
        navigation.link("specifications", "See or edit the limits")
        store = action("Say whether the VMA was measured", what_if.say_measured)
        st.toggle("Its voids and VMA were measured", **bound("measured", scenario.vma_basis == "measured", store))
    gradations = {"This mix": scenario.case.mix.gradation}
    gradations |= {pin.mix.name: pin.mix.case.mix.gradation for pin in work.pins}
    specification.judged(scenario.case, gradations, estimated=scenario.estimated, assumed=scenario.assumed)
