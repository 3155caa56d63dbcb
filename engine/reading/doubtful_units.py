"""Numbers whose size casts doubt on their unit: fractions under a % header, and radians under a bare one."""

import numpy as np

from ..data.choices import Choices
from ..data.numbers import NumberColumn, as_text
from ..units import PERCENT, Unit
from .layouts.layout import Field

AS_SHOWN = Unit("% as shown")  # small percentages that are known not to be fractions, and must not be scaled
FRACTION = Unit("fraction", 100.0)

# Quantities that can truly be under 1%, each with the value up to which a whole column may as well be fractions.
_LARGEST_FRACTION = {"rap_pct": 1.0, "min_pct": 1.0, "max_pct": 1.0, "absorption_pct": 0.1}


def percent_unit(name: str, field: Field, numbers: NumberColumn, choices: Choices) -> Unit:
    """The unit of a column of percentages. A cell's own % sign settles it, and the user is asked if nothing does."""
    values = numbers.values(".")
    largest = np.nanmax(values, initial=0)
    if name not in _LARGEST_FRACTION or not 0 < largest <= _LARGEST_FRACTION[name]:
        return PERCENT[0]
    has_sign = any(as_text(cell).endswith("%") for cell in field.cells.unique())
    if has_sign or not (values % 1 > 0).any():
        return AS_SHOWN
    options = (f"{largest:g}%", f"{100 * largest:g}%")
    refusal = (
        f"{largest:g} in column {field.header} could be {' or '.join(options)}. "
        "Type the % sign, or format the cells as percentages."
    )
    answer = choices.answer(f"{largest:g} in column {field.header} means", options, refusal)
    return AS_SHOWN if answer == options[0] else FRACTION


def could_be_radians(angles: NumberColumn) -> bool:
    """Whether no phase angle is above a right angle in radians, as rounded to 1.6."""
    return bool(0 < np.nanmax(angles.values("."), initial=0) <= 1.6)
