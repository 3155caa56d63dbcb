"""The profiler and the search, for a model of anything but |E*|."""

from functools import partial
from typing import Any, get_args

import streamlit as st

from engine.asphalt.aging import AGING_NAMES
from engine.design.properties import Goal, cases_of, effects, middle_of, search_inputs
from engine.errors import NoDesignError
from engine.glossary import quantity
from engine.learning.model import Model
from engine.output import profiler_figure, statements, tables

from . import inputs, show
from .state import bound_choice, project


def _values(model: Model[Any]) -> dict[str, float]:
    kept = project().property_inputs
    return {name: kept.get(name, middle) for name, middle in middle_of(model).items()}


def _store(name: str, value: float) -> None:
    project().property_inputs = project().property_inputs | {name: value}


def profiler(model: Model[Any]) -> None:
    system, values, declared = project().system, _values(model), quantity(model.target)
    left, right = st.columns([1, 3], gap="medium")
    with left, st.container(gap="xsmall"):
        for name, value in values.items():
            low, high = model.region.ranges[name]
            if name == "aging_level":
                choice = bound_choice("aging", AGING_NAMES, float(value), partial(_store, name))
                st.selectbox("Aging", format_func=AGING_NAMES.__getitem__, **choice)
            elif high > low:
                inputs.slider(name, value, (min(low, value), max(high, value)), partial(_store, name))
    case = cases_of(model, values)
    now = model.predict(case)
    with right:
        with st.container(horizontal=True, gap="large", vertical_alignment="center"):
            st.metric(show.plain(f"Predicted {declared.label}"), declared.text(now.value[0], system), width="content")
            st.metric("90% interval", declared.span(now.low[0], now.high[0], system), width="content")
            show.region(model.region.grade(now.distance)[0])
        show.caption(statements.region_reason(model, case, system) or "Each input's effect, as it moves alone.")
        show.chart(profiler_figure.profiler(model, effects(model, values), now, system), "Each input's effect")


def search(model: Model[Any]) -> None:
    system, declared, values = project().system, quantity(model.target), _values(model)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        goal = st.selectbox("Find the", get_args(Goal), width=200)
        usual = float(declared.number(model.predict(cases_of(model, values)).value[0], system).replace(",", ""))
        target = st.number_input(
            show.plain(declared.title(system)), value=usual, format="%g", width=260, disabled=goal != "target"
        )
    try:
        found = search_inputs(model, values, goal, declared.unit(system).to_internal(target))
    except NoDesignError as error:
        show.error(str(error))
        return
    st.caption("Inside the ellipsoids, and no higher than anything measured. Test conditions are the profiler's.")
    show.table(tables.property_search(found, model.target, system), "What the search found", width="content")
    show.downloads(found.assign(simulated="true") if model.simulated else found, "search")
