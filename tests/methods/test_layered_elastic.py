import numpy as np
import pytest

from engine.methods.layered_elastic import Structures, strains
from tests.pavement import quadrature

RADIUS = 95.0
PRESSURE = 0.7
OFFSETS = (0.0, 60.0, 165.0, 330.0)


def one(thickness, modulus, poisson):
    return Structures(*(np.array([values], dtype=float) for values in (thickness, modulus, poisson)))


def solve(structure, layers, depths):
    return strains(one(*structure), layers, np.array([depths], dtype=float), RADIUS, PRESSURE, OFFSETS)


@pytest.mark.parametrize("poisson", [0.0, 0.35, 0.5])
@pytest.mark.parametrize("thickness", [[], [20, 600, 75]])
def test_equal_layers_are_boussinesqs_half_space(thickness, poisson):
    count = len(thickness) + 1
    layers = [0, 0, 0, count - 1, count - 1]
    depths = np.array([0, 2, 20, 0, 900])
    found = solve((thickness, [100] * count, [poisson] * count), layers, depths)
    z = depths + np.cumsum([0, *thickness])[layers]
    slant = z / np.hypot(RADIUS, z)
    boussinesq = (1 + poisson) * PRESSURE / 100 * (1 - 2 * poisson + 2 * poisson * slant - slant**3)
    assert -found.vertical[0, :, 0] == pytest.approx(boussinesq, rel=1e-3, abs=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_adaptive_quadrature(seed):
    rng = np.random.default_rng(seed)
    count = 2 + seed % 5
    structure = quadrature.random_structure(rng, count)
    layer = int(rng.integers(count - 1))
    bottom = structure[0][layer]
    found = solve(structure, [layer, count - 1], [bottom, 0])
    at = seed % len(OFFSETS)
    for kind, point, place, depth in (("radial", 0, layer, bottom), ("tangential", 0, layer, bottom),
                                      ("vertical", 1, count - 1, 0)):  # fmt: skip
        expected = quadrature.strain(*structure, place, depth, RADIUS, PRESSURE, kind, OFFSETS[at], 1e-4)
        assert getattr(found, kind)[0, point, at] == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_a_bonded_interface_has_one_horizontal_strain_and_one_vertical_stress(seed):
    thickness, modulus, poisson = quadrature.random_structure(np.random.default_rng(seed), 4)
    poisson = np.minimum(poisson, 0.45)  # Hooke's law gives no stress from the strains at 0.5
    found = solve((thickness, modulus, poisson), [1, 2], [thickness[1], 0])
    for horizontal in (found.radial[0], found.tangential[0]):
        assert horizontal[0] == pytest.approx(horizontal[1], rel=1e-6)
    nu = poisson[1:3, None]
    stress = modulus[1:3, None] / (1 + nu) * (found.vertical[0] + nu / (1 - 2 * nu) * sum(found)[0])
    assert stress[0] == pytest.approx(stress[1], rel=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_splitting_a_layer_changes_nothing(seed):
    (top, base), modulus, poisson = quadrature.random_structure(np.random.default_rng(seed), 3)
    whole = solve(([top, base], modulus, poisson), [0, 1, 2], [top, 0.8 * base, 0])
    twice = [0, 1, 1, 2]
    split = solve(([top, 0.3 * base, 0.7 * base], modulus[twice], poisson[twice]), [0, 2, 3], [top, 0.5 * base, 0])
    assert np.array(split) == pytest.approx(np.array(whole), rel=1e-6)


def test_a_batch_of_extremes_is_finite_and_each_is_as_it_is_alone():
    rng = np.random.default_rng(0)
    structures = Structures(
        rng.choice([5.0, 20, 600, 10_000], (300, 5)),
        rng.choice([1.0, 20, 40_000, 1e5], (300, 6)),
        rng.choice([0.0, 0.5], (300, 6)),
    )
    depths = np.column_stack([np.zeros(300), structures.thickness[:, 2], np.zeros(300)])
    found = np.array(strains(structures, [0, 2, 5], depths, RADIUS, PRESSURE, OFFSETS))
    assert np.isfinite(found).all()
    alone = solve([values[200] for values in structures], [0, 2, 5], depths[200])
    assert found[:, 200:201] == pytest.approx(np.array(alone), rel=1e-6)
