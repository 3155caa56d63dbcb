"""Sheets with stray lines, odd order or unusual keys. Each expected value is one that is typed in the file."""

import pytest

from engine.data.choices import AmbiguityError, Choices
from engine.data.user_layout import make_layout
from engine.output.text.statements import screening_text
from engine.reading.cells import read_sheets
from engine.reading.retyping import retyping
from engine.screening.unread import suggested_headers
from tests.reading import forms
from tests.tables import messages, read

SWEEP = [["Mix", "Temp (C)", "Freq (Hz)", "E* (MPa)"], ["A", 4, 10, 15000], ["A", 21, 10, 7000], ["B", 21, 10, 6000]]
LETTERED = "Temp (C),Freq (Hz),A (MPa),B (MPa),C (MPa),D (MPa),E (MPa)\n21,10,7000,7100,7200,7300,7400"


def answered(content, option):
    with pytest.raises(AmbiguityError) as asked:
        read(content)
    return read(content, choices=Choices().answered(asked.value, option))


@pytest.mark.parametrize(
    "content",
    [
        "Mix,Va,VMA\nA,４．０,１４\nB,5,15\nＡｖｅｒａｇｅ,4.5,14.5",
        "Mix,Va (%),VMA\nunits,%,-\nA,4,14\nB,5,15",
        "Mix,Va,VMA\n,-,-\nA,4,14\nB,5,15",
        "Mix,Va,VMA\nA,4,14\nB,5,15\nTotals,9,29",
        "Mix,Va,VMA\nA,4,14\nB,5,15\nAverage of all mixes,4.5,14.5",
        "Mix,Va,VMA\nA,4,14\nB,5,15\n,9,29",
        "Property,A,B,Remarks\nVa,4,5,checked\nVMA,14,15,checked",
    ],
)
def test_only_the_records_are_read(content):
    dataset = read(content)
    assert dataset.table[["mix_id", "va_pct", "vma_pct"]].values.tolist() == [["A", 4, 14], ["B", 5, 15]]
    assert dataset.usable.all()


def test_a_last_row_with_no_name_that_may_be_the_mean_is_asked_about():
    assert len(answered("Mix,Va,VMA\nA,4,14\nB,5,15\n,4.5,14.5", "Summaries or limits, to be skipped").table) == 2


def test_a_units_row_that_contradicts_its_header_is_asked_about():
    dataset = answered("Temp (C),Freq (Hz),E* (MPa)\n,Hz,GPa\n21,10,7", "|E*| (GPa)")
    assert dataset.table["e_star_mpa"].tolist() == [7000]


def test_sieves_may_stand_to_the_right_of_their_values():
    table = read("A,B,Sieve (mm)\n100,100,19\n78,80,9.5\n52,55,4.75").table
    assert table[["mix_id", "passing_9.5"]].values.tolist() == [["A", 78], ["B", 80]]


@pytest.mark.parametrize(
    "grid",
    [
        "{}: dynamic modulus (MPa),,,checked\nTemp (C),10 Hz,1 Hz,checked\n4,{},11000,checked\n21,7000,4000,\n",
        ",,{}: dynamic modulus (MPa)\n1 Hz,10 Hz,Temp (C)\n11000,{},4\n4000,7000,21\n",
    ],
)
def test_a_grid_keeps_its_name_beside_remarks_or_in_reverse(grid):
    table = read(grid.format("North", 15000) + "\n" + grid.format("South", 14000)).table
    assert table.groupby("mix_id")["e_star_mpa"].max().to_dict() == {"North": 15000, "South": 14000}


def test_letters_with_a_unit_are_mixes():
    for dataset in (read(f"Dynamic modulus\n{LETTERED}"), answered(LETTERED, "|E*| (MPa)")):
        assert dataset.table["mix_id"].tolist() == list("ABCDE") and dataset.table["e_star_mpa"][4] == 7400


def test_an_empty_sheet_is_not_an_unread_one():
    assert "Not read" not in screening_text(read(forms.xlsx(SWEEP, [])))
    assert "Not read: 1 sheet" in screening_text(read(forms.xlsx(SWEEP, [], [["Notes"]])))


def test_what_cannot_be_seen_in_an_xls_file_is_said():
    assert any("hidden rows" in note for note in messages(read(forms.xls(SWEEP)), "note"))


@pytest.mark.parametrize(("option", "usable"), [("Only Sheet2", 2), ("All, with each row once", 3)])
def test_sheets_that_repeat_moduli_are_asked_about(option, usable):
    assert answered(forms.xlsx(SWEEP, SWEEP[:3]), option).usable.sum() == usable


def test_a_layout_can_keep_mixes_that_are_named_as_summaries_are():
    choices = Choices(layouts={"lab.csv": make_layout({"cells": "A1:B", "every_row": True})})
    assert read("Mix,Va\nND,4\nSD,5\nTotal,6", choices=choices).table["mix_id"].tolist() == ["ND", "SD", "Total"]


@pytest.mark.parametrize(
    ("rows", "voids"),
    [
        ("C,1,3\n,2,3.5\nA,1,4\n,2,41\nB,1,5\n,2,5.5", [3, 3.5, 4, 4.1, 5, 5.5]),  # it follows its row
        ("B,1,5\n,2,41\nA,1,4\n,2,4.2", [5, 41, 4, 4.2]),  # another mix has the same slip in its place
    ],
)
def test_a_correction_stays_with_its_own_row_when_rows_move(rows, voids):
    (sheet,), _ = read_sheets(b"Mix,Specimen,Va\nA,1,4\n,2,41\nB,1,5\n,2,5.5")
    choices = Choices().with_retyped(retyping("lab.csv", sheet, "C3", "4.1"))
    assert read(f"Mix,Specimen,Va\n{rows}", choices=choices).table["va_pct"].tolist() == voids


def test_a_suggestion_offers_the_headers_that_would_confirm_it():
    offered = suggested_headers(read("Mix,VMA,Air Viods,Stability,Temprature (F)\nM1,14,4,10,70\nM2,15,5,11,70"))
    assert offered["Air Viods"] == ["Air voids (%)"] and offered["Temprature (F)"] == ["Temperature (°F)"]
    assert {"Stability (kN)", "Stability (lbf)"} <= set(offered["Stability"])
