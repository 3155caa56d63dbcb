"""A mix's cracking and rutting tests in the project."""

import math

import pandas as pd
import pytest

from engine.data.choices import AmbiguityError, Choices
from engine.errors import InputError
from engine.learning.strength import shipped_relation
from engine.project import Project
from engine.project.balancing import balance, performance_at
from engine.project.commands import laboratory, performance
from engine.project.grids.grid import Edits, edit
from engine.project.grids.performance import CURVES, INDICES, RESULTS
from engine.project.parts.laboratory import Batch, Specimen
from engine.project.storage import parts
from engine.reading.performance_files import read_tests
from tests.lab.performance.made_up import CT
from tests.lab.performance.test_window import SERIES
from tests.reading.test_raw_curves import CRACKING, RUTTING, text


def uploaded(work, table, name="results.csv", choices=None):
    return performance.take_in(work, read_tests([(name, text(table).encode())], choices or Choices()))


def typed(work, grid, rows, system="SI"):
    return edit(work, grid, system, Edits(rows))


def result(work, name, binder_pct):
    return next(each for each in balance(work).at(binder_pct) if each.name == name)


def test_the_example_has_a_window_and_one_bad_replicate():
    example = balance(Project())
    assert example.is_simulated and example.window.span().holds(example.mix.optimum.pb_pct)
    (stray,) = example.strays
    assert example.every_specimen["specimen_id"][stray.row] == "CT 5.8-3"  # the one that was made brittle
    without = performance.leave_one_out(Project(), stray.row, stray.name)
    assert not balance(without).strays
    assert result(without, "ct_index", 5.8).specimens == result(without, "its_kpa", 5.8).specimens == 3


def test_real_results_start_a_mix_of_their_own_and_are_not_added_twice():
    work = uploaded(Project(), SERIES.assign(Mix="Route 9"))
    assert (balance(work).mix.name, balance(work).is_simulated) == ("Route 9", False)
    assert balance(work).window.ends() == pytest.approx((5.18, 6.09), abs=0.005)
    with pytest.raises(InputError, match="here already"):
        uploaded(work, SERIES)


def test_a_file_of_several_mixes_asks_which():
    table = SERIES.assign(Mix=["A", "B"] * 4)
    with pytest.raises(AmbiguityError) as asked:
        uploaded(Project(), table)
    work = uploaded(Project(), table, choices=Choices().answered(asked.value, "B"))
    assert balance(work).specimens["ct_index"].tolist() == [52, 74, 112, 165]


def test_a_curve_waits_for_its_dimensions_and_takes_its_content_from_its_name():
    work = uploaded(Project(), CRACKING, "5.5% AC rep 1.csv")
    (waiting,) = balance(work).lacking_dimensions
    assert math.isnan(result(work, "ct_index", 5.5).value)
    work = performance.fill_in(work, [waiting.id], {"thickness_mm": 62, "diameter_mm": 150})
    assert result(work, "ct_index", 5.5).value == pytest.approx(CT)
    work = typed(work, CURVES, {waiting.id: {"diameter_mm": "4"}}, "US")
    assert result(work, "ct_index", 5.5).value == pytest.approx(CT * (150 / 101.6) ** 2)


def test_a_raw_rut_is_read_at_the_passes_asked_for():
    work = uploaded(Project(), RUTTING)
    assert result(work, "rut_depth_mm", None).is_met is False
    work = performance.set_limit(work, "passes", False, 10000)
    assert result(work, "rut_depth_mm", None).value == pytest.approx(4)
    assert performance_at(work, 5.0)[0].basis is None  # its binder content is not known


def test_another_index_narrows_the_window_and_survives_a_rename():
    work = uploaded(Project(), SERIES.assign(FI=[2, 2, 4, 4, 8, 8, 9, 9]))
    work = typed(work, INDICES, {"FI": {"index": "Flexibility index", "minimum": "6"}})
    assert balance(work).window.span()[::2] == (5.45, "Flexibility index")
    assert "own place" in INDICES.refusal(typed(work, INDICES, {"new": {"index": "CT index"}}))


def test_a_slip_in_the_grid_is_kept_and_not_used():
    work = typed(Project(), RESULTS, {"a": {"pb_pct": "5,5", "ct_index": "90"}})
    work = typed(work, RESULTS, {"a": {"rut_depth_mm": "125"}})
    assert "Rut depth is 125" in RESULTS.refusal(work)
    assert [(each.name, each.value) for each in performance_at(work, 5.5)] == [("ct_index", 90)]


def test_a_mix_without_tests_gives_the_formula_nothing():
    assert performance_at(laboratory.start_mix(Project()), 5.0) == []


def test_curves_and_choices_are_stored():
    stray = balance(Project()).strays[0]
    work = performance.leave_one_out(Project(), stray.row, stray.name)
    entry, contents = parts.encode("performance", work.performance)
    attachments = {digest: content[0] for digest, content in contents.items()}
    opened = Project(performance=parts.decode("performance", attachments[entry.digest], attachments))
    assert balance(opened).specimens.equals(balance(work).specimens)


def test_the_strength_anchors_the_mix_in_what_if():
    example = balance(Project())
    work = performance.anchor_on_strength(Project(), 5.3, example.strength_va_pct)
    model, mix = work.what_if()
    assert model.strength_kpa == pytest.approx(result(work, "its_kpa", 5.3).value)
    assert mix.test.strength_va_pct == pytest.approx(7, abs=0.2)
    assert mix.case["vma_pct"][0] == pytest.approx(example.mix.at(5.3).get("vma_pct"))
    assert "simulated" in mix.name
    assert model.surprise == 1


@pytest.mark.parametrize(("strength_kpa", "warns"), [(150, True), (800, False), (2000, False), (4000, True)])
def test_only_an_unusual_strength_draws_a_warning(strength_kpa, warns):
    assert bool(shipped_relation().warnings(strength_kpa)) == warns


def test_results_in_the_binder_series_count_once_and_can_be_left_out():
    rows = SERIES.assign(va_pct=[5.7, 5.5, 4.3, 4.5, 3.2, 3.3, 2.3, 2.2]).to_dict("records")
    series = tuple(Specimen(f"id {number}", "", row) for number, row in enumerate(rows))
    work = laboratory.put_batch(laboratory.start_mix(Project()), Batch("blend", "Blend B", series=series))
    assert balance(work).window.ends() == pytest.approx((5.18, 6.09), abs=0.005)
    with pytest.raises(InputError, match="here already"):
        uploaded(work, SERIES)
    assert result(performance.leave_one_out(work, "id 0", "ct_index"), "ct_index", 4.7).value == 52


@pytest.mark.parametrize("header", ["Rut depth at 15,000 passes (mm)", "Hamburg rut @ 15k passes"])
def test_a_header_may_hold_the_passes(header):
    work = uploaded(Project(), pd.DataFrame({"Binder (%)": [5.4, 5.4], header: [13.0, 14.0]}))
    rut = result(work, "rut_depth_mm", 5.4)
    assert (rut.value, rut.passes, rut.is_met) == (13.5, 15000, False)
