"""The profiler: a small panel for each input.

All the panels lie on one pair of hidden axes. As ten subplots they took a browser 100 ms to redraw.
"""

import math
from collections import defaultdict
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


class _Scale(NamedTuple):
    """From values to a stretch of a hidden axis."""

    low: float
    high: float
    start: float
    end: float
    is_log: bool = False

    def place(self, values: Any) -> Floats:
        low, high, values = (
            np.log10(each) if self.is_log else np.asarray(each) for each in (self.low, self.high, values)
        )
        return self.start + (self.end - self.start) * np.clip((values - low) / ((high - low) or 1), 0, 1)

    def ticks(self) -> list[float]:
        """Two to four round values."""
        if self.is_log:
            powers = range(math.ceil(np.log10(self.low) - 1e-9), math.floor(np.log10(self.high) + 1e-9) + 1)
            return [10.0**power for power in powers[:: -1 - len(powers) // 4]]
        span = (self.high - self.low) or 1
        step = next(
            step for size in (1, 2, 5, 10) if (step := size * 10 ** math.floor(math.log10(span / 3.2))) >= span / 3.2
        )
        return [
            step * count for count in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        ]


def _short(value: float) -> str:
    return f"{value / 1000:g}k" if abs(value) >= 1000 else f"{value:g}"


def profiler(model: Model[Any], traces: list[Trace], now: Prediction, system: System) -> go.Figure:
    """The recipe's panels share one scale, so that their slopes can be compared."""
    target, columns = quantity(model.target), 3 if len(traces) <= 9 else 4
    shown, rows = target.unit(system).from_internal, math.ceil(len(traces) / columns)
    loads = (*CONDITION, "log_frequency") if model.logged else ()
    levels = shown(
        np.concatenate([now.low, now.high, *(each.prediction.value for each in traces if each.name not in loads)])
    )
    least, most = np.nanmin(levels), np.nanmax(levels)
    layers: dict[str, tuple[list[Any], list[Any], list[str]]] = defaultdict(lambda: ([], [], []))

    def draw(layer: str, x: Any, y: Any, texts: Any = ()) -> None:
        xs, ys = np.round(np.broadcast_arrays(x, y), 3).reshape(2, -1).tolist()
        layers[layer][0].extend([*xs, None])
        layers[layer][1].extend([*ys, None])
        layers[layer][2].extend([*(texts or [""] * len(xs)), ""])

    for place, trace in enumerate(traces):
        row, column = divmod(place, columns)
        middle, low, high = (shown(values) for values in trace.prediction[:3])
        ends = (np.nanmin(low), np.nanmax(high)) if trace.name in loads else (least, most + 0.05 * (most - least))
        up = _Scale(*ends, 0.36 - row, 0.97 - row, trace.name in loads)
        x, current, ticks, names = _across(trace, column, system)
        known, is_outside = np.isfinite(middle), trace.prediction.distance > model.region.near_limit
        draw(
            "band",
            np.concatenate([x[known], x[known][::-1]]),
            up.place(np.concatenate([low[known], high[known][::-1]])),
        )
        draw(
            "dotted",
            x,
            up.place(middle),
            [f"{name}: {value:,.10g}" for name, value in zip(names, significant(middle, 3), strict=True)],
        )
        draw("solid", x, np.where(is_outside, np.nan, up.place(middle)))
        draw("now", current, up.place(shown(now.value)))
        for tick in up.ticks():
            draw("grid", [column + 0.2, column + 0.95], up.place(tick))
        draw("left", column + 0.18, up.place(up.ticks()), list(map(_short, up.ticks())))
        draw("under", list(ticks), 0.28 - row, list(ticks.values()))
        draw("under", column + 0.55, 0.15 - row, [plain(quantity(trace.name, system).title(system))])
    hidden = {"visible": False, "fixedrange": True}
    return figure(
        _parts(layers, KINDS[model.kind].colour), 135 * rows, showlegend=False, margin=dict.fromkeys("lrtb", 0),
        xaxis=hidden | {"range": [0, columns + 0.05]}, yaxis=hidden | {"range": [1.05 - rows, 1.02]},
    )  # fmt: skip


def _across(trace: Trace, column: int, system: System) -> tuple[Floats, Floats, dict[float, str], list[str]]:
    """Where each value and the current one lie, the tick labels by their places, and each value in words."""
    if trace.name == "binder_grade":
        x = np.linspace(column + 0.2, column + 0.95, len(trace.values))
        labels = [name.removeprefix("PG ").removeprefix("Pen ") for name in trace.values]
        current = x[trace.values.index(trace.current)] if trace.current in trace.values else np.nan
        return x, np.array(current), {x[at]: labels[at] for at in (1, -2)}, trace.values
    shown = quantity(trace.name).unit(system).from_internal
    values = shown(trace.values)
    scale = _Scale(values[0], values[-1], column + 0.2, column + 0.95, trace.name == "frequency_hz")
    ticks = {float(scale.place(tick)): _short(tick) for tick in scale.ticks()}
    return scale.place(values), scale.place(shown(trace.current)), ticks, [f"{value:.3g}" for value in values]


def _parts(layers: dict[str, tuple[list[Any], list[Any], list[str]]], colour: str) -> list[Part]:
    def words(layer: str, position: str) -> Part:
        x, y, texts = layers[layer]
        return dots(x, y, "", colour, mode="text", text=texts, textposition=position, textfont={"size": 11})

    quiet = [
        line(*layers["grid"][:2], "", faint(GREY, 0.25), width=1),
        line(*layers["band"][:2], "90% interval", colour, width=0, fill="toself", fillcolor=faint(colour)),
        line(*layers["solid"][:2], "Inside or near the valid region", colour, width=2.5),
        dots(*layers["now"][:2], "This mix", RED, 8),
        words("left", "middle left"),
        words("under", "middle center"),
    ]
    hovered = line(
        *layers["dotted"][:2], "", colour, "dot", 1.5, text=layers["dotted"][2], hovertemplate="%{text}<extra></extra>"
    )
    return [hovered, *(part | {"hoverinfo": "skip"} for part in quiet)]
