"""Expected values are arithmetic on the published formulas, done independently of this code."""

import numpy as np
import pytest

from engine.asphalt.equations import hirsch_limit, witczak_1_37a, witczak_1_40d
from engine.learning.predictors.equations import Equation
from engine.units import KPA_PER_PSI
from tests.tables import cases


@pytest.mark.parametrize(
    ("temperature", "frequency", "expected"),
    [(4.4, 10, 15795), (21.1, 10, 6041.8), (37.8, 1, 1011.7), (54.4, 0.1, 169.24)],
)
def test_witczak_1_37a(temperature, frequency, expected):
    mix = cases({"temperature_c": temperature, "frequency_hz": frequency})
    assert 10 ** Equation("witczak-1-37a").predict(mix)[0] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("g_star_kpa", "phase", "expected"),
    [(1e4, 45, [21177, 8403.4, 7912.8]), (1e3, 60, [7512.0, 2927.6, 3400.0]), (10, 75, [899.62, 328.78, 231.63])],
)
def test_the_equations_that_take_g_star(g_star_kpa, phase, expected):
    mix = cases({"g_star_kpa": g_star_kpa, "binder_phase_deg": phase})
    moduli = [10 ** Equation(name).predict(mix)[0] for name in ("witczak-1-40d", "hirsch", "al-khateeb")]
    assert moduli == pytest.approx(expected, rel=1e-4)


def test_hirsch_limit():
    assert hirsch_limit(14.5, 100 * 10.5 / 14.5) == pytest.approx(23301, abs=1)


def test_1_40d_pairs_a_10_hz_test_with_a_10_rad_s_reading():
    graded = cases()
    modulus, phase = graded.mix.binder.shear(21.1, 10 / (2 * np.pi))
    given = cases({"g_star_kpa": modulus[0], "binder_phase_deg": phase[0]})
    assert Equation("witczak-1-40d").predict(graded) == pytest.approx(Equation("witczak-1-40d").predict(given))


def test_the_witczak_terms_for_the_19_mm_sieve():
    """The worked mix retains nothing there. Each load zeroes the exponent, so log |E*| gains half of the r34 term."""
    mix = (22, 48, 5, 4, 10.5)
    viscosity_cp = 1e8 * 10 ** (-0.603313 / 0.393532)
    gain = witczak_1_37a(10, *mix, viscosity_cp, 1) / witczak_1_37a(0, *mix, viscosity_cp, 1)
    assert np.log10(gain) == pytest.approx(0.0547 / 2)
    phase = 10 ** (0.7814 / 0.8834)
    gain = witczak_1_40d(10, *mix, KPA_PER_PSI, phase) / witczak_1_40d(0, *mix, KPA_PER_PSI, phase)
    assert np.log10(gain) == pytest.approx(-0.098 / 2)
