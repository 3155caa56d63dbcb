"""Expected values are hand arithmetic, on the definitions of AASHTO M 323 and the Bailey method."""

import numpy as np
import pytest

from engine.asphalt.bailey import packing_of
from engine.asphalt.gradation import Gradation, maximum_density


def gradation(passing):
    return Gradation(tuple(passing), np.array([list(passing.values())], dtype=float))


def test_an_unmeasured_sieve_is_bounded_by_its_neighbours_and_by_0_and_100():
    mix = gradation({19: 95, 9.5: 70, 4.75: np.nan, 2.36: 30, 0.6: 12})
    bounds = [np.ravel(mix.bounds(opening)).tolist() for opening in (25, 9.5, 4.75, 0.075)]
    assert bounds == [[95, 100], [70, 70], [30, 70], [0, 12]]


def test_the_maximum_density_line_reaches_100_one_sieve_above_the_nmas():
    """100 (2.36 / 19)^0.45 = 39.1, which is also where the restricted zone of a 12.5 mm mix begins."""
    assert maximum_density(np.array([19, 2.36]), 12.5) == pytest.approx([100, 39.1], abs=0.05)


def test_one_missing_sieve_is_read_off_the_chart_but_not_across_a_wider_gap():
    """To the power 0.45, 2.36, 4.75 and 9.5 are 1.4717, 2.0161 and 2.7541: 30 + 40 × 0.5444 / 1.2824 = 46.98."""
    assert gradation({9.5: 70, 2.36: 30}).at(4.75) == pytest.approx([46.98], abs=0.01)
    assert np.isnan(gradation({9.5: 70, 2: 30}).at(4.75))


def test_the_finest_european_sieve_gives_the_no_200_but_not_the_no_100():
    """To the power 0.45, 0.063, 0.075 and 2 are 0.2882, 0.3117 and 1.3660: 5 + 30 × 0.0235 / 1.0778 = 5.65."""
    mix = gradation({2: 35, 0.063: 5})
    assert mix.at(0.075) == pytest.approx([5.65], abs=0.01)
    assert np.isnan(mix.at(0.15))
    assert np.isnan(gradation({0.063: 5}).at(0.075))


@pytest.mark.parametrize(("primary", "grading"), [(46.4, "coarse-graded"), (47, "fine-graded"), (np.nan, "")])
def test_a_19_mm_mix_is_coarse_graded_below_47_percent_passing_the_no_4(primary, grading):
    assert packing_of(gradation({19: 95, 4.75: primary, 0.3: 8}), 19).grading == grading


def test_bailey_ratios_come_with_their_advised_ranges():
    """CA = (64 - 40) / (100 - 64), FAc = 18 / 40 and FAf = 9 / 18."""
    packing = packing_of(gradation({9.5: 64, 4.75: 40, 1.18: 18, 0.3: 9}), 19)
    assert (packing.primary_mm, packing.passing, packing.coarse_below) == (4.75, 40, 47)
    assert packing.ratios == {"CA": (24 / 36, 0.60, 0.75), "FAc": (0.45, 0.35, 0.50), "FAf": (0.5, 0.35, 0.50)}


def test_a_4_75_mm_mix_is_neither_coarse_nor_fine():
    assert packing_of(gradation({2.36: 70, 1.18: 40, 0.3: 15, 0.075: 8}), 4.75).grading == ""
