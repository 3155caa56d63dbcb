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
    inputs = np.random.default_rng(0).uniform(size=(500, 8))
    gaps = [(0, 0.1, 0.4), (0, 0.5, 0.9), *((column, 0.2, 0.8) for column in range(1, 8))]
    slopes = np.arange(8.0) - 3

    def plane(points):
        assert not any(((low < points[:, at]) & (points[:, at] < high)).any() for at, low, high in gaps)
        return points @ slopes

    assert straight_across(plane, inputs, gaps) == pytest.approx(inputs @ slopes)


def test_one_gap_is_crossed_in_a_straight_line_while_another_input_is_in_its_own():
    inputs = np.column_stack([np.linspace(0, 1, 9), np.full(9, 0.5)])
    found = straight_across(lambda points: np.abs(points[:, 0] - points[:, 1]), inputs, [(0, 0.0, 1.0), (1, 0.0, 1.0)])
    assert found == pytest.approx(np.full(9, 0.5))
