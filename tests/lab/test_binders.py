import numpy as np
import pytest

from benchmarks.other_accuracy import grading_gaps
from engine.asphalt.binders import rheology
from engine.asphalt.binders.recycling import Virgins
from engine.errors import InputError
from engine.lab.binders.binder_curve import by_grade, by_line, by_readings, by_routine_tests, by_sweep
from engine.lab.binders.critical import critical_temperature
from engine.lab.binders.grading import critical_temperatures, grading_readings
from engine.lab.master_curves.fitting import fit_curves
from engine.reading.samples import simulated_grading, simulated_tests
from engine.what_if.scenario import Scenario
from tests.tables import read


def test_a_critical_temperature_is_interpolated_in_log_and_not_extrapolated_far():
    temperatures = np.array([58.0, 64, 70])
    assert critical_temperature(temperatures, np.array([9.0, 2, 0.5]), 1.0) == pytest.approx(67)
    assert np.isnan(critical_temperature(temperatures, np.array([40.0, 20, 10]), 1.0))


def test_continuous_grades_agree_with_fhwas(lab_data):
    gaps = grading_gaps(lab_data)
    assert len(gaps) == 70 and (gaps.abs() <= 0.3).sum() >= 68


def test_a_grade_gives_the_published_modulus_inside_its_interval():
    """Bari and Witczak's equation gives PG 64-22 3.2 kPa at 64 °C."""
    (modulus, low, high), _ = by_grade("PG 64-22").at(np.array([64.0, 20]))
    assert modulus[0] == pytest.approx(3.2, rel=0.1) and high[1] / low[1] > high[0] / low[0] > 1


def test_routine_tests_on_a_grades_line_give_that_grades_mix(reference):
    at_60, at_135 = 10 ** rheology.log_viscosity(10.980, -3.680, np.array([60.0, 135.0]))
    tests = {"absolute_viscosity_poise": at_60 / 100, "kinematic_viscosity_cst": at_135 / 0.96}
    residue, tank = (
        Scenario(asphalt=by_routine_tests(tests, is_unaged).named("Ours")).case for is_unaged in (False, True)
    )
    assert reference.fitted(residue) == pytest.approx(reference.fitted(Scenario().case))
    assert reference.fitted(tank) > reference.fitted(residue)
    with pytest.raises(InputError, match="No real binder"):
        by_routine_tests({"penetration_dmm": 400, "kinematic_viscosity_cst": 90000}, False)


def test_a_curve_passes_through_its_grading_readings():
    readings = grading_readings(simulated_grading())
    described, aged = by_readings(readings), readings.query("aging_level == 1")
    assert described.at(aged["temperature_c"].to_numpy())[0][0] == pytest.approx(aged["g_star_kpa"], rel=0.05)
    assert described.high_c[0] == pytest.approx(64 + 6 * np.log(1.523) / np.log(1.523 / 0.7206), abs=0.01)


def test_glover_rowe_is_given_only_where_the_sweep_reaches_it():
    dataset = simulated_tests()
    tested = fit_curves(dataset).tested["Simulated binder"]
    modulus, phase = (
        10 ** tested.log_modulus(15, 0.005 / 2 / np.pi),
        np.radians(tested.fitted_phase(15, 0.005 / 2 / np.pi)),
    )
    assert by_sweep(tested).glover_rowe_kpa == pytest.approx(modulus * np.cos(phase) ** 2 / np.sin(phase))
    hot = dataset.excluding("Cool", "", np.flatnonzero(dataset.table["temperature_c"] < 40))
    assert by_sweep(fit_curves(hot).tested["Simulated binder"]).glover_rowe_kpa is None


def test_a_blend_with_rap_has_the_default_line_of_its_grade():
    blend, grades = Virgins([by_grade("PG 58-28").binder]).blended(
        np.zeros(1, int), np.array([[82], [-4]]), np.array([25.0])
    )
    assert grades[:, 0].tolist() == [64, -22] and np.ravel(blend.lines_by_row) == pytest.approx([10.980, -3.680])


@pytest.mark.parametrize(("rtfo_kpa", "grade"), [(3.0, 64), (1.9, np.nan)])
def test_one_rtfo_reading_can_confirm_a_grade_or_deny_it(rtfo_kpa, grade):
    text = f"Binder,Condition,Temp (C),G*/sin δ (kPa)\nB1,Original,64,1.4\nB1,Original,70,0.7\nB1,RTFO,64,{rtfo_kpa}"
    readings = grading_readings(read(text))
    assert critical_temperatures(readings)["pg_high_c"].tolist() == pytest.approx([grade] * 2, nan_ok=True)
    assert (by_readings(readings).high_c[0] > 64) == (rtfo_kpa > 2.2)


def test_a_mix_with_no_binder_has_no_binder_modulus():
    assert np.isnan(read("Mix,Va,Temp (C),Freq,E* (MPa)\nA,7,20,10,9000").cases["g_star_kpa"]).all()


def test_a_typed_line_is_its_grades_binder_and_an_impossible_one_is_refused():
    assert by_line(10.980, -3.680).high_c[0] == pytest.approx(by_grade("PG 64-22").high_c[0])
    for a, vts in ((10.98, -3.0), (9.0, -3.68), (16, -1.6)):
        with pytest.raises(InputError, match="No paving binder"):
            by_line(a, vts)


def test_logged_temperatures_either_side_of_a_half_degree_are_one_temperature():
    assert np.isnan(critical_temperature(np.array([64.4, 64.6]), np.array([1.3, 1.2]), 1.0))
