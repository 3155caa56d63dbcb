"""Typing, pasting and uploading batches and specimens."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

import streamlit as st

from engine.data.findings import Finding
from engine.project.grids.batches import NAME, BatchGrid, Part
from engine.project.grids.specimens import Entry, SpecimenGrid, usual_entry
from engine.project.lab_mixes import mix_in_hand
from widgets.common import grid, show
from widgets.common.binding import bound_choice
from widgets.common.uploads import Intake
from widgets.shell.state import own_key, project

Option = TypeVar("Option", bound=str)

WEIGHINGS: dict[Entry, str] = {
    "gravities": "Gravities",
    "masses": "Masses and Gmm",
    "rice": "Masses, with the Rice test's",
    "voids": "Air voids and VMA",
}
_PARTS: dict[Part, str] = {"shares": "Shares of the stockpiles", "gradation": "Gradation", "aggregate": "Aggregate"}
_MOST_SHOWN = 4


def batches() -> None:
    mix = mix_in_hand(project())
    is_typed = any(batch.stated for batch in mix.batches) and not any(batch.shares for batch in mix.batches)
    usual: Part = "gradation" if is_typed else "shares"
    part = _view("Batches", _PARTS, usual)
    grid.edit(BatchGrid(part), pinned=NAME)
    if part != "shares":
        st.caption("What is typed here outranks what the stockpiles give. Leave it empty to use theirs.")


def specimens(kind: Callable[[Entry], SpecimenGrid], entries: Mapping[Entry, str]) -> None:
    first = kind(next(iter(entries)))
    entry = _view(first.name, entries, usual_entry(first.specimens(project()), entries))
    grid.edit(kind(entry))


def upload(intake: Intake, label: str) -> None:
    with st.sidebar:
        intake.offer(label)
    intake.settle()


def reading_remarks() -> None:
    if remarks := mix_in_hand(project()).remarks:
        is_grave = any(remark.startswith("Left out") for remark in remarks)
        title = "Some rows of the file were left out" if is_grave else "How the file was read"
        with st.expander(title, icon=":material/warning:" if is_grave else None):
            st.markdown("\n".join(f"- {show.plain(remark)}" for remark in remarks))


def slips(findings: Iterable[Finding]) -> None:
    """Errors and warnings in boxes, and notes in small print. Beyond the first few, they are folded away."""
    findings = list(findings)
    grave = [each for each in findings if each.severity != "note"]
    for finding in grave[:_MOST_SHOWN]:
        (show.error if finding.severity == "error" else show.warning)(finding.message)
    if rest := grave[_MOST_SHOWN:]:
        with st.expander(f"{len(rest)} more to check"):
            st.markdown("\n".join(f"- {show.plain(finding.message)}" for finding in rest))
    if notes := [each.message for each in findings if each.severity == "note"]:
        show.caption(" ".join(notes))


def _view(title: str, options: Mapping[Option, str], usual: Option) -> Option:
    """A grid's title, with a choice of its columns. That is where the user is looking, and no part of the project."""
    slot = own_key(f"columns of {title} of {mix_in_hand(project()).id}")
    chosen: Option = st.session_state.get(slot, usual)
    remember = partial(st.session_state.__setitem__, slot)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{title}**", width="content")
        arguments = bound_choice(f"view {title}", options, chosen, remember, options.__getitem__)
        st.radio(f"Columns of the {title.lower()}", horizontal=True, label_visibility="collapsed", **arguments)
    return chosen
