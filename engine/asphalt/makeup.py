"""What the micromechanical relations take of a table of mixes, with a typical mix standing in for what is unknown."""

from collections.abc import Collection
from functools import cache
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


@cache
def typical_test() -> Cases:
    """A typical mix at the 30 loads of a full test."""
    temperatures, log_frequencies = standard_loads()
    return Cases.from_table(pd.DataFrame([_TYPICAL])).at(temperatures, 10**log_frequencies)


def makeup_of(cases: Cases, essentials: Collection[str]) -> Makeup:
    """With the typical mix's own in place of any of ESSENTIALS that is not among `essentials`."""
    count = len(cases)
    voids = cases["va_pct"] if ESSENTIALS.voids in essentials else np.full(count, _TYPICAL_VA_PCT)
    vma = cases[ESSENTIALS.vma] if ESSENTIALS.vma in essentials else voids + _TYPICAL_VBE_PCT
    if ESSENTIALS.binder in essentials:
        binder = cases.mix.binder.whole_curve()
    else:
        binder = typical_test().mix.binder.take(np.zeros(count, np.intp))
    filled_pct = 100 * np.maximum(1 - voids / vma, 1e-6)
    return Makeup(vma, filled_pct, binder, cases["temperature_c"], cases["log_frequency"])
