"""Choosing the project's data, and leaving some of it out."""

import numpy as np
import streamlit as st

from engine.data import public, samples
from engine.data.dataset import Dataset
from engine.data.mixes import mix_names
from engine.data.reading import read_files
from engine.output.files import template

from . import files, jobs, show
from .state import bound_picks, guarded, project


def _forget_training() -> None:
    jobs.forget("train")
    jobs.forget("learning curve")


def _use(dataset: Dataset | None) -> None:
    _forget_training()
    project().use_data(dataset)
    st.session_state.pop("screening", None)  # so that the tabs open on the findings, if there are any


def _download() -> None:
    content = public.download(public.URL, public.SHA256)
    _use(read_files([(public.FILE_NAME, content)]))


def choose_data() -> None:
    work = project()
    with st.sidebar:
        given = files.uploader("Your files: Excel, CSV or text", "data files")
        sheet = st.text_input("Sheet", placeholder="The one that holds the data") if given else None
        show.download("Template to fill in", lambda: template(work.system), "mixwright template.xlsx")
        st.caption("Or try one of these")
        wanted = st.button(
            "Download the public mixes", width="stretch", help="50 real mixes, from their publisher on GitHub."
        )
        st.button("Simulated campaign", width="stretch", on_click=_use, args=(None,))
        st.button("The paper's Table 1", width="stretch", on_click=lambda: _use(samples.paper_table_1()),
                  help="Nine recipes from Ghasemi et al. (2019), with faults for screening to find.")  # fmt: skip
    with st.container():
        if wanted:
            with st.spinner("Downloading"):
                guarded(_download)()
            st.rerun()
        dataset = files.read(given, "data", sheet or None) if given else None
    if dataset is not None and dataset is not st.session_state.get("last read"):
        st.session_state["last read"] = dataset
        _use(dataset)


def leave_out_rows() -> None:
    work = project()
    dataset = work.dataset
    names = mix_names(dataset.table)
    kinds = {
        f"Rows flagged “{kind}”": np.concatenate([each.rows for each in dataset.findings if each.kind == kind])
        for kind in dict.fromkeys(
            each.kind for each in dataset.findings if each.severity == "warning" and len(each.rows)
        )
    }
    groups = kinds | {f"Mix {name}": rows for name, rows in names.groupby(names, sort=False).indices.items()}
    chosen = st.session_state.get("left out groups", []) if dataset.left_out else []

    def store(picked: list[str]) -> None:
        st.session_state["left out groups"] = picked
        _forget_training()
        work.leave_out(frozenset(row for name in picked for row in groups[name].tolist()))

    st.multiselect(
        "Leave out", placeholder="Nothing is left out", select_all=False, wrap=True,
        help="Rows with an error are never used. Rows with a warning are, unless you leave them out here.",
        **bound_picks("leave out", groups, chosen, store),
    )  # fmt: skip
