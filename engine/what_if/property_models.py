"""Designing to a laboratory's own model of CT index, rut depth or any other property."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ..asphalt.mix import Cases
from ..glossary import READINGS, label, quantity
from ..learning.inputs import LOAD, is_extra, what_to_give
from ..learning.model import Model
from ..quantities.rounding import in_figures
from .scenario import BLENDED_RAP

FEWEST_RECIPES = 8  # with fewer, the best of several kinds of model wins by luck too often
_CONFIDENCE = 0.9  # one-sided
_OFF_DESIGN = 1.0  # points of air voids below every specimen's, from which they were not at design compaction
_OF_A_BINDER = ("continuous_high_c", "continuous_low_c", "delta_tc_c", "creep_stiffness_mpa", "m_value")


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
    if quantity(model.target).group not in ("Result", "Other") or model.target in (*READINGS, *_OF_A_BINDER):
        return f"{refusal}, since that is not the result of a test on a mix."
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


def offered_among(models: Iterable[Model[Any]]) -> list[Model[Any]]:
    """Those that may speak of a design."""
    return [model for model in models if not why_not_offered(model)]


def why_not_predicted(model: Model[Any], cases: Cases) -> str:
    """The sentence that names the inputs which none of these mixes can supply. It is empty if there are none."""
    tested = as_tested(model, cases)
    lacking = np.array(model.predictor.inputs.names)[model.missing(tested).all(axis=0)]
    if not len(lacking):
        return ""
    return f"Your model of {label(model.target)} needs what this mix does not give: {what_to_give(lacking, tested)}."


def as_tested(model: Model[Any], cases: Cases) -> Cases:
    """Mixes as the model's specimens were. An input that they do not settle is as usual in its training mixes."""
    count = len(cases)
    usual = {name: np.full(count, model.region.usual_value(name)) for name in held_at_usual(model, cases)}
    voids = usual.pop("va_pct", np.full(count, np.nan))
    if "log_frequency" in usual:  # a case works that out from its frequency
        usual["frequency_hz"] = 10 ** usual.pop("log_frequency")
    rap_pct = np.nan_to_num(np.fmax(cases["rap_pct"], cases[BLENDED_RAP]))
    return replace(cases, columns={**cases.columns, **usual, "rap_pct": rap_pct}).recompacted(voids)


def held_at_usual(model: Model[Any], cases: Cases) -> list[str]:
    """The inputs that belong to the test and not to the mix, and those that none of these mixes has.

    Cracking and rutting specimens are compacted to about 7% voids, so the design voids say nothing of theirs.
    """
    names = model.predictor.inputs.names
    is_lacking = np.asarray(model.missing(cases).all(axis=0))
    held = [name for name, lacks in zip(names, is_lacking, strict=True) if name in LOAD or (lacks and is_extra(name))]
    least_voids = model.region.ranges.get("va_pct", (0.0, 0.0))[0]
    if (cases["va_pct"] < least_voids - _OFF_DESIGN).all():
        held.append("va_pct")
    return held
