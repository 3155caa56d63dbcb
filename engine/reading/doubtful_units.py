"""Numbers whose size casts doubt on their unit: fractions under a % header, and radians under a bare one."""

import numpy as np

from ..data.choices import Choices
from ..data.numbers import NumberColumn, as_text
from ..units import PERCENT, Unit
from .layouts.layout import Field

FRACTION = Unit("fraction", 100.0)

# Quantities that can truly be under 1%, each with the value up to which a whole column may as well be fractions.
_LARGEST_FRACTION = {"rap_pct": 1.0, "min_pct": 1.0, "max_pct": 1.0, "absorption_pct": 0.1}
_LARGEST_RATIO = 1.5


def percent_unit(name: str, field: Field, numbers: NumberColumn, choices: Choices) -> Unit:
    """The unit of a column of percentages. A cell's own % sign settles it, and the user is asked if nothing does."""
    if could_be_fractions(name, numbers):
        return FRACTION
    values = numbers.values(".")
    largest = np.nanmax(values, initial=0)
    if name not in _LARGEST_FRACTION or not 0 < largest <= _LARGEST_FRACTION[name]:
        return PERCENT[0]
    has_sign = any(as_text(cell).endswith("%") for cell in field.cells.unique())
    if has_sign or not (values % 1 > 0).any():
        return PERCENT[0]
    options = (f"{largest:g}%", f"{100 * largest:g}%")
    refusal = (
        f"{largest:g} in column {field.header} could be {' or '.join(options)}. "
        "Type the % sign, or format the cells as percentages."
    )
    answer = choices.answer(f"{largest:g} in column {field.header} means", options, refusal)
    return PERCENT[0] if answer == options[0] else FRACTION


def could_be_fractions(name: str, numbers: NumberColumn) -> bool:
    """Whether a column holds tensile strength ratios such as 0.85, and not percentages."""
    return name == "tsr_pct" and bool(0 < np.nanmax(numbers.values("."), initial=0) <= _LARGEST_RATIO)


def could_be_radians(angles: NumberColumn) -> bool:
    """Whether no phase angle is above a right angle in radians, as rounded to 1.6."""
    return bool(0 < np.nanmax(angles.values("."), initial=0) <= 1.6)
