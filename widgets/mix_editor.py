"""The What-if page's inputs: sliders for exploring, or boxes for typing a job-mix formula."""

from functools import partial
from typing import Any

import streamlit as st

from engine.design.profiler import other_inputs, sieves_of, span_of
from engine.design.scenario import BLENDED_RAP, Scenario
from engine.glossary import CONDITION, SIEVES, in_order, sieve_column, title
from engine.learning.model import Model
from engine.project.handing_over import recipes_in, start_from

from . import inputs, show
from .state import bound, bound_choice, guarded, project

_FREQUENCIES_HZ = (0.001, 0.01, 0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 25.0, 50.0, 100.0)


def _change(name: str, sieves: list[str], value: Any) -> None:
    project().scenario = project().what_if()[1].edited(name, value, sieves)


def edit_mix(model: Model[Any], scenario: Scenario) -> None:
    _start_from()
    work, now = project(), scenario.asphalt.name
    st.selectbox(
        "Binder grade", accept_new_options=True, help="Pick one, or type a continuous grade such as PG 66.1-25.2.",
        **bound_choice("grade", work.binder_names, now, lambda name: _change("binder_grade", [], work.binder(name))),
    )  # fmt: skip
    typing = st.toggle("Type a job-mix formula", key="typing", persist_state="session")
    (_boxes if typing else _sliders)(model, scenario)
    if scenario.values[BLENDED_RAP]:
        inputs.rap()


def _sliders(model: Model[Any], scenario: Scenario) -> None:
    sieves = sieves_of(model)
    for name in (*CONDITION, "va_pct", "pb_pct", *other_inputs(model), *sieves):
        value, store = scenario.values[name], partial(_change, name, sieves)
        if name == "frequency_hz":
            options = sorted({*_FREQUENCIES_HZ, value})
            st.select_slider(title(name), options, format_func="{:g}".format, **bound("frequency", value, store))
        else:
            inputs.slider(name, value, span_of(name, model, scenario), store)


def _boxes(model: Model[Any], scenario: Scenario) -> None:
    sieves = in_order(list({*(sieve_column(opening) for opening in SIEVES if opening <= 37.5), *sieves_of(model)}))
    volumetrics = [*CONDITION, "va_pct", "pb_pct", "gsb", "gb", "vma_pct", *other_inputs(model)]
    for caption, names in (("Give VMA last: it follows the rest.", volumetrics), ("Passing, coarsest first", sieves)):
        st.caption(caption)
        for place, name in enumerate(names):
            if place % 2 == 0:
                columns = st.columns(2, vertical_alignment="bottom")
            value = round(float(scenario.case[name][0]), 2 if name.endswith("pct") or name in sieves else 3)
            with columns[place % 2]:
                label = show.plain(title(name, project().system).removeprefix("Passing "))
                inputs.number(name, value, partial(_change, name, sieves), f"formula {name}", label=label)


def _start_from() -> None:
    work = project()
    rows = work.remembered("recipes", recipes_in, work.own("data"), work.own("batch"))
    if not rows and not work.mixes:
        return

    def load() -> None:
        if name := st.session_state["start from"]:
            st.session_state["start from"] = None
            start_from(work, name, rows)

    names = dict.fromkeys([*work.mixes, *rows])
    st.selectbox("Start from", names, None, placeholder="One of your mixes", key="start from", on_change=guarded(load))


def as_built_voids(scenario: Scenario) -> None:
    store = partial(_change, "va_pct", [])
    inputs.number("va_pct", scenario.values["va_pct"], store, "as built", label="As-built air voids (%)", width=200)
