"""How much of a model's error two mixes share, which is why it knows their difference better than either one."""

from dataclasses import replace
from types import MappingProxyType
from typing import Any

import numpy as np

from ..arrays import Floats
from ..asphalt.mix import Cases
from ..glossary import quantity
from ..methods.normal import NORMAL_90
from .inputs import VOLUMES
from .model import Model
from .predictors.equations import Equation
from .predictors.whole_curve import WholeCurve
from .uncertainty import SWEEP_NOISE

# For each quantity: about one standard deviation among real mixes, and how many of those take the correlation of two
# mixes' errors down to 1/e. docs/modulus-model.md gives their basis.
_RECIPE = MappingProxyType(
    {
        "passing_19": (4.0, 5.0),
        "passing_9.5": (8.5, 5.0),
        "passing_4.75": (11.0, 5.0),
        "passing_0.075": (1.6, 5.0),
        "va_pct": (1.8, 6.0),
        "vbe_pct": (2.0, 6.0),
        "log_viscosity_60": (0.35, 3.0),
        "log_viscosity_20": (0.6, 3.0),
    }
)
_DEVIATIONS, _REACHES = np.array(list(_RECIPE.values())).T
_IS_OF_THE_BINDER = np.array([name.startswith("log_viscosity") for name in _RECIPE])
_BINDER_STEP_WITH_PHYSICS = 1 / 6
_SHARE_OF_BINDER_EFFECT = 0.35  # as one standard deviation: about how far the published equations disagree on it
_REACH_OF_ANOTHER_INPUT = 1.5  # times its range in the training data
_WITHOUT_PHYSICS = 6.0  # on the squared distance, for a model whose slopes nothing but its data hold


def recipes_of(cases: Cases) -> Floats:
    """Each case's recipe in standard deviations, as (cases, quantities)."""
    return cases.matrix(list(_RECIPE)) / _DEVIATIONS


def unrelated_share(recipes: Floats, other: Floats) -> Floats:
    """1 less the correlation of the errors of these recipes: 0 for one mix, and 1 for mixes with nothing in common."""
    return -np.expm1(-_squared_distance(recipes - other))


def difference_deviation(model: Model[Any], cases: Cases, other: Cases) -> Floats:
    """The standard deviation of the model's error in the difference of log |E*| between two cases, row for row."""
    in_other_inputs = _distance_in_other_inputs(model, cases, other)
    steps = recipes_of(cases) - recipes_of(other)
    if not isinstance(model.predictor, WholeCurve | Equation):
        return _deviation_at(model, cases, other, (_squared_distance(steps) + in_other_inputs) * _WITHOUT_PHYSICS)
    # Physics says which way a binder acts, so the doubt is mostly about how far.
    steps[:, _IS_OF_THE_BINDER] *= _BINDER_STEP_WITH_PHYSICS
    with_other_binder = replace(cases, mix=replace(cases.mix, binder=other.mix.binder))
    effect_of_binder = np.nan_to_num(model.fitted(cases) - model.fitted(with_other_binder))
    of_the_rest = _deviation_at(model, cases, other, _squared_distance(steps) + in_other_inputs)
    return np.hypot(of_the_rest, _SHARE_OF_BINDER_EFFECT * effect_of_binder)


def _deviation_at(model: Model[Any], cases: Cases, other: Cases, squared_distance: Floats) -> Floats:
    unrelated = -np.expm1(-squared_distance)
    departures = model.uncertainty.departures
    without_a_curve = 2 * unrelated * model.uncertainty.deviation**2
    if departures is None:
        return np.sqrt(without_a_curve)
    slopes = departures.basis.slopes(cases)
    other_slopes = departures.basis.slopes(other)
    of_the_shared_curve = departures.variance(slopes - other_slopes, model.curve_covariance) - departures.scatter**2
    of_their_own = sum(departures.variance(each, departures.covariance) for each in (slopes, other_slopes)) * unrelated
    variance = np.maximum(of_the_shared_curve, 0) + of_their_own
    return np.sqrt(np.where(np.isnan(variance), without_a_curve, variance))


def resolution(model: Model[Any], cases: Cases, other: Cases) -> Floats:
    """The least difference in log |E*| between two cases that the model can vouch for at 90%, and a test would show."""
    return NORMAL_90 * np.sqrt(difference_deviation(model, cases, other) ** 2 + 2 * SWEEP_NOISE**2)


def _squared_distance(steps: Floats) -> Floats:
    return np.nansum((steps / _REACHES) ** 2, axis=1)


def _distance_in_other_inputs(model: Model[Any], cases: Cases, other: Cases) -> Floats:
    """Squared, over the inputs that no quantity of the recipe stands for."""
    distance = np.zeros(len(cases))
    # A curve's own errors cover the load, and what follows from it. With no curve, nothing else does.
    covered = ("Condition", "Binder", "Derived") if model.uncertainty.departures else ()
    for name in model.predictor.inputs.names:
        is_of_the_recipe = name in (*_RECIPE, *VOLUMES) or quantity(name).group in covered
        low, high = model.region.ranges[name]
        if not is_of_the_recipe and high > low:
            distance += np.nan_to_num((cases[name] - other[name]) / (_REACH_OF_ANOTHER_INPUT * (high - low))) ** 2
    return distance
