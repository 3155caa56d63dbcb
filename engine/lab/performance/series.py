"""One performance result against binder content: the specimens, and straight lines between their means."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...asphalt.specifications.specification import Limit
from .limits import INFLECTION, PASSES, RUT_DEPTH

BINDER = "pb_pct"
USUAL_PASSES = (10_000, 15_000, 20_000)  # commonly asked of PG 64, 70 and 76 (unconfirmed)
_REACH_PCT = 0.0501  # binder is batched to 0.1%, so a test within half a step counts as made here
_SHORTFALL = 0.01  # of the passes: a machine's last reading may come a little before its last pass
_STOPPING_MARGIN_MM = 0.5  # a machine stops on its deepest gauge, so the reported rut may fall short of the limit


@dataclass(frozen=True, eq=False)
class Series:
    """The specimens of one result, each at its binder content in %.

    A Hamburg test that ended early at the rut limit has an infinite rut: all that is known is that it failed.
    """

    name: str
    binder_pct: Floats
    values: Floats

    @cached_property
    def contents(self) -> Floats:
        """The binder contents that were tested, in rising order."""
        return np.unique(self.binder_pct)

    @cached_property
    def replicates(self) -> list[Floats]:
        """The specimens' results at each content."""
        return [self.values[self.binder_pct == content] for content in self.contents]

    @cached_property
    def means(self) -> Floats:
        """The mean result at each content."""
        return np.array([values.mean() for values in self.replicates])

    def weights(self, binder_pct: float) -> Floats | None:
        """Each tested content's weight in the straight line at this one, or None outside the tested range."""
        if not self.contents[0] - _REACH_PCT <= binder_pct <= self.contents[-1] + _REACH_PCT:
            return None
        binder_pct = round(binder_pct, 9)
        return np.array([np.interp(binder_pct, self.contents, unit) for unit in np.eye(len(self.contents))])

    def was_tested_at(self, binder_pct: float) -> bool:
        """Whether specimens were made at this content."""
        return bool((np.abs(self.contents - binder_pct) <= _REACH_PCT).any())

    def at(self, binder_pct: float) -> float:
        """The result at a binder content. It is NaN outside the tested range: nothing is extrapolated."""
        weights = self.weights(binder_pct)
        if weights is None:
            return math.nan
        used = weights > 0
        return float(weights[used] @ self.means[used])


def required_passes(specimens: pd.DataFrame, limits: Iterable[Limit]) -> float:
    """The passes at which the rut is judged: those that a limit asks for, or else those of the longest test.

    If even that one stopped at the rut limit, they are the next of the usual counts.
    """
    limits = list(limits)
    for limit in limits:
        if limit.rule == PASSES and math.isfinite(limit.low):
            return limit.low
    passes = numbers_of(specimens, PASSES)
    longest = float(np.fmax(passes.max(), USUAL_PASSES[0]))
    has_finished = (passes == longest) & ~_is_at_rut_limit(specimens, limits)
    next_usual = next((count for count in USUAL_PASSES if (1 - _SHORTFALL) * count <= longest <= count), None)
    if next_usual is None and not has_finished.any():
        next_usual = next((count for count in USUAL_PASSES if count > longest), None)
    return float(next_usual or longest)


def stated_passes(specimens: pd.DataFrame, limits: Iterable[Limit]) -> float:
    """`required_passes`, or NaN if neither a limit nor any specimen says how many there were."""
    limits = list(limits)
    is_asked = any(limit.rule == PASSES and math.isfinite(limit.low) for limit in limits)
    return required_passes(specimens, limits) if is_asked or numbers_of(specimens, PASSES).notna().any() else math.nan


def _is_at_rut_limit(specimens: pd.DataFrame, limits: list[Limit]) -> pd.Series:
    deepest = min((limit.high for limit in limits if limit.rule == RUT_DEPTH), default=math.inf)
    return numbers_of(specimens, RUT_DEPTH) >= deepest - _STOPPING_MARGIN_MM


def ended_early(specimens: pd.DataFrame, limits: Iterable[Limit]) -> pd.Series:
    """Which specimens' Hamburg tests ended before the required passes. One that states no passes ran them all."""
    return numbers_of(specimens, PASSES) < (1 - _SHORTFALL) * required_passes(specimens, limits)


def judged_values(specimens: pd.DataFrame, name: str, limits: Iterable[Limit]) -> pd.Series:
    """Each specimen's result as it counts against a limit, or NaN where it has none.

    A Hamburg test that ended early is never a pass: at the rut limit it has failed, and short of it there is no
    result. A test that shows no stripping inflection point has none before its last pass.
    """
    limits = list(limits)
    values = numbers_of(specimens, name)
    if name == RUT_DEPTH:
        has_failed = _is_at_rut_limit(specimens, limits)
        return values.mask(ended_early(specimens, limits), np.where(has_failed, math.inf, math.nan))
    if name == INFLECTION and name in specimens:
        last_pass = numbers_of(specimens, PASSES).fillna(stated_passes(specimens, limits))
        return values.fillna(last_pass.where(numbers_of(specimens, RUT_DEPTH).notna()))
    return values


def series_of(specimens: pd.DataFrame, name: str, limits: Iterable[Limit] = ()) -> Series | None:
    """One mix's results in the column `name`, or None if no specimen has both that and a binder content."""
    values = judged_values(specimens, name, limits)
    binder_pct = numbers_of(specimens, BINDER).round(2)
    is_known = values.notna() & binder_pct.notna()
    if not is_known.any():
        return None
    return Series(name, binder_pct[is_known].to_numpy(float), values[is_known].to_numpy(float))


def numbers_of(specimens: pd.DataFrame, name: str) -> pd.Series:
    """A column as numbers, which is all NaN if the table lacks it."""
    if name not in specimens:
        return pd.Series(math.nan, index=specimens.index)
    return pd.to_numeric(specimens[name], errors="coerce").astype(float)
