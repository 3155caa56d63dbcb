"""The mixes here are simulated."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.asphalt.mix import Cases
from engine.learning.standing import Standing
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train_one
from engine.reading.files import read_table
from engine.what_if.property_models import as_tested, held_at_usual, least_gain, why_not_offered

INPUTS = ("pb_pct", "rap_pct", "Fibre")


def model_of(effect, count=24):
    rng = np.random.default_rng(1)
    table = pd.DataFrame({
        "mix_id": [f"Mix {number}" for number in range(count)],
        "pb_pct": rng.uniform(4.5, 6.5, count),
        "rap_pct": rng.uniform(0, 40, count),
        "Fibre": rng.uniform(0, 0.5, count),
    })  # fmt: skip
    table["ct_index"] = (
        100 + effect * (30 * (table["pb_pct"] - 5.5) - (table["rap_pct"] - 20)) + rng.normal(0, 5, count)
    )
    return train_one(read_table("Simulated", table), Settings("ct_index", inputs=INPUTS), "linear").models["linear"]


@pytest.fixture(scope="module")
def good():
    return model_of(effect=1)


def test_a_model_is_offered_only_if_it_has_learned_something(good):
    assert why_not_offered(good) == ""
    assert "does not beat the plain average" in why_not_offered(model_of(effect=0))


def test_each_refusal_says_why(good, reference):
    assert "could be chance" in why_not_offered(replace(good, standing=Standing(9.5, "average", 10)))
    assert "only 5 recipes" in why_not_offered(replace(good, groups=5))
    assert "Train it again" in why_not_offered(replace(good, standing=None))
    assert "by targets" in why_not_offered(reference)


@pytest.mark.parametrize("recipes", [8, 12, 30])
def test_the_best_of_five_models_of_pure_noise_seldom_has_the_gain_that_is_needed(recipes):
    rng = np.random.default_rng(0)

    def held_out_rmse(inputs, measured):
        hat = inputs @ np.linalg.pinv(inputs)
        return np.sqrt(np.mean(((measured - hat @ measured) / (1 - np.diag(hat))) ** 2))

    ones = np.ones((recipes, 1))
    wins = []
    for measured in rng.normal(size=(300, recipes)):
        best = min(held_out_rmse(np.hstack([ones, rng.normal(size=(recipes, 2))]), measured) for _ in range(5))
        wins.append(1 - best / held_out_rmse(ones, measured) >= least_gain(recipes))
    assert np.mean(wins) < 0.1


def test_an_input_that_a_design_lacks_is_as_usual_and_rap_that_it_does_not_state_is_none(good):
    designs = Cases.from_table(pd.DataFrame({"pb_pct": [5.0, 6.0, 6.0], "rap_pct": [20, 20, np.nan]}))
    assert held_at_usual(good, designs) == ["Fibre"]
    predicted = good.predict(as_tested(good, designs))
    assert predicted.value == pytest.approx([85, 115, 135], abs=7)  # the line that the mixes were simulated from
