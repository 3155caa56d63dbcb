"""The valid region in parts. Gaps and levels of text cut it up, and within one part every input moves freely."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .region import Region

_MOST_PARTS = 32

Bounds = dict[str, tuple[float, float]]


class Part(NamedTuple):
    """A box that no gap crosses, with one level of each text input. Each array is by `region.inputs`."""

    low: Floats
    high: Floats
    centre: Floats  # the point of the box that lies deepest in the ellipsoid
    distance: float  # of that point. Above 1, the box misses the ellipsoid.


def parts_of(region: Region) -> list[Part]:
    """The parts, nearest the ellipsoid's centre first. Where there are very many, only the nearest are given."""
    kept: list[Bounds] = [{name: region.ranges[name] for name in region.inputs.names}]
    for alternatives in _cuts(region):
        boxes = [bounds | alternative for bounds in kept for alternative in alternatives]
        kept = sorted(boxes, key=lambda bounds: _part(region, bounds).distance)[:_MOST_PARTS]
    return [_part(region, bounds) for bounds in kept]


def _cuts(region: Region) -> list[list[Bounds]]:
    """For each text input, its levels. For each input with gaps, the stretches between them."""
    cuts: list[list[Bounds]] = []
    for levels in region.inputs.levels.values():
        names = list(levels.values())
        cuts.append([dict.fromkeys(names, (0.0, 0.0)) | {chosen: (1.0, 1.0)} for chosen in names])
    for name in dict.fromkeys(gap.name for gap in region.gaps):
        gaps = [gap for gap in region.gaps if gap.name == name]
        least, most = region.ranges[name]
        starts = [least, *(gap.high for gap in gaps)]
        ends = [*(gap.low for gap in gaps), most]
        cuts.append([{name: stretch} for stretch in zip(starts, ends, strict=True)])
    return cuts


def _part(region: Region, bounds: Bounds) -> Part:
    from scipy.optimize import lsq_linear

    ellipsoid = region.original
    low, high = np.array([bounds[name] for name in region.inputs.names]).T
    centre = np.clip(ellipsoid.centre, low, high)
    is_free = high > low
    if is_free.any() and (centre != ellipsoid.centre).any():
        # The distance is the length of to_ball @ (point - centre), so the nearest point is bounded least squares.
        to_ball = np.linalg.inv(ellipsoid.axes)
        wanted = to_ball @ ellipsoid.centre - to_ball[:, ~is_free] @ low[~is_free]
        centre[is_free] = lsq_linear(to_ball[:, is_free], wanted, (low[is_free], high[is_free]), method="bvls").x
    return Part(low, high, np.clip(centre, low, high), float(ellipsoid.distance(centre)))
