"""The binder contents at which a mix passes every performance rule."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import pandas as pd

from ...asphalt.specifications.specification import Limit
from .limits import PASSES, USUAL_LIMITS
from .series import Series, series_of


class Span(NamedTuple):
    """A range of binder content in %, with the rule that sets each end.

    An end with no rule is open: the tests stop there, and the mix may pass beyond it.
    """

    low: float
    high: float
    low_rule: str = ""
    high_rule: str = ""

    def holds(self, binder_pct: float) -> bool:
        """Whether a binder content lies in it."""
        return self.low <= round(binder_pct, 9) <= self.high

    @property
    def batchable(self) -> list[float]:
        """Its contents to 0.1%. One too narrow to hold any gives its middle."""
        tenths = range(math.ceil(round(10 * self.low, 6)), math.floor(round(10 * self.high, 6)) + 1)
        return [tenth / 10 for tenth in tenths] or [round((self.low + self.high) / 2, 3)]


@dataclass(frozen=True)
class Window:
    """Where the performance rules pass, within the binder contents that were tested."""

    spans: tuple[Span, ...]  # none if the rules never pass together; several if the means rise and fall
    by_rule: dict[str, tuple[Span, ...]]  # where each rule that has results passes alone
    untested: tuple[str, ...]  # the rules with no results, which the window takes no account of

    def span(self, near_pct: float = math.nan) -> Span | None:
        """The span that holds this binder content, or else the widest. None if there is no window."""
        return max(self.spans, key=lambda span: (span.holds(near_pct), span.high - span.low), default=None)

    def ends(self, near_pct: float = math.nan) -> tuple[float, float]:
        """The least and the most binder content of `span`, in %. Both are NaN if there is no window."""
        span = self.span(near_pct)
        return (span.low, span.high) if span else (math.nan, math.nan)


def binder_window(specimens: pd.DataFrame, limits: Iterable[Limit] = USUAL_LIMITS) -> Window:
    """The window of one mix, from a row for each specimen with its `pb_pct` and its results.

    Each result follows straight lines between its means at the tested contents, and is never extrapolated.
    """
    limits = list(limits)
    by_rule = {}
    untested = []
    for limit in limits:
        if limit.rule == PASSES:  # it says when the rut is read, and is no result of its own
            continue
        if series := series_of(specimens, limit.rule, limits):
            by_rule[limit.rule] = passing_spans(series, limit)
        else:
            untested.append(limit.rule)
    spans = reduce(_common, by_rule.values()) if by_rule else ()
    return Window(spans, by_rule, tuple(untested))


def passing_spans(series: Series, limit: Limit) -> tuple[Span, ...]:
    """The binder contents at which one result is within its limit."""
    points = list(zip(series.contents.tolist(), series.means.round(9).tolist(), strict=True))
    pieces = [(content, content) for content, mean in points if _is_within(mean, limit)]
    pieces += [piece for left, right in pairwise(points) if (piece := _passing_part(left, right, limit))]
    merged: list[tuple[float, float]] = []
    for low, high in sorted(pieces):
        if merged and low <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    first, last = points[0][0], points[-1][0]
    return tuple(
        Span(low, high, "" if low == first else limit.rule, "" if high == last else limit.rule) for low, high in merged
    )


def _is_within(mean: float, limit: Limit) -> bool:
    return math.isfinite(mean) and limit.low <= mean <= limit.high


def _passing_part(left: tuple[float, float], right: tuple[float, float], limit: Limit) -> tuple[float, float] | None:
    """Of the straight line between two (content, mean) points."""
    (start, start_mean), (end, end_mean) = left, right
    if not math.isfinite(start_mean + end_mean):  # no line can be drawn to a test that ended early
        return None
    if start_mean == end_mean:
        return (start, end) if _is_within(start_mean, limit) else None
    content_per_unit = (end - start) / (end_mean - start_mean)
    low, high = sorted(round(start + (bound - start_mean) * content_per_unit, 9) for bound in (limit.low, limit.high))
    low, high = max(low, start), min(high, end)
    return (low, high) if low <= high else None


def _common(these: tuple[Span, ...], those: tuple[Span, ...]) -> tuple[Span, ...]:
    common = []
    for this in these:
        for that in those:
            lower = max(this, that, key=lambda span: (span.low, bool(span.low_rule)))
            upper = min(this, that, key=lambda span: (span.high, not span.high_rule))
            if lower.low <= upper.high:
                common.append(Span(lower.low, upper.high, lower.low_rule, upper.high_rule))
    return tuple(common)
