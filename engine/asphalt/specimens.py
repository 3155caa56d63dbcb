"""From what is weighed and measured on a specimen to its properties.

Masses are in g and lengths in mm. The other symbols are those of `volumetrics`. Each function takes numbers or arrays.
"""

import math

from ..arrays import Numbers

MOST_ABSORPTION_PCT = 2.0  # AASHTO T 166 does not serve above this (unconfirmed)
_WATER_KG_M3 = 1000.0


def bulk_gravity(dry_g: Numbers, surface_dry_g: Numbers, submerged_g: Numbers) -> Numbers:
    """Gmb, by AASHTO T 166 (unconfirmed)."""
    return dry_g / (surface_dry_g - submerged_g)


def water_absorbed(dry_g: Numbers, surface_dry_g: Numbers, submerged_g: Numbers) -> Numbers:
    """The water that a specimen takes up in AASHTO T 166, in % of its volume."""
    return 100 * (surface_dry_g - dry_g) / (surface_dry_g - submerged_g)


def maximum_gravity(dry_g: Numbers, flask_and_water_g: Numbers, flask_water_and_sample_g: Numbers) -> Numbers:
    """Gmm, by AASHTO T 209."""
    return dry_g / (dry_g + flask_and_water_g - flask_water_and_sample_g)


def density_at_height(va_pct: Numbers, final_height_mm: Numbers, height_mm: Numbers) -> Numbers:
    """% of Gmm while a gyratory specimen stood at this height, from its final voids and height (AASHTO T 312)."""
    return (100 - va_pct) * final_height_mm / height_mm


def tensile_strength(load_kn: Numbers, thickness_mm: Numbers, diameter_mm: Numbers) -> Numbers:
    """Indirect tensile strength in kPa, from the peak load, by AASHTO T 283 (unconfirmed)."""
    return 2e6 * load_kn / (math.pi * thickness_mm * diameter_mm)


def break_sieve(nmas_mm: float) -> float:
    """The opening, in mm, that retains the coarse aggregate of a stone matrix asphalt (AASHTO R 46)."""
    return 2.36 if nmas_mm <= 9.5 else 4.75


def vca_dry_rodded(unit_weight_kg_m3: Numbers, gca: Numbers) -> Numbers:
    """Voids in the dry-rodded coarse aggregate, in %, from its bulk specific gravity Gca (AASHTO R 46)."""
    return 100 * (1 - unit_weight_kg_m3 / (_WATER_KG_M3 * gca))


def vca_of_mix(gmb: Numbers, coarse_pct: Numbers, gca: Numbers) -> Numbers:
    """Voids in the coarse aggregate of a compacted mix, in %. `coarse_pct` is of the mix's mass (AASHTO R 46)."""
    return 100 - gmb * coarse_pct / gca
