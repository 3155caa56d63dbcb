import io
import zipfile

import pandas as pd
import pytest

from engine.learning.prediction import predict_table
from engine.output.spreadsheets import csv_text, workbook_bytes
from engine.output.template import template
from tests.tables import frame, messages, read

NAMES = ["=1+1", "+x", "-2", "@SUM(A1)", "'quoted", "007", "<b>x</b>", "a,b", "Béton", "NA"]


def test_names_stay_text_in_a_csv_and_come_back_unchanged():
    table = frame(*({"mix_id": name} for name in NAMES))
    assert ",'=1+1\n" in csv_text(table)
    assert read(table).table["mix_id"].tolist() == NAMES


def test_names_stay_text_in_a_workbook():
    content = workbook_bytes({"Mixes": frame(*({"mix_id": name} for name in NAMES))})
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert read(content).table["mix_id"].tolist() == NAMES


def test_a_tidy_table_reads_back_as_it_was(campaign):
    pd.testing.assert_frame_equal(read(campaign.table).table, campaign.table, rtol=1e-9)


@pytest.mark.parametrize("system", ["SI", "US"])
def test_the_template_reads_cleanly_and_can_be_predicted(reference, system):
    dataset = read(template(system))
    assert not [message for severity in ("error", "warning", "note") for message in messages(dataset, severity)]
    assert dataset.table["temperature_c"].tolist() == pytest.approx([4.4, 21.1, 37.8], abs=0.05)
    assert predict_table(reference, dataset)[0]["region"].tolist() == ["inside"] * 3
