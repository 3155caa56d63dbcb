"""The Binders page's inputs."""

import math
from typing import get_args

import streamlit as st

from engine.asphalt.binders.grades import COMMON_STAND_INS, GRADE_NAMES, parse_grade
from engine.asphalt.binders.rheology import ROUTINE_TEMPERATURES_C, ROUTINE_TESTS
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.glossary import SHEAR_MODULUS, quantity
from engine.lab.binders.binder_curve import (
    BinderCurve,
    by_grade,
    by_line,
    by_readings,
    by_routine_tests,
    by_sweep,
    gives_a_curve,
    low_grade_in,
)
from engine.lab.binders.grading import grading_readings
from engine.lab.binders.verdicts import judge
from engine.lab.master_curves.tested import TestedBinder
from engine.output.tables import data_tables
from engine.output.text import curve_statements, statements
from engine.project import Project, commands
from engine.project.changes import changes_since
from engine.project.commands import data, what_if
from engine.project.grids.grading import GRADING
from engine.what_if.binder_form import Way, by_model
from widgets.common import grid, inputs, naming, show
from widgets.common.binding import Store, bound, bound_choice
from widgets.common.uploads import Intake
from widgets.shell import navigation
from widgets.shell.state import action, project

_WAYS = {"routine tests": "Penetration and viscosities", "sweep": "A frequency sweep"}


def _set(step: str, name: str) -> Store:
    return action(step, commands.set_field, "binder_form", name)


def _set_test(work: Project, name: str, value: float | None) -> Project:
    tests = {key: each for key, each in (work.binder_form.tests | {name: value}).items() if each}
    return commands.set_field(work, "binder_form", "tests", tests)


def describe() -> BinderCurve:
    way = project().binder_form.way
    store = _set("Describe the binder another way", "way")
    choice = bound_choice("way", get_args(Way), way, store, lambda way: _WAYS.get(way, f"Its {way}"))
    st.sidebar.radio("Describe the binder by", **choice)
    editors = {
        "grade": _by_grade,
        "A and VTS": _by_line,
        "routine tests": _by_tests,
        "grading readings": _by_readings,
        "sweep": _by_sweep,
    }
    return editors[way]()


def _by_line() -> BinderCurve:
    form = project().binder_form
    hint = "Of the RTFO residue, in log log η = A + VTS log T, with η in cP and T in degrees Rankine."
    with st.sidebar:
        for name, field in (("binder_a", "a"), ("binder_vts", "vts")):
            store = inputs.setter(name, commands.set_field, "binder_form", field)
            inputs.number(name, getattr(form, field), store, step=0.01, help=hint)
    return by_line(form.a, form.vts)


def _by_grade() -> BinderCurve:
    grade = project().binder_form.grade
    store = _set("Change the grade", "grade")
    choice = bound_choice(
        "binder grade",
        (*GRADE_NAMES, *COMMON_STAND_INS),
        grade,
        lambda text: store(parse_grade(text).name),
        takes_new=True,
    )
    st.sidebar.selectbox("Grade", **choice)
    return by_grade(grade)


def _by_tests() -> BinderCurve:
    work = project()
    form = work.binder_form
    models = {item.id: item for item in work.items("model") if item.value.target == SHEAR_MODULUS}
    model = models.get(form.model_id)
    with st.sidebar:
        for name, temperature in zip(ROUTINE_TESTS, ROUTINE_TEMPERATURES_C, strict=True):
            declared, at = quantity(name), quantity("temperature_c").text(temperature, work.system).replace(".0", "")
            label = f"{declared.label} at {at} ({declared.unit().symbol})"
            inputs.optional_number(name, form.tests.get(name), inputs.setter(name, _set_test, name), label=label)
        if models:
            names = {"": "The published relations"} | {item.id: item.name for item in models.values()}
            store = _set("Change the binder's model", "model_id")
            choice = bound_choice("binder model", names, model.id if model else "", store, names.__getitem__)
            st.selectbox("Predict with", **choice)
    if model:
        show.out_of_date(statements.changes_text(changes_since(work, model), "the model was trained"))
        _by_grade()
        return by_model(model.value, form)
    hint = "Off, the tests are on RTFO residue. On, the binder is aged to that by a published relation."
    is_unaged = bound("unaged", form.is_unaged, _set("Change the tests' aging", "is_unaged"))
    st.sidebar.toggle("Tested before aging", help=hint, **is_unaged)
    return by_routine_tests(form.tests, form.is_unaged).graded(_low_grade())


def _low_grade() -> float:
    low = project().binder_form.low_c
    store = inputs.setter("pg_low_c", commands.set_field, "binder_form", "low_c")
    with st.sidebar:
        inputs.number("pg_low_c", low, store, step=6.0, help="As the supplier states it: these tests do not show it.")
    return low


def _one_of(names: list[str]) -> str:
    chosen = project().binder_form.chosen
    chosen = chosen if chosen in names else names[0]
    if len(names) > 1:
        st.sidebar.selectbox(
            "Binder", **bound_choice("binder in file", names, chosen, _set("Choose a binder", "chosen"))
        )
    return chosen


def _take_readings(work: Project, dataset: Dataset) -> Project:
    grading_readings(dataset)  # which refuses a file that has none
    return data.take_in(work, "grading", dataset)


def _by_readings() -> BinderCurve:
    work = project()
    intake = Intake("grading", _take_readings, "grading")
    with st.sidebar:
        intake.offer("DSR readings at 10 rad/s, and BBR")
    intake.settle()
    every = grading_readings(work.data_for("grading"))
    name = _one_of(list(every["binder_id"].unique()))
    own = every[every["binder_id"] == name]
    if not gives_a_curve(own):  # the page stops at the curve, so the verdict is given first
        show.answer(curve_statements.verdict_text(judge(own)))
    low_c = low_grade_in(own)
    return by_readings(own, _low_grade() if math.isnan(low_c) else low_c, work.data_for("grading").simulated)


def _by_sweep() -> BinderCurve:
    work = project()
    intake = Intake.of("tests")
    with st.sidebar:
        intake.offer("DSR sweeps, shared with Master curves")
    intake.settle()
    swept = {name: each for name, each in work.curves().tested.items() if isinstance(each, TestedBinder)}
    if not swept:
        raise InputError("The test files hold no binder sweep. Add one in the sidebar.")
    return by_sweep(swept[_one_of(list(swept))]).graded(_low_grade())


def readings(described: BinderCurve) -> None:
    """A binder on its own can be retyped. One of several in a file is only shown."""
    work = project()
    left, right = st.columns([2, 1], gap="medium")
    with left:
        if GRADING.can_be_edited(work):
            grid.edit(GRADING)
            st.caption(
                "Type or paste over these. Aging is Unaged, RTFO, PAV or Recovered. A row is a DSR or a BBR reading."
            )
        else:
            show.table(data_tables.grading_readings(described), "Readings")
    with right:
        judgements(described)


def judgements(described: BinderCurve) -> None:
    for text in curve_statements.judgement_texts(described.verdict):
        show.caption(text)


def keep(described: BinderCurve) -> None:
    work = project()
    usual = described.readings["binder_id"].iloc[0] if len(described.readings) else described.binder.name
    naming.form(
        "Name",
        usual if described.binder.source else f"{usual}, our supply",
        "Save, and use in What-if",
        lambda now, name, replacing: what_if.use_binder(now, described.named(name), name, replacing),
        lambda: navigation.open_next("what_if"),
        type="primary",
        width="stretch",
    )
    if work.binders:
        show.caption(f"Saved, and offered wherever a binder is asked for: {', '.join(work.binders)}.")
