"""Charts for the PCA explorer."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.optimize import isotonic_regression

from ...arrays import Floats
from ...glossary import MODULUS, SHEAR_MODULUS, label, quantity
from ...learning.exploration import Exploration
from ...units import System
from .theme import BLUE, DIVERGING, GREY, PALETTE, RED, Part, axis, dots, faint, figure, line, plain, thinned

_LABEL_GAP = 0.12  # of the furthest score from the centre
_ON_A_LOG_SCALE = (MODULUS, SHEAR_MODULUS, "frequency_hz")


class Visitors(NamedTuple):
    """Mixes that are drawn among the data without being part of them."""

    legend: str
    names: list[str]
    places: Floats  # (mixes, components)


def component_names(count: int) -> list[str]:
    """PC1, PC2 and so on."""
    return [f"PC{number}" for number in range(1, count + 1)]


def _heat_map(values: np.ndarray, across: list[str], down: list[str]) -> go.Figure:
    cells = {
        "type": "heatmap", "z": values, "x": list(map(plain, across)), "y": list(map(plain, down)),
        "zmin": -1, "zmax": 1, "colorscale": DIVERGING, "xgap": 1, "ygap": 1, "texttemplate": "%{z:.2f}",
        "textfont": {"size": 11}, "hovertemplate": "%{y}, %{x}: %{z:.3f}<extra></extra>",
    }  # fmt: skip
    y_axis = axis("", autorange="reversed", type="category", dtick=1)
    return figure(
        [cells], max(320, min(130 + 32 * len(down), 520)), xaxis=axis("", type="category", dtick=1), yaxis=y_axis
    )


def correlation_map(exploration: Exploration, system: System) -> go.Figure:
    """The correlation of each input with each other."""
    names = [label(name, system) for name in exploration.components.used]
    return _heat_map(exploration.correlation.to_numpy(), names, names)


def loadings_map(exploration: Exploration, system: System) -> go.Figure:
    """The correlation of each input with each component that is kept."""
    pca = exploration.components.pca
    names = [label(name, system) for name in exploration.components.used]
    return _heat_map(pca.loadings, component_names(pca.count), names)


def scree(exploration: Exploration) -> go.Figure:
    """Each component's share of the variance, and their running total."""
    pca = exploration.components.pca
    numbers = np.arange(1, len(pca.shares) + 1)
    bars = [
        {"type": "bar", "x": numbers[part], "y": 100 * pca.shares[part], "name": name, "marker": {"color": colour}}
        for name, colour, part in (("Kept", BLUE, numbers <= pca.count), ("Dropped", GREY, numbers > pca.count))
    ]
    running = line(numbers, 100 * pca.shares.cumsum(), "Cumulative", RED, mode="lines+markers")
    y_axis = axis("Share of the variance (%)", range=[0, 103], hoverformat=".1f")
    return figure([*bars, running], xaxis=axis("Component", dtick=1), yaxis=y_axis, barmode="overlay")


def scores(
    exploration: Exploration, components: list[int], colour_by: str, visitors: Sequence[Visitors], system: System
) -> go.Figure:
    """Two or three components, numbered from 0, with the enclosing ellipsoid's shadow on them."""
    points = _points(exploration, components, colour_by, visitors, system)
    axes = _axes(exploration, components)
    surface = _shadow_surface(exploration, components)
    if len(components) == 2:
        outline = line(surface[0, 0], surface[1, 0], "Enclosing ellipsoid", GREY, fill="toself", hoverinfo="skip")
        return figure([outline | {"fillcolor": faint(GREY, 0.08)}, *points], 400, **axes)
    skin = {
        "type": "surface", "name": "Enclosing ellipsoid", "opacity": 0.15, "showscale": False, "hoverinfo": "skip",
        "colorscale": [[0, GREY], [1, GREY]], **dict(zip("xyz", surface, strict=True)),
    }  # fmt: skip
    return figure([*points, skin], 480, scene=axes | {"aspectmode": "cube"}, uirevision="camera")


def biplot(
    exploration: Exploration, components: list[int], colour_by: str, visitors: Sequence[Visitors], system: System
) -> go.Figure:
    """Two components' scores, with an arrow for each input that points the way in which it rises."""
    loadings = exploration.components.pca.loadings[:, components]
    reach = np.abs(exploration.scores[:, components]).max(axis=0)
    tips = loadings * reach  # a correlation of 1 reaches the edge
    label_heights = _kept_apart(tips, float(_LABEL_GAP * reach[1]))
    notes: list[Part] = []
    for name, (x, y), height in zip(exploration.components.used, tips.tolist(), label_heights.tolist(), strict=True):
        to_tip = {"x": x, "y": y, "axref": "x", "ayref": "y"}
        notes.append(to_tip | {"ax": 0, "ay": 0, "text": "", "arrowhead": 2, "arrowcolor": GREY, "arrowwidth": 1.5})
        # The labels stand clear of the points, each with a thin line to its arrow.
        at_side = {"ax": float(np.copysign(1.15 * reach[0], x)), "ay": height, "xanchor": "right" if x < 0 else "left"}
        notes.append(
            to_tip | at_side | {"text": plain(label(name, system)), "arrowcolor": faint(GREY, 0.3), "arrowwidth": 1}
        )
    points = _points(exploration, components, colour_by, visitors, system)
    return figure(points, 400, annotations=notes, **_axes(exploration, components))


def _kept_apart(tips: Floats, gap: float) -> Floats:
    """A height for each label: the nearest to its arrow's tip that keeps those on one side `gap` apart."""
    heights = tips[:, 1].copy()
    for is_on_side in (tips[:, 0] >= 0, tips[:, 0] < 0):
        upward = np.flatnonzero(is_on_side)[np.argsort(heights[is_on_side])]
        room_below = gap * np.arange(len(upward))
        heights[upward] = isotonic_regression(heights[upward] - room_below).x + room_below
    return heights


def _axes(exploration: Exploration, components: list[int]) -> Part:
    shares = exploration.components.pca.shares
    return {
        f"{coordinate}axis": {"title": {"text": f"PC{number + 1} ({100 * shares[number]:.0f}%)"}}
        for coordinate, number in zip("xyz", components, strict=False)
    }


def _points(
    exploration: Exploration, components: list[int], colour_by: str, visitors: Sequence[Visitors], system: System
) -> list[Part]:
    """The data's rows, and then the visitors. Each point carries its mix's name, for a hover or a click."""
    is_3d = len(components) == 3
    size = 3 if is_3d else 6

    def named(legend: str, names: Sequence[str], places: Floats, marker: Part) -> Part:
        part = dots(None, None, legend, None, showlegend=bool(legend), hovertemplate="%{text}<extra></extra>")
        part |= dict(zip("xyz", places[:, components].T, strict=False))
        part |= {"text": list(map(plain, names)), "customdata": list(names), "marker": marker}
        if not is_3d:  # a click on one point would otherwise fade the rest, and the visitors out of sight
            part["unselected"] = {"marker": {"opacity": 1}}
        return part | {"type": "scatter3d" if is_3d else "scatter"}

    rows = thinned(len(exploration.scores))
    table = exploration.rows.iloc[rows]
    parts = [
        named(legend, table["mix_id"][members].tolist(), exploration.scores[rows][members], marker | {"size": size})
        for legend, members, marker in _colour_groups(table[colour_by], colour_by, system)
    ]
    for group, symbol in zip(visitors, ("x", "square-open"), strict=False):
        marker = {"color": RED, "size": 2 * size, "symbol": symbol}
        parts.append(named(group.legend, group.names, group.places, marker))
    return parts


def _shadow_surface(exploration: Exploration, components: list[int]) -> np.ndarray:
    """(components, latitudes, longitudes): a unit sphere stretched onto the shadow. In 2D it is the equator alone."""
    shadow = exploration.ellipsoid.shadow(components)
    from_pole = np.linspace(0, np.pi, 25) if len(components) == 3 else np.pi / 2
    around, down = np.meshgrid(np.linspace(0, 2 * np.pi, 61), from_pole)
    sphere = np.stack([np.sin(down) * np.cos(around), np.sin(down) * np.sin(around), np.cos(down)], axis=-1)
    return np.moveaxis(shadow.centre + sphere[..., : len(components)] @ shadow.axes.T, -1, 0)


def _colour_groups(values: pd.Series, name: str, system: System) -> list[tuple[str, np.ndarray, Part]]:
    """A colour scale for numbers. For text, a legend entry each, or past a legend's worth, colours that repeat."""
    everything = np.ones(len(values), dtype=bool)
    if values.dtype.kind == "f":
        declared = quantity(name, system)
        bar = {"title": {"text": plain(declared.title(system)), "side": "right"}, "thickness": 14}
        shown = declared.unit(system).from_internal(values.to_numpy())
        if name in _ON_A_LOG_SCALE:
            shown = np.log10(np.where(shown > 0, shown, np.nan))
            ticks = np.outer(10.0 ** np.arange(-6, 8), [1, 3]).ravel()  # the bar shows those within its range
            bar |= {"tickvals": np.log10(ticks), "ticktext": [f"{tick:,.10g}" for tick in ticks]}
        return [("", everything, {"color": shown, "colorscale": "Viridis", "colorbar": bar})]
    codes, groups = pd.factorize(values.fillna("Empty"), sort=True)
    if len(groups) > 2 * len(PALETTE):
        return [("", everything, {"color": [PALETTE[code % len(PALETTE)] for code in codes]})]
    return [
        (group, codes == code, {"color": colour, "symbol": "circle" if code < len(PALETTE) else "diamond"})
        for (code, group), colour in zip(enumerate(groups), cycle(PALETTE))
    ]
