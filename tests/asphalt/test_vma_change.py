"""VMA from the nearest batch. Expected values are the Bailey method's rules of thumb, by hand, or are planted."""

import numpy as np
import pytest

from engine.asphalt.gradation import Gradation
from engine.asphalt.vma_change import Blends, VmaEstimator
from engine.design.plant import Plant

OPENINGS = (19.0, 12.5, 9.5, 6.25, 2.36, 1.18, 0.6, 0.3, 0.15, 0.075)


def packed(primary, ca=0.6, fac=0.45, faf=0.4):
    """A 12.5 mm gradation with these coarse-graded ratios. It has one stockpile, so that only the rules act."""
    half = (100 * ca + primary) / (1 + ca)
    fine_part = primary * np.array([1, (1 + fac) / 2, fac, fac * (1 + faf) / 2, fac * faf, fac * faf / 2])
    return Blends(np.array([[100.0]]), Gradation(OPENINGS, np.array([[100, 95, 85, half, *fine_part]])))


@pytest.mark.parametrize(
    ("start", "end", "change"),
    [
        (packed(35), packed(31), 1),
        (packed(35), packed(35, ca=0.8), 1),
        (packed(35), packed(35, fac=0.40), 1),
        (packed(35), packed(35, faf=0.45), -1),
        (packed(35), packed(31, ca=0.8), 2),
        (packed(42), packed(48), 1),
        (packed(42), packed(42, ca=0.8), 0),  # the coarse aggregate floats in a fine-graded mix
        (packed(35), packed(45), 0),  # down a point to the division at 39%, and up a point beyond it
    ],
)
def test_one_batch_follows_the_rules_of_thumb(start, end, change):
    assert VmaEstimator.fitted(start, np.array([14.0]), 12.5).at(end).value[0] == pytest.approx(14 + change)


@pytest.fixture
def blends_of(plant_brief):
    piles = Plant(plant_brief).gradation
    return lambda shares: Blends(shares, Gradation(piles.openings, shares @ piles.passing / 100))


def near_one_blend(rng, count, plant_brief):
    return 100 * rng.dirichlet(np.full(len(plant_brief.stockpiles), 25.0), count)


@pytest.mark.parametrize("seed", range(5))
def test_a_batch_is_its_own_estimate_and_the_interval_grows_with_the_move(plant_brief, blends_of, seed):
    batch, other = near_one_blend(np.random.default_rng(seed), 2, plant_brief)
    estimator = VmaEstimator.fitted(blends_of(batch[None]), np.array([13.8]), 12.5)
    estimate = estimator.at(blends_of(np.linspace(batch, other, 6)))
    assert estimate.value[0] == pytest.approx(13.8)
    assert (np.diff(estimate.high - estimate.low) > 0).all()


def test_repeated_batches_of_one_blend_count_as_their_mean(plant_brief, blends_of):
    twice = blends_of(near_one_blend(np.random.default_rng(0), 1, plant_brief).repeat(2, axis=0))
    assert VmaEstimator.fitted(twice, np.array([13.6, 14.0]), 12.5).at(twice).value == pytest.approx([13.8, 13.8])


@pytest.mark.parametrize("seed", range(5))
def test_batches_teach_it_a_stockpile_that_the_rules_miss(plant_brief, blends_of, seed):
    """Planted: the rules hold, and each point of one stockpile also costs 0.1 of VMA, as rounded sand might."""
    shares = near_one_blend(np.random.default_rng(seed), 112, plant_brief)
    by_rules = VmaEstimator.fitted(blends_of(shares[:1]), np.array([14.0]), 12.5).at(blends_of(shares)).value
    true = by_rules - 0.1 * (shares[:, 3] - shares[0, 3])
    refined = VmaEstimator.fitted(blends_of(shares[:12]), true[:12], 12.5).at(blends_of(shares[12:]))
    assert np.abs(refined.value - true[12:]).mean() < 0.6 * np.abs(by_rules - true)[12:].mean()
    assert ((refined.low < true[12:]) & (true[12:] < refined.high)).mean() >= 0.9
