"""The expected values are the worked examples of the laboratory reference, which are arithmetic on each standard."""

import numpy as np
from pytest import approx

from engine.asphalt import specimens, trial_estimates


def test_gravities_density_and_strength_follow_the_worked_examples():
    assert specimens.bulk_gravity(4800.0, 4810.0, 2810.0) == approx(2.400)
    assert specimens.water_absorbed(4800.0, 4810.0, 2810.0) == approx(0.5)
    assert specimens.maximum_gravity(2000.0, 7400.0, 8600.0) == approx(2.500)
    assert specimens.density_at_height(4.0, 115.0, 127.0) == approx(86.9, abs=0.05)
    assert specimens.tensile_strength(20.0, 95.0, 150.0) == approx(893.5, abs=0.05)


def test_voids_in_the_coarse_aggregate_follow_the_worked_examples():
    assert specimens.vca_dry_rodded(1580.0, 2.70) == approx(41.5, abs=0.05)
    assert specimens.vca_of_mix(2.35, 70.0, 2.70) == approx(39.1, abs=0.05)
    assert [specimens.break_sieve(size) for size in (9.5, 12.5, 19.0)] == [2.36, 4.75, 4.75]


def test_a_batch_at_6_voids_is_brought_to_4():
    assert trial_estimates.binder_at_design(4.5, 6.0) == approx(5.3)
    assert trial_estimates.vma_at_design(14.2, 6.0) == approx(13.8)
    assert trial_estimates.density_at_design(85.1, 6.0) == approx(87.1)
    assert trial_estimates.series_contents(5.32) == (4.8, 5.3, 5.8, 6.3)


def test_vma_is_never_raised_on_either_side_of_the_design_voids():
    assert trial_estimates.vma_at_design(14.0, np.array([2.0, 4.0, 5.0])) == approx([13.8, 14.0, 13.8])


def test_the_first_binder_content_follows_the_worked_example():
    gse = 2.699 + 0.8 * (2.768 - 2.699)
    assert trial_estimates.first_binder_content(2.699, gse, 1.02, 19.0) == approx(4.50, abs=0.01)
