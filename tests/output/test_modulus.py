"""Every kind of mix keeps the modulus protocol, and so has the charts and the Pavement ME table."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from engine.asphalt.modulus import Loads, Modulus
from engine.lab.master_curves.fitting import fit_curves
from engine.learning.predictors.equations import PUBLISHED
from engine.output.figures import curve_figures
from engine.output.tables import pavement_me
from engine.project import Project
from engine.reading.samples import simulated_tests
from engine.what_if.predicted_mix import PredictedMix
from engine.what_if.profiler import anchored_on
from engine.what_if.scenario import Scenario


@pytest.fixture(scope="module")
def mixes(reference):
    predicted = PredictedMix("Predicted", reference, Scenario())
    stiffer = 1.3 * predicted.at(20, np.array([1, 10])).value
    measured = Scenario().tested(pd.DataFrame({"temperature_c": 20, "frequency_hz": [1, 10], "e_star_mpa": stiffer}))
    return {
        "predicted": predicted,
        "published": PredictedMix("Published", Project("Any").model(next(iter(PUBLISHED))), Scenario()),
        "anchored": PredictedMix("Anchored", anchored_on(reference, measured.test), measured),
        "tested": fit_curves(simulated_tests()).tested["Simulated base"],  # at 4, 20 and 40 °C
    }


@pytest.fixture(params=["predicted", "published", "anchored", "tested"])
def mix(request, mixes):
    return mixes[request.param]


def test_a_mix_stiffens_along_its_curve_inside_its_interval(mix):
    assert isinstance(mix, Modulus)
    value, low, high = mix.at(*mix.curve_loads)
    assert (low < value).all() and (value < high).all()
    assert (np.diff(value) > 0).all()
    assert (np.diff(mix.reduced_frequency(*mix.curve_loads)) > 0).all()


def test_one_load_answers_as_it_does_among_many(mix):
    frequencies = np.array([0.1, 10])
    assert np.array(mix.at(30, 10)) == pytest.approx(np.array(mix.at(30, frequencies))[:, 1:])
    assert mix.basis(30, frequencies).shape == (2,)
    assert mix.reduced_frequency(20, frequencies) == pytest.approx(frequencies)  # 20 °C is the reference


def test_only_a_tested_mix_has_values_that_are_not_predicted(mixes):
    temperatures = np.array([20, 60])
    assert mixes["tested"].basis(temperatures, 1).tolist() == ["fitted", "extrapolated"]
    assert mixes["anchored"].basis(temperatures, 1).tolist() == ["predicted", "predicted"]


def test_an_anchor_draws_the_mix_to_its_readings_and_narrows_the_interval(mixes):
    before, after = mixes["predicted"].at(20, 10), mixes["anchored"].at(20, 10)
    assert after.value == pytest.approx(mixes["anchored"].readings.value[1], rel=0.1)
    assert after.high / after.low < before.high / before.low


def test_a_tested_mixs_band_holds_about_nine_readings_in_ten(mixes):
    readings = mixes["tested"].readings
    _, low, high = mixes["tested"].at(readings.temperature_c, readings.frequency_hz)
    assert np.mean((low <= readings.value) & (readings.value <= high)) == pytest.approx(0.9, abs=0.08)


def test_any_mix_has_a_pavement_me_table_which_is_level_1_only_if_tested(mix, mixes):
    table = pavement_me.of_mix(mix, "SI")
    assert table.values.loc[21.1, "10 Hz"] == pytest.approx(mix.at(21.1, 10).value[0], rel=2e-3)
    assert ("Level 1" in table.title) == (mix is mixes["tested"])


def test_any_mix_is_drawn_by_both_master_curve_charts(mix, mixes):
    others = [curve_figures.Overlay(each, "#888888") for each in mixes.values()]
    alone = curve_figures.master_curves([mix], "SI")
    among = curve_figures.mix_among_others(mix, "#0072B2", Loads.paired(20, 10), others, "SI")
    for chart in (alone, among):
        go.Figure(chart.to_dict())  # which validates it
        assert chart.data[1].y == pytest.approx(mix.at(*mix.curve_loads).value)
