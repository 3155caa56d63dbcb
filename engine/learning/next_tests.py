"""Which of many predicted mixes would teach a model most if it were tested."""

from typing import Any

import numpy as np

from ..asphalt.mix import Cases
from .model import Model


def worth_testing(model: Model[Any], cases: Cases, count: int = 3) -> list[int]:
    """Rows: the farthest from the training data, then each time the farthest from those and the rows chosen."""
    values = model.region.inputs.matrix(cases)
    rows = np.flatnonzero(np.isfinite(values).all(axis=1) & ~model.missing(cases).any(axis=1))
    ellipsoid = model.region.original
    chosen: list[int] = []
    gaps = ellipsoid.distance(values[rows])
    while len(chosen) < count and gaps.max(initial=0) > 1e-6:
        chosen.append(int(rows[gaps.argmax()]))
        # Distance from the row just chosen is measured with the ellipsoid moved onto that row.
        from_chosen = ellipsoid.distance(values[rows] - values[chosen[-1]] + ellipsoid.centre)
        gaps = np.minimum(gaps, from_chosen)
    return chosen
