"""Correcting how files were read, and leaving rows out."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from engine.data.column_names import every_header
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.output.tables import data_tables
from engine.output.tables.row_sets import row_sets, specimen_sets
from engine.project.commands import data
from engine.project.state import Role
from engine.project.uploads import remove_table
from engine.screening.unread import suggested_headers
from widgets.shell.state import action, guarded, project

from . import show
from .uploads import Intake

_CARRY = "Nothing: carry it along"


def correct_reading(dataset: Dataset, intake: Intake) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        show.table(data_tables.columns_as_read(dataset, project().system), "How each column was read")
    if dataset is not intake.current:
        return
    with right:
        _correct_column(dataset, intake)
        _rename_mix(dataset, intake)
        _list_renames(dataset, intake)
        _choose_files(dataset, intake)


def confirm_suggestions(dataset: Dataset, intake: Intake) -> None:
    if dataset is not intake.current:
        return
    for header, options in suggested_headers(dataset).items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Read **{show.plain(header)}** as", width="content")
            for meant in (*options, _CARRY):
                arguments = (f"Correct {header}", partial(_corrected, header, meant))
                st.button(show.plain(meant), f"confirm {header} {meant}", on_click=intake.read_again, args=arguments)


def _corrected(header: str, meant: str, dataset: Dataset) -> Dataset:
    choices = dataset.choices
    for source in dataset.sources:
        if any(reading.header == header for reading in source.columns.values()):
            choices = choices.corrected(source.signature, header, "" if meant == _CARRY else meant)
    return replace(dataset, choices=choices)


def _correct_column(dataset: Dataset, intake: Intake) -> None:
    headers = dict.fromkeys(reading.header for source in dataset.sources for reading in source.columns.values())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        header = st.selectbox("Read the column", headers, width=135)
        meant = st.selectbox("As", [_CARRY, *every_header()], None, placeholder="Choose", width=160)
        hint = "Remembered for files with these headers."
        arguments = (f"Correct {header}", partial(_corrected, header, str(meant)))
        st.button("Correct", on_click=intake.read_again, args=arguments, disabled=not meant, help=hint)


def _rename_mix(dataset: Dataset, intake: Intake) -> None:
    if "mix_id" not in dataset.table:
        return
    names = list(dataset.table["mix_id"].dropna().unique())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        old = str(st.selectbox("Rename the mix", names, width=135))
        hint = "Give it another's name to pool the two, or to match its recipe."
        new = st.text_input("To", width=160, help=hint, key=f"new name of {old}").strip()
        pools = new != old and new in names

        def renamed(now: Dataset) -> Dataset:
            return replace(now, choices=now.choices.renamed(old, new))

        arguments = (f"Rename {old} to {new}", renamed)
        st.button("Rename", on_click=intake.read_again, args=arguments, disabled=pools or new in ("", old))
    if pools:
        show.warning(f"There is a mix named {new} already. The readings of both would count as one mix's.")
        st.button("Pool the two", on_click=intake.read_again, args=(f"Pool {old} with {new}", renamed))


def _list_renames(dataset: Dataset, intake: Intake) -> None:
    for in_file, name in dataset.choices.mix_names.items():

        def unrenamed(now: Dataset, in_file: str = in_file) -> Dataset:
            return replace(now, choices=now.choices.unrenamed(in_file))

        with st.container(horizontal=True, vertical_alignment="center"):
            show.caption(f"{in_file} in the files is read as {name}.")
            arguments = (f"Give {in_file} its own name", unrenamed)
            st.button("Give it its own name", f"unrename {in_file}", on_click=intake.read_again, args=arguments)


def _choose_files(dataset: Dataset, intake: Intake) -> None:
    if len(dataset.sheet_names) > 1:
        read = [name for name in dataset.choices.sheets if name in dataset.sheet_names]
        sheets = tuple(st.multiselect("Sheets to read", dataset.sheet_names, read, placeholder="All that hold data"))

        def with_sheets(now: Dataset) -> Dataset:
            return replace(now, choices=replace(now.choices, sheets=sheets))

        if sheets != dataset.choices.sheets:
            st.button("Read these sheets", on_click=intake.read_again, args=("Choose the sheets", with_sheets))
    if len(dataset.given_names) > 1:
        _remove_file(dataset, intake)


def _remove_file(dataset: Dataset, intake: Intake) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Remove the file", dataset.given_names, None, width=309)
        step = f"Remove {name}"

        def without_file(now: Dataset) -> Dataset:
            return replace(now, files=tuple(file for file in now.files if file[0] != name))

        if any(each.name == name for each in dataset.tables):
            st.button("Remove", on_click=action(step, remove_table, intake.role, name))
        else:
            st.button("Remove", on_click=intake.read_again, args=(step, without_file), disabled=not name)


def leave_out(dataset: Dataset, role: Role, among: pd.Index | None = None) -> None:
    """`among` narrows the choice to some rows, which are then offered specimen by specimen."""
    work = project()
    if among is None:
        groups = work.remembered("row sets", row_sets, dataset)
    else:
        groups = specimen_sets(dataset.table.loc[among], work.system)
    store = action(lambda what, *_: f"Leave out {what}", data.leave_out, role, dataset)

    def exclude() -> None:
        what, reason = st.session_state["what to leave out"], st.session_state["why leave out"].strip()
        if what not in groups:
            raise InputError("Choose what to leave out first.")
        store(what, reason or "No reason given", groups[what])

    form = st.form("leave out", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Rows with an error are never used. Rows with a warning are, unless you leave them out."
        st.selectbox("What to leave out", groups, None, placeholder="Nothing", key="what to leave out", help=hint)
        st.text_input("Reason", key="why leave out")
        st.form_submit_button("Leave out", on_click=guarded(exclude))
    for number, each in enumerate(dataset.exclusions):
        with st.container(horizontal=True, vertical_alignment="center"):
            show.caption(f"Left out: {each.what} ({len(each.rows):,} rows). {each.reason}.")
            restore = action(f"Restore {each.what}", data.bring_back, role, dataset, each)
            st.button("Restore", f"restore {number} {each.what}", on_click=restore)
