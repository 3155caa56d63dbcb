"""The Binders page's inputs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import pandas as pd
import streamlit as st

from engine.asphalt.grades import GRADE_NAMES, parse_grade
from engine.asphalt.rheology import ROUTINE_TEMPERATURES_C, ROUTINE_TESTS
from engine.curves.described import Described, by_grade, by_readings, by_routine_tests, by_sweep
from engine.curves.grading import grading_readings
from engine.curves.tested import TestedBinder
from engine.data.dataset import Dataset
from engine.design.binder_form import Way, by_model
from engine.errors import InputError
from engine.glossary import SHEAR_MODULUS, quantity
from engine.output import editable, tables

from . import grid, inputs, navigation, show
from .files import Intake
from .state import bound, bound_choice, project

_WAYS = {"routine tests": "Penetration and viscosities", "sweep": "A frequency sweep"}


def _set(name: str, convert: Callable[[Any], Any] = lambda value: value) -> Callable[[Any], None]:
    return lambda value: setattr(project(), "binder_form", replace(project().binder_form, **{name: convert(value)}))


def describe() -> Described:
    way = project().binder_form.way
    choice = bound_choice("way", get_args(Way), way, _set("way"))
    st.sidebar.radio("Describe the binder by", format_func=lambda way: _WAYS.get(way, f"Its {way}"), **choice)
    return {"grade": _by_grade, "routine tests": _by_tests, "grading readings": _by_readings, "sweep": _by_sweep}[way]()


def _by_grade() -> Described:
    grade = project().binder_form.grade
    choice = bound_choice("binder grade", GRADE_NAMES, grade, _set("grade", lambda text: parse_grade(text).name))
    st.sidebar.selectbox("Grade", accept_new_options=True, **choice)
    return by_grade(grade)


def _by_tests() -> Described:
    work = project()
    form = work.binder_form

    def store(name: str, value: float | None) -> None:
        _set("tests")({key: each for key, each in (form.tests | {name: value}).items() if each})

    models = {name: model for name, model in work.own_models.items() if model.target == SHEAR_MODULUS}
    with st.sidebar:
        for name, temperature in zip(ROUTINE_TESTS, ROUTINE_TEMPERATURES_C, strict=True):
            declared, at = quantity(name), quantity("temperature_c").text(temperature, work.system).replace(".0", "")
            label = f"{declared.label} at {at} ({declared.unit().symbol})"
            inputs.number(name, form.tests.get(name), partial(store, name), optional=True, label=label, step=1.0)
        if models:
            choice = bound_choice(
                "binder model", ["", *models], form.model_name * (form.model_name in models), _set("model_name")
            )
            st.selectbox("Predict with", format_func=lambda name: name or "The published relations", **choice)
    if form.model_name in models:
        _by_grade()
        return by_model(models[form.model_name], form)
    hint = "Off, the tests are on RTFO residue. On, the binder is aged to that by a published relation."
    st.sidebar.toggle("Tested before aging", help=hint, **bound("unaged", form.is_unaged, _set("is_unaged")))
    return by_routine_tests(form.tests, form.is_unaged).graded(_low_grade())


def _low_grade() -> float:
    low = project().binder_form.low_c
    with st.sidebar:
        inputs.number(
            "pg_low_c", low, _set("low_c"), step=6.0, help="As the supplier states it: these tests do not show it."
        )
    return low


def _one_of(names: list[str]) -> str:
    chosen = project().binder_form.chosen
    chosen = chosen if chosen in names else names[0]
    if len(names) > 1:
        st.sidebar.selectbox("Binder", **bound_choice("binder in file", names, chosen, _set("chosen")))
    return chosen


def _by_readings() -> Described:
    work = project()

    def take(dataset: Dataset) -> None:
        grading_readings(dataset)
        work.use("grading", dataset)

    intake = Intake("grading", work.own("grading"), take)
    with st.sidebar:
        intake.offer("DSR readings at 10 rad/s")
    intake.settle()
    every = grading_readings(work.data_for("grading"))
    name = _one_of(list(every["binder_id"].unique()))
    return by_readings(every[every["binder_id"] == name], _low_grade(), work.data_for("grading").simulated)


def _by_sweep() -> Described:
    work = project()
    intake = Intake.of("tests")
    with st.sidebar:
        intake.offer("DSR sweeps, shared with Master curves")
    intake.settle()
    swept = {name: each for name, each in work.curves().tested.items() if isinstance(each, TestedBinder)}
    if not swept:
        raise InputError("The test files hold no binder sweep. Add one in the sidebar.")
    return by_sweep(swept[_one_of(list(swept))]).graded(_low_grade())


def readings(described: Described) -> None:
    """A binder on its own can be retyped. One of several in a file is only shown."""
    work = project()
    cells = editable.reading_grid(described.readings, work.system)

    def store(edited: pd.DataFrame) -> None:
        dataset = editable.readings_from(
            edited, is_simulated=described.simulated and edited.isin(cells).iloc[:, 2].any()
        )
        by_readings(grading_readings(dataset))
        is_retyped = (own := work.own("grading")) and own.files[0][0] == dataset.files[0][0]
        work.use("grading", replace(dataset, title=own.title) if own and is_retyped else dataset)

    left, right = st.columns([3, 2], gap="medium")
    with left:
        if grading_readings(work.data_for("grading"))["binder_id"].nunique() == 1:
            grid.edit("Readings", lambda: (work.own("grading"), work.system), cells, store)
            st.caption("Type or paste over these. Aging is Unaged, RTFO, PAV or Recovered.")
        else:
            show.table(cells, "Readings")
    with right:
        show.table(tables.critical_temperatures(described), "Critical temperatures")


def keep(described: Described) -> None:
    work = project()
    usual = described.readings["binder_id"].iloc[0] if len(described.readings) else described.binder.name
    name = st.text_input("Name", usual if described.binder.source else f"{usual}, our supply", max_chars=80).strip()
    if st.button("Save, and use in What-if", type="primary", width="stretch", disabled=not name or name in GRADE_NAMES):
        work.use_binder(described.named(name))
        navigation.go_to("what_if")
    if work.binders:
        show.caption(f"Saved, and offered wherever a binder is asked for: {', '.join(work.binders)}.")
