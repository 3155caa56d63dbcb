"""What each kind of report says."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from ...asphalt.bailey import packing_of
from ...asphalt.mix import Cases
from ...asphalt.specifications.checks import check, size_of
from ...asphalt.specifications.rounding import reported, reported_decimals
from ...data.dataset import Dataset
from ...data.mixes import recipe_columns
from ...design.brief import Brief
from ...design.designs import Designs
from ...glossary import CONDITION, COST, MODULUS, label, load_text, quantity, sieve_opening
from ...lab.master_curves.fitting import Curves
from ...lab.master_curves.replicates import replicate_means
from ...lab.master_curves.tested import Tested
from ...learning.anchoring import Anchored
from ...learning.model import Model
from ...learning.predictors.kinds import KINDS
from ...learning.strength import STRENGTH, STRENGTH_TEST_C
from ...learning.training.comparison import Comparison
from ...quantities.rounding import half_up
from ...reading.retyping import RETYPED
from ...units import System
from ...what_if.predicted_mix import standard_test
from ...what_if.scenario import Scenario, Test
from ..figures import curve_figures, gradation_figure, validation_figures, what_if_figures
from ..tables import check_tables, curve_tables, data_tables, design_tables, display, pavement_me, stockpile_tables
from ..text import check_statements, curve_statements, design_statements, statements, what_if_statements
from .document import Report, Section
from .printed_tables import as_text

SOURCES = (
    "Ghasemi, Aslani, Rollins and Williams (2019), Infrastructures 4(3), 53, doi:10.3390/infrastructures4030053.",
    "Khasawneh and Al-Oqaily (2020), Journal of Applied Sciences 20(1), 1-13, doi:10.3923/jas.2020.1.13.",
    "The reference model starts from published relations, and its departures from them were fitted to three "
    "laboratories' public data. It is scored with each laboratory left out in turn.",
    "Its first laboratory: 50 mixes from Robin0111/Asphalt-MT-PCNN on GitHub (MIT licence). Their publisher does not "
    "say who measured them, and their moduli are smoothed.",
    "Its second: 14 Brazilian mixes with smoothed moduli, from the pavdata package 0.1.3 (CC BY 4.0), compiled at the "
    "Universidade Federal do Ceará by Melo, Carvalho, Mariano, Babadopulos, Parente and Soares (39th ANPET, 2025) from "
    "CCR's 2018 report. The relation of modulus to tensile strength was fitted to 94 mixes from the same source.",
    "Its third: 3 mixes of the cracking group of NCAT's 2015 Test Track, from D70905/iLLM_PD on GitHub (MIT licence).",
    "AASHTO M 320, M 323, R 35, R 62, R 84 and T 378 are followed from public secondary sources. This is not a "
    "certificate of compliance.",
)
_SOURCES = Section("Sources", SOURCES)


def of_design(found: Designs, name: str, mix: Scenario, mass_g: float, system: System) -> Report:
    """A proposed blend, with its batch sheet and checks. `mix` is the design as What-if has it."""
    brief = found.brief
    unpriced = replace(found, table=found.table.assign(**{COST: float("nan")}))
    row = unpriced.only(name)
    weights, fractions = design_tables.batch_sheet(found, name, mass_g, system)
    at_targets = found.at_targets[found.at_targets["mix_id"] == name]
    checks = found.checks[found.checks["mix_id"] == name].drop(columns="mix_id")
    sections = [
        Section(
            "Proposed blend",
            [design_statements.design_caveats(found, system, of_one=True)],
            _as_judged(design_tables.formula(unpriced, name, system), row, system),
            numbers=_down(display.labelled(row.dropna(axis=1), system)),
        ),
        Section(
            "Stiffness",
            [f"Design traffic is {brief.esals_million:g} million ESALs, at {brief.va_pct:g}% air voids."],
            design_tables.at_targets(found, name, system),
            numbers=display.labelled(at_targets, system, exact=True),
        ),
        Section(
            "Batch sheet", [f"For {mass_g:,.0f} g of mix. Masses are dry, and RAP's includes its binder."], weights
        ),
        Section("Batch weights by sieve", table=fractions),
        *_gradation_and_checks(Cases.from_table(row), name, checks, brief, system),
    ]
    if not brief.binder.free:
        sections.append(_predicted_curve(found.model, mix, system))
    if brief.stockpiles:
        sections.append(_stockpiles(found, system))
    if brief.has_costs:
        cost = quantity(COST).text(found.only(name)[COST].iloc[0], system)
        sections.append(Section("Cost", [f"The materials cost {cost} of mix. The job-mix formula has no prices."]))
    sections += [_model(found.model, system), _SOURCES]
    lead = design_statements.design_text(found, name, system, with_cost=False)
    if brief.is_illustrative:
        lead += " The plant is the illustrative one, not a real one."
    return Report(f"Mix design: {name}", lead, sections, found.model.simulated)


def of_estimate(model: Model[Any], mix: Scenario, brief: Brief, system: System) -> Report:
    """A What-if mix's predicted moduli, with its checks against the brief's specification."""
    modulus = quantity(MODULUS)
    case = mix.case
    (value,), (low,), (high,), distance = model.predict(case)
    load = load_text(mix.values["temperature_c"], mix.values["frequency_hz"], system)
    lead = (
        f"The predicted |E*| is {modulus.text(value, system)} at {load} (90% interval "
        f"{modulus.span(low, high, system)}). "
        f"The mix is {model.region.grade(distance)[0]} the model's valid region. "
        f"{statements.region_reason(model, case, system)}"
    )
    recipe = mix.as_row().drop(columns=list(CONDITION), errors="ignore")
    checks = check(case, brief.standard, brief.esals_million, estimated=mix.estimated, assumed=mix.assumed)
    sections = [_recipe(recipe, system), _predicted_curve(model, mix, system)]
    if mix.test:
        sections.append(_test_results(mix.test, system))
    sections += [*_gradation_and_checks(case, mix.name, checks, brief, system), _model(model, system), _SOURCES]
    return Report(f"Estimated modulus: {mix.name}", lead, sections, model.simulated)


def of_test(tested: Tested, curves: Curves, dataset: Dataset, system: System) -> Report:
    """A tested material's master curve, Pavement ME table and quality checks."""
    pavement = pavement_me.of_test(tested, system)
    flags = curves.flags(dataset, tested)
    recipe = tested.table[recipe_columns(tested.table)].head(1).dropna(axis=1)
    readings = display.labelled(
        curves.beside(dataset).loc[tested.table.index].dropna(axis=1, how="all"), system, exact=True
    )
    band = "The band holds 90% of single readings about the curve."
    sections = [
        Section(
            "Master curve",
            [band],
            curve_tables.curve_constants([tested]),
            curve_figures.master_curves([tested], system),
        ),
        Section("Pavement ME", [pavement.title, pavement.caveat], pavement.marked(), numbers=pavement.values),
        Section("Replicate means", table=display.labelled(replicate_means(tested), system)),
        Section(
            "Quality",
            [] if flags else ["Nothing was flagged."],
            data_tables.findings(dataset, flags) if flags else None,
        ),
        *([_recipe(recipe, system)] if recipe.size else []),
        replace(_data(dataset), numbers=readings),
        Section("Sources", SOURCES[-1:]),
    ]
    return Report(f"Master curve: {tested.name}", curve_statements.headline(tested, system), sections, tested.simulated)


def of_comparison(comparison: Comparison, dataset: Dataset, system: System) -> Report:
    """How the models did on held-out groups. `dataset` is the one that they were compared on."""
    training = comparison.training
    best = comparison.best
    scores = data_tables.scores(comparison, system)
    method = [
        f"Each of the {training.group_count} {training.group_word} was predicted by a model that saw none of its "
        "rows, with "
        f"scaling, PCA and tuning inside the fold. The seed was {training.settings.seed}.",
        f"The inputs were {', '.join(label(name, system) for name in training.inputs.names)}.",
        statements.leaks_text(training.leaks, training.inputs.names),
    ]
    sections = [
        Section(
            "Held-out error",
            [*statements.stray_texts(training, system), statements.split_caveat(comparison)],
            scores.iloc[:, :8],
            validation_figures.ranking(comparison),
            scores,
        ),
        Section(
            f"{KINDS[best].label} against the measurements",
            figure=validation_figures.measured_against_predicted(comparison, best, system),
        ),
        Section("Its residuals", figure=validation_figures.residuals(comparison, best, system)),
        Section("Method", method),
        _data(dataset),
        _SOURCES,
    ]
    return Report(
        f"Models of {label(training.settings.target)}", statements.verdict(comparison), sections, training.simulated
    )


def _recipe(row: pd.DataFrame, system: System) -> Section:
    shown = display.labelled(row.dropna(axis=1), system)
    return Section("Recipe", table=_as_judged(_down(as_text(shown)).reset_index(), row, system), numbers=_down(shown))


def _as_judged(table: pd.DataFrame, mix: pd.DataFrame, system: System) -> pd.DataFrame:
    """A table of names and values in pairs of columns, with the sieves and VFA to the digits that the checks have."""
    texts = {
        quantity(name, system).title(system): f"{reported(name, value):.{reported_decimals(name)}f}"
        for name, value in mix.iloc[0].dropna().items()
        if sieve_opening(name) or name == "vfa_pct"
    }
    table = table.copy()
    for names, values in zip(table.columns[::2], table.columns[1::2], strict=True):
        table[values] = table[names].map(texts).fillna(table[values])
    return table


def _down(row: pd.DataFrame) -> pd.DataFrame:
    return row.T.set_axis(["Value"], axis=1).rename_axis("Property")


def _gradation_and_checks(
    case: Cases, name: str, checks: pd.DataFrame, brief: Brief, system: System
) -> Sequence[Section]:
    size = size_of(case, brief.standard)
    gradation = case.mix.gradation
    packing = (
        check_statements.packing_text(packing_of(gradation, size.nmas_mm, brief.standard.method), system)
        if size
        else ""
    )
    figure = gradation_figure.gradation_chart({name: gradation}, size, brief.esals_million, system)
    verdict = (
        f"{check_statements.checks_text(checks, brief.standard.name)} Traffic is {brief.esals_million:g} million ESALs."
    )
    shown = check_tables.checks(checks, system)
    numbers = shown.assign(Value=checks["value"].to_numpy(), Margin=checks["margin"].to_numpy())
    numbers = numbers.assign(Least=checks["low"].to_numpy(), Most=checks["high"].to_numpy()).drop(columns="Limits")
    return Section("Gradation", [packing], figure=figure), Section("Checks", [verdict], shown, numbers=numbers)


def _predicted_curve(model: Model[Any], mix: Scenario, system: System) -> Section:
    predicted = standard_test(model, mix)
    voids = quantity("va_pct").text(mix.values["va_pct"])
    text = (
        f"{quantity(MODULUS).title(system)} at {voids} air voids, with the 90% interval. These are predictions, not "
        "test data."
    )
    figure = what_if_figures.master_curve(model, mix, [], {}, system)
    grid = display.load_grid(predicted, "predicted_mpa", system).map("{:,.10g}".format)
    return Section("Predicted master curve", [text], grid, figure, display.labelled(predicted, system))


def _stockpiles(found: Designs, system: System) -> Section:
    cells = stockpile_tables.sheet(found.brief.stockpiles, system).set_index("Stockpile")
    if (price := quantity(COST).title(system)) in cells:
        cells[price] = half_up(cells[price], quantity(COST).decimals)
    text = ["Sieves are % passing.", design_statements.variability_text(found)]
    return Section("Stockpiles", text, as_text(cells).T, numbers=cells.T)


def _test_results(test: Test, system: System) -> Section:
    lines = []
    if test.strength_kpa:
        temperature = quantity("temperature_c").text(STRENGTH_TEST_C, system)
        strength = quantity(STRENGTH).text(test.strength_kpa, system)
        voids = quantity("va_pct").text(test.strength_va_pct)
        lines.append(f"The indirect tensile strength at {temperature} is {strength}, with air voids of {voids}.")
    readings = test.readings.drop(columns="simulated")
    return Section(
        "Test results used", lines, display.labelled(readings, system, exact=True) if len(readings) else None
    )


def _model(model: Model[Any], system: System) -> Section:
    lines = [f"{model.label}. {statements.provenance(model)}"]
    if coverage := model.scores.get("coverage_pct"):
        if statements.is_reference(model):
            readings = "the readings of a laboratory that was left out, on average"
        else:
            readings = "held-out readings, before the allowance for other laboratories"
        lines.append(f"Its 90% interval held {coverage:.0f}% of {readings}.")
    if isinstance(model, Anchored):
        lines.append(f"{what_if_statements.anchor_label(model)}. {what_if_statements.strength_caveat(model)}".rstrip())
        lines += model.warnings(system)
    return Section("Model and its validation", lines)


def _data(dataset: Dataset) -> Section:
    left_out = [
        f"Left out: {each.what} ({statements.counted(len(each.rows), 'row')}). {each.reason}."
        for each in dataset.exclusions
    ]
    files = f"Files: {', '.join(dataset.given_names)}."
    layouts = [
        f"{name} was read with {layout.title}, from {layout.cells}."
        for name, layout in dataset.choices.layouts.items()
        if name in dataset.given_names
    ]
    corrections = [finding.message for finding in dataset.findings if finding.kind == RETYPED]
    return Section(
        "Data and exclusions",
        [
            statements.screening_text(dataset),
            files,
            *layouts,
            *corrections,
            *(left_out or ["Nothing was left out by choice."]),
        ],
    )
