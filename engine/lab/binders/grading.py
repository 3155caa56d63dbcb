"""A binder's grade from its DSR readings at 10 rad/s and its BBR readings, by AASHTO M 320."""

import re

import numpy as np
import pandas as pd

from ...asphalt.binders import rheology
from ...asphalt.binders.aging import AGING_NAMES, PAV
from ...asphalt.binders.grades import written_temperatures
from ...data.dataset import Dataset
from ...data.mixes import binder_rows, mix_names
from ...errors import InputError
from ...glossary import SHEAR_MODULUS
from ...reading.layouts.labels import is_replicate
from .critical import LowGrade, low_grade, of_beams, rheometer_critical
from .verdicts import judge

RHEOMETER_COLUMNS = (SHEAR_MODULUS, "binder_phase_deg")
BEAM_COLUMNS = ("creep_stiffness_mpa", "m_value")
_KEYS = ["binder_id", "aging_level", "specimen_id"]

# The headers of the figures themselves, which a certificate may give in place of |G*| and δ
_RUTTING_HEADER = re.compile(r"(?i)G\*?\|?\s*/\s*sin.*kPa")
_FATIGUE_HEADER = re.compile(r"(?i)G\*?\|?\s*[·×x.*]?\s*sin.*kPa|pav_g_sin_delta_kpa")


def grading_readings(dataset: Dataset) -> pd.DataFrame:
    """The usable DSR readings at 10 rad/s and BBR readings, with any grade that the file states.

    `limited_kpa` is the figure that M 320 limits at a DSR reading's aging. Beams of no stated aging are PAV residue.
    """
    cases = dataset.cases
    table = dataset.table
    names = ["aging_level", "temperature_c", *RHEOMETER_COLUMNS, *BEAM_COLUMNS]
    readings = pd.DataFrame(cases.matrix(names), columns=names)
    readings.loc[~binder_rows(table), list(RHEOMETER_COLUMNS)] = np.nan  # a grade's defaults are not readings
    is_beam = readings[list(BEAM_COLUMNS)].notna().all(axis=1)
    texts = table.reindex(columns=["aging", "binder_grade", "specimen_id"])
    readings.loc[is_beam & texts["aging"].isna(), "aging_level"] = PAV

    modulus = readings[SHEAR_MODULUS]
    phase = readings["binder_phase_deg"]
    rutting = pd.Series(rheology.g_over_sin_delta(modulus, phase)).fillna(_stated_figure(table, _RUTTING_HEADER))
    fatigue = pd.Series(rheology.g_sin_delta(modulus, phase)).fillna(_stated_figure(table, _FATIGUE_HEADER))
    at_dsr_speed = ~rheology.is_off_dsr_speed(cases["frequency_hz"])
    grades = {text: written_temperatures(text) for text in texts["binder_grade"].dropna().unique()}
    readings = readings.assign(
        limited_kpa=fatigue.where(readings["aging_level"] == PAV, rutting).where(dataset.usable & at_dsr_speed),
        binder_id=_binder_names(table),
        specimen_id=texts["specimen_id"].fillna("") if "specimen_id" in table else "",
        stated_high_c=texts["binder_grade"].map({text: ends[0] for text, ends in grades.items() if ends}),
        stated_low_c=texts["binder_grade"].map({text: ends[1] for text, ends in grades.items() if ends}),
    )
    has_result = is_beam | readings["limited_kpa"].notna()
    kept = readings[has_result].dropna(subset=["aging_level", "temperature_c"])
    if kept.empty:
        is_given = {
            "aging": readings["aging_level"].notna(),
            "temperature": readings["temperature_c"].notna(),
            "|G*| and phase angle, or G*/sin δ (kPa), or creep stiffness and m-value": is_beam | rutting.notna(),
        }
        missing = [text for text, given in is_given.items() if not given.any()] or ["speed to be 10 rad/s"]
        raise InputError(f"Grading needs each reading's {'; '.join(missing)}.")
    return kept


def _binder_names(table: pd.DataFrame) -> pd.Series:
    """With no other name, a sample is a binder of its own unless it is numbered like a replicate."""
    names = table["binder_id"].fillna(mix_names(table)) if "binder_id" in table else mix_names(table)
    if "specimen_id" not in table:
        return names
    samples = table["specimen_id"].fillna("1")
    return names.mask(names.str.startswith("Unnamed") & ~samples.map(is_replicate).astype(bool), samples)


def _stated_figure(table: pd.DataFrame, header: re.Pattern[str]) -> pd.Series:
    name = next(filter(header.search, table.select_dtypes("float")), None)
    return table[name].where(table[name] > 0) if name else pd.Series(np.nan, table.index)


def critical_temperatures(readings: pd.DataFrame) -> pd.DataFrame:
    """A row a binder, aging and specimen, with what it reaches its limits at, and the whole binder's verdict."""
    verdicts = {name: judge(own) for name, own in readings.groupby("binder_id")}
    rows = []
    for (name, aging), residue in readings.groupby(_KEYS[:2], sort=False):
        verdict = verdicts[name]
        for specimen, own in residue.groupby("specimen_id", sort=False):
            low = _low_grade_of(of_beams(own, aging), of_beams(residue, aging))
            rows.append(
                {
                    **dict(zip(_KEYS, (name, aging, specimen), strict=True)),
                    "critical_c": rheometer_critical(own, aging),
                    "continuous_low_c": low.continuous_c,
                    "delta_tc_c": low.delta_tc_c,
                    "pg_high_c": verdict.high_c,
                    "pg_low_c": verdict.low_c,
                    "verdict": verdict.outcome,
                    "note": " ".join(verdict.failures or [each.reason for each in verdict.judgements]),
                }
            )
    return pd.DataFrame(rows)


def _low_grade_of(own_beams: pd.DataFrame, residues_beams: pd.DataFrame) -> LowGrade:
    """A beam is often tested at one temperature only. It then takes the grade of all the residue's beams."""
    if own_beams.empty:
        return LowGrade(np.nan, np.nan)
    own = low_grade(own_beams)
    return low_grade(residues_beams) if np.isnan(own.continuous_c) else own


def grade_table(dataset: Dataset) -> pd.DataFrame:
    """A row a binder, aging and specimen, with its critical temperatures, and the binder's grade and verdict."""
    table = critical_temperatures(grading_readings(dataset))
    aging = table.pop("aging_level")
    critical = table.pop("critical_c")
    table.insert(2, "aging", aging.map(AGING_NAMES))
    table.insert(3, "continuous_high_c", critical.where(aging != PAV))
    table.insert(4, "intermediate_c", critical.where(aging == PAV))
    return table
