import numpy as np
import pytest

from engine.methods.spacing import straight_across, supported_degree, wide_spacings


@pytest.mark.parametrize(
    ("values", "degree"),
    [([1], 0), ([1, 2], 1), ([1, 2, 3], 2), ([1, 2, 3, 4], 3), ([408.5, 414, 676.5], 1), ([22, 26, 60], 1)],
)
def test_the_degree_that_values_support(values, degree):
    assert supported_degree(np.repeat(values, 5).astype(float), most=3) == degree


def test_noise_about_two_values_supports_no_more_than_a_line():
    values = np.repeat([0.0, 1.0], 50) + np.random.default_rng(0).normal(0, 0.01, 100)
    assert supported_degree(values, most=3) == 1


def test_even_scatter_seldom_has_a_wide_spacing():
    """The chance is set at 5%."""
    samples = np.random.default_rng(0).uniform(size=(1000, 8))
    assert np.mean([bool(wide_spacings(each, 8, 1 / 3)) for each in samples]) < 0.07


def test_interpolation_keeps_a_plane_and_never_looks_into_a_gap():
    inputs = np.random.default_rng(0).uniform(size=(500, 3))
    gaps = [(0, 0.1, 0.4), (0, 0.5, 0.9), (2, 0.2, 0.8)]

    def plane(points):
        assert not any(((low < points[:, at]) & (points[:, at] < high)).any() for at, low, high in gaps)
        return points @ [1.0, -2, 3]

    assert straight_across(plane, inputs, gaps) == pytest.approx(inputs @ [1.0, -2, 3])
