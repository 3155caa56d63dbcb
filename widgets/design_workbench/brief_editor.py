"""The design workbench's sidebar."""

from functools import partial

import streamlit as st

from engine.asphalt.binders.grades import GRADE_NAMES
from engine.design.brief import load_brief
from engine.design.brief_parts import Target
from engine.design.search.space import can_free_binder
from engine.documents import dump
from engine.glossary import COST, MODULUS, SIEVES, label, quantity, sieve_column
from engine.project.commands import briefing
from widgets.common import inputs, naming, show, specification, uploads
from widgets.common.binding import Store, bound, bound_choice, bound_picks
from widgets.shell.state import action, own_key, project

from . import property_limits

_GOALS = {
    "cheapest": "The cheapest mix",
    "trials": "Three trial blends",
    "target": "Mixes that meet the targets",
    "stiffest": "The stiffest mix",
    "limited": "Stiffest with G* sin δ limited",
    "closest": "The closest to the What-if mix",
}
_NEED_STOCKPILES = ("cheapest", "trials")
_MOST_TARGETS = 8
_NOT_GIVEN = "Not given"


def _ask(step: str, name: str, control: str = "") -> Store:
    return action(step, briefing.ask, name, control=control)


def edit_brief() -> None:
    brief = project().brief
    _goal()
    _size_and_grade()
    specification.choose()
    if not brief.binder.free:
        grades = list(brief.binder_grades)
        store = action("Change the binder grades", briefing.choose_grades)
        picks = bound_picks("grades", [*project().binder_names, *grades], grades, store)
        st.multiselect("Binder grades", accept_new_options=True, wrap=True, select_all=False, **picks)
    store = action(lambda is_on: "Blend stockpiles" if is_on else "Free the gradation", briefing.blend_stockpiles)
    hint = "Off, the gradation is free, as in the paper."
    st.toggle("Blend from stockpiles", help=hint, **bound("blends", project().is_blended, store))
    for number, target in enumerate(brief.targets):
        _target(number, target)
    if len(brief.targets) < (1 if brief.binder.free else _MOST_TARGETS):
        add = action("Add a stiffness target", briefing.add_target)
        st.button("Add a stiffness target", icon=":material/add:", type="tertiary", on_click=add)
    if brief.stockpiles:
        with st.expander("Limits on production"):
            _production()
    with st.expander("Limits from your own models", expanded=bool(brief.properties)):
        property_limits.edit()
    with st.expander("Binder"):
        _binder()
    with st.expander("Lock a value"):
        _locks()
    with st.expander("More settings"):
        _more_settings()
    with st.expander("Save or open a brief"):
        _files()


def _goal() -> None:
    work = project()
    brief = work.brief
    goal = "limited" if brief.binder.max_g_sin_delta_kpa and brief.goal == "stiffest" else brief.goal
    goals = [each for each in _GOALS if each not in _NEED_STOCKPILES or brief.stockpiles]
    store = action("Change the goal", briefing.choose_goal)
    st.selectbox("Find", **bound_choice("goal", goals, goal, store, _GOALS.__getitem__))
    if goal == "closest" and brief.existing != (existing := briefing.as_existing(work)):
        store = _ask("Take the What-if mix", "existing")
        st.button("Take the What-if mix as it is now", on_click=store, args=(existing,))


def _size_and_grade() -> None:
    work = project()
    brief = work.brief
    sizes = {size.nmas_mm: size.title(work.system) for size in brief.standard.sizes}
    size_column, grade_column = st.columns(2, gap="xsmall")
    store = _ask("Change the NMAS", "nmas_mm")
    size_column.selectbox("NMAS", **bound_choice("nmas", sizes, brief.nmas_mm, store, sizes.__getitem__))
    if brief.binder.free:
        return
    require = action("Change the required grade", briefing.ask_of_binder, "required_grade")
    choice = bound_choice(
        "required grade",
        [_NOT_GIVEN, *GRADE_NAMES],
        brief.binder.required_grade or _NOT_GIVEN,
        lambda grade: require(None if grade == _NOT_GIVEN else grade),
        takes_new=True,
    )
    grade_column.selectbox("Required grade", **choice)


def _production() -> None:
    brief = project().brief
    share = bound("min share", float(brief.min_share_pct), _ask("Change the minimum share", "min_share_pct"))
    hint = "A bin gives nothing or at least this. A stockpile whose maximum is 5% or less is a filler, and exempt."
    st.number_input("Minimum share of a bin (%)", 0.0, 50.0, step=1.0, format="%g", help=hint, **share)
    counts = [0, *range(2, len(brief.stockpiles) + 1)]
    cap = _ask("Change the maximum number of stockpiles", "max_bins")
    bins = bound_choice(
        "max bins", counts, brief.max_bins or 0, lambda count: cap(count or None), lambda count: str(count or "Any")
    )
    st.selectbox("Maximum number of stockpiles", help="RAP and fillers count.", **bins)
    chance = bound("min control", float(brief.min_control_pct), _ask("Change the minimum chance", "min_control_pct"))
    hint = "The share of truckloads that must stay within every control point. Only 80 is eased if no blend has it."
    st.number_input("Within the control points (%)", 0.0, 99.0, step=5.0, format="%g", help=hint, **chance)


def _target(number: int, target: Target) -> None:
    brief, system = project().brief, project().system

    def box(field: str, name: str, text: str, what: str, is_optional: bool = True, **options: str) -> None:
        change = partial(briefing.change_target, among=len(project().request.targets))
        store = inputs.setter(name, change, number, field, what=what)
        draw = inputs.optional_number if is_optional else inputs.number
        draw(name, getattr(target, field), store, f"{field} {number}", label=text, **options)

    with st.container(border=True, gap="xsmall"):
        if not brief.binder.free:
            temperature, frequency, voids = st.columns(3, gap="xxsmall", vertical_alignment="bottom")
            with temperature:
                degrees = quantity("temperature_c").unit(system).symbol
                box("temperature_c", "temperature_c", f"At {degrees}", "Temperature", is_optional=False)
            with frequency:
                box("frequency_hz", "frequency_hz", "Hz", "Frequency", is_optional=False)
            with voids:
                box("va_pct", "va_pct", "Voids (%)", "In-place voids", placeholder="Design")
        st.caption(show.plain(quantity(MODULUS).title(system)))
        words = {"min_mpa": "Minimum", MODULUS: "Target", "max_mpa": "Maximum"}
        for (field, word), column in zip(words.items(), st.columns(3, gap="xxsmall"), strict=True):
            with column:
                box(field, MODULUS, word, f"{word} |E*|")
        if len(brief.targets) > 1 or brief.stockpiles:
            remove = action("Remove a stiffness target", briefing.remove_target, target)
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
        inputs.number("binder_replacement_pct", binder.max_replacement_pct, store, label="Maximum binder from RAP (%)")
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
        inputs.number("g_sin_delta_kpa", binder.max_g_sin_delta_kpa, store, label="Maximum G* sin δ (kPa)")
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
        help="To lock a stockpile, give it the same minimum and maximum share.",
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
        hint = "How far above its minimum the VMA is assumed, for the cheapest, the stiffest and the trial blends."
        st.number_input("VMA margin (%)", 0.0, 5.0, step=0.1, format="%g", help=hint, **margin)
    else:
        for name in ("gsb", "gse"):
            inputs.number(name, getattr(brief, name), inputs.setter(name, briefing.ask, name), f"brief {name}")
    tolerance = bound("tolerance", brief.tolerance_pct, _ask("Change the tolerance", "tolerance_pct"))
    st.number_input("Tolerance on a target (%)", 0.1, 50.0, step=1.0, format="%g", **tolerance)
    strict = bound("strict", brief.strict, _ask("Change how strict the region is", "strict"))
    st.toggle("Stay strictly inside the valid region", **strict)


def _files() -> None:
    brief = project().brief.without_ids()
    with st.container(horizontal=True):
        show.download("Save this brief", lambda: dump(brief), "brief.toml", disabled=bool(brief.fault))
        naming.keeper("Keep", "Name of this brief", "", briefing.keep_brief)
    open_it = action("Open a brief", briefing.open_brief)
    uploads.opener("Open a brief", "toml", lambda content: open_it(load_brief(content)))
