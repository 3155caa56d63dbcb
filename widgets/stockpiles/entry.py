"""Getting stockpiles in: typed, pasted or from a file."""

import streamlit as st

from engine.data.dataset import Dataset
from engine.design.stockpiles import NAME, reading_remarks
from engine.glossary import SIEVES, sieve_name
from engine.project import Project
from engine.project.commands import stockpiles
from engine.project.grids.stockpiles import STOCKPILES
from widgets.common import grid, show
from widgets.common.binding import bound_picks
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
    shown = STOCKPILES.openings(work)
    offered = sorted({*shown, *SIEVES, *map(float, _OTHER_SIEVES_MM)}, reverse=True)
    store = action("Change the sieves", stockpiles.choose_sieves)
    picks = bound_picks("sieves", offered, shown, store, lambda opening: sieve_name(opening, work.system))
    hint = "Choose another, or type any opening in mm. A sieve that you remove loses its values, until you undo that."
    st.multiselect("Sieves", accept_new_options=True, help=hint, select_all=False, **picks)
