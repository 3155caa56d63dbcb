"""Which specification the page shows, and copying, renaming, deleting and exchanging it."""

import streamlit as st

from engine.asphalt.specifications.specification import Size, Specification, load_specification
from engine.project import Project
from engine.project.commands import library, specifications
from engine.project.library import LONGEST_NAME
from widgets.common import naming, specification, uploads
from widgets.common.binding import bound, bound_choice
from widgets.shell.state import action, own_key, project


def chosen() -> Specification:
    """Looking at a specification does not put it into use, so it changes no verdict."""
    work = project()
    available = specifications.available(work)
    in_use = work.brief.standard.id
    slot = own_key("specification shown")
    looked_from, shown = st.session_state.get(slot, (in_use, in_use))
    if looked_from != in_use or shown not in available:
        del st.session_state[slot]
        shown = in_use

    def look_at(specification_id: str) -> None:
        st.session_state[slot] = in_use, specification_id

    with st.container(horizontal=True, vertical_alignment="bottom"):
        choice = bound_choice("shown", available, shown, look_at, lambda key: available[key].name)
        st.selectbox("Specification", width=320, **choice)
        specification.traffic()
        if shown == in_use:
            st.button("In use", icon=":material/check:", disabled=True)
        else:
            use = action("Change the specification", specifications.choose_specification, shown)
            st.button("Use this one", type="primary", on_click=use)
    return available[shown]


def manage(shown: Specification) -> None:
    def copy(now: Project, name: str, replacing: bool) -> Project:
        return specifications.copy_specification(now, shown.id, name, replacing)

    def start(now: Project, name: str, replacing: bool) -> Project:
        return specifications.new_specification(now, Size(nmas_mm=now.brief.nmas_mm), name, replacing)

    if project().item(shown.id):
        rename = action("Rename the specification", library.rename, shown.id)
        st.text_input("Name", max_chars=LONGEST_NAME, **bound(f"name of {shown.id}", shown.name, rename))
        delete = action(f"Delete {shown.name}", library.delete, shown.id)
        st.button("Delete", icon=":material/delete:", on_click=delete, width="stretch")
    naming.keeper("Make a copy to edit", "Name of the copy", "", copy, width="stretch")
    naming.keeper("Start a new one", "Name of the new specification", "", start, width="stretch")
    specification.download(shown, "Save as a file", width="stretch")
    open_it = action("Open a specification", specifications.open_specification)
    uploads.opener("Open a specification", "toml", lambda content: open_it(load_specification(content)))
