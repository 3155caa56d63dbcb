"""Correcting how files were read, and leaving rows out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from engine.data.dataset import Dataset
from engine.data.headers import every_header
from engine.errors import InputError
from engine.output import tables
from engine.output.row_sets import row_sets, specimen_sets

from . import show
from .files import Intake
from .state import guarded, project

_CARRY = "Nothing: carry it along"


def correct_reading(dataset: Dataset, intake: Intake) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        show.table(tables.columns_as_read(dataset, project().system), "How each column was read")
    if dataset is not intake.current:
        return
    with right:
        _correct_column(dataset, intake)
        _rename_mix(dataset, intake)
        _choose_files(dataset, intake)


def _correct_column(dataset: Dataset, intake: Intake) -> None:
    signatures: dict[str, set[str]] = {}
    for source in dataset.sources:
        for reading in source.columns.values():
            signatures.setdefault(reading.header, set()).add(source.signature)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        header = st.selectbox("Read the column", signatures, width=135)
        meant = st.selectbox("As", [_CARRY, *every_header()], None, placeholder="Choose", width=160)

        def correct() -> None:
            choices = dataset.choices
            for signature in signatures[header]:
                choices = choices.corrected(signature, header, "" if meant == _CARRY else str(meant))
            intake.request(dataset.files, choices)

        st.button("Correct", on_click=correct, disabled=not meant, help="Remembered for files with these headers.")


def _rename_mix(dataset: Dataset, intake: Intake) -> None:
    if "mix_id" not in dataset.table:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        old = st.selectbox("Rename the mix", dataset.table["mix_id"].dropna().unique(), width=135)
        new = st.text_input("To", width=160, help="Give it another's name to pool the two, or to match its recipe.")
        choices = dataset.choices.renamed(str(old), new.strip())
        st.button("Rename", on_click=intake.request, args=(dataset.files, choices), disabled=not new.strip())


def _choose_files(dataset: Dataset, intake: Intake) -> None:
    if len(dataset.sheet_names) > 1:
        sheets = st.multiselect(
            "Sheets to read", dataset.sheet_names, dataset.choices.sheets, placeholder="All that hold data"
        )
        if tuple(sheets) != dataset.choices.sheets:
            choices = replace(dataset.choices, sheets=tuple(sheets))
            st.button("Read these sheets", on_click=intake.request, args=(dataset.files, choices))
    if len(dataset.files) > 1:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.selectbox("Remove the file", [name for name, _ in dataset.files], None, width=309)
            kept = [file for file in dataset.files if file[0] != name]
            st.button("Remove", on_click=intake.request, args=(kept, dataset.choices), disabled=not name)


def leave_out(dataset: Dataset, keep: Callable[[Dataset], None], among: pd.Index | None = None) -> None:
    """`among` narrows the choice to some rows, which are then offered specimen by specimen."""
    groups = (
        project().remembered("row sets", row_sets, dataset)
        if among is None
        else specimen_sets(dataset.table.loc[among], project().system)
    )

    def exclude() -> None:
        what, reason = st.session_state["what to leave out"], st.session_state["why leave out"].strip()
        if not what:
            raise InputError("Choose what to leave out first.")
        keep(dataset.excluding(what, reason or "No reason given", groups[what]))

    form = st.form("leave out", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Rows with an error are never used. Rows with a warning are, unless you leave them out."
        st.selectbox("What to leave out", groups, None, placeholder="Nothing", key="what to leave out", help=hint)
        st.text_input("Reason", key="why leave out")
        st.form_submit_button("Leave out", on_click=guarded(exclude))
    for number, each in enumerate(dataset.exclusions):
        with st.container(horizontal=True, vertical_alignment="center"):
            show.caption(f"Left out: {each.what} ({len(each.rows):,} rows). {each.reason}.")
            st.button("Restore", key=f"restore {number}", on_click=partial(keep, dataset.restoring(each)))
