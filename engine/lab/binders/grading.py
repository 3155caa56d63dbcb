"""A binder's grade from its DSR readings at 10 rad/s, by AASHTO M 320."""

import re

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...asphalt.binders import rheology
from ...asphalt.binders.aging import AGING_NAMES, PAV, RTFO, UNAGED
from ...asphalt.binders.grades import nominal_high
from ...asphalt.specifications.specification import FATIGUE_LIMIT_KPA
from ...data.dataset import Dataset
from ...data.mixes import binder_rows, mix_names, nominal_temperatures
from ...errors import InputError
from ...glossary import SHEAR_MODULUS
from ...reading.layouts.labels import is_replicate

LIMITS_KPA = {UNAGED: 1.0, RTFO: 2.2, PAV: FATIGUE_LIMIT_KPA}  # on G*/sin δ, and after PAV on G* sin δ
_FURTHEST_C = 6.0  # to extrapolate


def grading_readings(dataset: Dataset) -> pd.DataFrame:
    """The usable readings at 10 rad/s, each with the figure that M 320 limits for its aging."""
    cases, table = dataset.cases, dataset.table
    names = ["aging_level", "temperature_c", SHEAR_MODULUS, "binder_phase_deg"]
    readings = pd.DataFrame(cases.matrix(names), columns=names)
    readings.loc[~binder_rows(table), names[2:]] = np.nan  # a grade's defaults are not readings
    modulus, phase, is_pav = readings[SHEAR_MODULUS], readings["binder_phase_deg"], readings["aging_level"] == PAV
    limited = pd.Series(
        np.where(is_pav, rheology.g_sin_delta(modulus, phase), rheology.g_over_sin_delta(modulus, phase))
    )
    readings = readings.assign(
        limited_kpa=limited.fillna(_stated_figure(table).where(~is_pav & dataset.usable)),
        binder_id=_binder_names(table),
        specimen_id=table["specimen_id"].fillna("") if "specimen_id" in table else "",
    )
    needed = {
        "aging_level": "aging",
        "temperature_c": "temperature",
        "limited_kpa": "|G*| and phase angle, or G*/sin δ (kPa)",
    }
    kept = readings[~rheology.is_off_dsr_speed(cases["frequency_hz"])].dropna(subset=list(needed))
    if kept.empty:
        missing = [text for name, text in needed.items() if readings[name].isna().all()] or ["a speed of 10 rad/s"]
        raise InputError(f"Grading needs each reading's {'; '.join(missing)}.")
    return kept


def _binder_names(table: pd.DataFrame) -> pd.Series:
    """With no other name, a sample is a binder of its own unless it is numbered like a replicate."""
    names = table["binder_id"].fillna(mix_names(table)) if "binder_id" in table else mix_names(table)
    if "specimen_id" not in table:
        return names
    samples = table["specimen_id"].fillna("1")
    return names.mask(names.str.startswith("Unnamed") & ~samples.map(is_replicate).astype(bool), samples)


def _stated_figure(table: pd.DataFrame) -> pd.Series:
    name = next((name for name in table.select_dtypes("float") if re.search(r"(?i)G\*?\|?\s*/\s*sin.*kPa", name)), None)
    return table[name].where(table[name] > 0) if name else pd.Series(np.nan, table.index)


def critical_temperature(temperature_c: Floats, limited_kpa: Floats, limit_kpa: float) -> float:
    """Where the log of the figure meets its limit, between the two readings around it. NaN if they are too far."""
    readings = pd.DataFrame({"temperature_c": temperature_c, "log_excess": np.log10(limited_kpa / limit_kpa)})
    means = readings.groupby(nominal_temperatures(temperature_c)).mean()
    if len(means) < 2:
        return np.nan
    last_above_limit = (means["log_excess"] > 0).sum() - 1
    first = int(np.clip(last_above_limit, 0, len(means) - 2))
    cool_c, cool_excess = means.iloc[first]
    warm_c, warm_excess = means.iloc[first + 1]
    if cool_excess <= warm_excess:  # no binder stiffens as it warms
        return np.nan
    critical = cool_c + (warm_c - cool_c) * cool_excess / (cool_excess - warm_excess)
    return float(critical) if cool_c - _FURTHEST_C <= critical <= warm_c + _FURTHEST_C else np.nan


def critical_temperatures(readings: pd.DataFrame) -> pd.DataFrame:
    """A row a binder, aging and specimen, with the binder's nominal high grade."""
    keys = ["binder_id", "aging_level", "specimen_id"]
    rows = [
        (*key, critical_temperature(own["temperature_c"].to_numpy(), own["limited_kpa"].to_numpy(), LIMITS_KPA[key[1]]))
        for key, own in readings.groupby(keys, sort=False)
    ]
    table = pd.DataFrame(rows, columns=[*keys, "critical_c"])
    by_binder = table.groupby("binder_id")
    grades = {name: _nominal(own, by_binder.get_group(name)) for name, own in readings.groupby("binder_id")}
    high, note = zip(*map(grades.__getitem__, table["binder_id"]), strict=True)
    return table.assign(pg_high_c=high, note=note)


def grade_table(dataset: Dataset) -> pd.DataFrame:
    """A row a binder, aging and specimen, with its critical temperature and the binder's nominal grade."""
    table = critical_temperatures(grading_readings(dataset))
    aging = table.pop("aging_level")
    critical = table.pop("critical_c")
    results = {"continuous_high_c": critical.where(aging != PAV), "intermediate_c": critical.where(aging == PAV)}
    last = {name: table.pop(name) for name in ("pg_high_c", "note")}
    return table.assign(aging=aging.map(AGING_NAMES), **results, **last)


def _nominal(readings: pd.DataFrame, critical: pd.DataFrame) -> tuple[float, str]:
    """The highest grade that each state of aging is shown to meet, and what keeps it from being the last word."""
    highs, notes = [], []
    for aging in (UNAGED, RTFO):
        own, name = readings[readings["aging_level"] == aging], AGING_NAMES[aging]
        found = critical.loc[critical["aging_level"] == aging, "critical_c"].mean()
        if own.empty:
            notes.append(f"No {name} readings.")
        elif np.isfinite(found):
            highs.append(found)
        else:
            temperatures = nominal_temperatures(own["temperature_c"].to_numpy()).round()
            passed = temperatures[own["limited_kpa"] >= LIMITS_KPA[aging]]
            if len(passed):
                highs.append(passed.max())
                notes.append(f"{name} passes at {passed.max():g} °C, and was not taken to failure.")
            else:
                highs.append(np.nan)
                notes.append(f"{name} fails at every temperature tested.")
    high = float(nominal_high(np.min(highs))) if highs else np.nan
    return high, " ".join(notes)
