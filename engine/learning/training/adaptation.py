"""When a laboratory's curve model should start from the reference model."""

import hashlib
from typing import Any

import numpy as np

from ..inputs import WITCZAK_SIEVES
from ..model import Model
from ..predictors.curve import Curve
from .metrics import rmse
from .training_set import TrainingSet

ENOUGH_ALONE = 20  # mixes, from which a laboratory's own data make the better model


def recipe_prints(training: TrainingSet) -> tuple[str, ...]:
    """A short one-way digest of each recipe."""
    recipes = training.cases.matrix((*WITCZAK_SIEVES, "va_pct", "vbe_pct"))
    first_rows = np.unique(training.recipes, return_index=True)[1]
    texts = {" ".join(f"{value + 1e-6:.1f}" for value in recipe) for recipe in recipes[first_rows]}
    return tuple(sorted(hashlib.sha256(text.encode()).hexdigest()[:6] for text in texts))


def prior_for(training: TrainingSet, reference: Model[Any]) -> Model[Any] | None:
    """The reference model for a handful of mixes, unless it has seen one of them: that would flatter their scores."""
    if not training.is_modulus_curve or training.group_count >= ENOUGH_ALONE:
        return None
    return reference if set(recipe_prints(training)).isdisjoint(reference.recipe_prints) else None


def reference_error(training: TrainingSet, reference: Model[Any]) -> float | None:
    """The reference model's RMSE on these mixes, if it can predict them and has seen none."""
    is_new = training.is_modulus_curve and set(recipe_prints(training)).isdisjoint(reference.recipe_prints)
    if not is_new or reference.missing(training.cases).any():
        return None
    return rmse(training.target - reference.fitted(training.cases))


def curve_of(prior: Model[Any] | None) -> Curve | None:
    return prior.predictor if prior else None
