"""How two mixes differ in modulus, and whether the model can tell them apart."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..asphalt.mix import Cases
from ..glossary import CONDITION
from ..learning.kinship import difference_deviation
from ..learning.model import Model, Prediction, within_limits
from ..learning.sameness import is_same_anchor, is_same_fit
from ..methods.normal import NORMAL_90
from .scenario import Scenario


class Difference(NamedTuple):
    """Two mixes at one temperature and frequency."""

    modulus_mpa: float
    other_mpa: float
    deviation: float  # of the model's error in the log of their ratio
    shares_anchor: bool  # whether both rest on the same test results, or neither on any

    @property
    def change_pct(self) -> int:
        """How much stiffer this mix is, as a whole percentage of the other's modulus."""
        return self._change_pct(0)

    @property
    def interval_pct(self) -> tuple[int, int]:
        """The 90% interval of that."""
        return self._change_pct(-NORMAL_90), self._change_pct(NORMAL_90)

    @property
    def is_resolved(self) -> bool:
        """Whether the model can say which is the stiffer. It goes by the rounded figures, so as to agree with them."""
        low, high = self.interval_pct
        return low > 0 or high < 0

    def _change_pct(self, deviations: float) -> int:
        return round(100 * (self.modulus_mpa / self.other_mpa * 10 ** (deviations * self.deviation) - 1))


def difference(model: Model[Any], scenario: Scenario, other_model: Model[Any], other: Scenario) -> Difference:
    """Both at the scenario's temperature and frequency. The models are one, but each has its own mix's anchor."""
    here = scenario.case
    there = other.changed(**{name: scenario.values[name] for name in CONDITION}).case
    deviation = deviation_between(model, here, other_model, there)
    moduli = float(10 ** model.fitted(here)[0]), float(10 ** other_model.fitted(there)[0])
    return Difference(*moduli, float(deviation[0]), is_same_anchor(model, other_model))


def deviation_between(model: Model[Any], cases: Cases, other_model: Model[Any], other: Cases) -> Floats:
    """The standard deviation of the error in the difference of log |E*| between two predictions, row for row."""
    if is_same_fit(model, other_model) and is_same_anchor(model, other_model):
        return difference_deviation(model, cases, other)
    return np.hypot(model.deviations(cases), other_model.deviations(other))  # their errors do not cancel


def predict_beside(model: Model[Any], cases: Cases, current: Cases) -> Prediction:
    """Each case's prediction, with the 90% interval of its difference from the one `current` case laid about it."""
    prediction = model.predict(cases)
    repeated = current.take(np.zeros(len(cases), np.intp))
    reach = NORMAL_90 * difference_deviation(model, cases, repeated)
    fitted = np.log10(prediction.value) if model.logged else prediction.value
    bounds = within_limits(np.array([fitted - reach, fitted + reach]), model.target, model.logged)
    low, high = 10**bounds if model.logged else bounds
    return prediction._replace(low=low, high=high)
