"""The limits of AASHTO M 320, and the temperatures at which a binder's readings reach them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...asphalt.binders.aging import PAV, RTFO, UNAGED
from ...asphalt.specifications.specification import FATIGUE_LIMIT_KPA
from ...data.mixes import nominal_temperatures

LIMITS_KPA = {UNAGED: 1.0, RTFO: 2.2, PAV: FATIGUE_LIMIT_KPA}  # on G*/sin δ, and after PAV on G* sin δ
MOST_CREEP_STIFFNESS_MPA = 300.0  # S in the bending beam rheometer (BBR), at 60 s
LEAST_M_VALUE = 0.300
BEAM_OFFSET_C = 10.0  # the BBR is run this much warmer than the low grade
_FURTHEST_C = 6.0  # to extrapolate


class LowGrade(NamedTuple):
    """In °C, and NaN where the readings do not show it."""

    continuous_c: float
    delta_tc_c: float  # Tc(S) less Tc(m)


def critical_temperature(temperature_c: Floats, values: Floats, limit: float) -> float:
    """Where the log of a stiffness meets its limit, between the two readings around it. NaN if they are too far."""
    return _crossing(temperature_c, np.log10(values / limit))


def low_grade(beams: pd.DataFrame) -> LowGrade:
    """From BBR readings: the warmer of where log S reaches 300 MPa and m reaches 0.300, less 10 °C."""
    temperature_c = beams["temperature_c"].to_numpy()
    stiffness_excess = np.log10(beams["creep_stiffness_mpa"].to_numpy() / MOST_CREEP_STIFFNESS_MPA)
    m_shortfall = LEAST_M_VALUE - beams["m_value"].to_numpy()
    by_stiffness = _crossing(temperature_c, stiffness_excess)
    by_m = _crossing(temperature_c, m_shortfall)
    critical = np.fmax(by_stiffness, by_m)
    for crossing, excess in ((by_stiffness, stiffness_excess), (by_m, m_shortfall)):
        # A limit that is never reached can be left aside only if it is met as far down as the other one is.
        is_met_throughout = (excess <= 0).all() and temperature_c.min() <= critical
        if np.isnan(crossing) and not is_met_throughout:
            return LowGrade(np.nan, np.nan)
    return LowGrade(float(critical - BEAM_OFFSET_C), by_stiffness - by_m)


def _crossing(temperature_c: Floats, excess: Floats) -> float:
    """Where a figure that falls as the binder warms passes through zero."""
    readings = pd.DataFrame({"temperature_c": temperature_c, "excess": excess})
    means = readings.groupby(nominal_temperatures(temperature_c)).mean()
    if len(means) < 2:
        return np.nan
    last_above_limit = (means["excess"] > 0).sum() - 1
    first = int(np.clip(last_above_limit, 0, len(means) - 2))
    cool_c, cool_excess = means.iloc[first]
    warm_c, warm_excess = means.iloc[first + 1]
    if cool_excess <= warm_excess:  # no binder stiffens as it warms
        return np.nan
    critical = cool_c + (warm_c - cool_c) * cool_excess / (cool_excess - warm_excess)
    return float(critical) if cool_c - _FURTHEST_C <= critical <= warm_c + _FURTHEST_C else np.nan


def of_rheometer(readings: pd.DataFrame, aging: float) -> pd.DataFrame:
    """The DSR readings at this aging, among a binder's grading readings."""
    return readings[(readings["aging_level"] == aging) & readings["limited_kpa"].notna()]


def of_beams(readings: pd.DataFrame, aging: float) -> pd.DataFrame:
    """The BBR readings at this aging, among a binder's grading readings."""
    return readings[readings["aging_level"] == aging].dropna(subset=["creep_stiffness_mpa", "m_value"])


def rheometer_critical(readings: pd.DataFrame, aging: float) -> float:
    """A binder's critical temperature at this aging: its specimens' mean, or else that of their readings together."""

    def of(own: pd.DataFrame) -> float:
        return critical_temperature(own["temperature_c"].to_numpy(), own["limited_kpa"].to_numpy(), LIMITS_KPA[aging])

    tested = of_rheometer(readings, aging)
    if tested.empty:
        return np.nan
    mean = pd.Series([of(own) for _, own in tested.groupby("specimen_id")]).mean()
    return of(tested) if np.isnan(mean) else float(mean)
