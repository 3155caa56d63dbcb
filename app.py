"""Mixwright's dashboard: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from widgets import access, frame, saving
from widgets.navigation import go_to, page_file
from widgets.state import project

PAGES = {
    "Design": [("what_if", "What-if", "tune"), ("design_workbench", "Design workbench", "target")],
    "Lab data": [
        ("upload_and_screen", "Upload and screen", "upload_file"),
        ("master_curves", "Master curves", "show_chart"),
        ("binders", "Binders", "water_drop"),
    ],
    "Models": [("pca_explorer", "PCA explorer", "scatter_plot"), ("train_and_compare", "Train and compare", "school")],
    "Project": [("library_and_reports", "Library and reports", "folder_open")],
}


def resume() -> None:
    is_known = any(name == project().page for pages in PAGES.values() for name, *_ in pages)
    go_to(project().page if is_known else "what_if")


def main() -> None:
    # A Material icon here would be fetched from Google.
    st.set_page_config(layout="wide", page_icon="🛣️", initial_sidebar_state=300)
    sections = {
        section: [st.Page(page_file(name), title=title, icon=f":material/{icon}:") for name, title, icon in pages]
        for section, pages in PAGES.items()
    }
    # The default page has no address but the root. This one stands in, so that every real page has its own.
    sections["Design"].append(st.Page(resume, title="Mixwright", default=True, visibility="hidden"))
    page = st.navigation(sections, position="top")
    saving.begin()
    frame.run(page)


# Without st.App, a deep link to a cold server skips this file and lists the folder named pages.
app = st.App(main, middleware=[Middleware(access.own_hosts_only)])
