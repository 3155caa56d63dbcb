"""A binder's state of aging, as laboratories name it."""

import math
import re

UNAGED, RTFO, PAV = 0.0, 1.0, 2.0
AGING_NAMES = {UNAGED: "Unaged", RTFO: "RTFO", PAV: "PAV"}
RECOVERED = "Recovered"  # from a new mix, which ages a binder about as the RTFO does

_NOT_YET = r"(before|pre|prior.?to|non?|not|without|w/o)\W{0,3}"
# These name a state of aging wherever they stand. STOA and LTOA are a mix's short-term and long-term oven aging.
_UNMISTAKABLE = {
    UNAGED: rf"un.?aged|orig(inal|\.)?|tank|{_NOT_YET}r?tfot?",
    RTFO: rf"(after.?)?r?tfot?|{_NOT_YET}pav|recovered|stoa?",
    PAV: r"(after.?)?(rtfot? ?\+ ?)?\d? ?pav|ltoa?",
}
# These do so only in a column of aging. Elsewhere "Virgin" is a binder's name, and "1" a replicate's.
# The binder paper codes original binder as 0 and RTFO residue as 1. PAV is first, since its residue has had both.
_IN_AN_AGING_COLUMN = {
    PAV: rf"(?!.*\b{_NOT_YET}pav).*pav.*|long.?term.*",
    RTFO: rf"(?!.*\b{_NOT_YET}r?tfo).*(rtfo|tfot|recover|extract|{_NOT_YET}pav).*|short.?term.*|1",
    UNAGED: rf".*\b{_NOT_YET}r?tfo.*|un.?aged.*|ori?g.*|tank.*|virgin|neat|none|ob|0",
}


def aging_level(text: str) -> float:
    """`UNAGED`, `RTFO` or `PAV` for a cell in a column of aging, or NaN if it is none of them."""
    for level, pattern in (*_UNMISTAKABLE.items(), *_IN_AN_AGING_COLUMN.items()):
        if re.fullmatch(pattern, text.strip(), re.IGNORECASE):
            return level
    return math.nan


def names_aging(label: str) -> bool:
    """Whether a label is a state of aging even with no header to say so. Each such label has an `aging_level`."""
    return any(re.fullmatch(pattern, label, re.IGNORECASE) for pattern in _UNMISTAKABLE.values())
