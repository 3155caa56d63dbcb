"""The What-if page's inputs."""

from functools import partial
from typing import Any

import streamlit as st

from engine.asphalt.grades import GRADE_NAMES
from engine.data.mixes import mix_names
from engine.design.profiler import extras_of, sieves_of, span_of
from engine.design.scenario import Scenario
from engine.learning.model import Model

from . import inputs
from .state import bound, guarded, project

_FREQUENCIES_HZ = (0.001, 0.01, 0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 25.0, 50.0, 100.0)


def edit_mix(model: Model[Any], scenario: Scenario) -> None:
    work, sieves = project(), sieves_of(model)

    def change(name: str, value: Any) -> None:
        current = work.what_if()[1]
        if name in sieves:
            work.scenario = current.with_sieve(name, value, sieves)
        else:
            work.scenario = current.with_grade(value) if name == "grade" else current.changed(**{name: value})

    def slide(name: str) -> None:
        inputs.slider(name, scenario.values[name], span_of(name, model, scenario), lambda value: change(name, value))

    _start_from()
    st.selectbox(
        "Binder grade", dict.fromkeys([*GRADE_NAMES, scenario.grade]), accept_new_options=True,
        help="Pick one, or type a continuous grade such as PG 66.1-25.2.",
        **bound("grade", scenario.grade, lambda grade: change("grade", grade or scenario.grade)),
    )  # fmt: skip
    slide("temperature_c")
    frequency = scenario.values["frequency_hz"]
    st.select_slider(
        "Frequency (Hz)", sorted({*_FREQUENCIES_HZ, frequency}), format_func="{:g}".format,
        **bound("frequency", frequency, lambda value: change("frequency_hz", value)),
    )  # fmt: skip
    for name in ("va_pct", "pb_pct", *sieves, *extras_of(model)):
        slide(name)
    with st.expander("Specific gravities"):
        for name in ("gsb", "gse", "gb"):
            inputs.number(name, scenario.values[name], partial(change, name))


def _start_from() -> None:
    work = project()
    if work.own_data is None:
        return
    table = work.dataset.table[work.dataset.usable]
    names = mix_names(table)

    def load() -> None:
        if name := st.session_state.pop("start from"):
            work.scenario = work.scenario.from_row(table[names == name].head(1), name)

    st.selectbox(
        "Start from", names.unique(), None, placeholder="One of your mixes", key="start from", on_change=guarded(load)
    )
