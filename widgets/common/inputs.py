"""Inputs that several pages share. Each shows the chosen units, and stores the engine's."""

import math
from typing import Any

import streamlit as st

from engine.asphalt.binders.grades import grade_name
from engine.data.numbers import is_blank
from engine.glossary import label, quantity
from engine.lab.master_curves.fitting import Fitting
from engine.output.text import statements
from engine.project import commands
from engine.project.changes import changes_since
from engine.project.commands import models, what_if
from engine.project.grids.grid import not_a_number, typed_number
from widgets.shell.state import Command, action, project

from . import show
from .binding import Store, bound, bound_choice

_FITTINGS = {
    "R 84 where volumetrics allow": Fitting(),
    "R 84, Ea free": Fitting("R 84"),
    "R 84, Ea held at 200,000": Fitting("R 84", 2e5),
    "R 62": Fitting("R 62"),
}
_STEPS = {None: 1.0, 0: 100.0, 3: 0.01}  # by a quantity's decimals


def setter(name: str, command: Command, *given: Any, what: str = "", control: str = "") -> Store:
    """Stores a value of this quantity by `command(project, *given, value)`, as a step that names it."""
    system = project().system
    what = what or label(name, system)

    def name_of_step(value: float | None) -> str:
        return f"Clear {what}" if value is None else f"{what} to {quantity(name).text(value, system)}"

    return action(name_of_step, command, *given, control=control)


def slider(name: str, value: float, span: tuple[float, float], store: Store) -> None:
    digits = 1 if span[1] - span[0] > 2 else 3
    low, high = (_shown(name, end, digits) for end in span)
    arguments = bound(f"slide {name} {project().system}", _shown(name, value, digits), _converting(name, store))
    st.slider(_title(name), low, high, step=10.0**-digits, format=f"%.{digits}f", **arguments)


def number(name: str, value: float | None, store: Store, key: str = "", **options: Any) -> None:
    shown = None if value is None else _shown(name, value)
    arguments = bound(f"{key or name} {project().system}", shown, _converting(name, store))
    usual: dict[str, Any] = {"label": _title(name), "step": _STEPS.get(quantity(name).decimals, 0.1), "format": "%g"}
    st.number_input(**usual | arguments | options)


def optional_number(name: str, value: float | None, store: Store, key: str = "", **options: Any) -> None:
    """A box of text, since Streamlit's number box can be cleared only if it starts empty, and may report that start."""
    convert = _converting(name, store)

    def read(text: str) -> None:
        if is_blank(text):
            store(None)
        elif math.isnan(typed := typed_number(text, name)):
            raise not_a_number(text.strip(), f"given for {label(name)}")
        else:
            convert(typed)

    shown = "" if value is None else f"{_shown(name, value):.10g}"
    options.setdefault("label", _title(name))
    st.text_input(**bound(f"{key or name} {project().system}", shown, read), **options)


def _title(name: str) -> str:
    system = project().system
    return show.plain(quantity(name, system).title(system))


def _shown(name: str, value: float, digits: int = 3) -> float:
    digits = 0 if name.endswith("_mpa") and value >= 1000 else digits
    return round(float(quantity(name).unit(project().system).from_internal(value)), digits)


def _converting(name: str, store: Store) -> Store:
    system = project().system
    declared = quantity(name, system)
    return lambda typed: store(declared.checked(declared.unit(system).to_internal(typed), system))


def model_choice() -> None:
    work = project()
    store = action("Change the model", models.use_kept)
    choice = bound_choice("model", work.model_ids, work.model_in_use, store, work.model_name)
    st.selectbox("Model", help=show.plain(statements.provenance(work.model())), **choice)
    if changes := changes_since(work, work.item(work.model_in_use)):
        st.caption(f":orange[{statements.changes_text(changes, 'it was trained')}]")


def fitting() -> None:
    now = next(name for name, each in _FITTINGS.items() if each == project().fitting)
    store = action("Change the method", commands.set_part, "fitting")
    st.selectbox("Method for mixes", **bound_choice("fitting", _FITTINGS, now, lambda name: store(_FITTINGS[name])))


def rap() -> None:
    now = project().scenario.rap
    grade = bound("rap grade", grade_name(now.high_c, now.low_c), action("Change the RAP's grade", what_if.grade_rap))
    content = setter("pb_pct", what_if.set_rap_binder, what="Binder in RAP")
    with st.container(horizontal=True):
        st.text_input("RAP binder's grade", **grade)
        number("pb_pct", now.pb_pct, content, "rap pb", label="Binder in RAP (%)")
