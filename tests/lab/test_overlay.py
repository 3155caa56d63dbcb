"""Specimens are multiples of one sweep, so each expected gap is a ratio of the multiples' geometric means."""

import numpy as np
import pandas as pd
import pytest

from engine.lab.master_curves.fitting import fit_curves
from engine.output.text.curve_statements import contrast_text
from tests.lab.test_tested import RUTGERS
from tests.tables import read


def mix(name, multiples, replicated_above_c=-np.inf):
    sweep = read(RUTGERS).table
    table = pd.concat(
        sweep.assign(mix_id=name, specimen_id=f"S{number}", e_star_mpa=sweep["e_star_mpa"] * multiple)
        for number, multiple in enumerate(multiples)
    )
    kept = (table["specimen_id"] == "S0") | (table["temperature_c"] > replicated_above_c)
    return fit_curves(read(table[kept])).tested[name]


@pytest.mark.parametrize(("first", "other"), [([0.9, 1 / 0.9], [1.55]), ([0.85, 1 / 0.85], [1.55 * 0.85, 1.55 / 0.85])])
def test_a_wide_gap_between_few_replicates_is_not_put_down_to_scatter(first, other):
    text = contrast_text(mix("A", first), mix("B", other), "SI")
    assert text.count("55% stiffer") == 3 and "the replicates are too few to tell" in text
    assert "scatter" not in text and "no more than" not in text


def test_temperatures_with_no_replicates_are_not_within_the_scatter_of_the_others():
    text = contrast_text(mix("A", [1, 0.99, 1.01], 40), mix("B", [1.55, 1.54, 1.56], 40), "SI")
    real, unsettled = text.split("which is more than the replicates differ.")
    assert real.count("55% stiffer") == 1 and unsettled.count("55% stiffer") == 2
    assert "too few to tell" in unsettled and "scatter" not in text


def test_a_gap_smaller_than_the_replicates_differ_is_said_to_be():
    text = contrast_text(mix("A", [0.9, 1, 1.1]), mix("B", [0.927, 1.03, 1.133]), "SI")
    assert text.count("3% stiffer") == 3 and text.endswith("That is no more than the replicates differ.")
