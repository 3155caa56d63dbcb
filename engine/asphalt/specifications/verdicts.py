"""What can be said of a rule, given how its value is known."""

from collections.abc import Collection, Hashable
from typing import Literal, NamedTuple

import pandas as pd

PASSED = "passed"
FAILED = "failed"
EXPECTED = "expected to pass"
NOT_JUDGED = "not judged"
VERDICTS = (PASSED, FAILED, EXPECTED, NOT_JUDGED)

Basis = Literal["measured", "estimated", "assumed"]

BY_COMPACTION = ("va_pct", "vma_pct")  # only a compacted specimen can say what these are
# A blend that has not been batched has these from its stockpiles' gravities, or as a mean that is not the test's.
FROM_STOCKPILES = ("pb_pct", "pbe_pct", "dust_ratio", "gmm", "gse", "sand_equivalent_pct")

_FOLLOWS_FROM = {
    "vma_pct": ("va_pct", "vbe_pct"),
    "vbe_pct": ("va_pct", "vma_pct"),
    "vfa_pct": ("va_pct", "vma_pct", "vbe_pct"),
    "gmb": ("va_pct", "vma_pct", "vbe_pct"),
    "pbe_pct": ("vma_pct", "vbe_pct", "gse"),
}


def basis_named(text: object) -> Basis:
    """From a cell of the `vma_basis` column. A mix is measured unless that says otherwise."""
    named: dict[str, Basis] = {"estimated": "estimated", "assumed": "assumed"}
    return named.get(str(text).strip().casefold(), "measured")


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

    @property
    def text(self) -> str:
        """Such as "9 passed, 2 expected to pass, 3 not judged"."""
        counts = zip(self, VERDICTS, strict=True)
        return ", ".join(f"{count:,} {verdict}" for count, verdict in counts if count) or "no rule applies"


def tally(checks: pd.DataFrame) -> Tally:
    """The verdicts in rows that `check` gave, counted."""
    return Tally(*(int((checks["verdict"] == verdict).sum()) for verdict in VERDICTS))


def tallies(checks: pd.DataFrame, by: str) -> dict[Hashable, Tally]:
    """As `tally`, for each value of the column `by`."""
    counts = pd.DataFrame({verdict: checks["verdict"] == verdict for verdict in VERDICTS}).groupby(checks[by]).sum()
    return {key: Tally(*row) for key, *row in counts.itertuples()}


def missed_if_assumed(checks: pd.DataFrame) -> pd.Series:
    """The rows whose value is only assumed, and would fail if it were measured."""
    return (checks["verdict"] == NOT_JUDGED) & (checks["margin"] < 0)
