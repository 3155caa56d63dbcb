"""The binder of each row of a table, from whichever columns describe it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...errors import InputError
from .. import volumetrics
from . import deviations
from .aging import aging_level
from .binder import Binder, MeasuredBinder, NamedBinder, ViscosityBinder
from .curve_text import read_curve
from .grades import USUAL_LOW_C, grade_temperatures, nearest_temperatures, performance_lines, written_temperatures
from .recycling import Rap, blend, replacement_pct

USUAL_GRAVITIES = {"gsb": 2.65, "gse": 2.70, "gb": 1.03}  # assumed, where a mix gives its binder only by volume


class RowsRap(NamedTuple):
    """The RAP whose binder is still to be blended into each row's."""

    aggregate_pct: Floats  # 0 where there is none
    pb_pct: Floats
    grade_c: Floats  # its binder's high and low, as (2, rows)


def _texts(table: pd.DataFrame, name: str) -> pd.Series:
    return table[name].astype(str) if name in table else pd.Series(np.nan, table.index, dtype=str)


def _numbers(table: pd.DataFrame, name: str) -> Floats:
    return table[name].to_numpy(float) if name in table else np.full(len(table), np.nan)


def _each_text(texts: pd.Series, read: Callable[[str], Any], width: int) -> Floats:
    """As (width, rows), and NaN where a cell is empty or cannot be read, which screening reports."""
    of_row, distinct = pd.factorize(texts)
    values = np.full((len(distinct) + 1, width), np.nan)  # an empty cell is numbered -1
    for place, text in enumerate(distinct):
        with suppress(InputError):
            values[place] = read(text)
    return values[of_row].T


def binder_columns(table: pd.DataFrame, numbers: Mapping[str, Floats]) -> dict[str, Floats]:
    """The numbers that the text of the aging and the grade stand for."""
    found = {}
    if "aging" in table:
        found["aging_level"] = _each_text(table["aging"], aging_level, 1)[0]
    if "binder_grade" in table:
        ends = _each_text(table["binder_grade"], lambda text: written_temperatures(text) or grade_temperatures(text), 2)
        for name, values in zip(("pg_high_c", "pg_low_c"), ends, strict=True):
            found[name] = np.where(np.isnan(numbers[name]), values, numbers[name]) if name in numbers else values
    return found


def binder_of(table: pd.DataFrame, numbers: Mapping[str, Floats]) -> Binder:
    """The binder that is in each row's mix, with its RAP blended in. A reading on the row outranks the rest."""
    binder = stated_binder(table)
    if _stated_blends(table).notna().any() and "binder_grade" in table:
        virgin_table = table.assign(binder_grade=table["binder_grade"].fillna(table["blended_grade"]))
        binder = replace(binder, virgin=stated_binder(virgin_table.drop(columns="blended_grade")))
    has_a_binder = np.isfinite(binder.deviation).any()
    if has_a_binder and "rap_pct" in numbers and (rap := rap_to_blend(table)).aggregate_pct.any():
        pb_pct = _binder_content(numbers, len(table))
        replaced = replacement_pct(rap.aggregate_pct, rap.pb_pct, np.where(np.isnan(pb_pct), rap.pb_pct, pb_pct))
        binder = blend(binder, _virgin_temperatures(table, binder, replaced > 0), rap.grade_c, replaced)
    if "g_star_kpa" not in numbers:
        return binder
    names = ("g_star_kpa", "binder_phase_deg", "temperature_c", "binder_frequency_hz", "frequency_hz")
    modulus, phase, temperature, shear_hz, mix_hz = (numbers.get(name, np.full(len(table), np.nan)) for name in names)
    return MeasuredBinder(modulus, phase, temperature, shear_hz, mix_hz, binder)


def stated_binder(table: pd.DataFrame) -> ViscosityBinder:
    """Each row's binder as the table states it. Its own curve outranks A and VTS, which outrank a grade's default."""
    a = _numbers(table, "binder_a")
    vts = _numbers(table, "binder_vts")
    deviation = np.full(len(table), deviations.OWN_LINE)
    defaults = _each_text(_texts(table, "binder_grade"), _default_of_grade, 3)
    if "blended_grade" in table:
        of_blend = _each_text(_stated_blends(table), _default_of_blend, 3)
        defaults = np.where(np.isnan(of_blend), defaults, of_blend)
    a, vts, deviation = np.where(np.isnan(a + vts), defaults, [a, vts, deviation])
    binder = ViscosityBinder.from_lines(a, vts, deviation)
    if "binder_curve" not in table:
        return binder
    own = _each_text(table["binder_curve"], read_curve, 7)
    deviation = np.where(np.isnan(own[5]), binder.deviation, own[5])
    return replace(binder, own_curves=own[:5], is_measured=own[6] == 1, deviation=deviation)


def named_binder(row: pd.DataFrame, name: str) -> NamedBinder:
    """The binder that a one-row table states. It takes `name` unless it is a grade."""
    binder = stated_binder(row)
    (a,), (vts,) = binder.lines_by_row
    has_curve = bool(np.isfinite(binder.own_curves).all())
    has_line = np.isfinite(_numbers(row, "binder_a") + _numbers(row, "binder_vts")).all()
    grade = _stated_blends(row).fillna(_texts(row, "binder_grade")).fillna("").iloc[0]
    if not has_curve and not has_line:
        with suppress(InputError):  # a blend's grade may lie beyond the defaults
            return NamedBinder.of_grade(grade)
    grade_c = None
    with suppress(InputError):
        grade_c = grade_temperatures(grade)
    return NamedBinder(
        name,
        float(a),
        float(vts),
        curve=tuple(binder.own_curves[:, 0].tolist()) if has_curve else None,
        source="its curve" if has_curve else "its A and VTS",
        grade_c=grade_c,
        deviation=float(binder.deviation[0]),
        is_estimated=has_curve and not binder.is_measured[0],
    )


def is_recovered(table: pd.DataFrame) -> Mask:
    """The rows whose binder was tested after recovery from a mix, and so with that mix's RAP in it."""
    return _texts(table, "aging").str.contains("recover|extract", case=False).to_numpy(bool)


def rap_to_blend(table: pd.DataFrame) -> RowsRap:
    """Each row's RAP, which is the usual one where the table says no more.

    There is none to blend where the row gives the blend's grade, a recovered binder, or a DSR reading of its own.
    """
    usual = Rap()
    has_reading = np.isfinite(_numbers(table, "g_star_kpa"))
    is_blended = _stated_blends(table).notna().to_numpy() | is_recovered(table) | has_reading
    aggregate_pct = np.where(is_blended, 0, np.nan_to_num(_numbers(table, "rap_pct")))
    pb_pct = np.nan_to_num(_numbers(table, "rap_pb_pct"), nan=usual.pb_pct)
    grade_c = _each_text(_texts(table, "rap_grade"), grade_temperatures, 2)
    return RowsRap(aggregate_pct, pb_pct, np.where(np.isnan(grade_c), [[usual.high_c], [usual.low_c]], grade_c))


def _stated_blends(table: pd.DataFrame) -> pd.Series:
    """The blended grade of each row with RAP, but not of a design whose binder columns are still the virgin's."""
    states_virgin = _texts(table, "binder_grade") == _texts(table, "virgin_grade")
    return _texts(table, "blended_grade").where((_numbers(table, "rap_pct") > 0) & ~states_virgin)


def _default_of_grade(text: str) -> tuple[float, float, float]:
    binder = NamedBinder.of_grade(text)
    return binder.a, binder.vts, binder.uncertainty


def _default_of_blend(text: str) -> tuple[float, float, float]:
    with suppress(InputError):
        return _default_of_grade(text)
    a, vts = performance_lines(*grade_temperatures(text))  # much RAP takes a blend beyond the defaults
    return a, vts, deviations.GRADE


def _binder_content(numbers: Mapping[str, Floats], count: int) -> Floats:
    """Pb in % of the mix: as it is given or follows, or else from Vbe at the usual gravities."""
    known = volumetrics.complete(numbers, count)
    assumed = {name: np.nan_to_num(known[name], nan=usual) for name, usual in USUAL_GRAVITIES.items()}
    assumed["gse"] = np.maximum(assumed["gse"], assumed["gsb"])
    estimated = volumetrics.complete(assumed | {"va_pct": known["va_pct"], "vbe_pct": known["vbe_pct"]}, count)
    return np.where(np.isnan(known["pb_pct"]), estimated["pb_pct"], known["pb_pct"])


def _virgin_temperatures(table: pd.DataFrame, binder: ViscosityBinder, has_rap: Mask) -> Floats:
    """The high and low of each row's grade, as (2, rows), or else of the grade that is nearest to its line."""
    grade_c = _each_text(_texts(table, "binder_grade"), grade_temperatures, 2)
    is_needed = has_rap & np.isnan(grade_c[0]) & np.isfinite(binder.lines_by_row[0])
    for line in np.unique(binder.line_of_row[is_needed]).tolist():
        rows = is_needed & (binder.line_of_row == line)
        nearest = nearest_temperatures(float(binder.lines.a[line]), float(binder.lines.vts[line]))
        grade_c[0, rows], grade_c[1, rows] = nearest
    return np.where(np.isnan(grade_c), [[64.0], [USUAL_LOW_C]], grade_c)  # any will do where nothing is blended
