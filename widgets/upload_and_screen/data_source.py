"""Choosing the data that models learn from."""

from collections.abc import Callable

import streamlit as st

from engine.data.dataset import Dataset
from engine.output.template import template
from engine.project import Project
from engine.project.commands import data
from engine.reading import public_mixes, samples
from widgets.common import show
from widgets.shell.state import action, guarded, project

from .intake import LayoutIntake

INTAKE = LayoutIntake.of("data")

_EXAMPLES = {
    "Simulated campaign": (None, None),
    "Simulated binders": (samples.simulated_binders, "Three tables to join, as in an LTPP export."),
    "The paper's Table 1": (
        samples.paper_table_1,
        "Nine recipes from Ghasemi et al. (2019), with faults for screening to find.",
    ),
}


def _use_example(work: Project, read: Callable[[], Dataset] | None) -> Project:
    INTAKE.forget()
    return data.use_sample(work, read()) if read else data.use_example(work, "data")


def _download() -> None:
    INTAKE.read([(public_mixes.FILE_NAME, public_mixes.download(public_mixes.URL, public_mixes.SHA256))])


def choose_data() -> None:
    system = project().system
    with st.sidebar:
        INTAKE.offer("Your files: Excel, CSV or text")
        show.download("Template to fill in", lambda: template(system), "mixwright template.xlsx")
        st.caption("Or try one of these")
        hint = "50 real mixes, from their publisher on GitHub."
        is_wanted = st.button("Download the public mixes", width="stretch", help=hint)
        for name, (read, hint_or_none) in _EXAMPLES.items():
            st.button(name, width="stretch", help=hint_or_none, on_click=action(f"Use {name}", _use_example, read))
    with st.container():
        if is_wanted:
            with st.spinner("Downloading"):
                guarded(_download)()
            st.rerun()
    INTAKE.settle()
