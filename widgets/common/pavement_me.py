"""Pavement ME tables on a page."""

import streamlit as st

from engine.output.tables.pavement_me import MeTable, workbook
from widgets.shell.state import project

from . import show

_MOST_COLUMNS_BESIDE = 2


def tables(listed: list[MeTable]) -> None:
    for table in listed:
        st.markdown(f"**{show.plain(table.title)}**")
        show.caption(table.caveat)
        # Six frequencies in psi need the page's whole width.
        is_wide = table.values.shape[1] > _MOST_COLUMNS_BESIDE
        shown, pasted = (st.container(), st.container()) if is_wide else st.columns([3, 2], gap="medium")
        with shown:
            show.table(table.marked(), table.title, hide_index=False)
        pasted.code(table.to_paste(), language=None)
    with st.container(horizontal=True, vertical_alignment="center"):
        show.download("Pavement ME workbook", lambda: workbook(listed), "pavement me.xlsx")
        other_units = "MPa and °C" if project().system == "US" else "psi and °F"
        st.caption(f"Each block of bare numbers has a copy button in its corner. The unit switch gives {other_units}.")
