"""Entering cracking and rutting results, and their limits."""

import streamlit as st

from engine.glossary import label, quantity
from engine.lab.performance.limits import CT_INDEX, INFLECTION, PASSES, RUT_DEPTH, STRENGTH, ends_of
from engine.project.balancing import Balance
from engine.project.commands import performance
from engine.project.grids.performance import CURVES, INDICES, RESULTS
from engine.project.lab_mixes import EXAMPLE_ID
from engine.reading.performance_files import read_tests
from widgets.common import grid, inputs, show
from widgets.common.uploads import Intake
from widgets.shell.state import project

INTAKE = Intake("performance tests", performance.take_in, reader=read_tests)
FILES = "IDEAL-CT and Hamburg files"
_HELP = {
    PASSES: (
        "The rut is judged at these passes, and a shorter test is never a pass. Left empty, they are those of the "
        "longest test, and at least 10,000. Agencies commonly ask 10,000, 15,000 or 20,000 for PG 64, 70 or 76 "
        "(unconfirmed)."
    ),
    INFLECTION: "A test with no inflection point counts as having none before its last pass.",
}
_LABELS = {PASSES: "Hamburg passes", INFLECTION: "Minimum SIP (passes)"}


def show_entry(balanced: Balance) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        INTAKE.offer(FILES)
    with right:
        st.caption(
            "Give the machines' exports, raw curves in plain tables, or a table with a row for each specimen. "
            "A raw curve has Load (kN) with Displacement (mm), or Passes with Rut depth (mm). "
            "Results that were entered with the binder series are counted already."
        )
        if balanced.mix.id == EXAMPLE_ID:
            st.caption("Your first result starts a mix of your own, apart from this example.")
    st.markdown("**Results, a row for each specimen.** Add any other index under Limits.")
    grid.edit(RESULTS, read_table=lambda text: INTAKE.read([("Pasted cells", text.encode())]))
    if balanced.reduced:
        st.markdown("**Specimens with raw curves.** Delete a row to remove its curve.")
        grid.edit(CURVES)


def show_limits(balanced: Balance) -> None:
    st.caption(
        "A limit of the specification's is changed under Specifications. The others are this mix's own, and start as "
        "the usual ones: Virginia's CT index of 70, and a rut of 12.5 mm. Check your agency's. "
        "An empty box is no limit."
    )
    names = (CT_INDEX, RUT_DEPTH, PASSES, INFLECTION, STRENGTH)
    for column, name in zip(st.columns(len(names), vertical_alignment="bottom"), names, strict=True):
        with column:
            _limit(balanced, name, is_maximum=name == RUT_DEPTH)
    st.markdown("**Other indices.** Each gets a column among the results, a plot, and a say in the window.")
    grid.edit(INDICES)
    if overruled := [name for name in balanced.tests.limits if name in balanced.specified and name not in names]:
        show.caption(f"{balanced.mix.specification.name} has its own limits on {', '.join(overruled)}, which hold.")


def _limit(balanced: Balance, name: str, is_maximum: bool) -> None:
    specified = balanced.specified.get(name)
    low, high = ends_of(specified) if specified else balanced.tests.limits.get(name, (None, None))
    title = quantity(name).title(project().system)
    title = title if name == CT_INDEX else title[0].lower() + title[1:]
    inputs.optional_number(
        name,
        high if is_maximum else low,
        inputs.setter(name, performance.set_limit, name, is_maximum, what=f"Limit on {label(name)}"),
        f"limit on {name}",
        label=_LABELS.get(name, f"{'Maximum' if is_maximum else 'Minimum'} {title}"),
        disabled=bool(specified),
        help=show.plain(f"From {balanced.mix.specification.name}.") if specified else _HELP.get(name),
    )
