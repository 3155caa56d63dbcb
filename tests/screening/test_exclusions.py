"""Expected values are the moduli of the small files written here, each of which names one reading."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.data.choices import Choices
from engine.reading.files import read_again, read_files
from engine.screening.exclusions import carry_exclusions, is_revision
from tests.reading import forms

HEADER = "Mix,Temp (C),Freq,E* (MPa)"
ROWS = ["A,20,10,9000", "A,20,1,5000", "B,20,10,7000", "B,20,1,4000"]
REPLICATES = ["A,20,10,9000", "A,20,10,9100", "A,20,10,9200"]


def file(rows, name="lab.csv", header=HEADER):
    return name, "\n".join([header, *rows]).encode()


FIRST, OVERLAPPING = file(ROWS), file([*ROWS, "C,20,10,8000"], "more.csv")


def leaving_out(files, *rows, reason="Cracked"):
    return read_files(files).excluding("Specimen 2", reason, np.array(rows))


def again(dataset, *files):
    return read_again(dataset, files, dataset.choices)


def in_use(dataset):
    return sorted(dataset.table["e_star_mpa"][dataset.usable].dropna())


def left_out(dataset):
    return sorted(dataset.table["e_star_mpa"][~dataset.usable])


def losses(dataset):
    return [(each.severity, each.message) for each in dataset.findings if each.kind == "Left out"]


def test_repeats_come_into_use_when_the_file_that_they_repeat_is_removed():
    alone = again(read_files([FIRST, OVERLAPPING]), OVERLAPPING)
    assert alone.usable.all() and not alone.exclusions and not losses(alone)


def test_restored_repeats_stay_in_use_and_new_repeats_do_not():
    both = read_files([FIRST, OVERLAPPING])
    restored = both.restoring(both.exclusions[0])
    assert not again(restored, FIRST, OVERLAPPING).exclusions
    assert not again(restored, OVERLAPPING, FIRST).exclusions
    three = again(restored, FIRST, OVERLAPPING, file(ROWS[:1], "third.csv"))
    assert [(each.what, each.rows.tolist()) for each in three.exclusions] == [("third.csv row 2", [9])]


def test_the_users_exclusion_is_kept_whatever_reason_they_typed():
    both = again(leaving_out([FIRST], 1, reason="Given twice"), FIRST, OVERLAPPING)
    assert in_use(both) == [4000, 7000, 8000, 9000]


@pytest.mark.parametrize("files", [[FIRST], [OVERLAPPING], [OVERLAPPING, FIRST]])
@pytest.mark.parametrize("start", [[FIRST], [FIRST, OVERLAPPING]])
def test_a_reading_stays_out_whichever_file_gives_it(start, files):
    after = again(leaving_out(start, 1), *files)
    assert [modulus for modulus in in_use(after) if modulus != 8000] == [4000, 7000, 9000] and not losses(after)


def test_leaving_out_a_copy_does_not_leave_out_its_original():
    assert again(leaving_out([FIRST, OVERLAPPING], 5), FIRST).usable.all()


def test_of_two_equal_rows_the_same_one_stays_out_in_the_other_file():
    first, second = file([*ROWS, ROWS[0]]), file([*ROWS, ROWS[0], "C,20,10,8000"], "more.csv")
    assert np.flatnonzero(~again(leaving_out([first, second], 4), second).usable).tolist() == [4]


def test_exclusions_follow_a_rename_and_a_column_correction():
    before = leaving_out([FIRST], 1)
    choices = before.choices.renamed("A", "B").corrected(before.sources[0].signature, "Temp (C)", "")
    after = read_again(before, [("renamed.csv", FIRST[1])], choices)
    assert "temperature_c" not in after.table and left_out(after) == [5000]


def test_exclusions_stay_on_their_own_sheet():
    sheets = ([line.split(",") for line in (HEADER, *rows)] for rows in (ROWS, ["A,20,10,9300", "A,20,1,5300"]))
    book = ("lab.xlsx", forms.xlsx(*sheets))
    before = leaving_out([book], 1)
    first, second = (read_again(before, [book], Choices((name,))) for name in before.sheet_names)
    assert left_out(first) == [5000] and left_out(second) == []


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["C,20,10,8000", *ROWS], [5000]),
        (ROWS[1:], [5000]),
        (ROWS[::-1], [5000]),
        (["B,20,1,4000", "A,20,1,5500", "A,20,10,9000"], [5500]),
    ],
    ids=["inserted", "removed", "reordered", "retyped"],
)
def test_exclusions_survive_a_corrected_file(rows, expected):
    after = again(leaving_out([FIRST], 1), file(rows))
    assert left_out(after) == expected and not losses(after)


@pytest.mark.parametrize(
    ("moduli", "expected"),
    [([9100, 9200], [9100]), ([9000, 9200], []), ([9000, 9150, 9200], [9150]), ([9150, 9200], [])],
    ids=["another removed", "itself removed", "retyped", "either of two"],
)
def test_an_exclusion_never_moves_to_another_unnamed_replicate(moduli, expected):
    after = again(leaving_out([file(REPLICATES)], 1), file([f"A,20,10,{modulus}" for modulus in moduli]))
    assert left_out(after) == expected


@given(st.lists(st.sampled_from([*REPLICATES, *ROWS[1:]]), min_size=2, unique=True), st.integers(0, 5))
def test_any_selection_in_any_order_leaves_out_the_same_reading_or_none(rows, excluded):
    before = leaving_out([file([*REPLICATES, *ROWS[1:]])], excluded)
    after = again(before, file(rows))
    assert left_out(after) == [modulus for modulus in after.table["e_star_mpa"] if modulus in left_out(before)]


def test_an_exclusion_does_not_move_to_a_replicate_in_the_file_that_remains():
    other = file(["A,20,10,9300", "A,20,1,5300"], "other.csv")
    after = again(leaving_out([FIRST, other], 1), other)
    assert after.usable.all() and not after.exclusions
    ((severity, message),) = losses(after)
    assert severity == "warning" and "“Specimen 2” (Cracked)" in message


def test_an_exclusion_that_loses_some_rows_says_so():
    after = again(leaving_out([FIRST], 0, 1), file(ROWS[1:]))
    ((severity, message),) = losses(after)
    assert left_out(after) == [5000] and severity == "note" and "1 of its 2 rows" in message


def test_unnamed_mixes_are_told_apart_by_their_materials():
    header = "Grade,Temp (C),Freq,E* (MPa)"
    before = leaving_out([file(["PG 64-22,20,10,9000", "PG 70-22,20,10,9900"], header=header)], 0)
    assert left_out(again(before, file(["PG 70-22,20,10,9950", "PG 64-22,20,10,9050"], header=header))) == [9050]


def test_a_fresh_upload_takes_the_exclusions_of_a_mix_that_had_been_renamed():
    before = read_files([FIRST], Choices().renamed("A", "Surface")).excluding("Sweep", "Cracked", np.array([1]))
    upload = read_files([file(ROWS[::-1], "corrected.csv")])
    assert is_revision(before, upload) and left_out(carry_exclusions(before, upload)) == [5000]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (ROWS, True),
        ([*ROWS[:3], "B,20,1,4400"], True),
        ([*ROWS, *(f"{mix},20,10,8000" for mix in "CDEFG")], True),
        ([row.replace("000", "100") for row in ROWS], False),
        ([ROWS[0], "C,20,10,8000", "C,20,1,3000"], False),
    ],
    ids=["same", "corrected", "extended", "tested again", "other mixes"],
)
def test_a_revision_is_mostly_the_same_readings(rows, expected):
    assert is_revision(read_files([FIRST]), read_files([file(rows, "new.csv")])) is expected
