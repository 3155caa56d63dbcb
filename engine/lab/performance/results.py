"""A mix's performance results at one binder content, and its chance of passing each rule."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from ...asphalt.specifications.rounding import as_reported, reported
from ...asphalt.specifications.specification import Limit
from ...quantities.performance import INDICES
from .limits import INFLECTION, PASSES, RUT_DEPTH, STRENGTH
from .scatter import chance_within, scatter_of
from .series import BINDER, Series, numbers_of, series_of, stated_passes


@dataclass(frozen=True)
class Result:
    """One result at one binder content. It is measured if that content was tested, and else estimated between two."""

    name: str
    value: float  # NaN if it is not known
    limit: Limit | None
    basis: Literal["measured", "estimated"] | None  # None outside the tested range, or with no tests
    specimens: int = 0  # how many the value rests on
    ended_early: bool = False  # a Hamburg test that it rests on reached the rut limit too soon, so it has no value
    passes: float = math.nan  # at which a rut was read, if they are known
    chance: float = math.nan  # from 0 to 1, that another set of specimens would pass
    is_at_least: bool = False  # an inflection point for which some specimen's last pass stands in
    fails_on_both_sides: bool = False  # of a test that ended early, and so needs no value to be expected to fail

    @property
    def is_met(self) -> bool | None:
        """Whether it is within its limit, as it is reported. None if it has no limit, or cannot be judged."""
        if self.ended_early:
            return False if self.basis == "measured" or self.fails_on_both_sides else None
        if self.limit is None or math.isnan(self.value):
            return None
        limit = as_reported(self.limit)
        return bool(limit.low <= reported(self.name, self.value, self.limit) <= limit.high)


def results_at(
    specimens: pd.DataFrame, limits: Iterable[Limit], binder_pct: float, own_indices: Iterable[str] = ()
) -> list[Result]:
    """Each result that is limited, and each standard one or own index that was measured, at a binder content in %."""
    limits = list(limits)
    by_name = {limit.rule: limit for limit in limits if limit.rule != PASSES}
    measured = [name for name in (*INDICES, STRENGTH, *own_indices) if numbers_of(specimens, name).notna().any()]
    if RUT_DEPTH in measured and INFLECTION in specimens:  # that nothing stripped is a result too
        measured.insert(measured.index(RUT_DEPTH) + 1, INFLECTION)
    results = []
    for name in dict.fromkeys([*by_name, *measured]):
        passes = stated_passes(specimens, limits) if name == RUT_DEPTH else math.nan
        series = series_of(specimens, name, limits)
        result = _result(name, series, by_name.get(name), binder_pct, passes)
        if series and result.basis and name in (RUT_DEPTH, INFLECTION):
            tests = _wheel_tests_behind(specimens, series, binder_pct)
            if name == INFLECTION:
                result = replace(result, is_at_least=bool(tests[INFLECTION].isna().any()))
            else:  # a summary of a longer test cannot be read at fewer passes
                result = replace(result, passes=float(np.fmax(passes, numbers_of(tests, PASSES).max())))
        if series or result.limit or name != INFLECTION:
            results.append(result)
    return results


def chance_of_all(results: Iterable[Result]) -> float:
    """The chance that every rule with a chance passes. The tests use separate specimens, so the chances multiply."""
    chances = [result.chance for result in results if not math.isnan(result.chance)]
    return math.prod(chances) if chances else math.nan


def likeliest_content(specimens: pd.DataFrame, limits: Iterable[Limit], contents: Iterable[float]) -> float | None:
    """Of these binder contents, the one at which every rule is likeliest to pass. None if there are none."""
    limits = list(limits)
    limited = [(series, limit) for limit in limits if (series := series_of(specimens, limit.rule, limits))]

    def chance(content: float) -> float:
        results = [_result(each.name, each, limit, content, math.nan) for each, limit in limited if each.name != PASSES]
        return chance_of_all(results)

    return max(contents, key=chance, default=None)


def _wheel_tests_behind(specimens: pd.DataFrame, series: Series, binder_pct: float) -> pd.DataFrame:
    weights = series.weights(binder_pct)
    assert weights is not None
    is_used = numbers_of(specimens, BINDER).round(2).isin(series.contents[weights > 0])
    return specimens[is_used & numbers_of(specimens, RUT_DEPTH).notna()]


def _result(name: str, series: Series | None, limit: Limit | None, binder_pct: float, passes: float) -> Result:
    weights = series.weights(binder_pct) if series else None
    if series is None or weights is None:
        return Result(name, math.nan, limit, None, passes=passes)
    counts = np.array([len(values) for values in series.replicates])
    used = weights > 0
    basis: Literal["measured", "estimated"] = "measured" if series.was_tested_at(binder_pct) else "estimated"
    count = int(counts[used].sum())
    value = series.at(binder_pct)
    if math.isinf(value):
        is_at_that_test = math.isinf(series.means[np.argmax(weights)]) and basis == "measured"
        basis = "measured" if is_at_that_test else "estimated"
        both_fail = limit is not None and bool((series.means[used] > limit.high).all())
        return Result(
            name, math.nan, limit, basis, count, ended_early=True, passes=passes, fails_on_both_sides=both_fail
        )
    # The mean in hand and the mean of the next set are both uncertain, in units of one specimen's variance.
    variance = float((weights**2 / counts).sum() + 1 / (weights @ counts))
    chance = chance_within(value, limit, scatter_of(series.replicates), variance) if limit else math.nan
    return Result(name, value, limit, basis, count, passes=passes, chance=chance)
