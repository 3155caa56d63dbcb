"""The standard plots of a mix design: each property against binder content."""

import math

import numpy as np
import plotly.graph_objects as go

from ...asphalt.specifications.specification import Limit
from ...glossary import quantity
from ...lab.volumetric.binder_design import BinderDesign
from ...lab.volumetric.series import Properties
from ...units import System
from .theme import BLUE, PALETTE, RED, Part, axis, dots, faint, figure, line

_PLOTTED = (
    "va_pct", "vma_pct", "vfa_pct", "gmb", "stability_kn", "flow_mm", "gmm_nini_pct", "dust_ratio", "vca_ratio",
)  # fmt: skip
_ALWAYS = ("va_pct", "vma_pct", "vfa_pct", "gmb", "stability_kn", "flow_mm", "vca_ratio")  # the rest, where limited
_SHORT_TITLES = {"vca_ratio": "VCA ratio"}
_COLUMNS = 3
_ROW_HEIGHT = 205
_GREEN = PALETTE[2]
_MARGIN = 0.12  # of an axis's span, on each side


def plotted(design: BinderDesign) -> list[str]:
    """The properties that have a plot."""
    limited = {limit.rule for limit in design.limits}
    return [name for name in _PLOTTED if len(design.series.tested(name)) and (name in _ALWAYS or name in limited)]


def series_plots(design: BinderDesign, chosen: Properties | None, chosen_name: str, system: System) -> go.Figure:
    """The specimens, their means, the limits, and the mix at the chosen binder content."""
    names = plotted(design)
    limits = {limit.rule: limit for limit in design.limits}
    contents = [*design.series.tested("va_pct").index, *([chosen.get("pb_pct")] if chosen else [])]
    across = _span(np.array(contents), least=1.0)
    traces = []
    layout = {}
    shapes = []
    in_legend = set()
    for number, name in enumerate(names, 1):
        suffix = str(number) if number > 1 else ""
        declared = quantity(name, system)
        limit = limits.get(name, Limit(name))
        panel, up = _panel(design, name, limit, chosen, chosen_name, across, system)
        for trace in panel:
            legend = {"legendgroup": trace["name"], "showlegend": trace["name"] not in in_legend}
            in_legend.add(trace["name"])
            traces.append(trace | legend | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"})
        shapes += _outside(limit, up, suffix, system)
        layout[f"xaxis{suffix}"] = axis(quantity("pb_pct").title(), range=across, automargin=False)
        layout[f"yaxis{suffix}"] = axis(_SHORT_TITLES.get(name, declared.title(system)), range=up, automargin=False)
    for each in layout.values():
        each["title"] |= {"standoff": 6, "font": {"size": 12}}
    columns = 2 if len(names) == 4 else _COLUMNS
    rows = math.ceil(len(names) / columns)
    grid = {"rows": rows, "columns": columns, "pattern": "independent", "xgap": 0.24, "ygap": 0.3}
    margin = {"l": 55, "r": 10, "t": 35, "b": 45}
    return figure(traces, rows * _ROW_HEIGHT + 40, grid=grid, shapes=shapes, margin=margin, **layout)


def _panel(
    design: BinderDesign,
    name: str,
    limit: Limit,
    chosen: Properties | None,
    chosen_name: str,
    across: list[float],
    system: System,
) -> tuple[list[Part], list[float]]:
    """One plot's traces, and the range of its vertical axis."""
    declared = quantity(name, system)
    shown = declared.unit(system).from_internal
    specimens = design.series.specimens.dropna(subset=[name, "pb_pct"])
    means = design.series.tested(name)
    values = shown(specimens[name].to_numpy())
    bounds = [shown(bound) for bound in (limit.low, limit.high) if math.isfinite(bound)]
    at_chosen = shown(chosen.get(name)) if chosen else math.nan
    up = _span(np.array([*values, *bounds, at_chosen]), least=4 * declared.precision / declared.unit(system).scale)
    labels = [declared.text(value, system) for value in specimens[name]]
    hover = {"hovertemplate": "%{text} at %{x}% binder"}
    traces = [
        dots(specimens["pb_pct"].to_numpy(), values, "Specimens", BLUE, 7, "circle-open", text=labels, **hover),
        line(means.index.to_numpy(), shown(means.to_numpy()), "Means", BLUE, hoverinfo="skip"),
        *(line(across, [bound, bound], "Limit", RED, "dash", 1.5, hoverinfo="skip") for bound in bounds),
    ]
    if chosen and not math.isnan(at_chosen):
        pb_pct = chosen.get("pb_pct")
        symbol = "diamond-open" if name in chosen.estimated else "diamond"
        text = f"{declared.text(chosen.get(name), system)} at {quantity('pb_pct').text(pb_pct)} binder"
        traces += [
            dots([pb_pct], [at_chosen], chosen_name, _GREEN, 11, symbol, text=[text], hovertemplate="%{text}"),
            line([pb_pct, pb_pct], up, chosen_name, _GREEN, "dot", 1.5, hoverinfo="skip"),
        ]
    return traces, up


def _outside(limit: Limit, up: list[float], suffix: str, system: System) -> list[Part]:
    """Shading over the values that fail."""
    shown = quantity(limit.rule).unit(system).from_internal
    style = {"type": "rect", "layer": "below", "line": {"width": 0}, "fillcolor": faint(RED, 0.08)}
    place = {"xref": f"x{suffix} domain", "x0": 0, "x1": 1, "yref": f"y{suffix}"}
    sides = zip((limit.low, limit.high), up, strict=True)
    return [style | place | {"y0": shown(bound), "y1": edge} for bound, edge in sides if math.isfinite(bound)]


def _span(values: np.ndarray, least: float) -> list[float]:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    half = max(high - low, least) * (0.5 + _MARGIN)
    return [(low + high) / 2 - half, (low + high) / 2 + half]
