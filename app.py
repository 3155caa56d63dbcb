"""Mixwright's dashboard: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from widgets import frame

PAGES = {
    "Design": [("what_if", "What-if", "tune"), ("design_workbench", "Design workbench", "target")],
    "Lab data": [("upload_and_screen", "Upload and screen", "upload_file")],
    "Models": [("pca_explorer", "PCA explorer", "scatter_plot"), ("train_and_compare", "Train and compare", "school")],
}


def main() -> None:
    st.set_page_config(layout="wide", page_icon=":material/road:", initial_sidebar_state=300)
    folder = Path(__file__).resolve().parent / "pages"
    sections = {
        section: [st.Page(folder / f"{name}.py", title=title, icon=f":material/{icon}:") for name, title, icon in pages]
        for section, pages in PAGES.items()
    }
    frame.run(st.navigation(sections, position="top"))


# Without st.App, a deep link to a cold server skips this file and lists the folder named pages.
app = st.App(main)
