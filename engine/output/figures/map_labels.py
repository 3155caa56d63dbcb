"""Names for the shaded areas of a map, each written along its area's edge, on the shaded side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from .theme import Part, plain

PLOT_PX = np.array([510.0, 320.0])  # on a laptop. The map keeps this shape, so that the names keep to their edges.
_LETTER_PX = 5.2
_OFFSETS_PX = (10.0, 24.0)  # from the edge to the middle of the name
_CLEARANCE_PX = 13.0
_FROM_FOCUS_PX = 170.0  # the limits that hold a design meet at it, and have spread apart this far out
_PROBES = np.linspace(-0.5, 0.5, 17)  # along a name
_MOST_PLACES = 120


class _Places(NamedTuple):
    """Where a name could go. Each array has a row for each place, in pixels from the lower left corner."""

    middles: Floats
    directions: Floats  # unit vectors along the text
    offsets: Floats


def edge_labels(
    x: Floats, y: Floats, excesses: Mapping[str, Floats], points: Sequence[tuple[float, float]]
) -> list[Part]:
    """Plotly's annotations. An area is where its excess is positive, and `points` are not to be covered.

    The first point is the focus, which the map is drawn around.
    """
    origin = np.array([x[0], y[0]])
    scale = PLOT_PX / [np.ptp(x), np.ptp(y)]
    across, up = (x - x[0]) * scale[0], (y - y[0]) * scale[1]
    taken = (np.array(points) - origin) * scale
    focus = taken[0]
    labels = []
    for name, excess in sorted(excesses.items(), key=lambda each: (each[1] > 0).sum()):  # the smallest first
        grid = excess.reshape(len(y), len(x))
        places = _places(across, up, grid)
        along = places.directions[:, None] * (_LETTER_PX * len(name) * _PROBES)[:, None]
        half = np.abs(along).max(axis=1) + _CLEARANCE_PX / 2
        middles = places.middles.clip(half, PLOT_PX - half)
        probes = middles[:, None] + along
        gaps = np.linalg.norm(probes[:, :, None] - taken, axis=-1).min(axis=2)
        columns = np.interp(probes[..., 0], across, np.arange(len(x))).round().astype(int)
        rows = np.interp(probes[..., 1], up, np.arange(len(y))).round().astype(int)
        strays = (~(grid[rows, columns] > 0)).sum(axis=1)
        # In pixels. Covering other text is worst, and then leaving the area or its edge.
        penalty = 400 * (gaps < _CLEARANCE_PX).sum(axis=1) + 40 * strays + 8 * places.offsets
        penalty += 8 * np.linalg.norm(middles - places.middles, axis=1)
        penalty += np.abs(np.linalg.norm(middles - focus, axis=1) - _FROM_FOCUS_PX)
        best = penalty.argmin()
        taken = np.vstack([taken, probes[best]])
        labels.append(_annotation(name, origin + middles[best] / scale, places.directions[best]))
    return labels


def _places(across: Floats, up: Floats, excess: Floats) -> _Places:
    """Beside the area's edge, or level and anywhere in it if the edge is not on the map."""
    nodes = np.dstack(np.meshgrid(across, up))
    is_in = excess > 0
    # Each edge point lies between two neighbours, one in the area and one not.
    crossings = []
    for first, second in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        is_crossed = (is_in[first] != is_in[second]) & np.isfinite(excess[first] + excess[second])
        before, after = excess[first][is_crossed], excess[second][is_crossed]
        start, end = nodes[first][is_crossed], nodes[second][is_crossed]
        inward = (end - start) * np.sign(after - before)[:, None]
        crossings.append(np.hstack([start + (end - start) * (before / (before - after))[:, None], inward]))
    edge, inward = np.hsplit(np.vstack(crossings), 2)
    if len(edge) < 2:
        inside = nodes[is_in][:: 1 + is_in.sum() // _MOST_PLACES]
        return _Places(inside, np.tile([1.0, 0.0], (len(inside), 1)), np.zeros(len(inside)))

    # The edge's direction at a point is the main axis of the edge points around it.
    offsets = edge[None] - edge[:, None]
    is_near = np.linalg.norm(offsets, axis=-1) < 4 * _CLEARANCE_PX
    spread = np.einsum("pq,pqi,pqj->pij", is_near, offsets, offsets)
    normals, directions = np.linalg.eigh(spread).eigenvectors.transpose(2, 0, 1)
    normals = normals * np.where((normals * inward).sum(axis=1) < 0, -1, 1)[:, None]
    return _Places(
        np.vstack([edge + offset * normals for offset in _OFFSETS_PX]),
        np.tile(directions, (len(_OFFSETS_PX), 1)),
        np.repeat(_OFFSETS_PX, len(edge)),
    )


def _annotation(name: str, middle: Floats, direction: Floats) -> Part:
    degrees = np.degrees(np.arctan2(direction[1], direction[0]))
    clockwise = (90 - degrees) % 180 - 90  # and never upside down
    place = {"x": float(middle[0]), "y": float(middle[1]), "textangle": float(clockwise)}
    return place | {"text": plain(name), "showarrow": False, "font": {"size": 11}}
