"""One binder, from whatever is known of it, to its curve, its grade and the design pages."""

import streamlit as st

from engine.output.figures import binder_figures
from engine.output.tables.pavement_me import of_binder
from engine.output.text import curve_statements
from widgets.binders import binder_editor
from widgets.common import inputs, pavement_me, show
from widgets.shell import navigation
from widgets.shell.state import project

work = project()
system = work.system
described = binder_editor.describe()
with st.sidebar:
    binder_editor.keep(described)

show.answer(curve_statements.grade_text(described))
with st.container(horizontal=True, vertical_alignment="center"):
    if described.simulated:
        show.simulated()
    binder = described.binder
    show.caption(f"{curve_statements.line_text(described)} {curve_statements.glover_rowe_text(described)}")

has_readings = work.binder_form.way == "grading readings"
tab = show.tabs(
    [*["Readings"] * has_readings, "Modulus and phase", "M 320", "Blending with RAP", "Pavement ME"], "binders"
)
if tab == "Readings":
    binder_editor.readings(described)
elif tab == "Modulus and phase":
    show.charts(binder_figures.modulus_and_phase(described, system), "Binder modulus", "Binder phase angle")
    st.caption("At 10 rad/s. The band widens away from the temperatures at which something is known.")
elif tab == "M 320":
    show.charts(binder_figures.against_m320(described), "Rutting limit", "Fatigue limit")
    binder_editor.judgements(described)
elif tab == "Blending with RAP":
    with st.container(width=420):
        inputs.rap()
    show.charts(
        binder_figures.blending_chart(binder.temperatures, work.scenario.rap),
        "High grade of the blend",
        "Low grade of the blend",
    )
    st.caption("Critical temperatures are taken as linear in the share of binder from RAP, as in MS-2.")
elif work.binder_form.way == "sweep":
    st.caption("Master curves has this binder's table. It is Level 1 unless the sweep is unaged or after PAV.")
    navigation.link("master_curves", "Master curves")
else:
    pavement_me.tables([of_binder(described, system)])
