"""A recipe with the model that predicts it: the predicted and the anchored kind of `asphalt.modulus.Modulus`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Floats, Numbers
from ..asphalt.curve_shape import TYPICAL, reduced_log_frequency, standard_loads
from ..asphalt.mix import Cases
from ..asphalt.modulus import PREDICTED, Estimate, Loads, Modulus, Readings
from ..glossary import CONDITION, MODULUS
from ..learning.model import Model
from ..learning.predictors.whole_curve import WholeCurve
from .difference import deviation_between
from .scenario import Scenario

_CURVE_POINTS = 41


@dataclass(frozen=True, eq=False)
class Predicted(ABC):
    """It is anchored if its model is."""

    name: str
    model: Model[Any]

    modulus = MODULUS
    interval_name = "90% interval"

    @property
    @abstractmethod
    def case(self) -> Cases:
        """The recipe, as one case. Its own temperature and frequency play no part."""

    @property
    @abstractmethod
    def measured(self) -> pd.DataFrame | None:
        """The mix's measured moduli, each with its temperature and frequency, if it has any."""

    @property
    def method(self) -> str:
        """The model's label."""
        return self.model.label

    @property
    def simulated(self) -> bool:
        """Whether the model rests on simulated data."""
        return self.model.simulated

    @property
    def readings(self) -> Readings:
        """The mix's test results, if it has any."""
        if self.measured is None:
            return Readings(np.empty(0), np.empty(0), np.empty(0), [])
        temperatures, frequencies, moduli = self.measured[[*CONDITION, MODULUS]].to_numpy(float).T
        return Readings(temperatures, frequencies, moduli, [""] * len(moduli))

    @property
    def curve_loads(self) -> Loads:
        """From the hottest and slowest load of a full test to the coldest and fastest."""
        return Loads(np.linspace(54.4, -10, _CURVE_POINTS), np.geomspace(0.1, 25, _CURVE_POINTS))

    def at(self, temperature_c: Numbers, frequency_hz: Numbers) -> Estimate:
        """|E*| in MPa, with the model's 90% interval."""
        prediction = self.model.predict(self._cases(temperature_c, frequency_hz))
        return Estimate(prediction.value, prediction.low, prediction.high)

    def deviation(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """Of the model's error in log10 |E*|."""
        return self.model.deviations(self._cases(temperature_c, frequency_hz))

    def deviation_from(self, other: Modulus, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """One model errs alike on like recipes, so it knows their ratio better than either modulus."""
        loads = Loads.paired(temperature_c, frequency_hz)
        if isinstance(other, Predicted):
            return deviation_between(self.model, self._cases(*loads), other.model, other._cases(*loads))
        return np.hypot(self.deviation(*loads), other.deviation(*loads))

    def reduced_frequency(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """In Hz at 20 °C, by the curve model's own shift function, or that of the mean curve of the model's data."""
        loads = Loads.paired(temperature_c, frequency_hz)
        if isinstance(self.model.predictor, WholeCurve):
            return 10 ** self.model.predictor.log_reduced(self._cases(*loads))
        departures = self.model.uncertainty.departures
        parameters = departures.basis.parameters if departures else TYPICAL
        return 10 ** reduced_log_frequency(parameters, loads.temperature_c, np.log10(loads.frequency_hz))

    def basis(self, temperature_c: Numbers, frequency_hz: Numbers) -> NDArray[np.str_]:
        """Every value is predicted: an anchor does not make it test data."""
        return np.full(len(Loads.paired(temperature_c, frequency_hz).temperature_c), PREDICTED)

    def _cases(self, temperature_c: Numbers, frequency_hz: Numbers) -> Cases:
        return self.case.at(*Loads.paired(temperature_c, frequency_hz))


@dataclass(frozen=True, eq=False)
class PredictedMix(Predicted):
    """A mix as a designer edits it."""

    scenario: Scenario

    @property
    def case(self) -> Cases:
        """The scenario's recipe."""
        return self.scenario.case

    @property
    def measured(self) -> pd.DataFrame | None:
        """The readings of the scenario's test."""
        return self.scenario.test.readings if self.scenario.test else None


@dataclass(frozen=True, eq=False)
class PredictedRow(Predicted):
    """A mix as a table gives it, which may be with no more than the model needs."""

    recipe: Cases
    tested: pd.DataFrame | None = None

    @property
    def case(self) -> Cases:
        """The row's recipe."""
        return self.recipe

    @property
    def measured(self) -> pd.DataFrame | None:
        """The table's readings of this mix."""
        return self.tested


def standard_test(model: Model[Any], scenario: Scenario) -> pd.DataFrame:
    """Predictions at the 30 loads of a full test."""
    temperatures, log_frequencies = standard_loads()
    cases = scenario.case.at(temperatures, 10**log_frequencies)
    value, low, high, distance = model.predict(cases)
    columns = {"predicted_mpa": value, "low_mpa": low, "high_mpa": high, "region": model.region.grade(distance)}
    table = pd.DataFrame({"mix_id": scenario.name, **{name: cases[name] for name in CONDITION}, **columns})
    return table.assign(simulated="true") if model.simulated else table
