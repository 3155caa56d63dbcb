"""The 0.45 power chart."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from ...asphalt.gradation import Gradation, chart_position, maximum_density, neighbour
from ...asphalt.specifications.specification import Size
from ...glossary import SIEVES, sieve_name
from ...units import System
from .theme import BLUE, GREY, LOWER_RIGHT, PALETTE, RED, Part, axis, band, dots, figure, line

_CROWDED = (0.15, 0.6)  # their labels would overlap their neighbours'


def gradation_chart(
    gradations: Mapping[str, Gradation],
    size: Size | None,
    esals_million: float,
    system: System,
    restricted_zone: bool = False,
    height: int = 420,
    with_band: bool = False,
) -> go.Figure:
    """The 0.45 power chart, with the control points of `size`. Each gradation is of a single mix.

    `with_band` shades what lies between the control points.
    """
    parts = _specification(size, esals_million, restricted_zone) if size else []
    if size and with_band:
        parts = [*_band(size, esals_million), *parts]
    are_few = len(gradations) <= len(PALETTE)
    coarsest_retaining_mm = size.nmas_mm if size else 4.75
    for (name, gradation), colour in zip(gradations.items(), cycle(PALETTE if are_few else [BLUE])):
        openings = np.array(gradation.openings)
        passing = gradation.passing[0]
        coarsest_retaining_mm = openings[passing < 100].max(initial=coarsest_retaining_mm)
        parts.append(
            line(
                chart_position(openings),
                passing,
                name,
                colour,
                width=2 if are_few else 1,
                connectgaps=True,
                showlegend=are_few,
                mode="lines+markers" if are_few else "lines",
                marker={"size": 4},
                hovertemplate="%{text}: %{y:.1f}%",
                text=[sieve_name(opening, system) for opening in openings],
            )
        )
    limited = list(size.control_points(esals_million)) if size else []
    above = min((opening for opening in SIEVES if opening > 1.1 * coarsest_retaining_mm), default=50.0)
    top = max([above, coarsest_retaining_mm, *limited])
    # An agency's own sieve, such as 13.2 mm, takes the place of the standard one beside it.
    standard = [opening for opening in SIEVES if all(abs(opening / own - 1) > 0.12 for own in limited)]
    ticks = np.array(sorted(each for each in (*standard, *limited) if each <= top and each not in _CROWDED))
    labels = [sieve_name(opening, system).removesuffix(" mm").replace("No. ", "#") for opening in ticks]
    title = f"Sieve{' (mm)' if system == 'SI' else ''}, to the 0.45 power"
    reach = [0, 1.02 * chart_position(top)]
    return figure(
        parts, height,
        xaxis=axis(title, tickvals=chart_position(ticks), ticktext=labels, range=reach, showgrid=True, tickangle=-45),
        yaxis=axis("Passing (%)", range=[0, 103]),
        legend=LOWER_RIGHT,
    )  # fmt: skip


def _band(size: Size, esals_million: float) -> list[Part]:
    """An open end is drawn as far as the other sieves let it go, since no more can pass a finer sieve."""
    points = sorted(size.control_points(esals_million).items())
    if len(points) < 2:
        return []
    openings, low, high = np.array([(opening, limit.low, limit.high) for opening, limit in points]).T
    low = np.maximum.accumulate(low.clip(min=0))
    high = np.minimum.accumulate(high.clip(max=100)[::-1])[::-1]
    return [band(chart_position(openings), low, high, BLUE, "Between the control points")]


def _specification(size: Size, esals_million: float, restricted_zone: bool) -> list[Part]:
    ends = np.array([0, neighbour(size.nmas_mm, 1)])
    parts = [line(chart_position(ends), maximum_density(ends, size.nmas_mm), "Maximum density", GREY, "dash", 1.5)]
    if restricted_zone and size.restricted_zone:
        low, high = np.array(list(size.restricted_zone.values()), dtype=float).T
        name = "Restricted zone" + (" (unconfirmed)" if size.zone_is_unconfirmed else "")
        parts.append(band(chart_position(np.array(list(size.restricted_zone), dtype=float)), low, high, RED, name))
    points = [(opening, end) for opening, each in size.control_points(esals_million).items() for end in each[1:3]]
    opening, limit = np.array([point for point in points if np.isfinite(point[1])]).reshape(-1, 2).T
    return [*parts, dots(chart_position(opening), limit, "Control points", GREY, 9, "square", hoverinfo="y")]
