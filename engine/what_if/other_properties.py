"""The profiler and the search for a model of any property. They work on the model's inputs, not on a recipe."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt.levels import column_and_level
from ..asphalt.mix import Cases
from ..errors import NoDesignError
from ..glossary import quantity, sieve_opening
from ..learning.inputs import LOAD
from ..learning.model import Model, Prediction
from ..learning.region_parts import parts_of
from ..methods import mvmo
from .difference import predict_beside
from .profiler import POINTS, Trace, vary_alone

Goal = Literal["maximum", "minimum", "target"]

HELD = (*LOAD, "aging_level")  # conditions of the test, which a search leaves as they are set
_FEWEST_RUNS = 8
_GENERATIONS = 150
_DEEPEST = 0.999  # as a distance in the valid region, so that a result is still inside once it is rounded
_MOST_RESULTS = 5
_NOTHING_INSIDE = "Nothing lies inside the valid region at these test conditions."


def middle_of(model: Model[Any]) -> dict[str, float]:
    """Every input that can be set, as deep in the valid region as can be. VMA and VFA follow from voids and Vbe."""
    region = model.region
    values = {name: float(np.mean(region.ranges[name])) for name in LOAD if name in region.ranges}
    values |= dict(zip(region.inputs.names, parts_of(region)[0].centre.tolist(), strict=True))
    if "aging_level" in values:
        values["aging_level"] = round(values["aging_level"] + 0.01)
    return values


def with_level(levels: Mapping[str, str], chosen: str) -> dict[str, float]:
    """The values of a text input's indicators, given by level, when it is at one of them."""
    return {name: float(level == chosen) for level, name in levels.items()}


def level_in(values: Mapping[str, float], levels: Mapping[str, str]) -> str:
    """The level of a text input that these values choose."""
    return max(levels, key=lambda level: values[levels[level]])


def as_set(model: Model[Any], kept: Mapping[str, float]) -> dict[str, float]:
    """The values that the user has set, and the middle for the rest. Those kept may have been another model's."""
    middle = middle_of(model)
    values = {name: kept.get(name, usual) for name, usual in middle.items()}
    for levels in model.region.inputs.levels.values():
        chosen = next((level for level, name in levels.items() if kept.get(name) == 1), level_in(middle, levels))
        values |= with_level(levels, chosen)
    return values


def cases_of(model: Model[Any], values: Mapping[str, Any], count: int = 1) -> Cases:
    """`count` cases with these inputs. Each value is one number for all of them, or one for each."""
    columns = {name: np.broadcast_to(value, count).astype(float) for name, value in values.items()}
    return Cases.of_values(columns, model.predictor.inputs.shear_ratio)


def effects(model: Model[Any], values: Mapping[str, float]) -> list[Trace]:
    """Each number that varied in training, moved alone across its range."""
    ranges = {name: model.region.ranges[name] for name in values if column_and_level(name) is None}
    sweeps = {name: np.linspace(low, high, POINTS) for name, (low, high) in ranges.items() if high > low}
    if not sweeps:
        return []

    def predict(count: int, inputs: dict[str, Floats]) -> Prediction:
        return predict_beside(model, cases_of(model, {**values, **inputs}, count), cases_of(model, values))

    return vary_alone(sweeps, values, predict)


def level_effects(model: Model[Any], values: Mapping[str, float], column: str) -> pd.DataFrame:
    """The prediction at each level of one text input, while the other inputs stay as they are."""
    levels = model.region.inputs.levels[column]
    each_in_turn = dict(zip(levels.values(), np.eye(len(levels)), strict=True))
    value, low, high, distance = model.predict(cases_of(model, {**values, **each_in_turn}, len(levels)))
    results = {"predicted": value, "low": low, "high": high, "region": model.region.grade(distance)}
    return pd.DataFrame({column: list(levels), **results})


def search_inputs(model: Model[Any], values: Mapping[str, float], goal: Goal, target: float = 0.0) -> pd.DataFrame:
    """Inputs inside the valid region, with their predictions: the best for an extreme, and several for a target.

    `target` is in the engine's unit. A text input has one column, which holds its level.
    """
    aim = np.log10(max(target, 1e-300)) if model.logged else target
    cases = _best_of_each_run(model, values, goal, aim)
    value, low, high, _ = model.predict(cases)
    table = _inputs_table(model, cases).assign(predicted=value, low=low, high=high)
    if goal != "target":
        return table.head(1)
    is_hit = np.abs(model.fitted(cases) - aim) < 0.05 * model.uncertainty.deviation
    if not is_hit.any():
        nearest = quantity(model.target).text(value[0])
        raise NoDesignError(f"The target is out of reach. Inside the valid region, the nearest is {nearest}.")
    return table[is_hit].drop_duplicates().head(_MOST_RESULTS)


def _best_of_each_run(model: Model[Any], values: Mapping[str, float], goal: Goal, aim: float) -> Cases:
    """Best first. Each run keeps to one part of the region, and so never enters a gap or mixes two levels."""
    names = model.region.inputs.names
    parts = [part for part in parts_of(model.region) if part.distance <= 1]
    if not parts:
        raise NoDesignError(_NOTHING_INSIDE)
    runs = max(_FEWEST_RUNS, 2 * len(parts))
    of_run = [parts[run % len(parts)] for run in range(runs)]
    # Each is (runs, 1, inputs). The search moves in shares of a part's width, from 0 to 1.
    low = np.array([[part.low] for part in of_run])
    width = np.array([[part.high - part.low] for part in of_run])
    starts = (np.array([[part.centre] for part in of_run]) - low) / np.where(width > 0, width, 1)
    # Many inputs hit one target. Each run leans toward a different point, so that the results differ.
    leanings = np.random.default_rng(0).uniform(size=low.shape)
    held = {name: value for name, value in values.items() if name in HELD}
    sieves = sorted(filter(sieve_opening, names), key=lambda name: sieve_opening(name) or 0)
    deviation = model.uncertainty.deviation

    def cases_at(points: Floats) -> Cases:
        rows = points.reshape(-1, len(names))
        return cases_of(model, dict(zip(names, rows.T, strict=True)) | held, len(rows))

    def cost_and_violation(shares: Floats) -> tuple[Floats, Floats]:
        cases = cases_at(low + shares * width)
        fitted = model.fitted(cases)
        outside = np.maximum(model.region.distance(cases) - _DEEPEST, 0)
        sieves_crossed = np.maximum(-np.diff(cases.matrix(sieves), axis=1), 0).sum(axis=1)
        above_all_measured = np.maximum(fitted - model.ceiling.highest, 0) / deviation
        violation = (outside + sieves_crossed + above_all_measured).reshape(shares.shape[:2])
        fitted = fitted.reshape(shares.shape[:2])
        if goal == "target":
            return 1e4 * ((fitted - aim) / deviation) ** 2 + ((shares - leanings) ** 2).mean(axis=2), violation
        return (-fitted if goal == "maximum" else fitted) / deviation, violation

    least = np.zeros(len(names))
    found = mvmo.minimise(cost_and_violation, least, least + 1, runs, _GENERATIONS, starts=starts)
    feasible = [run for run in np.argsort(found.objective) if found.violation[run] <= 0]
    if not feasible:
        raise NoDesignError(_NOTHING_INSIDE)
    return cases_at((low[:, 0] + found.points * width[:, 0])[feasible])


def _inputs_table(model: Model[Any], cases: Cases) -> pd.DataFrame:
    inputs = model.predictor.inputs
    columns: dict[str, Any] = {}
    for column in inputs.columns:
        if levels := inputs.levels.get(column):
            columns[column] = np.array(list(levels))[cases.matrix(list(levels.values())).argmax(axis=1)]
        else:
            columns[column] = cases.column(column, inputs.shear_ratio)
    return pd.DataFrame(columns)
