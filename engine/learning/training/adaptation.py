"""Starting a laboratory's curve model from the reference model."""

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from ..model import Model
from ..predictors.curve import Curve
from .metrics import rmse
from .training_set import TrainingSet


def recipe_prints(training: TrainingSet) -> tuple[str, ...]:
    """A short one-way digest of each recipe's voids, VMA and highest modulus, by which to know its test again."""
    columns = {"voids": training.cases["va_pct"], "vma": training.cases["vma_pct"], "log_mpa": training.target}
    tests = pd.DataFrame(columns).groupby(training.recipes).max() + 1e-6  # so that no half rounds either way
    texts = {f"{voids:.1f} {vma:.1f} {log_mpa:.2f}" for voids, vma, log_mpa in tests.to_numpy()}
    return tuple(sorted(hashlib.sha256(text.encode()).hexdigest()[:8] for text in texts))


def is_new_to(reference: Model[Any], training: TrainingSet) -> bool:
    """Whether these are moduli of mixes that the reference model has never seen. One match may be chance."""
    if not training.is_modulus_curve:
        return False
    own = set(recipe_prints(training))
    return len(own & set(reference.recipe_prints)) < min(2, len(own))


def prior_for(training: TrainingSet, reference: Model[Any]) -> Model[Any] | None:
    """The reference model, unless it has seen these mixes: that would flatter their scores."""
    return reference if is_new_to(reference, training) else None


def reference_error(training: TrainingSet, reference: Model[Any]) -> float | None:
    """The reference model's RMSE on these mixes, if it can predict them and they are new to it."""
    if not is_new_to(reference, training) or np.any(reference.missing(training.cases)):
        return None
    return rmse(training.target - reference.fitted(training.cases))


def curve_of(prior: Model[Any] | None) -> Curve | None:
    """The curve to start from. A comparison that was stored at format version 1 has none that can be adapted."""
    return prior.predictor if prior and isinstance(prior.predictor, Curve) else None
