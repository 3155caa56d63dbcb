import io
import re
import zipfile
from dataclasses import replace

import pandas as pd
import pytest

from engine import __version__
from engine.output.reports.printed_tables import printed_parts
from engine.project import reporting
from engine.project.state import View
from engine.reading.cells import read_sheets


@pytest.fixture
def work(filled):
    return filled


def each_report(work, system):
    work = replace(work, view=View(system=system))
    return [
        reporting.of_design(work, work.designs, work.designs, "Design 1"),
        reporting.of_estimate(work),
        reporting.of_comparison(work, work.trained),
        *(reporting.of_test(work, work, each) for each in work.curves().tested.values()),
    ]


@pytest.mark.parametrize("system", ["SI", "US"])
def test_every_report_names_its_version_says_it_is_simulated_and_keeps_text_as_text(work, system):
    for report in each_report(work, system):
        body = report.html("![](x) <i>").decode().rpartition("</head>")[2]
        assert __version__ in body and "rests on simulated data" in body and "<i>" not in body and "<b>" not in body
        assert not re.search(r"(?<![\w.])-0(\.0+)?(?![\d.])", re.sub(r"<script>.*?</script>", "", body))
        archive = zipfile.ZipFile(io.BytesIO(report.workbook("=1+1")))
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_a_designs_workbook_holds_real_numbers_under_their_units(work):
    sheets = {each.name: each.cells for each in read_sheets(each_report(work, "US")[0].workbook("Ours"))[0]}
    formula = dict(sheets["Proposed blend"].to_numpy())
    assert formula["Predicted |E*| (ksi)"] == pytest.approx(work.designs.table["predicted_mpa"][0] / 6.894757, rel=5e-3)
    assert sum(sheets["Batch sheet"][2][1:]) == pytest.approx(4800, abs=0.5)


def test_a_comparisons_report_lists_what_was_left_out(work):
    assert b"Left out: A slip (1 row). Cracked." in each_report(work, "SI")[2].html("Ours")


def test_a_wide_table_is_printed_in_parts_that_lose_no_column():
    names = [f"Northern Ridge Quarry washed chips, bin {number}" for number in range(16)]
    parts = printed_parts(pd.DataFrame(1234.5, ["4.75 mm", "Pan"], names))
    assert len(parts) > 1 and all(part.rows[1][0].text == "Pan" for part in parts)
    assert [cell.text for part in parts for cell in part.header[1:]] == names


def test_a_table_prints_a_quantity_as_a_sentence_does():
    (part,) = printed_parts(pd.DataFrame({"Gsb": [2.65, 2.7], "|E*| (ksi)": [1230.0, 33.1], "Margin": [-0.0, 1.5]}))
    assert [[cell.text for cell in row] for row in part.rows] == [["2.650", "1,230", "0.0"], ["2.700", "33.1", "1.5"]]
