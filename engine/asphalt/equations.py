"""The four published equations for |E*|, each in MPa.

    r34, r38, r4    cumulative % retained on the 19, 9.5 and 4.75 mm sieves
    p200            % passing the 0.075 mm sieve
    va, vbe, vma    air voids, effective binder and voids in the mineral aggregate, in % of the mix's volume
    vfa             voids filled with asphalt, in % of the VMA
    g_star_kpa      the binder's shear modulus |G*|, in kPa
    phase_deg       the binder's phase angle, in degrees

Each works in the units in which it was published, so that its coefficients can be checked against the source.
Ghasemi et al. (2019), doi:10.3390/infrastructures4030053, reprint the last three.
"""

import numpy as np

from ..arrays import Floats, Numbers
from ..units import KPA_PER_PSI, MPA_PER_PSI

_AGGREGATE_PSI = 4_200_000  # the aggregate's modulus in the Hirsch model
_GLASSY_BINDER_KPA = 435_000 / 3 * KPA_PER_PSI  # AASHTO R 84 takes 3 |G*| as 435,000 psi, so |G*| is about 1 GPa
_AL_KHATEEB_GLASSY_MPA = 1000.0  # the binder's glassy shear modulus
_CP_PER_MEGAPOISE = 1e8


def witczak_1_37a(
    r34: Numbers, r38: Numbers, r4: Numbers, p200: Numbers, va: Numbers, vbe: Numbers,
    viscosity_cp: Numbers, frequency_hz: Numbers,
) -> Floats:  # fmt: skip
    """|E*| in MPa from the binder's viscosity, in cP at the mix's temperature, and the loading frequency in Hz.

    Andrei, Witczak and Mirza (1999), for NCHRP Project 1-37A. It was published in psi and 10^6 poise.
    """
    floor = 3.750063 + 0.02932 * p200 - 0.001767 * p200**2 - 0.002841 * r4 - 0.058097 * va - 0.802208 * vbe / (vbe + va)
    span = 3.871977 - 0.0021 * r4 + 0.003958 * r38 - 0.000017 * r38**2 + 0.005470 * r34
    viscosity_megapoise = viscosity_cp / _CP_PER_MEGAPOISE
    exponent = -0.603313 - 0.313351 * np.log10(frequency_hz) - 0.393532 * np.log10(viscosity_megapoise)
    log_psi = floor + span / (1 + np.exp(exponent))
    return MPA_PER_PSI * 10**log_psi


def witczak_1_40d(
    r34: Numbers, r38: Numbers, r4: Numbers, p200: Numbers, va: Numbers, vbe: Numbers,
    g_star_kpa: Numbers, phase_deg: Numbers,
) -> Floats:  # fmt: skip
    """|E*| in MPa from the binder's |G*| and phase angle at f / 2π: a 10 Hz test pairs with a 10 rad/s reading.

    Bari and Witczak (2006), Journal of the Association of Asphalt Paving Technologists 75. It was published in psi.
    Equation 10 of Ghasemi et al. (2019) misprints the sign of p200².
    """
    g_psi = g_star_kpa / KPA_PER_PSI
    filled = vbe / (vbe + va)  # VFA, as a fraction
    aggregate = -0.032 * p200 + 0.0027 * p200**2 + 0.011 * r4 - 0.0001 * r4**2 + 0.006 * r38 - 0.00014 * r38**2
    floor = -0.349 + 0.754 * g_psi**-0.0052 * (6.65 + aggregate - 0.08 * va - 1.06 * filled)
    span = 2.558 + 0.032 * va + 0.713 * filled + 0.0124 * r38 - 0.0001 * r38**2 - 0.0098 * r34
    exponent = -0.7814 - 0.5785 * np.log10(g_psi) + 0.8834 * np.log10(phase_deg)
    log_psi = floor + span / (1 + np.exp(exponent))
    return MPA_PER_PSI * 10**log_psi


def hirsch(vma: Numbers, vfa: Numbers, g_star_kpa: Numbers) -> Numbers:
    """|E*| in MPa from the binder's |G*| at the mix's own temperature and frequency.

    Aggregate and binder act partly in parallel and partly in series, and the contact factor Pc weighs the two.
    Christensen, Pellinen and Bonaquist (2003), Journal of the Association of Asphalt Paving Technologists 72. It was
    published in psi. Equations 11 and 12 of Ghasemi et al. (2019) give it, with 1 - VMA/100 misprinted.
    """
    binder_psi = 3 * g_star_kpa / KPA_PER_PSI  # E = 3 G in an incompressible material
    aggregate_fraction = 1 - vma / 100
    binder_term = binder_psi * vfa / vma
    contact_factor = (20 + binder_term) ** 0.58 / (650 + binder_term**0.58)
    parallel_psi = _AGGREGATE_PSI * aggregate_fraction + binder_psi * vfa * vma / 10_000
    series_psi = 1 / (aggregate_fraction / _AGGREGATE_PSI + 1 / binder_term)
    return MPA_PER_PSI * (contact_factor * parallel_psi + (1 - contact_factor) * series_psi)


def hirsch_limit(vma: Numbers, vfa: Numbers) -> Numbers:
    """Emax of AASHTO R 84, in MPa: the Hirsch modulus with a glassy binder."""
    return hirsch(vma, vfa, _GLASSY_BINDER_KPA)


def al_khateeb(vma: Numbers, g_star_kpa: Numbers) -> Numbers:
    """|E*| in MPa from the binder's |G*| at the mix's own temperature and frequency.

    Al-Khateeb, Shenoy, Gibson and Harman (2006), Journal of the Association of Asphalt Paving Technologists 75. It
    takes |G*| in Pa, and is equation 13 of Ghasemi et al. (2019).
    """
    g_star_pa = 1e3 * g_star_kpa
    binder_term = g_star_pa / vma
    glassy_mix_mpa = 3 * _AL_KHATEEB_GLASSY_MPA * (1 - vma / 100)
    return glassy_mix_mpa * (90 + 1.45 * binder_term) ** 0.66 / (1100 + (0.13 * binder_term) ** 0.66)
