"""What the curve model guarantees for any input, and what it learns from a laboratory's mixes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import api
from engine.asphalt import micromechanics
from engine.asphalt.binders.binder import NamedBinder, ViscosityBinder
from engine.asphalt.binders.whole_curve import log_g_star
from engine.asphalt.makeup import makeup_of, typical_test
from engine.asphalt.mix import Cases
from engine.learning.anchoring import anchor
from engine.learning.predictors.curve_fitting import fit_curve
from engine.learning.training.settings import Settings
from engine.learning.training.training_set import prepare
from engine.what_if.profiler import ready_for
from engine.what_if.scenario import Scenario
from sample_data.simulate import simulate
from tests.tables import cases, frame, read

recipes = st.fixed_dictionaries({
    "passing_19": st.floats(60, 100), "passing_9.5": st.floats(30, 60), "passing_4.75": st.floats(15, 30),
    "passing_0.075": st.floats(0, 15), "va_pct": st.floats(0.5, 20), "vbe_pct": st.floats(3, 25),
    "temperature_c": st.floats(-20, 60), "frequency_hz": st.floats(0.001, 100),
})  # fmt: skip


@pytest.fixture(scope="module")
def contrary():
    """Fitted to simulated data in which voids stiffen and a stiffer binder softens."""
    table = simulate(14)[
        [
            "temperature_c",
            "frequency_hz",
            "mix_id",
            "passing_19",
            "passing_4.75",
            "va_pct",
            "vbe_pct",
            "binder_grade",
            "e_star_mpa",
        ]
    ]
    table["e_star_mpa"] *= 10 ** (
        0.1 * (table["va_pct"] - 9) - 0.03 * (table["binder_grade"].str[3:5].astype(int) - 58)
    )
    return fit_curve(prepare(read(table), Settings()))


@given(recipe=recipes)
def test_every_slope_has_the_right_sign(reference, contrary, recipe):
    anchored = anchor(reference, cases({"e_star_mpa": 900.0}, {"temperature_c": 40.0, "e_star_mpa": 30000.0}))
    softer = [
        {"temperature_c": recipe["temperature_c"] + 2}, {"frequency_hz": recipe["frequency_hz"] / 2},
        {"va_pct": recipe["va_pct"] + 1}, {"va_pct": recipe["va_pct"] + 1, "vbe_pct": recipe["vbe_pct"] - 1},
        {"binder_grade": "PG 58-22"},
    ]  # fmt: skip
    mixes = cases(recipe, *(recipe | change for change in softer))
    for curve in (reference.predictor, contrary, anchored.predictor):
        fitted = curve.predict(mixes)
        assert (fitted[1:] <= fitted[0] + 1e-12).all()
        assert fitted.min() > 0 and fitted.max() < 5.5
        assert 0 < curve.phase(mixes)[0] < 90


def test_it_uses_a_laboratorys_rap_column():
    table = simulate(24)
    table["rap_pct"] = np.random.default_rng(0).uniform(0, 40, 24).round().repeat(24)
    table["e_star_mpa"] *= 10 ** (0.006 * table["rap_pct"] - 0.12)
    curve = fit_curve(prepare(read(table), Settings()))
    low, high = curve.predict(Cases.from_table(table.iloc[[7, 7]].assign(rap_pct=[5.0, 35.0])))
    assert high - low == pytest.approx(0.18, abs=0.05)  # as planted


def test_replicates_do_not_give_a_mix_more_say(campaign):
    training = prepare(campaign, Settings())
    repeated = training.take(np.concatenate([np.arange(len(training.target)), np.tile(np.arange(24), 9)]))
    assert fit_curve(repeated).predict(training.cases) == pytest.approx(
        fit_curve(training).predict(training.cases), abs=2e-3
    )


@given(log_viscosity_60=st.floats(4, 8), vts=st.floats(-5, -2.2))
def test_any_binder_softens_as_it_warms(log_viscosity_60, vts):
    a = np.log10(log_viscosity_60) - vts * np.log10(599.67)  # 60 °C in Rankine
    temperatures = np.arange(-20.0, 61)
    binder = ViscosityBinder.from_lines(np.full(len(temperatures), a), np.full(len(temperatures), vts))
    assert (np.diff(log_g_star(binder, temperatures, np.ones(len(temperatures)))) <= 0).all()


def test_a_measured_binder_acts_through_its_own_curve():
    line = NamedBinder.of_grade("PG 64-22")
    measured = ViscosityBinder.from_named(NamedBinder("Tank", line.a, line.vts, (1.0, -1.8, 2.0, 2.9, 4.0), "a sweep"))
    load = np.array([21.0]), np.array([10.0])
    assert 10 ** log_g_star(measured, *load) == pytest.approx(measured.shear(*load)[0])
    assert abs(log_g_star(measured, *load) - log_g_star(ViscosityBinder.from_named(line), *load)) > 0.1


def test_a_laboratory_that_has_tested_one_binder_gets_the_response_to_another(reference):
    table = simulate(8).drop(columns=["g_star_kpa", "binder_phase_deg"], errors="ignore")
    curve = fit_curve(prepare(read(table.assign(binder_grade="PG 64-22")), Settings()))
    usual, softer = curve.predict(cases({}, {"binder_grade": "PG 58-28"}))
    assert -0.24 < softer - usual < -0.08  # 1-37A, 1-40D and Hirsch give -0.14 to -0.17


def test_it_needs_only_voids_binder_content_and_a_binder(reference):
    sieves = ["passing_19", "passing_9.5", "passing_4.75", "passing_0.075"]
    tables = frame(), frame().drop(columns=sieves), frame().drop(columns=[*sieves, "vbe_pct"]).assign(pb_pct=5.0)
    value, low, high, _ = np.array([reference.predict(Cases.from_table(table)) for table in tables])[:, :, 0].T
    assert value == pytest.approx(value[0], rel=0.15)
    assert (np.diff(high / low) > 0).all()


def test_a_binder_that_is_less_well_known_widens_the_interval(reference):
    graded, stood_in = reference.deviations(cases({}, {"binder_grade": "PG 64E-22"}))
    assert stood_in > graded


def test_a_model_that_was_told_no_binder_still_responds_to_one_and_says_what_it_assumed():
    table = simulate(6)[["mix_id", "temperature_c", "frequency_hz", "va_pct", "vbe_pct", "e_star_mpa"]]
    model = api.train(table, "curve")
    with pytest.warns(api.DataWarning, match="taken to have PG 64-22"):
        usual, softer = api.predict(frame({}, {"binder_grade": "PG 52-34"}), model)["predicted_mpa"]
        (unstated,) = api.predict(frame().drop(columns="binder_grade"), model)["predicted_mpa"]
    assert unstated == pytest.approx(usual) and softer < 0.7 * usual  # the three equations give 0.39 to 0.46


def test_a_model_that_has_learned_rap_counts_it_once_however_the_blend_is_written():
    table = simulate(12)
    table["rap_pct"] = np.random.default_rng(0).uniform(0, 40, 12).round().repeat(24)
    model = api.train(table, "linear", inputs=("va_pct", "log_viscosity_60", "rap_pct", "temperature_c"))
    mix = ready_for(model, Scenario().changed(blended_rap_pct=30.0))
    row = mix.as_row().assign(temperature_c=21.1, frequency_hz=10.0)
    for written in (row, row.assign(blended_grade="PG 70.9-20.3")):
        assert model.fitted(Cases.from_table(written)) == pytest.approx(model.fitted(mix.case))


@given(departures=st.lists(st.floats(-0.4, 0.4), min_size=5, max_size=5).map(np.array))
def test_the_sensitivities_are_the_slopes_of_the_curve(departures):
    makeup = makeup_of(typical_test())
    steps = 1e-5 * np.eye(5)
    above, below = ([micromechanics.log_modulus(departures + each, makeup) for each in way * steps] for way in (1, -1))
    central_differences = (np.array(above) - below) / 2e-5
    assert micromechanics.sensitivities(departures, makeup) == pytest.approx(central_differences, abs=1e-4)
