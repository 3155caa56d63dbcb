"""The section's layers, its drawing and its file."""

import streamlit as st

from engine import documents
from engine.output.figures.pavement_figures import section_drawing
from engine.pavement.examples import SECTIONS
from engine.pavement.section import load_section
from engine.project import paving
from engine.project.commands import road
from engine.project.grids.layers import LAYERS
from widgets.common import grid, show, uploads
from widgets.shell.state import action, project


def edit() -> None:
    work = project()
    editor, drawing = st.columns([17, 8], gap="medium")
    with drawing:
        show.chart(section_drawing(work.road.section_in_force, work.system), "The section")
    with editor:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("Start from:", width="content")
            for name in SECTIONS:
                st.button(name, on_click=action(f"Start from the {name.lower()} section", road.start_from, name))
            with st.popover("Section file"):
                _file()
        grid.edit(LAYERS)
        st.caption(
            "Up to six layers, from the top. The last is the subgrade, and has no thickness. Add a layer in the empty "
            "row, and change a layer's number to move it."
        )


def _file() -> None:
    show.download("Download the section", documents.dump(paving.section_as_file(project())), "section.toml")
    store = action("Open a section", road.open_section)
    uploads.opener("Open a section", "toml", lambda content: store(load_section(content)))
