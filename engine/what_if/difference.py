"""How two mixes differ in modulus, and whether the model can tell them apart."""

from typing import Any, NamedTuple

import numpy as np

from ..glossary import CONDITION
from ..learning.anchoring import resolution
from ..learning.model import Model
from ..learning.sameness import is_same_anchor
from ..learning.uncertainty import NORMAL_90
from .scenario import Scenario


class Difference(NamedTuple):
    """Two mixes at one temperature and frequency."""

    modulus_mpa: float
    other_mpa: float
    resolution: float  # the least ratio, above 1, that the model can vouch for
    shares_anchor: bool  # whether both rest on the same test results, or neither on any

    @property
    def ratio(self) -> float:
        """This mix's modulus over the other's."""
        return self.modulus_mpa / self.other_mpa

    @property
    def is_stiffer(self) -> bool:
        """Whether this mix is stiffer than the other."""
        return self.ratio > 1

    @property
    def change_pct(self) -> int:
        """The gap between them, as a whole percentage of the other mix's modulus."""
        return round(100 * abs(self.ratio - 1))

    @property
    def resolution_pct(self) -> int:
        """The least gap in the same direction that the model can vouch for, in the same terms."""
        least_ratio = self.resolution if self.is_stiffer else 1 / self.resolution
        return round(100 * abs(least_ratio - 1))

    @property
    def is_resolved(self) -> bool:
        """Judged on the rounded percentages, so that the verdict agrees with the figures beside it."""
        return self.change_pct > self.resolution_pct


def difference(model: Model[Any], scenario: Scenario, other_model: Model[Any], other: Scenario) -> Difference:
    """Both at the scenario's temperature and frequency. The models are one, but each has its own mix's anchor."""
    here = scenario.case
    there = other.changed(**{name: scenario.values[name] for name in CONDITION}).case
    shares_anchor = is_same_anchor(model, other_model)
    if shares_anchor:
        least = resolution(model, here, there)
    else:  # their errors are then their own, and do not cancel
        least = NORMAL_90 * np.hypot(model.deviations(here), other_model.deviations(there))
    moduli = float(10 ** model.fitted(here)[0]), float(10 ** other_model.fitted(there)[0])
    return Difference(*moduli, float(10 ** least[0]), shares_anchor)
