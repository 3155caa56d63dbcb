"""Inputs that several pages share. Each shows the chosen units, and stores the engine's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.asphalt.grades import grade_name, grade_temperatures
from engine.curves.fitting import Fitting
from engine.errors import InputError
from engine.glossary import label, quantity
from engine.learning.model_file import load_model
from engine.learning.settings import choose_inputs
from engine.output.statements import CHANGED, provenance

from . import files, show
from .state import bound, bound_choice, bound_picks, guarded, project


def _in_units(
    name: str, key: str, value: float | None, store: Callable[[Any], None], digits: int, optional: bool = False
) -> dict[str, Any]:
    system = project().system
    declared = quantity(name, system)
    unit = declared.unit(system)

    def convert(new: float | None) -> None:
        store(None if new is None else declared.checked(unit.to_internal(new), system))

    shown = None if value is None else round(float(unit.from_internal(value)), digits)
    return {"label": show.plain(declared.title(system)), **bound(f"{key} {system}", shown, convert, optional)}


def slider(name: str, value: float, span: tuple[float, float], store: Callable[[float], None]) -> None:
    digits = 1 if span[1] - span[0] > 2 else 3
    low, high = (round(float(quantity(name).unit(project().system).from_internal(end)), digits) for end in span)
    st.slider(
        min_value=low, max_value=high, step=10.0**-digits, format=f"%.{digits}f",
        **_in_units(name, f"slide {name}", value, store, digits),
    )  # fmt: skip


def number(
    name: str, value: float | None, store: Callable[[Any], None], key: str = "", optional: bool = False, **options: Any
) -> None:
    arguments = _in_units(name, key or f"type {name}", value, store, 0 if name.endswith("_mpa") else 3, optional)
    step = {None: 1.0, 0: 100.0, 3: 0.01}.get(quantity(name).decimals, 0.1)
    if optional:  # only a box whose default is empty can be cleared
        st.session_state.setdefault(arguments["key"], arguments["value"])
        arguments["value"] = None
    defaults: dict[str, Any] = {"step": step, "format": "%g"}
    st.number_input(**defaults | arguments | options)


def model_choice() -> None:
    work = project()
    st.selectbox(
        "Model", format_func=work.model_title, help=show.plain(provenance(work.model())),
        **bound_choice("model", work.model_names, work.model_in_use, lambda name: setattr(work, "model_name", name)),
    )  # fmt: skip
    if work.has_changed(work.model()):
        st.caption(f":orange[{CHANGED}]")


def model_upload() -> None:
    def opened(content: bytes) -> None:
        model = load_model(content)
        name = project().add_model(model)
        if model.is_modulus:
            project().model_name = name
            st.toast("The model is open, and in use on the design pages.")

    files.opener("Open a saved model", "json", opened)


def setting(name: str, convert: Callable[[Any], Any] = lambda value: value) -> Callable[[Any], None]:
    def store(value: Any) -> None:
        project().settings = replace(project().settings, **{name: convert(value)})

    return store


def model_inputs() -> None:
    """The inputs and the number of components, which the explorer and training share."""
    work = project()
    offered, chosen, _ = work.remembered("inputs", choose_inputs, work.dataset, work.settings)
    store = setting("inputs", lambda names: tuple(filter(names.__contains__, offered)) or None)
    st.pills(
        "Inputs", selection_mode="multi", format_func=lambda name: show.plain(label(name, work.system)),
        help="Clear them all to go back to the paper's choice.", wrap=True,
        **bound_picks("inputs", offered, list(chosen.names), store),
    )  # fmt: skip
    st.slider("Components to keep", 1, 10, **bound("components", work.settings.components, setting("components")))


def fitting() -> None:
    work = project()
    options = {
        "R 84 where volumetrics allow": Fitting(),
        "R 84, Ea free": Fitting("R 84"),
        "R 84, Ea held at 200,000": Fitting("R 84", 2e5),
        "R 62": Fitting("R 62"),
    }
    now = next(name for name, each in options.items() if each == work.fitting)
    st.selectbox(
        "Method for mixes",
        **bound_choice("fitting", options, now, lambda name: setattr(work, "fitting", options[name])),
    )


def rap() -> None:
    work = project()
    now = work.scenario.rap

    def store(**changes: float) -> None:
        work.scenario = replace(work.scenario, rap=replace(now, **changes))

    def regrade(text: str) -> None:
        high, low = grade_temperatures(text)
        store(high_c=high, low_c=low)

    with st.container(horizontal=True):
        st.text_input("RAP binder's grade", **bound("rap grade", grade_name(now.high_c, now.low_c), regrade))
        number("pb_pct", now.pb_pct, lambda pb: store(pb_pct=pb), "rap pb", label="Binder in RAP (%)")


def keeper(label: str, prompt: str, usual: str, keep: Callable[[str], None]) -> None:
    """A button that asks for a name, and keeps something in the library under it."""

    def submitted() -> None:
        if not (name := st.session_state[f"{prompt} {usual}"].strip()):
            raise InputError("Give it a name to keep it under.")
        keep(name)
        st.session_state[f"keeper {prompt}"] = False
        st.toast("Kept in Library and reports.")

    popover = st.popover(label, icon=":material/bookmark_add:", key=f"keeper {prompt}", on_change="rerun")
    if popover.open:
        with popover, st.form(prompt, border=False):
            st.text_input(prompt, usual, max_chars=80, key=f"{prompt} {usual}")
            st.form_submit_button("Keep in the library", on_click=guarded(submitted))
