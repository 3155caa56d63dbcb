"""Strains under a single or dual wheel, for many versions of one section at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..methods.layered_elastic import Structures, strains
from .section import Section, Wheel

MICRO = 1e6
_POINTS_IN_A_LAYER = 13  # of a profile
_INTO_THE_SUBGRADE_MM = 150.0


class WheelStrains(NamedTuple):
    """Each is (structures, points, positions across the wheel)."""

    tension: Floats  # horizontal: along or across the road, whichever is the greater
    compression: Floats  # vertical


class CriticalStrains(NamedTuple):
    """In microstrain, at the worst position under the wheel."""

    tensile: Floats  # under the asphalt. It is negative where that is in compression.
    subgrade: Floats


class Profile(NamedTuple):
    """Microstrain against depth, at the worst position for each. An interface has a point on either side."""

    depth_mm: Floats
    tension: Floats
    compression: Floats


def structures_of(section: Section, thickness_mm: Floats, modulus_mpa: Floats) -> Structures:
    """A structure for each set of moduli, whose last axis is the layer. The thicknesses broadcast against them."""
    moduli = modulus_mpa.reshape(-1, len(section.layers))
    above_subgrade = len(section.layers) - 1
    thicknesses = np.broadcast_to(thickness_mm, (*modulus_mpa.shape[:-1], above_subgrade))
    poisson = np.broadcast_to([layer.poisson for layer in section.layers], moduli.shape)
    return Structures(thicknesses.reshape(len(moduli), above_subgrade), moduli, poisson)


def wheel_strains(wheel: Wheel, structures: Structures, layers: Sequence[int], depths_mm: Floats) -> WheelStrains:
    """On the axis of a single tyre. For dual tyres: under the centre of one, under its inner edge, and between them."""
    depths_mm = np.broadcast_to(depths_mm, (len(structures.modulus), len(layers)))
    offsets = np.zeros((1, 1))  # of each position from each tyre
    if wheel.spacing_mm:
        positions = np.array([0, min(wheel.radius_mm, wheel.spacing_mm / 2), wheel.spacing_mm / 2])
        offsets = np.column_stack([positions, wheel.spacing_mm - positions])
    of_each_tyre = strains(structures, layers, depths_mm, wheel.radius_mm, wheel.pressure_mpa, offsets.ravel().tolist())
    # The positions lie on the axle, so each tyre's radial strain is across the road, and they simply add.
    vertical, across, along = np.reshape(of_each_tyre, (3, *depths_mm.shape, *offsets.shape)).sum(axis=-1)
    return WheelStrains(np.maximum(along, across), -vertical)


def critical_strains(section: Section, thickness_mm: Floats, modulus_mpa: Floats) -> CriticalStrains:
    """Under the lowest asphalt and on top of the subgrade, shaped as the moduli are without their last axis."""
    structures = structures_of(section, thickness_mm, modulus_mpa)
    depths = np.zeros((len(structures.modulus), 2))
    if section.thickness_mm:  # a half-space alone has only its surface
        depths[:, 0] = structures.thickness[:, section.cracking_layer]
    found = wheel_strains(section.load, structures, [section.cracking_layer, len(section.layers) - 1], depths)
    worst = (found.tension[:, 0].max(axis=-1), found.compression[:, 1].max(axis=-1))
    return CriticalStrains(*(MICRO * each.reshape(modulus_mpa.shape[:-1]) for each in worst))


def fixed_moduli(section: Section) -> Floats:
    """Each layer's modulus in MPa, or NaN for a mix."""
    return np.array([layer.modulus_mpa for layer in section.layers], dtype=float)


def fixed_strains(section: Section) -> CriticalStrains:
    """Of a section whose layers all have a modulus, as one row."""
    return critical_strains(section, np.array(section.thickness_mm), fixed_moduli(section)[None])


def profile(section: Section, modulus_mpa: Floats) -> Profile:
    """From the surface to a little way into the subgrade, with these moduli in the layers."""
    thicknesses = np.array([*section.thickness_mm, _INTO_THE_SUBGRADE_MM])
    depths = np.outer(thicknesses, np.linspace(0, 1, _POINTS_IN_A_LAYER))
    layers = np.arange(len(thicknesses)).repeat(_POINTS_IN_A_LAYER)
    structures = structures_of(section, thicknesses[:-1], modulus_mpa)
    found = wheel_strains(section.load, structures, layers.tolist(), depths.ravel())
    tops = np.cumsum(thicknesses) - thicknesses
    return Profile(tops[layers] + depths.ravel(), *(MICRO * each[0].max(axis=-1) for each in found))
