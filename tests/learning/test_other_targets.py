import numpy as np
import pandas as pd
import pytest

from benchmarks.other_accuracy import tank_binders
from engine.errors import NoDesignError
from engine.learning.files.model_file import dump_model, load_model
from engine.learning.prediction import predict_table
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.learning.training.training_set import prepare
from engine.output.text.formulas import written_out
from engine.reading.files import read_paths
from engine.reading.samples import SIMULATED_BINDERS, simulated_binders
from engine.what_if.binder_form import BinderForm, by_model
from engine.what_if.other_properties import cases_of, effects, middle_of, search_inputs
from sample_data.simulate_binders import simulate_binders
from tests.tables import messages, read


@pytest.fixture(scope="module")
def binders():
    return simulated_binders()


@pytest.fixture(scope="module")
def binder_models(binders):
    return train(binders, Settings(folds=3, restarts=1)).models


@pytest.fixture(scope="module")
def bowl():
    """A planted property that peaks at 2 where x is 3 and y is 6, and goes negative. `echo` restates it."""
    x, y = np.random.default_rng(0).uniform([0, 0], [10, 10], (120, 2)).T
    z = 2 - 0.1 * (x - 3) ** 2 - 0.05 * (y - 6) ** 2
    return read(pd.DataFrame({"Batch": [f"b{n}" for n in range(120)], "xx": x, "yy": y, "echo": 3 * z + 1, "zz": z}))


def test_tables_join_on_five_keys_and_the_incomplete_binder_is_listed(binders):
    training = prepare(binders, Settings())
    assert (len(training.inputs.names), training.group_count, training.left_out, training.simulated) == (7, 59, 6, True)
    assert "Nothing in routine_tests.csv" in messages(binders, "warning")[0]
    for name, table in simulate_binders().items():
        assert (SIMULATED_BINDERS / name).read_text("utf-8") == table.to_csv(index=False, lineterminator="\n")


def test_a_slipped_binder_reading_is_an_outlier(binders):
    table = binders.table.copy()
    table.loc[7, "g_star_kpa"] *= 100
    assert [each.rows.tolist() for each in read(table).findings if each.kind == "Outlier"] == [[7]]


def test_the_papers_four_methods_have_its_shapes_and_survive_their_files(binders, binder_models):
    assert binder_models["ann"].predictor.network.hidden_weights.shape == (8, 5)
    assert binder_models["pcnn"].predictor.network.hidden_weights.shape == (5, 5)
    assert {"nlr", "pcr-product", "linear", "grade-default"} < set(binder_models)
    for model in binder_models.values():
        unmeasured = read(binders.table.drop(columns="g_star_kpa"))
        again = predict_table(load_model(dump_model(model)), unmeasured)[0]["predicted"]
        assert (
            again[:300].to_numpy() == pytest.approx(model.predict(binders.cases).value[:300]) and written_out(model)[0]
        )


def test_nlr_finds_the_simulated_binders_temperature_term(binder_models):
    """The generator plants exp(-0.125 T)."""
    assert "exp(-0.12" in written_out(binder_models["nlr"])[0][1]


def test_a_binder_model_refuses_another_frequency(binders, binder_models):
    table, findings = predict_table(binder_models["nlr"], read(binders.table.head(2).assign(frequency_hz=[1.59, 10])))
    assert table["predicted"].isna().tolist() == [False, True] and "only 10 rad/s" in findings[0].message


def test_a_learned_model_gives_a_binder_for_the_design_pages(binder_models):
    """At the generator's centre, RTFO residue has 1.15 times 2.3 kPa at 64 °C."""
    tests = {"penetration_dmm": 75, "absolute_viscosity_poise": 1700, "kinematic_viscosity_cst": 400}
    described = by_model(binder_models["linear"], BinderForm(tests=tests))
    assert described.at(np.array([64.0]))[0][0] == pytest.approx([1.15 * 2.3], rel=0.08) and described.simulated


def test_on_the_tank_binders_the_default_beats_the_grades_line_with_no_leak(lab_data):
    trained = train(tank_binders(lab_data), Settings(), keep=1)
    errors = trained.comparison.scores["rmse_log"]
    assert len(trained.training.target) == 80 and trained.training.group_count == 10
    assert trained.training.inputs.names == ("temperature_c", "aging_level", "pg_high_c")
    assert errors[trained.comparison.best] < errors["grade-default"] and "G*/ sinδ (kPa)" in trained.training.leaks


def test_marshall_stability_is_learned_from_whole_recipes_and_not_from_other_results(lab_data):
    """Of its 60 recipes, two have only specimens with impossible air voids."""
    dataset = read_paths(list((lab_data / "marshall").glob("*.xlsx")))
    trained = train(dataset, Settings("stability"), ["average", "linear"])
    assert not [name for name in trained.training.inputs.names if name.startswith(("Flow", "ITSM"))]
    assert trained.training.group_count == 58 and trained.comparison.best == "linear"


def test_any_property_is_profiled_and_searched_inside_its_ellipsoid(bowl):
    trained = train(bowl, Settings("zz", "Batch", folds=3), ["pcnn"])
    model = trained.models["pcnn"]
    assert (
        not model.logged and list(trained.training.leaks) == ["echo"] and model.predictor.inputs.names == ("xx", "yy")
    )
    middle = middle_of(model)
    assert [trace.values[trace.prediction.value.argmax()] for trace in effects(model, middle)] == pytest.approx(
        [3, 6], abs=0.4
    )
    assert search_inputs(model, middle, "maximum").loc[0, ["xx", "yy", "predicted"]].tolist() == pytest.approx(
        [3, 6, 2], abs=0.8
    )
    hits = search_inputs(model, middle, "target", -0.5)
    assert hits["predicted"].tolist() == pytest.approx([-0.5] * 5, abs=0.01)
    assert model.region.distance(cases_of(model, hits[["xx", "yy"]], 5)).max() <= 1
    with pytest.raises(NoDesignError, match="out of reach"):
        search_inputs(model, middle, "target", 9)
