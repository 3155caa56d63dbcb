"""A blend's consensus properties: its stockpiles' mean, weighted by what each gives to the fraction that is tested.

The fractions are those of AASHTO M 323. Sand equivalent does not blend in proportion, so its mean is only an estimate.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Mask
from ..asphalt.gradation import Gradation
from .stockpiles import Stockpile


class _Fraction(NamedTuple):
    opening_mm: float
    is_retained: bool


_FRACTIONS = {
    "faa_pct": _Fraction(2.36, is_retained=False),
    "crushed_one_pct": _Fraction(4.75, is_retained=True),
    "crushed_two_pct": _Fraction(4.75, is_retained=True),
    "sand_equivalent_pct": _Fraction(4.75, is_retained=False),
    "flat_elongated_pct": _Fraction(4.75, is_retained=True),
}
PROPERTIES = tuple(_FRACTIONS)
FILLER_MAX_PCT = 5.0  # a stockpile that may give no more than this is a filler

# These four are this project's choices, for when a stockpile that was not tested can be passed over.
_MINERAL_FILLER_PCT = 70.0  # passing 0.075 mm
_LITTLE_OF_A_STOCKPILE = 0.15  # of its own mass, as with the dust on a coarse stone
_LITTLE_OF_A_FRACTION = 0.02  # of the blend's fraction
_MOSTLY_TESTED = 0.5  # of the blend's fraction


@dataclass(frozen=True)
class BlendedProperty:
    """One property of a plant's stockpiles. Each array has an entry for each stockpile."""

    values: Floats  # NaN where it was not tested
    fractions: Floats  # how much of the stockpile is in the fraction tested, from 0 to 1
    needs_test: Mask  # whether it lacks a figure, and gives enough to the fraction for that to matter

    @property
    def weights(self) -> Floats:
        """What a unit of each stockpile counts for in the mean."""
        return np.where(np.isnan(self.values), 0, self.fractions)

    def of_the_tested(self, shares: Floats) -> Floats:
        """Each blend's mean over the stockpiles that have a figure. NaN where it has none of them."""
        with np.errstate(invalid="ignore"):
            return np.round(shares @ (self.weights * np.nan_to_num(self.values)) / (shares @ self.weights), 9)

    def of_blends(self, shares: Floats) -> Floats:
        """Each blend's figure. NaN where it depends on a stockpile that was not tested."""
        whole = shares @ self.fractions
        has_gap = shares @ (self.fractions * self.needs_test) > _LITTLE_OF_A_FRACTION * whole
        is_mostly_tested = shares @ self.weights > _MOSTLY_TESTED * whole
        return np.where(is_mostly_tested & ~has_gap, self.of_the_tested(shares), np.nan)


def properties_of(piles: Sequence[Stockpile], gradation: Gradation) -> dict[str, BlendedProperty]:
    """Each property that some stockpile has a figure for. `gradation` has a row for each stockpile."""
    is_filler = np.array([pile.max_pct <= FILLER_MAX_PCT for pile in piles])
    is_filler |= gradation.at(0.075) >= _MINERAL_FILLER_PCT
    properties = {}
    for name, fraction in _FRACTIONS.items():
        values = np.array([getattr(pile, name) for pile in piles], dtype=float)
        passing = gradation.at(fraction.opening_mm) / 100
        fractions = 1 - passing if fraction.is_retained else passing
        if np.isnan(values).all() or np.isnan(fractions).any():
            continue
        needs_test = np.isnan(values) & ~is_filler & (fractions > _LITTLE_OF_A_STOCKPILE)
        properties[name] = BlendedProperty(values, fractions, needs_test)
    return properties
