"""The curve model on three laboratories' data. Each limit is a requirement on a figure in docs/accuracy.md."""

from dataclasses import replace

import pytest

from benchmarks import accuracy, anchored_accuracy
from engine.learning.training.comparison import compare
from engine.learning.training.settings import Settings
from engine.learning.training.training_set import prepare
from models.laboratories import gradation_families, ncat_table, read_laboratories
from models.reference import common_curve


@pytest.fixture(scope="module")
def three(lab_data):
    return read_laboratories(lab_data)


@pytest.fixture(scope="module")
def public(public_mixes):
    return prepare(public_mixes, Settings())


def test_a_change_of_grade_does_what_the_published_equations_say(reference):
    outside = accuracy.grade_effects(reference)["Furthest outside, in log"]
    assert outside.max() <= 0.06


def test_the_interval_stays_physical_in_the_cold():
    assert accuracy.top_of_the_interval() <= 45_000


def test_the_shipped_model_is_what_the_three_laboratories_give(three, reference):
    pooled, laboratories = three
    assert reference.fitted(pooled.cases) == pytest.approx(common_curve(laboratories).predict(pooled.cases), abs=1e-4)


def test_the_shipped_model_suits_each_laboratory(three, reference):
    outcomes = {each.name: anchored_accuracy.outcome(reference, each.training.cases) for each in three[1]}
    assert outcomes["Brazil"].rmse <= 0.165 and outcomes["NCAT"].rmse <= 0.12
    assert min(each.coverage_pct for each in outcomes.values()) >= 80


def test_families_of_the_public_mixes_held_out(public):
    scores = compare(public, ["curve"], folds=gradation_families(public)).scores.loc["curve"]
    assert scores["rmse_log"] <= 0.18 and 85 <= scores["coverage_pct"] <= 95 and scores["rmse_phase_deg"] < 6


def test_blends_of_brazil_held_out(lab_data):
    assert accuracy.on_brazil(lab_data, ("curve",))["And strength"].item() <= 0.10


def test_one_specimens_sweep_gives_the_other_temperatures(lab_data, reference):
    sweeps = list(anchored_accuracy.raw_sweeps(ncat_table(lab_data)))
    assert anchored_accuracy.after_sweeps(reference, sweeps).rmse <= 0.055


def test_strength_alone_lessens_the_scatter(lab_data, three):
    without, with_it = anchored_accuracy.with_strength(lab_data, *three)["Scatter"]
    assert with_it <= 0.85 * without


def test_the_papers_network_loses_to_the_mean_curve_on_new_mixes_only(public):
    scores = compare(replace(public, settings=Settings(folds=5)), ["mean", "pcnn"]).scores
    assert scores.loc["pcnn", "row_split_rmse_log"] < scores.loc["mean", "rmse_log"] < scores.loc["pcnn", "rmse_log"]
