"""A complex modulus's magnitude from its parts: E′ = |E*| cos δ and E″ = |E*| sin δ, and likewise for G."""

import numpy as np

from ..arrays import Floats
from ..data.column_names import STORAGE
from ..glossary import MODULUS, SHEAR_MODULUS

PHASE_OF = {MODULUS: "phase_deg", SHEAR_MODULUS: "binder_phase_deg"}


def magnitude_over_part(part: str, phase_deg: Floats) -> Floats:
    """The magnitude over the storage or the loss modulus. It is NaN at 0° and 90°, where one part is nothing."""
    phase = np.radians(np.where((phase_deg > 0) & (phase_deg < 90), phase_deg, np.nan))
    return 1 / (np.cos(phase) if part == STORAGE else np.sin(phase))


def magnitude_over_one_part(one: Floats, other: Floats) -> Floats:
    """The magnitude over the first of the two parts, which are in one unit."""
    return np.hypot(one, other) / np.where(one > 0, one, np.nan)
