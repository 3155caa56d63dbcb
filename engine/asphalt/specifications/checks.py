"""Mixes against a specification. Only a measured value passes, and it is judged as it would be reported."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Mask, Numbers
from ...glossary import QUANTITIES, sieve_opening
from ..mix import Cases
from .rounding import as_reported, reported
from .sizing import possible_sizes, reported_bounds
from .sizing import size_of as size_of
from .specification import FATIGUE_LIMIT_KPA, Limit, Specification, voids_among
from .verdicts import EXPECTED, FAILED, NOT_JUDGED, PASSED, basis_of

_OFF_DESIGN = 0.5  # points of air voids. Further outside the voids limits, a specimen is not at design compaction.
_MARGIN_DECIMALS = 9  # so that floating-point error does not fail a value that is on its limit
UNCONFIRMED = "Limit unconfirmed"
ASSUMED_OUTSIDE = "Assumed, and outside the limit"
_BY_NEIGHBOUR = "Not sieved. This is the next sieve's value, so its own is at least as far outside"

_WHY_UNKNOWN = {
    "dust_ratio": "Needs the No. 200 sieve and Pbe, which follows from Gb and the other gravities",
    "pav_g_sin_delta_kpa": "Needs a DSR test on PAV residue",
}

Columns = dict[str, np.ndarray]  # those of `check`, as arrays: a table for each rule would take most of the time


def judge(cases: Cases, limit: Limit) -> pd.DataFrame:
    """One limit on every mix, in the columns of `check` but for `verdict`. Here `passed` is 1, 0 or NaN.

    A sieve is judged only where it was measured or its neighbours leave no doubt, never on an interpolated value.
    """
    return pd.DataFrame(_judged(cases, limit))


def fails(cases: Cases, limit: Limit) -> Mask:
    """Whether each mix's reported value is outside the limit. It is false where the value is not known."""
    return np.asarray(_judged(cases, limit)["margin"] < 0)


def check(
    cases: Cases,
    specification: Specification,
    esals_million: float,
    also: tuple[Limit, ...] = (),
    estimated: Collection[str] = (),
    assumed: Collection[str] = (),
) -> pd.DataFrame:
    """A row for each mix and rule: mix (its position), rule, value, low, high, passed, margin, note and verdict.

    `value` is rounded as agencies report it. `margin` is its distance inside the nearer limit, in the quantity's unit,
    and is negative outside. `verdict` is passed, failed, expected to pass or not judged. `passed` is true for the
    first, false for the second and NA for the others, where `note` says why.

    `estimated` and `assumed` name the quantities that were not measured; what follows from them is no better known.
    `also` holds limits to judge besides the specification's. Without any, the fatigue limit of AASHTO M 320 is judged
    if some mix has a PAV result.
    """
    possible = possible_sizes(cases, specification)
    size_counts = possible.sum(axis=0)
    has_pav_result = not np.isnan(cases["pav_g_sin_delta_kpa"]).all()
    if has_pav_result and not also:
        also = (Limit("pav_g_sin_delta_kpa", high=FATIGUE_LIMIT_KPA),)

    # A mix of a size that is not covered is still held to the rules that every size shares.
    sizes = [*(size.nmas_mm for size in specification.sizes), None]
    parts = [_unsized(cases, specification, size_counts)]
    for nmas_mm, applies in zip(sizes, [*possible, size_counts == 0], strict=True):
        limits = specification.limits(nmas_mm, esals_million)
        if applies.any():
            design_pct = specification.design_voids_pct(nmas_mm, esals_million)
            follows_from_pct = design_pct if specification.vma_follows_voids else None
            for limit in limits:
                rows = _judged_at_voids(cases, limit, voids_among(limits), follows_from_pct)
                parts.append({name: values[applies] for name, values in rows.items()})

    result = pd.DataFrame({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
    if (size_counts > 1).any():
        unsized_count = len(parts[0]["mix"])
        result = pd.concat([result[:unsized_count], _agreed(result[unsized_count:], size_counts.clip(min=1))])
    result = pd.concat([result, *(judge(cases, limit) for limit in also)])
    result = result.sort_values("mix", kind="stable", ignore_index=True)
    result = result.replace([np.inf, -np.inf], np.nan)  # an open end is shown as blank
    return _with_verdicts(result, estimated, assumed)


def _reported_value(cases: Cases, limit: Limit) -> tuple[Floats, Mask]:
    """And whether it is only a bound: a neighbouring sieve's value, which shows that this one is outside the limit."""
    if opening := sieve_opening(limit.rule):
        least, most = reported_bounds(cases.mix.gradation, opening, limit)
        _, low, high, _ = as_reported(limit)
        value = np.select([least == most, least > high, most < low], [least, least, most], np.nan)
        return value, (least != most) & ~np.isnan(value)
    return reported(limit.rule, cases[_column_of(cases, limit.rule)], limit), np.zeros(len(cases), dtype=bool)


def _column_of(cases: Cases, name: str) -> str:
    """A column of the user's own is found whatever its capitals, and any unit that the rule leaves out."""
    if name in QUANTITIES or name in cases.columns:
        return name
    same = [column for column in cases.columns if column.casefold() == name.casefold()]
    with_unit = [column for column in cases.columns if column.casefold().startswith(f"{name.casefold()} (")]
    found = same or with_unit
    return found[0] if len(found) == 1 else name


def _judged(cases: Cases, limit: Limit, minimum_raised_by: Numbers = 0.0) -> Columns:
    value, is_bound = _reported_value(cases, limit)
    _, low, high, _ = as_reported(limit)
    lows = np.round(np.full(len(cases), low) + minimum_raised_by, _MARGIN_DECIMALS)
    margin = np.minimum(value - lows, high - value).round(_MARGIN_DECIMALS) + 0.0
    unknown = np.isnan(value)
    note_if_unknown = _WHY_UNKNOWN.get(limit.rule, "Not known")
    note_if_known = ""
    note_if_bound = _BY_NEIGHBOUR
    if limit.unconfirmed:
        note_if_unknown += f". {UNCONFIRMED}"
        note_if_known = UNCONFIRMED
        note_if_bound += f". {UNCONFIRMED}"
    notes = np.array([note_if_known, note_if_unknown, note_if_bound], dtype=object)
    return {
        "mix": np.arange(len(cases)),
        "rule": np.full(len(cases), limit.rule, dtype=object),
        "value": value,
        "low": lows,
        "high": np.full(len(cases), high),
        "passed": np.where(unknown, np.nan, margin >= 0),
        "margin": margin,
        "note": notes[np.select([unknown, is_bound], [1, 2], 0)],
    }


def _unsized(cases: Cases, specification: Specification, size_counts: Ints) -> Columns:
    """A row with no verdict for each mix that could be of several sizes, or of none."""
    rows = _judged(cases, Limit("nmas_mm"))
    rows["passed"][:] = rows["margin"][:] = np.nan
    rows["note"][:] = "The sieves given leave the size open. Add the missing ones, or an NMAS column"
    rows["note"][size_counts == 0] = f"Not a size that {specification.name} covers"
    return {name: values[size_counts != 1] for name, values in rows.items()}


def _judged_at_voids(cases: Cases, limit: Limit, design_voids: Limit, follows_from_pct: float | None) -> Columns:
    """With no verdict on the VMA or VFA of a specimen that is far from design voids.

    `follows_from_pct` is the voids for which a minimum VMA is stated, where it moves with them.
    """
    if limit.rule not in ("vma_pct", "vfa_pct"):
        return _judged(cases, limit)
    voids = reported("va_pct", cases["va_pct"])
    raised_by: Numbers = 0.0
    if limit.rule == "vma_pct" and follows_from_pct:
        raised_by = np.nan_to_num(voids.clip(design_voids.low, design_voids.high) - follows_from_pct)
    rows = _judged(cases, limit, raised_by)
    too_open = voids > design_voids.high + _OFF_DESIGN
    too_dense = voids < design_voids.low - _OFF_DESIGN
    undecided = too_open | too_dense
    if limit.rule == "vma_pct":
        # Compaction only lowers VMA, so one that falls short in an open specimen falls short at design voids too.
        undecided &= ~(too_open & (rows["value"] < rows["low"]))
    rows["passed"][undecided] = rows["margin"][undecided] = np.nan
    rows["note"][undecided] = "Applies at design voids only" + (f". {UNCONFIRMED}" if limit.unconfirmed else "")
    return rows


def _agreed(judged: pd.DataFrame, size_counts: Ints) -> pd.DataFrame:
    """Where several sizes are possible, a verdict stands only if it is the same under all of them.

    The limits shown are the tightest. A rule that only some of the possible sizes have is left out.
    """
    merged = judged.groupby(["mix", "rule"], sort=False, as_index=False).agg(
        value=("value", "first"),
        low=("low", "max"),
        high=("high", "min"),
        passed=("passed", "mean"),
        margin=("margin", "min"),
        note=("note", "max"),  # any note sorts after an empty one
        verdicts=("passed", "count"),
        sizes=("rule", "size"),
    )
    sizes_possible = size_counts[merged["mix"]]
    lacks_a_verdict = merged["verdicts"] < sizes_possible
    is_unanimous = merged["passed"].isin([0, 1])  # the mean of the verdicts
    undecided = lacks_a_verdict | ~is_unanimous
    merged.loc[undecided, ["passed", "margin"]] = np.nan
    has_no_reason = undecided & merged["note"].isin(["", UNCONFIRMED])
    merged["note"] = _led_by(merged["note"], has_no_reason, "Depends on the size")
    ranges_are_apart = merged["low"] > merged["high"]
    merged.loc[ranges_are_apart, ["low", "high"]] = np.nan
    every_size_has_the_rule = merged["sizes"] == sizes_possible
    return merged[every_size_has_the_rule].drop(columns=["verdicts", "sizes"])


def _led_by(notes: pd.Series, rows: pd.Series, reason: str) -> pd.Series:
    """The notes, with this reason in front of those in these rows."""
    return notes.mask(rows, (reason + ". " + notes).str.removesuffix(". ")) if rows.any() else notes


def _with_verdicts(rows: pd.DataFrame, estimated: Collection[str], assumed: Collection[str]) -> pd.DataFrame:
    basis = rows["rule"].map({name: basis_of(name, estimated, assumed) for name in rows["rule"].unique()})
    is_within = rows["passed"] == 1
    is_outside = rows["passed"] == 0
    is_estimated = (is_within | is_outside) & (basis == "estimated")
    is_assumed = (is_within | is_outside) & (basis == "assumed")
    verdict = np.select(
        [is_assumed, is_outside, is_estimated, is_within], [NOT_JUDGED, FAILED, EXPECTED, PASSED], NOT_JUDGED
    )
    notes = _led_by(rows["note"], is_estimated, "An estimate")
    notes = _led_by(notes, is_assumed & is_within, "Assumed")
    notes = _led_by(notes, is_assumed & is_outside, ASSUMED_OUTSIDE)
    passed = rows["passed"].where(np.isin(verdict, [PASSED, FAILED])).astype("boolean")
    return rows.assign(passed=passed, note=notes, verdict=verdict)
