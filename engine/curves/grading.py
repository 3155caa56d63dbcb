"""A binder's grade from its DSR readings at 10 rad/s, by AASHTO M 320."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt import rheology
from ..asphalt.aging import PAV, RTFO, UNAGED
from ..asphalt.grades import nominal_high
from ..asphalt.specification import FATIGUE_LIMIT_KPA
from ..data.dataset import Dataset
from ..data.mixes import binder_rows, mix_names
from ..errors import InputError
from ..glossary import SHEAR_MODULUS

LIMITS_KPA = {UNAGED: 1.0, RTFO: 2.2, PAV: FATIGUE_LIMIT_KPA}  # on G*/sin δ, and after PAV on G* sin δ
_FURTHEST_C = 6.0  # to extrapolate


def grading_readings(dataset: Dataset) -> pd.DataFrame:
    """The usable readings at 10 rad/s, each with the figure that M 320 limits for its aging."""
    cases, table = dataset.cases, dataset.table
    names = ["aging_level", "temperature_c", SHEAR_MODULUS, "binder_phase_deg"]
    readings = pd.DataFrame(cases.matrix(names), columns=names)
    readings = readings.assign(binder_id=mix_names(table), specimen_id=table.get("specimen_id", ""))
    at_speed = ~rheology.is_off_dsr_speed(cases["frequency_hz"])
    readings = readings[binder_rows(table) & at_speed].fillna({"specimen_id": ""}).dropna()
    if readings.empty:
        raise InputError("Grading needs readings at 10 rad/s, each with its aging, temperature, |G*| and phase angle.")
    pair = readings[SHEAR_MODULUS], readings["binder_phase_deg"]
    limited = np.where(readings["aging_level"] == PAV, rheology.g_sin_delta(*pair), rheology.g_over_sin_delta(*pair))
    return readings.assign(limited_kpa=limited)


def critical_temperature(temperature_c: Floats, limited_kpa: Floats, limit_kpa: float) -> float:
    """Where the log of the figure meets its limit, between the two readings around it. NaN if they are too far."""
    means = pd.Series(np.log10(limited_kpa / limit_kpa)).groupby(np.round(temperature_c)).mean()
    logged = pd.Series(temperature_c).groupby(np.round(temperature_c)).mean().to_numpy()
    if len(means) < 2:
        return np.nan
    at = int(np.clip((means > 0).sum() - 1, 0, len(means) - 2))
    (cool, warm), (above, below) = logged[at : at + 2], means.iloc[at : at + 2]
    critical = cool + (warm - cool) * above / (above - below) if above > below else np.nan
    return float(critical) if cool - _FURTHEST_C <= critical <= warm + _FURTHEST_C else np.nan


def critical_temperatures(readings: pd.DataFrame) -> pd.DataFrame:
    """A row a binder, aging and specimen, with the binder's nominal high grade."""
    keys = ["binder_id", "aging_level", "specimen_id"]
    rows = [
        (*key, critical_temperature(own["temperature_c"].to_numpy(), own["limited_kpa"].to_numpy(), LIMITS_KPA[key[1]]))
        for key, own in readings.groupby(keys, sort=False)
    ]
    table = pd.DataFrame(rows, columns=[*keys, "critical_c"])
    means = (
        table["critical_c"]
        .where(table["aging_level"] != PAV)
        .groupby([table[key] for key in keys[:2]])
        .transform("mean")
    )
    return table.assign(pg_high_c=nominal_high(means.groupby(table["binder_id"]).transform("min")))
