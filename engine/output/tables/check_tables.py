"""Checks against a specification as tables for people."""

import pandas as pd

from ...glossary import quantity
from ...units import System
from ...what_if.many_mixes import Screened
from .display import labelled

_REASON = "What is wrong"
_VERDICTS = {True: "✓ Pass", False: "✗ Fail"}
_NO_NUMBER = "–"  # as the glossary writes one


def checks(judged: pd.DataFrame, system: System) -> pd.DataFrame:
    """A row a rule, from what `check` gives: the value, its limits, the margin and the result."""
    return pd.DataFrame([_check_row(row, system) for _, row in judged.iterrows()])


def _check_row(row: pd.Series, system: System) -> dict[str, str]:
    declared = quantity(row["rule"], system)
    limits = _limits_text(declared.number(row["low"]), declared.number(row["high"]))
    if "unconfirmed" in row["note"]:
        limits += " (unconfirmed)"
    is_judged = pd.notna(row["passed"])
    mix = {"Mix": row["mix_id"]} if "mix_id" in row else {}
    return mix | {
        "Rule": declared.title(system),
        "Value": declared.number(row["value"]),
        "Limits": limits,
        "Margin": declared.number(row["margin"]),
        "Result": _VERDICTS[row["passed"]] if is_judged else f"? {row['note'] or 'Not judged'}",
    }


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
    table["Cell"] = with_margin.mask(table["Margin"] == _NO_NUMBER, table["Result"])
    shared = table.drop_duplicates("Rule").set_index("Rule")
    cells = table.pivot(index="Rule", columns="Mix", values="Cell").loc[shared.index, table["Mix"].unique()]
    return pd.concat([shared["Limits"], cells], axis=1)


def screened(found: Screened, standard: str, system: System) -> pd.DataFrame:
    """A table of mixes with their predictions, and the verdict of the specification named `standard`, in front.

    The mixes' own values keep their digits, so that the table can be read again. A row with an error says why.
    """
    first = [name for name in ("mix_id", "predicted_mpa", "low_mpa", "high_mpa", "region") if name in found.table]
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
