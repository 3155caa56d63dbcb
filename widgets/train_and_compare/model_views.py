"""The tabs of the Train and compare page."""

from typing import Any

import pandas as pd
import streamlit as st

from engine.glossary import SHEAR_MODULUS
from engine.learning.files.model_file import dump_model
from engine.learning.model import Model
from engine.learning.predictors.kinds import KINDS
from engine.learning.predictors.regressions import Ann
from engine.learning.training.comparison import Comparison
from engine.learning.training.learning_curve import doubling_gain, learning_curve
from engine.learning.training.trainer import Trained
from engine.output.figures import validation_figures as figures
from engine.output.tables import data_tables
from engine.output.text import formulas, statements
from engine.project.commands import models
from widgets.common import reports, show
from widgets.shell import jobs
from widgets.shell.state import action, project


def _label(kind: str) -> str:
    return KINDS[kind].label


def _one_kind(kinds: list[str]) -> str:
    key = f"kind shown among {kinds}"  # so that a kind from an earlier comparison is never sent back
    return st.selectbox("Model", kinds, format_func=_label, width=320, key=key, persist_state="page")


def _some_kinds(comparison: Comparison) -> list[str]:
    kinds = list(comparison.scores.index)
    usual = [kind for kind in dict.fromkeys([comparison.best, "witczak-1-40d", "pcnn"]) if kind in kinds]
    return st.multiselect("Models", kinds, usual, _label)


def scores(comparison: Comparison) -> None:
    system = project().system
    show.chart(figures.ranking(comparison), "Models ranked by held-out error")
    if caveat := statements.split_caveat(comparison):
        show.caption(caveat)
    _in_two_tables(data_tables.scores(comparison, system), "Scores on held-out mixes")
    with st.container(horizontal=True):
        show.downloads(comparison.table, "scores")
        reports.of_comparison()
    with st.expander("The paper's 80/20 row split, which is optimistic"):
        _in_two_tables(data_tables.scores(comparison, system, row_split=True), "Scores on the row split")
    for kind, need in comparison.skipped.items():
        if KINDS[kind].role != "recalibrated":
            show.caption(f"{_label(kind)} was left out. It needs {need}.")


def _in_two_tables(table: pd.DataFrame, alt: str) -> None:
    """Every statistic side by side is wider than a laptop's screen."""
    half = (table.shape[1] + 1) // 2
    show.table(table.iloc[:, :half], alt)
    show.table(table.iloc[:, half:], f"{alt}, continued")


def fit(comparison: Comparison) -> None:
    kind = _one_kind(list(comparison.scores.index))
    system = project().system
    charts = {
        "Measured against predicted": figures.measured_against_predicted(comparison, kind, system),
        "Residuals": figures.residuals(comparison, kind, system),
        "Normal probability plot": figures.normal_probability(comparison, kind),
    }
    for column, (name, chart) in zip(st.columns(3), charts.items(), strict=True):
        with column:
            st.caption(name)
            show.chart(chart, name)


def roc(comparison: Comparison) -> None:
    show.chart(figures.roc(comparison), "ROC curves")


def breakdown(comparison: Comparison) -> None:
    kinds = _some_kinds(comparison)
    system = project().system
    if comparison.training.is_modulus_curve:
        titles = ("RMSE in log", "Coverage of the 90% interval (%)")
        tables = comparison.breakdown(comparison.nominal_temperatures())
        for column, title, table in zip(st.columns(2), titles, tables, strict=True):
            with column:
                show.chart(figures.by_temperature(table, kinds, title, system), f"{title} by temperature")
    kind = kinds[0] if kinds else comparison.best
    st.caption(f"{_label(kind)}, on each of the held-out {comparison.training.group_word}")
    show.chart(figures.by_group(comparison, kind), "Error by mix")


def each_mix(comparison: Comparison) -> None:
    with st.container(horizontal=True):
        name = st.selectbox("Mix", dict.fromkeys(comparison.training.names), width=240)
        kinds = _some_kinds(comparison)
    show.chart(figures.one_mix(comparison, name, kinds, project().system), "The mix's measured and predicted curves")
    st.caption("Points are measured. Lines are predicted with this mix held out.")


def more_mixes(comparison: Comparison) -> None:
    curve = jobs.preview("learning curve", lambda progress: learning_curve(comparison, progress), (comparison,))
    if curve is not None:
        st.markdown(statements.learning_text(comparison.training.group_count, doubling_gain(curve)))
        show.chart(figures.learning(curve), "Learning curve")


def which_model(trained: Trained) -> Model[Any]:
    return trained.models[_one_kind(list(trained.models))]


def offer_use(trained: Trained, model: Model[Any], key: str, **options: Any) -> None:
    """A model goes into use only by this button."""
    work = project()
    given = (model, trained.dataset.id)
    kept = models.kept_as(work, model)
    if model.is_modulus:
        is_in_use = kept is not None and kept.id == work.model_in_use
        use = action(f"Use {model.label}", models.use, *given)
        label = "In use on the design pages" if is_in_use else "Use on the design pages"
        st.button(label, key, on_click=use, disabled=is_in_use, **options)
    elif model.target == SHEAR_MODULUS:
        use = action(f"Use {model.label}", models.use, *given, then_open="binders")
        st.button("Use it on a binder's routine tests", key, on_click=use, **options)
    else:
        keep = action(f"Keep {model.label}", models.keep_only, *given)
        st.button("Kept in the library" if kept else "Keep in the library", key, on_click=keep, disabled=bool(kept))


def one_model(trained: Trained) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = which_model(trained)
        show.download("Save the model", lambda: dump_model(model), f"{model.kind}.json")
        offer_use(trained, model, "use this model")
    lines, numbers = formulas.written_out(model)
    st.code("\n".join(lines), language=None)
    if isinstance(model.predictor, Ann):
        show.chart(figures.losses(model.predictor.network), "Loss curves")
    for name, table in numbers.items():
        st.caption(name)
        show.table(table.round(6), name)
