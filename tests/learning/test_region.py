"""Gaps, load limits and standing. The data are simulated, but for the Marshall specimens."""

import json

import numpy as np
import pandas as pd
import pytest

from engine import HOME
from engine.learning.files.model_file import SHIPPED, dump_model, load_model, shipped_model
from engine.learning.standing import standing_label
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.output.text.statements import region_reason
from engine.reading.files import read_paths
from engine.what_if.other_properties import cases_of, middle_of, search_inputs
from sample_data.simulate import simulate
from tests.tables import cases, read

FLEXIBLE = ["nlr", "pcr-product", "pcr", "ann", "pcnn"]


def grades(model, some):
    return model.region.grade(model.predict(some).distance).tolist()


@pytest.fixture(scope="module")
def clustered():
    """Two viscosities nearly coincide and differ in their effect, which tempts a curve to soar toward the third."""
    rng = np.random.default_rng(0)
    binder = np.resize([0, 1, 2], 60)
    dose = rng.uniform(1, 5, 60)
    log_toughness = 1 + 0.04 * dose + np.array([0, 0.06, 0.1])[binder] + rng.normal(0, 0.01, 60)
    table = pd.DataFrame({"Visc": np.array([400.0, 406, 680])[binder], "Dose": dose, "Toughness": 10**log_toughness})
    return train(read(table), Settings("Toughness", folds=3, restarts=1), FLEXIBLE).models


@pytest.mark.parametrize("kind", FLEXIBLE)
def test_no_kind_bends_within_a_gap_or_calls_it_inside(clustered, kind):
    model = load_model(dump_model(clustered[kind]))
    across = cases_of(model, {"Visc": np.linspace(406, 680, 9), "Dose": 3.0}, 9)
    fitted = model.fitted(across)
    assert fitted == pytest.approx(np.linspace(fitted[0], fitted[-1], 9), abs=1e-9)
    assert grades(model, across) == ["inside", *["near"] * 7, "inside"]
    assert "Visc is in a gap" in region_reason(model, across.take(np.array([4])), "SI")
    assert grades(model, cases_of(model, middle_of(model))) == ["inside"]
    assert not search_inputs(model, middle_of(model), "target", 15.0)["Visc"].between(421, 665).any()


def test_even_steps_leave_no_gap():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"Fibre": np.resize([0.0, 0.2, 0.4], 30), "Dose": rng.uniform(1, 5, 30)})
    trained = train(read(table.assign(Toughness=rng.uniform(5, 9, 30))), Settings("Toughness"), ["linear"])
    assert trained.models["linear"].region.gaps == ()


def test_marshall_stability_has_no_peak_between_its_viscosities(lab_data):
    dataset = read_paths(list((lab_data / "marshall").glob("*.xlsx")))
    model = train(dataset, Settings("stability", folds=3), ["nlr"]).models["nlr"]
    across = cases_of(model, middle_of(model) | {"Viscosity (n) Pa.s": np.linspace(414, 676.5, 11)}, 11)
    assert model.predict(across).value.max() < dataset.table[model.target].max()
    assert grades(model, across)[5] == "near"


def test_a_grade_between_two_that_were_tested_is_inside():
    table = simulate(32)
    table["binder_grade"] = np.where(pd.factorize(table["mix_id"])[0] % 3, "PG 58-22", "PG 76-22")
    for model in train(read(table), Settings(folds=3), ["curve", "pcr"]).models.values():
        between = read(table[table["temperature_c"] == 21.1].assign(binder_grade="PG 64-22")).cases
        assert model.region.distance(between) == pytest.approx(model.region.ellipsoid_distance(between))
        assert grades(model, between).count("inside") > len(between) / 2


@pytest.mark.parametrize("name", SHIPPED)
def test_no_shipped_model_calls_an_absurd_load_inside(name):
    absurd = cases({"temperature_c": 100.0, "frequency_hz": 1e4}, {"temperature_c": 100.0}, {"frequency_hz": 1e4})
    assert grades(shipped_model(name), absurd) == ["outside"] * 3
    assert grades(shipped_model(name), cases({"va_pct": 6.0})) == ["inside"]


def test_every_trained_model_of_the_modulus_keeps_to_the_loads_tested(trained):
    """The simulated campaign starts at 4.4 °C, and the reference model, which the curve model adapts, at -10."""
    cold = trained.training.cases.take(np.array([0])).at(np.array([-20.0]), np.array([0.1]))
    for model in trained.models.values():
        assert grades(model, cold) == ["outside"]


def test_a_version_1_equation_gains_load_limits_and_keeps_its_interval():
    saved = json.loads((HOME / "tests" / "fixtures" / "version_1" / "kinds.json").read_text("utf-8"))
    files = [each for each in saved if each["file"]["target"] == "e_star_mpa" and "log_g_star" in each["at"]]
    assert files
    for each in files:
        model = load_model(json.dumps(each["file"]).encode())
        hot = model.predict(cases_of(model, each["at"] | {"temperature_c": 100.0}))
        assert model.region.grade(hot.distance).tolist() == ["outside"] and model.standing is None
        assert hot.value == pytest.approx(each["gave"][0])


def test_a_model_trained_alone_is_still_set_against_the_mean_curve(campaign, trained):
    alone = train(campaign, trained.asked, ["pcr"]).models["pcr"]
    scores = trained.comparison.scores["rmse_log"]
    standing = load_model(dump_model(alone)).standing
    assert (standing.error, standing.baseline_error) == pytest.approx((scores["pcr"], scores["mean"]))
    assert "the mean curve" in standing_label(standing) and standing_label(None) == "not validated"
