"""The four published equations for |E*|, each in MPa.

r34, r38 and r4 are cumulative % retained on 19, 9.5 and 4.75 mm; p200 is % passing 0.075 mm; va, vbe, vma and vfa are
in %.
"""

import numpy as np

from ..arrays import Floats, Numbers
from ..units import KPA_PER_PSI, MPA_PER_PSI

_AGGREGATE_PSI = 4_200_000
_GLASSY_BINDER_KPA = 435_000 / 3 * KPA_PER_PSI


def witczak_1_37a(
    r34: Numbers, r38: Numbers, r4: Numbers, p200: Numbers, va: Numbers, vbe: Numbers,
    viscosity_cp: Numbers, frequency_hz: Numbers,
) -> Floats:  # fmt: skip
    """The viscosity-based Witczak equation of NCHRP 1-37A."""
    floor = 3.750063 + 0.02932 * p200 - 0.001767 * p200**2 - 0.002841 * r4 - 0.058097 * va - 0.802208 * vbe / (vbe + va)
    span = 3.871977 - 0.0021 * r4 + 0.003958 * r38 - 0.000017 * r38**2 + 0.005470 * r34
    exponent = -0.603313 - 0.313351 * np.log10(frequency_hz) - 0.393532 * np.log10(viscosity_cp / 1e8)
    return MPA_PER_PSI * 10 ** (floor + span / (1 + np.exp(exponent)))


def witczak_1_40d(
    r34: Numbers, r38: Numbers, r4: Numbers, p200: Numbers, va: Numbers, vbe: Numbers,
    g_star_kpa: Numbers, phase_deg: Numbers,
) -> Floats:  # fmt: skip
    """Equation 10 of Ghasemi et al. (2019), with the sign of p200² corrected. Binder values are at f / 2π."""
    g_psi, filled = g_star_kpa / KPA_PER_PSI, vbe / (vbe + va)
    aggregate = -0.032 * p200 + 0.0027 * p200**2 + 0.011 * r4 - 0.0001 * r4**2 + 0.006 * r38 - 0.00014 * r38**2
    floor = -0.349 + 0.754 * g_psi**-0.0052 * (6.65 + aggregate - 0.08 * va - 1.06 * filled)
    span = 2.558 + 0.032 * va + 0.713 * filled + 0.0124 * r38 - 0.0001 * r38**2 - 0.0098 * r34
    exponent = -0.7814 - 0.5785 * np.log10(g_psi) + 0.8834 * np.log10(phase_deg)
    return MPA_PER_PSI * 10 ** (floor + span / (1 + np.exp(exponent)))


def hirsch(vma: Numbers, vfa: Numbers, g_star_kpa: Numbers) -> Numbers:
    """Equations 11 and 12 of Ghasemi et al. (2019), with 1 - VMA/100 corrected. |G*| is at the mix's frequency."""
    binder_psi, aggregate = 3 * g_star_kpa / KPA_PER_PSI, 1 - vma / 100
    stiffness = binder_psi * vfa / vma
    contact = (20 + stiffness) ** 0.58 / (650 + stiffness**0.58)
    parallel = _AGGREGATE_PSI * aggregate + binder_psi * vfa * vma / 10_000
    series = 1 / (aggregate / _AGGREGATE_PSI + 1 / stiffness)
    return MPA_PER_PSI * (contact * parallel + (1 - contact) * series)


def hirsch_limit(vma: Numbers, vfa: Numbers) -> Numbers:
    """The modulus with a glassy binder: Emax of AASHTO R 84."""
    return hirsch(vma, vfa, _GLASSY_BINDER_KPA)


def al_khateeb(vma: Numbers, g_star_kpa: Numbers) -> Numbers:
    """Equation 13 of Ghasemi et al. (2019), with a glassy modulus of 1 GPa. |G*| is at the mix's frequency."""
    stiffness = 1e3 * g_star_kpa / vma
    return 3e3 * (1 - vma / 100) * (90 + 1.45 * stiffness) ** 0.66 / (1100 + (0.13 * stiffness) ** 0.66)
