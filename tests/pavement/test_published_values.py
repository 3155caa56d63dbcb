"""The strains are those of independent layered-elastic solvers. The other values are worked from the equations."""

import numpy as np
import pytest

from engine.pavement import conditions, damage
from engine.pavement.response import fixed_moduli, fixed_strains, profile
from engine.pavement.section import make_section
from engine.units import KPA_PER_PSI, MPA_PER_PSI


def section(thickness, modulus, **load):
    poisson = [0.35] * (len(modulus) - 2) + [0.4, 0.45]
    layers = [
        {"thickness_mm": mm, "modulus_mpa": mpa, "poisson": nu, "asphalt": nu == 0.35}
        for mm, mpa, nu in zip([*thickness, None], modulus, poisson, strict=True)
    ]
    return make_section({"load": load, "layers": layers})


@pytest.mark.parametrize(
    ("thickness", "modulus", "spacing", "expected"),
    [
        ([150, 200], [5000, 250, 70], 0, (179.9, 446.3)),
        ([75, 300], [2000, 300, 50], 0, (359.2, 840.5)),
        ([250, 150], [12000, 200, 100], 0, (46.35, 113.4)),
        ([50, 100, 250], [3000, 7000, 200, 60], 0, (168.2, 443.9)),
        ([150, 200], [5000, 250, 70], 330, (148.1, 374.9)),
    ],
)
def test_strains_under_40_kn(thickness, modulus, spacing, expected):
    assert np.ravel(fixed_strains(section(thickness, modulus, spacing_mm=spacing))) == pytest.approx(expected, rel=2e-3)


def test_kenpave_as_published_with_pymastic():
    pressure_kpa = 100 * KPA_PER_PSI
    load = {"wheel_kn": pressure_kpa * np.pi * (5.99 * 0.0254) ** 2, "pressure_kpa": pressure_kpa, "spacing_mm": 0}
    moduli = [ksi * 1000 * MPA_PER_PSI for ksi in (500, 40, 10)]
    assert fixed_strains(section([152.4, 254], moduli, **load)).tensile[0] == pytest.approx(233.2, rel=5e-3)


def test_the_profile_passes_through_the_critical_strains():
    road = section([150, 200], [5000, 250, 70])
    found = profile(road, fixed_moduli(road))
    assert found.tension[found.depth_mm == 150] == pytest.approx(148.1, rel=2e-3)
    assert found.compression[found.depth_mm == 350][-1] == pytest.approx(374.9, rel=2e-3)


def test_witczaks_temperature_and_browns_frequency():
    assert conditions.fahrenheit(conditions.witczak_temperature(20, 50.8)) == pytest.approx(79.7, abs=0.05)
    assert conditions.brown_frequency(150, 80) == pytest.approx(13.1, abs=0.05)


def test_mepdg_fatigue():
    assert damage.binder_factor(7, 11) == pytest.approx(0.4151, abs=1e-4)
    assert damage.thickness_factor(152.4) == pytest.approx(250.0, abs=0.05)
    life = damage.binder_factor(7, 11) / damage.fatigue_per_load(100e-6, 5e5 * MPA_PER_PSI, 152.4)
    assert life == pytest.approx(2.46e8, rel=3e-3)


def test_mepdg_rutting():
    assert damage.depth_factor(152.4, 50.8) == pytest.approx(3.138, abs=1e-3)
    assert damage.plastic_ratio(152.4, 50.8, (100 - 32) / 1.8, 1e6) == pytest.approx(1375, abs=1)


@pytest.mark.parametrize("asphalt_mm", [20, 50, 150, 300, 450, 600])
def test_the_depth_factor_is_never_negative_and_never_nothing_throughout(asphalt_mm):
    factors = damage.depth_factor(asphalt_mm, np.linspace(0, asphalt_mm, 50))
    assert factors.min() == 0 < factors.max()
