"""Complete, smooth gradations from a few variables."""

import numpy as np

from ..arrays import Floats
from ..asphalt.gradation import Gradation, neighbour
from ..asphalt.specification import Size
from ..glossary import SIEVES

# The slope of log % passing against log opening. The maximum density line's is 0.45.
_SLOPES = (0.15, 1.3)
_SHARPEST_BEND = 0.45  # the change of slope from one sieve to the next
_CLEARANCE = 0.5  # below 90% on the sieve under the NMAS, so that rounding cannot change the size


class FreeGradation:
    """The variables are % passing on the control sieves and on those that the model sees.

    Every other sieve lies on the curve through them that bends least.
    """

    def __init__(self, size: Size, seen_mm: list[float]) -> None:
        self.openings = tuple(SIEVES)
        openings = np.array(self.openings)
        bands = {float(opening): band for opening, band in size.control_points.items()}
        below = neighbour(size.nmas_mm, -1)
        nearest = {float(openings[np.abs(np.log(openings / seen)).argmin()]) for seen in seen_mm}
        top = min(opening for opening, band in bands.items() if band[0] == 100)
        self._free = np.isin(openings, [*bands, *nearest, below]) & (openings < top)
        self._sloped = openings <= size.nmas_mm

        ratio = np.minimum(openings / size.nmas_mm, 1)
        low, high = 90 * ratio ** _SLOPES[1], 100 * ratio ** _SLOPES[0]
        for opening, (least, most) in {**bands, below: (0, 90 - _CLEARANCE)}.items():
            at = openings == opening
            low[at], high[at] = np.maximum(low[at], least), np.minimum(high[at], most)
        self.low, self.high = low[self._free], high[self._free]

        steps = np.diff(np.log(openings[self._sloped]))
        self._to_slopes = np.diff(np.eye(len(openings))[self._sloped], axis=0) / steps[:, None]
        bends, self._between = np.diff(self._to_slopes, axis=0), self._sloped & ~self._free
        self._fill = -np.linalg.pinv(bends[:, self._between]) @ bends[:, self._free]

    def gradation(self, variables: Floats) -> Gradation:
        passing = np.full((len(variables), len(self.openings)), 100.0)
        passing[:, self._free] = variables
        passing[:, self._between] = np.exp(np.log(variables) @ self._fill.T)
        return Gradation(self.openings, passing)

    def shape(self, gradation: Gradation) -> tuple[Floats, Floats]:
        """How much each curve bends, and by how much it falls short of being smooth."""
        slopes = np.log(gradation.passing) @ self._to_slopes.T
        bends = np.diff(slopes, axis=1)
        faults = (
            _SLOPES[0] - slopes,
            slopes - _SLOPES[1],
            np.abs(bends) - _SHARPEST_BEND,
            np.diff(gradation.passing) / 10,
        )
        return (bends**2).sum(axis=1), np.maximum(np.hstack(faults), 0).sum(axis=1)
