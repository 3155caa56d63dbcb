"""Choosing the specification, and a mix against it."""

from collections.abc import Collection, Mapping
from typing import Any

import streamlit as st

from engine.asphalt.bailey import packing_of
from engine.asphalt.gradation import Gradation
from engine.asphalt.mix import Cases
from engine.asphalt.specifications.checks import check, size_of
from engine.asphalt.specifications.specification import Limit, Size, Specification
from engine.documents import dump
from engine.output.figures import gradation_figure
from engine.output.tables import check_tables
from engine.output.text import check_statements
from engine.project.commands import briefing, specifications
from widgets.shell.state import action, project

from . import show
from .binding import bound, bound_choice

# In pixels. A table sizes its columns by its first rows, and the longest texts are further down.
_WIDTHS = {"Rule": 170, "Value": 50, "Limits": 150, "Margin": 55, "Result": 160}


def choose() -> None:
    work = project()
    names = {key: each.name for key, each in specifications.available(work).items()}
    with st.container(horizontal=True):
        store = action("Change the specification", specifications.choose_specification)
        st.selectbox(
            "Specification", **bound_choice("standard", names, work.brief.standard.id, store, names.__getitem__)
        )
        traffic()


def traffic() -> None:
    store = action("Traffic to {:g} million".format, briefing.ask, "esals_million")
    arguments = bound("traffic", float(project().brief.esals_million), store)
    st.number_input("Million ESALs", 0.0, step=1.0, format="%g", width=95, **arguments)


def download(specification: Specification, label: str, **options: Any) -> None:
    content = dump(specification.model_copy(update={"id": ""}))
    show.download(label, content, "specification.toml", specification.id, **options)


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
    left, right = st.columns([2, 3], gap="medium")
    with left:
        show.chart(gradation_figure.gradation_chart(gradations, size, brief.esals_million, system), "Gradation chart")
    with right:
        checks = check(case, standard, brief.esals_million, also, estimated, assumed)
        st.markdown(f"**{show.plain(check_statements.checks_text(checks, standard.name))}**")
        widths = {name: st.column_config.Column(width=pixels) for name, pixels in _WIDTHS.items()}
        show.table(check_tables.checks(checks, system), "Checks", column_config=widths, height="content")
        if size:
            packing = packing_of(case.mix.gradation, size.nmas_mm, standard.method)
            show.caption(f"Judged as {size.title(system)}. {check_statements.packing_text(packing, system)}")
