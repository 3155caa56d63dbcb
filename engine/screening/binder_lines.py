"""What a table's binder tests say of its mixes' binders: a viscosity line and a curve, both of the RTFO residue."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..asphalt.binders import rheology
from ..asphalt.binders.aging import PAV, RTFO, UNAGED
from ..asphalt.binders.binder import NamedBinder, ViscosityBinder
from ..asphalt.binders.curve_text import curve_text, read_curve
from ..asphalt.binders.from_table import is_recovered
from ..asphalt.binders.grades import grade_name, grade_temperatures, parse_grade
from ..asphalt.binders.measured import DECADES_TO_RTFO, slowed
from ..asphalt.binders.rheology import ROUTINE_TESTS
from ..asphalt.mix import Cases
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import binder_rows, mix_names, number_rows, row_keys
from ..errors import InputError
from ..glossary import in_order, quantity
from .binder_curves import fit_residues

_READERS = {"binder_curve": read_curve, "rap_grade": grade_temperatures, "blended_grade": grade_temperatures}
_NEAR_DSR_SPEED = 0.7  # in ln: within twice the gap from 10 rad/s of the nearest reading


def with_binder_lines(dataset: Dataset) -> Dataset:
    """The data set with what its binders' tests say of them, and with a note of each grade that needs a stand-in."""
    dataset = _with_tested_binders(dataset.with_findings(_unreadable_cells(dataset.table)))
    return dataset.with_findings(_stand_ins(dataset.table))


def _unreadable_cells(table: pd.DataFrame) -> Iterator[Finding]:
    for name in table.columns.intersection(list(_READERS)):
        for text in table[name].dropna().unique():
            try:
                _READERS[name](text)
            except InputError as error:
                yield Finding("error", "Binder", str(error), name, np.flatnonzero(table[name] == text))


def _stand_ins(table: pd.DataFrame) -> Iterator[Finding]:
    if "binder_grade" not in table:
        return
    has_line = table.reindex(columns=["binder_a", "binder_vts"]).notna().all(axis=1)
    needs_default = ~has_line & ~binder_rows(table)
    grades = table["binder_grade"] if needs_default.all() else table["binder_grade"].where(needs_default)
    for text in grades.dropna().unique():
        with suppress(InputError):  # an unknown grade has a finding of its own
            if stand_in := parse_grade(text).stand_in:
                message = f"{text} has no default viscosity, so {stand_in} stands in (unconfirmed)."
                yield Finding("note", "Binder", message, "binder_grade", np.flatnonzero(grades == text))


def _with_tested_binders(dataset: Dataset) -> Dataset:
    """Fit each binder that has tests. A mix takes those on its own rows, or else those of the binder that it names.

    Either outranks a grade's default curve. A stated line or curve outranks both.
    """
    table = dataset.table
    is_binder = binder_rows(table)
    if table.columns.intersection([*ROUTINE_TESTS, "g_star_kpa"]).empty or is_binder.all():
        return dataset
    cases = dataset.cases
    given = table.reindex(columns=["binder_a", "binder_curve", "binder_frequency_hz", "g_star_kpa"]).notna()
    is_beam = np.isfinite(cases["m_value"]) & np.isnan(cases["va_pct"])
    is_open = ~is_binder & ~is_beam & ~given["binder_a"].to_numpy() & ~given["binder_curve"].to_numpy()
    has_no_line = is_open & np.isnan(cases.mix.binder.whole_curve().log_viscosity(60.0))
    # With no speed stated, readings are too doubtful to replace a grade's curve.
    has_own_readings = (
        is_open & given["g_star_kpa"].to_numpy() & (has_no_line | given["binder_frequency_hz"].to_numpy())
    )
    if not is_open.any() or not (has_no_line | has_own_readings | is_binder).any():
        return dataset

    named = table.assign(mix_id=mix_names(table))
    binder = number_rows(named, [name for name in ("mix_id", "binder_id", "aging", *ROUTINE_TESTS) if name in named])
    residues = fit_residues(dataset, binder, is_binder | has_own_readings)
    lines = _residue_lines(cases, binder, has_no_line | is_binder, residues)
    has_curve = np.isin(binder, list(residues))
    donor = _donors(table, cases, is_binder & has_curve)
    borrows = is_open & (donor >= 0)
    source_row = np.where(borrows, donor, np.arange(len(table)))
    source = binder[source_row]

    new = pd.DataFrame(lines[:, source].T, table.index, ["binder_a", "binder_vts"])
    new[~(borrows | has_no_line)] = np.nan
    # Readings at one temperature give no line, so a mix with no grade takes that of their curve.
    for row in np.flatnonzero(borrows & has_no_line & new["binder_a"].isna()):
        new.iloc[row] = residues[source[row]].a, residues[source[row]].vts
    texts = {number: curve_text(np.array(each.curve), each.uncertainty) for number, each in residues.items()}
    new["binder_curve"] = pd.Series(source, table.index).map(texts).astype(str).where(is_open)
    holds_rap = borrows & is_recovered(table)[source_row] & (cases["rap_pct"] > 0)
    blends = {number: grade_name(*residues[number].temperatures) for number in np.unique(source[holds_rap])}
    new["blended_grade"] = pd.Series(source, table.index).map(blends).astype(str).where(holds_rap)

    new = new.dropna(axis=1, how="all")
    if new.columns.empty:
        return dataset
    table = table.assign(**{name: new[name].fillna(table[name]) if name in table else new[name] for name in new})
    message = (
        "The binder was fitted to its tests. Those marked as unaged or PAV were converted to RTFO residue, "
        "and the others are taken to be on it."
    )
    note = Finding("note", "Binder", message, rows=np.flatnonzero(new.notna().any(axis=1)))
    return replace(dataset, table=table[in_order(list(table))]).with_findings([note])


def _residue_lines(cases: Cases, binder: Ints, wanted: Mask, residues: dict[int, NamedBinder]) -> Floats:
    """A and VTS of each binder's RTFO residue, as (2, binders). NaN where its tests give no sound line."""
    lines = np.array(_fit_lines(cases, binder, wanted))
    aging = cases["aging_level"][np.unique(binder, return_index=True)[1]]
    lines = np.where(aging == UNAGED, np.array(rheology.short_term_aged(*lines)), lines)
    for number in np.flatnonzero((aging == PAV) & np.isfinite(lines[0])).tolist():
        # No published relation undoes the PAV, so the line moves as far as the curve does.
        if number in residues:
            as_tested = slowed(np.array(residues[number].curve), -DECADES_TO_RTFO[PAV])
        else:
            as_tested = ViscosityBinder.from_lines(*lines[:, [number]]).curves[:, 0]
        residue = slowed(as_tested, DECADES_TO_RTFO[PAV])
        lines[:, number] += np.subtract(rheology.line_of_cam(residue), rheology.line_of_cam(as_tested))
    low, high = quantity("binder_vts").limits
    return np.where((lines[1] >= low) & (lines[1] <= high), lines, np.nan)


def _fit_lines(cases: Cases, binder: Ints, wanted: Mask) -> tuple[Floats, Floats]:
    # Of a sweep, only the readings nearest 10 rad/s give a viscosity.
    stated = cases["binder_frequency_hz"]
    gap = np.abs(np.log(np.where(np.isnan(stated), cases["frequency_hz"], stated) / rheology.DSR_HZ))
    is_far = gap > pd.Series(gap).groupby(binder).transform("min").to_numpy() + _NEAR_DSR_SPEED
    from_dsr = np.where(is_far, np.nan, 10 ** cases["log_viscosity"])
    viscosities = np.vstack([rheology.routine_viscosities(*cases.matrix(ROUTINE_TESTS).T), from_dsr])
    temperatures = np.array(np.broadcast_arrays(*rheology.ROUTINE_TEMPERATURES_C, cases["temperature_c"]))
    sound = wanted & (viscosities > 10) & (viscosities < 0.99 * rheology.VISCOSITY_CAP_CP) & np.isfinite(temperatures)
    of_reading = binder[np.nonzero(sound)[1]]
    return rheology.viscosity_lines(temperatures[sound], viscosities[sound], of_reading, binder.max() + 1)


def _donors(table: pd.DataFrame, cases: Cases, can_give: Mask) -> Ints:
    """For each row, a row of readings on the binder that it names, or -1. The least converted aging is preferred."""
    if "binder_id" not in table:
        return np.full(len(table), -1)
    rows = np.flatnonzero(can_give & table["binder_id"].notna())
    preference = pd.Series(cases["aging_level"][rows]).map({PAV: 0, UNAGED: 1, RTFO: 3}).fillna(2)
    rows = rows[np.argsort(preference.to_numpy(), kind="stable")]
    keys = row_keys(table, ["binder_id"])
    best_row = dict(zip(keys.iloc[rows], rows, strict=True))  # the last for each key stands
    return keys.map(best_row).fillna(-1).to_numpy(np.intp)
