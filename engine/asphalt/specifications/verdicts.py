"""What can be said of a rule, given how its value is known."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import pandas as pd

PASSED = "passed"
FAILED = "failed"
EXPECTED = "expected to pass"
NOT_JUDGED = "not judged"

Basis = Literal["measured", "estimated", "assumed"]

_FOLLOWS_FROM = {
    "vma_pct": ("va_pct", "vbe_pct"),
    "vbe_pct": ("va_pct", "vma_pct"),
    "vfa_pct": ("va_pct", "vma_pct", "vbe_pct"),
    "gmb": ("va_pct", "vma_pct", "vbe_pct"),
    "pbe_pct": ("vma_pct", "vbe_pct", "gse"),
}


def basis_of(name: str, estimated: Collection[str], assumed: Collection[str]) -> Basis:
    """How a quantity is known. One that is not named is as weak as the weakest named one that it follows from."""
    if name in assumed or name in estimated:
        sources: tuple[str, ...] = (name,)
    elif name == "dust_ratio":
        return basis_of("pbe_pct", estimated, assumed)
    else:
        sources = _FOLLOWS_FROM.get(name, ())
    if any(source in assumed for source in sources):
        return "assumed"
    return "estimated" if any(source in estimated for source in sources) else "measured"


class Tally(NamedTuple):
    """How many rules have each verdict."""

    passed: int
    failed: int
    expected: int
    not_judged: int


def tally(checks: pd.DataFrame) -> Tally:
    """The verdicts in rows that `check` gave, counted."""
    return Tally(*(int((checks["verdict"] == verdict).sum()) for verdict in (PASSED, FAILED, EXPECTED, NOT_JUDGED)))


def missed_if_assumed(checks: pd.DataFrame) -> pd.Series:
    """The rows whose value is only assumed, and would fail if it were measured."""
    return (checks["verdict"] == NOT_JUDGED) & (checks["margin"] < 0)
