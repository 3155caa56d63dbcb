"""Charts for the PCA explorer."""

from itertools import cycle

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...glossary import label, quantity
from ...learning.exploration import Exploration
from ...units import System
from .theme import BLUE, DIVERGING, GREY, PALETTE, RED, Part, axis, dots, faint, figure, line, plain, thinned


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


def scores(exploration: Exploration, components: list[int], colour_by: str, system: System) -> go.Figure:
    """Two or three components, numbered from 0, with the enclosing ellipsoid's shadow on them."""
    rows = thinned(len(exploration.scores))
    points = exploration.scores[rows][:, components]
    table = exploration.rows.iloc[rows]
    coordinates = "xyz"[: len(components)]
    is_3d = len(components) == 3
    parts = []
    for name, members, marker in _colour_groups(table[colour_by], colour_by, system):
        hover: Part = {"text": list(map(plain, table["mix_id"][members])), "hovertemplate": "%{text}<extra></extra>"}
        part = dots(None, None, name, None, showlegend=bool(name), **hover)
        part |= dict(zip(coordinates, points[members].T, strict=True))
        part["marker"] = marker | {"size": 3 if is_3d else 6}
        if is_3d:
            part["type"] = "scatter3d"
        parts.append(part)
    shares = exploration.components.pca.shares
    axes = {
        f"{coordinate}axis": {"title": {"text": f"PC{number + 1} ({100 * shares[number]:.0f}%)"}}
        for coordinate, number in zip(coordinates, components, strict=True)
    }
    surface = _shadow_surface(exploration, components)
    if not is_3d:
        outline = line(surface[0, 0], surface[1, 0], "Enclosing ellipsoid", GREY, fill="toself", hoverinfo="skip")
        return figure([outline | {"fillcolor": faint(GREY, 0.08)}, *parts], 470, **axes)
    skin = {
        "type": "surface", "name": "Enclosing ellipsoid", "opacity": 0.15, "showscale": False, "hoverinfo": "skip",
        "colorscale": [[0, GREY], [1, GREY]], **dict(zip(coordinates, surface, strict=True)),
    }  # fmt: skip
    return figure([*parts, skin], 520, scene=axes | {"aspectmode": "cube"}, uirevision="camera")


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
        return [("", everything, {"color": shown, "colorscale": "Viridis", "colorbar": bar})]
    codes, groups = pd.factorize(values.fillna("Empty"), sort=True)
    if len(groups) > 2 * len(PALETTE):
        return [("", everything, {"color": [PALETTE[code % len(PALETTE)] for code in codes]})]
    return [
        (group, codes == code, {"color": colour, "symbol": "circle" if code < len(PALETTE) else "diamond"})
        for (code, group), colour in zip(enumerate(groups), cycle(PALETTE))
    ]
