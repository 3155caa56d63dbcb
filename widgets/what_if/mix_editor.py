"""The What-if page's inputs: sliders for exploring, or boxes for typing a job-mix formula."""

from typing import Any

import streamlit as st

from engine.glossary import CONDITION, title
from engine.learning.model import Model
from engine.project import commands
from engine.project.commands import handing_over, what_if
from engine.what_if.other_properties import level_in
from engine.what_if.profiler import other_inputs, sieves_of, span_of
from engine.what_if.scenario import BLENDED_RAP, Scenario
from widgets.common import inputs, show
from widgets.common.binding import bound, bound_choice
from widgets.shell.state import action, own_key, project

_FREQUENCIES_HZ = (0.001, 0.01, 0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 25.0, 50.0, 100.0)


def edit_mix(model: Model[Any], scenario: Scenario) -> None:
    _start_from()
    store = action("Binder to {}".format, what_if.choose_binder)
    st.selectbox(
        "Binder grade",
        help="Pick one, or type a continuous grade such as PG 66.1-25.2.",
        **bound_choice("grade", project().binder_names, scenario.asphalt.name, store, takes_new=True),
    )
    for column, levels in model.region.inputs.levels.items():
        choose = action(f"Change {title(column)}", what_if.choose_level, levels)
        choice = bound_choice(f"level of {column}", levels, level_in(scenario.values, levels), choose)
        st.selectbox(show.plain(title(column)), **choice)
    # After a reload, values that are waiting are shown where they were typed.
    st.session_state.setdefault("typing", bool(project().typed_formula))
    if st.toggle("Type a job-mix formula", key="typing", persist_state="session"):
        _boxes(model, scenario)
    else:
        _sliders(model, scenario)
    if scenario.values[BLENDED_RAP]:
        inputs.rap()


def waiting_values() -> None:
    """Typed values that the mix does not hold yet, and why."""
    work = project()
    with st.container(horizontal=True, vertical_alignment="center"):
        if faults := work.typed_formula and what_if.formula_faults(work):
            show.warning(f"What you typed is kept, but is not in use yet. {' '.join(faults)}")
            st.button("Discard it", on_click=action("Discard typed values", commands.set_part, "typed_formula", {}))


def _sliders(model: Model[Any], scenario: Scenario) -> None:
    for name in (*CONDITION, "va_pct", "pb_pct", *other_inputs(model), *sieves_of(model)):
        value = scenario.values[name]
        store = inputs.setter(name, what_if.slide, name, control=name)
        if name == "frequency_hz":
            options = sorted({*_FREQUENCIES_HZ, value})
            st.select_slider(title(name), options, format_func="{:g}".format, **bound("frequency", value, store))
        else:
            inputs.slider(name, value, span_of(name, model, scenario), store)


def _boxes(model: Model[Any], scenario: Scenario) -> None:
    work = project()
    volumetrics = [*CONDITION, "va_pct", "pb_pct", "gsb", "gb", "vma_pct", *other_inputs(model)]
    groups = {
        "Give VMA last: it follows the rest.": volumetrics,
        "Passing, coarsest first": what_if.formula_sieves(work),
    }
    for caption, names in groups.items():
        st.caption(caption)
        for place, name in enumerate(names):
            if place % 2 == 0:
                columns = st.columns(2, vertical_alignment="bottom")
            value = work.typed_formula.get(name, float(scenario.case[name][0]))
            value = round(value, 2) if title(name).endswith("(%)") else value
            label = show.plain(title(name, work.system).removeprefix("Passing "))
            with columns[place % 2]:
                inputs.number(name, value, inputs.setter(name, what_if.type_in, name), f"formula {name}", label=label)


def _start_from() -> None:
    work = project()
    rows = work.remembered("recipes", handing_over.recipes_in, work.own("data"), work.own("batch"))
    opening = {item.name: action(f"Open {item.name}", what_if.open_kept, item.id) for item in work.items("mix")}
    open_row = action(lambda name, *_: f"Open {name}", handing_over.open_row)
    # A mix in the data may have the name of one in the library.
    from_data = {f"{name} (from the data)" if name in opening else name: name for name in rows}
    if not opening and not from_data:
        return
    key = own_key("start from")

    def load() -> None:
        chosen = st.session_state[key]
        st.session_state[key] = None
        if chosen in opening:
            opening[chosen]()
        elif chosen in from_data:
            open_row(from_data[chosen], *rows[from_data[chosen]])

    st.selectbox("Start from", [*opening, *from_data], None, placeholder="One of your mixes", key=key, on_change=load)


def as_built_voids(scenario: Scenario) -> None:
    store = inputs.setter("va_pct", commands.set_field, "scenario", "as_built_va_pct", what="As-built voids")
    hint = "For these tables. The checks stay at the design voids in the sidebar."
    voids = scenario.as_built.values["va_pct"]
    inputs.number("va_pct", voids, store, "as built", label="As-built air voids (%)", help=hint, width=200)
