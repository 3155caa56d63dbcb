"""The sections that reports are put together from."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ...asphalt.bailey import packing_of
from ...asphalt.mix import Cases
from ...asphalt.specifications.checks import size_of
from ...asphalt.specifications.rounding import reported, reported_decimals
from ...data.dataset import Dataset
from ...design.brief import Brief
from ...design.designs import Designs
from ...glossary import COST, MODULUS, quantity, sieve_opening
from ...learning.anchoring import Anchored
from ...learning.model import Model
from ...learning.strength import STRENGTH, STRENGTH_TEST_C
from ...quantities.rounding import half_up
from ...reading.retyping import RETYPED
from ...units import System
from ...what_if.predicted_mix import standard_test
from ...what_if.scenario import Scenario, Test
from ..figures import gradation_figure, what_if_figures
from ..tables import check_tables, display, stockpile_tables
from ..text import check_statements, design_statements, statements, what_if_statements
from .document import Section
from .printed_tables import as_text


def recipe_section(row: pd.DataFrame, system: System) -> Section:
    """A mix's values down the page."""
    shown = display.labelled(row.dropna(axis=1), system)
    return Section(
        "Recipe", table=as_judged(turned_down(as_text(shown)).reset_index(), row, system), numbers=turned_down(shown)
    )


def as_judged(table: pd.DataFrame, mix: pd.DataFrame, system: System) -> pd.DataFrame:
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


def turned_down(row: pd.DataFrame) -> pd.DataFrame:
    """A table of one row, as a column."""
    return row.T.set_axis(["Value"], axis=1).rename_axis("Property")


def gradation_and_checks(
    case: Cases, name: str, checks: pd.DataFrame, brief: Brief, system: System
) -> Sequence[Section]:
    """The 0.45 power chart, and then each rule with its verdict."""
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


def predicted_curve(model: Model[Any], mix: Scenario, system: System) -> Section:
    """The master curve that a model predicts, and its moduli at the standard test conditions."""
    predicted = standard_test(model, mix)
    voids = quantity("va_pct").text(mix.values["va_pct"])
    text = (
        f"{quantity(MODULUS).title(system)} at {voids} air voids, with the 90% interval. These are predictions, not "
        "test data."
    )
    figure = what_if_figures.master_curve(model, mix, [], {}, system)
    grid = display.load_grid(predicted, "predicted_mpa", system).map("{:,.10g}".format)
    return Section("Predicted master curve", [text], grid, figure, display.labelled(predicted, system))


def stockpiles_section(found: Designs, system: System) -> Section:
    """The stockpiles that the designs were made from, a column each."""
    cells = stockpile_tables.sheet(found.brief.stockpiles, system).set_index("Stockpile")
    if (price := quantity(COST).title(system)) in cells:
        cells[price] = half_up(cells[price], quantity(COST).decimals)
    text = ["Sieves are % passing.", design_statements.variability_text(found)]
    return Section("Stockpiles", text, as_text(cells).T, numbers=cells.T)


def anchoring_results(test: Test, system: System) -> Section:
    """The measurements that a mix is anchored on."""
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


def model_section(model: Model[Any], system: System) -> Section:
    """Where a model comes from, and how well its interval held."""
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


def data_section(dataset: Dataset) -> Section:
    """The files, and all that was corrected or left out."""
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
