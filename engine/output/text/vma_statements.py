"""Moves that change VMA, as sentences."""

from collections.abc import Sequence

import numpy as np

from ...design.vma_moves import LONGEST_MOVE, Move, Score, TestedBlend, VmaAdviser
from ...glossary import quantity
from .statements import counted

_VMA = quantity("vma_pct")


def advice_text(adviser: VmaAdviser, batch: TestedBlend, moves: Sequence[Move]) -> str:
    """How the batch stands, and the first move."""
    verdict = "meets" if adviser.is_allowed(batch.vma_pct) else "misses"
    allowed = _VMA.span(adviser.allowed.low, adviser.allowed.high)
    if not adviser.has_maximum:
        allowed = f"the minimum of {_VMA.text(adviser.allowed.low)}"
    vma = _VMA.text(batch.vma_pct)
    if batch.is_from_series:
        standing = f"{batch.name} has a VMA of {vma} at the optimum of its binder series, which {verdict} {allowed}."
    else:
        standing = f"{batch.name} has a VMA of {vma} at design voids by R 35's estimate, which {verdict} {allowed}."
    if not moves:
        return standing
    first = moves[0]
    points = "1 point" if first.points == 1 else f"{first.points:g} points"
    move = f"{points} from {first.source} to {first.destination}"
    if first.reaches_aim or adviser.is_allowed(first.vma_pct):
        return f"{standing} Move {move} for about {_VMA.text(first.vma_pct)}."
    return f"{standing} No one move is likely to be enough: the best, {move}, gives about {_VMA.text(first.vma_pct)}."


def reach_text(batch: TestedBlend, aim_pct: float, moves: Sequence[Move]) -> str:
    """Why the moves fall short of the aim, or nothing."""
    if _VMA.number(aim_pct) == _VMA.number(batch.vma_pct):
        return "No move is needed. Type another target to see what would reach it."
    if moves and moves[0].reaches_aim:
        return ""
    return (
        f"No move of up to {LONGEST_MOVE:g} points between two of these stockpiles reaches {_VMA.text(aim_pct)} and "
        "keeps the other rules. The workbench can move several at once, or bring in another stockpile."
    )


def basis_text(adviser: VmaAdviser) -> str:
    """What the estimates rest on."""
    refined = f", refined by {len(adviser.tested)} batches of these stockpiles" if len(adviser.tested) > 1 else ""
    with_vfa = " The range of VMA is that which also keeps VFA within its limits." if adviser.has_maximum else ""
    return (
        f"The estimates are the Bailey method's rules of thumb (unconfirmed){refined}. Only a batch can confirm one, "
        f"since the rules do not see shape: a rounded sand gives less VMA than they say.{with_vfa}"
    )


def record_text(record: Sequence[Score]) -> str:
    """How the estimates have done, beside assuming no change."""
    if not record:
        return "Once there is a second batch, each one is set here beside what was estimated of it."
    miss = np.mean([abs(score.estimate_pct - score.vma_pct) for score in record])
    rival = np.mean([abs(score.unchanged_pct - score.vma_pct) for score in record])
    held = sum(score.is_within for score in record)
    return (
        f"Each batch is estimated from those before it. Over {counted(len(record), 'batch', 'batches')}, the estimate "
        f"missed by {miss:.2f} points on average, and the interval held {held}. Assuming no change from the nearest "
        f"batch missed by {rival:.2f}."
    )
