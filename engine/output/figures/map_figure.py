"""The design map: contours, shading where a limit is broken, the valid region's edge, and the designs."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats, Mask
from ...design.design_map import DesignMap, Mark, Measure
from ...glossary import quantity
from ...units import System
from ..text import map_statements
from ..text.worksheet_statements import breach_text
from .map_labels import PLOT_PX, edge_labels
from .theme import BLUE, DASHES, GREY, PALETTE, RED, Part, axis, dots, faint, figure, plain

_HEIGHT_PX = 430
_CONTOUR_COLOURS = (BLUE, PALETTE[7], PALETTE[6], PALETTE[4], GREY)
_TOGETHER_PX = 18
_CLEAR_COLOUR = PALETTE[2]
_REGION_COLOUR = PALETTE[1]


def design_map(
    drawn: DesignMap,
    measures: Sequence[Measure],
    marks: Sequence[Mark],
    loaded: tuple[float, float],
    system: System,
) -> go.Figure:
    """`loaded` is the point whose mix is shown beside it. A point that can be clicked has its x and y."""
    brief = drawn.centre.brief
    shaded = {breach_text(each, brief, system): each.excess for each in drawn.outermost_breaches}
    parts = [_shading(drawn, excess, RED) for excess in shaded.values()]
    if not drawn.is_possible.all():
        shaded[map_statements.no_mix_text(brief)] = impossible = 0.5 - drawn.is_possible
        parts.append(_shading(drawn, impossible, GREY))

    surfaces = {}
    for measure, colour, dash in zip(measures, cycle(_CONTOUR_COLOURS), cycle(("solid", *DASHES))):
        name = map_statements.measure_title(measure, brief, system)
        surfaces[name] = quantity(measure.name).unit(system).from_internal(drawn.values_of(measure))
        parts.append(_contours(drawn, surfaces[name], name, colour, dash))
    parts += _region_edges(drawn)
    areas = {breach_text(each, brief, system): each.excess > 0 for each in drawn.breaches}
    parts += [_targets(drawn, surfaces, areas), *_clear(drawn), *_marks(drawn, marks)]
    ring = {"color": RED, "size": 19, "symbol": "circle-open", "line": {"width": 3}}
    parts.append(
        dots([loaded[0]], [loaded[1]], "The loaded mix", RED, hoverinfo="skip", showlegend=False) | {"marker": ring}
    )
    for part in parts:
        if part["type"] == "scatter":  # a click would otherwise fade all the other points
            part["unselected"] = {"marker": {"opacity": part["marker"].get("opacity", 1)}}

    across, up = (
        axis(map_statements.axis_title(name, system), range=[values[0], values[-1]], showgrid=False, fixedrange=True)
        for name, values in zip(drawn.axes, (drawn.x, drawn.y), strict=True)
    )
    px_across, px_up = PLOT_PX / [np.ptp(drawn.x), np.ptp(drawn.y)]
    across |= {"constrain": "domain"}
    up |= {"constrain": "domain", "constraintoward": "top", "scaleanchor": "x", "scaleratio": px_up / px_across}
    legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0, "font": {"size": 10}}
    # The names keep clear of the designs alone, so that they stay where they are at a click.
    centre = (drawn.centre[drawn.axes[0]], drawn.centre[drawn.axes[1]])
    labels = edge_labels(drawn.x, drawn.y, shaded, [centre, *((mark.x, mark.y) for mark in marks)])
    return figure(parts, _HEIGHT_PX, xaxis=across, yaxis=up, annotations=labels, legend=legend)


def _surface(drawn: DesignMap, values: Floats, **more: object) -> Part:
    grid = values.reshape(len(drawn.y), len(drawn.x))
    common = {"type": "contour", "x": drawn.x, "y": drawn.y, "z": grid, "hoverinfo": "skip", "showscale": False}
    return common | {"connectgaps": False} | more


def _shading(drawn: DesignMap, excess: Floats, colour: str) -> Part:
    """Where the excess is positive. Plotly fills the side that its constraint rules out."""
    constraint = {"type": "constraint", "operation": "<", "value": 0}
    edge = {"color": faint(colour, 0.7), "width": 1}
    return _surface(drawn, excess, contours=constraint, fillcolor=faint(colour, 0.09), line=edge, showlegend=False)


def _contours(drawn: DesignMap, values: Floats, name: str, colour: str, dash: str) -> Part:
    lines = {"coloring": "none", "showlabels": True, "labelfont": {"size": 11, "color": colour}, "labelformat": ",~r"}
    style = {"color": colour, "dash": dash, "width": 1.3}
    return _surface(drawn, values, name=plain(name), contours=lines, ncontours=7, line=style, showlegend=True)


def _region_edges(drawn: DesignMap) -> list[Part]:
    edges = {
        "Edge of the valid region": (1.0, "solid"),
        "Edge of what is near it": (drawn.centre.model.region.near_limit, "dot"),
    }
    return [
        _surface(
            drawn,
            drawn.distance,
            name=name,
            contours={"type": "constraint", "operation": "=", "value": level},
            line={"color": _REGION_COLOUR, "dash": dash, "width": 3},
            showlegend=True,
        )
        for name, (level, dash) in edges.items()
        if (drawn.distance > level).any() and (drawn.distance <= level).any()
    ]


def _targets(drawn: DesignMap, surfaces: dict[str, Floats], areas: dict[str, Mask]) -> Part:
    """Unseen points, since a contour cannot be clicked. Each says all that is known of its mix."""
    rows = np.flatnonzero(drawn.is_possible)
    across, up = (values.ravel()[rows] for values in np.meshgrid(drawn.x, drawn.y))
    regions = drawn.centre.model.region.grade(drawn.distance)
    texts = []
    for row in rows:
        broken = [f"✗ {plain(name)}" for name, area in areas.items() if area[row]]
        texts.append("<br>".join([f"{regions[row].capitalize()} the valid region", *(broken or ["Breaks no limit"])]))
    lines = [f"{plain(name)}: %{{customdata[{place}]:,.3r}}" for place, name in enumerate(surfaces)]
    values = np.array([each[rows] for each in surfaces.values()]).reshape(len(surfaces), len(rows)).T
    template = "<br>".join(["%{x:.1f}% across, %{y:.1f}% up", *lines, "%{text}<extra></extra>"])
    points = dots(across.tolist(), up.tolist(), "Mixes", GREY, text=texts, customdata=values, hovertemplate=template)
    return points | {"marker": {"color": GREY, "size": 12, "opacity": 0}, "showlegend": False}


def _clear(drawn: DesignMap) -> list[Part]:
    """Dots, since around the cheapest design the unshaded area can be a sliver."""
    if not drawn.is_clear.any():
        return []
    across, up = (values.ravel()[drawn.is_clear] for values in np.meshgrid(drawn.x, drawn.y))
    return [dots(across, up, "Breaks no limit", _CLEAR_COLOUR, 3.5, hoverinfo="skip")]


def _mark_labels(drawn: DesignMap, marks: Sequence[Mark]) -> dict[str, str]:
    """By each design's name. Designs that all but coincide share the label of the first."""
    scale = PLOT_PX / [np.ptp(drawn.x), np.ptp(drawn.y)]
    labels = dict.fromkeys((mark.name for mark in marks), "")
    for mark in marks:
        first = next(each for each in marks if np.hypot(*(scale * [each.x - mark.x, each.y - mark.y])) < _TOGETHER_PX)
        labels[first.name] += f", {mark.name.removeprefix('Design ')}"
    return {name: plain(label.removeprefix(", ")) for name, label in labels.items()}


def _marks(drawn: DesignMap, marks: Sequence[Mark]) -> list[Part]:
    labels = _mark_labels(drawn, marks)
    kinds = {
        ("Design on this map", "diamond"): [mark for mark in marks if not mark.differences],
        ("Design off this map", "diamond-open"): [mark for mark in marks if mark.differences],
    }
    return [
        dots(
            [mark.x for mark in shown],
            [mark.y for mark in shown],
            name,
            BLUE,
            11,
            symbol,
            mode="markers+text",
            text=[labels[mark.name] for mark in shown],
            textposition="top right",
            customdata=[[mark.name] for mark in shown],
            hovertext=[plain(map_statements.mark_text(mark)) for mark in shown],
            hoverinfo="text",
        )
        for (name, symbol), of_kind in kinds.items()
        if (shown := [mark for mark in of_kind if drawn.shows(mark.x, mark.y)])
    ]
