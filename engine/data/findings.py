"""What reading and screening have to tell the user."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Ints, Mask

# An error's rows cannot be used. A warning's rows are used unless the user leaves them out.
Severity = Literal["error", "warning", "note"]

_MOST_LISTED = 50


@dataclass(frozen=True)
class Finding:
    """One thing to tell the user, about some rows of a column or about the whole table."""

    severity: Severity
    kind: str
    message: str
    column: str = ""
    rows: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # positions in the tidy table


def by_severity(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Errors, then warnings, then notes, each in the order given."""
    order = ("error", "warning", "note")
    return tuple(sorted(findings, key=lambda each: order.index(each.severity)))


def flag(
    severity: Severity, kind: str, column: str, where: Mask, describe: Callable[..., str], *values: Any
) -> Iterator[Finding]:
    """One finding for each distinct set of values among the flagged rows, since a recipe repeats down a mix's rows."""
    rows = np.flatnonzero(where)
    if not len(rows):
        return
    flagged = [np.asarray(each.iloc[rows] if isinstance(each, pd.Series) else each[rows]) for each in values]
    by_values = pd.DataFrame(dict(enumerate(flagged))).groupby(list(range(len(values))), sort=False, dropna=False)
    fault_of_row = by_values.ngroup()
    for fault in range(min(fault_of_row.max() + 1, _MOST_LISTED)):
        alike = np.flatnonzero(fault_of_row == fault)
        message = describe(*(each[alike[0]] for each in flagged))
        yield Finding(severity, kind, message, column, rows[alike])
    unlisted = rows[fault_of_row >= _MOST_LISTED]
    if len(unlisted):
        yield Finding(severity, kind, f"{len(unlisted):,} more rows have the same kind of fault.", column, unlisted)
