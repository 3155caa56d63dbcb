from dataclasses import replace

import numpy as np
import pytest

from engine.errors import InputError
from engine.learning.exploration import explore
from engine.learning.predictors.kinds import KINDS, Aids
from engine.learning.training import metrics
from engine.learning.training.comparison import compare
from engine.learning.training.learning_curve import doubling_gain, learning_curve
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.learning.training.training_set import prepare
from engine.learning.training.validation import group_folds, predict_held_out
from sample_data.simulate import simulate
from tests.tables import cases, read


def test_scores_by_hand():
    scores = metrics.scores(np.log10([100.0, 200, 400]), np.log10([110.0, 180, 400]), logged=True)
    expected = {"ad": 10 / 3, "aad": 10, "mape_pct": 20 / 3, "r2": 1 - 500 / (140_000 / 3), "se_sy": (1 / 140) ** 0.5}
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


def test_auc_is_the_area_under_the_roc_curve():
    errors = np.random.default_rng(0).normal(size=2000)
    across, up = metrics.roc(errors, 5.0, points=2000)
    assert metrics.auc(errors, 5.0) == pytest.approx(np.trapezoid(up, across), abs=1e-3)


def test_folds_hold_out_every_mix_once_and_whole_with_its_twin():
    table = simulate(15)
    table.loc[24:47, "e_star_mpa"] = table.loc[:23, "e_star_mpa"].to_numpy()
    folds = np.array(group_folds(prepare(read(table), Settings())))
    assert (folds.sum(axis=0) == 1).all()
    fold_of_mix = folds.argmax(axis=0).reshape(15, 24)
    assert (fold_of_mix == fold_of_mix[:, :1]).all() and fold_of_mix[0, 0] == fold_of_mix[1, 0]


@pytest.mark.parametrize(
    "kind",
    ["mean", "hirsch-recalibrated", "linear", "nlr", "ann", "pcr-product", "curve", "pcr", "pcnn", "extra-trees"],
)
def test_nothing_about_a_held_out_mix_reaches_the_fit(kind):
    """Another held-out mix is given wild moduli and voids. Scaling or PCA outside the fold would pass that on."""
    table = simulate(8)
    wild = table.copy()
    wild.loc[24:47, ["e_star_mpa", "passing_0.075"]] *= 0.3
    held = np.arange(len(table)) < 48
    first, second = (
        predict_held_out(KINDS[kind], prepare(read(each), Settings()), held, Aids())[0] for each in (table, wild)
    )
    assert first[:24] == pytest.approx(second[:24], abs=1e-9)


def test_models_come_best_first_and_say_they_are_simulated(trained):
    errors = [model.scores["rmse_log"] for model in trained.models.values()]
    assert errors == sorted(errors) and "extra-trees" in trained.comparison.scores.index
    assert all("simulated" in model.label for model in trained.models.values())


def test_every_training_row_is_inside_and_every_interval_holds_its_value(trained):
    for model in trained.models.values():
        value, low, high, distance = model.predict(trained.training.cases)
        assert (low < value).all() and (value < high).all() and distance.max() <= 1


def test_intervals_widen_when_hot_and_outside_the_region(reference):
    _, low, high, distance = reference.predict(
        cases({"temperature_c": 4.0}, {"temperature_c": 50.0}, {"temperature_c": 50.0, "va_pct": 18.0})
    )
    assert (np.diff(high / low) > 0).all()
    assert reference.region.grade(distance).tolist() == ["inside", "inside", "outside"]
    assert reference.region.cause(cases({"va_pct": 16.0, "vbe_pct": 4.0})) == ("va_pct", True, True)


@pytest.mark.parametrize("mixes", [1, 2, 5])
def test_a_handful_of_mixes_adapts_the_reference_model(reference, mixes):
    table = simulate(mixes, seed=3)
    table["e_star_mpa"] = 10 ** (reference.fitted(read(table).cases) - 0.25)
    result = train(read(table), Settings(), ["curve"])
    model = result.models["curve"]
    assert model.predictor.adapted and (result.comparison is None) == (mixes < 3)
    # A mix strays about as far as a laboratory does, so the reference counts as one more mix.
    moved = -0.25 * mixes / (mixes + 1)
    assert model.fitted(cases()) - reference.fitted(cases()) == pytest.approx([moved], abs=0.04)


def test_too_few_mixes_for_the_papers_models_is_said():
    with pytest.raises(InputError, match="too few mixes to validate"):
        train(read(simulate(2)), Settings(), ["pcnn"])


def test_more_mixes_lower_the_learning_curve(trained):
    curve = learning_curve(trained.comparison)
    assert curve.iloc[-1] < curve.iloc[0] and 0 < doubling_gain(curve) < 0.3


def test_a_cancelled_comparison_stops(campaign):
    def cancel(share, step):
        raise KeyError("cancelled")

    with pytest.raises(KeyError, match="cancelled"):
        compare(prepare(campaign, Settings()), progress=cancel)


def test_any_column_can_be_the_target(campaign):
    result = train(campaign, Settings(target="Phase angle", folds=3), ["average", "linear", "curve"])
    assert list(result.models) == ["linear", "average"] and "curve" in result.comparison.skipped


def test_a_constant_input_is_set_aside_and_named(campaign):
    exploration = explore(replace(campaign, table=campaign.table.assign(passing_25=100.0)), Settings())
    assert exploration.components.set_aside == ["passing_25"]
    assert exploration.ellipsoid.distance(exploration.scores).max() <= 1


def test_results_do_not_depend_on_the_number_of_workers(monkeypatch):
    training, results = prepare(read(simulate(6)), Settings(restarts=1)), []
    for workers in (1, 4):
        monkeypatch.setattr("joblib.cpu_count", lambda workers=workers: workers)
        results.append(compare(training, ["curve", "pcnn", "ann", "extra-trees"]).scores)
    assert results[0].equals(results[1])
