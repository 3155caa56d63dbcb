"""Every model on mixes that it has not seen, and which one to use."""

import streamlit as st

from engine.learning.training import Trained, train
from engine.output import statements
from widgets import jobs, model_views, navigation, show, training_settings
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
with st.container(horizontal=True, vertical_alignment="center"):
    if trained.training.simulated:
        show.simulated()
    show.caption(
        f"{statements.training_text(trained)} In use on the design pages: {work.model_title(work.model_name)}."
    )
    navigation.link("what_if", "Try it in What-if")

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
tab = show.tabs([*views, "Equation and file"], "comparison")
if tab in views:
    views[tab](comparison)
else:
    model_views.one_model(trained)
