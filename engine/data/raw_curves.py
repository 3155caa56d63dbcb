"""Telling a test's raw readings from a table of results, which may have the same columns."""

import numpy as np
import pandas as pd

LOAD_CURVE = ("displacement_mm", "load_kn")  # IDEAL-CT
RUT_CURVE = ("passes", "rut_depth_mm")  # the Hamburg wheel
RAW_CURVES = "Raw curves"  # the kind of the finding that says so
FEWEST_READINGS = 5
_LEAST_STEADY = 0.75  # the share of its steps in which a curve goes one way
# A frame that logs quickly moves less between two readings than its gauge jitters, so they are compared further apart.
_MANY_READINGS = 200
_READINGS_APART = 50


def holds_curves(table: pd.DataFrame) -> bool:
    """Whether its rows are readings along curves, and not a specimen each."""
    keys = [name for name in ("mix_id", "specimen_id") if name in table]
    for along, reading in (LOAD_CURVE, RUT_CURVE):
        if along not in table or reading not in table:
            continue
        names = [table[name].ffill().fillna("") for name in keys]
        readings = table[along].groupby(names) if names else table[along]
        is_closely_logged = (along, reading) == LOAD_CURVE and len(table) >= _MANY_READINGS
        for apart in (1, _READINGS_APART) if is_closely_logged else (1,):
            if is_steady(readings.diff(apart).dropna().to_numpy(float)):
                return True
    return False


def is_steady(steps: np.ndarray) -> bool:
    """Whether these differences between readings are those of a running test. A gauge may repeat a reading."""
    moves = np.sign(steps[steps != 0])
    one_way = max((moves > 0).sum(), (moves < 0).sum())
    return bool(one_way >= FEWEST_READINGS - 1 and one_way >= _LEAST_STEADY * len(moves))
