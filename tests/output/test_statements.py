from dataclasses import replace

import pytest

from engine.learning.files.model_file import shipped_model
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.output.reports import contents
from engine.output.text import statements
from engine.project import Project, reporting
from tests.tables import read, with_a_dropped_digit


@pytest.fixture(scope="module")
def slipped():
    table, row = with_a_dropped_digit()
    return train(read(table), Settings(folds=3), ["mean", "curve"]), row


def test_a_stray_reading_is_named_in_the_report(slipped):
    trained, row = slipped
    named, _ = statements.stray_texts(trained.training, "SI")
    assert named.startswith(f"{row['mix_id']}: the reading of 700 MPa at ") and "was set aside" in named
    assert f"{row['temperature_c']:g} °C and {row['frequency_hz']:g} Hz" in named
    assert named in contents.of_comparison(trained.comparison, trained.dataset, "SI").html("Ours").decode()


def test_sound_data_have_no_strays(trained):
    assert statements.stray_texts(trained.training, "SI") == []


def test_the_curve_model_says_where_it_started(slipped):
    trained, _ = slipped
    assert "started from the reference model" in statements.training_text(trained)
    without_a_prior = replace(trained, comparison=replace(trained.comparison, prior=None))
    assert "started from the published relations" in statements.training_text(without_a_prior)


def test_only_the_reference_model_is_said_to_be_scored_on_whole_laboratories(reference, slipped):
    assert "three laboratories" in statements.provenance(reference)
    assert "each laboratory left out in turn" in statements.provenance(reference)
    for model in (shipped_model("hirsch"), slipped[0].models["curve"]):
        assert "on held-out mixes" in statements.provenance(model)


def test_a_report_credits_all_three_laboratories():
    text = reporting.of_estimate(Project()).html("Ours").decode()
    assert all(credit in text for credit in ("Robin0111", "Universidade Federal do Ceará", "CC BY 4.0", "NCAT"))
    assert "of a laboratory that was left out" in text
