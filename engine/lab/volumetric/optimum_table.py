"""Every mix of a table at its optimum binder content."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from ...asphalt.specifications.specification import Specification
from ...asphalt.specifications.verdicts import FAILED
from ...asphalt.volumetrics import USUAL_GB
from ...data.dataset import Dataset
from ...data.findings import Finding
from ...errors import InputError
from ...glossary import in_order, label, quantity
from ...quantities.performance import INDICES
from ..performance.limits import USUAL_LIMITS, performance_limits
from ..performance.window import Span, binder_window
from .binder_design import BinderDesign, Criteria, with_estimates
from .grouping import blends_in, has_several_blends
from .series import Properties

_FIRST = ("mix_id", "pb_pct", "pb_min_pct", "pb_max_pct")
_NEED_GB = ("gse", "pbe_pct", "dust_ratio")


def optimum_table(
    dataset: Dataset, specification: Specification, esals_million: float, is_mean_of_three: bool = False
) -> tuple[pd.DataFrame, list[Finding]]:
    """A row for each mix, and what the user should know of them.

    A row has `mix_id`, the optimum `pb_pct`, every other result there, and `pb_min_pct` and `pb_max_pct`, between which
    the performance rules pass. `estimated` lists the columns that were not measured there, and `failed` the rules that
    it fails. A mix whose optimum is outside its tested binder contents has an empty `pb_pct`, and a `note` says why.
    It also says where an end of the passing range is only the end of the tests.
    """
    criteria = Criteria(specification, esals_million, is_mean_of_three)
    blends = blends_in(dataset)
    designs = {name: BinderDesign.of(rows, {"gb": USUAL_GB}, criteria) for name, rows in blends.items()}
    _refuse_without_a_series(designs)
    rows = []
    findings = []
    for name, design in designs.items():
        properties = _at_optimum(design, states_gb="gb" in blends[name])
        row = {"mix_id": name} | _row(design, properties)
        grades = blends[name].get("binder_grade", pd.Series()).dropna().unique()
        rows.append(row | {"binder_grade": grades[0]} if len(grades) == 1 else row)
        for finding in _findings(design, properties, blends[name]):
            findings.append(Finding(finding.severity, finding.kind, f"{name}: {finding.message}"))
    findings += _assumptions(dataset, designs)
    table = pd.DataFrame(rows)
    last = ["estimated", "failed", "note"]
    table = table[[*_FIRST, *in_order(list(table.columns.drop([*_FIRST, *last]))), *last]]
    return (table.assign(simulated="true") if dataset.simulated else table), findings


def _refuse_without_a_series(designs: dict[str, BinderDesign]) -> None:
    """Performance results alone still give the range in which they pass."""
    if any(len(design.series.tested(name)) > 1 for design in designs.values() for name in ("va_pct", *INDICES)):
        return
    name, design = next(iter(designs.items()))
    slips = [finding.message for finding in design.findings if finding.severity != "note"]
    lead = "No mix has air voids at two or more binder contents. " if len(designs) > 1 else ""
    raise InputError(" ".join([f"{lead}{name}: {design.optimum.reason}", *slips[:1]]))


def _at_optimum(design: BinderDesign, states_gb: bool) -> Properties | None:
    if design.optimum.pb_pct is None:
        return None
    properties = design.at(design.optimum.pb_pct)
    if states_gb:
        return properties
    values = {name: value for name, value in properties.values.items() if name != "gb"}
    return with_estimates(replace(properties, values=values), dict.fromkeys(_NEED_GB, ""))


def _row(design: BinderDesign, properties: Properties | None) -> dict[str, Any]:
    window = binder_window(design.series.specimens, performance_limits(design.limits))
    low, high = window.ends(design.optimum.pb_pct or math.nan)
    open_ends = _open_ends_text(window.span(design.optimum.pb_pct or math.nan))
    row = {"pb_pct": math.nan, "pb_min_pct": low, "pb_max_pct": high, "estimated": "", "failed": ""}
    if properties is None:
        return row | {"note": f"{design.optimum.reason} {open_ends}".strip()}
    checks = design.checks(properties)
    lists = {
        "estimated": " ".join(in_order(sorted(properties.estimated))),
        "failed": " ".join(checks.loc[checks["verdict"] == FAILED, "rule"]),
    }
    return row | properties.values | lists | {"note": open_ends}


def _open_ends_text(span: Span | None) -> str:
    """Which ends of the passing range no rule sets, or nothing."""
    if span is None:
        return ""
    ends = (("pb_min_pct", span.low_rule, "lowest", "less"), ("pb_max_pct", span.high_rule, "highest", "more"))
    return " ".join(
        f"{column} is only the {end} binder content tested, so the mix may pass with {further}."
        for column, rule, end, further in ends
        if not rule
    )


def _findings(design: BinderDesign, properties: Properties | None, rows: pd.DataFrame) -> Iterator[Finding]:
    if has_several_blends(rows):
        message = "Its rows have different gradations, and were taken as one blend. Give each blend its own name."
        yield Finding("warning", "Several blends", message)
    yield from design.findings
    if properties is None:
        yield Finding("warning", "No optimum", design.optimum.reason)
        return
    if design.size is None:
        message = f"Its size under {design.criteria.specification.name} is not settled, so some rules are not judged."
        yield Finding("note", "No size", message)
    for name, note in properties.notes.items():
        if note:
            outcome = "It is given as an estimate" if name in properties.values else "It is left out"
            yield Finding("warning", "Not measured there", f"{label(name)} at the optimum: {note}. {outcome}.")
    window = binder_window(design.series.specimens, performance_limits(design.limits))
    span = window.span(properties.get("pb_pct"))
    if window.by_rule and span is None:
        yield Finding("warning", "No window", "No tested binder content passes every performance rule.")
    elif span and not span.holds(properties.get("pb_pct")):
        yield Finding("warning", "No window", "The optimum is outside the range in which the performance rules pass.")
    if span and not (span.low_rule and span.high_rule):
        message = "The range in which the performance rules pass reaches the end of the tested binder contents."
        yield Finding("note", "Open window", message)


def _assumptions(dataset: Dataset, designs: dict[str, BinderDesign]) -> Iterator[Finding]:
    specified = {limit.rule for design in designs.values() for limit in design.limits}
    usual = [
        f"{label(rule)} of at least {low:g}"
        if math.isfinite(low)
        else f"{label(rule)} of at most {quantity(rule).text(high)}"
        for rule, low, high, _ in USUAL_LIMITS
        if rule in dataset.table and rule not in specified
    ]
    if usual:
        message = f"Where the specification has no performance rule, the usual limit applies: {' and '.join(usual)}."
        yield Finding("note", "Usual limits", message)
    if "gb" not in dataset.table and any("gse" in design.series.constants for design in designs.values()):
        yield Finding("note", "Usual Gb", f"No Gb is given, so Gse, Pbe and the dust ratio take it as {USUAL_GB:g}.")
