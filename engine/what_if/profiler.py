"""How a scenario's modulus answers to each input, to the load, and to being compared with another."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt import volumetrics
from ..asphalt.binders.binder import NamedBinder
from ..asphalt.binders.grades import GRADE_NAMES
from ..asphalt.binders.recycling import Virgins
from ..asphalt.curve_shape import TYPICAL, reduced_log_frequency, standard_loads
from ..asphalt.mix import Cases
from ..glossary import CONDITION, in_order, quantity, sieve_opening
from ..learning.anchoring import anchor, resolution
from ..learning.inputs import WITCZAK_SIEVES
from ..learning.model import Model, Prediction
from ..learning.predictors.curve import Curve
from ..learning.sameness import is_same_anchor
from ..learning.uncertainty import NORMAL_90
from .scenario import BLENDED_RAP, Scenario, Test

SPANS = {"va_pct": (1.5, 12.0), "pb_pct": (3.5, 8.5), "temperature_c": (-20.0, 60.0), "frequency_hz": (0.001, 100.0)}
SPANS[BLENDED_RAP] = (0.0, 50.0)
_POINTS = 25


class Trace(NamedTuple):
    name: str
    values: Any  # numbers, or grades
    current: Any
    prediction: Prediction


class Difference(NamedTuple):
    """Two mixes at one temperature and frequency."""

    modulus_mpa: float
    other_mpa: float
    resolution: float  # the least ratio, above 1, that the model can vouch for
    shares_anchor: bool  # whether both rest on the same test results, or neither on any

    @property
    def ratio(self) -> float:
        return self.modulus_mpa / self.other_mpa


def sieves_of(model: Model[Any]) -> list[str]:
    """The sieves that the model or the published equations beside it see."""
    return in_order(list({*WITCZAK_SIEVES, *filter(sieve_opening, model.predictor.inputs.names)}))


def extras_of(model: Model[Any]) -> dict[str, float]:
    """The model's inputs that do not follow from a recipe, such as RAP, each in the middle of its range."""
    return {
        name: float(np.mean(model.region.ranges[name]))
        for name in model.predictor.inputs.names
        if name not in volumetrics.NAMES and (name == "rap_pct" or quantity(name).group in ("Other", "Binder tests"))
    }


def other_inputs(model: Model[Any]) -> list[str]:
    """A model that has learned what RAP does must not get its effect on the binder as well."""
    extras = list(extras_of(model))
    return extras if "rap_pct" in extras else [BLENDED_RAP, *extras]


def ready_for(model: Model[Any], scenario: Scenario) -> Scenario:
    if scenario.values[BLENDED_RAP] and BLENDED_RAP not in other_inputs(model):
        scenario = scenario.changed(**{"rap_pct": scenario.values[BLENDED_RAP], BLENDED_RAP: 0.0})
    absent = {name: value for name, value in extras_of(model).items() if name not in scenario.values}
    absent |= {name: float(scenario.case[name][0]) for name in sieves_of(model) if name not in scenario.values}
    return scenario.changed(**absent) if absent else scenario


def span_of(name: str, model: Model[Any], scenario: Scenario) -> tuple[float, float]:
    """What an input is varied over. It always holds the current value."""
    if opening := sieve_opening(name):
        low, high = 60 * (opening / 19) ** 0.7, min(100.0, 100 * (opening / 4.75) ** 0.45)
        low, high = float(np.floor(low)), float(np.ceil(high))
    else:
        low, high = SPANS.get(name) or model.region.ranges[name]
    low, high = min(low, scenario.values[name]), max(high, scenario.values[name])
    return low, high if high > low else low + 1


def profile(model: Model[Any], scenario: Scenario) -> list[Trace]:
    """Each input varied alone, in one batch."""
    sieves = sieves_of(model)
    seen = [name for name in sieves if name in model.predictor.inputs.names]
    sweeps = {}
    for name in ("va_pct", "pb_pct", *other_inputs(model), *seen, *CONDITION):
        low, high = span_of(name, model, scenario)
        if name in sieves:  # a sieve cannot cross its neighbours
            around = [100.0, *(scenario.values[each] for each in sieves), 0.0]
            low, high = max(low, around[sieves.index(name) + 2]), min(high, around[sieves.index(name)])
        sweeps[name] = (np.geomspace if name == "frequency_hz" else np.linspace)(low, high, _POINTS)
    changes = {name: np.full((len(sweeps), _POINTS), float(scenario.values[name])) for name in sweeps}
    for place, name in enumerate(sweeps):
        changes[name][place] = sweeps[name]
    cases = scenario.varied(len(sweeps) * _POINTS, {name: values.ravel() for name, values in changes.items()})
    predictions = np.where(cases["vbe_pct"] > 0, model.predict(cases), np.nan).reshape(4, len(sweeps), _POINTS)
    traces = [
        Trace(name, sweeps[name], scenario.values[name], Prediction(*predictions[:, place]))
        for place, name in enumerate(sweeps)
    ]
    grades = _grades_around(scenario.asphalt.name)
    by_grade = model.predict(scenario.varied(len(grades), {}, Virgins(list(map(NamedBinder.of_grade, grades)))))
    return [*traces[:2], Trace("binder_grade", grades, scenario.asphalt.name, by_grade), *traces[2:]]


def _grades_around(grade: str) -> list[str]:
    if grade in GRADE_NAMES and not grade.startswith("PG"):
        return [name for name in GRADE_NAMES if name[0] == grade[0]]
    same_low = [name for name in GRADE_NAMES if name.startswith("PG") and name.endswith(grade[-3:])]
    return same_low or [name for name in GRADE_NAMES if name.endswith("-22")]


def master_curve_loads(model: Model[Any], scenario: Scenario) -> tuple[Floats, Cases]:
    """Loads from hot and slow to cold and fast, with their reduced frequencies in Hz at 20 °C."""
    cases = scenario.case.at(np.linspace(54.4, -10, 41), np.geomspace(0.1, 25, 41))
    return reduced_frequency(model, cases), cases


def reduced_frequency(model: Model[Any], cases: Cases) -> Floats:
    """By the curve model's own shift function, or that of the mean curve of the model's data."""
    departures = model.uncertainty.departures
    parameters = departures.mean_curve if departures else TYPICAL
    if isinstance(model.predictor, Curve):
        parameters = model.predictor.base
    return 10 ** reduced_log_frequency(parameters, cases["temperature_c"], cases["log_frequency"])


def anchored_on(model: Model[Any], test: Test | None) -> Model[Any]:
    """The model, with the correction from the test if there is one."""
    if test is None or model.uncertainty.departures is None:
        return model
    return anchor(model, replace(test, mix=ready_for(model, test.mix)).cases, test.simulated)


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


def standard_test(model: Model[Any], scenario: Scenario) -> pd.DataFrame:
    """Predictions at the 30 loads of a full test."""
    temperatures, log_frequencies = standard_loads()
    cases = scenario.case.at(temperatures, 10**log_frequencies)
    value, low, high, distance = model.predict(cases)
    columns = {"predicted_mpa": value, "low_mpa": low, "high_mpa": high, "region": model.region.grade(distance)}
    table = pd.DataFrame({"mix_id": scenario.name, **{name: cases[name] for name in CONDITION}, **columns})
    return table.assign(simulated="true") if model.simulated else table
