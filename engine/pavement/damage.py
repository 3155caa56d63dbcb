"""The MEPDG's equations for fatigue and rutting, with their 2008 coefficients. They are in inches, psi and °F.

They are calibrated to no road here, so only their ratios are ever shown.
"""

import numpy as np
from scipy.special import expit

from ..arrays import Floats, Numbers
from ..units import MPA_PER_PSI
from .conditions import MM_PER_INCH, fahrenheit

RUTTING_POWER = 0.4791  # of the number of loads
SUBGRADE_POWER = 4.477  # the Asphalt Institute's allowed loads go as the strain to minus this (unconfirmed)

# C1 turns at this thickness, and by 20 in kz is negative at every depth. Thicker asphalt takes this one's kz.
THICKEST_FOR_RUTTING_MM = 12 * MM_PER_INCH


def binder_factor(va_pct: Numbers, vbe_pct: Numbers) -> Floats:
    """C = 10^(4.84 (Vbe / (Va + Vbe) - 0.69)), by which the mix's volumetrics multiply its fatigue life."""
    return np.asarray(10 ** (4.84 * (vbe_pct / (va_pct + vbe_pct) - 0.69)))


def thickness_factor(asphalt_mm: Numbers) -> Floats:
    """CH = 1 / (0.000398 + 0.003602 / (1 + exp(11.02 - 3.49 h))), for cracking from the bottom up."""
    return 1 / (0.000398 + 0.003602 * expit(3.49 * asphalt_mm / MM_PER_INCH - 11.02))


def fatigue_per_load(tension: Numbers, modulus_mpa: Numbers, asphalt_mm: Numbers) -> Floats:
    """1 / Nf for C = 1, where Nf = 0.007566 C CH (1/εt)^3.9492 (1/E)^1.281. Compression does no damage.

    The leading constant is unconfirmed, and cancels in a ratio.
    """
    severity = np.maximum(tension, 0) ** 3.9492 * (modulus_mpa / MPA_PER_PSI) ** 1.281
    return severity / (0.007566 * thickness_factor(asphalt_mm))


def depth_factor(asphalt_mm: float, depth_mm: Numbers) -> Floats:
    """kz = (C1 + C2 z) 0.328196^z. The fit is negative in the top 15 mm or less, where it is taken as zero."""
    h = min(asphalt_mm, THICKEST_FOR_RUTTING_MM) / MM_PER_INCH
    z = depth_mm / MM_PER_INCH
    c1 = -0.1039 * h**2 + 2.4868 * h - 17.342
    c2 = 0.0172 * h**2 - 1.7331 * h + 27.428
    return np.asarray(np.maximum(c1 + c2 * z, 0) * 0.328196**z)


def plastic_ratio(asphalt_mm: float, depth_mm: Numbers, temperature_c: Numbers, loads: float = 1) -> Floats:
    """εp / εr = kz 10^-3.35412 T^1.5606 N^0.4791. Below 0 °F there is no rutting."""
    warmth = np.maximum(fahrenheit(temperature_c), 0) ** 1.5606
    return depth_factor(asphalt_mm, depth_mm) * 10**-3.35412 * warmth * loads**RUTTING_POWER
