"""Each raw curve with its construction, every specimen's results, and which of them are counted."""

import math

import numpy as np
import streamlit as st

from engine.glossary import label
from engine.lab.performance.curves import DIMENSIONS
from engine.lab.performance.hamburg import Rutting
from engine.lab.performance.ideal_ct import Cracking
from engine.lab.performance.limits import INFLECTION, RUT_DEPTH
from engine.lab.performance.series import BINDER, ended_early, numbers_of
from engine.output.figures.performance_figures import cracking_chart, rutting_chart
from engine.output.tables.performance_tables import sets_table, specimens_table
from engine.output.text import performance_statements as statements
from engine.project.balancing import NAME, Balance
from engine.project.commands import performance
from widgets.common import show
from widgets.common.binding import bound_picks
from widgets.shell.state import action, own_key, project


def show_curves(balanced: Balance) -> None:
    if balanced.every_specimen.empty:
        st.caption("This mix has no cracking or rutting specimens yet.")
        return
    system = project().system
    titles = _titles(balanced)
    kinds = {"IDEAL-CT curve": Cracking, "Hamburg curve": Rutting}
    rows = {
        name: [row for row, each in balanced.reduced.items() if isinstance(each, kind)] for name, kind in kinds.items()
    }
    for column, name in zip(st.columns(2, gap="medium"), filter(rows.get, rows), strict=False):
        with column:
            _curve(balanced, name, rows[name], titles)

    def title(result: tuple[str, str]) -> str:
        return f"{titles[result[0]]}: {label(result[1])}"

    store = action("Change which results are left out", performance.leave_out)
    picks = bound_picks("left out results", balanced.countable, balanced.left_out, store, title)
    st.multiselect("Results to leave out", placeholder="None", **picks)
    table = specimens_table(balanced.every_specimen, _remarks(balanced), system)
    show.table(table, "Performance specimens")
    show.downloads(table.assign(Simulated="true") if balanced.is_simulated else table, "performance specimens")
    st.markdown("**Sets of replicates**")
    show.table(sets_table(balanced.specimens, balanced.indices, balanced.limits, system), "Sets of replicates")


def _titles(balanced: Balance) -> dict[str, str]:
    """Each specimen's name and binder content, numbered where two are alike."""
    titles: dict[str, str] = {}
    for row, name, content in balanced.every_specimen[[NAME, BINDER]].itertuples():
        title = name if math.isnan(content) else f"{name}, at {statements.content_text(content)}"
        titles[row] = f"{title} ({len(titles) + 1})" if title in titles.values() else title
    return titles


def _curve(balanced: Balance, name: str, rows: list[str], titles: dict[str, str]) -> None:
    system = project().system
    by_title = {titles[row]: row for row in rows}
    flagged = [rows.index(stray.row) for stray in balanced.strays if stray.row in rows]
    stripped = np.flatnonzero(numbers_of(balanced.every_specimen, INFLECTION)[rows].notna()).tolist()
    first = [*flagged, *stripped, 0][0]  # the one with most to see
    row = by_title.get(st.selectbox(name, list(by_title), first, key=own_key(name)), rows[0])
    contents = balanced.every_specimen[BINDER].fillna(0)
    curve = balanced.reduced[row]
    others = [balanced.reduced[other] for other in rows if other != row and contents[other] == contents[row]]
    if isinstance(curve, Rutting):
        limit = next((limit for limit in balanced.limits if limit.rule == RUT_DEPTH), None)
        show.chart(rutting_chart(curve, [each for each in others if isinstance(each, Rutting)], limit, system), name)
        show.caption(statements.rutting_text(curve, system))
    else:
        values = next(each.values for each in balanced.entered if each.id == row)
        thickness, diameter = (values.get(dimension, math.nan) for dimension in DIMENSIONS)
        show.chart(cracking_chart(curve, [each for each in others if isinstance(each, Cracking)], system), name)
        show.caption(statements.cracking_text(curve, thickness, diameter, system))
    if curve.remarks:
        show.warning(" ".join(curve.remarks))


def _remarks(balanced: Balance) -> dict[str, str]:
    table = balanced.every_specimen
    remarks = [
        *((row, f"{label(name)} left out.") for row, name in balanced.left_out),
        *((stray.row, f"{label(stray.name)} is far from its replicates.") for stray in balanced.strays),
        *((row, "Ended early.") for row in table.index[ended_early(table, balanced.limits)]),
        *((row, remark) for row, curve in balanced.reduced.items() for remark in curve.remarks),
    ]
    return {row: " ".join(text for of_row, text in remarks if of_row == row) for row in table.index}
