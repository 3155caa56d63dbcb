"""Mixes against a specification. A rule that the data cannot settle is never shown as passed."""

from itertools import compress

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...glossary import sieve_opening
from ..mix import Cases
from .specification import FATIGUE_LIMIT_KPA, Limit, Size, Specification

_OFF_DESIGN = 0.5  # further than this outside the voids limits, a specimen is not at design compaction
_ROUNDING = 1e-6

_WHY_UNKNOWN = {
    "dust_ratio": "Needs the No. 200 sieve and Pbe, which follows from Gb and the other gravities",
    "pav_g_sin_delta_kpa": "Needs a DSR test on PAV residue",
}


def judge(cases: Cases, limit: Limit) -> pd.DataFrame:
    """One limit on every mix. `passed` is 1, 0 or NaN."""
    opening = sieve_opening(limit.rule)
    value = cases.mix.gradation.known(opening) if opening else cases[limit.rule]
    margin = np.minimum(value - limit.low, limit.high - value)
    unknown = np.isnan(value)
    return pd.DataFrame({
        "mix": np.arange(len(cases)),
        "rule": limit.rule,
        "value": value,
        "low": limit.low,
        "high": limit.high,
        "passed": np.where(unknown, np.nan, margin >= -_ROUNDING),
        "margin": margin,
        "note": np.where(
            unknown, _WHY_UNKNOWN.get(limit.rule, "Not known"), "Limit unconfirmed" if limit.unconfirmed else ""
        ),
    })  # fmt: skip


def check(
    cases: Cases, specification: Specification, esals_million: float, also: tuple[Limit, ...] = ()
) -> pd.DataFrame:
    """A row a mix and rule: mix (its position), rule, value, low, high, passed, margin and note."""
    possible = _possible_sizes(cases, specification)
    candidates = possible.sum(axis=0)
    if not np.isnan(cases["pav_g_sin_delta_kpa"]).all() and not also:
        also = (Limit("pav_g_sin_delta_kpa", high=FATIGUE_LIMIT_KPA),)
    by_size = [
        _judge_at_voids(cases, size.design_voids(esals_million), limit)[rows]
        for size, rows in zip(specification.sizes, possible, strict=True)
        for limit in size.limits(esals_million)
        if rows.any()
    ]
    unsized = judge(cases, Limit("nmas_mm"))[candidates != 1].assign(passed=np.nan, margin=np.nan)
    unsized["note"] = np.where(
        candidates[candidates != 1] == 0,
        f"Not a size that {specification.name} covers",
        "The sieves given leave the size open. Add the missing ones, or an NMAS column",
    )
    parts = [unsized, *([_agreed(pd.concat(by_size), candidates)] if by_size else [])]
    result = pd.concat(parts + [judge(cases, limit) for limit in also])
    result = result.sort_values("mix", kind="stable", ignore_index=True).replace([np.inf, -np.inf], np.nan)
    return result.astype({"passed": "boolean"})


def size_of(case: Cases, specification: Specification) -> Size | None:
    """A single mix's size, where its sieves settle it."""
    possible = list(compress(specification.sizes, _possible_sizes(case, specification)[:, 0]))
    return possible[0] if len(possible) == 1 else None


def _possible_sizes(cases: Cases, specification: Specification) -> Mask:
    """(sizes, mixes). Whoever picks a specification of one size means it to apply."""
    if len(specification.sizes) == 1:
        return np.ones((1, len(cases)), dtype=bool)
    return np.array([_could_be(cases, size) for size in specification.sizes])


def _could_be(cases: Cases, size: Size) -> Mask:
    stated = cases["nmas_mm"]
    # 1/2 in is 12.7 mm, and means the 12.5 mm sieve.
    is_stated = np.abs(stated / size.nmas_mm - 1) < 0.02
    return np.where(np.isnan(stated), cases.mix.gradation.could_have_nmas(size.nmas_mm), is_stated)


def _judge_at_voids(cases: Cases, design_voids: Limit, limit: Limit) -> pd.DataFrame:
    rows = judge(cases, limit)
    if limit.rule in ("vma_pct", "vfa_pct"):
        too_open = cases["va_pct"] > design_voids.high + _OFF_DESIGN
        too_dense = cases["va_pct"] < design_voids.low - _OFF_DESIGN
        # Compaction only lowers VMA, so one that falls short in an open specimen falls short at design voids too.
        certain = too_open & (rows["passed"] == 0) & (limit.rule == "vma_pct")
        rows.loc[(too_open | too_dense) & ~certain, ["passed", "margin", "note"]] = [
            np.nan, np.nan, "Applies at design voids only",
        ]  # fmt: skip
    return rows


def _agreed(judged: pd.DataFrame, candidates: Floats) -> pd.DataFrame:
    """Where several sizes are possible, a verdict stands only if it is the same under all of them."""
    merged = judged.groupby(["mix", "rule"], sort=False, as_index=False).agg(
        value=("value", "first"),
        low=("low", "max"),
        high=("high", "min"),
        passed=("passed", "mean"),
        margin=("margin", "min"),
        note=("note", "max"),
        verdicts=("passed", "count"),
        sizes=("rule", "size"),
    )
    needed = candidates[merged["mix"]]
    undecided = (merged["verdicts"] < needed) | ~merged["passed"].isin([0, 1])
    merged.loc[undecided, ["passed", "margin"]] = np.nan
    merged.loc[undecided & (merged["note"] == ""), "note"] = "Depends on the size"
    merged.loc[merged["low"] > merged["high"], ["low", "high"]] = np.nan
    return merged[merged["sizes"] == needed].drop(columns=["verdicts", "sizes"])
