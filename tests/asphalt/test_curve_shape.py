"""Saved models rely on this shape. Expected values are hand arithmetic on the formulas in the module's docstring."""

import numpy as np
import pytest

from engine.asphalt import curve_shape
from engine.asphalt.curve_shape import Readings, log_modulus, reduced_log_frequency


def parameters(top=4.4, bottom=1.4, position=0.0, rate=1.0, decades_per_40_c=4.0, bend=0.0):
    return np.array([top, bottom, position, np.log(rate), np.log(decades_per_40_c), bend])


@pytest.mark.parametrize(
    ("bend", "temperature", "shift"), [(0, 20, 0), (0, 60, -4), (0, 0, 2), (-np.log(2), 60, -2 / np.log(2))]
)
def test_the_shift(bend, temperature, shift):
    assert reduced_log_frequency(parameters(bend=bend), temperature, 1.0) == pytest.approx(1 + shift)


def test_the_sigmoid():
    """An exponent of 0 is halfway up the span of 3, and one of ln 3 is three quarters of the way."""
    assert log_modulus(parameters(), 20.0, 0.0) == pytest.approx(2.9)
    assert log_modulus(parameters(position=np.log(3)), 20.0, 0.0) == pytest.approx(3.65)
    assert log_modulus(parameters(rate=0.5), 20.0, 2 * np.log(3)) == pytest.approx(3.65)


def test_a_top_below_the_bottom_leaves_a_span_of_a_tenth():
    assert log_modulus(parameters(top=1.0), 20.0, np.array([-50.0, 50])) == pytest.approx([1.4, 1.5])


def test_the_full_test_is_six_frequencies_at_each_of_14_40_70_100_and_130_f():
    temperature, log_frequency = curve_shape.standard_loads()
    assert temperature == pytest.approx(np.repeat([-10, 4.444, 21.111, 37.778, 54.444], 6), abs=1e-3)
    assert 10**log_frequency == pytest.approx([25, 10, 5, 1, 0.5, 0.1] * 5)


def test_a_mix_a_little_above_the_pooled_curve_is_followed_by_the_rough_fit_and_the_full_one():
    loads = curve_shape.standard_loads()
    pooled = curve_shape.TYPICAL
    readings = Readings(*loads, log_modulus(pooled, *loads) + 0.1, np.zeros(30, int))
    above, residuals = readings.roughly_fitted(pooled)
    assert above == pytest.approx(0.1)
    assert np.abs(residuals).max() < 0.005
    assert np.abs(readings.fit_each(pooled).residuals).max() < 0.005


def test_one_reading_is_weighed_against_how_far_mixes_stray():
    """On the upper asymptote only `top` acts. It strays by 0.2 and a reading by 0.02, so it goes 100/101 of the way."""
    reading = Readings(np.array([20.0]), np.array([50.0]), np.array([4.4 + 0.101]), np.zeros(1, int))
    assert reading.fit_each(parameters()).parameters[0, 0] == pytest.approx(4.5, abs=1e-5)
    assert reading.roughly_fitted(parameters())[1] == pytest.approx([-0.001], abs=1e-5)
