"""Every model on mixes that it has not seen, and which one to use."""

import streamlit as st

from engine.glossary import MODULUS, label
from engine.learning.files.model_file import REFERENCE
from engine.learning.predictors.kinds import KINDS
from engine.output.tables import data_tables
from engine.output.text import statements
from engine.project.changes import changes_since
from widgets.common import show, training
from widgets.shell import jobs
from widgets.shell.state import project
from widgets.train_and_compare import model_views, property_views

work = project()
trained = work.trained
settings = work.settings_in_force
with st.sidebar:
    st.button(
        "Train and compare", type="primary", icon=":material/play_arrow:", width="stretch", on_click=training.start
    )
    training.edit_settings()
training.inputs_set_aside()
jobs.watch(training.JOB, (work.dataset, settings))
saved = ["Saved models"] if property_views.saved_models() else []

if trained is None:
    show.answer(f"Press Train and compare to learn {label(settings.target)} from these data, and score each model.")
    with st.container(horizontal=True, vertical_alignment="center"):
        if work.dataset.simulated:
            show.simulated()
        show.caption(f"{work.dataset.name}: {statements.screening_text(work.dataset)}")
    if show.tabs(["The data", *saved], "comparison") in saved:
        property_views.explore_saved()
    else:
        show.table(data_tables.statistics(work.dataset, work.system), "Descriptive statistics", height="content")
    st.stop()

comparison = trained.comparison
rows = trained.training
best = next(iter(trained.models.values()))
is_modulus = rows.settings.target == MODULUS
show.answer(statements.verdict(comparison) if comparison else statements.unvalidated_text(rows))
with st.container():
    if changes := changes_since(work, trained):
        show.out_of_date(f"{statements.changes_text(changes, 'these were compared')} Press Train and compare again.")
    if trained.is_regrouped:
        show.warning(
            "An earlier release made this comparison, and held out specimens of one mix apart. Its scores may be far "
            "too good. Press Train and compare again."
        )
    if leaks := statements.leaks_text(rows.leaks, rows.inputs.names):
        is_leak_an_input = not rows.leaks.keys().isdisjoint(rows.inputs.names)
        say = show.warning if is_leak_an_input else show.caption
        say(leaks)
    if strays := work.remembered("strays", statements.stray_texts, rows, work.system):
        show.warning(" ".join(strays))
with st.container(horizontal=True, vertical_alignment="center"):
    if rows.simulated:
        show.simulated()
    benefit = statements.benefit_text(comparison, work.model(REFERENCE)) if comparison else ""
    in_use = f"The design pages use: {work.model_name(work.model_in_use)}." if is_modulus else ""
    show.caption(f"{statements.training_text(trained)} {benefit} {in_use}")
    if comparison and KINDS[best.kind].role != "baseline":
        model_views.offer_use(trained, best, "use the best model", type="primary")

views = {}
if comparison:
    views = {
        "Scores": model_views.scores,
        "Fit and residuals": model_views.fit,
        "ROC": model_views.roc,
        "Where it errs": model_views.breakdown,
    }
    if rows.is_modulus_curve:
        views["Each mix"] = model_views.each_mix
    if "curve" in comparison.held_out and not trained.is_regrouped:
        views["Learning curve"] = model_views.more_mixes
of_model = {} if is_modulus else {"Profiler": property_views.profiler, "Search": property_views.search}
tab = show.tabs([*views, *of_model, "Equation and file", *saved], "comparison")
if comparison and tab in views:
    views[tab](comparison)
elif tab in of_model:
    of_model[tab](model_views.which_model(trained))
elif tab in saved:
    property_views.explore_saved()
else:
    model_views.one_model(trained)
