"""Results and aggregate properties, which must never stop the work that does not need them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine import api
from engine.data.choices import Choices
from engine.learning.files.model_file import dump_model, load_model
from engine.learning.prediction import predict_table
from engine.learning.training.settings import Settings, applicable, first_target
from tests.tables import messages, read


@pytest.fixture(scope="module")
def marshall():
    """Invented: the stability is planted as 50 lbf for each point of angularity, and 100 for each of voids."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"Mix": [f"M{number}" for number in range(30)], "Air voids": rng.uniform(3, 7, 30)})
    table["FAA"] = rng.uniform(40, 50, 30)
    table["Flow (0.01 in)"] = rng.uniform(8, 16, 30)
    table["Stability (lbf)"] = 50 * table["FAA"] + 100 * table["Air voids"] + rng.normal(0, 20, 30)
    return table


def test_a_target_and_inputs_are_found_by_the_files_own_headers(marshall):
    usual = api.train(marshall, "linear", target="Stability (lbf)")
    assert usual.target == "stability_kn" and set(usual.predictor.inputs.names) == {"va_pct", "faa_pct"}
    named = api.train(marshall, "linear", target="Stability (lbf)", inputs=("FAA", "Flow (0.01 in)"))
    assert named.predictor.inputs.names == ("faa_pct", "flow_mm")


def test_stored_settings_follow_their_columns(marshall):
    dataset = read(marshall)
    stored = Settings("Flow (0.01 in)", inputs=("FAA", "va_pct"))
    assert applicable(dataset, stored) == replace(stored, target="flow_mm", inputs=("faa_pct", "va_pct"))
    assert first_target(dataset) == "stability_kn"


def test_a_model_that_knows_its_inputs_by_their_headers_predicts_as_it_did(marshall):
    """The release carried these columns along, as it still does under headers that it does not know."""
    disguises = {"FAA": "xx", "Flow (0.01 in)": "yy", "Stability (lbf)": "zz"}
    disguised = marshall.rename(columns=disguises)
    model = api.train(disguised, "linear", target="zz", inputs=("xx", "yy", "va_pct"))
    stored = dump_model(model).decode()
    for header, disguise in disguises.items():
        stored = stored.replace(f'"{disguise}"', f'"{header}"')
    again = predict_table(load_model(stored.encode()), read(marshall))[0]
    assert again["predicted"].tolist() == pytest.approx(api.predict(disguised, model)["predicted"].tolist())


@pytest.mark.parametrize(
    ("header", "cells", "said"),
    [
        ("Stability", (9, 10, 11), "until it has a unit"),
        ("Flow", (3, 3.5, 4), "until it has a unit"),
        ("Flow (mm)", (14, 16, 18), "another unit"),
        ("Moisture", (85, 90, 78), "another unit"),
        ("Moisture", ("wet", "dry", "wet"), "something else"),
    ],
)
def test_a_column_that_is_not_what_its_header_suggests_is_carried_with_a_warning(header, cells, said):
    dataset = read(pd.DataFrame({"Mix": ["M1", "M2", "M3"], "Air voids": [4, 5, 6], header: cells}))
    assert dataset.usable.all() and dataset.table[header].tolist() == list(cells)
    assert said in messages(dataset, "warning")[0]


def test_the_users_word_gives_a_bare_flow_its_unit():
    text = "Mix,Va,Flow\nM1,4,12\nM2,5,16"
    choices = Choices().corrected(read(text).sources[0].signature, "Flow", "Flow (0.25 mm)")
    assert read(text, choices=choices).table["flow_mm"].tolist() == [3, 4]


def test_one_impossible_result_is_an_error_and_a_remark_spares_its_row():
    dataset = read("Mix,Va,Stability (kN),SIP\nM1,4,108,12000\nM2,5,10.2,>20000\nM3,6,9.7,9000")
    assert dataset.usable.tolist() == [False, True, True] and ">20000" in messages(dataset, "warning")[0]


def test_a_tensile_strength_ratio_may_be_a_ratio():
    assert read("Mix,Va,TSR\nM1,4,0.85\nM2,5,1.02").table["tsr_pct"].tolist() == pytest.approx([85, 102])


def test_a_raw_curve_keeps_its_negative_and_repeated_readings():
    ruts = [0, -1.1, -1.8, -1.8, -2.6, -3.1, -3.5]
    dataset = read(pd.DataFrame({"Passes": range(0, 7000, 1000), "Rut depth (mm)": ruts}))
    assert dataset.table["rut_depth_mm"].tolist() == ruts and dataset.usable.all()


def test_a_series_of_binder_contents_is_not_a_recipe_that_changes():
    assert not messages(read("Mix,Pb,Va\nM1,4.5,5.6\nM1,5.0,4.3\nM1,5.5,3.1"), "warning")
