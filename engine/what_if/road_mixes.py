"""Mixes as they lie in the road, from a scenario, from a test or from a table."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Ints
from ..asphalt.mix import Cases
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import binder_rows, mix_names, recipe_numbers
from ..errors import InputError
from ..glossary import CONDITION, MODULUS, quantity
from ..lab.master_curves.fitting import fit_curves
from ..lab.master_curves.tested import Tested, TestedMix
from ..learning.anchoring import Anchored, anchor
from ..learning.inputs import what_to_give
from ..learning.model import Model
from ..learning.strength import STRENGTH
from ..pavement.mixes import RoadMix
from ..quantities.rounding import in_figures
from .predicted_mix import Predicted, PredictedMix, PredictedRow
from .recompacted import Recompacted
from .scenario import Scenario

MOST_IN_A_TABLE = 500
_IN_PLACE = "in_place_va_pct"
_DESIGN_VOIDS_PCT = 5.0  # a new mat is seldom as dense as this, and a mix is seldom designed more open
_SAME_VOIDS_PCT = 0.05  # voids are reported to 0.1
_FULL_TEST = 3  # temperatures, from which a mix's own curve is better than the model anchored on it
_SOME_LOAD = (np.array([20.0]), np.array([10.0]))  # to see whether a recipe has all that a model needs


def of_scenario(model: Model[Any], scenario: Scenario) -> RoadMix:
    """At its as-built voids. The model is anchored already, if it is to be."""
    as_built = scenario.as_built
    return _in_the_road(PredictedMix(scenario.name, model, as_built))


def _in_the_road(mix: Predicted) -> RoadMix:
    region = mix.model.region
    doubts = []
    if region.grade(region.recipe_distance(mix.case.at(*_SOME_LOAD)))[0] == "outside":
        doubts.append(f"{mix.name}, as built, is outside the model's valid region.")
    if isinstance(mix.model, Anchored) and mix.model.surprise != 1:
        ratio = in_figures(mix.model.surprise, 2)
        doubts.append(f"The test results of {mix.name} are {ratio} times its prediction. Check them.")
    return RoadMix.of(mix, mix.case, tuple(doubts))


def of_test(tested: Tested, as_built_va_pct: float = math.nan) -> RoadMix:
    """At the voids of its specimens, unless those are known and it is laid at others."""
    specimens = Cases.from_table(tested.table)
    as_tested = RoadMix.of(tested, specimens)
    is_moved = abs(as_built_va_pct - as_tested.va_pct) > _SAME_VOIDS_PCT
    if not (is_moved and isinstance(tested, TestedMix)):
        return as_tested
    voids = quantity("va_pct")
    doubt = (
        f"{tested.name} was tested at {voids.text(as_tested.va_pct)} air voids. Its modulus at "
        f"{voids.text(as_built_va_pct)} rests on what voids do to a typical mix."
    )
    solids = (100 - as_built_va_pct) / (100 - as_tested.va_pct)  # binder and aggregate keep their proportions
    return replace(
        as_tested,
        modulus=Recompacted.of(tested, as_tested.va_pct, as_built_va_pct),
        va_pct=as_built_va_pct,
        vbe_pct=as_tested.vbe_pct * solids,
        gmb=as_tested.gmb * solids,
        doubts=(doubt,),
    )


def of_table(model: Model[Any], dataset: Dataset) -> tuple[list[RoadMix], list[Finding]]:
    """Each mix of a table, in its order, and what had to be assumed. Only the first is refused if it cannot be used.

    A mix with a full test, or with moduli and no recipe, is taken as tested, and moved to any in-place voids.
    Any other is predicted from its recipe, and anchored on whatever was measured.
    """
    names = mix_names(dataset.table)
    rows_of = names.groupby(names, sort=False).indices
    if len(rows_of) > MOST_IN_A_TABLE:
        raise InputError(f"{dataset.name} has {len(rows_of):,} mixes. At most {MOST_IN_A_TABLE} can be compared.")
    tests, findings = _tests_in(dataset)
    mixes: list[RoadMix] = []
    for name in names[~binder_rows(dataset.table)].unique():
        rows = rows_of[name][dataset.usable[rows_of[name]]]
        own_tests = [tested for tested in tests if tested.table.index[0] in rows]
        try:
            mixes += _of_rows(model, dataset, name, rows, own_tests, findings)
        except InputError as error:
            if not mixes:
                raise InputError(f"{name} is the first mix, and so the baseline. {error}") from error
            findings.append(Finding("error", "Pavement", f"{name} is left out. {error}", rows=rows_of[name]))
    if not mixes:
        raise InputError(f"{dataset.name} holds binders, and no mix.")
    return mixes, [*findings, *_about_voids(mixes, dataset)]


def _tests_in(dataset: Dataset) -> tuple[list[Tested], list[Finding]]:
    try:
        curves = fit_curves(dataset)
    except InputError:  # no mix has enough readings for a curve, which a recipe does not need
        return [], []
    tests: list[Tested] = [tested for tested in curves.tested.values() if isinstance(tested, TestedMix)]
    fitted_rows = np.concatenate([tested.table.index for tested in curves.tested.values()])
    return tests, [finding for finding in curves.findings if np.isin(finding.rows, fitted_rows).any()]


def _of_rows(
    model: Model[Any], dataset: Dataset, name: str, rows: Ints, tests: list[Tested], findings: list[Finding]
) -> list[RoadMix]:
    """One name's mix, or a mix for each of its compactions that was tested."""
    if not len(rows):
        raise InputError("Each of its rows has an error.")
    cases = dataset.cases.take(rows).at(*_SOME_LOAD)
    missing = model.missing(cases)
    complete = np.flatnonzero(~missing.any(axis=1))
    is_fully_tested = any(len(set(tested.temperatures)) >= _FULL_TEST for tested in tests)
    if tests and (is_fully_tested or not len(complete)):
        return [_tested(tested, findings) for tested in tests]
    if not len(complete):
        needs = what_to_give(np.array(model.predictor.inputs.names)[missing[0]], cases)
        raise InputError(f"It has too few moduli for a master curve, and {model.label} needs {needs}.")
    return [_predicted(model, dataset, name, rows[complete], findings)]


def _tested(tested: Tested, findings: list[Finding]) -> RoadMix:
    in_place = tested.column(_IN_PLACE)
    given = in_place[np.isfinite(in_place)]
    mix = of_test(tested, float(given.mean()) if len(given) else math.nan)
    findings.append(Finding("note", "Pavement", f"{mix.name} is taken as tested, on its master curve."))
    if len(given) and math.isnan(mix.va_pct):
        message = f"The air voids of the specimens of {mix.name} are not given, so its in-place voids are not used."
        findings.append(Finding("warning", "Pavement", message))
    return mix


def _predicted(model: Model[Any], dataset: Dataset, name: str, rows: Ints, findings: list[Finding]) -> RoadMix:
    cases = dataset.cases.take(rows)
    readings = dataset.table.iloc[rows].reindex(columns=[*CONDITION, MODULUS]).dropna()
    if len(readings) or np.isfinite(cases[STRENGTH]).any():
        model = anchored = anchor(model, cases, dataset.simulated)
        findings.append(Finding("note", "Pavement", f"{name} is predicted, and anchored on its measurements."))
        findings += [Finding("warning", "Anchoring", f"Mix {name}: {text}") for text in anchored.warnings()]
    elif recipe_numbers(dataset.table.iloc[rows]).any():
        message = f"{name} has more than one recipe, and its first is used. Give each a name of its own."
        findings.append(Finding("warning", "Pavement", message, rows=rows))
    first = np.array([np.isfinite(cases[_IN_PLACE]).argmax()])
    recipe = cases.take(first).recompacted(cases[_IN_PLACE][first])
    return _in_the_road(PredictedRow(name, model, recipe, readings))


def _about_voids(mixes: list[RoadMix], dataset: Dataset) -> Iterator[Finding]:
    with_own = set(mix_names(dataset.table)[np.isfinite(dataset.cases[_IN_PLACE])])
    assumed = [mix for mix in mixes if mix.name not in with_own and np.isfinite(mix.va_pct)]
    if dense := [mix.name for mix in assumed if mix.va_pct <= _DESIGN_VOIDS_PCT]:
        message = (
            f"The air voids of {', '.join(dense)} are taken as built, but look like design voids. A new mat usually "
            "has about 7%: add a column of In-place air voids."
        )
        yield Finding("warning", "Pavement", message)
    elif assumed:
        yield Finding("note", "Pavement", "Where a mix has no In-place air voids, its air voids are taken as built.")
