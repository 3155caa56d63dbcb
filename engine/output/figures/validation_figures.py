"""Charts of how the models did on rows that they had not seen."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...asphalt.curve_shape import reduced_log_frequency
from ...asphalt.mix import Cases
from ...data.mixes import nominal_temperatures
from ...glossary import MODULUS, quantity
from ...learning.predictors.kinds import KINDS
from ...learning.training import metrics
from ...learning.training.comparison import Comparison
from ...methods.ann import PARTS, SplitNetwork
from ...units import System
from .theme import (
    BLUE,
    GREY,
    PALETTE,
    SYMBOLS,
    Part,
    axis,
    dots,
    faint,
    figure,
    line,
    plain,
    reduced_frequency_axis,
    thinned,
)


def _shown(comparison: Comparison, fitted: np.ndarray, system: System) -> np.ndarray:
    training = comparison.training
    return quantity(training.settings.target).unit(system).from_internal(10**fitted if training.logged else fitted)


def _target_axis(comparison: Comparison, lead: str, system: System) -> Part:
    training = comparison.training
    wide = training.logged and bool(np.ptp(training.target) > 1)
    return axis(f"{lead} {quantity(training.settings.target).title(system)}", wide, **({"dtick": 1} if wide else {}))


def _error_title(comparison: Comparison, what: str) -> str:
    return f"{what} in log" if comparison.training.logged else what


def _kind_line(x: np.ndarray, y: np.ndarray, kind: str, **more: object) -> Part:
    dash = "dash" if KINDS[kind].role == "recalibrated" else "solid"
    return line(x, y, KINDS[kind].label, KINDS[kind].colour, dash, 2) | more


def _cloud(comparison: Comparison, kind: str, x: np.ndarray, y: np.ndarray) -> Part:
    rows = thinned(len(x))
    names = list(map(plain, comparison.training.names[rows]))
    hover = "%{text}<br>%{x:,.3r}, %{y:,.3r}<extra></extra>"
    return dots(
        x[rows], y[rows], KINDS[kind].label, faint(KINDS[kind].colour, 0.55), 5, text=names, hovertemplate=hover
    )


def ranking(comparison: Comparison) -> go.Figure:
    """Held-out error as bars, with the paper's row split beside it."""
    column = "rmse_log" if comparison.training.logged else "rmse"
    scores = comparison.scores.iloc[::-1]
    labels = [KINDS[kind].label for kind in scores.index]
    bars = {
        "type": "bar", "orientation": "h", "x": scores[column].to_numpy(), "y": labels, "showlegend": False,
        "marker": {"color": [KINDS[kind].colour for kind in scores.index]}, "hovertemplate": "%{x:.3r}<extra></extra>",
    }  # fmt: skip
    split = dots(
        scores[f"row_split_{column}"].to_numpy(), labels, "80/20 row split (optimistic)", "white", 9, "diamond"
    )
    split["marker"]["line"] = {"color": "#333333", "width": 1.5}
    x_axis = axis(_error_title(comparison, "Held-out RMSE"), showgrid=True)
    return figure([bars, split], 90 + 24 * len(labels), xaxis=x_axis, yaxis=axis("", dtick=1), showlegend=True)


def measured_against_predicted(comparison: Comparison, kind: str, system: System) -> go.Figure:
    """One kind of model's held-out predictions, about the line of equality."""
    measured = _shown(comparison, comparison.training.target, system)
    ends = [measured.min(), measured.max()]
    cloud = _cloud(comparison, kind, measured, _shown(comparison, comparison.held_out[kind].by_group, system))
    return figure(
        [cloud, line(ends, ends, "Equality", GREY, "dash", 1.5)], showlegend=False,
        xaxis=_target_axis(comparison, "Measured", system), yaxis=_target_axis(comparison, "Predicted", system),
    )  # fmt: skip


def residuals(comparison: Comparison, kind: str, system: System) -> go.Figure:
    """One kind of model's held-out errors, against its predictions."""
    predicted = _shown(comparison, comparison.held_out[kind].by_group, system)
    y_axis = axis(_error_title(comparison, "Measured less predicted"), zeroline=True, zerolinecolor=GREY)
    cloud = _cloud(comparison, kind, predicted, comparison.errors(kind))
    return figure([cloud], xaxis=_target_axis(comparison, "Predicted", system), yaxis=y_axis, showlegend=False)


def normal_probability(comparison: Comparison, kind: str) -> go.Figure:
    """Held-out errors against normal quantiles. They lie on the line if they are normal."""
    errors = comparison.errors(kind)
    quantiles, ordered = metrics.normal_plot(errors)
    normal = line(quantiles, errors.mean() + errors.std() * quantiles, "Normal", GREY, "dash", 1.5)
    parts = [dots(quantiles, ordered, "Residuals", KINDS[kind].colour, 4), normal]
    y_axis = axis(_error_title(comparison, "Residual"))
    return figure(parts, xaxis=axis("Normal quantile"), yaxis=y_axis, showlegend=False)


def roc(comparison: Comparison) -> go.Figure:
    """For each kind of model, the share of rows that lie within each size of error."""
    parts = [
        _kind_line(*metrics.roc(comparison.errors(kind), comparison.largest_error), kind,
                   name=f"{KINDS[kind].label} (AUC {area:.3f})")
        for kind, area in comparison.scores["auc"].items()
    ]  # fmt: skip
    x_axis = axis("Residual, as a share of the largest")
    return figure(parts, 420, xaxis=x_axis, yaxis=axis("Share of rows within it"), legend={"orientation": "v"})


def by_temperature(table: pd.DataFrame, kinds: Sequence[str], title: str, system: System) -> go.Figure:
    """A line for each kind of model, against temperature. `table` is one of `Comparison.breakdown`'s."""
    temperature = quantity("temperature_c")
    x = temperature.unit(system).from_internal(table.index.to_numpy())
    parts = [_kind_line(x, table[kind].to_numpy(), kind, mode="lines+markers") for kind in kinds]
    return figure(parts, xaxis=axis(temperature.title(system)), yaxis=axis(title, rangemode="tozero"))


def by_group(comparison: Comparison, kind: str) -> go.Figure:
    """The RMSE of the 60 groups that one kind of model predicts worst."""
    worst = comparison.breakdown(comparison.training.names)[0][kind].nlargest(60)
    bars = {"type": "bar", "x": list(map(plain, worst.index)), "y": worst.to_numpy()}
    return figure(
        [bars | {"marker": {"color": KINDS[kind].colour}}], 300,
        xaxis=axis("Worst first", type="category"), yaxis=axis(_error_title(comparison, "RMSE")),
    )  # fmt: skip


def sweeps(cases: Cases, system: System) -> go.Figure:
    """One mix's measured sweeps, a colour a temperature."""
    shown = quantity(MODULUS).unit(system).from_internal
    temperatures = nominal_temperatures(cases["temperature_c"])
    parts = []
    for temperature, colour, symbol in zip(np.unique(temperatures), cycle(PALETTE), cycle(SYMBOLS)):
        rows = temperatures == temperature
        name = quantity("temperature_c").text(temperature, system)
        parts.append(dots(cases["frequency_hz"][rows], shown(cases[MODULUS][rows]), name, colour, 7, symbol))
    x_axis = axis(quantity("frequency_hz").title(), log=True)
    y_axis = axis(quantity(MODULUS).title(system), log=True)
    return figure(parts, xaxis=x_axis, yaxis=y_axis)


def one_mix(comparison: Comparison, name: str, kinds: Sequence[str], system: System) -> go.Figure:
    """A mix's readings and predictions, placed on one curve by the shift function of the mean curve."""
    assert comparison.mean_curve is not None
    rows = np.flatnonzero(comparison.training.names == name)
    cases = comparison.training.cases.take(rows)
    reduced = 10 ** reduced_log_frequency(comparison.mean_curve, cases["temperature_c"], cases["log_frequency"])
    temperatures = nominal_temperatures(cases["temperature_c"])
    order = np.lexsort((reduced, temperatures))
    rows = rows[order]
    reduced = reduced[order]
    # Not every model's isotherms fall on one curve, so a gap lifts the pen between them.
    starts = np.flatnonzero(np.diff(temperatures[order])) + 1
    parts = []
    for kind in kinds:
        predicted = _shown(comparison, comparison.held_out[kind].by_group[rows], system)
        parts.append(_kind_line(np.insert(reduced, starts, np.nan), np.insert(predicted, starts, np.nan), kind))
    measured = dots(reduced, _shown(comparison, comparison.training.target[rows], system), "Measured", GREY, 8)
    y_axis = axis(quantity(MODULUS).title(system), log=True)
    return figure([measured, *parts], 400, xaxis=reduced_frequency_axis(20, system), yaxis=y_axis)


def learning(curve: pd.Series) -> go.Figure:
    """Held-out error against the number of mixes trained on."""
    part = line(curve.index.to_numpy(), curve.to_numpy(), KINDS["curve"].label, BLUE, mode="lines+markers")
    x_axis = axis("Mixes trained on", rangemode="tozero")
    y_axis = axis("Held-out RMSE in log", rangemode="tozero")
    return figure([part], xaxis=x_axis, yaxis=y_axis)


def losses(network: SplitNetwork) -> go.Figure:
    """A network's error on each part of its data as it trains, with the iteration that was kept."""
    iterations = np.arange(len(network.losses))
    parts = [
        line(iterations, each, name, colour)
        for each, name, colour in zip(network.losses.T, PARTS, PALETTE, strict=False)
    ]
    parts.append(dots([network.kept], [network.losses[network.kept, 1]], "Kept", GREY, 10, "diamond"))
    return figure(
        parts, 300, xaxis=axis("Quasi-Newton iteration"), yaxis=axis("Normalised squared error", log=True, dtick=1)
    )
