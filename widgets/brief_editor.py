"""The design workbench's sidebar."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from engine.asphalt.specification import FATIGUE_LIMIT_KPA
from engine.design.brief import Target, load_brief
from engine.design.space import can_free_binder
from engine.documents import dump
from engine.glossary import CONDITION, COST, MODULUS, SIEVES, label, quantity, sieve_column, sieve_name
from engine.project import briefing

from . import files, inputs, show, specification
from .state import bound, bound_choice, bound_picks, guarded, project

_GOALS = {
    "target": "Mixes that meet the targets",
    "cheapest": "The cheapest mix",
    "stiffest": "The stiffest mix",
    "limited": "Stiffest with G* sin δ limited",
    "closest": "The closest to the What-if mix",
}
_HOT = Target(temperature_c=45, frequency_hz=1, min_mpa=800)


def _set(name: str) -> Callable[[Any], None]:
    """Every edit goes through the brief's own validation, so a refused one changes nothing."""
    return lambda value: project().rebrief(**{name: value})


def _set_binder(name: str, value: Any, **also: Any) -> None:
    project().rebrief(binder=dict(project().brief.binder) | {name: value}, **also)


def _set_by_grade(table: str, grade: str, value: float | None) -> None:
    values = getattr(project().brief.binder, table) | {grade: value}
    _set_binder(table, {name: each for name, each in values.items() if each is not None})


def _set_goal(goal: str) -> None:
    limit = FATIGUE_LIMIT_KPA if goal == "limited" else None
    _set_binder("max_g_sin_delta_kpa", limit, **briefing.aiming(project(), "stiffest" if limit else goal))


def _set_target(number: int, name: str, value: float | None) -> None:
    targets = [dict(each) for each in project().brief.targets]
    targets[number][name] = value
    if name == MODULUS and value:  # an aim outside the window replaces it
        window = {"min_mpa": max, "max_mpa": min}
        targets[number] |= {
            end: None for end, pick in window.items() if pick(targets[number][end] or value, value) != value
        }
    project().rebrief(targets=targets)


def edit_brief() -> None:
    work = project()
    brief, system = work.brief, work.system
    goal = "limited" if brief.binder.max_g_sin_delta_kpa and brief.goal == "stiffest" else brief.goal
    goals = [each for each in _GOALS if each != "cheapest" or brief.stockpiles]
    st.selectbox("Find", format_func=_GOALS.__getitem__, **bound_choice("goal", goals, goal, _set_goal))
    if goal == "closest" and brief.existing != briefing.as_existing(work):
        st.button("Take the What-if mix as it is now", on_click=_set("existing"), args=(briefing.as_existing(work),))
    for number, target in enumerate(brief.targets):
        _target(number, target)
    if not brief.binder.free and len(brief.targets) < 8:
        st.button(
            "Add a condition",
            icon=":material/add:",
            type="tertiary",
            on_click=_set("targets"),
            args=((*brief.targets, _HOT),),
        )
    specification.choose()
    sizes = [size.nmas_mm for size in brief.standard.sizes]
    nmas = bound_choice(f"nmas {system}", sizes, brief.nmas_mm, _set("nmas_mm"))
    st.selectbox("NMAS", format_func=lambda size: sieve_name(size, system), **nmas)
    if not brief.binder.free:
        grades = list(brief.binder_grades)
        picks = bound_picks(
            "grades", [*work.binder_names, *grades], grades, lambda new: _set("binder_grades")(new or grades)
        )
        st.multiselect("Binder grades", accept_new_options=True, wrap=True, select_all=False, **picks)
    with st.expander("Binder"):
        _binder()
    with st.expander("Lock a value"):
        _locks()
    with st.expander("More settings"):
        _more_settings()
    with st.expander("Save or open a brief"):
        show.download("Save this brief", lambda: dump(brief), "brief.toml")
        files.opener("Open a brief", "toml", lambda content: briefing.open_brief(work, load_brief(content)))


def _target(number: int, target: Target) -> None:
    brief, system = project().brief, project().system

    def row(labels: dict[str, str]) -> None:
        for (name, text), column in zip(labels.items(), st.columns(3, gap="xxsmall"), strict=True):
            with column:
                inputs.number(
                    MODULUS if name.endswith("mpa") else name, getattr(target, name),
                    partial(_set_target, number, name), f"{name} {number}", name not in CONDITION, label=text,
                )  # fmt: skip

    with st.container(border=True, gap="xsmall"):
        if not brief.binder.free:
            degrees = quantity("temperature_c").unit(system).symbol
            row({"temperature_c": f"At {degrees}", "frequency_hz": "Hz", "va_pct": "In-place Va"})
        unit = quantity(MODULUS).unit(system).symbol
        row({"min_mpa": f"Least {unit}", MODULUS: f"Aim {unit}", "max_mpa": f"Most {unit}"})
        if len(brief.targets) > 1:
            kept = brief.targets[:number] + brief.targets[number + 1 :]
            st.button(
                "Remove", f"remove target {number}", type="tertiary", on_click=guarded(partial(_set("targets"), kept))
            )


def _binder() -> None:
    work = project()
    brief, binder = work.brief, work.brief.binder
    if brief.stockpiles:
        unit = quantity(COST).unit(work.system).symbol
        inputs.number(
            COST, binder.cost_per_tonne, partial(_set_binder, COST), optional=True, label=f"Binder cost {unit}"
        )
        for grade in brief.binder_grades if len(brief.binder_grades) > 1 else binder.costs.keys() & brief.binder_grades:
            store, name = partial(_set_by_grade, "costs", grade), show.plain(f"Cost of {grade}")
            inputs.number(
                COST, binder.costs.get(grade), store, f"cost {grade}", True, label=name, placeholder="The same"
            )
        store = partial(_set_binder, "max_replacement_pct")
        inputs.number("binder_replacement_pct", binder.max_replacement_pct, store, label="Most binder from RAP (%)")
    else:
        st.toggle(
            "Leave G* and δ free", disabled=not (binder.free or can_free_binder(work.model())),
            help="The paper's own form, which in effect chooses the temperature too. It needs a model that takes "
            "G* and δ as inputs: PCNN, PCR, Witczak 1-40D, Hirsch or Al-Khateeb.",
            **bound("free", binder.free, _set_free),
        )  # fmt: skip
    inputs.number("gb", binder.gb, partial(_set_binder, "gb"), "brief gb")
    if binder.max_g_sin_delta_kpa:
        store = partial(_set_binder, "max_g_sin_delta_kpa")
        inputs.number("g_sin_delta_kpa", binder.max_g_sin_delta_kpa, store, label="Most G* sin δ (kPa)")
        for grade in () if binder.free else brief.binder_grades:
            name = "pav_g_sin_delta_kpa"
            inputs.number(
                name, binder.pav_g_sin_delta_kpa.get(grade), partial(_set_by_grade, name, grade), f"pav {grade}", True,
                label=show.plain(f"PAV G* sin δ of {grade} (kPa)"), placeholder="Not tested",
            )  # fmt: skip


def _set_free(free: bool) -> None:
    first = project().brief.targets[0]
    load = {name: getattr(_HOT, name) for name in CONDITION if getattr(first, name) is None}
    _set_binder("free", free, targets=[dict(first) | load])


def _locks() -> None:
    work = project()
    locked = work.brief.locked

    def choose(names: list[str]) -> None:
        work.rebrief(locked={name: locked.get(name, round(float(work.scenario.case[name][0]), 1)) for name in names})

    def store(name: str, value: float) -> None:
        work.rebrief(locked=locked | {name: value})

    names = ["pb_pct", "vma_pct", *map(sieve_column, SIEVES)]
    st.multiselect(
        "Locked", format_func=lambda name: label(name, work.system), select_all=False,
        help="To lock a stockpile, give it the same least and most share.",
        **bound_picks("locked", names, list(locked), choose),
    )  # fmt: skip
    for name, value in locked.items():
        inputs.number(name, value, partial(store, name), f"lock {name}")


def _more_settings() -> None:
    brief = project().brief
    st.slider("Number of designs", 1, 20, **bound("designs", brief.designs, _set("designs")))
    inputs.number("va_pct", brief.va_pct, _set("va_pct"), label="Design air voids (%)")
    if brief.stockpiles:
        margin = bound("vma margin", brief.vma_margin, _set("vma_margin"))
        st.number_input(
            "VMA margin", 0.0, 5.0, step=0.1, format="%g", help="For the cheapest and the stiffest.", **margin
        )
    else:
        for name in ("gsb", "gse"):
            inputs.number(name, getattr(brief, name), _set(name), f"brief {name}")
    tolerance = bound("tolerance", brief.tolerance_pct, _set("tolerance_pct"))
    st.number_input("Tolerance on an aim (%)", 0.1, 50.0, step=1.0, format="%g", **tolerance)
    st.toggle("Stay strictly inside the valid region", **bound("strict", brief.strict, _set("strict")))
