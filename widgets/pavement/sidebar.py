"""The mixes to compare, the climate and the wheel."""

import streamlit as st

from engine.glossary import quantity
from engine.pavement.examples import CLIMATES
from engine.project.candidates import candidates, compared_keys
from engine.project.commands import climate as climate_commands
from engine.project.commands import road
from widgets.common import inputs, show
from widgets.common.binding import bound, bound_choice, bound_picks
from widgets.shell.state import action, project

_MONTHS = 12
_OWN_CLIMATE = "Your own"
_TYRES = {True: "Dual tyres", False: "Single tyre"}
_STEPS = {"SI": (5.0, 50.0, 10.0), "US": (500.0, 5.0, 0.5)}  # of the load, the pressure and the spacing


def mixes() -> None:
    offered = candidates(project())
    baseline, *others = compared_keys(project(), offered)
    names = {key: candidate.name for key, candidate in offered.items()}
    store = action("Change the baseline", road.choose_baseline)
    hint = "The What-if mix, a pin, a kept or tested mix, a design, or the What-if mix with another binder."
    st.selectbox("Baseline", help=hint, **bound_choice("baseline", names, baseline, store, names.__getitem__))
    store = action("Change the mixes compared", road.choose_others)
    options = [key for key in names if key != baseline]
    picks = bound_picks("compared", options, others, store, names.__getitem__)
    st.multiselect("Compared with it", placeholder="Choose mixes", **picks)
    if any(key not in offered for key in project().road.compared):
        st.caption(":orange[A mix that was chosen has since been deleted or replaced, and is left out.]")


def climate() -> None:
    work = project()
    air_c = work.road.section_in_force.air_c
    name = next((name for name, temperatures in CLIMATES.items() if temperatures == air_c), _OWN_CLIMATE)
    store = action("Change the climate", climate_commands.choose_climate)
    hint = "These are illustrative. Paste your own temperatures below."
    st.selectbox("Climate", help=hint, **bound_choice("climate", CLIMATES, name, store))
    unit = quantity("air_c").unit(work.system)
    text, refusal = climate_commands.as_typed(work)
    typed = bound(f"air {work.system}", text, action("Change the air temperatures", climate_commands.type_climate))
    hint = (
        "Twelve monthly means from January, or one for each season. Paste a row or a column, with or without the "
        "months' names, then click outside."
    )
    st.text_area(f"Monthly air temperatures ({unit.symbol})", height=68, help=hint, **typed)
    if refusal:
        show.warning(f"These are not in use yet. {refusal}")
    elif len(air_c) not in (0, _MONTHS):
        st.caption(f"This is not twelve months, so the traffic is shared equally among the {len(air_c)} given.")


def wheel() -> None:
    work = project()
    load = work.road.section_in_force.load
    is_dual = bool(load.spacing_mm)
    store = action("Change the tyres", road.use_dual_tyres)
    tyres = bound_picks("tyres", _TYRES, is_dual, store, _TYRES.__getitem__)
    st.segmented_control("Tyres", required=True, label_visibility="collapsed", width="stretch", **tyres)
    load_step, pressure_step, spacing_step = _STEPS[work.system]
    left, right = st.columns(2, gap="xsmall")
    with left:
        _number("wheel_kn", "wheel_kn", load.wheel_kn, load_step)
        _number("speed_kmh", "speed_kmh", load.speed_kmh, 5.0)
    with right:
        _number("tyre_pressure_kpa", "pressure_kpa", load.pressure_kpa, pressure_step)
        if is_dual:
            _number("tyre_spacing_mm", "spacing_mm", load.spacing_mm, spacing_step)


def _number(name: str, key: str, value: float, step: float) -> None:
    inputs.number(name, value, inputs.setter(name, road.set_load, key), step=step, format="%.5g")
