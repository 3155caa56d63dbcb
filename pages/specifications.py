"""The limits that mixes are judged against: those that ship, and the user's own."""

import streamlit as st

from engine.output.text import check_statements
from engine.project.grids.limits import limit_grids
from widgets.common import grid, show
from widgets.shell.state import project
from widgets.specifications import managing, tables

work = project()
shown = managing.chosen()
with st.sidebar:
    managing.manage(shown)

with st.container(horizontal=True, vertical_alignment="center"):
    show.answer(check_statements.specification_text(shown, work.brief.esals_million))
    if shown.id == work.specification_id:
        grid.mark_waiting(*limit_grids(work))
tab = show.tabs(["Limits by size", "Limits on every size", "Compaction and tolerances"], "specifications")
if tab == "Limits by size":
    tables.by_size(shown)
elif tab == "Limits on every size":
    tables.on_every_size(shown)
else:
    tables.compaction_and_tolerances(shown)
if not work.item(shown.id):
    st.caption("From public secondary sources, and not a certified copy. To change a limit, make a copy of your own.")
