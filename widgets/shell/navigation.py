"""Going from one page to the next."""

from pathlib import Path

import streamlit as st

from engine import HOME

# By section: each page's file, title and icon
PAGES = {
    "Design": [
        ("what_if", "What-if", "tune"),
        ("design_workbench", "Design workbench", "target"),
        ("laboratory_design", "Laboratory design", "science"),
        ("pavement", "Pavement", "road"),
    ],
    "Materials": [
        ("stockpiles", "Stockpiles", "landscape"),
        ("binders", "Binders", "water_drop"),
        ("specifications", "Specifications", "rule"),
    ],
    "Lab data": [
        ("upload_and_screen", "Upload and screen", "upload_file"),
        ("master_curves", "Master curves", "show_chart"),
    ],
    "Models": [("pca_explorer", "PCA explorer", "scatter_plot"), ("train_and_compare", "Train and compare", "school")],
    "Project": [("library_and_reports", "Library and reports", "folder_open")],
}


def page_file(name: str) -> Path:
    return HOME / "pages" / f"{name}.py"


def link(name: str, label: str) -> None:
    st.page_link(page_file(name), label=label, icon=":material/arrow_forward:")


def open_next(place: str) -> None:
    """From a callback, go to a page, or to one of its tabs with "page/Tab"."""
    st.session_state["page to open"], _, st.session_state["tab to open"] = place.partition("/")
