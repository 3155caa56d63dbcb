"""Volumetrics, gradation and binder. Figures are arithmetic on the formulas, or the MEPDG's default A and VTS."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.asphalt import volumetrics
from engine.asphalt.binders import rheology
from engine.asphalt.binders.binder import ViscosityBinder
from engine.asphalt.binders.grades import GRADE_NAMES, parse_grade
from engine.asphalt.gradation import Gradation, maximum_density
from engine.errors import InputError


def complete(**given):
    known = volumetrics.complete({name: np.array([value]) for name, value in given.items()}, 1)
    return {name: values[0] for name, values in known.items()}


def test_volumetrics_from_gravities():
    known = complete(gmm=2.535, gmb=2.442, gsb=2.703, gb=1.030, pb_pct=5.3)
    expected = {"gse": 2.7608, "pbe_pct": 4.545, "va_pct": 3.669, "vma_pct": 14.444, "vfa_pct": 74.60}
    assert {name: known[name] for name in expected} == pytest.approx(expected, rel=2e-4)
    assert volumetrics.absorbed_binder(1.03, known["gse"], 2.703) == pytest.approx(0.797, abs=1e-3)


@given(st.floats(2, 12), st.floats(4, 8), st.floats(2.4, 2.9), st.floats(0, 0.1))
def test_binder_by_mass_and_by_volume_give_each_other(va, pb, gsb, absorption):
    gravities = {"gsb": gsb, "gse": gsb + absorption, "gb": 1.03}
    forward = complete(va_pct=va, pb_pct=pb, **gravities)
    assert complete(va_pct=va, vbe_pct=forward["vbe_pct"], **gravities) == pytest.approx(forward)
    assert complete(va_pct=7, pb_pct=pb, **gravities)["vbe_pct"] == pytest.approx(
        volumetrics.recompacted_vbe(forward["vbe_pct"], va, 7)
    )


def test_what_does_not_follow_stays_unknown():
    assert np.isnan(complete(va_pct=4, pb_pct=5)["vma_pct"])


def test_a_missing_sieve_is_read_off_the_chart_only_across_a_narrow_gap():
    gradation = Gradation((19.0, 4.75, 0.075), np.array([[100, maximum_density(4.75, 12.5), 5]]))
    assert gradation.at(9.5)[0] == pytest.approx(100 * 0.5**0.45)
    assert gradation.at(25)[0] == 100
    assert np.isnan([gradation.at(1.18), gradation.known(9.5)]).all()


@pytest.mark.parametrize(
    ("text", "name", "a", "vts"),
    [
        ("pg64–22", "PG 64-22", 10.980, -3.680), ("AC 20", "AC-20", 10.7709, -3.6017),
        ("60/70", "Pen 60-70", 10.6508, -3.5537), ("Pen 85-100", "Pen 85-100", 10.8232, -3.6210),
        ("PG 67-22", "PG 67-22", (10.980 + 10.299) / 2, (-3.680 - 3.426) / 2),
    ],
)  # fmt: skip
def test_grades(text, name, a, vts):
    assert parse_grade(text) == (name, pytest.approx(a), pytest.approx(vts), "")


@pytest.mark.parametrize("text", ["PG 64", "PG 100-22", "PG 100H-22", "VG-25", "1/200", "bitumen"])
def test_a_grade_with_no_default_is_refused_by_name(text):
    with pytest.raises(InputError, match=text):
        parse_grade(text)


def test_bari_witczak_at_the_grading_temperature():
    modulus, phase = rheology.bari_witczak(10.980, -3.680, 64.0, rheology.DSR_HZ)
    assert (round(modulus, 1), round(phase, 1)) == (3.2, 80.1)
    assert ViscosityBinder.from_grades("PG 64-22").shear(64.0, rheology.DSR_HZ)[0][0] == pytest.approx(modulus, rel=0.1)


@pytest.mark.parametrize("grade", GRADE_NAMES)
def test_every_grade_stays_physical_where_bari_witczak_collapses(grade):
    temperatures, frequencies = np.meshgrid(np.linspace(-30, 85, 24), np.geomspace(1e-4, 200, 12))
    modulus, phase = ViscosityBinder.from_grades(grade).shear(temperatures, frequencies)
    assert (np.diff(modulus, axis=1) < 0).all() and (np.diff(modulus, axis=0) > 0).all()
    assert modulus.max() <= 1e6 and 0 < phase.min() < phase.max() < 90


@pytest.mark.parametrize(("penetration", "log_poise"), [(1, 10.5012), (10, 8.24499), (100, 5.99656)])
def test_viscosity_from_penetration(penetration, log_poise):
    """Mirza and Witczak's 10.5012 - 2.2601 x + 0.00389 x², at x = 0, 1 and 2."""
    assert np.log10(rheology.viscosity_from_penetration(penetration) / 100) == pytest.approx(log_poise, abs=1e-7)


def test_short_term_aging_of_a_viscosity_line():
    """Mirza and Witczak's log log viscosity of 0.054405 + 0.972035 times the tank binder's, at A = 11, VTS = -3.7."""
    assert rheology.short_term_aged(11.0, -3.7) == pytest.approx((10.746790, -3.5965295), abs=1e-7)


def test_viscosity_from_a_dsr_reading():
    """The MEPDG's relation: 1,000 Pa at 10 rad/s is 100 Pa·s, and sin 30° is a half."""
    assert rheology.viscosity_from_dsr(1.0, 30.0) == pytest.approx(1e5 * 2**4.8628)
