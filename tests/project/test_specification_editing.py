"""Editing a specification as its page does. 1,800 lbf is 8.0068 kN."""

from dataclasses import replace

import pytest

from engine.asphalt.specifications.specification import Limit, load_specification, m323, shipped_specification
from engine.documents import dump
from engine.errors import InputError
from engine.project import Project
from engine.project.commands import library, specifications
from engine.project.grids.grid import Edits, edit
from engine.project.grids.limits import CompactionGrid, LimitGrid, ToleranceGrid


@pytest.fixture
def work():
    return specifications.copy_specification(Project(), "", "Agency")


def in_us_units(work):
    return replace(work, view=replace(work.view, system="US"))


def pasted(work, grid, *rows):
    names = [column.name for column in grid.columns(work, work.system)]
    typed = {f"new {number}": dict(zip(names, row, strict=False)) for number, row in enumerate(rows)}
    return edit(work, grid, work.system, Edits(typed))


def test_a_shipped_key_is_the_specification_in_force():
    work = specifications.choose_specification(Project(), "morth")
    assert work.brief.standard is shipped_specification("morth")
    assert specifications.choose_specification(work, "m323").brief.standard is m323()
    reopened = specifications.open_specification(Project(), load_specification(dump(work.specification)))
    assert reopened.specification_id == "morth" and not reopened.library


def test_a_band_is_pasted_into_a_new_size_in_the_users_own_words(work):
    work = specifications.add_size(work, work.specification_id, 11.2)
    rows = [("Sieve", "Min", "Max"), ("16", "100"), ("11,2 mm", "90-100"), ("No. 200", "4,5", "9"), ("CT index", "70")]
    limits = pasted(work, LimitGrid(work.specification_id, 11.2), *rows).specification.limits(11.2, 5)
    assert limits[:4] == [
        Limit("passing_16", 100), Limit("passing_11.2", 90, 100), Limit("passing_0.075", 4.5, 9), Limit("ct_index", 70),
    ]  # fmt: skip
    assert Limit("tsr_pct", 80) in limits


def test_limits_are_typed_and_shown_in_the_chosen_units(work):
    grid = LimitGrid(work.specification_id, None)
    after = pasted(in_us_units(work), grid, ("Stability", "1800"))
    assert after.specification.rules[-1].low == pytest.approx(8.0068, abs=1e-4)
    assert after.specification.rules[:-1] == work.specification.rules
    assert grid.texts(replace(after, view=work.view), "SI").iloc[-1, :2].tolist() == ["Stability (kN)", "8.007"]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (("Stability", "1,800"), "could be 1800 or 1.800"), (("", "3"), "Say which sieve or quantity row"),
        (("TSR", "85"), "TSR is limited twice"), (("VMA", "15", "14"), "minimum of VMA is above its maximum"),
        (("Retained No. 4", "40"), "as % passing"),
    ],
)  # fmt: skip
def test_a_slip_is_kept_and_named_in_either_system(work, row, said):
    grid = LimitGrid(work.specification_id, None)
    after = pasted(work, grid, row)
    assert after.specification == work.specification
    assert said in grid.refusal(after) and said in grid.refusal(in_us_units(after))


def test_only_a_limit_that_is_typed_over_stops_being_unconfirmed():
    work = in_us_units(specifications.copy_specification(Project(), "morth", "Agency"))
    after = edit(work, LimitGrid(work.specification_id, None), "US", Edits({"4": {"low": "85"}}))
    assert [rule.unconfirmed for rule in after.specification.rules] == [True] * 4 + [False]


def test_gyrations_and_tolerances_are_edited_and_survive_the_file(work):
    gyrations = CompactionGrid(work.specification_id)
    assert "must rise" in gyrations.refusal(edit(work, gyrations, "SI", Edits({"2": {"ndes": "800"}})))
    work = edit(work, gyrations, "SI", Edits({"2": {"ndes": "80"}}))
    work = pasted(work, ToleranceGrid(work.specification_id), ("No. 8", "4"), ("Binder content", "0.3"))
    agency = load_specification(dump(work.specification))
    assert agency.compaction_at(5).ndes == 80 and agency.tolerances == {"passing_2.36": 4, "pb_pct": 0.3}


def test_the_last_size_stays_and_deleting_brings_back_m323(work):
    work = specifications.new_specification(work, m323().size(19), "One size")
    with pytest.raises(InputError, match="needs a size"):
        specifications.remove_size(work, work.specification_id, 19)
    assert library.delete(work, work.specification_id).brief.standard is m323()


def test_marshalls_limits_read_in_us_units_as_ms_2_prints_them():
    cells = LimitGrid("marshall", None).texts(in_us_units(Project()), "US")
    assert cells["low"].tolist()[:4] == ["750", "1200", "1800", "8"] and cells["high"].tolist()[3:6] == [
        "18",
        "16",
        "14",
    ]


def test_one_end_may_be_written_as_agencies_print_it(work):
    grid = LimitGrid(work.specification_id, 12.5)
    work = pasted(work, grid, ("CT index", "≥ 70"), ("Draindown", "0,3 max"), ("TSR", "Min. 80", "Max. 120"))
    assert not grid.refusal(work)
    assert [(rule.low, rule.high) for rule in grid.rules(work)[-3:]] == [(70, None), (None, 0.3), (80, 120)]
