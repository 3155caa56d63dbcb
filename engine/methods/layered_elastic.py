"""Burmister's theory: strains in bonded elastic layers over a half-space, under a uniform circular load.

At each wavenumber m, a layer's solution is a part that decays down from its top and a part that decays up from its
bottom, so nothing can overflow. Each part has two amplitudes (b, d), which a distance x = m z turns into
exp(-x) (b + x d, d). With c = (1 + ν) / E, the transformed displacements and stresses are

    radial displacement    c (b - d)               of the sum of the two parts
    vertical stress        -(b + (1 - 2ν) d)       of their sum
    vertical displacement  c (b + (2 - 4ν) d)      of the downward part less the upward one
    shear stress           -(b - 2ν d)             of that difference

and all four are continuous at an interface. Working up from the half-space, which has no upward part, gives the 2 x 2
matrix by which everything below a level reflects the downward part. The surface's load then fixes that part, and it is
carried back down. Nothing divides by 1 - 2ν, so an incompressible layer needs no special case.

Here a 2 x 2 matrix has the shape (2, 2, structures, wavenumbers), and a pair of amplitudes (2, 1, ...).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from . import hankel

_AT_ONCE = 64  # structures, so that the arrays stay in the processor's cache
_IDENTITY = np.eye(2)[:, :, None, None]


class Structures(NamedTuple):
    """A row for each structure, and a column for each layer from the top. The last layer has no thickness."""

    thickness: Floats  # (structures, layers - 1)
    modulus: Floats  # (structures, layers)
    poisson: Floats  # (structures, layers), from 0 to 0.5


class Strains(NamedTuple):
    """Each is (structures, points, offsets). Tension is positive."""

    vertical: Floats
    radial: Floats
    tangential: Floats


def strains(
    structures: Structures,
    layers: Sequence[int],
    depths: Floats,
    radius: float,
    pressure: float,
    offsets: Sequence[float] = (0.0,),
) -> Strains:
    """The strains at some points of each structure, at each of the `offsets` from the load's axis.

    `layers` gives each point's layer, counted from 0. `depths` is (structures, points), from the top of that layer.
    Lengths share any one unit, and the pressure has the unit of the moduli.
    """
    of_j0, of_j1 = np.transpose([hankel.weights(abs(offset) / radius) for offset in offsets], (1, 2, 0))
    wavenumbers = hankel.NODES / radius
    results = []
    for start in range(0, len(depths), _AT_ONCE):
        rows = slice(start, start + _AT_ONCE)
        some = Structures(*(values[rows] for values in structures))
        vertical, horizontal = _kernels(some, layers, depths[rows], wavenumbers)
        results.append([vertical @ of_j0, horizontal @ (of_j0 - of_j1), horizontal @ of_j1])
    return Strains(*pressure * np.concatenate(results, axis=1))


def _kernels(structures: Structures, layers: Sequence[int], depths: Floats, wavenumbers: Floats) -> Floats:
    """The transforms of the vertical and the horizontal strain, as (2, structures, points, wavenumbers)."""
    downward, upward = _amplitudes(structures, wavenumbers)
    kernels = np.empty((2, *depths.shape, len(wavenumbers)))
    for point, layer in enumerate(layers):
        depth = depths[:, point, None]
        both = _decayed(downward[layer], wavenumbers * depth)
        if layer < len(upward):
            both += _decayed(upward[layer], wavenumbers * (structures.thickness[:, layer, None] - depth))
        b, d = both[:, 0]
        poisson = structures.poisson[:, layer, None]
        compliance = (1 + poisson) / structures.modulus[:, layer, None]
        kernels[0, :, point] = -compliance * (b + (1 - 4 * poisson) * d)
        kernels[1, :, point] = compliance * (b - d)
    return kernels


def _amplitudes(structures: Structures, wavenumbers: Floats) -> tuple[list[Floats], list[Floats]]:
    """Under a unit pressure: the downward part at each layer's top, and the upward part at each one's bottom."""
    of_sum, of_difference = _continuous_quantities(structures)
    reflection: Floats = np.zeros((2, 2, 1, 1))  # at the top of the layer below
    steps = []
    for layer in reversed(range(structures.thickness.shape[1])):
        sum_across = _product(_inverse(of_sum[layer]), of_sum[layer + 1])
        difference_across = _product(_inverse(of_difference[layer]), of_difference[layer + 1])
        # Just above the interface, for a unit downward part just below it
        sum_above = _product(sum_across / 2, _IDENTITY + reflection)
        difference_above = _product(difference_across / 2, _IDENTITY - reflection)
        transmission = _inverse(sum_above + difference_above)
        at_bottom = _product(sum_above - difference_above, transmission)
        passage = _decayed(_IDENTITY, wavenumbers * structures.thickness[:, layer, None])
        reflection = _product(passage, _product(at_bottom, passage))
        steps.append((passage, at_bottom, transmission))

    vertical_stress = _product(of_sum[0], _IDENTITY + reflection)[1]
    shear_stress = _product(of_difference[0], _IDENTITY - reflection)[1]
    # At the surface the vertical stress is -1, and there is no shear.
    downward = [-_inverse(np.array([vertical_stress, shear_stress]))[:, :1]]
    upward = []
    for passage, at_bottom, transmission in reversed(steps):
        arriving = _product(passage, downward[-1])
        upward.append(_product(at_bottom, arriving))
        downward.append(_product(transmission, arriving))
    return downward, upward


def _continuous_quantities(structures: Structures) -> tuple[Floats, Floats]:
    """By layer, the matrices that give a displacement and a stress from the parts' sum, and from their difference."""
    poisson = structures.poisson.T[..., None]
    compliance = (1 + poisson) / structures.modulus.T[..., None]
    one = np.ones_like(poisson)
    of_sum = np.array([[compliance, -compliance], [-one, 2 * poisson - 1]])
    of_difference = np.array([[compliance, compliance * (2 - 4 * poisson)], [-one, 2 * poisson]])
    return np.moveaxis(of_sum, 2, 0), np.moveaxis(of_difference, 2, 0)


def _decayed(amplitudes: Floats, distance: Floats) -> Floats:
    b, d = amplitudes * np.exp(-np.minimum(distance, 100))  # anything less is nothing, and underflow is slow
    return np.array([b + distance * d, d])


def _product(left: Floats, right: Floats) -> Floats:
    return left[:, :1] * right[0] + left[:, 1:] * right[1]


def _inverse(matrix: Floats) -> Floats:
    (a, b), (c, d) = matrix
    return np.array([[d, -b], [-c, a]]) / (a * d - b * c)
