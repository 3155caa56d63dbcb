"""One look for every chart. Colours of text and grid are left to the page, so that light and dark both work."""

import html
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...glossary import quantity
from ...units import System

Part = dict[str, Any]  # a trace, an axis or a layout, in Plotly's own schema

# Okabe and Ito's colours, which stay apart for colour-blind readers
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#999933", "#AA4499")
BLUE = PALETTE[0]
GREY = "#888888"
RED = PALETTE[5]
DASHES = ("dash", "dot", "dashdot", "longdash", "longdashdot")
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x")
DIVERGING = [[0, "#0072B2"], [0.5, "#F4F4F4"], [1, "#D55E00"]]
MOST_POINTS = 3000  # more than this add nothing to a scatter plot but weight
LOWER_RIGHT = {"x": 1, "xanchor": "right", "y": 0.02, "yanchor": "bottom", "font": {"size": 11}}  # for a legend

_TEMPLATE = {"layout": {"colorway": PALETTE, "hoverlabel": {"namelength": -1}}}


def figure(traces: list[Part], height: int = 380, **layout: Any) -> go.Figure:
    """A chart in the common look. Plotly's validation takes longer than the rest of a page, so the tests do it."""
    common = {
        "template": _TEMPLATE,
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "legend": {"orientation": "h", "y": 1.01, "yanchor": "bottom", "x": 0},
        "hovermode": "closest",
    }
    return go.Figure({"data": traces, "layout": common | layout}, _validate=False)


def plain(text: object) -> str:
    """Text that stays text, though Plotly reads a little HTML in its labels."""
    return html.escape(str(text), quote=False)


def axis(title: str, log: bool = False, **more: Any) -> Part:
    """An axis with a title. `more` is in Plotly's own terms."""
    scale = {"type": "log", "dtick": "D2", "tickformat": ",~r"} if log else {}
    return {"title": {"text": plain(title)}, "zeroline": False, "automargin": True} | scale | more


def reduced_frequency_axis(reference_c: float, system: System) -> Part:
    """The horizontal axis of a master curve."""
    reference = quantity("temperature_c").text(reference_c, system).replace(".0", "")
    return axis(f"Reduced frequency at {reference} (Hz)", type="log", dtick=2, exponentformat="power")


def line(x: Any, y: Any, name: str, colour: str, dash: str = "solid", width: float = 2, **more: Any) -> Part:
    """A line trace. `more` is in Plotly's own terms."""
    style = {"color": colour, "dash": dash, "width": width}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": plain(name), "line": style} | more


def dots(x: Any, y: Any, name: str, colour: Any, size: float = 6, symbol: str = "circle", **more: Any) -> Part:
    """A trace of markers. `more` is in Plotly's own terms."""
    style = {"color": colour, "size": size, "symbol": symbol}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "name": plain(name), "marker": style} | more


def band(x: Any, low: Floats, high: Floats, colour: str, name: str = "90% interval", **more: Any) -> Part:
    """A faint area between `low` and `high`, over the points at which both are known."""
    known = np.isfinite(low + high)
    outline = np.concatenate([x[known], x[known][::-1]]), np.concatenate([low[known], high[known][::-1]])
    return line(*outline, name, colour, width=0, fill="toself", fillcolor=faint(colour), hoverinfo="skip", **more)


def faint(colour: str, opacity: float = 0.18) -> str:
    """A colour given as #RRGGBB, made translucent."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def thinned(count: int) -> np.ndarray:
    """The rows to plot: all of them, or a fixed random sample."""
    return np.sort(np.random.default_rng(0).permutation(count)[:MOST_POINTS])
