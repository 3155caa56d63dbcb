"""A curve for each binder that has DSR readings in a table of mixes."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..asphalt.binders import deviations, rheology
from ..asphalt.binders.aging import RTFO
from ..asphalt.binders.binder import NamedBinder
from ..asphalt.binders.grades import USUAL_LOW_C
from ..asphalt.binders.measured import curves_through, in_new_mix, sweep_deviation
from ..data.dataset import Dataset
from ..data.mixes import binder_rows, nominal_temperatures, row_keys

# With less than this, readings move a grade's curve, and cannot shape one of their own.
_FEWEST_LOADS = 6
_LEAST_SPAN_C = 5.0


def fit_residues(dataset: Dataset, binder: Ints, wanted: Mask) -> dict[int, NamedBinder]:
    """The RTFO residue of each binder that has a reading among the `wanted` rows, by its number in `binder`."""
    readings = _readings(dataset).assign(binder=binder)
    readings = readings[wanted & dataset.usable].dropna(subset=["temperature_c", "shear_hz", "g_star_kpa"])
    is_sweep = {number: _spans_a_curve(own) for number, own in readings.groupby("binder")}
    residues = {}
    for are_sweeps, chosen in readings.groupby(readings["binder"].map(is_sweep)):
        for curve, (number, own) in zip(_fit(chosen, are_sweeps).T, chosen.groupby("binder"), strict=True):
            is_sure = are_sweeps and own["states_speed"].all()
            deviation = sweep_deviation(own["temperature_c"].min()) if is_sure else deviations.READINGS
            residues[number] = in_new_mix("", "DSR readings", curve, own["aging_level"].iloc[0], deviation)
    return residues


def _readings(dataset: Dataset) -> pd.DataFrame:
    """A reading that states no speed is at its mix's frequency, or at 10 rad/s if it is of the binder alone."""
    table = dataset.table
    readings = table.reindex(columns=["temperature_c", "g_star_kpa", "binder_phase_deg"])
    speeds = table.reindex(columns=["binder_frequency_hz", "frequency_hz"])
    is_binder = binder_rows(table)
    shear_hz = speeds["binder_frequency_hz"].fillna(speeds["frequency_hz"])
    low_c = pd.Series(dataset.cases["pg_low_c"], table.index)
    if "binder_id" in table:  # the grade may stand on the mix's rows alone
        of_named = low_c.groupby(row_keys(table, ["binder_id"])).transform("median")
        low_c = low_c.fillna(of_named.where(table["binder_id"].notna()))
    return readings.assign(
        shear_hz=shear_hz.mask(is_binder & shear_hz.isna(), rheology.DSR_HZ),
        states_speed=is_binder | speeds["binder_frequency_hz"].notna(),
        aging_level=np.nan_to_num(dataset.cases["aging_level"], nan=RTFO),
        low_c=low_c.fillna(USUAL_LOW_C),
    )


def _spans_a_curve(readings: pd.DataFrame) -> bool:
    temperatures = nominal_temperatures(readings["temperature_c"].to_numpy())
    loads = set(zip(temperatures, readings["shear_hz"], strict=True))
    return len(loads) >= _FEWEST_LOADS and bool(np.ptp(temperatures) >= _LEAST_SPAN_C)


def _fit(readings: pd.DataFrame, are_sweeps: bool) -> Floats:
    """CAM parameters, as (5, binders), in the order of the binders' numbers."""
    by_binder = readings.groupby("binder")
    binder = by_binder.ngroup().to_numpy()
    columns = ["temperature_c", "shear_hz", "g_star_kpa", "binder_phase_deg"]
    temperature, shear_hz, modulus, phase = readings[columns].to_numpy(float).T
    if are_sweeps:
        return rheology.fit_cam(temperature, shear_hz, modulus, phase, binder)
    return curves_through(temperature, shear_hz, modulus, phase, binder, by_binder["low_c"].first().to_numpy())
