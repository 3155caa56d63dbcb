"""The design workbench's inputs."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.asphalt.grades import GRADE_NAMES
from engine.asphalt.specification import FATIGUE_LIMIT_KPA, m323
from engine.design.brief import Target, dump_brief, load_brief, make_brief
from engine.design.space import can_free_binder
from engine.glossary import CONDITION, MODULUS, quantity, sieve_name

from . import inputs, show
from .state import bound, bound_choice, bound_picks, guarded, project

_PROBLEMS = {
    "target": "Mixes for a target |E*|",
    "stiffest": "The stiffest mix",
    "limited": "Stiffest with G* sin δ limited",
}
_USUAL = Target(temperature_c=21.1, frequency_hz=10, e_star_mpa=11000).model_dump()


def _edit(change: Callable[[dict[str, Any], Any], None]) -> Callable[[Any], None]:
    """Every edit goes through the brief's own validation, so a refused one changes nothing."""

    def store(value: Any) -> None:
        document = project().brief.model_dump(mode="json")
        change(document, value)
        project().brief = make_brief(document)

    return store


def _set(*path: Any) -> Callable[[Any], None]:
    def change(document: Any, value: Any) -> None:
        for step in path[:-1]:
            document = document[step]
        document[path[-1]] = value

    return _edit(change)


def _set_problem(document: dict[str, Any], problem: str) -> None:
    document["goal"] = "target" if problem == "target" else "stiffest"
    document["binder"]["max_g_sin_delta_kpa"] = FATIGUE_LIMIT_KPA if problem == "limited" else None
    first = document["targets"][0]
    if not any(first[name] for name in (MODULUS, "min_mpa", "max_mpa")):
        first[MODULUS] = _USUAL[MODULUS]


def _set_free(document: dict[str, Any], free: bool) -> None:
    document["binder"]["free"] = free
    first = document["targets"][0]
    first |= {name: _USUAL[name] for name in CONDITION if first[name] is None}


def edit_brief() -> None:
    work = project()
    brief, system = work.brief, work.system
    limited = brief.binder.max_g_sin_delta_kpa is not None
    problem = "limited" if limited and brief.goal == "stiffest" else brief.goal
    st.selectbox(
        "Find", format_func=_PROBLEMS.__getitem__, **bound_choice("problem", _PROBLEMS, problem, _edit(_set_problem))
    )
    _first_target()
    with st.container(horizontal=True):
        sizes = [size.nmas_mm for size in m323().sizes]
        st.selectbox(
            "NMAS", format_func=lambda size: sieve_name(size, system),
            **bound_choice(f"nmas {system}", sizes, brief.nmas_mm, _set("nmas_mm")),
        )  # fmt: skip
        traffic = bound("esals", brief.esals_million, _set("esals_million"))
        st.number_input("Million ESALs", 0.0, step=1.0, format="%g", **traffic)
    if not brief.binder.free:
        grades = list(brief.binder_grades)
        st.multiselect(
            "Binder grades", accept_new_options=True, wrap=True, select_all=False,
            **bound_picks("grades", [*GRADE_NAMES, *grades], grades, lambda new: _set("binder_grades")(new or grades)),
        )  # fmt: skip
    st.toggle(
        "Leave G* and δ free", disabled=not (brief.binder.free or can_free_binder(work.model())),
        help="The paper's own form, which in effect chooses the test temperature too. It needs a model that takes "
        "G* and δ as inputs: PCNN, PCR, Witczak 1-40D, Hirsch or Al-Khateeb.",
        **bound("free", brief.binder.free, _edit(_set_free)),
    )  # fmt: skip
    if limited:
        inputs.number(
            "g_sin_delta_kpa",
            brief.binder.max_g_sin_delta_kpa,
            _set("binder", "max_g_sin_delta_kpa"),
            label="Most G* sin δ (kPa)",
        )
        for grade in () if brief.binder.free else brief.binder_grades:
            _pav_result(grade)


def _first_target() -> None:
    brief, system = project().brief, project().system
    first = brief.targets[0]
    if brief.goal == "target" and first.e_star_mpa:
        inputs.number(
            MODULUS,
            first.e_star_mpa,
            _set("targets", 0, MODULUS),
            label=f"Target {quantity(MODULUS).title(system)}",
            step=100.0,
        )
    for name, bound_name in (("min_mpa", "Least"), ("max_mpa", "Most")):
        if value := getattr(first, name):
            inputs.number(
                MODULUS, value, _set("targets", 0, name), name, label=f"{bound_name} {quantity(MODULUS).title(system)}"
            )
    if not brief.binder.free:
        with st.container(horizontal=True):
            for name in CONDITION:
                inputs.number(name, getattr(first, name), _set("targets", 0, name))


def _pav_result(grade: str) -> None:
    def change(document: dict[str, Any], value: float | None) -> None:
        results = document["binder"]["pav_g_sin_delta_kpa"] | {grade: value}
        document["binder"]["pav_g_sin_delta_kpa"] = {name: result for name, result in results.items() if result}

    inputs.number(
        "pav_g_sin_delta_kpa", project().brief.binder.pav_g_sin_delta_kpa.get(grade), _edit(change), f"pav {grade}",
        label=f"PAV G* sin δ of {grade} (kPa)", optional=True, placeholder="Not tested",
    )  # fmt: skip


def more_settings() -> None:
    work = project()
    brief = work.brief
    with st.expander("More settings"):
        st.slider("Number of designs", 1, 20, **bound("designs", brief.designs, _set("designs")))
        inputs.number("va_pct", brief.va_pct, _set("va_pct"), label="Design air voids (%)")
        for name in ("gsb", "gse"):
            inputs.number(name, getattr(brief, name), _set(name), f"brief {name}")
        inputs.number("gb", brief.binder.gb, _set("binder", "gb"), "brief gb")
        tolerance = bound("tolerance", brief.tolerance_pct, _set("tolerance_pct"))
        st.number_input("Tolerance on the target (%)", 0.1, 50.0, step=1.0, format="%g", **tolerance)
        st.toggle("Stay strictly inside the valid region", **bound("strict", brief.strict, _set("strict")))
    with st.expander("Save or open a brief"):
        show.download("Save this brief", dump_brief(brief), "brief.toml")

        def opened() -> None:
            if file := st.session_state["brief file"]:
                work.brief = load_brief(file.getvalue())

        st.file_uploader("Open a brief", ["toml"], key="brief file", on_change=guarded(opened))
