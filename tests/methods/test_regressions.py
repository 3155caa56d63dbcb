"""Expected values are the functions planted in the data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.methods.least_squares import fit_groups
from engine.methods.network import forward, jacobian
from engine.methods.pcnn import fit_network
from engine.methods.pcr import fit_polynomial


def test_pcr_keeps_the_planted_terms_and_drops_the_rest():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(2000, 5))
    fit = fit_polynomial(
        x, 3 + 2 * x[:, 0] - x[:, 1] * x[:, 2] + 0.5 * x[:, [0, 3, 4]].prod(1) + rng.normal(0, 0.05, 2000)
    )
    assert dict(zip(fit.terms, fit.coefficients, strict=True)) == pytest.approx(
        {(): 3, (0,): 2, (1, 2): -1, (0, 3, 4): 0.5}, abs=0.01
    )
    assert fit.eliminated == 26 - 4


def test_pcr_survives_inputs_that_repeat_each_other():
    x = np.random.default_rng(0).normal(size=(50, 1)).repeat(3, axis=1)
    assert fit_polynomial(x, 1 + x[:, 0]).predict(x) == pytest.approx(1 + x[:, 0], abs=1e-6)


@given(st.integers(0, 10_000), st.integers(1, 5), st.integers(1, 6))
def test_the_analytic_jacobian_matches_finite_differences(seed, width, hidden):
    rng = np.random.default_rng(seed)
    inputs, weights = np.vstack([rng.normal(size=(width, 7)), np.ones(7)]), rng.normal(size=hidden * (width + 2) + 1)
    steps = 1e-6 * np.eye(len(weights))
    numeric = [(forward(weights + step, inputs)[0] - forward(weights - step, inputs)[0]) / 2e-6 for step in steps]
    assert jacobian(weights, inputs, forward(weights, inputs)[1]) == pytest.approx(np.array(numeric), abs=1e-6)


def test_the_network_finds_a_planted_function_and_its_noise():
    rng = np.random.default_rng(1)
    x = rng.uniform(-2, 2, (700, 5))
    truth = np.sin(x[:, 0]) + 0.3 * x[:, 1] * x[:, 2]
    network = fit_network(x[:500], truth[:500] + rng.normal(0, 0.05, 500))
    assert network.parameters == 71
    assert 10 < network.effective_parameters < 71
    assert network.noise == pytest.approx(0.05, rel=0.15)
    assert np.std(network.predict(x[500:]) - truth[500:]) < 0.04


def test_regularisation_keeps_the_network_from_fitting_noise():
    rng = np.random.default_rng(2)
    x, noise = rng.normal(size=(150, 5)), rng.normal(size=150)
    first, second = fit_network(x, noise), fit_network(x, noise)
    assert first.effective_parameters < first.parameters / 2 and first.noise == pytest.approx(1, abs=0.15)
    assert first.predict(x).tolist() == second.predict(x).tolist()


def test_each_group_gets_its_own_planted_curve():
    planted = np.array([[2.0, -0.5], [0.7, 0.3], [5.0, 0.0]])
    group, x = np.arange(3).repeat(8), np.tile(np.linspace(0, 3, 8), 3)
    y = planted[group, 0] * np.exp(planted[group, 1] * x)
    fit = fit_groups(lambda p: p[0] * np.exp(p[1] * x) - y, group, np.ones((3, 2)), 1e-12 * np.eye(2))
    assert fit.parameters == pytest.approx(planted, abs=1e-5)
