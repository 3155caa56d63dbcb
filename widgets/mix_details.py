"""The What-if page's tables: the mix at the standard loads, and against the specification."""

from typing import Any

import pandas as pd
import streamlit as st

from engine.asphalt.checks import check, size_of
from engine.asphalt.specification import m323
from engine.design.profiler import standard_test
from engine.design.scenario import Scenario
from engine.glossary import MODULUS, title
from engine.learning.model import Model
from engine.output import design_figures, tables

from . import show
from .state import bound, project


def moduli(model: Model[Any], scenario: Scenario, equations: list[Model[Any]]) -> None:
    system, predicted = project().system, standard_test(model, scenario)
    left, right = st.columns(2, gap="medium")
    with left:
        st.caption(
            f"Predicted {title(MODULUS, system)} at the loads of a full test. These are estimates, not test data."
        )
        show.table(tables.load_grid(predicted, "predicted_mpa", system), "Predicted moduli")
        show.downloads(predicted, "predicted moduli")
    with right:
        st.caption("The published equations at this load, each with the interval that its own errors give.")
        rows = [
            [each.label, *(values[0] for values in each.predict(scenario.case)[:3])] for each in (model, *equations)
        ]
        table = pd.DataFrame(rows, columns=["Model", "predicted_mpa", "low_mpa", "high_mpa"])
        show.table(tables.labelled(table, system), "Published equations")


def gradation_and_checks(scenario: Scenario) -> None:
    work, specification = project(), m323()
    left, right = st.columns(2, gap="medium")
    with left:
        mixes = [scenario, *work.pinned]
        gradations = {"This mix" if each is scenario else each.name: each.case.mix.gradation for each in mixes}
        size = size_of(scenario.case, specification)
        show.chart(design_figures.gradation_chart(gradations, size, work.system), "Gradation chart")
    with right:

        def store(esals: float) -> None:
            work.brief = work.brief.model_copy(update={"esals_million": esals})

        traffic = bound("traffic", work.brief.esals_million, store)
        st.number_input(f"Traffic for {specification.name} (million ESALs)", 0.0, step=1.0, format="%g", **traffic)
        show.table(tables.checks(check(scenario.case, specification, work.brief.esals_million), work.system), "Checks")
