"""Designing to a laboratory's own model of CT index, rut depth or any other property."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..asphalt.mix import Cases
from ..errors import InputError
from ..glossary import label
from ..learning.inputs import what_to_give
from ..learning.model import Model, Prediction
from ..quantities.rounding import in_figures

FEWEST_RECIPES = 8  # with fewer, the best of several kinds of model wins by luck too often
_CONFIDENCE = 0.9  # one-sided


def least_gain(recipes: int) -> float:
    """The share by which a model's held-out RMSE must be below the plain average's, for that not to be chance.

    It is a paired t test of the two mean squared errors, with each recipe counted once however many specimens it has.
    If what the model explains is independent of what it leaves, the two errors correlate by the ratio of their RMSEs,
    and t = sqrt((F - 1) (recipes - 2)) / 2, where F is the average's mean squared error over the model's.
    """
    from scipy.special import stdtrit

    freedom = recipes - 2
    least_f = 1 + 4 * stdtrit(freedom, _CONFIDENCE) ** 2 / freedom
    return 1 - 1 / math.sqrt(least_f)


def why_not_offered(model: Model[Any]) -> str:
    """The sentence that says why a model cannot be a limit on a design. It is empty for one that can."""
    refusal = f"This model of {label(model.target)} is not offered as a limit"
    standing = model.standing
    if model.is_modulus:
        return f"{refusal}, since a brief sets its stiffness by targets."
    if standing is None:
        return f"{refusal}, since it has not been set against the plain average on held-out recipes. Train it again."
    scale = ", in log units" if model.logged else ""
    errors = f"RMSE {in_figures(standing.error, 3)} against {in_figures(standing.baseline_error, 3)}{scale}"
    if not standing.beats_baseline:
        return f"{refusal}, since it does not beat the plain average on held-out recipes ({errors})."
    if model.groups < FEWEST_RECIPES:
        return (
            f"{refusal}, since it was tested on only {model.groups} recipes. It takes at least {FEWEST_RECIPES} to "
            "tell a real gain over the plain average from chance."
        )
    gain = 1 - standing.error / standing.baseline_error
    needed = least_gain(model.groups)
    if gain < needed:
        return (
            f"{refusal}, since its gain over the plain average could be chance. Its error on held-out recipes is "
            f"{math.floor(100 * gain)}% less ({errors}), and with {model.groups} recipes it must be "
            f"{math.ceil(100 * needed)}% less."
        )
    return ""


def unsupplied(model: Model[Any], cases: Cases, given: Mapping[str, float] | None = None) -> list[str]:
    """The model's inputs that none of these cases has, by the names that `given` takes."""
    is_lacking = model.missing(_with_given(cases, given or {})).all(axis=0)
    return [model.predictor.inputs.names[place] for place in np.flatnonzero(is_lacking)]


def predict_property(model: Model[Any], cases: Cases, given: Mapping[str, float] | None = None) -> Prediction:
    """Each case's value, with its 90% interval and its distance for `model.region.grade`.

    `given` holds inputs that are no part of a design, such as a test temperature or a dose of fibre. They never
    replace what a case has. A case that lacks an input gets NaN, and an input that every case lacks is refused.
    """
    cases = _with_given(cases, given or {})
    if len(cases) and (lacking := unsupplied(model, cases)):
        raise InputError(
            f"The model of {label(model.target)} needs what this design does not give: "
            f"{what_to_give(lacking, cases)}. Train it again on inputs that a design has."
        )
    return model.predict(cases)


def _with_given(cases: Cases, given: Mapping[str, float]) -> Cases:
    values = dict(given)
    if "log_frequency" in values:  # a case works that out from its frequency
        values["frequency_hz"] = 10 ** values.pop("log_frequency")
    added = {name: np.where(np.isnan(cases[name]), value, cases[name]) for name, value in values.items()}
    return replace(cases, columns={**cases.columns, **added}) if added else cases
