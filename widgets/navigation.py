"""Going from one page to the next."""

from pathlib import Path

import streamlit as st

from engine import HOME


def page_file(name: str) -> Path:
    return HOME / "pages" / f"{name}.py"


def link(name: str, label: str) -> None:
    st.page_link(page_file(name), label=label, icon=":material/arrow_forward:")


def go_to(name: str, tab: str = "") -> None:
    st.session_state["tab to open"] = tab
    st.switch_page(page_file(name))
