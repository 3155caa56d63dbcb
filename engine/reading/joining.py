"""Several tables as one: those of a kind stacked, and the rest joined on their identifiers."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt import volumetrics
from ..data.choices import Choices
from ..data.dataset import Dataset, stack
from ..data.findings import Finding
from ..data.mixes import is_key, row_keys
from ..glossary import CONDITION, MODULUS, SHEAR_MODULUS, in_order, label, quantity
from .overlaps import without_overlap

_MOST_LISTED = 12


def combine(parts: list[Dataset], choices: Choices) -> Dataset:
    """One data set from all the tables that were read. What could not be joined is kept, and reported."""
    kinds: list[list[Dataset]] = []
    for part in parts:
        alike = next((kind for kind in kinds if _are_alike(kind[0].table, part.table)), None)
        if alike is None:
            kinds.append([part])
        else:
            alike.append(part)
    stacks = [_stacked(kind, choices) for kind in kinds]
    whole, *waiting = sorted(stacks, key=lambda each: (_role(each.table), -len(each.table)))
    # Binder data may reach the results only through a recipe, so a table waits until it shares a key.
    while ready := next((each for each in waiting if _can_join(whole.table, each.table)), None):
        waiting.remove(ready)
        whole = _join(whole, ready)
    apart = [each for each in waiting if _role(each.table) != _BINDER_READINGS]
    warnings = [
        Finding("warning", "Unmatched", f"{each.name} shares no identifier with the rest, so it was not joined.")
        for each in apart
    ]  # fmt: skip
    return stack([whole, *waiting]).with_findings(warnings)


_MIX_READINGS, _BINDER_READINGS, _PHASES, _PROPERTIES = range(4)


def _stacked(parts: list[Dataset], choices: Choices) -> Dataset:
    has_moduli = _role(parts[0].table) in (_MIX_READINGS, _BINDER_READINGS)
    parts = without_overlap(parts, choices, has_moduli)
    names = list(dict.fromkeys(part.name for part in parts))
    if len(names) == 1:
        return stack(parts).with_findings(_pooled(parts) if has_moduli else [])
    more = f" and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
    message = f"These were stacked, one under another: {', '.join(names[:_MOST_LISTED])}{more}."
    return stack(parts).with_findings([Finding("note", "Layout", message)])


def _pooled(parts: list[Dataset]) -> list[Finding]:
    """A warning where a sheet's tables give moduli for the same names and test conditions."""
    if len(parts) == 1:
        return []
    keys = pd.concat([part.table[list(filter(is_key, part.table))].drop_duplicates() for part in parts])
    message = (
        f"Tables in {parts[0].name} repeat the same test conditions, and were read as replicates. "
        "If they are different materials, type a name above each."
    )
    return [Finding("warning", "Layout", message)] if keys.duplicated().any() else []


def _role(table: pd.DataFrame) -> int:
    if MODULUS in table:
        return _MIX_READINGS
    if not set(CONDITION) & set(table):
        return _PROPERTIES
    if SHEAR_MODULUS in table and "va_pct" not in table:
        return _BINDER_READINGS
    return _PHASES if {"phase_deg", "binder_phase_deg"} & set(table) else _PROPERTIES


def _contents(table: pd.DataFrame) -> set[str]:
    names = {name for name in table if not is_key(name) and name != "simulated"}
    return {name for name in names if quantity(name).group != "Other"} or names


def _are_alike(one: pd.DataFrame, other: pd.DataFrame) -> bool:
    if _role(one) != _role(other):
        return False
    if _role(one) != _PROPERTIES:
        return True
    shared = _contents(one) & _contents(other)
    fewest = min(len(_contents(one)), len(_contents(other)))
    is_same_subject = ("mix_id" in one) == ("mix_id" in other) or "binder_id" not in {*one, *other}
    return is_same_subject and 2 * len(shared) >= fewest


def _keys(whole: pd.DataFrame, part: pd.DataFrame) -> list[str]:
    return [name for name in part if name in whole and is_key(name)]


def _can_join(whole: pd.DataFrame, part: pd.DataFrame) -> bool:
    """A binder's sweeps stay as rows of their own. A lone recipe with no name goes with all the results."""
    if _role(part) == _BINDER_READINGS:
        return False
    can_be_only_mix = "mix_id" not in whole or ("mix_id" not in part and whole["mix_id"].nunique() == 1)
    return bool(_keys(whole, part)) or (len(part) == 1 and can_be_only_mix)


def _join(whole: Dataset, part: Dataset) -> Dataset:
    """Each row of `whole`, filled from the row of `part` with its keys. Rows of `part` that go unused come last."""
    keys = _keys(whole.table, part.table)
    own = row_keys(whole.table, keys)
    theirs = row_keys(part.table, keys)
    # Rows with the same keys get the same code, in either table.
    codes, _ = pd.factorize(pd.concat([own, theirs], ignore_index=True))
    own_code, their_code = np.split(codes, [len(own)])
    their_values = part.table.drop(columns=keys).assign(key=their_code)
    is_distinct = ~pd.util.hash_pandas_object(their_values, index=False).duplicated()
    counts = np.bincount(their_code[is_distinct], minlength=codes.max() + 1)  # of differing rows in `part`, by code
    is_part_finer = (counts > 1).any() and not own.duplicated().any()
    if is_part_finer and _role(whole.table) == _role(part.table):
        return _join(part, whole)
    first_row_of_code = np.full(len(counts), -1)
    present_codes, first_rows = np.unique(their_code, return_index=True)
    first_row_of_code[present_codes] = first_rows
    match = np.where(counts[own_code] == 1, first_row_of_code[own_code], -1)  # a row of `part`, or -1 for none
    spare = np.flatnonzero(~np.isin(their_code, own_code[match >= 0]))

    matched = np.flatnonzero(match >= 0)
    old_rows = np.concatenate([match[matched], spare])
    new_rows = np.concatenate([matched, len(own) + np.arange(len(spare))])
    given = part.table.reindex(match).reset_index(drop=True)
    table = pd.concat([filled_from(whole.table, given), part.table.iloc[spare]], ignore_index=True)
    findings = [replace(each, rows=new_rows[np.isin(old_rows, each.rows)]) for each in part.findings]

    on = " / ".join(map(label, keys))
    has_own = whole.table.reindex(columns=list(_contents(part.table))).notna().all(axis=1).to_numpy()
    lacking = np.flatnonzero((counts[own_code] == 0) & ~has_own & whole.table[keys].notna().any(axis=1).to_numpy())
    torn = np.flatnonzero(counts[own_code] > 1)
    unused = spare[~np.isin(their_code[spare], own_code)]
    for rows, names, message in (
        (lacking, _listed(whole.table, keys, lacking), f"Nothing in {part.name} has this {on}"),
        (torn, _listed(whole.table, keys, torn), f"{part.name} has rows that differ for this {on}, so none was joined"),
        (new_rows[np.isin(old_rows, unused)], _listed(part.table, keys, unused), f"Only {part.name} has this {on}"),
    ):
        if len(rows):
            findings.append(Finding("warning", "Unmatched", f"{message}: {names}.", keys[0], rows))
    if len(matched):
        how = f"on {on}" if keys else "to every row"
        findings.append(Finding("note", "Layout", f"{part.name} was joined {how}."))
    sources = (*whole.sources, *(source.moved(old_rows, new_rows) for source in part.sources))
    return Dataset(table[in_order(list(table))], sources, (*whole.findings, *findings))


def _listed(table: pd.DataFrame, keys: list[str], rows: Ints) -> str:
    distinct = table[keys].iloc[rows].drop_duplicates()
    names = [
        " / ".join(re.sub(r"\.0$", "", str(cell)) for cell in line) for line in distinct.head(_MOST_LISTED).to_numpy()
    ]
    return ", ".join(names) + (f" and {len(distinct) - _MOST_LISTED:,} more" if len(distinct) > _MOST_LISTED else "")


def filled_from(table: pd.DataFrame, given: pd.DataFrame) -> pd.DataFrame:
    """The table with its gaps filled, row for row.

    A specimen's own air voids outrank its recipe's. It is the same mix compacted differently, so Vbe moves with them.
    """
    own = _volumetrics_of(table)
    recipe = _volumetrics_of(given)
    recompacted = np.abs(own["va_pct"] - recipe["va_pct"]) > 1e-9
    if recompacted.any():
        vbe = volumetrics.recompacted_vbe(recipe["vbe_pct"], recipe["va_pct"], own["va_pct"])
        vbe_where_lacking = np.where(np.isnan(own["vbe_pct"]), vbe, np.nan)
        given = given.assign(vbe_pct=np.where(recompacted, vbe_where_lacking, given.get("vbe_pct", np.nan)))
        given.loc[recompacted, given.columns.intersection(["va_pct", "vma_pct", "vfa_pct", "gmb"])] = np.nan
    merged = table.copy()
    for name in given:
        if name not in table:
            merged[name] = given[name]
        elif table[name].dtype.kind == given[name].dtype.kind:
            merged[name] = table[name].fillna(given[name])
    return merged


def _volumetrics_of(table: pd.DataFrame) -> dict[str, Floats]:
    given = {name: table[name].to_numpy(float) for name in volumetrics.NAMES if name in table}
    return volumetrics.complete(given, len(table))
