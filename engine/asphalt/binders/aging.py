"""A binder's state of aging, as laboratories name it."""

import math
import re

UNAGED, RTFO, PAV = 0.0, 1.0, 2.0
AGING_NAMES = {UNAGED: "Unaged", RTFO: "RTFO", PAV: "PAV"}
RECOVERED = "Recovered"  # from a new mix, which ages a binder about as the RTFO does

# These name a state of aging wherever they stand. STOA and LTOA are a mix's short-term and long-term oven aging.
_UNMISTAKABLE = {
    UNAGED: r"un.?aged|orig(inal|\.)?|tank|(before|pre).?r?tfot?",
    RTFO: r"(after.?)?r?tfot?|(before|pre).?pav|recovered|stoa?",
    PAV: r"(after.?)?(rtfot? ?\+ ?)?\d? ?pav|ltoa?",
}
# These do so only in a column of aging. Elsewhere "Virgin" is a binder's name, and "1" a replicate's.
# The binder paper codes original binder as 0 and RTFO residue as 1. PAV is first, since its residue has had both.
_IN_AN_AGING_COLUMN = {
    PAV: r".*pav.*|long.?term.*",
    RTFO: r".*(rtfo|tfot|recover|extract).*|short.?term.*|1",
    UNAGED: r"un.?aged.*|ori?g.*|tank.*|virgin|neat|none|ob|0",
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
