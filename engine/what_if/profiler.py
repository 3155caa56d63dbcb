"""How a scenario's modulus answers to each input and to the load, and readying a scenario for a model."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..asphalt import volumetrics
from ..asphalt.binders.binder import NamedBinder
from ..asphalt.binders.grades import GRADE_NAMES
from ..asphalt.binders.recycling import Virgins
from ..asphalt.levels import column_and_level
from ..glossary import CONDITION, in_order, sieve_opening
from ..learning.anchoring import anchor
from ..learning.inputs import WITCZAK_SIEVES, is_extra
from ..learning.model import Model, Prediction
from ..learning.strength import STRENGTH
from .difference import predict_beside
from .scenario import BLENDED_RAP, Scenario, Test

SPANS = {"va_pct": (1.5, 12.0), "pb_pct": (3.5, 8.5), "temperature_c": (-20.0, 60.0), "frequency_hz": (0.001, 100.0)}
SPANS[BLENDED_RAP] = (0.0, 50.0)
WATCHED_SIEVE = "passing_2.36"  # a control point of nearly every specification
POINTS = 25  # in a sweep


class Trace(NamedTuple):
    """The prediction along one input's sweep. Its interval is that of the difference from the current value."""

    name: str
    values: Any  # numbers, or grades
    current: Any
    prediction: Prediction


def sieves_of(model: Model[Any]) -> list[str]:
    """The sieves that the model or the published equations beside it see, and the one that designers watch."""
    return in_order(list({*WITCZAK_SIEVES, WATCHED_SIEVE, *filter(sieve_opening, model.predictor.inputs.names)}))


def extras_of(model: Model[Any]) -> dict[str, float]:
    """The model's inputs that do not follow from a recipe, such as RAP, each in the middle of its range."""
    return {
        name: model.region.usual_value(name)
        for name in model.predictor.inputs.names
        if name not in volumetrics.NAMES and (name in ("rap_pct", STRENGTH) or is_extra(name))
    }


def other_inputs(model: Model[Any]) -> list[str]:
    """A model that has learned what RAP does must not get its effect on the binder as well."""
    extras = [name for name in extras_of(model) if column_and_level(name) is None]  # a level is chosen, not swept
    return extras if "rap_pct" in extras else [BLENDED_RAP, *extras]


def ready_for(model: Model[Any], scenario: Scenario) -> Scenario:
    """The scenario with a value for every input that the model needs, and its RAP where the model takes it."""
    if scenario.values[BLENDED_RAP] and BLENDED_RAP not in other_inputs(model):
        scenario = scenario.changed(**{"rap_pct": scenario.values[BLENDED_RAP], BLENDED_RAP: 0.0})
    absent = {name: value for name, value in extras_of(model).items() if name not in scenario.values}
    for levels in model.region.inputs.levels.values():  # the level that is set may be another model's
        if sum(scenario.values.get(name, absent.get(name, 0)) for name in levels.values()) != 1:
            absent |= {name: model.region.usual_value(name) for name in levels.values()}
    if STRENGTH in absent and scenario.test and scenario.test.strength_kpa:
        absent[STRENGTH] = scenario.test.strength_kpa
    absent |= {name: float(scenario.case[name][0]) for name in sieves_of(model) if name not in scenario.values}
    return scenario.changed(**absent) if absent else scenario


def span_of(name: str, model: Model[Any], scenario: Scenario) -> tuple[float, float]:
    """What an input is varied over. It always holds the current value."""
    if opening := sieve_opening(name):
        # Curves that are coarser and finer than mixes are made
        low = 60 * (opening / 19) ** 0.7
        high = min(100.0, 100 * (opening / 4.75) ** 0.45)
        low = float(np.floor(low))
        high = float(np.ceil(high))
    else:
        low, high = SPANS.get(name) or model.region.ranges[name]
    low = min(low, scenario.values[name])
    high = max(high, scenario.values[name])
    return low, high if high > low else low + 1


def vary_alone(
    sweeps: Mapping[str, Floats], current: Mapping[str, float], predict: Callable[[int, dict[str, Floats]], Prediction]
) -> list[Trace]:
    """A trace for each input, as it goes through its sweep while the others keep their `current` values.

    Each sweep has `POINTS` values. All are predicted in one batch: `predict` is given the number of cases, and each
    swept input's value in every case.
    """
    if not sweeps:
        return []
    rows_of = {name: slice(place * POINTS, (place + 1) * POINTS) for place, name in enumerate(sweeps)}
    count = len(sweeps) * POINTS
    inputs = {}
    for name, sweep in sweeps.items():
        inputs[name] = np.full(count, float(current[name]))
        inputs[name][rows_of[name]] = sweep
    batch = predict(count, inputs)
    return [
        Trace(name, sweep, current[name], Prediction(*(field[rows_of[name]] for field in batch)))
        for name, sweep in sweeps.items()
    ]


def profile(model: Model[Any], scenario: Scenario) -> list[Trace]:
    """The modulus as each part of the recipe, and then of the load, is varied alone."""

    def predict(count: int, inputs: dict[str, Floats]) -> Prediction:
        cases = scenario.varied(count, inputs)
        has_effective_binder = cases["vbe_pct"] > 0
        return Prediction(*np.where(has_effective_binder, predict_beside(model, cases, scenario.case), np.nan))

    sieves = [name for name in sieves_of(model) if name in (*model.predictor.inputs.names, WATCHED_SIEVE)]
    names = ("va_pct", "pb_pct", *other_inputs(model), *sieves, *CONDITION)
    sweeps = {name: _sweep_of(name, model, scenario) for name in names}
    voids, binder_content, *others = vary_alone(sweeps, scenario.values, predict)
    return [voids, binder_content, _grade_trace(model, scenario), *others]


def _sweep_of(name: str, model: Model[Any], scenario: Scenario) -> Floats:
    low, high = span_of(name, model, scenario)
    if name == "frequency_hz":
        return np.geomspace(low, high, POINTS)
    if sieve_opening(name):  # a sieve cannot cross its neighbours, unless it pushes one that has no effect
        sieves = [each for each in sieves_of(model) if each in (name, *WITCZAK_SIEVES, *model.predictor.inputs.names)]
        passing = [100.0, *(scenario.values[each] for each in sieves), 0.0]
        place = sieves.index(name) + 1
        high = min(high, passing[place - 1])
        low = max(low, passing[place + 1])
    return np.linspace(low, high, POINTS)


def _grade_trace(model: Model[Any], scenario: Scenario) -> Trace:
    grades = _grades_around(scenario.asphalt.name)
    prediction = predict_beside(model, scenario.varied(len(grades), {}, _binders_of(*grades)), scenario.case)
    return Trace("binder_grade", grades, scenario.asphalt.name, prediction)


@cache
def _binders_of(*grades: str) -> Virgins:
    return Virgins([NamedBinder.of_grade(grade) for grade in grades])


def _grades_around(grade: str) -> list[str]:
    if grade in GRADE_NAMES and not grade.startswith("PG"):
        return [name for name in GRADE_NAMES if name[0] == grade[0]]
    same_low = [name for name in GRADE_NAMES if name.startswith("PG") and name.endswith(grade[-3:])]
    return same_low or [name for name in GRADE_NAMES if name.endswith("-22")]


def anchored_on(model: Model[Any], test: Test | None) -> Model[Any]:
    """The model, with the correction from the test if there is one."""
    if test is None or model.uncertainty.departures is None:
        return model
    test = replace(test, mix=ready_for(model, test.mix))
    if STRENGTH in extras_of(model):  # it is an input of this model, and so no further evidence
        if test.readings.empty:
            return model
        test = replace(test, strength_kpa=test.strength_kpa or test.mix.values[STRENGTH])
    return anchor(model, test.cases, test.simulated)
