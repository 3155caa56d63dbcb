"""Retyping a cell that a finding names."""

from dataclasses import replace

import streamlit as st

from engine.data.addresses import cell_at
from engine.data.choices import Retyped
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.reading.marks import Suspect, suspects
from engine.reading.ranges import text_at
from engine.reading.retyping import retyping
from widgets.common import show
from widgets.common.uploads import Intake
from widgets.shell.state import guarded, own_key, project

from .sheets import sheet_of


def retype(dataset: Dataset, intake: Intake) -> None:
    if dataset is not intake.current:
        return
    named = project().remembered("suspects", _named_suspects, dataset)
    if named:
        _retype_one(dataset, named, intake)
    for each in dataset.choices.retyped:
        if each.file in dataset.given_names:
            _offer_to_take_back(each, intake)


def _named_suspects(dataset: Dataset) -> dict[str, Suspect]:
    found = suspects(dataset)
    sheets = {origin: sheet_of(dataset, *origin) for origin in {(each.file, each.sheet) for each in found}}
    named = {}
    for each in found:
        text = text_at(sheets[each.file, each.sheet], cell_at(each.address))
        file = each.file if len(dataset.files) > 1 else ""
        place = " ".join(filter(None, [file, each.sheet, each.address]))
        named[f"{place}, {each.header}: {text or 'empty'}"] = each
    return named


def _retype_one(dataset: Dataset, named: dict[str, Suspect], intake: Intake) -> None:
    cell_key = own_key(f"cell to retype {dataset.id} {dataset.choices.retyped}")
    text_key = f"{cell_key} text"

    def apply() -> None:
        suspect = named[st.session_state[cell_key]]
        text = st.session_state[text_key].strip()
        if not text:
            raise InputError("Type what the cell should hold, or N/A if there is no value.")
        correction = retyping(suspect.file, sheet_of(dataset, suspect.file, suspect.sheet), suspect.address, text)
        step = f"Retype {suspect.address} as {text}"
        intake.read_again(step, lambda now: replace(now, choices=now.choices.with_retyped(correction)))

    with st.form("retype", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Your file is kept as it came. The correction is laid over it, and reports list it."
        st.selectbox("Cell to retype", named, key=cell_key, help=hint)
        st.text_input("It should be", key=text_key, help="In the file's own unit.")
        st.form_submit_button("Retype", on_click=guarded(apply))


def _offer_to_take_back(correction: Retyped, intake: Intake) -> None:
    def taken_back(now: Dataset) -> Dataset:
        return replace(now, choices=now.choices.without_retyped(correction))

    with st.container(horizontal=True, vertical_alignment="center"):
        show.caption(correction.sentence)
        arguments = (f"Take back the correction of {correction.address}", taken_back)
        st.button("Take back", f"take back {correction.place}", on_click=intake.read_again, args=arguments)
