"""The way through the product, for someone who has not seen it before."""

import streamlit as st

from engine.project.storage.file import new_file
from widgets.common import show

from . import navigation
from .opening import folder, switch_to
from .state import guarded

# Each step's page, and what is done there
_STEPS = (
    ("stockpiles", "1. Enter your stockpiles"),
    ("specifications", "2. Choose the specification, or type your agency's"),
    ("design_workbench", "3. Find the cheapest blend, or three trial blends"),
    ("laboratory_design", "4. Enter the laboratory's results, and print the job-mix formula"),
    ("pavement", "5. Compare mixes in a pavement"),
)


def offer() -> None:
    guide = st.popover("Start here", icon=":material/explore:", type="tertiary", key="guide", on_change="rerun")
    if not guide.open:
        return
    with guide:
        st.markdown("**From stockpiles to a job-mix formula**")
        for page, label in _STEPS:
            navigation.link(page, show.plain(label))
        st.caption(
            "What-if estimates any mix's modulus. If you have test files, Master curves fits them, "
            "and Train and compare learns from them."
        )
        st.button("Open a worked example", on_click=guarded(_open_example))
        st.caption(
            "It is a project of its own, with simulated results. Yours stays under Library and reports, Projects."
        )


def _open_example() -> None:
    from engine.project.worked_example import worked_example  # it brings in the search, which few pages need

    switch_to(lambda: folder().take_in(new_file(worked_example())))
    st.session_state["guide"] = False
