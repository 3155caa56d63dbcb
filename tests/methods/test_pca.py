import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import HOME
from engine.methods.pca import count_correlated, decompose, fit_pca, varies

FIXTURES = HOME / "tests" / "fixtures"
# Ghasemi et al. (2019)
TABLE_2_DEVIATIONS = np.array([2.63, 4.11, 5.319, 5.06, 2.76, 1.15, 0.48, 0.89, 1.26, 11.54, 0.29, 0.49, 1.08, 0.01])
TABLE_4 = [6.0225, 3.2193, 1.9746, 1.4174, 0.7850, 0.3176, 0.1091, 0.0778, 0.0549, 0.0218]


@pytest.fixture
def table_3():
    printed = np.loadtxt(FIXTURES / "ghasemi_2019_table_3.csv", delimiter=",")
    return np.triu(printed) + np.triu(printed, 1).T


def test_table_3_gives_the_eigenvalues_of_table_4(table_3):
    pca = decompose(table_3, np.zeros(14), TABLE_2_DEVIATIONS, 5)
    assert pca.eigenvalues[:10] == pytest.approx(TABLE_4, abs=0.002)
    assert 100 * pca.shares[:5].sum() == pytest.approx(95.85, abs=0.02)


def test_table_3_has_the_papers_counts_of_correlated_entries(table_3):
    assert (count_correlated(table_3, 0.1), count_correlated(table_3, 0.5)) == (130, 50)


def test_coefficients_match_equation_4_up_to_sign(table_3):
    """The last row, air voids, is left out: Table 2 rounds its deviation to one digit."""
    printed = np.loadtxt(FIXTURES / "ghasemi_2019_equation_4.csv", delimiter=",")[:13]
    ours = decompose(table_3, np.zeros(14), TABLE_2_DEVIATIONS, 5).coefficients[:13]
    assert ours * np.sign((ours * printed).sum(axis=0)) == pytest.approx(printed, abs=0.04)


@given(st.integers(0, 10_000), st.integers(2, 8))
def test_scores_are_uncorrelated_and_follow_from_m_and_n(seed, width):
    rng = np.random.default_rng(seed)
    inputs = rng.normal(size=(40, width)) @ rng.normal(size=(width, width)) + rng.normal(0, 50, width)
    pca = fit_pca(inputs, width)
    scores = pca.scores(inputs)
    assert np.cov(scores.T) == pytest.approx(np.diag(pca.eigenvalues[: pca.count]), abs=1e-8)
    assert inputs @ pca.coefficients + pca.constants == pytest.approx(scores, abs=1e-8)


def test_a_constant_column_is_found_and_refused():
    inputs = np.column_stack([np.arange(5.0), np.full(5, 100.0)])
    assert varies(inputs).tolist() == [True, False]
    with pytest.raises(ValueError, match="vary"):
        fit_pca(inputs, 2)
