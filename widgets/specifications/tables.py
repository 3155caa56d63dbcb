"""A specification's tables. The user's own are grids to type or paste in."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from engine.asphalt.specifications.specification import METHODS, SIZES_MM, Size, Specification
from engine.glossary import QUANTITIES, SIEVES, quantity, sieve_column, sieve_name, title
from engine.output.figures.gradation_figure import gradation_chart
from engine.output.text import check_statements
from engine.project.commands import specifications
from engine.project.grids.grid import Edits, Grid, edit
from engine.project.grids.limits import CompactionGrid, LimitGrid, ToleranceGrid
from engine.project.library import new_id
from widgets.common import grid, inputs, show
from widgets.common.binding import bound, bound_choice
from widgets.shell.state import action, guarded, latest, own_key, project

_OFFERED_GROUPS = ("Volumetrics", "Aggregate", "Result")
_OFFERED = (
    *map(sieve_column, SIEVES),
    *(name for name, each in QUANTITIES.items() if each.group in _OFFERED_GROUPS and not each.is_text),
    "dust_ratio",
    "binder_replacement_pct",
)


def by_size(shown: Specification) -> None:
    work = project()
    left, right = st.columns([6, 5], gap="medium")
    with left:
        size = _chosen_size(shown)
        _limits(LimitGrid(shown.id, size.nmas_mm))
    with right:
        figure = gradation_chart({}, shown.size(size.nmas_mm), work.brief.esals_million, work.system, with_band=True)
        show.chart(figure, "Gradation band")


def on_every_size(shown: Specification) -> None:
    st.caption("These apply to every size that has no limit of its own on the same quantity.")
    with st.container(width=760):
        _limits(LimitGrid(shown.id, None))


def compaction_and_tolerances(shown: Specification) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        if project().item(shown.id):
            _method(shown)
        _table(CompactionGrid(shown.id), shown, [step.unconfirmed for step in shown.compaction])
        st.caption("A row applies from its traffic until the next takes over.")
    with right:
        _table(ToleranceGrid(shown.id), shown)
        st.caption("Tolerances are how far production may stray either side of the job-mix formula. Agencies set them.")


def _method(shown: Specification) -> None:
    amend = partial(action, "Change the method", specifications.amend, shown.id)
    with st.container(horizontal=True):
        st.selectbox("Method", **bound_choice("method", METHODS, shown.method, amend("method"), METHODS.__getitem__))
        store = inputs.setter("va_pct", specifications.amend, shown.id, "design_va_pct", what="Design voids")
        inputs.number("va_pct", shown.design_va_pct, store, "design voids", label="Design air voids (%)")
    follows = bound("vma follows voids", shown.vma_follows_voids, amend("vma_follows_voids"))
    st.toggle("The minimum VMA rises and falls with the air voids, as in MS-2", **follows)


def _chosen_size(shown: Specification) -> Size:
    work = project()
    names = {size.nmas_mm: size.title(work.system) for size in shown.sizes}
    slot = own_key(f"size shown of {shown.id}")
    nmas_mm = st.session_state.get(slot, work.brief.nmas_mm)
    size = shown.own_size(shown.nearest_size(nmas_mm))
    remember = partial(st.session_state.__setitem__, slot)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Size (NMAS)", width=200, **bound_choice("size shown", names, size.nmas_mm, remember, names.__getitem__)
        )
        if work.item(shown.id):
            with st.popover("Change the sizes"):
                _change_sizes(shown, size, slot)
    return size


def _change_sizes(shown: Specification, size: Size, slot: str) -> None:
    system = project().system
    store = action("Name the size", specifications.amend_size, shown.id, size.nmas_mm, "label")
    label = bound(f"label of {shown.id} {size.nmas_mm}", size.label, store)
    st.text_input("Your agency's name for this size", max_chars=40, placeholder="Such as BC-2", **label)
    remove = action("Remove a size", specifications.remove_size, shown.id, size.nmas_mm)
    st.button("Remove this size", icon=":material/delete:", on_click=remove)
    box = own_key("size to add")
    add = action("Add a size", specifications.add_size, shown.id)

    def add_and_show() -> None:
        if nmas_mm := st.session_state[box]:
            add(nmas_mm)
            if specifications.available(latest())[shown.id].covers(nmas_mm):
                st.session_state[slot] = nmas_mm

    inches = ", ".join(f"{sieve_name(each, system)} is {each:g} mm" for each in SIZES_MM)
    with st.form("Add a size", clear_on_submit=True, border=False):
        st.number_input("NMAS of another size (mm)", value=None, format="%g", key=box)
        if system == "US":
            show.caption(f"{inches}.")
        st.form_submit_button("Add the size", icon=":material/add:", on_click=guarded(add_and_show))


def _limits(limits: LimitGrid) -> None:
    work = project()
    rules = limits.rules(work)
    _table(limits, limits.specification(work), [rule.unconfirmed for rule in rules])
    if not work.item(limits.specification_id):
        return
    box = own_key(f"limit to add to {limits.key(work)}")
    add = action("Add a limit", edit, limits, work.system)

    def add_row() -> None:
        if text := st.session_state[box]:
            add(Edits({new_id(): {"on": text}}))
        st.session_state[box] = None

    titles = [title(name, work.system) for name in _OFFERED]
    st.selectbox("Add a limit on", titles, None, key=box, on_change=add_row, accept_new_options=True)
    st.caption("Or paste rows from Excel: the sieve or quantity, its minimum and its maximum.")
    if own := dict.fromkeys(rule.on for rule in rules if quantity(rule.on).group == "Other"):
        show.caption(check_statements.own_columns_text(list(own)))
    if doubted := dict.fromkeys(quantity(rule.on, work.system).label for rule in rules if rule.unconfirmed):
        show.caption(f"Copied from unconfirmed limits, until you type over them: {'; '.join(doubted)}.")


def _table(table: Grid, shown: Specification, unconfirmed: Sequence[bool] = ()) -> None:
    work = project()
    if work.item(shown.id):
        grid.edit(table)
        return
    headings = [column.heading for column in table.columns(work, work.system)]
    cells = table.texts(work, work.system).set_axis(headings, axis=1)
    if cells.empty:
        show.caption(f"{table.name}: none given.")
        return
    if any(unconfirmed):
        cells["Note"] = ["unconfirmed" if is_doubted else "" for is_doubted in unconfirmed]
    show.table(cells.loc[:, cells.ne("").any()], table.name, hide_index=True, height="content")
