"""Tables that reach the engine without being files."""

import warnings

import numpy as np
import pandas as pd
import pytest

from engine import api
from engine.data.dataset import NamedTable
from engine.errors import InputError
from engine.lab.master_curves.fitting import fit_curves
from engine.output.reports import contents
from engine.project import Project
from engine.project.commands import data
from engine.project.storage.forms.data import DATASET
from engine.project.uploads import read_upload, remove_table
from engine.reading.files import read_again, read_files, read_table
from engine.reading.samples import simulated_campaign
from tests.tables import frame, messages

FILE = ("lab.csv", b"Mix,Temp (C),Freq (Hz),E* (MPa)\nA,4,10,15000\nA,21,10,8000\n")
MORE = ("more.csv", b"Mix,Temp (C),Freq (Hz),E* (MPa)\nC,4,10,14000\nC,21,10,7000\n")
TESTED = NamedTable(
    "B (tested)",
    pd.DataFrame({"mix_id": "B", "temperature_c": [4.0, 21.0], "frequency_hz": 10.0, "e_star_mpa": [16000.0, 9000.0]}),
)


def test_predictions_keep_every_row_and_the_index():
    mixes = frame({"mix_id": "A"}, {"mix_id": "Mean"}, {"mix_id": "Total"}).reindex([0, 9, 1, 2])
    mixes.index = pd.Index(["x", "blank", "y", "y"], name="lot")
    with pytest.warns(api.DataWarning):
        predicted = api.predict(mixes)
    pd.testing.assert_index_equal(predicted.index, mixes.index)
    assert predicted["mix_id"].dropna().tolist() == ["A", "Mean", "Total"]
    assert predicted["predicted_mpa"].notna().tolist() == [True, False, True, True]
    assert predicted.loc["blank"].isna().all()


def test_fitted_moduli_line_up_with_the_table():
    table = simulated_campaign().table
    readings = table[table["mix_id"] == table["mix_id"][0]].iloc[::-1]
    fitted = api.master_curves(readings)
    pd.testing.assert_series_equal(fitted["e_star_mpa"], readings["e_star_mpa"], check_exact=True)
    assert fitted["fitted_mpa"].notna().all()


def test_headers_give_units_and_the_table_is_screened():
    table = pd.DataFrame({"Mix": [None, 7, 8], "Temp (°F)": [None, 212, "32"], "Air voids (%)": [None, np.inf, 44]})
    dataset = read_table("Lab", table)
    assert dataset.table["temperature_c"][1:].tolist() == pytest.approx([100, 0])  # water boils and freezes
    assert dataset.table["mix_id"][1:].tolist() == ["7", "8"]
    unreadable, impossible = messages(dataset, "error")
    assert "cell C3" in unreadable and "not a number" in unreadable
    assert "cell C4" in impossible and "must be from" in impossible


def test_nullable_and_categorical_columns_read_as_plain_ones():
    plain = frame({"mix_id": "A", "simulated": True}, {"mix_id": "B", "simulated": False, "va_pct": None})
    typed = plain.convert_dtypes().astype({"mix_id": "category"})
    pd.testing.assert_frame_equal(read_table("Lab", typed).table, read_table("Lab", plain).table)
    assert read_table("Lab", typed).simulated


@pytest.mark.parametrize("table", [pd.DataFrame(), frame().head(0), pd.DataFrame({"va_pct": [np.nan]})])
def test_a_table_with_no_values_is_refused(table):
    with pytest.raises(InputError, match="no values"):
        api.predict(table)


def test_a_table_and_its_exclusions_outlast_saving_and_another_file():
    first = read_files([FILE], tables=[TESTED]).excluding("B when warm", "Cracked", np.array([3]))
    attachments = {}
    reopened = DATASET.read(DATASET.write(first, attachments), attachments)
    extended = read_upload(reopened, [MORE], True, reopened.choices)
    assert extended.given_names == ["lab.csv", "more.csv", "B (tested)"]
    assert extended.table["e_star_mpa"][~extended.usable].tolist() == [9000]


def test_either_the_file_or_the_table_can_be_removed():
    both = read_files([FILE], tables=[TESTED])
    assert set(read_again(both, [], both.choices).table["mix_id"]) == {"B"}
    assert set(read_upload(both, [FILE], False, both.choices).table["mix_id"]) == {"A"}
    project = remove_table(data.use(Project(), "data", both), "data", TESTED.name)
    assert set(project.dataset.table["mix_id"]) == {"A"}
    assert len(project.items("data")) == 1


def test_an_example_is_not_mistaken_for_its_copy_that_a_table_extends():
    example = read_files([FILE])
    extended = data.use(Project(), "data", read_files([FILE], tables=[TESTED]))
    project = data.use_sample(extended, example)
    assert project.dataset.given_names == ["lab.csv"]
    assert len(data.use_sample(project, example).items("data")) == 2


def test_a_report_names_the_tables_beside_the_files():
    dataset = read_files(simulated_campaign().files, tables=[TESTED])
    curves = fit_curves(dataset, Project().fitting)
    report = contents.of_test(next(iter(curves.tested.values())), curves, dataset, "SI")
    assert b"Files: simulated_campaign.csv, B (tested)." in report.html("Ours")


def test_names_in_the_index_keep_mixes_apart():
    table = simulated_campaign().table.head(48)[["mix_id", "temperature_c", "frequency_hz", "e_star_mpa"]]
    indexed = api.master_curves(table.set_index("mix_id"))
    assert indexed["fitted_mpa"].tolist() == api.master_curves(table)["fitted_mpa"].tolist()
    assert indexed.index.tolist() == table["mix_id"].tolist() and "mix_id" not in indexed


def test_columns_that_are_carried_along_come_back_as_they_were():
    own = {"lims": [20240101123456789, 20240101123456790], "ok": [True, False], "day": pd.to_datetime(["2024"] * 2)}
    table = frame({}, {"va_pct": 6.0}).assign(**own)
    pd.testing.assert_frame_equal(api.predict(table)[list(own)], table[list(own)])


def test_a_nameless_row_that_borrows_a_recipe_is_warned_of():
    named = frame({"mix_id": "A"}, {"mix_id": "B", "va_pct": 6.0})
    table = pd.concat([named, pd.DataFrame([{"temperature_c": 20.0, "frequency_hz": 10.0}])])
    with pytest.warns(api.DataWarning, match="take that of the mix above"):
        api.predict(table)


def test_a_blank_row_is_not_checked_as_a_mix():
    table = frame({"mix_id": "A"}, {"mix_id": "B", "va_pct": 6.0}).reindex([0, 9, 1])
    with warnings.catch_warnings(action="ignore", category=api.DataWarning):
        assert set(api.check(table, 5)["mix_id"]) == {"A", "B"}
