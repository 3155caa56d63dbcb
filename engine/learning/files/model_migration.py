"""Bringing a stored model of version 1 up to version 2. It works on the stored data alone."""

import math
from typing import Any

from ...schema import reading

# Version 1 kept the test conditions only where they were inputs. These are the widest that AASHTO T 342 and R 84 test.
_STANDARD_LOADS = {"temperature_c": [-10.0, 54.4], "log_frequency": [-2.0, math.log10(25)]}
_KINDS_THAT_BRIDGE = ("pcr", "pcr-product", "pcnn", "ann")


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
    return old | {"predictor": predictor, "region": region, "standing": None}
