"""What each kind of report says."""

from dataclasses import replace
from typing import Any

from ...asphalt.mix import Cases
from ...asphalt.specifications.checks import check
from ...data.dataset import Dataset
from ...data.mixes import recipe_columns
from ...design.brief import Brief
from ...design.designs import Designs
from ...glossary import CONDITION, COST, MODULUS, label, load_text, quantity
from ...lab.master_curves.fitting import Curves
from ...lab.master_curves.tested import Tested
from ...learning.model import Model
from ...learning.predictors.kinds import KINDS
from ...learning.training.comparison import Comparison
from ...units import System
from ...what_if.scenario import Scenario
from ..figures import curve_figures, validation_figures
from ..tables import curve_tables, data_tables, design_tables, display, pavement_me, property_tables
from ..text import curve_statements, design_statements, property_statements, statements
from .document import Report, Section
from .sections import (
    anchoring_results,
    as_judged,
    data_section,
    gradation_and_checks,
    model_section,
    predicted_curve,
    recipe_section,
    stockpiles_section,
    turned_down,
)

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
            as_judged(design_tables.formula(unpriced, name, system), row, system),
            numbers=turned_down(display.labelled(row.dropna(axis=1), system)),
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
        *gradation_and_checks(Cases.from_table(row), name, checks, brief, system),
    ]
    if brief.properties:
        assumed = [property_statements.assumptions_text(each.model, found.mixes, system) for each in brief.properties]
        predicted = property_tables.of_designs(found, system)[[name]].reset_index(names="Property")
        sections.append(Section("Predicted by your own models", assumed, predicted))
    if not brief.binder.free:
        sections.append(predicted_curve(found.model, mix, system))
    if brief.stockpiles:
        sections.append(stockpiles_section(found, system))
    if brief.has_costs:
        cost = quantity(COST).text(found.only(name)[COST].iloc[0], system)
        sections.append(Section("Cost", [f"The materials cost {cost} of mix. The job-mix formula has no prices."]))
    sections += [model_section(found.model, system), _SOURCES]
    lead = design_statements.design_text(found, name, system, with_cost=False)
    if brief.is_illustrative:
        lead += " The plant is the illustrative one, not a real one."
    return Report(f"Mix design: {name}", lead, sections, "simulated" in found.table)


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
    sections = [recipe_section(recipe, system), predicted_curve(model, mix, system)]
    if mix.test:
        sections.append(anchoring_results(mix.test, system))
    sections += [*gradation_and_checks(case, mix.name, checks, brief, system), model_section(model, system), _SOURCES]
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
            curve_tables.curve_constants([tested], system),
            curve_figures.master_curves([tested], system),
        ),
        Section("Pavement ME", [pavement.title, pavement.caveat], pavement.marked(), numbers=pavement.values),
        Section("Replicate means", table=curve_tables.replicates(tested, system)),
        Section(
            "Quality",
            [] if flags else ["Nothing was flagged."],
            data_tables.findings(dataset, flags) if flags else None,
        ),
        *([recipe_section(recipe, system)] if recipe.size else []),
        replace(data_section(dataset), numbers=readings),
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
        data_section(dataset),
        _SOURCES,
    ]
    return Report(
        f"Models of {label(training.settings.target)}", statements.verdict(comparison), sections, training.simulated
    )
