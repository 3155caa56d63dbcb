"""The profiler, and a mix's predicted master curve."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..asphalt.mix import Cases
from ..design.profiler import Trace, master_curve_loads, reduced_frequency
from ..design.scenario import Scenario
from ..glossary import CONDITION, MODULUS, quantity
from ..learning.kinds import KINDS
from ..learning.model import Model, Prediction
from ..units import System
from .theme import DASHES, GREY, RED, Part, axis, band, dots, figure, line, plain, reduced_frequency_axis

_HOVER = "%{x}: %{y:,.3r}<extra></extra>"


def profiler(model: Model[Any], traces: list[Trace], now: Prediction, system: System) -> go.Figure:
    """A panel an input. The recipe's panels share one scale, so that their slopes can be compared."""
    shown, colour = quantity(model.target).unit(system).from_internal, KINDS[model.kind].colour
    columns = 3 if len(traces) <= 9 else 4
    rows = math.ceil(len(traces) / columns)
    loads = (*CONDITION, "log_frequency") if model.logged else ()
    levels = np.concatenate(
        [now.low, now.high, *(trace.prediction.value for trace in traces if trace.name not in loads)]
    )
    least, most = shown(np.nanmin(levels)), shown(np.nanmax(levels))
    reach = [least - 0.08 * (most - least), most + 0.08 * (most - least)]
    parts: list[Part] = []
    layout: Part = {}
    for place, trace in enumerate(traces):
        declared, number = quantity(trace.name, system), str(place + 1) if place else ""
        on = {"xaxis": f"x{number}", "yaxis": f"y{number}", "hovertemplate": _HOVER}
        x, current, x_axis = _profiler_axis(trace, system)
        middle, low, high = (shown(values) for values in trace.prediction[:3])
        outside = trace.prediction.distance > model.region.near_limit
        parts += [
            band(x, low, high, colour, xaxis=on["xaxis"], yaxis=on["yaxis"]),
            line(x, middle, declared.label, colour, "dot", 1.5, **on),
            line(x, np.where(outside, np.nan, middle), declared.label, colour, width=2.5, **on),
            dots([current], shown(now.value), "This mix", RED, 8, **on),
        ]
        row, column = divmod(place, columns)
        is_load = trace.name in loads
        left, top = column / columns, 1 - row / rows
        layout[f"xaxis{number}"] = x_axis | {
            "title": {"text": plain(declared.title(system)), "font": {"size": 12}, "standoff": 2},
            "domain": [left + 0.065, left + 1 / columns - 0.012],
            "anchor": on["yaxis"], "fixedrange": True, "zeroline": False, "tickfont": {"size": 11},
        }  # fmt: skip
        scale = {"type": "log", "dtick": 1} if is_load else {"range": reach, "nticks": 5}
        layout[f"yaxis{number}"] = scale | {
            "domain": [top - 0.64 / rows, top], "anchor": on["xaxis"], "fixedrange": True,
            "tickformat": "~s" if most > 2000 else "~r", "tickfont": {"size": 11}, "zeroline": False,
        }  # fmt: skip
    return figure(parts, 135 * rows, showlegend=False, margin={"l": 0, "r": 5, "t": 5, "b": 0}, **layout)


def _profiler_axis(trace: Trace, system: System) -> tuple[np.ndarray, float | None, Part]:
    if trace.name == "binder_grade":
        places = np.arange(len(trace.values), dtype=float)
        current = trace.values.index(trace.current) if trace.current in trace.values else None
        ticks = [name.removeprefix("PG ").removeprefix("Pen ") for name in trace.values]
        return places, current, {"tickvals": places[::2], "ticktext": ticks[::2], "tickangle": 0}
    shown = quantity(trace.name).unit(system).from_internal
    scale = {"type": "log", "dtick": 2, "tickformat": "~r"} if trace.name == "frequency_hz" else {"nticks": 5}
    return shown(trace.values), shown(trace.current), scale


def master_curve(
    model: Model[Any],
    scenario: Scenario,
    equations: list[Model[Any]],
    pinned: Mapping[str, tuple[Model[Any], Scenario]],
    system: System,
) -> go.Figure:
    """Every curve is drawn at the same loads, which the model's own shift function places along the axis."""
    shown, colour = quantity(MODULUS).unit(system).from_internal, KINDS[model.kind].colour
    reduced, cases = master_curve_loads(model, scenario)
    middle, low, high = (shown(values) for values in model.predict(cases)[:3])
    parts = [band(reduced, low, high, colour, showlegend=False), line(reduced, middle, "This mix", colour, width=3)]
    for equation in equations:
        kind = KINDS[equation.kind]
        parts.append(line(reduced, shown(10 ** equation.fitted(cases)), kind.label, kind.colour, width=1.2))
    for (name, (its_model, other)), dash in zip(pinned.items(), DASHES, strict=False):
        there = other.case.at(cases["temperature_c"], cases["frequency_hz"])
        parts.append(line(reduced, shown(10 ** its_model.fitted(there)), name, GREY, dash))

    def marked(at: Cases, moduli: np.ndarray, name: str, **style: Any) -> Part:
        return dots(reduced_frequency(model, at), shown(moduli), name, RED, **style)

    if scenario.test:
        parts.append(marked(scenario.test.cases, scenario.test.cases[MODULUS], "Measured", symbol="diamond-open"))
    parts.append(marked(scenario.case, 10 ** model.fitted(scenario.case), "This load", size=9, showlegend=False))
    return figure(
        parts, 405,
        xaxis=reduced_frequency_axis(20, system),
        yaxis=axis(quantity(MODULUS).title(system), log=True),
        legend={"x": 1, "xanchor": "right", "y": 0.02, "yanchor": "bottom", "font": {"size": 11}},
    )  # fmt: skip
