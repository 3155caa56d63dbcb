"""A and VTS for a binder that has test results but no grade."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..asphalt.binders import rheology
from ..asphalt.binders.aging import UNAGED
from ..asphalt.binders.grades import parse_grade
from ..asphalt.binders.rheology import ROUTINE_TESTS
from ..asphalt.mix import Cases
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import binder_rows, mix_names, number_rows, row_keys
from ..errors import InputError
from ..glossary import in_order, quantity


def with_binder_lines(dataset: Dataset) -> Dataset:
    """The data set with what its binders' tests say of them, and with a note of each grade that needs a stand-in."""
    dataset = _with_fitted_lines(dataset)
    return dataset.with_findings(_stand_ins(dataset.table))


def _stand_ins(table: pd.DataFrame) -> Iterator[Finding]:
    if "binder_grade" not in table:
        return
    has_line = table.reindex(columns=["binder_a", "binder_vts"]).notna().all(axis=1)
    grades = table["binder_grade"].mask(has_line | binder_rows(table))
    for text in grades.dropna().unique():
        with suppress(InputError):  # an unknown grade has a finding of its own
            if stand_in := parse_grade(text).stand_in:
                message = f"{text} has no default viscosity, so {stand_in} stands in (unconfirmed)."
                yield Finding("note", "Binder", message, "binder_grade", np.flatnonzero(grades == text))


def _with_fitted_lines(dataset: Dataset) -> Dataset:
    """Fit each such binder's viscosity line to its penetration, its viscosities and its DSR readings.

    A mix that names a binder with readings of its own takes that binder's line, in place of its grade's.
    """
    table = dataset.table
    if table.columns.intersection([*ROUTINE_TESTS, "g_star_kpa"]).empty or binder_rows(table).all():
        return dataset
    cases, is_binder = dataset.cases, binder_rows(table)
    unknown = np.isnan(cases["binder_a"]) & np.isnan(cases.mix.binder.log_viscosity(np.full(len(table), 200.0)))
    if not (unknown | is_binder).any():
        return dataset
    named = table.assign(mix_id=mix_names(table))
    binder = number_rows(named, [name for name in ("mix_id", "binder_id", "aging", *ROUTINE_TESTS) if name in named])
    a, vts = (values[binder] for values in _fit_lines(cases, binder, unknown | is_binder))
    a, vts = np.where(cases["aging_level"] == UNAGED, np.array(rheology.short_term_aged(a, vts)), [a, vts])
    low, high = quantity("binder_vts").limits
    is_sound = (vts >= low) & (vts <= high)
    fitted = unknown & is_sound & ~is_binder
    if "binder_id" in table and (is_binder & is_sound).any():
        donor = _donors(table, is_binder & is_sound)
        borrows = ~is_binder & (donor >= 0) & np.isnan(cases["binder_a"])
        a, vts, fitted = np.where(borrows, a[donor], a), np.where(borrows, vts[donor], vts), fitted | borrows
    if not fitted.any():
        return dataset
    table = table.assign(
        binder_a=np.where(fitted, a, table.get("binder_a", np.nan)),
        binder_vts=np.where(fitted, vts, table.get("binder_vts", np.nan)),
    )
    message = (
        "A and VTS were fitted to the binder's tests. Unless marked as unaged, they are taken to be on RTFO residue."
    )
    note = Finding("note", "Binder", message, rows=np.flatnonzero(fitted))
    return replace(dataset, table=table[in_order(list(table))]).with_findings([note])


def _fit_lines(cases: Cases, binder: Ints, wanted: Mask) -> tuple[Floats, Floats]:
    # Of a sweep, only the readings nearest 10 rad/s give a viscosity.
    stated = cases["binder_frequency_hz"]
    gap = np.abs(np.log(np.where(np.isnan(stated), cases["frequency_hz"], stated) / rheology.DSR_HZ))
    is_far = gap > pd.Series(gap).groupby(binder).transform("min").to_numpy() + 0.7
    from_dsr = np.where(is_far, np.nan, 10 ** cases["log_viscosity"])
    viscosities = np.vstack([rheology.routine_viscosities(*cases.matrix(ROUTINE_TESTS).T), from_dsr])
    temperatures = np.array(np.broadcast_arrays(*rheology.ROUTINE_TEMPERATURES_C, cases["temperature_c"]))
    sound = wanted & (viscosities > 10) & (viscosities < 0.99 * rheology.VISCOSITY_CAP_CP) & np.isfinite(temperatures)
    return rheology.viscosity_lines(temperatures[sound], viscosities[sound], binder[np.nonzero(sound)[1]], len(binder))


def _donors(table: pd.DataFrame, can_give: Mask) -> Ints:
    """For each row, a row of readings on the same binder, on RTFO residue if there is one. -1 where there is none."""
    aging = table["aging"] if "aging" in table else pd.Series("", table.index)
    rows = np.flatnonzero(can_give & table["binder_id"].notna())
    rows = rows[np.argsort(aging.iloc[rows].str.fullmatch("RTFOT?", case=False).to_numpy(bool), kind="stable")]
    keys = row_keys(table, ["binder_id"])
    return keys.map(dict(zip(keys.iloc[rows], rows, strict=True))).fillna(-1).to_numpy(np.intp)
