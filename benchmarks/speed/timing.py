"""Timing two things in turn, so that both meet the same machine."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Row = dict[str, str]


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def duration(value: float) -> str:
    return f"{value:.3g} s" if value >= 1 else f"{1000 * value:.3g} ms"


def compared(work: str, size: str, peer: str, ours: Sequence[float], theirs: Sequence[float]) -> Row:
    """The speed-up is the median of the pairs' ratios, with their 10th and 90th percentiles."""
    low, middle, high = np.quantile(np.array(theirs) / ours, [0.1, 0.5, 0.9])
    spread = "{:g} ({:g} to {:g})".format(*(float(f"{each:.2g}") for each in (middle, low, high)))
    return {
        "Work": work, "Size": size, "Mixwright": duration(float(np.median(ours))), "Peer": peer,
        "Peer's time": duration(float(np.median(theirs))), "Speed-up": spread,
    }  # fmt: skip


def in_turn(ours: Callable[[], Any], theirs: Callable[[], Any], budget_s: float = 6) -> tuple[list[float], list[float]]:
    """After a first run of each, which pays for imports. From 3 to 9 pairs, as the budget allows."""
    pairs = int(np.clip(budget_s / (seconds(ours) + seconds(theirs)), 3, 9))
    first, second = zip(*((seconds(ours), seconds(theirs)) for _ in range(pairs)), strict=True)
    return list(first), list(second)
