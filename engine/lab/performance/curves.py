"""The raw curves in a data set, a specimen each, and the results that they reduce to."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...data.dataset import Dataset
from ...data.findings import Finding
from ...data.raw_curves import FEWEST_READINGS, LOAD_CURVE, RUT_CURVE, holds_curves
from ...data.sources import Source
from ...errors import InputError
from ...glossary import quantity
from .hamburg import Rutting, reduce_rutting
from .ideal_ct import Cracking, reduce_cracking
from .limits import CT_INDEX, INFLECTION, PASSES, RUT_DEPTH, STRENGTH

DIMENSIONS = ("thickness_mm", "diameter_mm")
REDUCED = (CT_INDEX, STRENGTH, PASSES, RUT_DEPTH, INFLECTION)
_NAMES = ("mix_id", "specimen_id")
_FACTS = ("pb_pct", "va_pct", *DIMENSIONS)
_RESTART_SHARE = 0.5  # of a column's range: a step back by more is the start of another test


@dataclass(frozen=True, eq=False)
class Curve:
    """One specimen's readings, as they were logged."""

    is_rutting: bool
    along: Floats  # passes, or displacement in mm
    readings: Floats  # rut depth in mm, or load in kN

    @cached_property
    def rutting(self) -> Rutting:
        """As a Hamburg test."""
        return reduce_rutting(self.along, self.readings)

    def reduced(self, thickness_mm: float, diameter_mm: float) -> Rutting | Cracking:
        """With its construction. Only an IDEAL-CT curve needs the dimensions."""
        if self.is_rutting:
            return self.rutting
        return reduce_cracking(self.along, self.readings, thickness_mm, diameter_mm)


@dataclass(frozen=True, eq=False)
class FiledCurve:
    """A curve, with what its file says of its specimen."""

    curve: Curve
    origin: str  # the name of its file or sheet
    mix: str  # empty if the file names none
    specimen: str
    facts: dict[str, float]  # those of its binder content, air voids and dimensions that are given


def results_of(reduced: Rutting | Cracking, at_passes: float = math.inf) -> dict[str, float]:
    """A curve's results by column. A rut is read at these passes, or at the last pass of a shorter test."""
    if isinstance(reduced, Cracking):
        return {CT_INDEX: reduced.ct_index, STRENGTH: reduced.its_kpa}
    passes = min(at_passes, reduced.last_pass)
    return {PASSES: passes, RUT_DEPTH: reduced.rut_at(passes), INFLECTION: reduced.sip_passes}


def reduce_curves(dataset: Dataset) -> tuple[pd.DataFrame, list[Finding]]:
    """A row for each specimen whose raw curve is in the data set, and what there is to say of them."""
    curves = curves_in(dataset)
    if not curves:
        raise InputError(
            f"{dataset.name} holds no raw curve. One needs Load (kN) with Displacement (mm), or Passes with "
            f"Rut depth (mm), in at least {FEWEST_READINGS} rows for each specimen."
        )
    rows = []
    findings = []
    for filed in curves:
        title = " ".join(dict.fromkeys(filter(None, [filed.mix, filed.specimen])))
        dimensions = [filed.facts.get(name, math.nan) for name in DIMENSIONS]
        if not filed.curve.is_rutting:
            _check_dimensions(title, dimensions)
        reduced = filed.curve.reduced(*dimensions)
        names = {"mix_id": filed.mix or filed.origin, "specimen_id": filed.specimen}
        rows.append(names | filed.facts | results_of(reduced))
        findings += [Finding("warning", "Curve", f"{title}: {remark}") for remark in reduced.remarks]
    findings += too_short(dataset, curves)
    table = pd.DataFrame(rows)
    table = table[[name for name in (*_NAMES, *_FACTS, *REDUCED) if name in table]]
    if table.filter([STRENGTH, RUT_DEPTH]).isna().all(axis=None):
        raise InputError(findings[0].message)
    return table.assign(simulated=True) if dataset.simulated else table, findings


def curves_in(dataset: Dataset) -> list[FiledCurve]:
    """In the order of the files."""
    return [curve for source in dataset.sources for curve in _curves_of(dataset, source)]


def too_short(dataset: Dataset, curves: list[FiledCurve]) -> list[Finding]:
    """A warning if some readings belong to none of the curves, so that no specimen goes missing in silence."""
    rows = curve_rows(dataset)
    table = dataset.table.iloc[rows[dataset.usable[rows]]]
    readings = sum(len(table.reindex(columns=list(columns)).dropna()) for columns in (LOAD_CURVE, RUT_CURVE))
    unused = readings - sum(len(filed.curve.along) for filed in curves)
    message = f"Readings that were not used, since their specimen has fewer than {FEWEST_READINGS}: {unused:,}."
    return [Finding("warning", "Curve", message)] if unused > 0 else []


def curve_rows(dataset: Dataset) -> Ints:
    """The rows that are readings along curves. Any others are a specimen each."""
    of_curves = [source.rows for source in dataset.sources if holds_curves(_table_of(dataset, source))]
    return np.concatenate([np.zeros(0, np.intp), *of_curves])


def _check_dimensions(title: str, dimensions: list[float]) -> None:
    if np.isnan(dimensions).any():
        raise InputError(
            f"{title}: A CT index needs the specimen's thickness and diameter. Add the columns Thickness (mm) and "
            "Diameter (mm), or lines such as “Thickness (mm), 62” above the header."
        )
    for name, value in zip(DIMENSIONS, dimensions, strict=True):
        try:
            quantity(name).checked(value)
        except InputError as error:
            raise InputError(f"{title}: {error} Check its unit.") from error


def _table_of(dataset: Dataset, source: Source) -> pd.DataFrame:
    """Only its own columns, since another file's are empty here."""
    return dataset.table.filter(list(source.columns)).iloc[source.rows[dataset.usable[source.rows]]]


def _curves_of(dataset: Dataset, source: Source) -> Iterator[FiledCurve]:
    table = _table_of(dataset, source)
    if not holds_curves(table):
        return
    file_name, _, sheet = source.name.removesuffix("]").rpartition(" [")
    origin = sheet if file_name else PurePath(source.name).stem
    keys = table.filter([*_NAMES, "pb_pct"]).ffill().assign(block=source.blocks[dataset.usable[source.rows]])
    for _, rows in table.groupby([keys[name] for name in keys], sort=False, dropna=False):
        mix, specimen = (str(keys[name].fillna("").loc[rows.index[0]]) if name in keys else "" for name in _NAMES)
        for columns in (LOAD_CURVE, RUT_CURVE):
            tests = _separate_tests(rows.dropna(subset=list(columns)), columns[0]) if set(columns) <= set(rows) else []
            for number, test in enumerate(tests, 1):
                given = (test if len(tests) > 1 else rows).filter(_FACTS).dropna(axis=1, how="all")
                facts = {name: float(given[name].dropna().iloc[0]) for name in given}
                curve = Curve(columns == RUT_CURVE, *(test[name].to_numpy(float) for name in columns))
                name = f"{specimen or origin} ({number})" if len(tests) > 1 else specimen or origin
                yield FiledCurve(curve, origin, mix, name, facts)


def _separate_tests(rows: pd.DataFrame, along: str) -> list[pd.DataFrame]:
    """Tests pasted one under another with no names are told apart where the passes or the travel start again."""
    if len(rows) < FEWEST_READINGS:
        return []
    values = rows[along].to_numpy(float)
    steps = np.diff(values)
    steps = steps * np.sign(np.sign(steps).sum())
    goes_back = steps < -_RESTART_SHARE * np.ptp(values)
    jumps_ahead = steps > _RESTART_SHARE * np.ptp(values)  # beside a step back, it is one stray reading
    is_restart = goes_back & ~np.roll(jumps_ahead, 1) & ~np.roll(jumps_ahead, -1)
    tests = [rows.iloc[part] for part in np.split(np.arange(len(rows)), np.flatnonzero(is_restart) + 1)]
    return [test for test in tests if len(test) >= FEWEST_READINGS and test[along].nunique() > 1]
