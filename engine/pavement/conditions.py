"""The temperature and the frequency of loading in asphalt. Both relations are unconfirmed."""

import numpy as np
from scipy import constants

from ..arrays import Floats, Numbers

MM_PER_INCH = constants.inch / constants.milli


def fahrenheit(celsius: Numbers) -> Floats:
    """In the unit that the published equations take."""
    return np.asarray(constants.convert_temperature(celsius, "C", "F"))


def witczak_temperature(air_c: Numbers, depth_mm: Numbers) -> Floats:
    """The month's mean pavement temperature in °C, by Witczak: T = Tair (1 + 1 / (z + 4)) - 34 / (z + 4) + 6.

    The equation is in °F and inches.
    """
    nearness = 1 / (depth_mm / MM_PER_INCH + 4)
    pavement_f = fahrenheit(air_c) * (1 + nearness) - 34 * nearness + 6
    return np.asarray(constants.convert_temperature(pavement_f, "F", "C"))


def brown_frequency(asphalt_mm: Numbers, speed_kmh: float) -> Floats:
    """In Hz, as 1 / (2π t), from Brown's loading time in seconds: log t = 0.5 h - 0.2 - 0.94 log v, with h in m."""
    log_seconds = 0.5 * asphalt_mm * constants.milli - 0.2 - 0.94 * np.log10(speed_kmh)
    return np.asarray(1 / (2 * np.pi * 10**log_seconds))
