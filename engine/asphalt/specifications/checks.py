"""Mixes against a specification. A rule that the data cannot settle is never shown as passed."""

from itertools import compress

import numpy as np
import pandas as pd

from ...arrays import Ints, Mask
from ...glossary import sieve_opening
from ..mix import Cases
from .specification import FATIGUE_LIMIT_KPA, Limit, Size, Specification

_OFF_DESIGN = 0.5  # points of air voids. Further outside the voids limits, a specimen is not at design compaction.
_ROUNDING = 1e-6  # so that floating-point error does not fail a value that is on its limit
_SAME_SIZE = 0.02  # as a fraction of the opening: 1/2 in is 12.7 mm, and means the 12.5 mm sieve

_WHY_UNKNOWN = {
    "dust_ratio": "Needs the No. 200 sieve and Pbe, which follows from Gb and the other gravities",
    "pav_g_sin_delta_kpa": "Needs a DSR test on PAV residue",
}


def judge(cases: Cases, limit: Limit) -> pd.DataFrame:
    """One limit on every mix, in the columns of `check`. Here `passed` is 1, 0 or NaN.

    A sieve is judged only where it was measured or follows with certainty, never on an interpolated value.
    """
    opening = sieve_opening(limit.rule)
    value = cases.mix.gradation.known(opening) if opening else cases[limit.rule]
    margin = np.minimum(value - limit.low, limit.high - value)
    unknown = np.isnan(value)
    note_if_unknown = _WHY_UNKNOWN.get(limit.rule, "Not known")
    note_if_known = "Limit unconfirmed" if limit.unconfirmed else ""
    return pd.DataFrame({
        "mix": np.arange(len(cases)),
        "rule": limit.rule,
        "value": value,
        "low": limit.low,
        "high": limit.high,
        "passed": np.where(unknown, np.nan, margin >= -_ROUNDING),
        "margin": margin,
        "note": np.where(unknown, note_if_unknown, note_if_known),
    })  # fmt: skip


def check(
    cases: Cases, specification: Specification, esals_million: float, also: tuple[Limit, ...] = ()
) -> pd.DataFrame:
    """A row for each mix and rule: mix (its position), rule, value, low, high, passed, margin and note.

    `margin` is the distance inside the nearer limit, in the quantity's unit, and is negative outside. `passed` is NA
    where the data cannot settle the rule, and `note` then says why. `also` holds limits to judge besides the
    specification's. Without any, the fatigue limit of AASHTO M 320 is judged if some mix has a PAV result.
    """
    possible = _possible_sizes(cases, specification)
    size_counts = possible.sum(axis=0)
    has_pav_result = not np.isnan(cases["pav_g_sin_delta_kpa"]).all()
    if has_pav_result and not also:
        also = (Limit("pav_g_sin_delta_kpa", high=FATIGUE_LIMIT_KPA),)

    by_size = []
    for size, could_be_this_size in zip(specification.sizes, possible, strict=True):
        design_voids = size.design_voids(esals_million)
        if could_be_this_size.any():
            for limit in size.limits(esals_million):
                by_size.append(_judge_at_voids(cases, design_voids, limit)[could_be_this_size])

    parts = [_unsized(cases, specification, size_counts)]
    if by_size:
        parts.append(_agreed(pd.concat(by_size), size_counts))
    parts += [judge(cases, limit) for limit in also]
    result = pd.concat(parts).sort_values("mix", kind="stable", ignore_index=True)
    result = result.replace([np.inf, -np.inf], np.nan)  # an open end is shown as blank
    return result.astype({"passed": "boolean"})


def size_of(case: Cases, specification: Specification) -> Size | None:
    """A single mix's size, where its sieves settle it."""
    is_possible = _possible_sizes(case, specification)[:, 0]
    possible = list(compress(specification.sizes, is_possible))
    return possible[0] if len(possible) == 1 else None


def _possible_sizes(cases: Cases, specification: Specification) -> Mask:
    """Whether each mix could be of each size, as (sizes, mixes).

    Whoever picks a specification of one size means it to apply.
    """
    if len(specification.sizes) == 1:
        return np.ones((1, len(cases)), dtype=bool)
    return np.array([_could_be(cases, size) for size in specification.sizes])


def _could_be(cases: Cases, size: Size) -> Mask:
    """A stated NMAS settles the size. Without one, the sieves do."""
    stated = cases["nmas_mm"]
    is_stated = np.abs(stated / size.nmas_mm - 1) < _SAME_SIZE
    return np.where(np.isnan(stated), cases.mix.gradation.could_have_nmas(size.nmas_mm), is_stated)


def _unsized(cases: Cases, specification: Specification, size_counts: Ints) -> pd.DataFrame:
    """A row with no verdict for each mix that could be of several sizes, or of none."""
    is_unsized = size_counts != 1
    rows = judge(cases, Limit("nmas_mm"))[is_unsized]
    note = np.where(
        size_counts[is_unsized] == 0,
        f"Not a size that {specification.name} covers",
        "The sieves given leave the size open. Add the missing ones, or an NMAS column",
    )
    return rows.assign(passed=np.nan, margin=np.nan, note=note)


def _judge_at_voids(cases: Cases, design_voids: Limit, limit: Limit) -> pd.DataFrame:
    """As `judge`, but with no verdict on the VMA or VFA of a specimen that is far from design voids."""
    rows = judge(cases, limit)
    if limit.rule not in ("vma_pct", "vfa_pct"):
        return rows
    too_open = cases["va_pct"] > design_voids.high + _OFF_DESIGN
    too_dense = cases["va_pct"] < design_voids.low - _OFF_DESIGN
    undecided = too_open | too_dense
    if limit.rule == "vma_pct":
        # Compaction only lowers VMA, so one that falls short in an open specimen falls short at design voids too.
        fails_anyway = too_open & (rows["passed"] == 0).to_numpy()
        undecided &= ~fails_anyway
    rows.loc[undecided, ["passed", "margin"]] = np.nan
    rows.loc[undecided, "note"] = "Applies at design voids only"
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
    possible_sizes = size_counts[merged["mix"]]
    lacks_a_verdict = merged["verdicts"] < possible_sizes
    is_unanimous = merged["passed"].isin([0, 1])  # the mean of the verdicts
    undecided = lacks_a_verdict | ~is_unanimous
    merged.loc[undecided, ["passed", "margin"]] = np.nan
    merged.loc[undecided & (merged["note"] == ""), "note"] = "Depends on the size"
    ranges_are_apart = merged["low"] > merged["high"]
    merged.loc[ranges_are_apart, ["low", "high"]] = np.nan
    every_size_has_the_rule = merged["sizes"] == possible_sizes
    return merged[every_size_has_the_rule].drop(columns=["verdicts", "sizes"])
