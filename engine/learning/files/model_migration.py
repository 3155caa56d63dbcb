"""Bringing a stored model of version 1 up to version 2. It works on the stored data alone."""

import math
from typing import Any

import numpy as np

from ...schema import reading

# Version 1 kept the test conditions only where they were inputs. These are the widest that AASHTO T 342 and R 84 test.
_STANDARD_LOADS = {"temperature_c": [-10.0, 54.4], "log_frequency": [-2.0, math.log10(25)]}
_KINDS_THAT_BRIDGE = ("pcr", "pcr-product", "pcnn", "ann")

# The between-laboratory term was the same for every model, and was not stored.
_LEVEL = np.array([1.0, 1, 0, 0, 0, 0])
_BETWEEN_LABS = 0.10**2 * np.outer(_LEVEL, _LEVEL) + np.diag([0.09, 0.2, 0.1, 0.05, 0.08, 0.1]) ** 2


def model_from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """The model predicts as it did. What version 1 did not record, its gaps and its standing, stays unknown."""
    with reading("region"):
        region = old["region"] | {"gaps": []}
        if old.get("target") == "e_star_mpa":
            absent = {name: span for name, span in _STANDARD_LOADS.items() if name not in region["ranges"]}
            region["ranges"] = region["ranges"] | absent
    with reading("predictor"):
        predictor = old["predictor"]
        if old.get("kind") in _KINDS_THAT_BRIDGE:
            predictor = predictor | {"gaps": []}
    with reading("uncertainty"):
        uncertainty = _uncertainty(old["uncertainty"])
    model = old | {"predictor": predictor, "region": region, "uncertainty": uncertainty, "standing": None}
    if "kind" in old:
        model["kind"] = kind_from_version_1(old["kind"])
    if "shift" in old:  # an anchor's recipe has gained the binder's viscosity at 20 °C, which is unknown for this one
        with reading("recipe"):
            model |= {"recipe": [*old["recipe"], None], "strength_kpa": None, "strays": []}
    return model


def kind_from_version_1(kind: str) -> str:
    """What was the curve model is now a kind of its own."""
    return "sigmoid-curve" if kind == "curve" else kind


def _uncertainty(old: dict[str, Any]) -> dict[str, Any]:
    if not old["departures"]:
        return old
    departures = old["departures"] | {"between_labs": _BETWEEN_LABS.tolist()}
    departures["basis"] = {"parameters": departures.pop("mean_curve"), "is_sigmoid": True}
    return old | {"departures": departures}
