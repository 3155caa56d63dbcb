from dataclasses import replace

import pytest

from engine.data import public
from engine.errors import InputError
from engine.output.files import csv_bytes
from sample_data.simulate import simulate
from tests.tables import read


def upload(dashboard, content, name="lab.csv"):
    return dashboard.open("upload_and_screen").set("file_uploader", "Your files", [(name, content, "text/csv")])


@pytest.mark.parametrize("system", ["SI", "US"])
@pytest.mark.parametrize(
    ("page", "tabs"), [("upload_and_screen", "screening"), ("pca_explorer", "pca"), ("train_and_compare", "comparison")]
)
def test_every_tab_shows_the_simulated_campaign_and_says_so(dashboard, trained, page, tabs, system):
    dashboard.project.system, dashboard.project.trained = system, trained
    assert all(dashboard.open(page).each_tab(tabs))
    assert "Simulated data" in dashboard.text


def test_the_papers_table_1_can_be_screened_and_explored_but_not_trained_on(dashboard):
    assert "9 rows of 9 mixes" in dashboard.open("upload_and_screen").press("The paper's Table 1").text
    assert "set aside: Passing 19 mm" in dashboard.open("pca_explorer").text
    assert "no |E*| column" in dashboard.open("train_and_compare").text


def test_a_refused_file_leaves_the_data_as_they_were(dashboard):
    assert "No header row was found" in upload(dashboard, b"nothing\nto see").text
    assert dashboard.project.own("data") is None


def test_a_missing_unit_is_asked_about(dashboard):
    upload(dashboard, b"Mix,Temperature (C),Frequency,E*\nA,20,10,1200\n").set("radio", "Unit of E*", "|E*| (ksi)")
    assert dashboard.project.dataset.table.loc[0, "e_star_mpa"] == pytest.approx(1200 * 6.894757)


def test_a_failed_download_says_so(dashboard, monkeypatch):
    def offline(url, sha256):
        raise InputError(f"Are you offline? Fetch {url}")

    monkeypatch.setattr(public, "download", offline)
    assert public.URL in dashboard.open("upload_and_screen").press("Download the public mixes").text


def test_a_laboratorys_own_best_model_goes_into_use(dashboard):
    upload(dashboard, csv_bytes(simulate(5).drop(columns="simulated")))
    assert "started from the reference model" in dashboard.open("train_and_compare").text
    assert dashboard.project.model().kind == dashboard.project.trained.comparison.best


def test_too_few_mixes_to_validate_is_said(dashboard):
    dashboard.project.use("data", read(simulate(2)))
    assert "too few mixes to validate" in dashboard.open("train_and_compare").text


@pytest.mark.parametrize("system", ["SI", "US"])
def test_master_curves_shows_every_tab_for_a_mix_and_a_binder(dashboard, system):
    dashboard.project.system = system
    assert all(dashboard.open("master_curves").each_tab("curves"))
    assert all(dashboard.set("selectbox", "Mix or binder", "Simulated binder").each_tab("curves"))


@pytest.mark.parametrize("way", ["grade", "routine tests", "grading readings", "sweep"])
def test_a_binder_described_any_way_is_shown_and_reaches_what_if(dashboard, way):
    shown = dashboard.open("binders").set("radio", "Describe", way).each_tab("binders")
    assert all(shown[:3]) and ("Simulated data" in dashboard.text) == (way in ("grading readings", "sweep"))
    dashboard.press("Save, and use")
    assert dashboard.project.scenario.asphalt in dashboard.project.binders.values() and dashboard.app.metric


def test_binder_data_go_through_screening_pca_and_training(dashboard):
    assert "360 rows of 60 simulated binders" in dashboard.open("upload_and_screen").press("Simulated binders").text
    dashboard.project.settings = replace(dashboard.project.settings, folds=3, restarts=1)
    assert "in 7 inputs" in dashboard.open("pca_explorer").text
    assert all(dashboard.open("train_and_compare").each_tab("comparison")) and "held-out binders" in dashboard.text
