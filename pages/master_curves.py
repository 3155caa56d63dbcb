"""From a day's test files to a checked master curve and its Pavement ME table."""

import numpy as np
import streamlit as st

from engine.lab.master_curves.tested import TestedMix
from engine.output.figures import curve_figures
from engine.output.tables import curve_tables, data_tables
from engine.output.tables.pavement_me import of_test
from engine.output.text import curve_statements
from widgets.common import corrections, inputs, pavement_me, reports, show
from widgets.common.binding import bound_choice
from widgets.common.uploads import Intake
from widgets.master_curves import hand_over
from widgets.shell import jobs
from widgets.shell.state import looking, project

work = project()
system = work.system
dataset = work.data_for("tests")
intake = Intake.of("tests")
with st.sidebar:
    intake.offer("Test files: AMPT, DSR, Excel or CSV")
    choices = st.container()
    inputs.fitting()
intake.settle()
curves = jobs.preview("curves", work.curves, (dataset, work.fitting))
if curves is None:
    job = jobs.find("curves")
    if job and job.running:
        st.stop()
    if job and job.cancelled:
        st.button("Fit them after all", on_click=jobs.forget, args=("curves",))
    if dataset.findings:
        show.findings(data_tables.findings(dataset))
    corrections.leave_out(dataset, "tests")
    corrections.correct_reading(dataset, intake)
    st.stop()

with choices:
    tested = curves.tested.get(work.view.tested_name) or next(iter(curves.tested.values()))
    st.selectbox("Mix or binder", **bound_choice("tested", curves.tested, tested.name, looking("tested_name")))
    alike = [name for name, each in curves.tested.items() if type(each) is type(tested) and each is not tested]
    others = [curves.tested[name] for name in st.multiselect("Overlay", alike, max_selections=7)] if alike else []
    hand_over.buttons(tested)

flags = curves.flags(dataset, tested)
show.answer(curve_statements.headline(tested, system))
with st.container(horizontal=True, vertical_alignment="center"):
    if dataset.simulated:
        show.simulated()
    if flags:
        st.badge(f"{len(flags)} to check under Quality", icon=":material/warning:", color="orange")
    st.caption("Drop your own files in the sidebar." if intake.current is None else show.plain(dataset.name))
with st.container():
    for other in others:
        st.markdown(show.plain(curve_statements.contrast_text(tested, other, system)))

has_phase = not np.isnan(tested.column(tested.phase)).all()
names = ["Master curve", "Phase angle", "Quality", "Replicates", "Pavement ME", "Files and columns"]
if not has_phase:
    names.remove("Phase angle")
tab = show.tabs(names, "curves")
shown = [tested, *others]
if tab == "Master curve":
    left, right = st.columns([2, 1], gap="medium")
    with left:
        show.chart(curve_figures.master_curves(shown, system), "Master curve")
    with right:
        show.chart(curve_figures.shift_factors(shown, system), "Shift factors")
    show.table(curve_tables.curve_constants(shown, system), "Fitted constants")
    with st.container(horizontal=True):
        reports.of_test(tested)
elif tab == "Phase angle":
    figures = curve_figures.phase_angles(shown, system), curve_figures.black_space(shown, system)
    show.charts(figures, "Phase angle", "Black space")
elif tab == "Quality":
    if flags:
        show.findings(data_tables.findings(dataset, flags))
    else:
        st.success("Nothing was flagged.", icon=":material/check_circle:")
    corrections.leave_out(dataset, "tests", tested.table.index)
elif tab == "Replicates":
    show.table(curve_tables.replicates(tested, system), "Replicate means", height=420)
    show.downloads(curves.beside(dataset), "fitted readings")
elif tab == "Pavement ME":
    pavement_me.tables([of_test(tested, system)])
    if isinstance(tested, TestedMix):
        st.caption("These are at the specimens' voids. For as-built voids, anchor What-if on this mix.")
else:
    corrections.correct_reading(dataset, intake)
    if notes := [each for each in (*dataset.findings, *curves.findings) if each.severity == "note"]:
        show.findings(data_tables.findings(dataset, notes))
