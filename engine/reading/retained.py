"""Sieves given as % retained: when the words around them say so, which kind it is, and the % passing that follows."""

import re
from collections.abc import Iterator

import pandas as pd

from ..data.findings import Finding
from ..glossary import in_order

_INDIVIDUAL = "individual"
_CUMULATIVE = "cumulative"
_TOTAL_WITHOUT_PAN_PCT = (80, 101)
_TOTAL_WITH_PAN_PCT = (99, 101)


def says_retained(words: str) -> bool:
    """Whether titles or labels put the sieves under them in % retained."""
    return "retained" in words.casefold() and "passing" not in words.casefold()


def retained_header(header: str, words: str) -> str:
    """A sieve's header as % retained, of the kind that the words around it state."""
    kind = "mass" if says_mass(words) else _stated_kind(words)
    return " ".join(filter(None, [header, kind, "retained"]))


def says_mass(words: str) -> bool:
    """Whether what was retained is given as a mass, which is no percentage and is only carried along."""
    return bool(re.search(r"(?i)\b(mass|weight|wt|grams?|gm?)\b", words)) and not re.search("(?i)%|per ?cent", words)


def accumulate_retained(table: pd.DataFrame, headers: dict[str, str]) -> Iterator[Finding]:
    """Settle the columns that were read as 100 less cumulative % retained. `headers` has each one's own header.

    % retained is cumulative unless its header says otherwise, or it falls and rises and adds up to about 100.
    """
    if not headers:
        return
    sieves = in_order(list(headers))
    retained_pct = 100 - table[sieves]
    stated = _stated_kind(" ".join(headers.values()))
    is_individual = stated == _INDIVIDUAL if stated else _looks_individual(retained_pct, table)
    if is_individual:
        table[sieves] = 100 - retained_pct.cumsum(axis=1)
    kind = "% retained on each sieve" if is_individual else "cumulative % retained"
    yield Finding("note", "Layout", f"Read as {kind}, and turned into % passing: {', '.join(headers.values())}.")


def _stated_kind(words: str) -> str:
    if _INDIVIDUAL in words.casefold():
        return _INDIVIDUAL
    return _CUMULATIVE if "cum" in words.casefold() else ""


def _looks_individual(retained_pct: pd.DataFrame, table: pd.DataFrame) -> bool:
    total = retained_pct.sum(axis=1)
    falls_somewhere = (retained_pct.diff(axis=1) < 0).any(axis=1)  # which cumulative % retained never does
    if (total.between(*_TOTAL_WITHOUT_PAN_PCT) & falls_somewhere).all():
        return True
    pans = [name for name in table.select_dtypes("float") if name.casefold() == "pan"]
    return bool(pans) and bool((total + table[pans[0]]).between(*_TOTAL_WITH_PAN_PCT).all())
