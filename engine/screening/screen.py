"""Screening: impossible values, rising gradations, contradictions, repeats and outliers. Every change is reported."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from ..asphalt import volumetrics
from ..asphalt.binders.grades import parse_grade
from ..data.dataset import Dataset, with_columns_in_order
from ..data.findings import Finding, by_severity, flag
from ..data.mixes import WITH_COMPACTION, binder_rows, mix_names, number_rows, recipe_columns, twins
from ..errors import InputError
from ..glossary import CONDITION, MODULUS, Quantity, in_order, quantity, sieve_name, sieve_opening
from .binder_lines import with_binder_lines
from .binder_tests import complete_binder_tests
from .consistency import reconcile_volumetrics
from .decimal_slips import find_decimal_slips
from .file_units import figure, units_as_read
from .moduli import implausible_moduli
from .outliers import find_outliers
from .quality import flag_quality
from .recipe_runs import RecipeRuns
from .repeats import without_repeats
from .unread import find_unread

_EXPECTED_IN_EVERY_ROW = ("mix_id", MODULUS, *CONDITION, "va_pct", "vbe_pct", "binder_grade")


def screen(dataset: Dataset, has_recovered_binders: bool = False) -> Dataset:
    """The data set with its findings, and with the grades and volumetrics that follow from what it gives.

    `has_recovered_binders` is for a table that says so only in its publisher's own words.
    """
    table = dataset.table.copy(deep=False)
    findings = list(complete_binder_tests(table, has_recovered_binders))
    findings += [*_impossible(table, dataset), *_rising(table), *_standardise_grades(table)]
    findings += implausible_moduli(dataset, dataset.with_findings(findings).usable)
    sound = dataset.with_findings(findings).usable
    findings += reconcile_volumetrics(table, sound)
    sound = dataset.with_findings(findings).usable
    derived = _derive_volumetrics(table, sound)
    findings += _impossible(table[derived].where(pd.Series(sound), axis=0), dataset, "The other volumetrics give ")
    runs = RecipeRuns.of(table)
    findings += [
        *_gaps(table, dataset),
        *_repeats(table, runs),
        *_changing_recipes(table, runs),
        *flag_quality(dataset),
    ]
    findings += [*find_unread(dataset), *_answers_used(dataset)]
    screened = replace(dataset, table=with_columns_in_order(table)).with_findings(findings)
    screened = with_binder_lines(without_repeats(screened))
    screened = screened.with_findings([*find_outliers(screened, runs.recipe_numbers), *find_decimal_slips(screened)])
    return replace(screened, findings=by_severity(screened.findings))


def _answers_used(dataset: Dataset) -> Iterator[Finding]:
    for question, answer in dataset.choices.answers.items():
        yield Finding("note", "Answer", f"You answered “{question}” with “{answer}”.")


def _out_of_range(declared: Quantity, lead: str, value: float, unit_place: int) -> str:
    unit = declared.units[unit_place]
    low, high = (figure(limit, unit, 4) for limit in declared.limits)
    symbol = unit.symbol
    shown = figure(value, unit, 7)
    hint = " Write percentages as 4.0, not 0.04." if symbol == "%" and 0 < value < 1 and not lead else ""
    stated = f"{lead}{declared.label} of {shown}" if lead else f"{declared.label} is {shown}"
    return f"{stated} {symbol}".strip() + f". It must be from {low} to {high}.{hint}"


def _impossible(table: pd.DataFrame, read: Dataset, lead: str = "") -> Iterator[Finding]:
    for name in table:
        declared = quantity(name)
        if table[name].dtype.kind == "f" and declared.group != "Derived":
            values = table[name].to_numpy()
            outside = (values < declared.limits[0]) | (values > declared.limits[1])
            describe = partial(_out_of_range, declared, lead)
            yield from flag("error", "Impossible value", name, outside, describe, values, units_as_read(read, name))


def _rising(table: pd.DataFrame) -> Iterator[Finding]:
    """Each sieve against the last coarser one that was measured."""
    sieves = in_order([name for name in table if sieve_opening(name)])
    above = np.full(len(table), np.nan)
    above_opening = np.zeros(len(table))
    for name in sieves:
        passing = table[name].to_numpy()
        opening = sieve_opening(name) or 0

        def describe(value: float, coarser: float, coarser_opening: float, opening: float = opening) -> str:
            return (
                f"{value:g}% passes {sieve_name(opening)}, more than the {coarser:g}% that passes "
                f"{sieve_name(coarser_opening)}. Is it a typing slip, or % retained?"
            )

        yield from flag(
            "error", "Gradation rises", name, passing > above + 1e-9, describe, passing, above, above_opening
        )
        is_measured = ~np.isnan(passing)
        above = np.where(is_measured, passing, above)
        above_opening = np.where(is_measured, opening, above_opening)
    if len(sieves) > 1 and len(rows := np.flatnonzero(table[sieves].max(axis=1) <= 1)):
        yield Finding(
            "error", "Impossible value", "No sieve passes more than 1%. Write 95% as 95, not 0.95.", sieves[0], rows
        )


def _standardise_grades(table: pd.DataFrame) -> list[Finding]:
    if "binder_grade" not in table and {"pg_high_c", "pg_low_c"} <= set(table):
        pair = number_rows(table, ["pg_high_c", "pg_low_c"])
        temperatures = table[["pg_high_c", "pg_low_c"]].drop_duplicates().to_numpy()
        names = [None if np.isnan(high + low) else f"PG {high:g}-{abs(low):g}" for high, low in temperatures]
        table["binder_grade"] = pd.array(names, dtype=str)[pair]
    if "binder_grade" not in table:
        return []
    standard, faults = {}, {}
    for text in table["binder_grade"].dropna().unique():
        try:
            standard[text] = parse_grade(text).name
        except InputError as error:
            standard[text] = text
            faults[text] = str(error)
    if any(text != name for text, name in standard.items()) or not standard:
        table["binder_grade"] = table["binder_grade"].map(standard).astype(str)
    if not faults:
        return []
    grades = table["binder_grade"]
    unknown = grades.isin(list(faults)).to_numpy()
    data = table.reindex(columns=["binder_a", "binder_vts", "g_star_kpa"]).notna()
    described = (data["binder_a"] & data["binder_vts"] | data["g_star_kpa"]).to_numpy()
    if "pg_high_c" in table and "va_pct" not in table:  # binder models need no viscosity line
        described = described | table["pg_high_c"].notna().to_numpy()
    return [
        *flag("error", "Unknown grade", "binder_grade", unknown & ~described, faults.__getitem__, grades),
        *flag(
            "note",
            "Unknown grade",
            "binder_grade",
            unknown & described,
            "{} is taken from its own data.".format,
            grades,
        ),
    ]


def _derive_volumetrics(table: pd.DataFrame, sound: np.ndarray) -> list[str]:
    """Fill the empty cells that follow from the others, and name the columns that gained any."""
    given = {name: table[name].to_numpy() for name in volumetrics.NAMES if name in table}
    known = volumetrics.complete({name: np.where(sound, values, np.nan) for name, values in given.items()}, len(table))
    derived = []
    for name, values in known.items():
        gaps = np.isnan(given.get(name, np.nan)) & ~np.isnan(values)
        if gaps.any():
            table[name] = np.where(gaps, values, given.get(name, np.nan))
            derived.append(name)
    return derived


def _gaps(table: pd.DataFrame, read: Dataset) -> Iterator[Finding]:
    unmatched = np.zeros(len(table), dtype=bool)  # their gaps have been reported already
    for finding in read.findings:
        unmatched[finding.rows] |= finding.kind == "Unmatched"
    is_binder = binder_rows(table)
    for name in read.table:
        is_binder_test = quantity(name).group == "Binder tests"
        is_expected = is_binder_test or name in _EXPECTED_IN_EVERY_ROW or sieve_opening(name)
        if not is_expected or table[name].count() in (0, len(table)):
            continue
        # A binder's row needs no air voids, and a mix's row no penetration.
        applies = name in CONDITION or is_binder == is_binder_test
        rows = np.flatnonzero(table[name].isna().to_numpy() & applies & read.usable & ~unmatched)
        if len(rows):
            yield Finding("warning", "Empty cell", f"{quantity(name).label} is empty.", name, rows)


def _repeats(table: pd.DataFrame, runs: RecipeRuns) -> Iterator[Finding]:
    # Hashing every cell is slow, so only rows that agree in their recipe and their other numbers get it.
    numbers = table.drop(columns=runs.firsts.columns).select_dtypes("float").assign(recipe=runs.recipe_numbers)
    digests = pd.util.hash_pandas_object(numbers, index=False).to_numpy()
    ranked = np.sort(digests)
    suspects = np.flatnonzero(np.isin(digests, ranked[1:][ranked[1:] == ranked[:-1]]))
    if len(rows := suspects[pd.util.hash_pandas_object(table.iloc[suspects], index=False).duplicated()]):
        yield Finding("warning", "Duplicate", "Each of these rows repeats an earlier row exactly.", rows=rows)
    names = mix_names(table)
    for alike in twins(table, names):
        message = f"Mixes {' and '.join(alike)} have identical moduli. They are held out together in validation."
        yield Finding("warning", "Duplicate", message, MODULUS, np.flatnonzero(names.isin(alike[1:])))


def _changing_recipes(table: pd.DataFrame, runs: RecipeRuns) -> Iterator[Finding]:
    """Dragging a cell down in a spreadsheet can count it up."""
    if "mix_id" not in table or runs.is_one_a_mix:
        return
    varied = {*WITH_COMPACTION, "gmm", "gse", "aging"}
    if MODULUS not in table:  # a volumetric design tries one mix at several binder contents
        varied.add("pb_pct")
    materials = [name for name in recipe_columns(table) if name not in varied]
    recipes = runs.firsts[materials]
    first = runs.firsts.groupby("mix_id")[materials].transform("first")
    changed = (recipes != first) & recipes.notna() & first.notna()
    for name in changed.columns[changed.any()]:
        differs = changed[name].to_numpy()[runs.of_row]
        describe = f"{quantity(name).label} differs from the first row of mix {{}}.".format
        yield from flag("warning", "Recipe changes", name, differs, describe, table["mix_id"])
