import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.methods.mvmo import mapping, minimise
from tests.methods.problems import PROBLEMS, batched, g06


def test_mapping_matches_the_formula_of_erlich_et_al():
    """Worked by hand from h(u), with mean 0.3 and both shapes 10."""
    assert mapping(np.array([0.1, 0.5, 0.9]), 0.3, 10, 10) == pytest.approx([0.189695, 0.302686, 0.557488], abs=1e-6)


@given(st.floats(0, 1), st.floats(0, 200), st.floats(0, 200))
def test_mapping_rises_from_zero_to_one(mean, low, high):
    mapped = mapping(np.linspace(0, 1, 50), mean, low, high)
    assert mapped[[0, -1]] == pytest.approx([0, 1], abs=1e-12)
    assert (np.diff(mapped) > -1e-12).all()


@pytest.mark.parametrize(("function", "low", "high", "optimum"), PROBLEMS, ids=[each[0].__name__ for each in PROBLEMS])
def test_known_optima_are_reached(function, low, high, optimum):
    found = minimise(batched(function), np.array(low, float), np.array(high, float), runs=3, generations=500)
    assert (found.violation == 0).all()
    assert found.objective.min() == pytest.approx(optimum, rel=1e-4)


def test_a_seed_fixes_the_result_and_the_best_never_worsens():
    first, second = (minimise(batched(g06), np.array([13.0, 0]), np.full(2, 100.0), generations=80) for _ in range(2))
    assert first.points.tolist() == second.points.tolist()
    assert np.nanmax(np.diff(first.history, axis=0)) <= 0


def test_an_infeasible_problem_reports_its_least_violation():
    found = minimise(lambda points: (points[..., 0], 3 - points[..., 0]), np.zeros(1), np.ones(1), generations=60)
    assert found.violation[0] == pytest.approx(2)
