from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.asphalt.binders.binder import NamedBinder
from engine.asphalt.specifications.checks import check
from engine.design.search.goals import design
from engine.errors import InputError
from engine.output.spreadsheets import csv_bytes
from engine.output.text.design_statements import designs_text
from engine.output.text.statements import screening_text
from engine.project import Project, reporting
from engine.project.changes import as_judged_now, changes_since
from engine.project.commands import briefing, data, designs, handing_over, library, models, what_if
from engine.project.grids.grading import GRADING
from engine.project.grids.grid import Edits, edit, typed_number
from engine.project.grids.limits import LimitGrid
from engine.project.grids.readings import READINGS, add_readings
from engine.project.grids.stockpiles import STOCKPILES
from engine.project.uploads import read_upload
from sample_data.simulate import simulate
from tests.project.filled import stored
from tests.tables import read


def type_in(work, grid, row, system="SI", **cells):
    return edit(work, grid, system, Edits({row: cells}))


def tightened(work):
    """With a minimum VMA that no design reaches."""
    grid = LimitGrid(work.specification_id, 12.5)
    row = next(key for key, cells in grid.rows(work).items() if cells["on"] == "vma_pct")
    return type_in(work, grid, row, low="18")


def sweep(temperature_c, moduli):
    return pd.DataFrame({"temperature_c": temperature_c, "frequency_hz": [10.0, 1.0], "e_star_mpa": moduli})


@pytest.fixture
def with_trial(filled):
    blend = filled.hand_blend
    trial = {"shares": blend.shares, "pb_pct": blend.pb_pct, "binder_grade": blend.grade, "va_pct": 4.5, "vma_pct": 15}
    return briefing.ask(filled, "trial", trial)


def test_nothing_is_out_of_date_until_something_changes_and_a_new_name_is_no_change(filled):
    work = type_in(filled, STOCKPILES, "example-8", name="Millings")
    for item in filled.library.values():
        work = library.rename(work, item.id, f"Renamed {item.id}")
    for result in (work.designs, work.trained, *work.pins, work.scenario, *work.library.values()):
        assert changes_since(work, result) == []
    assert "share_Millings" in work.designs.table and work.designs.brief.standard.name.startswith("Renamed")
    assert (
        work.scenario.asphalt.name.endswith("(simulated)") and work.items("model")[0].value.source == work.dataset.name
    )


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (tightened, "the specification"),
        (lambda work: type_in(work, STOCKPILES, "example-8", cost_per_tonne="9"), "the stockpiles"),
        (lambda work: briefing.change_target(work, 0, "min_mpa", 3500), "the targets"),
        (lambda work: briefing.ask(work, "esals_million", 30), "the traffic"),
        (lambda work: briefing.ask_of_grade(work, "costs", "PG 64-22", 700), "the binders"),
        (lambda work: briefing.ask(work, "designs", 3), "the search's settings"),
        (lambda work: models.use_kept(work, "hirsch"), "the model"),
        (lambda work: add_readings(work, sweep(30.0, [4000, 2000]), False), "the test results in What-if"),
    ],
)
def test_designs_name_what_has_changed_wherever_they_are_shown(filled, change, said):
    work = change(filled)
    assert changes_since(work, work.designs) == changes_since(work, work.items("designs")[0]) == [said]
    report = reporting.of_design(work, work.designs, work.designs, "Design 1")
    assert f"Changed since this design was found: {said}." == report.out_of_date.removeprefix("Out of date. ")


def test_a_tightened_specification_fails_kept_designs_and_opening_them_leaves_it_tight(filled):
    work = briefing.change_target(tightened(filled), 0, "min_mpa", 3500)
    (kept,) = work.items("designs")
    assert "2 would fail <b>Agency</b> as it now stands" in designs_text(as_judged_now(work, kept.value), "SI")
    page = reporting.of_design(work, kept.value, kept.value, "Design 1").html("Ours").decode()
    assert "limits as assumed: VMA" in page and "Meets every rule" not in page and "Out of date" in page
    assert designs.open_kept(work, kept.id).brief == work.brief
    asked_again = briefing.ask_again(work, kept.value.brief)
    assert changes_since(asked_again, kept) == ["the specification"]
    assert briefing.open_brief(work, kept.value.brief).item(work.specification_id).value == work.specification


def test_a_model_a_pin_and_a_mix_say_what_has_changed(filled):
    work = data.bring_back(filled, "data", filled.dataset, filled.dataset.exclusions[0])
    assert changes_since(work, work.items("model")[0]) == ["its data"]
    assert changes_since(work, work.trained) == ["the data"]
    work = what_if.use_binder(work, NamedBinder("New", 10.5, -3.5, source="a test"), "Simulated binder", replacing=True)
    assert changes_since(work, work.items("mix")[0]) == ["its binder"] and not changes_since(work, work.scenario)
    assert changes_since(models.use_kept(work, "hirsch"), work.pins[0]) == ["the model", "its binder"]


def test_a_trial_batch_outlives_a_rename_a_free_gradation_and_a_new_file(with_trial):
    work = type_in(with_trial, STOCKPILES, "example-8", name="Millings")
    assert work.brief.trial.shares["Millings"] == with_trial.brief.trial.shares["RAP"]
    free = briefing.blend_stockpiles(work, False)
    assert free.brief.trial is None and stored(briefing.blend_stockpiles(free, True)) == stored(work)
    from_a_file = tuple(pile.model_copy(update={"id": ""}) for pile in reversed(work.stockpiles))
    assert briefing.set_stockpiles(work, from_a_file).brief.trial == work.brief.trial


def test_a_new_stockpile_is_kept_while_it_is_completed_cell_by_cell():
    work = type_in(Project(), STOCKPILES, "new", name="Grit")
    assert STOCKPILES.refusal(work) == "Grit needs its Gsb." and len(work.stockpiles) == 8
    work = type_in(work, STOCKPILES, "new", gsb="2,650", gse="2.7o")
    assert "2.7o, in row 9 under Gse, is not a number" in STOCKPILES.refusal(work)
    work = type_in(work, STOCKPILES, "new", "US", gse="2.7", cost_per_tonne="20", **{"passing 4.75": "100"})
    assert not STOCKPILES.refusal(work) and work.stockpiles[:8] == Project().stockpiles
    assert (work.stockpiles[8].gsb, work.stockpiles[8].cost_per_tonne) == pytest.approx((2.65, 20 / 0.90718474))


def test_clearing_a_cost_changes_nothing_else_and_the_brief_says_what_it_lacks():
    work = type_in(Project(), STOCKPILES, "example-1", cost_per_tonne="")
    assert work.request == Project().request and "the cheapest mix needs" in work.brief.fault
    with pytest.raises(InputError, match="the cheapest mix needs"):
        design(work.brief, work.model())


@pytest.mark.parametrize(
    ("text", "name", "meant"),
    [
        ("4,5", "va_pct", 4.5),
        ("2,650", "gsb", 2.65),
        ("7,290", "e_star_mpa", 7290),
        ("1.234", "g_star_kpa", 1.234),
        ("1,234", "g_star_kpa", np.nan),
        ("1,200", "cost_per_tonne", np.nan),
    ],
)
def test_a_typed_comma_is_read_only_where_it_can_mean_one_thing(text, name, meant):
    assert typed_number(text, name) == pytest.approx(meant, nan_ok=True)


def test_a_second_sweep_joins_the_first_and_readings_in_use_can_be_edited():
    work = type_in(Project(), READINGS, "1", e_star_mpa="7000")
    work = add_readings(what_if.slide(work, "va_pct", 6.0), sweep(37.8, [2500, 1100]), False)
    assert work.scenario.test.readings["e_star_mpa"].tolist() == [7000, 2500, 1100]
    assert work.scenario.test.mix.values["va_pct"] == 4
    work = type_in(work, READINGS, "1", "US", e_star_mpa="1000")
    assert work.scenario.test.readings["e_star_mpa"].tolist() == pytest.approx([6894.757, 2500, 1100])
    with pytest.raises(InputError, match="in use already"):
        add_readings(work, sweep(37.8, [2500, 1100]), False)


def test_readings_are_simulated_until_the_last_simulated_one_is_typed_over():
    work = what_if.move_test_here(
        what_if.slide(add_readings(Project(), sweep(21.1, [7000, 3600]), True), "va_pct", 6.0)
    )
    for grid, column, is_simulated in (
        (READINGS, "e_star_mpa", lambda now: now.what_if()[0].simulated),
        (GRADING, "g_star_kpa", lambda now: now.data_for("grading").simulated),
    ):
        for row, cells in grid.rows(work).items():
            assert is_simulated(work)
            work = type_in(work, grid, row, **{column: f"{cells[column] * 1.01:.2f}"})
        assert not is_simulated(work) and not grid.refusal(work)


def test_a_slip_in_a_typed_sieve_overwrites_no_other():
    slipped = what_if.type_in(Project(), "passing_0.075", 48.0)
    assert slipped.scenario == Project().scenario and "48% passes 0.075 mm" in what_if.formula_faults(slipped)[0]
    mended = what_if.type_in(slipped, "passing_0.075", 4.8)
    assert mended.scenario == Project().scenario.changed(**{"passing_0.075": 4.8}) and not mended.typed_formula


def test_a_coarse_gradation_can_be_typed_from_the_top_down():
    typed = {"passing_9.5": 60.0, "passing_4.75": 24.0, "passing_2.36": 20.0, "passing_1.18": 17.0}
    work = Project()
    for name, value in typed.items():
        work = what_if.type_in(work, name, value)
    assert work.scenario.values == Project().scenario.values | typed


def test_a_typed_vma_waits_for_the_binder_that_it_needs_and_never_moves_gsb():
    work = what_if.type_in(Project(), "vma_pct", 16.5)
    assert work.scenario == Project().scenario and "needs more binder" in what_if.formula_faults(work)[0]
    case = what_if.type_in(work, "pb_pct", 6.0).scenario.case
    assert case.matrix(["vma_pct", "pb_pct", "gsb"])[0] == pytest.approx([16.5, 6.0, 2.65])


def test_a_design_for_in_place_voids_still_passes_in_what_if(reference):
    work = briefing.change_target(briefing.ask(Project(), "designs", 1), 0, "va_pct", 7.0)
    found = design(work.brief, reference)
    mix = handing_over.open_design(work, found, "Design 1").scenario
    assert check(mix.case, work.brief.standard, 5)["passed"].all()
    assert reference.predict(mix.as_built.case).value[0] == pytest.approx(found.table["predicted_mpa"][0], rel=1e-4)


def test_a_tested_mix_is_trained_on_once_and_only_with_a_recipe_that_the_user_gave():
    sweeps = simulate(1)[["mix_id", "temperature_c", "frequency_hz", "e_star_mpa"]]
    work = what_if.slide(data.use(Project(), "tests", read(sweeps)), "pb_pct", 5.6)
    (tested,) = work.curves().tested.values()
    with pytest.raises(InputError, match=r"Give these: Binder grade, Passing 19 mm"):
        handing_over.add_to_training(work, tested, {"va_pct": 7.0}, None)
    recipe = dict(zip(handing_over.RECIPE_TO_LEARN_FROM, (100.0, 90.0, 60.0, 6.0, 7.0, 17.0), strict=True))
    with pytest.raises(InputError, match="was not added"):
        handing_over.add_to_training(work, tested, recipe | {"passing_0.075": 66.0}, "PG 70-22")
    work = handing_over.add_to_training(work, tested, recipe, "PG 70-22")
    assert work.dataset.table.iloc[0][["binder_grade", *recipe]].to_dict() == {"binder_grade": "PG 70-22"} | recipe
    with pytest.raises(InputError, match="in the training data already"):
        handing_over.add_to_training(work, replace(tested, name="Under another name"), recipe, "PG 70-22")


def test_a_corrected_file_under_a_new_name_keeps_what_was_left_out():
    table = simulate(3)
    work = data.use(Project(), "data", read(table).excluding("A sweep", "Noisy", np.arange(30, 36)))
    corrected = read_upload(work.dataset, [("lab 2.csv", csv_bytes(table[1:]))], False, work.dataset.choices)
    work = data.take_in(work, "data", corrected)
    assert len(work.items("data")) == 2 and list(work.dataset.exclusions[0].rows) == list(range(29, 35))
    work = models.keep_only(work, replace(work.model(), data_print=work.dataset.fingerprint))
    assert not changes_since(work, work.items("model")[0])
    doubled = table.assign(e_star_mpa=table["e_star_mpa"].mask(table.index < 5, 2 * table["e_star_mpa"]))
    work = data.take_in(work, "data", read(doubled))
    assert changes_since(work, work.items("model")[0]) == ["its data"]


def test_rows_left_out_while_more_files_are_read_stay_out():
    table = simulate(3)
    work = data.use(Project(), "data", read(table[:48]))
    arriving = read_upload(work.dataset, [("more.csv", csv_bytes(table[48:]))], True, work.dataset.choices)
    later = data.leave_out(work, "data", work.dataset, "A reading", "Noisy", np.array([7]))
    assert np.flatnonzero(~data.with_later_exclusions(later, work.dataset, arriving).usable).tolist() == [7]


def test_a_design_report_says_when_its_models_data_have_changed(filled):
    work = replace(filled, designs=replace(filled.designs, model=filled.items("model")[0].value))
    work = data.leave_out(work, "data", work.dataset, "A sweep", "Noisy", np.arange(6, 12))
    assert (
        "the model was trained: its data"
        in reporting.of_design(work, work.designs, work.designs, "Design 1").out_of_date
    )


def test_a_binder_that_is_deleted_and_made_again_reaches_the_brief_and_the_mix():
    work = what_if.use_binder(Project(), NamedBinder("", 11.0, -3.7, source="a test"), "Tank")
    work = library.delete(briefing.choose_grades(work, ["Tank"]), work.scenario.asphalt.id)
    work, _ = library.keep(work, "binder", "Tank", NamedBinder("", 9.7, -3.2, source="a test"))
    assert work.brief.binder.named("Tank").a == work.scenario.asphalt.a == 9.7


def test_a_waiting_vma_is_met_as_soon_as_a_slider_allows_it():
    work = what_if.slide(what_if.type_in(Project(), "vma_pct", 16.2), "pb_pct", 6.0)
    assert not work.typed_formula and work.scenario.case["vma_pct"][0] == pytest.approx(16.2)


def test_waiting_readings_do_not_follow_to_another_mix():
    work = type_in(Project(), READINGS, "0", e_star_mpa="72g0")
    assert READINGS.refusal(work) and not READINGS.refusal(what_if.open_mix(work, work.scenario.changed(pb_pct=6.0)))


def test_an_entry_never_lands_on_the_target_that_moved_into_its_place():
    work = briefing.remove_target(Project(), Project().request.targets[0])
    with pytest.raises(InputError, match="added or removed"):
        briefing.change_target(work, 0, "max_mpa", 20000, among=2)


def test_master_curves_keeps_its_tests_when_one_of_them_is_trained_on():
    work = Project()
    tested = next(iter(work.curves().tested.values()))
    added = handing_over.add_to_training(work, tested, {}, None)
    assert added.data_for("tests").fingerprint == work.data_for("tests").fingerprint
    assert added.dataset.name == "Tested mixes"
    assert "2 simulated mixes and 1 simulated binder" in screening_text(added.data_for("tests"))
