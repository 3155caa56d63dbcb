"""A mix's |E*| from its binder's whole curve and its volumetrics, and the ways that a real mix departs from that.

The relation is the mean, in log, of Hirsch's and Al-Khateeb's. Five departures describe what it misses. With all of
them zero it is the published relations alone. Whatever their values, |E*| is bounded, falls with temperature and air
voids, and rises with frequency and with the binder's stiffness.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Numbers
from ..methods.least_squares import slopes_of
from . import equations
from .binders.binder import Binder
from .binders.whole_curve import log_g_star, log_shift

DEPARTURES = (
    "cold level",  # added to log |E*| at the top of the curve
    "hot level",  # and at its bottom
    "position",  # added to the log of the frequency at which the binder is read
    "steepness",  # ln of the factor on that log frequency
    "shift",  # ln of the factor on the temperature's distance from 20 °C
)

# log10 |E*| in MPa. For any mix, the relations lie between these.
LOWEST = 1.7
HIGHEST = 4.5
_LEAST_SPAN = 0.5
_REFERENCE_C = 20.0


@dataclass(frozen=True)
class Makeup:
    """Mixes under a load, with only what the relations take."""

    vma_pct: Floats
    vfa_pct: Floats
    binder: Binder
    temperature_c: Floats
    log_frequency: Floats  # log10 of Hz


def log_modulus(departures: Floats, makeup: Makeup) -> Floats:
    """log10 |E*| in MPa. `departures` is (5,) or (5, rows)."""
    cold_level, hot_level, position, steepness, shift = departures
    return LOWEST + hot_level + _span(cold_level, hot_level) * _way_up(position, steepness, shift, makeup)


def sensitivities(departures: Floats, makeup: Makeup) -> Floats:
    """d log|E*| / d departures, as (5, rows). The binder is the slow part, so it is read only three times."""
    cold_level, hot_level, position, steepness, shift = departures.reshape(len(DEPARTURES), -1)
    way_up = _way_up(position, steepness, shift, makeup)
    span = _span(cold_level, hot_level)
    by_position, by_shift = span * slopes_of(
        lambda moved: _way_up(moved[0], steepness, moved[1], makeup), np.array([position, shift]), way_up
    )
    by_cold_level = way_up * (span > _LEAST_SPAN)
    by_steepness = by_position * np.exp(steepness) * makeup.log_frequency
    return np.array([by_cold_level, 1 - by_cold_level, by_position, by_steepness, by_shift])


def _span(cold_level: Numbers, hot_level: Numbers) -> Floats:
    return np.maximum(HIGHEST + cold_level - LOWEST - hot_level, _LEAST_SPAN)


def _way_up(position: Numbers, steepness: Numbers, shift: Numbers, makeup: Makeup) -> Floats:
    """Where the published relations put each mix, from 0 at LOWEST to 1 at HIGHEST."""
    frequency_hz = 10 ** (position + np.exp(steepness) * makeup.log_frequency)
    g_star_kpa = 10 ** log_g_star(makeup.binder, _stretched(makeup.temperature_c, shift), frequency_hz)
    hirsch = equations.hirsch(makeup.vma_pct, makeup.vfa_pct, g_star_kpa)
    al_khateeb = equations.al_khateeb(makeup.vma_pct, g_star_kpa)
    published = np.log10(hirsch * al_khateeb) / 2
    return np.clip((published - LOWEST) / (HIGHEST - LOWEST), 0, 1)


def log_reduced_frequency(departures: Floats, makeup: Makeup) -> Floats:
    """log10 of the frequency in Hz at 20 °C that is equivalent to each load."""
    *_, steepness, shift = departures
    at_load = log_shift(makeup.binder, _stretched(makeup.temperature_c, shift))
    at_reference = log_shift(makeup.binder, np.full(len(at_load), _REFERENCE_C))
    return makeup.log_frequency + (at_load - at_reference) / np.exp(steepness)


def _stretched(temperature_c: Floats, shift: Numbers) -> Floats:
    return _REFERENCE_C + np.exp(shift) * (temperature_c - _REFERENCE_C)
