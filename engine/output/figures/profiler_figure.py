"""The profiler: a small panel for each input.

All the panels lie on one pair of hidden axes. As ten subplots they took a browser 100 ms to redraw.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...glossary import CONDITION, quantity
from ...learning.model import Model, Prediction
from ...learning.predictors.kinds import KINDS
from ...units import System
from ...what_if.profiler import Trace
from ..tables.display import significant
from .theme import GREY, RED, Part, dots, faint, figure, line, plain

# A panel has a unit square of the hidden axes. These are the edges of its plot, which leave room for labels.
_LEFT = 0.22
_RIGHT = 0.95
_BOTTOM = 0.3
_TOP = 0.97
_WIDEST_TICK = 10_000


class _Scale(NamedTuple):
    """From values to a stretch of a hidden axis."""

    low: float
    high: float
    start: float
    end: float
    is_log: bool = False

    def place(self, values: Any) -> Floats:
        """Where values lie on the hidden axis. Those beyond the scale stay at its ends."""
        low, high = self.low, self.high
        if self.is_log:
            low, high, values = math.log10(low), math.log10(high), np.log10(values)
        return self.start + (self.end - self.start) * ((np.asarray(values) - low) / ((high - low) or 1)).clip(0, 1)

    def ticks(self) -> list[float]:
        """Two to four round values."""
        if self.is_log:
            powers = range(math.ceil(np.log10(self.low) - 1e-9), math.floor(np.log10(self.high) + 1e-9) + 1)
            if len(powers) < 2:  # one tick alone would give no scale
                halves = [size * 10.0**power for power in range(powers.start - 1, powers.stop) for size in (1, 3)]
                return [tick for tick in halves if self.low <= tick <= self.high]
            stride = 1 + len(powers) // 4
            return [10.0**power for power in powers[::-stride]]
        least_step = ((self.high - self.low) or 1) / 3.5
        decade = 10 ** math.floor(math.log10(least_step))
        step = next(size * decade for size in (1, 2, 3, 5, 10) if size * decade >= least_step)
        first = math.ceil(self.low / step - 1e-9)
        last = math.floor(self.high / step + 1e-9)
        return [step * count for count in range(first, last + 1)]


class _Layer:
    """Pieces of every panel that share a style, and so can be one trace. NaN lifts the pen between pieces.

    They are kept as arrays, since Plotly copies a list an item at a time.
    """

    def __init__(self) -> None:
        self._points: list[Floats] = []
        self._texts: list[str] = []

    def draw(self, x: Any, y: Any, texts: Sequence[str] = ()) -> None:
        """Add one piece. A single x goes with every y, and the other way about."""
        count = np.broadcast(x, y).size
        piece = np.full((2, count + 1), np.nan)
        piece[0, :count] = x
        piece[1, :count] = y
        self._points.append(piece)
        self._texts += [*(texts or [""] * count), ""]

    @property
    def points(self) -> tuple[Floats, Floats]:
        """Every x, and every y."""
        x, y = np.hstack(self._points).astype(np.float32)
        return x, y

    @property
    def texts(self) -> np.ndarray:
        """A text for each point."""
        return np.array(self._texts)


class _Across(NamedTuple):
    """One input along its panel."""

    x: Floats  # of each value
    current_x: Floats
    ticks: dict[float, str]  # labels, by their x
    names: list[str]  # each value in words


def profiler(model: Model[Any], traces: list[Trace], now: Prediction, system: System) -> go.Figure:
    """A panel for each trace, with `now` marked. The recipe's panels share a scale, so their slopes compare."""
    shown = quantity(model.target).unit(system).from_internal
    columns = 3 if len(traces) <= 9 else 4
    rows = math.ceil(len(traces) / columns)
    conditions = (*CONDITION, "log_frequency") if model.logged else ()  # each of which has a log scale of its own
    least, most = shown(_shared_span([trace for trace in traces if trace.name not in conditions], now))

    layers: dict[str, _Layer] = defaultdict(_Layer)
    for place, trace in enumerate(traces):
        row, column = divmod(place, columns)
        value, low, high = (shown(values) for values in trace.prediction[:3])
        if trace.name in conditions:
            up = _Scale(np.nanmin(low), np.nanmax(high), _BOTTOM - row, _TOP - row, is_log=True)
        else:
            up = _Scale(least, most, _BOTTOM - row, _TOP - row)
        across = _across(trace, column, system)

        is_known = np.isfinite(value)
        outline_x = np.concatenate([across.x[is_known], across.x[is_known][::-1]])
        outline_y = np.concatenate([low[is_known], high[is_known][::-1]])
        layers["band"].draw(outline_x, up.place(outline_y))
        # The whole line is dotted, and a solid one covers it inside the valid region.
        hovers = [f"{name}: {each:,.10g}" for name, each in zip(across.names, significant(value, 3), strict=True)]
        layers["dotted"].draw(across.x, up.place(value), hovers)
        is_outside = trace.prediction.distance > model.region.near_limit
        layers["solid"].draw(across.x, np.where(is_outside, np.nan, up.place(value)))
        layers["now"].draw(across.current_x, up.place(shown(now.value)))

        ticks = up.ticks()
        heights = up.place(ticks)
        for height in heights:
            layers["grid"].draw([column + _LEFT, column + _RIGHT], height)
        layers["left"].draw(column + _LEFT - 0.03, heights, _tick_labels(ticks))
        layers["under"].draw(list(across.ticks), 0.23 - row, list(across.ticks.values()))
        layers["under"].draw(
            column + (_LEFT + _RIGHT) / 2, 0.12 - row, [plain(quantity(trace.name, system).title(system))]
        )

    hidden = {"visible": False, "fixedrange": True}
    only_a_title = {"visible": True, "showticklabels": False, "showgrid": False, "zeroline": False}
    title = {"text": plain(quantity(model.target).title(system)), "standoff": 4}
    return figure(
        _parts(layers, KINDS[model.kind].colour),
        155 * rows,
        showlegend=False,
        margin={"l": 20, "r": 0, "t": 0, "b": 0},
        xaxis=hidden | {"range": [-0.06, columns + 0.05]},
        yaxis=hidden | only_a_title | {"title": title, "range": [1.05 - rows, 1.02]},
    )


def _shared_span(traces: list[Trace], now: Prediction) -> Floats:
    """All of every line, and at least half of every band. The far ends of a band would flatten the lines."""
    levels = [now.value]
    for trace in traces:
        value, low, high, _ = trace.prediction
        is_known = np.isfinite(low + high)
        levels.append(value)
        if is_known.any():
            levels.append(np.median([low[is_known], high[is_known]], axis=1))
    least = np.nanmin(np.concatenate(levels))
    most = np.nanmax(np.concatenate(levels))
    margin = 0.05 * ((most - least) or abs(most))
    return np.array([least - margin, most + margin])


def _tick_labels(ticks: list[float]) -> list[str]:
    """In full where a panel has room for that, since "2k" beside a unit of ksi reads as 2 ksi."""
    if all(abs(tick) < _WIDEST_TICK for tick in ticks):
        return [f"{tick:,g}" for tick in ticks]
    return [f"{tick / 1000:,g}k" if abs(tick) >= 1000 else f"{tick:g}" for tick in ticks]


def _across(trace: Trace, column: int, system: System) -> _Across:
    if trace.name == "binder_grade":
        x = np.linspace(column + _LEFT, column + _RIGHT, len(trace.values))
        labels = [name.removeprefix("PG ").removeprefix("Pen ") for name in trace.values]
        current = x[trace.values.index(trace.current)] if trace.current in trace.values else np.nan
        return _Across(x, np.array(current), {x[at]: labels[at] for at in (1, -2)}, trace.values)
    shown = quantity(trace.name).unit(system).from_internal
    values = shown(trace.values)
    scale = _Scale(values[0], values[-1], column + _LEFT, column + _RIGHT, trace.name == "frequency_hz")
    ticks = dict(zip(scale.place(scale.ticks()).tolist(), _tick_labels(scale.ticks()), strict=True))
    names = [f"{value:,.10g}" for value in significant(values, 3)]
    return _Across(scale.place(values), scale.place(shown(trace.current)), ticks, names)


def _parts(layers: dict[str, _Layer], colour: str) -> list[Part]:
    def words(layer: _Layer, position: str) -> Part:
        return dots(
            *layer.points, "", colour, mode="text", text=layer.texts, textposition=position, textfont={"size": 12}
        )

    grid, band, solid, dotted, now = (layers[name] for name in ("grid", "band", "solid", "dotted", "now"))
    quiet = [
        line(*grid.points, "", faint(GREY, 0.25), width=1),
        line(*band.points, "90% interval of the difference", colour, width=0, fill="toself", fillcolor=faint(colour)),
        line(*solid.points, "Inside or near the valid region", colour, width=2.5),
        dots(*now.points, "This mix", RED, 8),
        words(layers["left"], "middle left"),
        words(layers["under"], "middle center"),
    ]
    hovered = line(*dotted.points, "", colour, "dot", 1.5, text=dotted.texts, hovertemplate="%{text}<extra></extra>")
    return [hovered, *(part | {"hoverinfo": "skip"} for part in quiet)]
