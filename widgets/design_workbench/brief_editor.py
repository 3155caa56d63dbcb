"""The design workbench's sidebar."""

from functools import partial

import streamlit as st

from engine.design.brief import Target, load_brief
from engine.design.search.space import can_free_binder
from engine.documents import dump
from engine.glossary import COST, MODULUS, SIEVES, label, quantity, sieve_column, sieve_name
from engine.project.commands import briefing
from widgets.common import inputs, naming, show, specification, uploads
from widgets.common.binding import Store, bound, bound_choice, bound_picks
from widgets.shell.state import action, own_key, project

_GOALS = {
    "target": "Mixes that meet the targets",
    "cheapest": "The cheapest mix",
    "stiffest": "The stiffest mix",
    "limited": "Stiffest with G* sin δ limited",
    "closest": "The closest to the What-if mix",
}
_MOST_TARGETS = 8


def _ask(step: str, name: str, control: str = "") -> Store:
    return action(step, briefing.ask, name, control=control)


def edit_brief() -> None:
    work = project()
    brief = work.brief
    goal = "limited" if brief.binder.max_g_sin_delta_kpa and brief.goal == "stiffest" else brief.goal
    goals = [each for each in _GOALS if each != "cheapest" or brief.stockpiles]
    store = action("Change the goal", briefing.choose_goal)
    st.selectbox("Find", **bound_choice("goal", goals, goal, store, _GOALS.__getitem__))
    if goal == "closest" and brief.existing != (existing := briefing.as_existing(work)):
        store = _ask("Take the What-if mix", "existing")
        st.button("Take the What-if mix as it is now", on_click=store, args=(existing,))
    for number, target in enumerate(brief.targets):
        _target(number, target)
    if not brief.binder.free and len(brief.targets) < _MOST_TARGETS:
        add = action("Add a condition", briefing.add_target)
        st.button("Add a condition", icon=":material/add:", type="tertiary", on_click=add)
    specification.choose()
    sizes = [size.nmas_mm for size in brief.standard.sizes]
    nmas = bound_choice(
        "nmas", sizes, brief.nmas_mm, _ask("Change the NMAS", "nmas_mm"), lambda size: sieve_name(size, work.system)
    )
    st.selectbox("NMAS", **nmas)
    if not brief.binder.free:
        grades = list(brief.binder_grades)
        store = action("Change the binder grades", briefing.choose_grades)
        picks = bound_picks("grades", [*work.binder_names, *grades], grades, store)
        st.multiselect("Binder grades", accept_new_options=True, wrap=True, select_all=False, **picks)
    with st.expander("Binder"):
        _binder()
    with st.expander("Lock a value"):
        _locks()
    with st.expander("More settings"):
        _more_settings()
    with st.expander("Save or open a brief"):
        _files()


def _target(number: int, target: Target) -> None:
    brief, system = project().brief, project().system

    def box(field: str, name: str, text: str, what: str, is_optional: bool = True) -> None:
        change = partial(briefing.change_target, among=len(project().request.targets))
        store = inputs.setter(name, change, number, field, what=what)
        draw = inputs.optional_number if is_optional else inputs.number
        draw(name, getattr(target, field), store, f"{field} {number}", label=text)

    with st.container(border=True, gap="xsmall"):
        if not brief.binder.free:
            temperature, frequency, voids = st.columns(3, gap="xxsmall")
            with temperature:
                degrees = quantity("temperature_c").unit(system).symbol
                box("temperature_c", "temperature_c", f"At {degrees}", "Temperature", is_optional=False)
            with frequency:
                box("frequency_hz", "frequency_hz", "Hz", "Frequency", is_optional=False)
            with voids:
                box("va_pct", "va_pct", "In-place Va", "In-place voids")
        unit = quantity(MODULUS).unit(system).symbol
        words = {"min_mpa": "Least", MODULUS: "Aim", "max_mpa": "Most"}
        for (field, word), column in zip(words.items(), st.columns(3, gap="xxsmall"), strict=True):
            with column:
                box(field, MODULUS, f"{word} {unit}", f"{word} |E*|")
        if len(brief.targets) > 1:
            remove = action("Remove a condition", briefing.remove_target, target)
            st.button("Remove", own_key(f"remove target {number}"), type="tertiary", on_click=remove)


def _binder() -> None:
    work = project()
    brief, binder = work.brief, work.brief.binder

    def setter(name: str, field: str) -> Store:
        return inputs.setter(name, briefing.ask_of_binder, field)

    if brief.stockpiles:
        unit = quantity(COST).unit(work.system).symbol
        inputs.optional_number(COST, binder.cost_per_tonne, setter(COST, COST), label=f"Binder cost {unit}")
        for grade in brief.binder_grades if len(brief.binder_grades) > 1 else binder.costs:
            what = f"Cost of {grade}"
            store = inputs.setter(COST, briefing.ask_of_grade, "costs", grade, what=what)
            cost = binder.costs.get(grade)
            inputs.optional_number(COST, cost, store, what, label=show.plain(what), placeholder="The same")
        store = setter("binder_replacement_pct", "max_replacement_pct")
        inputs.number("binder_replacement_pct", binder.max_replacement_pct, store, label="Most binder from RAP (%)")
    else:
        st.toggle(
            "Leave G* and δ free",
            disabled=not (binder.free or can_free_binder(work.model())),
            help="The paper's own form, which in effect chooses the temperature too. It needs a model that takes "
            "G* and δ as inputs: PCNN, PCR, Witczak 1-40D, Hirsch or Al-Khateeb.",
            **bound("free", binder.free, action("Free or fix G* and δ", briefing.free_binder)),
        )
    inputs.number("gb", binder.gb, setter("gb", "gb"), "brief gb")
    if binder.max_g_sin_delta_kpa:
        store = setter("g_sin_delta_kpa", "max_g_sin_delta_kpa")
        inputs.number("g_sin_delta_kpa", binder.max_g_sin_delta_kpa, store, label="Most G* sin δ (kPa)")
        for grade in () if binder.free else brief.binder_grades:
            name = "pav_g_sin_delta_kpa"
            store = inputs.setter(name, briefing.ask_of_grade, name, grade)
            text = show.plain(f"PAV G* sin δ of {grade} (kPa)")
            result = binder.pav_g_sin_delta_kpa.get(grade)
            inputs.optional_number(name, result, store, f"pav {grade}", label=text, placeholder="Not tested")


def _locks() -> None:
    work = project()
    locked = work.brief.locked
    names = ["pb_pct", "vma_pct", *map(sieve_column, SIEVES)]
    store = action("Change the locked values", briefing.choose_locks)
    st.multiselect(
        "Locked",
        select_all=False,
        help="To lock a stockpile, give it the same least and most share.",
        **bound_picks("locked", names, list(locked), store, lambda name: label(name, work.system)),
    )
    for name, value in locked.items():
        inputs.number(name, value, inputs.setter(name, briefing.lock, name), f"lock {name}")


def _more_settings() -> None:
    brief = project().brief
    count = bound("designs", brief.designs, _ask("Change the number of designs", "designs", control="designs"))
    st.slider("Number of designs", 1, 20, **count)
    store = inputs.setter("va_pct", briefing.ask, "va_pct", what="Design voids")
    inputs.number("va_pct", brief.va_pct, store, "design voids", label="Design air voids (%)")
    if brief.stockpiles:
        margin = bound("vma margin", brief.vma_margin, _ask("Change the VMA margin", "vma_margin"))
        hint = "For the cheapest and the stiffest."
        st.number_input("VMA margin", 0.0, 5.0, step=0.1, format="%g", help=hint, **margin)
    else:
        for name in ("gsb", "gse"):
            inputs.number(name, getattr(brief, name), inputs.setter(name, briefing.ask, name), f"brief {name}")
    tolerance = bound("tolerance", brief.tolerance_pct, _ask("Change the tolerance", "tolerance_pct"))
    st.number_input("Tolerance on an aim (%)", 0.1, 50.0, step=1.0, format="%g", **tolerance)
    strict = bound("strict", brief.strict, _ask("Change how strict the region is", "strict"))
    st.toggle("Stay strictly inside the valid region", **strict)


def _files() -> None:
    brief = project().brief.without_ids()
    with st.container(horizontal=True):
        show.download("Save this brief", lambda: dump(brief), "brief.toml", disabled=bool(brief.fault))
        naming.keeper("Keep", "Name of this brief", "", briefing.keep_brief)
    open_it = action("Open a brief", briefing.open_brief)
    uploads.opener("Open a brief", "toml", lambda content: open_it(load_brief(content)))
