"""The profiler and the search for a model of any property. They work on the model's inputs, not on a recipe."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt.mix import Cases
from ..errors import NoDesignError
from ..glossary import quantity, sieve_opening
from ..learning.inputs import LOAD
from ..learning.model import Model
from ..methods import mvmo
from .profiler import POINTS, Trace, vary_alone

Goal = Literal["maximum", "minimum", "target"]

HELD = (*LOAD, "aging_level")  # conditions of the test, which a search leaves as they are set
_RUNS = 8


def middle_of(model: Model[Any]) -> dict[str, float]:
    """Every input that can be set, at the centre of the valid region. VMA and VFA follow from voids and Vbe."""
    region = model.region
    values = {name: float(np.mean(region.ranges[name])) for name in LOAD if name in region.ranges}
    values |= dict(zip(region.inputs.names, region.original.centre.tolist(), strict=True))
    return values | ({"aging_level": round(values["aging_level"] + 0.01)} if "aging_level" in values else {})


def cases_of(model: Model[Any], values: Mapping[str, Any], count: int = 1) -> Cases:
    columns = {name: np.broadcast_to(value, count).astype(float) for name, value in values.items()}
    return Cases.of_values(columns, model.predictor.inputs.shear_ratio)


def effects(model: Model[Any], values: Mapping[str, float]) -> list[Trace]:
    """Each input that varied in training, moved alone across its range."""
    ranges = {name: model.region.ranges[name] for name in values}
    sweeps = {name: np.linspace(low, high, POINTS) for name, (low, high) in ranges.items() if high > low}
    return vary_alone(sweeps, values, lambda count, inputs: model.predict(cases_of(model, {**values, **inputs}, count)))


def search_inputs(model: Model[Any], values: Mapping[str, float], goal: Goal, target: float = 0.0) -> pd.DataFrame:
    """Inputs inside the ellipsoids, with their predictions: the best for an extreme, and several for a target."""
    free = [name for name in values if name not in HELD] or list(values)
    low, high = np.array([model.region.ranges[name] for name in free]).T
    sieves = sorted(filter(sieve_opening, values), key=lambda name: sieve_opening(name) or 0)
    rng, declared = np.random.default_rng(0), quantity(model.target)
    aim, leanings = (
        np.log10(max(target, 1e-300)) if model.logged else target,
        rng.uniform(low, high, (_RUNS, 1, len(free))),
    )

    def cases_at(points: Floats) -> Cases:
        return cases_of(model, {**values, **dict(zip(free, points.T, strict=True))}, len(points))

    def problem(points: Floats) -> tuple[Floats, Floats]:
        cases = cases_at(points.reshape(-1, len(free)))
        fitted = model.fitted(cases).reshape(points.shape[:2]) / model.uncertainty.deviation
        violation = np.maximum(model.region.distance(cases) - 0.999, 0)
        violation += np.maximum(-np.diff(cases.matrix(sieves), axis=1), 0).sum(axis=1)
        above = np.maximum(fitted - model.ceiling.highest / model.uncertainty.deviation, 0)
        taste = (((points - leanings) / np.maximum(high - low, 1e-12)) ** 2).mean(axis=2)
        costs = {
            "maximum": -fitted,
            "minimum": fitted,
            "target": 1e4 * (fitted - aim / model.uncertainty.deviation) ** 2 + taste,
        }
        return costs[goal], violation.reshape(points.shape[:2]) + above

    centre = np.broadcast_to([middle_of(model)[name] for name in free], (_RUNS, 1, len(free)))
    found = mvmo.minimise(problem, low, high, _RUNS, 150, starts=centre)
    runs = [run for run in np.argsort(found.objective) if found.violation[run] <= 0]
    if not runs:
        raise NoDesignError("Nothing lies inside the valid region at these test conditions.")
    cases = cases_at(found.points[runs])
    value, least, most, _ = model.predict(cases)
    table = pd.DataFrame(
        cases.matrix(names := list(model.predictor.inputs.names), model.predictor.inputs.shear_ratio), columns=names
    )
    table = table.assign(predicted=value, low=least, high=most)
    if goal != "target":
        return table.head(1)
    hit = np.abs(model.fitted(cases) - aim) < 0.05 * model.uncertainty.deviation
    if not hit.any():
        raise NoDesignError(
            f"The target is out of reach. Inside the valid region, the nearest is {declared.text(value[0])}."
        )
    return table[hit].head(5)
