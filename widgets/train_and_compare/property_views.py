"""The profiler and the search, for a model of anything but |E*|."""

from typing import Any, get_args

import pandas as pd
import streamlit as st

from engine.asphalt.binders.aging import AGING_NAMES
from engine.asphalt.levels import column_and_level
from engine.errors import NoDesignError
from engine.glossary import label, quantity
from engine.learning.model import Model
from engine.learning.standing import standing_label
from engine.output.figures import profiler_figure
from engine.output.tables import data_tables
from engine.output.text import statements, what_if_statements
from engine.project import Project, commands
from engine.project.changes import changes_since
from engine.project.library import Item
from engine.units import System
from engine.what_if.other_properties import (
    Goal,
    as_set,
    cases_of,
    effects,
    level_effects,
    level_in,
    search_inputs,
    with_level,
)
from engine.what_if.property_models import why_not_offered
from widgets.common import inputs, show
from widgets.common.binding import bound_choice
from widgets.shell.state import action, looking, project


def saved_models() -> dict[str, Item]:
    """The library's models of anything but |E*|, by id."""
    return {item.id: item for item in project().items("model") if not item.value.is_modulus}


def explore_saved() -> None:
    work, saved = project(), saved_models()
    item = saved.get(work.view.explored_id) or next(iter(saved.values()))
    choice = bound_choice("explored", saved, item.id, looking("explored_id"), work.model_name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Saved model", width=420, **choice)
        if item.value.simulated:
            show.simulated("From simulated data")
        show.caption(statements.provenance(item.value))
    show.out_of_date(statements.changes_text(changes_since(work, item), "it was trained"))
    show.caption(why_not_offered(item.value) or "It beats the plain average, so it can limit the workbench's designs.")
    profiler(item.value)
    search(item.value)


def profiler(model: Model[Any]) -> None:
    system = project().system
    values = as_set(model, project().property_inputs)
    declared = quantity(model.target)
    left, right = st.columns([1, 3], gap="medium")
    with left, st.container(gap="xsmall"):
        _edit_values(model, values)
    case = cases_of(model, values)
    now = model.predict(case)
    with right:
        with st.container(horizontal=True, gap="large", vertical_alignment="center"):
            st.metric(show.plain(f"Predicted {declared.label}"), declared.text(now.value[0], system), width="content")
            st.metric("90% interval", declared.span(now.low[0], now.high[0], system), width="content")
            show.region(model.region.grade(now.distance)[0])
        show.caption(statements.region_reason(model, case, system))
        if traces := effects(model, values):
            show.chart(profiler_figure.profiler(model, traces, now, system), "Each input's effect")
            show.caption(what_if_statements.profiler_text(model, system))
        for column in model.region.inputs.levels:
            found = level_effects(model, values, column)
            by_level = _as_columns(found, model.target, system).drop(label(column))
            show.table(by_level.set_axis(found[column], axis=1).T, f"The effect of {label(column)}", width="content")


def _edit_values(model: Model[Any], values: dict[str, float]) -> None:
    for column, levels in model.region.inputs.levels.items():
        store = action(f"Change {label(column)}", _choose_level, levels)
        choice = bound_choice(f"level of {column}", levels, level_in(values, levels), store)
        st.selectbox(show.plain(label(column)), **choice)
    for name, value in values.items():
        low, high = model.region.ranges[name]
        if name == "aging_level":
            store = action("Change the aging", commands.set_entry, "property_inputs", name)
            st.selectbox("Aging", **bound_choice("aging", AGING_NAMES, float(value), store, AGING_NAMES.__getitem__))
        elif high > low and column_and_level(name) is None:
            store = inputs.setter(name, commands.set_entry, "property_inputs", name, control=name)
            inputs.slider(name, value, (min(low, value), max(high, value)), store)


def _choose_level(work: Project, levels: dict[str, str], chosen: str) -> Project:
    return commands.set_part(work, "property_inputs", work.property_inputs | with_level(levels, chosen))


def _as_columns(found: pd.DataFrame, target: str, system: System) -> pd.DataFrame:
    """Each result down a column, with its text under its numbers."""
    numbers = data_tables.property_search(found.select_dtypes("number"), target, system)
    texts = found.select_dtypes(exclude="number").rename(columns=label).set_axis(numbers.columns)
    return pd.concat([numbers, texts.T])


def search(model: Model[Any]) -> None:
    system = project().system
    values = as_set(model, project().property_inputs)
    declared = quantity(model.target)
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
    is_proven = model.standing is not None and model.standing.beats_baseline
    say = show.caption if is_proven else show.warning
    say(statements.standing_text(model))
    st.caption("Inside the valid region, and no higher than anything measured. Test conditions are the profiler's.")
    show.table(_as_columns(found, model.target, system), "What the search found", width="content")
    found = found.assign(standing=standing_label(model.standing))
    show.downloads(found.assign(simulated="true") if model.simulated else found, "search")
