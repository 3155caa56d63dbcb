import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.methods.mvee import enclose
from engine.reading.samples import paper_table_1


def test_volume_agrees_with_a_convex_solver():
    """Recorded from CVXPY 1.10 with Clarabel, maximising log det A subject to |A x + b| <= 1 on these points."""
    step = np.arange(1, 61)[:, None]
    points = np.sin(step * np.sqrt([2, 3, 5, 7, 11])) * np.cos(step * 0.1 * np.arange(1, 6)) * np.arange(1, 6)
    assert enclose(points).log_volume == pytest.approx(7.740583, abs=1e-4)


def test_a_cubes_corners_give_its_circumscribed_sphere():
    corners = np.indices((2, 2, 2)).reshape(3, -1).T * 2.0 - 1
    assert enclose(corners).log_volume == pytest.approx(np.log(4 / 3 * np.pi * 3**1.5), abs=1e-5)


@given(st.integers(0, 10_000), st.integers(1, 60), st.integers(1, 9), st.integers(1, 9))
def test_every_point_is_inside_whatever_the_rank(seed, count, dimensions, rank):
    rng = np.random.default_rng(seed)
    points = rng.standard_t(3, (count, rank)) @ rng.normal(size=(rank, dimensions)) + 100
    assert enclose(points, 0.01).distance(points).max() <= 1


@given(st.integers(0, 10_000))
def test_volume_scales_with_the_determinant_of_a_linear_map(seed):
    rng = np.random.default_rng(seed)
    points, stretch = rng.normal(size=(30, 4)), rng.normal(size=(4, 4))
    gain = enclose(points @ stretch).log_volume - enclose(points).log_volume
    assert gain == pytest.approx(np.linalg.slogdet(stretch)[1], abs=1e-4)


def test_the_papers_nine_mixes_get_a_thickness_where_they_are_flat():
    points = paper_table_1().table.select_dtypes("float").to_numpy()
    assert points.shape[1] > len(points)
    ellipsoid = enclose(points, 0.1)
    flat = np.linalg.svd(points - points.mean(axis=0))[2][-1]
    assert ellipsoid.distance(points).max() <= 1
    assert ellipsoid.distance(ellipsoid.centre + np.outer([0.05, 0.2], flat)) == pytest.approx([0.5, 2], rel=1e-3)
