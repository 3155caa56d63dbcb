"""The chance that a truckload of a blend stays within the control points.

Each stockpile's % passing varies normally from load to load, apart from the other stockpiles'. A load runs coarse or
fine as a whole, so the blend's sieves are taken to share one normal factor, which is integrated out.
"""

import numpy as np

from ..arrays import Floats

TOGETHER = 0.7  # the correlation among a stockpile's sieves. It is assumed.
_FAR = 4.5  # standard deviations from a limit, past which no load reaches it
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
    # The common factor is fitted to the sieves that loads are likeliest to miss. This is each stockpile's part in it.
    likely_to_miss = np.exp(-(np.clip(np.minimum(high - mean, mean - low) / spread, 0, _FAR) ** 2) / 2)
    common = fractions * ((likely_to_miss / spread) @ deviations.T)
    common /= np.maximum(np.linalg.norm(common, axis=1, keepdims=True), 1e-12)
    loading = np.sqrt(TOGETHER) * ((fractions * common) @ deviations) / spread

    own_spread = spread * np.sqrt(1 - loading**2)
    inside = np.ones((*mean.shape, len(_NODES)))  # at each value of the common factor
    for room, sign in ((high - mean, 1), (mean - low, -1)):
        near = np.nonzero(room + 1e-6 < _FAR * spread)
        shift = sign * (loading * spread)[near][:, None] * _NODES
        inside[near] -= ndtr((shift - room[near][:, None] - 1e-6) / own_spread[near][:, None])
    return np.asarray(100 * inside.prod(axis=1) @ _WEIGHTS / _WEIGHTS.sum())
