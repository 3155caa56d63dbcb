"""How the inputs move together, and the few components that stand for them."""

import streamlit as st

from engine.glossary import label
from engine.learning.exploration import explore
from engine.output.figures import pca_figures
from engine.output.tables import pca_tables
from engine.output.text import formulas, pca_statements
from widgets.common import show, training
from widgets.pca_explorer.scores import BIPLOT, IN_3D, show_scores
from widgets.shell.state import project

work = project()
system = work.system
with st.sidebar:
    training.edit_inputs()
training.inputs_set_aside()
settings = work.settings_in_force
exploration = work.remembered("components", explore, work.dataset, settings)
count = exploration.components.pca.count

show.answer(pca_statements.components_text(exploration))
with st.container(horizontal=True, vertical_alignment="center"):
    if work.dataset.simulated:
        show.simulated()
    constant = ", ".join(label(name, system) for name in exploration.components.set_aside)
    show.caption(f"Constant, and so set aside: {constant}." if constant else work.dataset.name)
    training.start_from_here("Train on these inputs")

tabs = ["Correlations", "Scree plot", "Loadings"]
if count >= 2:
    tabs += [BIPLOT, "Scores in 2D"]
if count >= 3:
    tabs.append(IN_3D)
tab = show.tabs(tabs, "pca")
if tab == "Correlations":
    show.chart(pca_figures.correlation_map(exploration, system), "Correlation heat map")
elif tab == "Scree plot":
    left, right = st.columns([3, 2], gap="medium")
    with left:
        show.chart(pca_figures.scree(exploration), "Scree plot")
    with right:
        show.table(pca_tables.eigenvalues(exploration), "Eigenvalues")
elif tab == "Loadings":
    left, right = st.columns(2, gap="medium")
    with left:
        st.caption("The correlation of each input with each component")
        show.chart(pca_figures.loadings_map(exploration, system), "Loadings")
    with right:
        st.caption("The paper's M and n: each component from the inputs, in SI units")
        coefficients = formulas.coefficients(exploration.components)
        show.table(coefficients.round(4), "Coefficients")
        show.downloads(coefficients.reset_index(names="Input"), "coefficients")
else:
    show_scores(exploration, tab)
