from dataclasses import replace

import numpy as np
import pytest

from engine.reading.files import read_again, read_files
from tests.reading import forms
from tests.tables import messages

RESULTS = ("results.csv", b"Mix,Temp (C),Freq,E* (MPa)\nA,20,10,9000\nA,20,1,5000\nb,20,10,7000\nC,20,10,8000")
RECIPES = ("recipes.csv", b"Mix,Va,VMA,Binder ID\nB,5,16,Y\nA,4,15,X\nD,6,17,X")
BINDERS = ("binders.csv", b"Binder ID,Grade\nX,PG 64-22\nY,PG 70-22")


def test_results_recipes_and_binders_join_in_any_order_and_the_unmatched_are_listed():
    dataset = read_files([BINDERS, RESULTS, RECIPES])
    assert dataset.table["binder_grade"][:3].tolist() == ["PG 64-22", "PG 64-22", "PG 70-22"]
    warnings = " ".join(messages(dataset, "warning"))
    assert "Nothing in recipes.csv has this Mix: C." in warnings and "Only recipes.csv has this Mix: D." in warnings


def test_sheets_of_one_workbook_join_too():
    sheets = ([line.split(",") for line in content.decode().splitlines()] for _, content in (RESULTS, RECIPES))
    assert read_files([("lab.xlsx", forms.xlsx(*sheets))]).table["va_pct"][:3].tolist() == [4, 4, 5]


def test_a_fault_in_a_joined_file_is_named_by_its_own_cell():
    dataset = read_files([RESULTS, ("recipes.csv", RECIPES[1].replace(b"A,4,", b"A,44,"))])
    assert "recipes.csv cell B3" in messages(dataset, "error")[0] and dataset.usable[:3].tolist() == [0, 0, 1]


def test_a_specimens_own_voids_recompact_its_recipe():
    results = ("results.csv", b"Mix,Va,Temp (C),Freq,E* (MPa)\nA,7,20,10,9000")
    assert read_files([results, RECIPES]).table["vbe_pct"][0] == pytest.approx(11 * 93 / 96)


def test_new_data_append_with_repeats_caught_and_exclusions_kept():
    first = read_files([RESULTS]).excluding("Mix C", "Cracked", np.array([3]))
    more = ("more.csv", b"Mix,Temp (F),Freq,E* (GPa)\nA,68,10,9\nE,68,10,6")
    both = read_again(first, [RESULTS, more], first.choices)
    assert both.usable.tolist() == [True, True, True, False, False, True]
    assert both.restoring(next(each for each in both.exclusions if each.reason == "Cracked")).usable[3]
    assert {each.reason: each.is_automatic for each in both.exclusions} == {"Given twice": True, "Cracked": False}


def test_a_data_set_keeps_its_name_and_identity_when_read_again():
    first = replace(read_files([RESULTS]), title="Route 9", id="d1")
    again = read_again(first, [RESULTS, RECIPES], first.choices)
    assert (again.title, again.id) == ("Route 9", "d1")
