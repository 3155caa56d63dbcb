import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.lab.master_curves.fitting import Fitting, fit_curves
from engine.lab.master_curves.replicates import contrasts, replicate_means
from engine.lab.master_curves.sigmoid import Sigmoid, fit_sigmoids
from engine.output.tables import pavement_me
from engine.reading.cells import read_sheets
from engine.reading.files import read_paths
from engine.reading.samples import SIMULATED_TESTS, simulated_tests
from engine.units import MPA_PER_PSI
from engine.what_if.scenario import Scenario
from sample_data.simulate_tests import simulate_tests
from tests.tables import read

# Rutgers University's RAAT-Pack demonstration report: means of three specimens
RUTGERS = """|E*| (MPa)
T (°F) \\ f (Hz),25,10,5,1,0.5,0.1,0.01
39,19815.5,18048.2,16758.9,13741.3,12419.8,9560.7,
68,9962.9,8379.4,7228.5,4933.9,4113.9,2543.5,
113,2185.6,1492.5,1079.3,544.5,413.9,226.6,114.9
"""
LOADS = np.repeat([4.0, 20, 40], 5), np.tile([25, 10, 1, 0.1, 0.01], 3)


@pytest.fixture(scope="module")
def simulated():
    return fit_curves(simulated_tests()).tested


def test_the_published_rutgers_curve_is_reproduced():
    readings = read(RUTGERS).cases.matrix(["temperature_c", "frequency_hz", "e_star_mpa"]).T
    (curve,) = fit_sigmoids(*readings, np.zeros(19, int), np.array([3_294_355 * MPA_PER_PSI]), 200_000)
    published = [28_978, 66_981, 165_777, 388_508, 783_139, 1_864_317, 2_682_479, 3_067_104]
    assert 10 ** curve.at_reduced(np.array([-4, -3, -2, -1, 0, 2, 4, 6])) / MPA_PER_PSI == pytest.approx(
        published, rel=1e-3
    )


@given(st.floats(0.8, 2.2), st.floats(-1.8, -0.3), st.floats(-0.75, -0.4), st.floats(1.6e5, 2.4e5))
def test_a_planted_curve_is_recovered_by_either_method_with_no_starting_values(bottom, beta, gamma, energy):
    planted = Sigmoid(bottom, 4.36, beta, gamma, energy).log_modulus(*LOADS)
    (r84,), (r62,) = (fit_sigmoids(*LOADS, 10**planted, np.zeros(15, int), top) for top in (np.array([10**4.36]), None))
    assert r84.energy == pytest.approx(energy, rel=1e-3) and r62.log_modulus(*LOADS) == pytest.approx(planted, abs=2e-3)
    assert (np.diff(r62.log_shift(np.arange(-20, 61.0))) < 0).all()


def test_the_method_follows_the_volumetrics(kansas, simulated):
    assert simulated["Simulated base"].method == "AASHTO R 84"
    assert [each.method for each in fit_curves(kansas).tested.values()] == ["AASHTO R 62"]
    with pytest.raises(InputError, match="R 84 needs"):
        fit_curves(kansas, Fitting("R 84"))


def test_replicate_means_and_scatter_by_hand():
    table = read(RUTGERS).table
    both = pd.concat(
        [table.assign(specimen_id=name, e_star_mpa=table["e_star_mpa"] * by) for name, by in (("a", 0.9), ("b", 1.1))]
    )
    (tested,) = fit_curves(read(both)).tested.values()
    means = replicate_means(tested)
    assert means["CoV (%)"].tolist() == pytest.approx([10 * 2**0.5] * 19) and means[
        "e_star_mpa"
    ].max() == pytest.approx(19815.5)


def test_two_mixes_differ_where_their_replicates_cannot_explain_it(simulated):
    surface, base = simulated["Simulated surface"], simulated["Simulated base"]
    assert all(each.is_real and each.ratio > 1 for each in contrasts(surface, base))
    assert not any(each.is_real for each in contrasts(base, base))


def test_replicate_1_of_each_fhwa_binder_is_fitted_within_the_target(lab_data):
    dataset = read_paths([lab_data / "fhwa-binders" / "Data.xlsx"], ["Binder Frequency Sweep"])
    first = fit_curves(dataset).beside(dataset).query("specimen_id == 'Rep 1'")
    errors = (np.log10(first["fitted_kpa"] / first["g_star_kpa"]) ** 2).groupby(first["binder_id"]).mean() ** 0.5
    assert len(errors) == 10 and errors.max() <= 0.04


def test_a_fitted_binder_answers_from_its_own_curve_in_a_mix(simulated):
    tested = simulated["Simulated binder"]
    case = Scenario(asphalt=tested.as_binder()).case
    assert case["log_g_star"] == pytest.approx(tested.log_modulus(21.1, 10.0))


def test_pavement_me_cells_are_marked_and_a_prediction_is_not_level_1(simulated, reference):
    tested = simulated["Simulated base"]  # at 4, 20 and 40 °C
    table = pavement_me.of_test(tested, "US")
    assert table.values.index.tolist() == [14, 40, 70, 100, 130]
    assert table.marks["1 Hz"].tolist() == ["extrapolated", "fitted", "fitted", "fitted", "extrapolated"]
    assert table.values.loc[70, "10 Hz"] * MPA_PER_PSI == pytest.approx(10 ** tested.log_modulus(21.111, 10), rel=1e-3)
    predicted = pavement_me.of_prediction(reference, Scenario(), "SI")
    assert (predicted[0].marks == "predicted").all(axis=None) and "Level 1" not in predicted[0].title
    sheet = read_sheets(pavement_me.workbook(predicted))[0][0].cells
    assert sheet.iloc[3:, 1:7].to_numpy(float) == pytest.approx(predicted[0].values.to_numpy())


def test_the_shipped_tests_are_what_their_generator_writes(simulated):
    assert {path.name: path.read_text("utf-8") for path in SIMULATED_TESTS.iterdir()} == simulate_tests()
    assert all(each.simulated for each in simulated.values())
