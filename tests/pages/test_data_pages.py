from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.data.dataset import NamedTable
from engine.errors import InputError
from engine.learning.files.model_file import dump_model
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.output.spreadsheets import csv_bytes
from engine.project.commands import data, set_field
from engine.reading import public_mixes
from engine.reading.files import read_files
from sample_data.simulate import simulate
from tests.project.filled import stored
from tests.tables import read, with_a_dropped_digit
from widgets.common import show


def upload(dashboard, content, name="lab.csv"):
    return dashboard.open("upload_and_screen").set("file_uploader", "Your files", [(name, content, "text/csv")])


@pytest.mark.parametrize("system", ["SI", "US"])
@pytest.mark.parametrize(
    ("page", "tabs"), [("upload_and_screen", "screening"), ("pca_explorer", "pca"), ("train_and_compare", "comparison")]
)
def test_every_tab_shows_the_simulated_campaign_and_says_so(dashboard, trained, page, tabs, system):
    dashboard.in_units(system).do(replace, trained=trained)
    assert all(dashboard.open(page).each_tab(tabs))
    assert "Simulated data" in dashboard.text


def test_the_papers_table_1_can_be_screened_and_explored_but_not_trained_on(dashboard):
    assert "9 rows of 9 mixes" in dashboard.open("upload_and_screen").press("The paper's Table 1").text
    assert "set aside: Passing 19 mm" in dashboard.open("pca_explorer").text
    assert "no |E*| column" in dashboard.open("train_and_compare").press("Train and").text


def test_a_refused_file_leaves_the_data_as_they_were(dashboard):
    assert "No header row was found" in upload(dashboard, b"nothing\nto see").text
    assert dashboard.project.own("data") is None


def test_a_missing_unit_is_asked_about(dashboard):
    upload(dashboard, b"Mix,Temperature (C),Frequency,E*\nA,20,10,1200\n").set("radio", "Unit of E*", "|E*| (ksi)")
    assert dashboard.project.dataset.table.loc[0, "e_star_mpa"] == pytest.approx(1200 * 6.894757)


def test_a_failed_download_says_so(dashboard, monkeypatch):
    def offline(url, sha256):
        raise InputError(f"Are you offline? Fetch {url}")

    monkeypatch.setattr(public_mixes, "download", offline)
    assert public_mixes.URL in dashboard.open("upload_and_screen").press("Download the public mixes").text


def test_opening_the_page_trains_nothing_and_a_model_goes_into_use_only_when_asked(dashboard):
    upload(dashboard, csv_bytes(simulate(5).drop(columns="simulated")))
    before = stored(dashboard.project)
    assert "Press Train and compare" in dashboard.open("train_and_compare").text
    assert stored(dashboard.project) == before and "train" not in dashboard.workspace.jobs
    assert "started from the reference model" in dashboard.press("Train and").text
    assert dashboard.project.model_in_use == "reference"
    dashboard.press("Use on the design pages")
    assert dashboard.project.model().kind == dashboard.project.trained.comparison.best


def test_a_comparison_stays_when_rows_are_left_out_and_says_that_it_is_out_of_date(dashboard, filled):
    assert "Out of date" not in dashboard.do(lambda _: filled).open("train_and_compare").text
    dashboard.do(data.leave_out, "data", filled.dataset, "A sweep", "Noisy", np.arange(6, 12))
    assert "Changed since these were compared: the data." in dashboard.run().text and dashboard.charts


def test_a_file_that_lacks_a_chosen_input_leaves_the_explorer_working(dashboard):
    upload(dashboard, csv_bytes(simulate(6).assign(Fibre=lambda table: table["va_pct"] ** 2)[:72]))
    dashboard.do(set_field, "settings", "inputs", ("va_pct", "vbe_pct", "passing_4.75", "Fibre"))
    dashboard.set("toggle", "Add to the files", True)
    dashboard.set("file_uploader", "Your files", [("more.csv", csv_bytes(simulate(6)[72:]), "text/csv")])
    assert "Too few rows have Fibre" in dashboard.open("pca_explorer").text and "in 3 inputs" in dashboard.text
    assert "Fibre" in dashboard.project.settings.inputs


def test_a_saved_model_of_another_property_opens_on_its_profiler(dashboard, campaign):
    model = train(campaign, Settings("phase_deg", folds=3), ["linear"]).models["linear"]
    dashboard.open("train_and_compare").set("file_uploader", "Open a saved", ("m.json", dump_model(model), "text/json"))
    assert dashboard.tab("comparison", "Saved models").app.metric[0].label == "Predicted Phase angle"


def test_a_corrected_file_asks_and_then_keeps_what_was_left_out(dashboard):
    table = simulate(3)
    upload(dashboard, csv_bytes(table))
    dashboard.do(data.leave_out, "data", dashboard.project.dataset, "A sweep", "Noisy", np.arange(30, 36))
    upload(dashboard, csv_bytes(table[1:])).set("radio", "A file of this name", "Replace the earlier file")
    (item,) = dashboard.project.items("data")
    assert list(item.value.exclusions[0].rows) == list(range(29, 35))


def test_pooling_two_mixes_asks_and_can_be_taken_back(dashboard):
    upload(dashboard, csv_bytes(simulate(3))).tab("screening", "Files and columns").set("text_input", "To", "SIM-02")
    assert dashboard.widget("button", "Rename").disabled
    assert "of 2 simulated mixes" in dashboard.press("Pool the two").text
    assert "of 3 simulated mixes" in dashboard.press("Give it its own name").text


def test_the_verdict_names_a_reading_that_was_set_aside(dashboard):
    table, row = with_a_dropped_digit()
    dashboard.do(data.use, "data", read(table))
    dashboard.do(replace, trained=train(dashboard.project.dataset, Settings(folds=3), ["mean", "curve"]))
    assert f"{row['mix_id']}: the reading of 700 MPa" in dashboard.open("train_and_compare").text


def test_too_few_mixes_to_validate_is_said(dashboard):
    dashboard.do(data.use, "data", read(simulate(2)))
    assert "too few mixes to validate" in dashboard.open("train_and_compare").press("Train and").text


@pytest.mark.parametrize("system", ["SI", "US"])
def test_master_curves_shows_every_tab_for_a_mix_and_a_binder(dashboard, system):
    dashboard.in_units(system)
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
    dashboard.do(replace, settings=Settings(folds=3, restarts=1))
    assert "in 7 inputs" in dashboard.open("pca_explorer").text
    assert all(dashboard.press("Train on these").open("train_and_compare").each_tab("comparison"))
    assert "held-out binders" in dashboard.text
    dashboard.press("Use it on a binder")
    assert dashboard.widget("selectbox", "Predict with").value == dashboard.project.items("model")[0].id


def test_the_library_offers_a_data_sets_tables_beside_its_files(dashboard, monkeypatch):
    offered = {}
    download = show.download

    def noted(label, content, file_name, *more, **options):
        offered[file_name] = content
        download(label, content, file_name, *more, **options)

    monkeypatch.setattr(show, "download", noted)
    file = ("lab.csv", b"Mix,Temp (C),Freq (Hz),E* (MPa)\nA,4,10,15000\n")
    readings = pd.DataFrame({"mix_id": ["B"], "temperature_c": 21.0, "frequency_hz": 10.0, "e_star_mpa": 9000.0})
    dashboard.do(data.use, "data", read_files([file], tables=[NamedTable("B (tested)", readings)]))
    dashboard.open("library_and_reports").tab("library", "Library")
    assert offered["lab.csv"]() == file[1]
    assert offered["B (tested).csv"]().decode("utf-8-sig").splitlines() == [",".join(readings), "B,21,10,9000"]
