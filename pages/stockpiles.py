"""The plant's stockpiles, entered once for all of a project's designs."""

import streamlit as st

from engine.output.figures.gradation_figure import gradation_chart
from engine.output.figures.theme import PALETTE
from engine.output.tables import stockpile_tables
from engine.output.text import stockpile_statements
from engine.project.commands import briefing
from engine.project.grids.stockpiles import STOCKPILES
from engine.project.request import example_stockpiles
from widgets.common import grid, show
from widgets.shell import navigation
from widgets.shell.state import action, project
from widgets.stockpiles import entry

work = project()
piles = work.stockpiles
with st.container(horizontal=True, vertical_alignment="center"):
    if work.is_blended:
        show.answer(stockpile_statements.plant_text(piles))
    else:
        show.answer("The workbench's gradation is free, so its designs use no stockpiles.")
        st.button("Blend from stockpiles", on_click=action("Blend stockpiles", briefing.blend_stockpiles, True))
    if piles == example_stockpiles():
        show.simulated("An illustrative plant: type or paste yours over it")
    grid.mark_waiting(STOCKPILES)

entry.edit()

if piles:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        for start in range(0, len(piles), len(PALETTE)):  # as many to a chart as there are colours
            gradations = {pile.name: pile.gradation for pile in piles[start : start + len(PALETTE)]}
            chart = gradation_chart(gradations, None, work.brief.esals_million, work.system)
            chart.update_layout(legend={"x": 1.01, "xanchor": "left", "y": 1, "yanchor": "top"})
            show.chart(chart, f"Gradations of stockpiles {start + 1} to {start + len(gradations)}")
    with right:
        show.table(stockpile_tables.gravities(piles), "Gravities in use")
        if not all(pile.gse for pile in piles):
            show.caption(stockpile_statements.GSE_ESTIMATE)
        with st.container(horizontal=True, vertical_alignment="center"):
            show.downloads(stockpile_tables.sheet(piles, work.system), "stockpiles")
            navigation.link("design_workbench", "Design workbench")
