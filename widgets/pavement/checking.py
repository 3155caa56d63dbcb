"""The workbench's designs, checked in the pavement section."""

import streamlit as st

from engine.design.designs import Designs
from engine.errors import InputError
from engine.output.tables import pavement_tables
from engine.output.text import pavement_statements
from engine.pavement.caveats import WHAT_FATIGUE_CANNOT_SEE
from engine.pavement.requirement import verdict
from engine.project import paving
from engine.project.commands import road
from widgets.common import show
from widgets.shell import navigation
from widgets.shell.state import action, project


def is_wanted() -> bool:
    """Whether the Pavement page has asked for a mix as good as its baseline."""
    return project().road.benchmark is not None


def designs_in_section(found: Designs) -> None:
    with st.container(border=True):
        try:
            _verdicts(found)
        except InputError as error:
            show.warning(f"The designs cannot be checked in your pavement. {error}")
        with st.container(horizontal=True, vertical_alignment="center"):
            navigation.link("pavement", "Pavement")
            st.button("Stop checking", on_click=action("Stop checking designs in the pavement", road.stop_checking))


def _verdicts(found: Designs) -> None:
    if found.brief.binder.free:
        raise InputError("With |G*| and δ free, a design has no modulus at other temperatures.")
    comparison = paving.of_designs(project(), found)
    verdicts = [verdict(outcome) for outcome in comparison.others]
    st.markdown(show.plain(pavement_statements.designs_text(comparison, verdicts)))
    show.table(pavement_tables.designs(comparison, verdicts), "The designs in your pavement")
    show.caption(f"Each is laid to the same air voids. Brackets hold the 90% interval. {WHAT_FATIGUE_CANNOT_SEE}")
