"""Predictions for a whole table. A bad row is named, and the others still run."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt.binders.from_table import rap_to_blend
from ..asphalt.binders.rheology import is_off_dsr_speed
from ..asphalt.makeup import ESSENTIALS
from ..asphalt.mix import Cases
from ..data.dataset import Dataset
from ..data.findings import Finding, flag
from ..data.mixes import mix_names, recipe_numbers
from ..errors import InputError
from ..glossary import CONDITION, READINGS, SHEAR_MODULUS, in_order, label, sieve_opening
from ..reading.joining import filled_from
from .anchoring import anchor
from .inputs import what_to_give
from .model import Model
from .strength import ONE_LABORATORY, STRENGTH, STRENGTH_TEST_C

_NEAR_STRENGTH_TEST_C = 5.0


def with_load(dataset: Dataset, temperature_c: float, frequency_hz: float) -> Dataset:
    """A table of recipes alone, at this temperature and frequency."""
    load = dict(zip(CONDITION, (temperature_c, frequency_hz), strict=True))
    table = dataset.table.assign(**{name: value for name, value in load.items() if name not in dataset.table})
    return replace(dataset, table=table[in_order(list(table))])


def predict_table(
    model: Model[Any], dataset: Dataset, measured: Dataset | None = None
) -> tuple[pd.DataFrame, list[Finding]]:
    """The data set's rows, in order, with their predictions. `measured` anchors each mix on its own rows there."""
    cases, findings = dataset.cases.recompacted(dataset.cases["in_place_va_pct"]), list(_gaps(model, dataset))
    columns = _predict(model, cases)
    is_one_speed = model.target == SHEAR_MODULUS and "log_frequency" not in model.predictor.inputs.names
    if is_one_speed and len(rows := np.flatnonzero(is_off_dsr_speed(cases["frequency_hz"]))):
        columns[:, rows] = np.nan
        findings.insert(0, Finding("error", "Frequency", "This model knows only 10 rad/s.", "frequency_hz", rows))
    if np.isnan(columns[0]).all():
        reason = findings[0].message if findings else "Every row has an error."
        raise InputError(f"No row can be predicted. {reason}")
    is_simulated = np.full(len(cases), model.simulated)
    if measured is not None:
        for name, rows, tested in _measurements_by_mix(model, dataset, measured, findings):
            anchored = anchor(model, tested, measured.simulated)
            is_simulated[rows] = anchored.simulated
            columns[:, rows] = _predict(anchored, cases.take(rows))
            for warning in anchored.warnings():
                findings.append(
                    Finding("warning", "Anchoring", f"Mix {name}: {warning}" if name else warning, rows=rows)
                )
            if anchored.strength_kpa and not anchored.readings:
                if (np.abs(tested["temperature_c"] - STRENGTH_TEST_C) > _NEAR_STRENGTH_TEST_C).any():
                    message = "The tensile strength is taken to be at 25 °C, and not at the temperature on its row."
                    findings.append(Finding("warning", "Anchoring", message, STRENGTH, rows))
                findings.append(Finding("note", "Anchoring", ONE_LABORATORY))

    value, low, high, distance, phase = columns
    names = ("predicted_mpa", "low_mpa", "high_mpa") if model.is_modulus else ("predicted", "low", "high")
    results = dict(zip(names, (value, low, high), strict=True))
    results["region"] = pd.Series(model.region.grade(distance), dataset.table.index, str).mask(np.isnan(value))
    if not np.isnan(phase).all():
        results["predicted_phase_deg"] = phase
    if is_simulated.any():
        own_marks = dataset.table.get("simulated", pd.Series(np.nan, dataset.table.index)).astype(str)
        results["simulated"] = own_marks.mask(is_simulated, "true")
        if model.simulated:
            message = "This model was trained on simulated data, and so are its results."
        else:
            message = "The measurements are simulated, and so are the results that are anchored on them."
        findings.append(Finding("note", "Simulated", message))
    return dataset.table.drop(columns=["predicted_phase_deg", *results], errors="ignore").assign(**results), findings


def _predict(model: Model[Any], cases: Cases) -> Floats:
    phase = model.phase(cases)
    return np.array([*model.predict(cases), np.full(len(cases), np.nan) if phase is None else phase])


def _gaps(model: Model[Any], dataset: Dataset) -> Iterator[Finding]:
    names, missing = np.array(model.predictor.inputs.names), model.missing(dataset.cases)
    lacking = missing.any(axis=1) & dataset.usable
    patterns, pattern_of_row = np.unique(missing[lacking], axis=0, return_inverse=True)
    for number, pattern in enumerate(patterns):
        rows = np.flatnonzero(lacking)[pattern_of_row == number]
        needs = what_to_give(names[pattern], dataset.cases.take(rows))
        yield Finding("error", "Missing input", f"{model.label} needs {needs}.", rows=rows)
    if model.assumption:
        yield Finding("warning", "Assumed", model.assumption)
    if (
        model.is_modulus
        and "rap_pct" not in names
        and len(rows := np.flatnonzero(rap_to_blend(dataset.table).aggregate_pct))
    ):
        message = (
            "The binder is taken to be the virgin one, and the RAP's is blended in: 5% of PG 88-16, unless the table "
            "gives the RAP's binder content and grade. If the grade is already the blend's, head it Blended grade."
        )
        yield Finding("note", "RAP", message, "rap_pct", rows)
    if model.is_modulus and SHEAR_MODULUS in dataset.table and not model.predictor.inputs.uses_shear:
        message = "This model takes the binder from its A and VTS or its grade, and not from each row's |G*|."
        yield Finding("note", "Binder", message, SHEAR_MODULUS)
    for name in names:
        if opening := sieve_opening(name):
            is_absent = np.isnan(dataset.cases.mix.gradation.known(opening)) & ~missing.any(axis=1)
            guessed = is_absent & np.isfinite(dataset.cases[name])
            describe = f"{label(name)} is not given, and was read off the gradation curve.".format
            yield from flag("note", "Interpolated", name, guessed, describe, guessed)
    is_predicted = ~missing.any(axis=1)
    sieves = [name for name in names if sieve_opening(name)]
    if len(rows := np.flatnonzero(np.isnan(dataset.cases.matrix(sieves)).any(axis=1) & is_predicted)):
        yield Finding(
            "note", "Sieves", "Sieves would refine this prediction. Its interval is wider without them.", rows=rows
        )
    if ESSENTIALS.vma in names and len(rows := np.flatnonzero(np.isnan(dataset.cases["vma_pct"]) & is_predicted)):
        message = "VMA was estimated from the binder content, with typical gravities. The interval allows for that."
        yield Finding("note", "VMA", message, rows=rows)
    yield from model.region.unseen_levels(dataset.cases)


def _measurements_by_mix(
    model: Model[Any], dataset: Dataset, measured: Dataset, findings: list[Finding]
) -> Iterator[tuple[str, Ints, Cases]]:
    """Each mix's rows, with its measurements. A measurement with no recipe of its own takes the mix's first."""
    table, tests = dataset.table, measured.table[measured.usable]
    if "mix_id" in table and "mix_id" in tests:
        names, test_names = mix_names(table).str.casefold(), mix_names(tests).str.casefold()
    elif all(each.get("mix_id", pd.Series(recipe_numbers(each))).nunique() == 1 for each in (table, tests)):
        names, test_names = pd.Series("", table.index), pd.Series("", tests.index)
    else:
        raise InputError("With more than one mix, both files need a Mix column to match measurements to recipes.")
    predictable = np.asarray(~model.missing(dataset.cases).any(axis=1))
    rows_of = {name: rows[predictable[rows]] for name, rows in names.groupby(names).indices.items()}
    matched = test_names.map(lambda name: len(rows_of.get(name, ())) > 0).to_numpy(bool)
    if not matched.any():
        raise InputError("No usable measurement belongs to a mix that can be predicted. Do the mix names agree?")
    if not matched.all():
        unmatched = ", ".join(mix_names(tests)[~matched].unique())
        findings.append(
            Finding("warning", "Anchoring", f"These measured mixes match no recipe, and were not used: {unmatched}.")
        )

    for name, own in tests[matched].groupby(test_names[matched], sort=False):
        rows = rows_of[name]
        tested = Cases.from_table(own)
        if np.isnan(model.predictor.inputs.matrix(tested)).any():
            tested = Cases.from_table(_with_recipe(own, table.iloc[rows[:1]]))
        yield table["mix_id"].iloc[rows[0]] if name else "", rows, tested


def _with_recipe(tests: pd.DataFrame, recipe: pd.DataFrame) -> pd.DataFrame:
    """`recipe` is one row. Its binder readings belong to its own load, so they are not copied."""
    copied = recipe.drop(columns=[*READINGS, *CONDITION, STRENGTH], errors="ignore").iloc[np.zeros(len(tests), np.intp)]
    return filled_from(tests.reset_index(drop=True), copied.reset_index(drop=True))
