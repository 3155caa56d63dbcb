"""A pavement section to scale, and what mixes do in it by season and by depth."""

import math
from collections.abc import Mapping
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from ...glossary import quantity, title
from ...pavement.comparison import Comparison
from ...pavement.response import Profile
from ...pavement.section import Section
from ...units import System
from ..text.pavement_statements import season_names
from .theme import BLUE, DASHES, GREY, PALETTE, Part, axis, faint, figure, line, plain

_BASE = PALETTE[1]
_SOIL = PALETTE[6]
_SUBGRADE_SHARE = 0.25  # of the depth above it, that is drawn
_TYRE_SHARE = 0.08  # of the drawing's depth
_LABEL_SHARE = 0.085  # of the drawing's depth, that keeps two labels apart
_HEIGHT = 300


def section_drawing(section: Section, system: System) -> go.Figure:
    """The layers with their depths to scale, under the wheel. Each is named beside it."""
    to_shown = quantity("depth_mm").unit(system).from_internal
    above_subgrade = sum(section.thickness_mm)
    levels = to_shown(np.cumsum([0, *section.thickness_mm, max(_SUBGRADE_SHARE * above_subgrade, 100)]))
    depth = levels[-1]
    shapes = []
    labels = []
    label_level = -np.inf
    for place, layer in enumerate(section.layers):
        top, bottom = levels[place : place + 2]
        colour = _SOIL if layer.thickness_mm is None else _BASE
        if layer.is_asphalt:
            colour = BLUE if layer.is_compared else GREY
        shapes.append(_box(0, 1, top, bottom, faint(colour, 0.55)))
        label_level = max((top + bottom) / 2, label_level + _LABEL_SHARE * depth)
        text = _layer_label(section, place, system)
        labels.append({"x": 1.05, "y": label_level, "text": text, "xanchor": "left", "showarrow": False})
    for middle in (0.33, 0.67) if section.load.spacing_mm else (0.5,):
        shapes.append(_box(middle - 0.12, middle + 0.12, -_TYRE_SHARE * depth, 0, GREY))
    lowest = max(depth, label_level + _LABEL_SHARE * depth / 2)
    return figure(
        [line([0, 1], [0, 0], "Surface", GREY, hoverinfo="skip")],
        _HEIGHT,
        shapes=shapes,
        annotations=labels,
        showlegend=False,
        xaxis={"visible": False, "range": [0, 4], "fixedrange": True},
        yaxis=axis(title("depth_mm", system), range=[lowest, -1.2 * _TYRE_SHARE * depth], showgrid=False),
    )


def _box(left: float, right: float, top: float, bottom: float, colour: str) -> Part:
    edge = {"color": GREY, "width": 1}
    return {"type": "rect", "x0": left, "x1": right, "y0": top, "y1": bottom, "fillcolor": colour, "line": edge}


def _layer_label(section: Section, place: int, system: System) -> str:
    layer = section.layers[place]
    parts = [section.names[place]]
    if layer.thickness_mm:
        parts.append(quantity("layer_mm").text(layer.thickness_mm, system))
    parts.append(quantity("layer_mpa").text(layer.modulus_mpa, system) if layer.modulus_mpa else "mix")
    return plain(", ".join(parts))


def _styles(count: int) -> list[tuple[str, str]]:
    """A colour and a dash for each mix. The baseline's line is solid."""
    return list(zip(PALETTE[:count], cycle(("solid", *DASHES)), strict=False))


def by_season(comparison: Comparison, names: list[str], system: System) -> go.Figure:
    """A panel for each of these quantities of `Outcome.seasons`, two abreast, with a line a mix."""
    seasons = season_names(len(comparison.section.air_c))
    rows = math.ceil(len(names) / 2)
    traces = []
    axes: Part = {}
    for panel, name in enumerate(names, 1):
        declared = quantity(name)
        suffix = "" if panel == 1 else str(panel)
        for number, (colour, dash) in enumerate(_styles(len(comparison.outcomes))):
            outcome = comparison.outcomes[number]
            values = declared.unit(system).from_internal(outcome.seasons[name].to_numpy())
            place: Part = {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}
            place |= {"legendgroup": str(number), "showlegend": panel == 1}
            marks: Part = {"mode": "lines+markers", "marker": {"size": 4}, "hovertemplate": "%{x}: %{y:,.3r}"}
            traces.append(line(seasons, values, outcome.mix.name, colour, dash, **place, **marks))
        axes[f"xaxis{suffix}"] = {"automargin": True}
        heading = f"Tension ({declared.unit().symbol})" if name == "tensile_microstrain" else declared.title(system)
        axes[f"yaxis{suffix}"] = axis(heading, rangemode="tozero", tickformat=",~r")
    grid = {"rows": rows, "columns": 2, "pattern": "independent", "xgap": 0.18, "ygap": 0.2}
    return figure(traces, 60 + 220 * rows, grid=grid, **axes)


def with_depth(section: Section, profiles: Mapping[str, Profile], system: System) -> go.Figure:
    """Horizontal tension and vertical compression against depth, with a line for each named profile."""
    to_shown = quantity("depth_mm").unit(system).from_internal
    traces = []
    for number, (colour, dash) in enumerate(_styles(len(profiles))):
        name, profile = list(profiles.items())[number]
        depth = to_shown(profile.depth_mm)
        common: Part = {"legendgroup": str(number), "hovertemplate": "%{x:,.0f} µε at %{y:,.3r}"}
        traces.append(line(profile.tension, depth, name, colour, dash, **common))
        traces.append(line(profile.compression, depth, name, colour, dash, xaxis="x2", showlegend=False, **common))
    interfaces = [
        {
            "type": "line",
            "xref": "paper",
            "x0": 0,
            "x1": 1,
            "y0": level,
            "y1": level,
            "line": {"color": GREY, "width": 1},
        }
        for level in to_shown(np.cumsum([0, *section.thickness_mm]))
    ]
    return figure(
        traces,
        340,
        shapes=interfaces,
        xaxis=axis("Horizontal tension (µε)", domain=[0, 0.48], zeroline=True),
        xaxis2=axis("Vertical compression (µε)", domain=[0.52, 1], anchor="y", zeroline=True),
        yaxis=axis(title("depth_mm", system), autorange="reversed", showgrid=False),
    )
