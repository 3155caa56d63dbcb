"""The charts of scores, with the user's own mixes drawn among the data."""

import numpy as np
import streamlit as st

from engine.asphalt.mix import Cases
from engine.glossary import label
from engine.learning.exploration import Exploration
from engine.output.figures import pca_figures
from engine.output.figures.pca_figures import Visitors
from widgets.common import searching, show
from widgets.shell.state import project

IN_3D = "Scores in 3D"
BIPLOT = "Biplot"


def show_scores(exploration: Exploration, tab: str) -> None:
    work = project()
    names = pca_figures.component_names(exploration.components.pca.count)
    columns = list(exploration.rows)
    target = work.settings_in_force.target
    with st.container(horizontal=True):
        usual = columns.index(target if target in columns else "mix_id")
        colour = st.selectbox("Colour by", columns, usual, lambda name: label(name, work.system))
        chosen: list[int] = []
        for axis in ("Across", "Up", "Depth") if tab == IN_3D else ("Across", "Up"):
            unused = [name for place, name in enumerate(names) if place not in chosen]
            chosen.append(names.index(st.selectbox(axis, unused)))

    visitors = _visitors(exploration)
    drawn = [group for group in visitors if np.isfinite(group.places).all()]
    draw = pca_figures.biplot if tab == BIPLOT else pca_figures.scores
    figure = draw(exploration, chosen, colour, drawn, work.system)
    if tab == IN_3D:  # a rerun would turn the camera back
        show.chart(figure, tab)
        st.caption("Rest the pointer on a point to name its mix.")
    else:
        show.chart(figure, tab, on_select="rerun", selection_mode="points")
        _name_clicked(tab)
    if len(drawn) < len(visitors):
        st.caption("The What-if mix or a design is not drawn where it lacks one of these inputs.")


def _visitors(exploration: Exploration) -> list[Visitors]:
    scenario = project().scenario
    visitors = [Visitors("The What-if mix", [scenario.name], exploration.place(scenario.case))]
    if found := searching.shown():
        places = exploration.place(Cases.from_table(found.table))
        visitors.append(Visitors("Designs", found.table["mix_id"].tolist(), places))
    return visitors


def _name_clicked(tab: str) -> None:
    points = st.session_state.get(f"chart {tab}", {}).get("selection", {}).get("points", [])
    names = [point["customdata"] for point in points if "customdata" in point]
    show.caption(f"That point is {names[0]}." if names else "Click a point to name its mix.")
