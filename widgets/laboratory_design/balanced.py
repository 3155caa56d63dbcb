"""Balanced design: the binder contents at which the open mix passes both cracking and rutting."""

import streamlit as st

from engine.glossary import quantity
from engine.lab.performance.curves import DIMENSIONS
from engine.lab.performance.ideal_ct import STANDARD_THICKNESS_MM
from engine.lab.performance.series import BINDER
from engine.output.text import performance_statements as statements
from engine.project.balancing import NAME, Balance, balance
from engine.project.commands import performance
from engine.project.grids.performance import CURVES, INDICES, RESULTS
from widgets.common import grid
from widgets.common import show as draw
from widgets.shell.state import action, own_key, project

from . import balanced_curves, balanced_entry, balanced_window

_USUAL_SIZES_MM = (STANDARD_THICKNESS_MM, 150.0)
_MOST_FLAGGED = 3


def show() -> None:
    balanced = balance(project())
    _headline(balanced)
    balanced_entry.INTAKE.settle()
    with st.container():  # so that the tabs keep their place as these come and go
        _what_is_missing(balanced)
        _strays(balanced)
    views = {
        "Binder window": balanced_window.show_window,
        "Enter results": balanced_entry.show_entry,
        "Specimens and curves": balanced_curves.show_curves,
        "Limits": balanced_entry.show_limits,
    }
    views[draw.tabs(list(views), "balanced design")](balanced)


def _headline(balanced: Balance) -> None:
    with st.container():
        if balanced.every_specimen.empty:
            draw.answer("Add this mix's IDEAL-CT and Hamburg results, as raw curves or as summaries.")
        elif balanced.has_contents:
            draw.answer(statements.window_text(balanced.window, balanced.mix.optimum.pb_pct))
        else:
            draw.answer(statements.set_text(balanced.at(None)))
        draw.caption(f"{_limits_text(balanced)} {statements.window_caveats(balanced.window)}")
        if balanced.is_simulated and not balanced.mix.is_example:  # the page marks a simulated mix itself
            draw.simulated()
        grid.mark_waiting(RESULTS, CURVES, INDICES)


def _limits_text(balanced: Balance) -> str:
    system = project().system
    by_source: dict[str, list[str]] = {}
    for limit in balanced.limits:
        text = f"{quantity(limit.rule).label} {statements.limit_text(limit, system)}"
        by_source.setdefault(balanced.source_of(limit), []).append(text)
    return " ".join(f"{source} limits: {'; '.join(texts)}." for source, texts in by_source.items())


def _what_is_missing(balanced: Balance) -> None:
    if remarks := balanced.tests.remarks:
        with st.container(horizontal=True, vertical_alignment="center"):
            draw.warning(" ".join(remark[0].upper() + remark[1:] for remark in remarks))
            st.button("Dismiss", on_click=action("Dismiss the file's remarks", performance.dismiss_remarks))
    if unsized := [each.id for each in balanced.lacking_dimensions]:
        question = f"IDEAL-CT curves that need their specimen's size for a result: {len(unsized)}."
        _ask(question, unsized, dict(zip(DIMENSIONS, _USUAL_SIZES_MM, strict=True)), "Use this size")
    if unplaced := [each.id for each in balanced.entered if BINDER not in each.values and (each.curve or each.values)]:
        question = f"Specimens that need a binder content, to be on the plots and the job-mix formula: {len(unplaced)}."
        _ask(question, unplaced, {BINDER: balanced.stated_pct or 5.0}, "Use this content")
    if hidden := len(balanced.tests.specimens) - len(balanced.entered):
        draw.caption(f"Specimens of another of this mix's blends, which are not counted: {hidden}.")


def _ask(question: str, specimen_ids: list[str], usual: dict[str, float], button: str) -> None:
    """One answer for all of them. Each can be given its own under Enter results."""
    system = project().system
    keys = {name: own_key(f"missing {name} {system}") for name in usual}
    store = action(button, performance.fill_in, specimen_ids)

    def answered() -> None:
        store({name: quantity(name).unit(system).to_internal(st.session_state[key]) for name, key in keys.items()})

    with st.form(f"missing {button}"), st.container(horizontal=True, vertical_alignment="bottom"):
        st.markdown(f":orange[:material/help:] {question}", width="stretch")
        for name, value in usual.items():
            shown = round(float(quantity(name).unit(system).from_internal(value)), 3)
            st.number_input(quantity(name).title(system), value=shown, format="%g", step=0.1, key=keys[name], width=150)
        st.form_submit_button(button, on_click=answered)


def _strays(balanced: Balance) -> None:
    for stray in balanced.strays[:_MOST_FLAGGED]:
        name = balanced.every_specimen[NAME][stray.row]
        with st.container(horizontal=True, vertical_alignment="center"):
            text = draw.plain(statements.stray_text(stray, name, project().system))
            st.markdown(f":orange[:material/warning:] {text}", width="content")
            leave_out = action(f"Leave out {name}", performance.leave_one_out, stray.row, stray.name)
            st.button("Leave it out", own_key(f"leave out {stray.row} {stray.name}"), on_click=leave_out)
