"""Mixwright's dashboard: `streamlit run app.py`."""

import streamlit as st

from widgets import frame
from widgets.navigation import go_to, page_file

PAGES = {
    "Design": [("what_if", "What-if", "tune"), ("design_workbench", "Design workbench", "target")],
    "Lab data": [
        ("upload_and_screen", "Upload and screen", "upload_file"),
        ("master_curves", "Master curves", "show_chart"),
        ("binders", "Binders", "water_drop"),
    ],
    "Models": [("pca_explorer", "PCA explorer", "scatter_plot"), ("train_and_compare", "Train and compare", "school")],
}


def main() -> None:
    # A Material icon here would be fetched from Google.
    st.set_page_config(layout="wide", page_icon="🛣️", initial_sidebar_state=300)
    sections = {
        section: [st.Page(page_file(name), title=title, icon=f":material/{icon}:") for name, title, icon in pages]
        for section, pages in PAGES.items()
    }
    # The default page has no address but the root. This one stands in, so that What-if has its own too.
    sections["Design"].append(st.Page(lambda: go_to("what_if"), title="Mixwright", default=True, visibility="hidden"))
    frame.run(st.navigation(sections, position="top"))


# Without st.App, a deep link to a cold server skips this file and lists the folder named pages.
app = st.App(main)
