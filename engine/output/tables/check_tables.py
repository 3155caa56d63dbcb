"""Checks against a specification as tables for people."""

import numpy as np
import pandas as pd

from ...asphalt.specifications.checks import ASSUMED_OUTSIDE, UNCONFIRMED
from ...asphalt.specifications.rounding import FLOW_UNIT_MM, reported_decimals, stated_unit
from ...asphalt.specifications.rules import Limit
from ...asphalt.specifications.verdicts import EXPECTED, FAILED, NOT_JUDGED, PASSED
from ...glossary import CONDITION, label, quantity
from ...quantities.rounding import half_up
from ...units import System, Unit
from ...what_if.many_mixes import Screened
from .display import labelled

_REASON = "What is wrong"
VERDICTS = {PASSED: "✓ Passed", FAILED: "✗ Failed", EXPECTED: "≈ Expected to pass", NOT_JUDGED: "? Not judged"}
_NO_NUMBER = "–"  # as the glossary writes one
_MOST_DECIMALS = 6


def checks(judged: pd.DataFrame, system: System) -> pd.DataFrame:
    """A row a rule, from what `check` gives: the value, its limits, the margin and the result."""
    return pd.DataFrame([_check_row(row, system) for _, row in judged.iterrows()])


def _check_row(row: pd.Series, system: System) -> dict[str, str]:
    value, low, high, margin = _numbers(row, system)
    limits = _limits_text(low, high)
    if UNCONFIRMED in row["note"]:
        limits += " (unconfirmed)"
    result = VERDICTS[row["verdict"]]
    reason = row["note"].removesuffix(UNCONFIRMED).removesuffix(". ")
    if reason == ASSUMED_OUTSIDE:
        result = "! Outside, as assumed"
    elif reason and row["verdict"] != EXPECTED:
        result += f": {reason[0].lower()}{reason[1:]}"
    mix = {"Mix": row["mix_id"]} if "mix_id" in row else {}
    name = label(row["rule"], system)
    symbol = judged_unit(row, system).symbol
    rule = f"{name} ({symbol})" if symbol else name
    return mix | {"Rule": rule, "Value": value, "Limits": limits, "Margin": margin, "Result": result}


def _numbers(row: pd.Series, system: System) -> list[str]:
    decimals = judged_decimals(row, system)
    rounded = half_up(_in_units(row, system), decimals)
    return [f"{number:,.{decimals}f}" if np.isfinite(number) else _NO_NUMBER for number in rounded]


def _in_units(row: pd.Series, system: System) -> np.ndarray:
    """The value, minimum, maximum and margin."""
    unit = judged_unit(row, system)
    return np.array([*unit.from_internal(row[["value", "low", "high"]].to_numpy(float)), row["margin"] / unit.scale])


def judged_unit(row: pd.Series, system: System) -> Unit:
    """The unit to show a row that `check` gave in."""
    return stated_unit(Limit(row["rule"], row["low"], row["high"]), system)


def judged_decimals(row: pd.Series, system: System) -> int:
    """The decimals to show of a row that `check` gave: those judged, and more if a miss would look like its limit."""
    declared = quantity(row["rule"])
    shown = _in_units(row, system)
    if declared.decimals is None:
        decimals = _three_figures(shown[:3])
    elif declared.unit(system) is declared.unit():
        decimals = reported_decimals(row["rule"], Limit(row["rule"], row["low"], row["high"]))
    elif judged_unit(row, system).scale == FLOW_UNIT_MM:
        decimals = 0
    else:
        decimals = declared.decimals
    while row["margin"] < 0 and decimals < _MOST_DECIMALS and _hides_a_miss(half_up(shown, decimals)):
        decimals += 1
    return decimals


def _three_figures(numbers: np.ndarray) -> int:
    """The decimals that give the largest of these numbers three significant figures."""
    largest = np.abs(numbers[np.isfinite(numbers)]).max(initial=0)
    return max(2 - int(np.floor(np.log10(largest))), 0) if largest else 0


def _hides_a_miss(rounded: np.ndarray) -> bool:
    value, low, high, margin = rounded
    return bool(value in (low, high) or margin == 0)


def _limits_text(low: str, high: str) -> str:
    if low == high:
        return low
    if low == _NO_NUMBER:
        return f"at most {high}"
    if high == _NO_NUMBER:
        return f"at least {low}"
    return f"{low} to {high}"


def checks_side_by_side(judged: pd.DataFrame, system: System) -> pd.DataFrame:
    """For mixes of one size, which share their rules."""
    table = checks(judged, system)
    sign = table["Result"].str[0]
    with_margin = sign + " " + table["Value"] + " (" + table["Margin"] + ")"
    verdict = table["Result"].str.partition(":")[0]  # with its reason, five mixes would not fit a laptop's screen
    table["Cell"] = with_margin.mask(table["Margin"] == _NO_NUMBER, verdict)
    shared = table.drop_duplicates("Rule").set_index("Rule")
    cells = table.pivot(index="Rule", columns="Mix", values="Cell").loc[shared.index, table["Mix"].unique()]
    return pd.concat([shared["Limits"], cells], axis=1)


def screened(found: Screened, standard: str, system: System) -> pd.DataFrame:
    """A table of mixes with their predictions, and the verdict of the specification named `standard`, in front.

    The mixes' own values keep their digits, so that the table can be read again. A row with an error says why.
    """
    # Rows of one mix are told apart by their test condition.
    condition = [name for name in CONDITION if name in found.table and found.table[name].nunique() > 1]
    leading = ("mix_id", *condition, "predicted_mpa", "low_mpa", "high_mpa", "region")
    first = [name for name in leading if name in found.table]
    ordered = found.table[[*first, *found.table.columns.drop(first)]]
    table = labelled(ordered, system, exact=True)
    results = [name for name in ordered if quantity(name).group == "Derived"]
    table.update(labelled(ordered[results], system))
    # A table that was downloaded and given again has its earlier verdicts and reasons.
    table = table.drop(columns=[standard, _REASON], errors="ignore")
    table.insert(len(first), standard, found.verdicts)
    if (reasons := found.reasons()).ne("").any():
        table.insert(len(first) + 1, _REASON, reasons)
    return table
