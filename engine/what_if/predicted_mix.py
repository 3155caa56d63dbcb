"""A recipe with the model that predicts it: the predicted and the anchored kind of `asphalt.modulus.Modulus`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Floats, Numbers
from ..asphalt.curve_shape import TYPICAL, reduced_log_frequency, standard_loads
from ..asphalt.modulus import PREDICTED, Estimate, Loads, Readings
from ..glossary import CONDITION, MODULUS
from ..learning.model import Model
from ..learning.predictors.whole_curve import WholeCurve
from .scenario import Scenario

_CURVE_POINTS = 41


@dataclass(frozen=True, eq=False)
class PredictedMix:
    """It is anchored if its model is. The scenario's own temperature and frequency play no part."""

    name: str
    model: Model[Any]
    scenario: Scenario

    modulus = MODULUS
    interval_name = "90% interval"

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
        """The scenario's test results, if it has any."""
        if self.scenario.test is None:
            return Readings(np.empty(0), np.empty(0), np.empty(0), [])
        temperatures, frequencies, moduli = self.scenario.test.readings[[*CONDITION, MODULUS]].to_numpy(float).T
        return Readings(temperatures, frequencies, moduli, [""] * len(moduli))

    @property
    def curve_loads(self) -> Loads:
        """From the hottest and slowest load of a full test to the coldest and fastest."""
        return Loads(np.linspace(54.4, -10, _CURVE_POINTS), np.geomspace(0.1, 25, _CURVE_POINTS))

    def at(self, temperature_c: Numbers, frequency_hz: Numbers) -> Estimate:
        """|E*| in MPa, with the model's 90% interval."""
        prediction = self.model.predict(self.scenario.case.at(*Loads.paired(temperature_c, frequency_hz)))
        return Estimate(prediction.value, prediction.low, prediction.high)

    def reduced_frequency(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """In Hz at 20 °C, by the curve model's own shift function, or that of the mean curve of the model's data."""
        loads = Loads.paired(temperature_c, frequency_hz)
        if isinstance(self.model.predictor, WholeCurve):
            return 10 ** self.model.predictor.log_reduced(self.scenario.case.at(*loads))
        departures = self.model.uncertainty.departures
        parameters = departures.basis.parameters if departures else TYPICAL
        return 10 ** reduced_log_frequency(parameters, loads.temperature_c, np.log10(loads.frequency_hz))

    def basis(self, temperature_c: Numbers, frequency_hz: Numbers) -> NDArray[np.str_]:
        """Every value is predicted: an anchor does not make it test data."""
        return np.full(len(Loads.paired(temperature_c, frequency_hz).temperature_c), PREDICTED)


def standard_test(model: Model[Any], scenario: Scenario) -> pd.DataFrame:
    """Predictions at the 30 loads of a full test."""
    temperatures, log_frequencies = standard_loads()
    cases = scenario.case.at(temperatures, 10**log_frequencies)
    value, low, high, distance = model.predict(cases)
    columns = {"predicted_mpa": value, "low_mpa": low, "high_mpa": high, "region": model.region.grade(distance)}
    table = pd.DataFrame({"mix_id": scenario.name, **{name: cases[name] for name in CONDITION}, **columns})
    return table.assign(simulated="true") if model.simulated else table
