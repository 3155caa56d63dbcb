"""Getting stockpiles in: typed, pasted or from a file."""

import streamlit as st

from engine.data.dataset import Dataset
from engine.design.stockpiles import NAME, reading_remarks
from engine.glossary import SIEVES, sieve_name
from engine.project import Project
from engine.project.commands import stockpiles
from engine.project.grids.stockpiles import STOCKPILES
from widgets.common import grid, show
from widgets.common.uploads import Intake
from widgets.shell.state import action, own_key, project

# Besides ASTM's: India's, and the European series
_OTHER_SIEVES_MM = (63, 53, 45, 31.5, 26.5, 22.4, 16, 13.2, 11.2, 8, 5.6, 4, 2, 1, 0.5, 0.425, 0.25, 0.125, 0.063)


def edit() -> None:
    """The grid, with the box for a file in the sidebar."""
    work = project()
    # The project keeps the stockpiles and not their file, so what reading it found is held for this session.
    last_read = st.session_state.setdefault(own_key("stockpiles last read"), {})
    adds_key = own_key("adds stockpiles")
    adds = st.session_state.get(adds_key, False)

    def take(now: Project, dataset: Dataset) -> Project:
        after = stockpiles.take_in(now, dataset, adds)
        last_read.update(rows=STOCKPILES.rows(after), remarks=reading_remarks(dataset))
        return after

    intake = Intake("stockpiles", take)
    with st.sidebar:
        intake.offer("A file with a stockpile in each row or column")
        hint = "Off, a file or a table pasted with its headings replaces them all."
        st.toggle("Add to the stockpiles here", key=adds_key, help=hint)
        _choose_sieves(work)
    intake.settle()
    with st.container():
        if last_read.get("rows") == STOCKPILES.rows(work) and last_read["remarks"]:
            st.info(show.plain(" ".join(last_read["remarks"])), icon=":material/info:")
    grid.edit(STOCKPILES, pinned=NAME, read_table=lambda text: intake.read([("Pasted cells", text.encode())]))
    st.caption(
        "Sieves are % passing. Paste your whole sheet, with its headings, on the first cell: its sieves may run down "
        "or across. Further right are the gravities, cost, limits, RAP's binder, aggregate properties, moisture, and "
        "each sieve's standard deviation (SD). Give Gsb, and one of Gsa, Gse and absorption."
    )


def _choose_sieves(work: Project) -> None:
    """One at a time. A list of them all could report an earlier state as the user's, and so remove a sieve's values."""
    state = st.session_state
    shown = STOCKPILES.openings(work)
    adding, removing = own_key("sieve to add"), own_key("sieve to remove")

    def name_of(opening: float) -> str:
        return sieve_name(opening, work.system)

    def add() -> None:
        if sieve := state[adding]:
            state[adding] = None
            action(f"Add the {sieve} sieve", stockpiles.add_sieve, sieve)()

    def remove() -> None:
        if (opening := state[removing]) in shown:
            action(f"Remove the {name_of(opening)} sieve", stockpiles.remove_sieve, opening)()

    offered = [name_of(opening) for opening in sorted({*SIEVES, *_OTHER_SIEVES_MM} - set(shown), reverse=True)]
    hint = "Choose, or type in mm"
    st.selectbox("Add a sieve", offered, None, key=adding, on_change=add, placeholder=hint, accept_new_options=True)
    if removable := [opening for opening in shown if opening not in STOCKPILES.needed(work)]:
        st.menu_button("Remove a sieve", removable, key=removing, format_func=name_of, on_click=remove, width="stretch")
