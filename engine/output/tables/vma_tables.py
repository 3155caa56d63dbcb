"""Moves that change VMA, and the record of earlier estimates."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...design.plant import HandBlend
from ...design.vma_moves import Move, Score, VmaAdviser
from ...glossary import COST, quantity
from ...units import System

_VMA = quantity("vma_pct")
_CHANCE = quantity("in_window_pct")


def moves(offered: Sequence[Move], system: System) -> pd.DataFrame:
    """A row a move, numbered from 1."""
    rows = [
        {"From": move.source, "To": move.destination, "Points": f"{move.points:g}"}
        | _estimate(move.vma_pct, move.low_pct, move.high_pct)
        | {"Chance of passing (%)": _CHANCE.number(move.chance_pct)}
        for move in offered
    ]
    table = pd.DataFrame(rows, [f"Move {number}" for number in range(1, len(rows) + 1)])
    if not np.isnan([move.extra_cost for move in offered]).any():
        cost = quantity(COST)
        table[f"Extra cost ({cost.unit(system).symbol})"] = [cost.number(move.extra_cost, system) for move in offered]
    return table


def untested(adviser: VmaAdviser, blends: Mapping[str, HandBlend]) -> pd.DataFrame:
    """A row for each batch that has no VMA yet."""
    estimate = adviser.estimate(list(blends.values()))
    rows = [
        {"Nearest batch": adviser.tested[nearest].name}
        | _estimate(value, low, high)
        | {"Chance of passing (%)": _CHANCE.number(adviser.chance_pct(value, high))}
        for value, low, high, nearest in zip(estimate.value, estimate.low, estimate.high, estimate.nearest, strict=True)
    ]
    return pd.DataFrame(rows, list(blends))


def scores(record: Sequence[Score]) -> pd.DataFrame:
    """A row for each batch that came after another."""
    rows = [
        {"Batch": score.name}
        | _estimate(score.estimate_pct, score.low_pct, score.high_pct)
        | {"It gave (%)": _VMA.number(score.vma_pct), "Within the interval": "Yes" if score.is_within else "No"}
        for score in record
    ]
    return pd.DataFrame(rows)


def _estimate(vma_pct: float, low_pct: float, high_pct: float) -> dict[str, str]:
    interval = f"{_VMA.number(low_pct)} to {_VMA.number(high_pct)}"
    return {"Estimated VMA (%)": _VMA.number(vma_pct), "90% interval": interval}
