"""Cracking and rutting results as tables for people."""

import math
from collections.abc import Iterable, Mapping

import pandas as pd

from ...asphalt.specifications.specification import Limit
from ...glossary import quantity
from ...lab.performance.limits import INFLECTION, PASSES
from ...lab.performance.replicates import set_statistics
from ...lab.performance.results import Result
from ...units import System
from ..text.performance_statements import chance_text, content_text, limit_text
from .display import labelled

_ENDED_EARLY = "Ended early"


def results_table(results: Iterable[Result], system: System) -> pd.DataFrame:
    """A row for each result at one binder content, with its limit, its verdict and its chance of passing."""
    rows = [
        {
            "Test": _title(result),
            "Value": value_text(result, system),
            "Limit": limit_text(result.limit, system) if result.limit else "",
            "Result": _verdict(result),
            "Chance of passing": chance_text(result.chance) if result.limit else "",
        }
        for result in results
    ]
    return pd.DataFrame(rows, columns=["Test", "Value", "Limit", "Result", "Chance of passing"])


def value_text(result: Result, system: System) -> str:
    """A result's value with its unit, or why it has none."""
    if result.ended_early:
        return _ENDED_EARLY
    if math.isnan(result.value):
        return "Not tested here"
    text = quantity(result.name).text(result.value, system)
    text = f"{text} passes" if result.name == INFLECTION else text
    return f"over {text}" if result.is_at_least else text


def sets_table(specimens: pd.DataFrame, names: list[str], limits: list[Limit], system: System) -> pd.DataFrame:
    """A row for each set of replicates, with its mean and its scatter."""
    rows = [
        {
            "Test": quantity(name).title(system),
            "Binder": "Not given" if math.isnan(content) else content_text(content),
            "Specimens": count,
            "Mean": _ENDED_EARLY if math.isinf(mean) else quantity(name).number(mean, system),
            "Coefficient of variation": "" if math.isnan(scatter) else f"{scatter:.0f}%",
        }
        for name in names
        for content, count, mean, scatter in set_statistics(specimens, name, limits).itertuples()
    ]
    return pd.DataFrame(rows)


def specimens_table(specimens: pd.DataFrame, remarks: Mapping[str, str], system: System) -> pd.DataFrame:
    """Every specimen's results. `remarks` go by the table's index."""
    table = labelled(specimens.dropna(axis=1, how="all"), system)
    table = table.rename(columns={quantity(INFLECTION).label: "SIP (passes)"})
    return table.assign(Remarks=[remarks.get(row, "") for row in table.index]).reset_index(drop=True)


def _title(result: Result) -> str:
    label = quantity(result.name).label
    return label if math.isnan(result.passes) else f"{label} at {quantity(PASSES).number(result.passes)} passes"


def _verdict(result: Result) -> str:
    if result.limit is None:
        return ""
    if result.is_met is None:
        return "? Not judged"
    if result.basis == "measured":
        return "✓ Passed" if result.is_met else "✗ Failed"
    return "≈ Expected to pass" if result.is_met else "✗ Expected to fail"
