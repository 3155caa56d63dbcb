"""Step 2: which bins to move when VMA misses."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.design.vma_moves import Move
from engine.output.tables import vma_tables
from engine.output.text import vma_statements
from engine.project.commands import laboratory
from engine.project.vma_advice import Advice, vma_advice
from widgets.common import show as page
from widgets.common.binding import bound, bound_choice
from widgets.shell.state import action, own_key, project


def show() -> None:
    work = project()
    advice = vma_advice(work)
    if advice is None:
        page.answer("There is no batch to start from yet.")
        st.caption("Under Trial blends, give a batch its shares and its specimens. A typed gradation names no bins.")
        return
    adviser = advice.adviser
    headline = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        batch_id = _choose_batch(advice)
        batch = advice.tested[batch_id]
        slot = own_key(f"VMA aimed at from {batch_id}")
        aim_pct = st.session_state.get(slot, adviser.usual_aim(batch.vma_pct))
        aim = bound("VMA aimed at", aim_pct, partial(st.session_state.__setitem__, slot))
        st.number_input("Target VMA (%)", 5.0, 30.0, step=0.1, format="%.1f", width=130, **aim)
        moves = adviser.moves(batch, aim_pct)
        if moves:
            _add_as_batch(advice, batch_id, moves)
        give = action(f"Design from {batch.name}", laboratory.give_to_workbench, batch_id, then_open="design_workbench")
        st.button("Search from this batch", on_click=give, help="The workbench can move several bins at once.")
    with headline:
        page.answer(vma_statements.advice_text(adviser, batch, moves))
    if shortfall := vma_statements.reach_text(batch, aim_pct, moves):
        st.markdown(page.plain(shortfall))
    if moves:
        page.table(vma_tables.moves(moves, work.system), "Moves")
    page.caption(vma_statements.basis_text(adviser))

    if advice.untested:
        st.markdown("**Batches that have not been tested**")
        page.table(vma_tables.untested(adviser, advice.untested), "Estimates of untested batches")
    record = adviser.scores()
    st.markdown("**How the estimates have done**")
    page.caption(vma_statements.record_text(record))
    if record:
        page.table(vma_tables.scores(record), "Earlier estimates")


def _choose_batch(advice: Advice) -> str:
    """It starts on the one that misses by least, or else on the latest."""
    names = {key: batch.name for key, batch in advice.tested.items()}
    missing = [key for key, batch in advice.tested.items() if not advice.adviser.is_allowed(batch.vma_pct)]
    missing.sort(key=lambda key: -advice.adviser.miss(advice.tested[key].vma_pct))
    slot = own_key("batch to move from")
    batch_id = st.session_state[slot] if st.session_state.get(slot) in names else (missing or list(names))[-1]
    remember = partial(st.session_state.__setitem__, slot)
    choice = bound_choice("batch to move from", names, batch_id, remember, names.__getitem__)
    st.selectbox("Start from", width=200, **choice)
    return batch_id


def _add_as_batch(advice: Advice, batch_id: str, moves: list[Move]) -> None:
    ids = {pile.name: pile.id for pile in advice.adviser.plant.brief.stockpiles}
    with st.popover("Add a move as a batch", icon=":material/add:", key=own_key(f"adding to {len(advice.untested)}")):
        for number, move in enumerate(moves, 1):
            blend = replace(move.blend, shares={ids[name]: share for name, share in move.blend.shares.items()})
            add = action("Add a batch", laboratory.add_moved, batch_id, blend)
            label = page.plain(f"Move {number}: {move.source} to {move.destination}")
            st.button(label, own_key(f"add move {number}"), on_click=add, type="tertiary")
