"""The binder paper's records are not published, so its methods are proved on planted functions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.methods.ann import fit_split_network, split
from engine.methods.nlr import fit_product

PLANTED = {
    "linear": lambda x: 1 + 2 * x, "quadratic": lambda x: 1 + (x - 2.5) ** 2,
    "cubic": lambda x: 5 + (x - 3) ** 3 / 3 - x / 2,
    "power": lambda x: x**-1.7, "exponential": lambda x: 1.8**x, "logarithmic": lambda x: 0.3 + np.log(x),
    "inverse": lambda x: 1 + 4 / x, "none": np.ones_like,
}  # fmt: skip


@given(st.lists(st.sampled_from(list(PLANTED)), min_size=3, max_size=3), st.integers(0, 99), st.booleans())
def test_nlr_recovers_each_planted_family_and_their_product(families, seed, logged):
    inputs, fresh = np.random.default_rng(seed).uniform(1, 5, (2, 300, 3))
    fresh = fresh.clip(1.1, 4.9)

    def planted(values):
        product = 2 * np.prod([PLANTED[name](x) for name, x in zip(families, values.T, strict=True)], axis=0)
        return np.log10(product) if logged else product

    fitted = fit_product(inputs, planted(inputs), logged)
    assert [factor.family for factor in fitted.factors] == families
    assert fitted.predict(fresh) == pytest.approx(planted(fresh), rel=1e-3, abs=1e-4)


def test_the_split_is_65_20_15_and_keeps_each_group_whole():
    parts = split(np.arange(100).repeat(3), 0).reshape(100, 3)
    assert (parts == parts[:, :1]).all() and np.bincount(parts[:, 0]).tolist() == [65, 20, 15]


def test_the_ann_recovers_a_planted_network_and_stops_on_its_selection_loss():
    rng = np.random.default_rng(0)
    inputs, fresh = rng.uniform(0, 10, (2, 600, 8))
    weights = rng.normal(0, 0.1, (8, 3))

    def planted(values):
        return np.tanh((values - 5) @ weights) @ [2, -1, 1.5]

    network = fit_split_network(inputs, planted(inputs) + rng.normal(0, 0.02, 600), split(np.arange(600), 0))
    assert network.hidden_weights.shape == (8, 5) and network.kept == network.losses[:, 1].argmin()
    assert np.std(network.predict(fresh) - planted(fresh)) < 0.04 * planted(fresh).std()
