"""One mix in one section through the seasons: its moduli, the strains, and the damage that they do."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..asphalt.modulus import Loads
from ..errors import InputError
from . import conditions, damage
from .mixes import LayerMixes
from .response import MICRO, CriticalStrains, critical_strains, fixed_moduli, structures_of, wheel_strains
from .section import Section

_SUBLAYER_MM = 12.5  # rutting is summed over slices of about this thickness
_FEWEST_SUBLAYERS = 4
_MOST_SUBLAYERS = 24


@dataclass(frozen=True, eq=False)
class Year:
    """Versions of a section that differ in thickness or modulus, each through seasons of equal traffic.

    Damage is on a scale that means nothing alone. Only the ratio of two mixes' damage does.
    """

    section: Section
    thickness_mm: Floats  # (versions, layers above the subgrade)
    temperature_c: Floats  # (versions, seasons, layers above the subgrade)
    frequency_hz: Floats  # (versions,)
    modulus_mpa: Floats  # (versions, seasons, layers)

    def loads(self, place: int) -> Loads:
        """On the layer in this place, version by version and season by season."""
        seasons = self.temperature_c.shape[1]
        return Loads(self.temperature_c[..., place].ravel(), self.frequency_hz.repeat(seasons))

    def stiffened(self, log_changes: Floats) -> "Year":
        """From its one version, a version for each (seasons, layers) of changes to log10 of the moduli."""
        count = len(log_changes)
        return replace(
            self,
            thickness_mm=self.thickness_mm.repeat(count, axis=0),
            temperature_c=self.temperature_c.repeat(count, axis=0),
            frequency_hz=self.frequency_hz.repeat(count),
            modulus_mpa=self.modulus_mpa * 10**log_changes,
        )

    @cached_property
    def strains(self) -> CriticalStrains:
        """Each is (versions, seasons)."""
        return critical_strains(self.section, self.thickness_mm[:, None], self.modulus_mpa)

    @cached_property
    def fatigue_by_season(self) -> Floats:
        """(versions, seasons), before the mix's voids and binder are allowed for."""
        asphalt_mm = self.thickness_mm[:, self.section.asphalt].sum(axis=1, keepdims=True)
        modulus = self.modulus_mpa[..., self.section.cracking_layer]
        return damage.fatigue_per_load(self.strains.tensile / MICRO, modulus, asphalt_mm)

    @property
    def fatigue(self) -> Floats:
        """Of each version. The seasons' shares of life add, by Miner's rule."""
        return self.fatigue_by_season.sum(axis=1)

    @property
    def subgrade_damage(self) -> Floats:
        """Of each version, added in the same way."""
        return (np.maximum(self.strains.subgrade, 0) ** damage.SUBGRADE_POWER).sum(axis=1)

    @cached_property
    def rutting_by_season(self) -> Floats:
        """(versions, seasons): each season's part in the asphalt's rut, at the position where that is deepest.

        It is for versions that have the section's own thicknesses.
        """
        places, depths, slices = _sublayers(self.section)
        thickness = np.array(self.section.thickness_mm)
        structures = structures_of(self.section, thickness, self.modulus_mpa)
        elastic = wheel_strains(self.section.load, structures, places, depths).compression
        elastic = np.maximum(elastic, 0).reshape(*self.modulus_mpa.shape[:2], len(places), -1)
        below_surface = (np.cumsum(thickness) - thickness)[places] + depths
        ratio = damage.plastic_ratio(self.section.asphalt_mm, below_surface, self.temperature_c[..., places])
        # Each season carries on from the loads that would have given the strain so far. With εp = k N^b, that makes
        # εp^(1/b) the sum of the seasons' k^(1/b) N, in whatever order they come.
        hardening = (ratio[..., None] * elastic) ** (1 / damage.RUTTING_POWER)
        total = hardening.sum(axis=1, keepdims=True)
        rut = share_of(hardening, total) * total**damage.RUTTING_POWER * slices[:, None]
        by_position = rut.sum(axis=2)
        deepest = by_position.sum(axis=1).argmax(axis=1)
        return by_position[np.arange(len(deepest)), :, deepest]

    @property
    def rutting(self) -> Floats:
        """Of each version."""
        return self.rutting_by_season.sum(axis=1)


def share_of(part: Floats, whole: Floats) -> Floats:
    """A part of nothing is 0."""
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)


def year_of(section: Section, mixes: LayerMixes, scales: Floats | None = None) -> Year:
    """With a version for each of the `scales` on the compared layers' thickness. By default it is as it stands."""
    scales = np.ones(1) if scales is None else scales
    thickness = np.tile(section.thickness_mm, (len(scales), 1))
    thickness[:, section.compared] *= scales[:, None]
    a_third_down = np.cumsum(thickness, axis=1) - thickness * 2 / 3
    temperature = conditions.witczak_temperature(np.array(section.air_c)[:, None], a_third_down[:, None])
    frequency = conditions.brown_frequency(thickness[:, section.asphalt].sum(axis=1), section.load.speed_kmh)
    moduli = np.tile(fixed_moduli(section), (*temperature.shape[:2], 1))
    year = Year(section, thickness, temperature, frequency, moduli)
    for place, mix in mixes.items():
        moduli[..., place] = mix.modulus.at(*year.loads(place)).value.reshape(len(scales), -1)
        if not np.isfinite(moduli[..., place]).all():
            raise InputError(f"{mix.modulus.method} gives {mix.name} no modulus at this road's temperatures and speed.")
    return year


def _sublayers(section: Section) -> tuple[list[int], Floats, Floats]:
    """Each slice of asphalt: its layer's place, the depth of its middle in that layer, and its thickness."""
    places: list[int] = []
    depths: list[float] = []
    slices: list[float] = []
    for place in section.asphalt:
        thickness = section.thickness_mm[place]
        count = int(np.clip(math.ceil(thickness / _SUBLAYER_MM), _FEWEST_SUBLAYERS, _MOST_SUBLAYERS))
        places += [place] * count
        depths += ((np.arange(count) + 0.5) * thickness / count).tolist()
        slices += [thickness / count] * count
    return places, np.array(depths), np.array(slices)
