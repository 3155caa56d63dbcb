"""From a binder's DSR readings, at whatever aging, to the curve that it has in a new mix: that of its RTFO residue."""

from types import MappingProxyType

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Numbers
from . import deviations, rheology
from .aging import AGING_NAMES, PAV, RTFO, UNAGED
from .binder import NamedBinder, ViscosityBinder
from .grades import performance_lines

# Aging is taken to slow a binder by the same number of decades at every load, so that the states keep their order.
# Both figures are fitted to FHWA's binders by `benchmarks.binders`.
DECADES_TO_RTFO = MappingProxyType({UNAGED: 0.41, RTFO: 0.0, PAV: -0.64})
CONVERSION_DEVIATIONS = {UNAGED: deviations.FROM_UNAGED, RTFO: 0.0, PAV: deviations.FROM_PAV}

_COOL_C = 25.0  # a sweep that stays above this has not measured the range in which a mix is stiff
_WARM_C = 40.0  # a cooler reading says little of the high grade
_KPA_AT_GRADE = 3.2  # |G*| of a default line at its high grade and 10 rad/s
_SOFTENING_PER_C = 0.125  # of ln |G*|, near the high grade
_USUAL_HIGH_C = 64.0


def slowed(curve: Floats, decades: Numbers) -> Floats:
    """The CAM parameters of a binder that is as stiff as this one is at a load so many decades faster."""
    moved = curve.copy()
    moved[0] -= decades
    return moved


def sweep_deviation(coldest_c: float) -> float:
    """The standard deviation of log10 |G*| for a curve from sweeps that reach down to this temperature."""
    return deviations.SWEEP if coldest_c <= _COOL_C else deviations.READINGS


def in_new_mix(name: str, source: str, curve: Floats, aging: float, deviation: float) -> NamedBinder:
    """The RTFO residue of a binder whose `curve` was measured at this level of aging, with this deviation."""
    residue = slowed(curve, DECADES_TO_RTFO[aging])
    if aging != RTFO:
        source = f"{source} ({AGING_NAMES[aging]}), converted to RTFO residue"
    a, vts = rheology.line_of_cam(residue)
    widened = float(np.hypot(deviation, CONVERSION_DEVIATIONS[aging]))
    return NamedBinder(name, a, vts, tuple(residue.tolist()), source, deviation=widened)


def curves_through(
    temperature_c: Floats, shear_hz: Floats, g_star_kpa: Floats, phase_deg: Floats, binder: Ints, low_c: Floats
) -> Floats:
    """CAM parameters, as (5, binders): each binder's nearest performance grade, moved to pass through its readings.

    `binder` numbers each reading's binder from 0, and `low_c` has each binder's low grade.
    """
    at_dsr_speed = g_star_kpa * rheology.DSR_HZ / shear_hz  # a warm binder is nearly a liquid
    implied_high = pd.Series(temperature_c + np.log(at_dsr_speed / _KPA_AT_GRADE) / _SOFTENING_PER_C)
    high_c = implied_high.where(temperature_c >= _WARM_C).groupby(binder).mean().fillna(_USUAL_HIGH_C)
    nearest = ViscosityBinder.from_lines(*performance_lines(high_c.clip(40, 94).to_numpy(), low_c))
    return rheology.fit_cam(temperature_c, shear_hz, g_star_kpa, phase_deg, binder, like=nearest.curves.T)
