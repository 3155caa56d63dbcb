"""Hankel integrals for a uniform circular load, as weighted sums over one fixed set of nodes.

Each integral is of a smooth kernel K(t) times Bessel functions that oscillate. Only the kernel is costly, so it is
sampled at a few nodes and interpolated, and the oscillating part is integrated once, finely, into the weights.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss, legvander
from scipy.special import j0, j1

from ..arrays import Floats

_EDGES = np.append(0.0, 4.0 ** np.arange(-5, 6))  # of the panels, on each of which the kernel is a polynomial
_ORDER = 10  # nodes in a panel
_UNIT_NODES, _UNIT_WEIGHTS = leggauss(_ORDER)
_LEAST_PIECES = 2  # of a panel, for the fine integration

NODES = np.concatenate([low + (high - low) * (_UNIT_NODES + 1) / 2 for low, high in pairwise(_EDGES)])


class Weights(NamedTuple):
    """For K at `NODES`, at a distance ρ from the load's axis. Both t and ρ are in terms of the load's radius."""

    of_j0: Floats  # gives the integral of K(t) J1(t) J0(ρt) over all t
    of_j1: Floats  # gives the integral of K(t) J1(t) J1(ρt) / (ρt)


@lru_cache(maxsize=64)
def weights(distance: float) -> Weights:
    """The weights at `distance` radii from the axis."""
    panels = [_panel_weights(low, high, distance) for low, high in pairwise(_EDGES)]
    of_j0, of_j1 = np.concatenate(panels, axis=1)
    # Past the last panel the kernel is taken as constant, which it is at the surface. Each whole integral is known.
    of_j0[-1] += np.heaviside(1 - distance, 0.5) - of_j0.sum()
    of_j1[-1] += 0.5 / max(distance, 1) ** 2 - of_j1.sum()
    return Weights(of_j0, of_j1)


def _panel_weights(low: float, high: float, distance: float) -> Floats:
    """The integrals of each node's Lagrange polynomial times the Bessel functions, as (2, nodes)."""
    half_waves = (high - low) * (1 + distance) / np.pi
    pieces = _LEAST_PIECES + int(half_waves)
    places = ((2 * np.arange(pieces)[:, None] + 1 + _UNIT_NODES) / pieces - 1).ravel()  # from -1 to 1
    t = low + (high - low) * (places + 1) / 2
    steps = np.tile(_UNIT_WEIGHTS, pieces) * (high - low) / (2 * pieces)
    j1_over_argument = j1(distance * t) / (distance * t) if distance else np.full(len(t), 0.5)
    bessels = j1(t) * np.array([j0(distance * t), j1_over_argument])
    moments = (bessels * steps) @ legvander(places, _ORDER - 1)
    return moments @ np.linalg.inv(legvander(_UNIT_NODES, _ORDER - 1))
