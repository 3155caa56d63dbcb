"""The chance that a truckload of a blend stays within the control points.

Each stockpile's % passing varies normally from load to load, apart from the other stockpiles'. A load runs coarse or
fine as a whole, so the blend's sieves are taken to share one normal factor, which is integrated out.
"""

import numpy as np

from ..arrays import Floats

TOGETHER = 0.7  # the correlation among a stockpile's sieves. It is assumed.
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(12)


def usual_deviations(passing: Floats) -> Floats:
    """Assumed standard deviations of % passing: 3 points at 50% passing, falling to nothing at 0 and 100%."""
    share = passing / 100
    return 6 * np.sqrt(share * (1 - share))


def chance_within(shares: Floats, passing: Floats, deviations: Floats, low: Floats, high: Floats) -> Floats:
    """Each blend's chance, in %, of being from `low` to `high` on every sieve at once.

    `shares` is (blends, stockpiles), and `passing` and `deviations` are (stockpiles, sieves), all in %.
    """
    from scipy.special import ndtr  # slow to import

    fractions = shares / 100
    mean = fractions @ passing
    spread = np.maximum(np.sqrt(fractions**2 @ deviations**2), 1e-9)
    # The common factor is the sum of the standardised sieves' shared parts. This is each stockpile's part in it.
    common = fractions * ((1 / spread) @ deviations.T)
    common /= np.maximum(np.linalg.norm(common, axis=1, keepdims=True), 1e-12)
    loading = np.sqrt(TOGETHER) * ((fractions * common) @ deviations) / spread

    own_spread = spread * np.sqrt(1 - loading**2)
    centre = mean + _NODES[:, None, None] * loading * spread  # (nodes, blends, sieves)
    inside = np.ones_like(centre)
    has_high = np.isfinite(high)
    has_low = np.isfinite(low)
    inside[..., has_high] = ndtr((high[has_high] + 1e-6 - centre[..., has_high]) / own_spread[:, has_high])
    inside[..., has_low] -= ndtr((low[has_low] - 1e-6 - centre[..., has_low]) / own_spread[:, has_low])
    return np.asarray(100 * _WEIGHTS @ inside.prod(axis=2) / _WEIGHTS.sum())
