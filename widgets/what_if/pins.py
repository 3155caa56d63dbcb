"""Pinning the What-if mix, and comparing it with the last pin."""

import streamlit as st

from engine.errors import InputError
from engine.output.text import pavement_statements, statements, what_if_statements
from engine.project import commands, paving
from engine.project.changes import changes_since
from engine.project.commands import what_if
from engine.what_if.difference import difference
from widgets.common import show
from widgets.shell.state import action, project


def buttons() -> None:
    pins = project().pins
    pin = action("Pin this mix", what_if.pin)
    st.button("Pin this mix", icon=":material/push_pin:", on_click=pin, disabled=len(pins) >= what_if.MOST_PINS)
    if pins:
        st.button("Clear pins", on_click=action("Clear pins", commands.set_part, "pins", ()))


def comparison() -> None:
    work = project()
    if not work.pins:
        return
    gap = difference(*work.what_if(), *work.what_if(len(work.pins) - 1))
    st.markdown(show.plain(what_if_statements.difference_text(gap, work.pins[-1].mix.name, work.system)))
    if work.road.section and work.road.section.compared:
        _in_the_pavement()
    for pin in work.pins:
        if changes := changes_since(work, pin):
            show.caption(
                f"Changed since {pin.mix.name} was pinned: {statements.listed(changes)}. "
                "It is shown as it was pinned, by the model that is now in use."
            )


def _in_the_pavement() -> None:
    try:
        st.markdown(show.plain(pavement_statements.pin_text(paving.against_last_pin(project()))))
    except InputError as error:
        show.caption(f"They cannot be compared in your pavement section. {error}")
