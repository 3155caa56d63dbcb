"""Whether two models are one, although either may have been stored, renamed or anchored since."""

from typing import Any

import numpy as np

from .anchoring import Anchored
from .model import Model


def is_same_fit(one: Model[Any], other: Model[Any]) -> bool:
    """Whether they came from the same training. Any anchor is ignored."""
    return _fit_of(one) == _fit_of(other)


def is_same_anchor(one: Model[Any], other: Model[Any]) -> bool:
    """Whether they are anchored on the same test of the same mix, or neither is anchored."""
    if not isinstance(one, Anchored) or not isinstance(other, Anchored):
        return isinstance(one, Anchored) == isinstance(other, Anchored)
    # An anchor is worked out afresh on every computer, so its last digits may differ.
    is_same_shift = np.allclose(one.shift, other.shift, rtol=0, atol=1e-6)
    is_same_recipe = np.allclose(one.recipe, other.recipe, equal_nan=True)
    return one.readings == other.readings and is_same_shift and is_same_recipe


def _fit_of(model: Model[Any]) -> tuple[Any, ...]:
    return model.kind, model.target, model.data_print, model.predictor.inputs, model.scores, model.uncertainty.deviation
