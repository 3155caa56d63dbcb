"""Screening that is particular to tables of binder tests."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..asphalt.binders.aging import RECOVERED, aging_level
from ..asphalt.binders.grades import nominal_high
from ..asphalt.mix import Cases
from ..data.findings import Finding, flag
from ..data.mixes import binder_rows, mix_names
from ..glossary import MODULUS, SHEAR_MODULUS, quantity
from ..quantities.rounding import in_figures

_FEWEST = 12
_OFF_TREND_LOG = 0.6


def complete_binder_tests(table: pd.DataFrame, has_recovered_binders: bool) -> Iterator[Finding]:
    """Changes the table, and says how."""
    if "pg_low_c" in table and (table["pg_low_c"] > 4).any() and not (table["pg_low_c"] < 0).any():
        table["pg_low_c"] = -table["pg_low_c"]
        yield Finding(
            "note", "Binder", "The low grade is written without its minus sign, and was given one.", "pg_low_c"
        )
    if MODULUS in table or not binder_rows(table).any():
        return
    if "aging" in table:
        yield from _settle_aging(table, has_recovered_binders)
    if "continuous_high_c" in table and not {"pg_high_c", "binder_grade"} & set(table):
        names, states = mix_names(table), table["aging"].fillna("") if "aging" in table else np.zeros(len(table))
        means = table["continuous_high_c"].groupby([names, states]).transform("mean")
        table["pg_high_c"] = nominal_high(means.groupby(names).transform("min"))
        message = "Each binder's nominal grade was worked out from this. Models use only that: this gives |G*| away."
        yield Finding("note", "Binder", message, "continuous_high_c")


def _settle_aging(table: pd.DataFrame, has_recovered_binders: bool) -> Iterator[Finding]:
    """An aging of "None" is a tank binder's, unless the table tells of binders recovered from a mix."""
    is_none = (table["aging"].str.casefold() == "none").to_numpy(bool)
    names_recovery = re.search(r"(?i)recover|extract", " ".join(table.columns))
    if is_none.any() and (has_recovered_binders or names_recovery):
        table.loc[is_none, "aging"] = RECOVERED
        message = "With no laboratory aging, these are taken as recovered from a mix, and so like RTFO residue."
        yield Finding("note", "Binder", message, "aging", np.flatnonzero(is_none))
    unknown = table["aging"].isin([text for text in table["aging"].dropna().unique() if np.isnan(aging_level(text))])
    describe = "{} is not Unaged, RTFO, PAV or Recovered, so it is not graded. In a mix it counts as RTFO.".format
    yield from flag("warning", "Binder", "aging", unknown.to_numpy(), describe, table["aging"])


def unusual_readings(table: pd.DataFrame, cases: Cases) -> Iterator[Finding]:
    """Readings several times off the trend of all the binders with load, aging and grade."""
    rows = np.flatnonzero(binder_rows(table) & np.isfinite(cases["temperature_c"] + cases[SHEAR_MODULUS]))
    if len(rows) < _FEWEST:
        return
    known = cases.matrix(["temperature_c", "log_frequency", "aging_level", "pg_high_c"])[rows]
    known = pd.DataFrame(known).apply(lambda column: column.fillna(column.mean())).fillna(0).to_numpy()
    terms = np.column_stack([np.ones(len(rows)), known, known[:, :1] * known[:, :2]])
    measured = np.log10(cases[SHEAR_MODULUS][rows])
    misses = measured - terms @ np.linalg.lstsq(terms, measured)[0]
    ratios = np.full(len(table), np.nan)
    ratios[rows] = np.where(np.abs(misses) > max(_OFF_TREND_LOG, 7 * np.median(np.abs(misses))), 10**misses, np.nan)

    def describe(ratio: float) -> str:
        return f"{quantity(SHEAR_MODULUS).label} is {in_figures(ratio, 2)} times what the other readings suggest."

    yield from flag("warning", "Outlier", SHEAR_MODULUS, ~np.isnan(ratios), describe, ratios)
