"""Choosing and editing the specification, and a mix against it."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from engine.asphalt.bailey import packing_of
from engine.asphalt.checks import check, size_of
from engine.asphalt.gradation import Gradation
from engine.asphalt.mix import Cases
from engine.asphalt.specification import SIZES_MM, Limit, Size, Specification, load_specification, m323
from engine.documents import dump
from engine.errors import InputError
from engine.glossary import sieve_name
from engine.output import design_figures, design_statements, design_tables, editable
from engine.project import briefing

from . import files, grid, show
from .state import bound, bound_choice, guarded, project


def choose() -> None:
    work = project()
    known = {m323().name: m323()} | work.specifications
    with st.container(horizontal=True):
        store = bound_choice(
            "specification", known, work.brief.standard.name, lambda name: briefing.use_specification(work, known[name])
        )
        st.selectbox("Specification", **store)
        traffic = bound("traffic", work.brief.esals_million, lambda esals: work.rebrief(esals_million=esals))
        st.number_input("Million ESALs", 0.0, step=1.0, format="%g", width=95, **traffic)


def judged(
    case: Cases, gradations: Mapping[str, Gradation], size: Size | None = None, also: tuple[Limit, ...] = ()
) -> None:
    """One mix's chart and checks. Without `size`, its sieves settle that."""
    work = project()
    brief, system = work.brief, work.system
    standard = Specification(name=brief.standard.name, sizes=(size,)) if size else brief.standard
    size = size_of(case, standard)
    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(design_figures.gradation_chart(gradations, size, brief.esals_million, system), "Gradation chart")
    with right:
        checks = check(case, standard, brief.esals_million, also)
        st.markdown(f"**{show.plain(design_statements.checks_text(checks, standard.name))}**")
        show.table(design_tables.checks(checks, system), "Checks")
        if size:
            show.caption(design_statements.packing_text(packing_of(case.mix.gradation, size.nmas_mm), system))


def edit(nmas_mm: float) -> None:
    work = project()
    standard, system = work.brief.standard, work.system
    left, right = st.columns([3, 2], gap="medium")
    with right:
        nmas_mm = st.selectbox(
            "Limits for the size", SIZES_MM, SIZES_MM.index(nmas_mm), lambda mm: sieve_name(mm, system)
        )
        size = next((each for each in standard.sizes if each.nmas_mm == nmas_mm), None) or m323().size(nmas_mm)
        _new(size)
        if work.brief.specification:
            show.download("Save as a file", dump(standard), "specification.toml")
        files.opener(
            "Open a specification",
            "toml",
            lambda content: briefing.use_specification(work, load_specification(content)),
        )
    with left:
        cells = editable.limit_grid(size, system)
        if work.brief.specification is None:
            doubts = ["unconfirmed" * each.unconfirmed for each in size.rules]
            show.table(cells.assign(Note=doubts) if any(doubts) else cells, "Limits")
            st.caption("From public secondary sources, and not a certified copy. Make your own to change them.")
            return

        def store(edited: pd.DataFrame) -> None:
            briefing.use_specification(work, editable.with_limits(standard, standard.name, size, edited))

        options = list(dict.fromkeys([*editable.limit_choices(system), *cells[editable.RULE]]))
        columns = {editable.RULE: st.column_config.SelectboxColumn(options=options, required=True)}
        grid.edit("Limits", lambda: (work.brief.specification, nmas_mm, system), cells, store, column_config=columns)


def _new(size: Size) -> None:
    work = project()

    def create() -> None:
        name = st.session_state["new specification"].strip()
        if not name or name in (m323().name, *work.specifications):
            raise InputError("Give the specification a name of its own, such as that of the agency and mix type.")
        briefing.use_specification(work, Specification(name=name[:100], sizes=(size,)))

    with st.form("specification form", clear_on_submit=True, border=False):
        st.text_input("Name of a new specification", key="new specification", placeholder="State DOT 12.5 mm surface")
        st.form_submit_button("Make it from these limits", on_click=guarded(create))
