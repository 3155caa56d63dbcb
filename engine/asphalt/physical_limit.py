"""The most that a mix's volumetrics allow at a temperature and frequency, whatever a model predicts for it.

It is the Hirsch relation, given a binder stiffer than any that is paved. In the cold that binder is glassy, and the
limit closes on the Hirsch limit, the Emax of AASHTO R 84.
"""

import numpy as np

from ..arrays import Floats
from .equations import hirsch, hirsch_limit
from .mix import Cases

# The binder follows the curve of Christensen and Anderson (1992), with their usual glassy modulus and WLF constants.
# The other two figures are this project's: they were chosen to put the limit just above each of the 94 Brazilian
# mixes of Melo et al. (2025), of which 27 have high-modulus binders.
_GLASSY_KPA = 1e6
_WLF_C1 = 19.0
_WLF_C2_C = 92.0
_RHEOLOGICAL_INDEX = 2.0
_CROSSOVER_AT_0_C_RAD_S = 1e-5


def stiffest_binder_kpa(temperature_c: Floats, frequency_hz: Floats) -> Floats:
    """An upper bound on the |G*| of a paving binder, in kPa."""
    log_shift = -_WLF_C1 * temperature_c / (_WLF_C2_C + temperature_c)
    reduced_rad_s = 2 * np.pi * frequency_hz * 10**log_shift
    exponent = np.log10(2) / _RHEOLOGICAL_INDEX
    return _GLASSY_KPA * (1 + (_CROSSOVER_AT_0_C_RAD_S / reduced_rad_s) ** exponent) ** (-1 / exponent)


def physical_limit_mpa(cases: Cases) -> Floats:
    """The highest |E*| that each case could have, in MPa. Where its load is unknown, this is the Hirsch limit."""
    vma = cases["vma_pct"]
    vfa = cases["vfa_pct"]
    at_load = hirsch(vma, vfa, stiffest_binder_kpa(cases["temperature_c"], cases["frequency_hz"]))
    return np.fmin(at_load, hirsch_limit(vma, vfa))
