"""Cracking and rutting against binder content and against each other, and raw curves with their constructions."""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...asphalt.specifications.specification import Limit
from ...glossary import quantity
from ...lab.performance.hamburg import Line, Rutting
from ...lab.performance.ideal_ct import SHARES_OF_PEAK, Cracking
from ...lab.performance.limits import PASSES, RUT_DEPTH
from ...lab.performance.series import BINDER, Series
from ...lab.performance.window import Window
from ...units import System
from ..text.performance_statements import content_text
from .theme import BLUE, GREY, PALETTE, RED, Part, axis, dots, faint, figure, line

_ORANGE, _GREEN = PALETTE[1], PALETTE[2]
_HEIGHT = 290
_HEADROOM = 1.12
_MOST_READINGS = 600
_LEGEND = {"orientation": "h", "y": 1.01, "yanchor": "bottom", "x": 0, "font": {"size": 11}}


def against_binder(
    series: Series, limit: Limit | None, window: Window, optimum_pct: float | None, system: System
) -> go.Figure:
    """One result's specimens and means, with its limit, the window and the volumetric optimum."""
    values, means = (_shown(series.name, each, system) for each in (series.values, series.means))
    bounds = _bounds(limit, system)
    bottom, top = _extent(np.append(values, bounds))
    ends = [*series.contents, *(end for span in window.spans for end in span[:2]), *filter(None, [optimum_pct])]
    left, right = min(ends) - 0.15, max(ends) + 0.15
    traces = [
        _area(span.low, span.high, bottom, top, "Window", showlegend=span is window.spans[0]) for span in window.spans
    ]
    traces += [
        line([left, right], [bound, bound], "Limit", RED, "dash", showlegend=bound == bounds[0]) for bound in bounds
    ]
    if optimum_pct:
        traces.append(line([optimum_pct] * 2, [bottom, top], "Optimum", GREY, "dot"))
    traces.append(dots(series.binder_pct, values, "Specimen", faint(BLUE, 0.55), showlegend=False))
    traces.append(
        line(series.contents, means, "Mean", BLUE, mode="lines+markers", marker={"size": 9, "symbol": "diamond"})
    )
    if len(stopped := series.binder_pct[np.isinf(series.values)]):
        traces.append(dots(stopped, [bounds[-1]] * len(stopped), "Ended early", RED, 11, "triangle-up"))
    return figure(
        traces,
        _HEIGHT,
        legend=_LEGEND,
        xaxis=axis(quantity(BINDER).title(), range=[left, right]),
        yaxis=axis(quantity(series.name).title(system), range=[bottom, top]),
    )


def against_each_other(across: Series, upward: Series, limits: dict[str, Limit], system: System) -> go.Figure:
    """Two results at each binder content at which both are known, with the corner in which both pass."""
    contents = np.union1d(across.contents, upward.contents)
    x, y = (_shown(each.name, np.array(list(map(each.at, contents))), system) for each in (across, upward))
    x_bounds, y_bounds = (_bounds(limits.get(each.name), system) for each in (across, upward))
    x_range, y_range = _extent(np.append(x, x_bounds)), _extent(np.append(y, y_bounds))
    left, right = _passing(limits.get(across.name), x_range, system)
    bottom, top = _passing(limits.get(upward.name), y_range, system)
    limit_lines = [([bound] * 2, y_range) for bound in x_bounds] + [(x_range, [bound] * 2) for bound in y_bounds]
    names = [content_text(content) for content in contents]
    traces = [
        _area(left, right, bottom, top, "Both pass"),
        *(line(*ends, "Limit", RED, "dash", showlegend=not number) for number, ends in enumerate(limit_lines)),
        line(x, y, "Mean, by binder content", BLUE, mode="lines+markers+text", text=names, textposition="bottom right"),
    ]
    return figure(
        traces,
        _HEIGHT + 30,
        legend=_LEGEND,
        xaxis=axis(quantity(across.name).title(system), range=x_range),
        yaxis=axis(quantity(upward.name).title(system), range=y_range),
    )


def cracking_chart(curve: Cracking, replicates: list[Cracking], system: System) -> go.Figure:
    """An IDEAL-CT curve with its area, its peak, and the slope through 75% of the peak, among its replicates."""

    def shown(travel: Floats, load: Floats) -> tuple[Floats, Floats]:
        return _thinned(_shown("displacement_mm", travel, system)), _thinned(_shown("load_kn", load, system))

    traces = _in_the_background([shown(each.displacement_mm, each.load_kn) for each in replicates])
    readings = shown(curve.displacement_mm, curve.load_kn)
    traces.append(line(*readings, "Readings", BLUE, fill="tozeroy", fillcolor=faint(BLUE, 0.12)))
    if not math.isnan(curve.peak_kn):
        traces.append(dots(*shown(np.array([curve.peak_mm]), np.array([curve.peak_kn])), "Peak", RED, 10, "diamond"))
    if not math.isnan(curve.ct_index):
        falls, loads = np.array(curve.falls_mm), curve.peak_kn * np.array(SHARES_OF_PEAK)
        reach = 2 * (falls[-1] - falls[0]) * np.array([-0.6, 1])
        secant = shown(falls[0] + reach * 1.2, loads[0] - curve.slope * reach * 1.2)
        traces += [
            line(*secant, "Slope m75", _ORANGE, "dash"),
            line(*shown(falls[[1, 1]], np.array([0, loads[1]])), "l75", _GREEN, "dot"),
            dots(*shown(falls, loads), "85, 75 and 65% of the peak", _ORANGE, 8),
        ]
    x_title, y_title = (quantity(name).title(system) for name in ("displacement_mm", "load_kn"))
    return figure(traces, 340, legend=_LEGEND, xaxis=axis(x_title), yaxis=axis(y_title, rangemode="tozero"))


def rutting_chart(curve: Rutting, replicates: list[Rutting], limit: Limit | None, system: System) -> go.Figure:
    """A Hamburg curve with its creep and stripping lines, among its replicates. The rut grows downward."""

    def shown(passes: Floats, rut_mm: Floats) -> tuple[Floats, Floats]:
        return _thinned(passes), _thinned(_shown(RUT_DEPTH, rut_mm, system))

    def drawn(straight: Line, start: float) -> tuple[Floats, Floats]:
        passes = np.array([start, curve.last_pass])
        return shown(passes, np.asarray(straight.at(passes)))

    traces = _in_the_background([shown(each.passes, each.rut_mm) for each in replicates])
    traces += [line([0, curve.last_pass], [bound] * 2, "Limit", RED, "dash") for bound in _bounds(limit, system)]
    traces.append(line(*shown(curve.passes, curve.rut_mm), "Readings", BLUE))
    if curve.creep:
        traces.append(line(*drawn(curve.creep, 0), "Creep line", _GREEN, "dot"))
    if curve.creep and curve.stripping:
        point = np.array([curve.sip_passes])
        traces.append(line(*drawn(curve.stripping, 0.9 * curve.sip_passes), "Stripping line", _ORANGE, "dashdot"))
        traces.append(dots(*shown(point, np.asarray(curve.creep.at(point))), "Inflection point", RED, 10, "diamond"))
    rut_axis = axis(quantity(RUT_DEPTH).title(system), autorange="reversed", rangemode="tozero")
    return figure(traces, 340, legend=_LEGEND, xaxis=axis(quantity(PASSES).title(), tickformat=","), yaxis=rut_axis)


def _in_the_background(curves: list[tuple[Floats, Floats]]) -> list[Part]:
    return [
        line(*curve, "Other replicates", GREY, width=1, showlegend=not number, legendgroup="others")
        for number, curve in enumerate(curves)
    ]


def _shown(name: str, values: Floats, system: System) -> Floats:
    """In the system's unit, with a gap for a test that ended early."""
    return np.where(np.isfinite(values), quantity(name).unit(system).from_internal(values), np.nan)


def _bounds(limit: Limit | None, system: System) -> list[float]:
    ends = _shown(limit.rule, np.array([limit.low, limit.high]), system) if limit else np.zeros(0)
    return [float(end) for end in ends if math.isfinite(end)]


def _passing(limit: Limit | None, whole: list[float], system: System) -> list[float]:
    """The part of an axis that is within a limit."""
    if limit is None:
        return whole
    low, high = quantity(limit.rule).unit(system).from_internal(np.array([limit.low, limit.high]))
    return [max(low, whole[0]), min(high, whole[1])]


def _extent(values: Floats) -> list[float]:
    known = values[np.isfinite(values)]
    return [_HEADROOM * float(known.min(initial=0)), _HEADROOM * float(known.max(initial=0)) or 1.0]


def _area(left: float, right: float, bottom: float, top: float, name: str, **more: Any) -> Part:
    outline = [left, left, right, right, left], [bottom, top, top, bottom, bottom]
    width = 3 if left == right else 0  # a window of one binder content is a line
    return line(*outline, name, _GREEN, width=width, fill="toself", fillcolor=faint(_GREEN), hoverinfo="skip", **more)


def _thinned(values: Floats) -> Floats:
    return values[np.unique(np.linspace(0, len(values) - 1, _MOST_READINGS).round().astype(int))]
