"""Layouts that the user sets, and cells that they retype. Expected values are those typed into each file here."""

import numpy as np
import pandas as pd
import pytest

from engine import api, documents
from engine.__main__ import main
from engine.data.addresses import address_of
from engine.data.choices import Choices
from engine.data.sources import column_letters
from engine.data.user_layout import load_layout, make_layout
from engine.errors import InputError
from engine.reading.cells import read_sheets
from engine.reading.files import read_files, read_paths
from engine.reading.marks import layout_like, marks_of
from engine.reading.recognising import with_expectations
from engine.reading.retyping import retyping

REPORT = b"""Gemisch,A,,
Dichte,2.65,,
Hohlraum,,4.1,4.6
Grad,Takt,links,rechts
4,10,15000,15500
20,10,7000,7200
40,10,1500,
"""
LAYOUT = {
    "name": "Bericht",
    "cells": "A4:D7",
    "columns": {"A": "Temperature (°C)", "B": "Frequency (Hz)", "C": "|E*| (MPa)", "D": "|E*| (MPa)"},
    "values": {"B1": "Mix", "B2": "Gsb", "C3:D3": "Air voids (%)"},
}
NCAT = {
    "cells": "A22:H33",
    "values": {
        "B13": "Mix",
        "B14": "Gsb",
        "B15": "Binder content (%)",
        "B16": "Gmm",
        "G14:G16": "Specimen",
        "H14:H16": "Air voids (%)",
        "S15:S17": "VMA (%)",
    },
}
TYPO = b"Mix,Air voids (%),VMA (%)\nA,4.0,14.5\nB,1O.8,19.0\nC,5.0,15.5\n"


def sheet_of(content):
    return read_sheets(content)[0][0]


def report_layout():
    return with_expectations(sheet_of(REPORT), make_layout(LAYOUT))


def read(content, layout):
    return read_files([("report.csv", content)], Choices(layouts={"report.csv": layout}))


def warnings_of(dataset):
    return " ".join(each.message for each in dataset.findings if each.severity == "warning")


def test_a_layout_reads_blocks_and_single_cells_under_headers_that_mean_nothing():
    table = read(REPORT, report_layout()).table
    assert table["e_star_mpa"].tolist() == [15000, 7000, 1500, 15500, 7200]
    assert table["va_pct"].tolist() == [4.1, 4.1, 4.1, 4.6, 4.6]
    assert table["specimen_id"].tolist() == ["1", "1", "1", "2", "2"]
    assert set(table["gsb"]) == {2.65} and set(table["mix_id"]) == {"A"}


def test_a_sideways_grid_takes_its_frequencies_from_its_headers():
    content = b"x,4,20\n10,15000,7000\n1,12000,4000\n"
    columns = {"1": "Temperature (°C)", "2": "|E*| (MPa)", "3": "|E*| (MPa)"}
    layout = make_layout({"cells": "A1:3", "sideways": True, "columns": columns, "values": {"A2:A3": "f (Hz)"}})
    rows = read(content, layout).table[["temperature_c", "frequency_hz", "e_star_mpa"]].to_numpy().tolist()
    assert rows == [[4, 10, 15000], [20, 10, 7000], [4, 1, 12000], [20, 1, 4000]]


def test_rows_below_the_range_are_warned_of():
    assert "Row 8 of report.csv holds numbers" in warnings_of(read(REPORT + b"40,1,600,650\n", report_layout()))


def test_a_finding_names_the_single_cell():
    dataset = read(REPORT.replace(b"2.65", b"2.6S"), report_layout())
    assert dataset.locate(dataset.errors[0])[0] == "cell B2"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cells": "D7:A4"}, "top left"),
        ({"cells": "everything"}, "neither a cell"),
        ({"cells": "K40:M50"}, "nothing to read"),
        ({"columns": {"A": "Tempratur"}}, "not a header"),
        ({"columns": {"C": "|E*| (MPa)", "D": "|E*| (ksi)"}}, "not in one unit"),
        ({"values": {"B3:D3": "Air voids (%)"}}, "each of the 2 blocks"),
        ({"values": {"B2": "Frequency (Hz)"}}, "other cells too"),
        ({"expects": {"A4": "Fahrenheit"}}, "A4 should hold “Fahrenheit”, and holds “Grad”"),
    ],
)
def test_a_layout_that_cannot_be_right_is_refused(change, reason):
    with pytest.raises(InputError, match=reason):
        read(REPORT, make_layout(LAYOUT | change))


def test_one_layout_reads_ncat_s_report(lab_data):
    """tidy.csv was made from the same workbook, apart from the product. It rounds moduli to 1 MPa."""
    workbook = lab_data / "ncat" / "master-curves.xlsx"
    layout = with_expectations(sheet_of(workbook.read_bytes()), make_layout(NCAT))
    dataset = read_paths([workbook], layout)
    expected = pd.read_csv(lab_data / "ncat" / "tidy.csv")
    keys = ["mix_id", "specimen_id", "temperature_c", "frequency_hz"]
    found, expected = (each.sort_values(keys, ignore_index=True) for each in (dataset.table, expected))
    assert found[keys].to_numpy().tolist() == expected[keys].to_numpy().tolist()
    assert dataset.usable.all()
    for name in expected.columns.difference(keys):
        np.testing.assert_allclose(found[name], expected[name], atol=0.51 if name == "e_star_mpa" else 0.0051)


def test_the_saved_file_serves_the_command_line_and_the_api(tmp_path, capsys):
    saved = tmp_path / "layout.toml"
    saved.write_bytes(documents.dump(report_layout()))
    assert load_layout(saved.read_bytes()) == report_layout()
    for folder, mix in (("one", b"A"), ("two", b"B")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "report.csv").write_bytes(REPORT.replace(b",A,", b"," + mix + b","))
    assert main(["screen", str(tmp_path / "*" / "*.csv"), "--layout", str(saved)]) == 0
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 11 and "two/report.csv was read with the layout “Bericht”" in printed.err
    assert len(api.read(tmp_path / "one", layout=LAYOUT).table) == 5


def test_namesakes_in_two_folders_are_two_mixes(tmp_path):
    for folder, modulus in (("base", 7000), ("surface", 6000)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "e.csv").write_text(f"Temp (C),Frequency (Hz),E* (MPa)\n20,10,{modulus}\n")
    assert read_paths([tmp_path / "**" / "*.csv"]).table["mix_id"].nunique() == 2


def test_a_write_that_fails_exits_2(tmp_path, capsys, monkeypatch):
    class FullDisk:
        def write(self, _):
            raise OSError(28, "No space left on device")

    (tmp_path / "mixes.csv").write_bytes(TYPO)
    monkeypatch.setattr("sys.stdout", FullDisk())
    assert main(["screen", str(tmp_path / "mixes.csv")]) == 2
    assert "could not be written: No space left on device" in capsys.readouterr().err


def retyped(content):
    correction = retyping("mixes.csv", sheet_of(TYPO), "B3", "10.8")
    return read_files([("mixes.csv", content)], Choices(retyped=(correction,)))


def test_a_retyped_cell_is_read_and_listed_and_the_file_is_kept():
    dataset = retyped(TYPO)
    assert dataset.table["va_pct"].tolist() == [4.0, 10.8, 5.0]
    assert dataset.files == (("mixes.csv", TYPO),)
    assert "In mixes.csv cell B3, “1O.8” was retyped as “10.8”." in [each.message for each in dataset.findings]


@pytest.mark.parametrize("changed", [TYPO.replace(b"1O.8", b"9.8"), TYPO.replace(b"B,", b"Z,"), TYPO[:37]])
def test_a_correction_never_lands_on_a_cell_or_row_that_has_changed(changed):
    dataset = retyped(changed)
    assert 10.8 not in dataset.table["va_pct"].tolist()
    assert "has changed since" in warnings_of(dataset)


@pytest.mark.parametrize("seed", range(20))
def test_a_layout_gives_back_the_table_wherever_it_stands_among_clutter(seed):
    random = np.random.default_rng(seed)
    row_count, block_count, top, left = random.integers(1, 5, 4).tolist()
    sideways = bool(random.integers(2))
    temperatures = np.arange(row_count) * 10
    moduli = random.integers(1000, 9000, (row_count, block_count))
    grid = random.integers(100, 999, (12, 12))
    grid[top : top + row_count, left : left + block_count + 1] = np.column_stack([temperatures, moduli])
    corners = [(top, left), (top + row_count - 1, left + block_count)]
    places = range(left, left + block_count + 1)
    keys = [str(place + 1) if sideways else column_letters(place) for place in places]
    layout = {
        "cells": ":".join(address_of(corner[::-1] if sideways else corner) for corner in corners),
        "header_rows": 0,
        "sideways": sideways,
        "columns": dict.fromkeys(keys, "|E*| (MPa)") | {keys[0]: "Temperature (°C)"},
    }
    content = pd.DataFrame(grid.T if sideways else grid).to_csv(index=False, header=False).encode()
    table = read(content, make_layout(layout)).table
    assert table["e_star_mpa"].tolist() == moduli.T.ravel().tolist()
    assert table["temperature_c"].tolist() == temperatures.tolist() * block_count


def test_a_guessed_sheet_is_marked():
    content = b"Tests,,,\nMix,Temperature,Frequency,E*\n,C,Hz,MPa\nA,20,10,7000\nA,4,10,15000\n"
    dataset = read_files([("tests.csv", content)])
    marks = marks_of(dataset, list(dataset.sources), sheet_of(content), (200, 52))
    marked = {address_of(cell): mark for cell, mark in marks.items()}
    expected = [None, "Header", "Header", "Unit", "Label", "Label", "Reading"]
    assert [marked.get(each) for each in ("A1", "A2", "D2", "D3", "A4", "B5", "D5")] == expected
    start = layout_like(dataset.sources[0], sheet_of(content))
    pd.testing.assert_frame_equal(read(content, start).table, dataset.table)


def test_a_layout_marks_nothing_outside_its_own_cells():
    dataset = read(REPORT, make_layout(LAYOUT | {"values": {"B2": "Gsb"}}))
    marks = marks_of(dataset, list(dataset.sources), sheet_of(REPORT), (200, 52))
    assert {address_of(cell) for cell in marks if cell[0] < 4} == {"B2", "A4", "B4", "C4", "D4"}


def test_one_more_block_beside_the_range_is_warned_of():
    content = b"Temp (C),f (Hz),E* (MPa),E* (MPa),E* (MPa)\n20,10,7000,7100,7200\n"
    assert "Column E of report.csv gives E* (MPa) too" in warnings_of(read(content, make_layout({"cells": "A1:D"})))


SPECIMENS = b"Specimen,Air voids (%),VMA (%)\n1,4.0,14.0\n2,5.0,15.0\nAverage,4.5,14.5\nS.D.,0.7,0.7\n"


@pytest.mark.parametrize("columns", [{}, {"A": "skip"}])
def test_summaries_within_the_range_are_skipped_with_a_warning(columns):
    dataset = read(SPECIMENS, make_layout({"cells": "A1:C", "columns": columns}))
    assert dataset.table["va_pct"].tolist() == [4.0, 5.0]
    assert "Row 4 is a summary or a limit (Average)" in warnings_of(dataset) and "(S.D.)" in warnings_of(dataset)


def test_summaries_are_skipped_sideways_too():
    content = b"Specimen,1,2,Average\nAir voids (%),4.0,5.0,4.5\n"
    dataset = read(content, make_layout({"cells": "A1:D2", "sideways": True}))
    assert dataset.table["va_pct"].tolist() == [4.0, 5.0]
    assert "Column D is a summary" in warnings_of(dataset)


def test_an_average_that_is_read_as_a_block_is_warned_of():
    content = b",,1,2,Average\nTemp (C),f (Hz),E* (MPa),E* (MPa),E* (MPa)\n20,10,7000,7200,7100\n"
    dataset = read(content, make_layout({"cells": "A1:E", "header_rows": 2}))
    assert "Column E is headed as a summary" in warnings_of(dataset)


def test_two_columns_of_names_do_not_double_the_records():
    with pytest.raises(InputError, match="A, B each give Mix"):
        read(b"Mix,Mix ID,Air voids (%)\nBase,17,4.0\nTop,18,5.0\n", make_layout({"cells": "A1:C"}))


def test_an_open_range_of_values_does_not_give_every_block_the_first():
    with pytest.raises(InputError, match="C3:3 needs its last cell"):
        make_layout(LAYOUT | {"values": {"C3:3": "Air voids (%)"}})


def test_one_block_s_empty_value_is_warned_of():
    dataset = read(REPORT.replace(b"4.1,4.6", b"4.1,"), report_layout())
    assert "D3 of report.csv should give Air voids (%), and is empty" in warnings_of(dataset)


def test_a_later_file_s_new_column_and_rows_after_a_gap_are_warned_of():
    content = b"Mix,Air voids (%),VMA (%)\nA,4.0,14.0\n,,\nB,5.0,15.0\n"
    warnings = warnings_of(read(content, make_layout({"cells": "A1:B2"})))
    assert "Row 4 of report.csv holds numbers" in warnings and "Column C of report.csv gives VMA (%)" in warnings


def test_a_layout_does_not_fit_a_file_in_another_unit():
    content = b"Temp (C),f (Hz),E*\n,,MPa\n,,first\n20,10,7000\n"
    layout = make_layout({"cells": "A1:C", "header_rows": 3, "columns": {"C": "|E*| (MPa)"}})
    layout = with_expectations(sheet_of(content), layout)
    for changed in (content.replace(b"MPa", b"ksi"), content.replace(b"(C)", b"(F)")):
        with pytest.raises(InputError, match="does not fit"):
            read(changed, layout)


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        (  # another row of the same mix
            b"Mix,Temp (C),f (Hz),E* (MPa)\nA,4,10,x\nA,20,10,x\nA,40,10,900\n",
            "D2",
            b"Mix,Temp (C),f (Hz),E* (MPa)\nA,20,10,x\nA,40,10,900\n",
        ),
        (  # another mix of a sideways table
            b"Mix,A,B,C\nAir voids (%),x,x,4\nVMA (%),14,15,16\n",
            "B2",
            b"Mix,B,A,C\nAir voids (%),x,x,4\nVMA (%),15,14,16\n",
        ),
        (b"Mix,Air voids (%),VMA (%)\nA,4,\nB,5,15\n", "C2", b"Mix,Air voids (%)\nA,4\nB,5\n"),  # a column is gone
    ],
)
def test_a_correction_never_lands_on_another_cell_with_the_same_text(before, address, after):
    choices = Choices(retyped=(retyping("a.csv", sheet_of(before), address, "12.5"),))
    assert (read_files([("a.csv", before)], choices).table == 12.5).any(axis=None)
    dataset = read_files([("a.csv", after)], choices)
    assert not (dataset.table == 12.5).any(axis=None)
    assert "has changed since" in warnings_of(dataset)


def test_a_correction_outlives_added_rows_and_other_values_on_its_row():
    assert retyped(TYPO.replace(b"19.0", b"19.5") + b"B,6.0,16.0\n").table.loc[1, "va_pct"] == 10.8


def test_a_meaning_for_a_column_outside_the_range_is_warned_of():
    dataset = read(TYPO, make_layout({"cells": "A1:C", "columns": {"Q": "Gsb"}}))
    assert "Column Q of report.csv should give Gsb" in warnings_of(dataset)


def test_a_record_that_is_taken_as_the_headers_is_warned_of():
    content = b"A,4,10,15000\nA,20,10,7000\n"
    fields = {
        "cells": "A1:D",
        "columns": {"A": "Mix", "B": "Temperature (°C)", "C": "Frequency (Hz)", "D": "|E*| (MPa)"},
    }
    assert "Row 1 of report.csv holds numbers, and was taken" in warnings_of(read(content, make_layout(fields)))
    assert "was taken" not in warnings_of(read(content, make_layout(fields | {"header_rows": 0})))
    assert "was taken" not in warnings_of(read(REPORT, report_layout()))
