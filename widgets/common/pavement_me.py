"""Pavement ME tables on a page."""

import streamlit as st

from engine.output.tables.pavement_me import MeTable, workbook

from . import show


def tables(listed: list[MeTable]) -> None:
    for table in listed:
        st.markdown(f"**{show.plain(table.title)}**")
        show.caption(table.caveat)
        shown, pasted = st.columns([3, 2], gap="medium")
        with shown:
            show.table(table.marked(), table.title, hide_index=False)
        pasted.code(table.to_paste(), language=None)
    with st.container(horizontal=True, vertical_alignment="center"):
        show.download("Pavement ME workbook", lambda: workbook(listed), "pavement me.xlsx")
        st.caption("Each block on the right has a copy button in its corner. The unit switch gives psi and °F.")
