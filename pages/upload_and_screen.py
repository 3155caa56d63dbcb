"""Read the laboratory's files, and say what is wrong with them."""

import numpy as np
import streamlit as st

from engine.data.mixes import mix_names
from engine.glossary import CONDITION, MODULUS
from engine.output.figures import gradation_figure, validation_figures
from engine.output.tables import data_tables
from engine.output.text import statements
from widgets.common import corrections, show, training
from widgets.shell import navigation
from widgets.shell.state import project
from widgets.upload_and_screen import data_source, retyping, sheets

work = project()
data_source.choose_data()
with st.container():
    sheets.rescue(data_source.INTAKE)
dataset = work.dataset
system = work.system
names = mix_names(dataset.table)

show.answer(statements.screening_text(dataset))
with st.container(horizontal=True, vertical_alignment="center"):
    if dataset.simulated:
        show.simulated()
    st.caption("Upload your own files in the sidebar." if work.own("data") is None else show.plain(dataset.name))
    navigation.link("pca_explorer", "Explore the inputs")
    training.start_from_here("Train on these data")

has_problems = any(finding.severity != "note" for finding in dataset.findings)
order = ["Findings", "Data"] if has_problems else ["Data", "Findings"]
tab = show.tabs([*order, "Your sheet", "Charts", "Statistics", "Files and columns"], "screening")
if tab == "Findings":
    if dataset.files and not dataset.usable.any():
        st.info("If the file was misread, open Your sheet and set its layout.", icon=":material/table_view:")
    if dataset.findings:
        show.findings(data_tables.findings(dataset))
    else:
        st.success("Nothing was found.", icon=":material/check_circle:")
    corrections.confirm_suggestions(dataset, data_source.INTAKE)
    retyping.retype(dataset, data_source.INTAKE)
    corrections.leave_out(dataset, "data")
elif tab == "Data":
    show.table(data_tables.preview(dataset, system), "The tidy table", height=420)
    show.downloads(dataset.table, "tidy table")
elif tab == "Your sheet":
    sheets.show_and_overrule(dataset, data_source.INTAKE)
elif tab == "Charts":
    cases = dataset.cases
    left, right = st.columns(2, gap="medium")
    if cases.mix.gradation.openings:
        with left:
            first_rows = names[dataset.usable].drop_duplicates().head(100)
            gradations = {name: cases.mix.gradation.take([row]) for row, name in first_rows.items()}
            show.chart(gradation_figure.gradation_chart(gradations, None, 0, system), "Gradation chart")
    if (measured := np.isfinite(cases.matrix([*CONDITION, MODULUS])).all(axis=1)).any():
        with right:
            mix = cases.take(np.flatnonzero(measured & (names == st.selectbox("Mix", names[measured].unique()))))
            show.chart(validation_figures.sweeps(mix, system), "Sweeps")
elif tab == "Statistics":
    show.table(data_tables.statistics(dataset, system), "Descriptive statistics", height="content")
else:
    corrections.correct_reading(dataset, data_source.INTAKE)
