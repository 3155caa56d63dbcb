"""What the micromechanical relations take of a table of mixes, with a typical mix standing in for what is unknown."""

from functools import cache
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import pandas as pd

from .curve_shape import standard_loads
from .micromechanics import Makeup
from .mix import Cases


class _Essentials(NamedTuple):
    voids: str = "va_pct"
    vma: str = "likely_vma_pct"
    binder: str = "log_viscosity_60"


ESSENTIALS = _Essentials()

# A 12.5 mm Superpave mix, compacted as modulus specimens usually are
_TYPICAL_VA_PCT = 7.0
_TYPICAL_VBE_PCT = 10.2
_TYPICAL = {"va_pct": _TYPICAL_VA_PCT, "vbe_pct": _TYPICAL_VBE_PCT, "binder_grade": "PG 64-22"}
ASSUMED = MappingProxyType(
    {
        ESSENTIALS.voids: f"{_TYPICAL_VA_PCT:g}% air voids",
        ESSENTIALS.vma: f"{_TYPICAL_VBE_PCT:g}% of effective binder by volume",
        ESSENTIALS.binder: str(_TYPICAL["binder_grade"]),
    }
)


@cache
def typical_test() -> Cases:
    """A typical mix at the 30 loads of a full test."""
    temperatures, log_frequencies = standard_loads()
    return Cases.from_table(pd.DataFrame([_TYPICAL])).at(temperatures, 10**log_frequencies)


def makeup_of(cases: Cases) -> Makeup:
    """With the typical mix's voids, binder volume or binder in each case that does not state its own."""
    voids = np.nan_to_num(cases[ESSENTIALS.voids], nan=_TYPICAL_VA_PCT)
    vma = np.where(np.isnan(cases[ESSENTIALS.vma]), voids + _TYPICAL_VBE_PCT, cases[ESSENTIALS.vma])
    filled_pct = 100 * np.maximum(1 - voids / vma, 1e-6)
    return Makeup(vma, filled_pct, cases.mix.binder.whole_curve(), cases["temperature_c"], cases["log_frequency"])
