"""What the curve model guarantees for any input, and how well it does on the public mixes."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import accuracy
from engine.asphalt.mix import Cases
from engine.learning.anchoring import anchor
from engine.learning.predictors.curve import fit_curve
from engine.learning.training.comparison import compare
from engine.learning.training.settings import Settings
from engine.learning.training.training_set import prepare
from sample_data.simulate import simulate
from tests.tables import cases, read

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
    assert 0.09 < high - low < 0.2  # 0.18 was planted, and the ridge shrinks it


def test_replicates_do_not_give_a_mix_more_say(campaign):
    training = prepare(campaign, Settings())
    repeated = training.take(np.concatenate([np.arange(len(training.target)), np.tile(np.arange(24), 9)]))
    assert fit_curve(repeated).predict(training.cases) == pytest.approx(
        fit_curve(training).predict(training.cases), abs=2e-3
    )


@pytest.fixture(scope="module")
def public(public_mixes):
    return prepare(public_mixes, Settings())


@pytest.mark.parametrize(("folds", "most"), [(accuracy.single_mixes, 0.165), (accuracy.families, 0.19)])
def test_accuracy_from_the_recipe_meets_its_requirement(public, folds, most):
    scores = compare(public, ["curve"], folds=folds(public)).scores.loc["curve"]
    assert scores["rmse_log"] <= most and 85 <= scores["coverage_pct"] <= 95 and scores["rmse_phase_deg"] < 6


def test_anchored_accuracy_and_coverage_meet_their_requirements(public):
    overall = accuracy.anchored(public).loc["All"]
    assert overall["Anchored: RMSE"] <= 0.09
    assert overall[["Recipe: coverage (%)", "Anchored: coverage (%)"]].between(85, 95).all()


def test_adapting_on_five_mixes_removes_half_of_a_laboratorys_shift(public):
    assert accuracy.new_laboratory(public).loc["Adapted on 5", "Mean size of bias"] < accuracy.LAB_SHIFT / 2


def test_the_papers_network_loses_to_the_mean_curve_on_new_mixes_only(public):
    scores = compare(replace(public, settings=Settings(folds=5)), ["mean", "pcnn"]).scores
    assert scores.loc["pcnn", "row_split_rmse_log"] < scores.loc["mean", "rmse_log"] < scores.loc["pcnn", "rmse_log"]


def test_the_shipped_model_is_what_the_public_mixes_give(public, reference):
    assert reference.fitted(public.cases) == pytest.approx(fit_curve(public).predict(public.cases), abs=1e-4)
