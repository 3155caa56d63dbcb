"""Choosing the data that models learn from."""

import streamlit as st

from engine.data import public, samples
from engine.data.dataset import Dataset
from engine.output.files import template

from . import jobs, show
from .files import Intake
from .state import guarded, project


def use(dataset: Dataset | None) -> None:
    jobs.forget("train")
    jobs.forget("learning curve")
    project().use("data", dataset)


def intake() -> Intake:
    return Intake("data", project().own("data"), use)


def _use_example(dataset: Dataset | None) -> None:
    intake().forget()
    use(dataset)


def _download() -> None:
    intake().request([(public.FILE_NAME, public.download(public.URL, public.SHA256))], fresh=True)


def choose_data() -> None:
    work = project()
    with st.sidebar:
        intake().offer("Your files: Excel, CSV or text")
        show.download("Template to fill in", lambda: template(work.system), "mixwright template.xlsx")
        st.caption("Or try one of these")
        wanted = st.button(
            "Download the public mixes", width="stretch", help="50 real mixes, from their publisher on GitHub."
        )
        st.button("Simulated campaign", width="stretch", on_click=_use_example, args=(None,))
        st.button("Simulated binders", width="stretch", on_click=lambda: _use_example(samples.simulated_binders()),
                  help="Three tables to join, as in an LTPP export.")  # fmt: skip
        st.button("The paper's Table 1", width="stretch", on_click=lambda: _use_example(samples.paper_table_1()),
                  help="Nine recipes from Ghasemi et al. (2019), with faults for screening to find.")  # fmt: skip
    with st.container():
        if wanted:
            with st.spinner("Downloading"):
                guarded(_download)()
            st.rerun()
    intake().settle()
