"""Stretches of an input, between values that were tested, about which the training data say nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt.levels import column_and_level
from ..asphalt.mix import SHEAR_QUANTITIES, Cases
from ..glossary import quantity, sieve_opening
from ..methods.spacing import straight_across, wide_spacings
from .inputs import LOAD, Inputs

_LEAST_SHARE = 1 / 3  # of an input's range
_LEAST_SHARE_FOR_MODULUS = 1 / 2  # |E*| is known to answer smoothly to a recipe, so it takes more to be a gap
_LEAST_PRECISIONS = 4  # a narrower stretch is within the laboratory's own error of one end or the other
_MARGIN = 0.05  # the share of a gap, at each end, that still counts as the value tested there


@dataclass(frozen=True)
class Gap:
    """The values of one input that lie strictly between `low` and `high`."""

    name: str
    low: float
    high: float

    def depth(self, values: Floats) -> Floats:
        """1 in the middle of the gap, falling to 0 at its ends and negative beyond them."""
        return np.minimum(values - self.low, self.high - values) / ((self.high - self.low) / 2)


def gaps_to_bridge(inputs: Inputs, cases: Cases) -> tuple[Gap, ...]:
    """Where a flexible model has nothing to tell it how to bend, and so must not."""
    gaps = _wide_gaps(inputs, cases, _LEAST_SHARE)
    # The first few are bridged most strictly. Sieves come last, since they are many and move together.
    return tuple(sorted(gaps, key=lambda gap: sieve_opening(gap.name) is not None))


def bridged(function: Callable[[Floats], Floats], inputs: Inputs, cases: Cases, gaps: Sequence[Gap]) -> Floats:
    """A function of the inputs' values, taken in a straight line across the gaps."""
    by_position = [(inputs.names.index(gap.name), gap.low, gap.high) for gap in gaps]
    return straight_across(function, inputs.matrix(cases), by_position)


def gaps_in_region(inputs: Inputs, cases: Cases, is_modulus: bool) -> tuple[Gap, ...]:
    """The stretches that are not inside the valid region. Even steps, as in a series of binder contents, are none.

    Binders come in grades, and physics says how |E*| goes from one to the next, so they leave no gap in its models.
    """
    gaps = []
    for gap in _wide_gaps(inputs, cases, _LEAST_SHARE_FOR_MODULUS if is_modulus else _LEAST_SHARE):
        width = gap.high - gap.low
        precision = quantity(gap.name).precision
        steps = np.sort(np.diff(np.unique(cases.column(gap.name, inputs.shear_ratio))))
        is_even_step = len(steps) > 1 and width < 2 * np.median(steps[:-1])
        is_slight = width <= _LEAST_PRECISIONS * precision
        if not (is_even_step or is_slight or (is_modulus and _is_of_binder(gap.name))):
            margin = max(precision, _MARGIN * width)
            gaps.append(Gap(gap.name, gap.low + margin, gap.high - margin))
    return tuple(gaps)


def _wide_gaps(inputs: Inputs, cases: Cases, least_share: float) -> tuple[Gap, ...]:
    # A mix is one point, at however many temperatures and frequencies it was tested.
    of_recipe = [name for name in inputs.names if name not in (*LOAD, *SHEAR_QUANTITIES, "log_viscosity")]
    points = len(pd.DataFrame(cases.matrix(of_recipe)).drop_duplicates())
    return tuple(
        Gap(name, low, high)
        for name in inputs.names
        if column_and_level(name) is None
        for low, high in wide_spacings(cases.column(name, inputs.shear_ratio), points, least_share)
    )


def _is_of_binder(name: str) -> bool:
    derived = (*SHEAR_QUANTITIES, "log_viscosity", "log_viscosity_60")
    return name in derived or quantity(name).group in ("Binder", "Binder tests")
