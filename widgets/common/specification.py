"""Choosing and editing the specification, and a mix against it."""

from collections.abc import Collection, Mapping
from functools import partial

import streamlit as st

from engine.asphalt.bailey import packing_of
from engine.asphalt.gradation import Gradation
from engine.asphalt.mix import Cases
from engine.asphalt.specifications.checks import check, size_of
from engine.asphalt.specifications.specification import SIZES_MM, Limit, Size, Specification, load_specification
from engine.documents import dump
from engine.glossary import sieve_name
from engine.output.figures import gradation_figure
from engine.output.tables import check_tables
from engine.output.text import check_statements
from engine.project.commands import briefing, specifications
from engine.project.grids.limits import LimitGrid
from widgets.shell.state import action, own_key, project

from . import grid, naming, show, uploads
from .binding import bound, bound_choice


def choose() -> None:
    work = project()
    names = {key: each.name for key, each in specifications.available(work).items()}
    with st.container(horizontal=True):
        store = action("Change the specification", specifications.choose_specification)
        st.selectbox(
            "Specification", **bound_choice("standard", names, work.brief.standard.id, store, names.__getitem__)
        )
        store = action("Traffic to {:g} million".format, briefing.ask, "esals_million")
        traffic = bound("traffic", float(work.brief.esals_million), store)
        st.number_input("Million ESALs", 0.0, step=1.0, format="%g", width=95, **traffic)


def download(specification: Specification, label: str) -> None:
    content = dump(specification.model_copy(update={"id": ""}))
    show.download(label, content, "specification.toml", specification.id)


def judged(
    case: Cases,
    gradations: Mapping[str, Gradation],
    size: Size | None = None,
    also: tuple[Limit, ...] = (),
    estimated: Collection[str] = (),
    assumed: Collection[str] = (),
) -> None:
    """One mix's chart and checks. Without `size`, its sieves settle that."""
    work = project()
    brief, system = work.brief, work.system
    standard = brief.standard.only(size.nmas_mm) if size else brief.standard
    size = size_of(case, standard)
    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(gradation_figure.gradation_chart(gradations, size, brief.esals_million, system), "Gradation chart")
    with right:
        checks = check(case, standard, brief.esals_million, also, estimated, assumed)
        st.markdown(f"**{show.plain(check_statements.checks_text(checks, standard.name))}**")
        show.table(check_tables.checks(checks, system), "Checks")
        if size:
            show.caption(check_statements.packing_text(packing_of(case.mix.gradation, size.nmas_mm), system))


def edit(nmas_mm: float) -> None:
    work = project()
    own, system = work.specification, work.system
    left, right = st.columns([3, 2], gap="medium")
    with right:
        names = {size: sieve_name(size, system) for size in SIZES_MM}
        slot = own_key(f"size whose limits are shown beside {nmas_mm}")
        nmas_mm = st.session_state.get(slot, nmas_mm)
        remember = partial(st.session_state.__setitem__, slot)
        st.selectbox("Limits for the size", **bound_choice("size shown", names, nmas_mm, remember, names.__getitem__))
        limits = LimitGrid(own.id if own else "", nmas_mm)
        size = limits.size(work)
        naming.form(
            "Name of a new specification",
            "",
            "Make it from these limits",
            lambda now, name, replacing: specifications.new_specification(now, size, name, replacing),
        )
        if own:
            download(own, "Save as a file")
        open_it = action("Open a specification", specifications.open_specification)
        uploads.opener("Open a specification", "toml", lambda content: open_it(load_specification(content)))
    with left:
        if own:
            grid.edit(limits)
            if not own.covers(nmas_mm):
                show.caption(f"These are M 323's. Edit one, and this size joins {own.name}.")
            return
        cells = limits.texts(work, system).set_axis([each.heading for each in limits.columns(work, system)], axis=1)
        doubts = ["unconfirmed" if rule.unconfirmed else "" for rule in size.rules]
        show.table(cells.assign(Note=doubts) if any(doubts) else cells, "Limits", hide_index=True)
        st.caption("From public secondary sources, and not a certified copy. Make your own to change them.")
