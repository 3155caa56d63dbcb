"""A binder's state of aging, as laboratories name it."""

import math
import re

UNAGED, RTFO, PAV = 0.0, 1.0, 2.0
AGING_NAMES = {UNAGED: "Unaged", RTFO: "RTFO", PAV: "PAV"}
RECOVERED = "Recovered"  # from a new mix, which ages a binder about as the RTFO does

# The paper codes original binder as 0 and RTFO residue as 1.
_SPELLINGS = {
    PAV: r".*pav.*|long.?term.*",
    RTFO: r".*(rtfo|tfot|recover|extract).*|short.?term.*|1",
    UNAGED: r"un.?aged.*|ori?g.*|tank.*|virgin|neat|none|ob|0",
}


def aging_level(text: str) -> float:
    return next((level for level, pattern in _SPELLINGS.items() if re.fullmatch(pattern, text.strip(), re.I)), math.nan)
