"""Changing one part of a mix's test, and keeping the other.

More results are of the mix that the first were measured on, wherever the sliders have gone since.
"""

from dataclasses import replace

import pandas as pd

from ..glossary import CONDITION, MODULUS
from .scenario import Scenario, Test


def with_strength(scenario: Scenario, strength_kpa: float | None) -> Scenario:
    """With this indirect tensile strength at 25 °C, or with none."""
    return _with_test(scenario, replace(_test_of(scenario), strength_kpa=strength_kpa))


def with_strength_voids(scenario: Scenario, va_pct: float) -> Scenario:
    """With the strength's specimens at these air voids."""
    return _with_test(scenario, replace(_test_of(scenario), strength_va_pct=va_pct))


def with_readings(scenario: Scenario, readings: pd.DataFrame, simulated: bool | pd.Series) -> Scenario:
    """With these moduli in place of any others. `simulated` is for all of them, or for each."""
    test = _test_of(scenario)
    given = test.mix.tested(readings, simulated).test
    assert given
    return _with_test(scenario, replace(test, readings=given.readings))


def without_readings(scenario: Scenario) -> Scenario:
    """With no measured moduli."""
    return _with_test(scenario, replace(_test_of(scenario), readings=_no_readings()))


def _test_of(scenario: Scenario) -> Test:
    return scenario.test or Test(scenario, _no_readings())


def _no_readings() -> pd.DataFrame:
    return pd.DataFrame(columns=[*CONDITION, MODULUS, "simulated"], dtype=float).astype({"simulated": bool})


def _with_test(scenario: Scenario, test: Test) -> Scenario:
    has_results = len(test.readings) > 0 or test.strength_kpa is not None
    return replace(scenario, test=test if has_results else None)
