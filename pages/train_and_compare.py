"""Every model on mixes that it has not seen, and which one to use."""

import streamlit as st

from engine.glossary import MODULUS, SHEAR_MODULUS
from engine.learning.model_file import REFERENCE
from engine.learning.training import Trained, train
from engine.output import statements
from widgets import jobs, model_views, navigation, property_views, show, training_settings
from widgets.state import project

work = project()


def finish(trained: Trained) -> None:
    jobs.forget("learning curve")
    work.finish_training(trained)


def start() -> None:
    dataset, settings = work.dataset, work.settings
    jobs.start("train", lambda progress: train(dataset, settings, progress=progress), finish)


with st.sidebar:
    st.button("Train and compare", type="primary", icon=":material/play_arrow:", width="stretch", on_click=start)
    training_settings.edit_settings()
if work.trained is None and jobs.find("train") is None:
    start()
jobs.watch("train")
trained = work.trained
if trained is None:
    show.caption(statements.screening_text(work.dataset))
    st.stop()

comparison = trained.comparison
show.answer(statements.verdict(comparison) if comparison else statements.unvalidated_text(trained.training))
with st.container():
    if trained.asked != work.settings:
        st.info("The settings have changed since. Press **Train and compare** again.", icon=":material/update:")
    if leaks := statements.leaks_text(trained.training.leaks, trained.training.inputs.names):
        (show.warning if trained.training.leaks.keys() & trained.training.inputs.names else show.caption)(leaks)
with st.container(horizontal=True, vertical_alignment="center"):
    if trained.training.simulated:
        show.simulated()
    benefit = statements.benefit_text(comparison, work.model(REFERENCE)) if comparison else ""
    is_modulus = trained.training.settings.target == MODULUS
    in_use = f"In use on the design pages: {work.model_title(work.model_in_use)}." * is_modulus
    show.caption(f"{statements.training_text(trained)} {benefit} {in_use}")
    if is_modulus:
        navigation.link("what_if", "Try it in What-if")
    elif trained.training.settings.target == SHEAR_MODULUS:
        navigation.link("binders", "Use it on a binder's routine tests")

if comparison is None:
    model_views.one_model(trained)
    st.stop()
views = {
    "Scores": model_views.scores,
    "Fit and residuals": model_views.fit,
    "ROC": model_views.roc,
    "Where it errs": model_views.breakdown,
    **({"Each mix": model_views.each_mix} if trained.training.is_modulus_curve else {}),
    **({"Learning curve": model_views.more_mixes} if "curve" in comparison.held_out else {}),
}
of_model = {"Profiler": property_views.profiler, "Search": property_views.search}
tab = show.tabs([*views, *(() if is_modulus else of_model), "Equation and file"], "comparison")
if tab in views:
    views[tab](comparison)
elif tab in of_model:
    of_model[tab](model_views.which_model(trained))
else:
    model_views.one_model(trained)
