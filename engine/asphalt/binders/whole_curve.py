"""A binder's |G*| at any temperature and frequency, for the modulus model.

A measured binder answers from its own curve. One that is known only by its viscosity answers as PG 64-22 does when
warmer or colder, by about as much as makes it equally viscous. So a more viscous binder is always the stiffer, which
is not true of curves that are fitted to each grade's line: those cross near 10 °C.
"""

from functools import cache

import numpy as np
from scipy.constants import convert_temperature

from ...arrays import Floats
from . import rheology
from .binder import Binder, NamedBinder, ViscosityBinder

_STANDARD_GRADE = "PG 64-22"
_COLDEST_COMPARED_C = 0.0  # the grades' viscosity lines meet a little below this, and then cross

# Viscosity lines understate how far binders differ in the cold: they put PG 64-34 8.6 °C from PG 64-22, where the
# bending beam puts it 12 °C. These factors on that distance keep a grade's effect among the published equations'.
_FACTOR_AT_C = (4.0, 30.0)
_FACTORS = (1.3, 0.9)
_FURTHEST_FACTORED_C = 20.0  # or a very soft binder could stiffen as it warms

_COLDEST_C = -55.0  # a curve is glassy by here, and its shift function may have a pole from -60 °C


def log_g_star(binder: Binder, temperature_c: Floats, shear_hz: Floats) -> Floats:
    """log10 |G*| in kPa of each row's binder, as it is in a new mix."""
    with np.errstate(invalid="ignore"):  # a row whose load is unknown gets NaN
        return rheology.cam(*_curve_and_temperature(binder, temperature_c), shear_hz)[0]


def log_shift(binder: Binder, temperature_c: Floats) -> Floats:
    """log10 of each row's shift factor. Only differences between two temperatures mean anything."""
    return rheology.wlf_shift(*_curve_and_temperature(binder, temperature_c))


def _curve_and_temperature(binder: Binder, temperature_c: Floats) -> tuple[Floats, Floats]:
    """Each row's CAM parameters, and the temperature at which to read them."""
    curves = _standard()[1]
    read_at_c = temperature_c + np.nan_to_num(_softer_by_c(binder, temperature_c))  # an unknown one is the standard
    measured = binder.measured_curves()
    is_measured = ~np.isnan(measured[0])
    if is_measured.any():
        curves = np.where(is_measured, measured, curves)
        read_at_c = np.where(is_measured, temperature_c, read_at_c)
    return curves, np.maximum(read_at_c, _COLDEST_C)


def _softer_by_c(binder: Binder, temperature_c: Floats) -> Floats:
    """How much warmer the standard grade must be to act as each row's binder does."""
    standard = _standard()[0]
    compared_at_c = np.maximum(temperature_c, _COLDEST_COMPARED_C)
    rankine = 10 ** ((np.log10(binder.log_viscosity(compared_at_c)) - standard.a) / standard.vts)
    to_be_as_viscous = convert_temperature(rankine, "Rankine", "Celsius") - compared_at_c
    factored = np.clip(to_be_as_viscous, -_FURTHEST_FACTORED_C, _FURTHEST_FACTORED_C)
    return to_be_as_viscous + factored * (np.interp(temperature_c, _FACTOR_AT_C, _FACTORS) - 1)


@cache
def _standard() -> tuple[NamedBinder, Floats]:
    binder = NamedBinder.of_grade(_STANDARD_GRADE)
    return binder, ViscosityBinder.from_named(binder).lines.curves
