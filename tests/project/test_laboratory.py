from dataclasses import replace

import pytest
from pytest import approx

from engine.design.plant import HandBlend
from engine.errors import InputError
from engine.output.text.vma_statements import advice_text
from engine.project import Project
from engine.project.commands import briefing, lab_results, lab_to_what_if, laboratory
from engine.project.followed import batches, open_mix
from engine.project.grids.batches import BatchGrid
from engine.project.grids.grid import Edits, edit
from engine.project.grids.specimens import MoistureGrid, SeriesGrid, TrialGrid
from engine.project.lab_mixes import changed_stockpiles, laboratory_of, mix_in_hand
from engine.project.storage.folder import Folder
from engine.project.storage.forms.laboratory import LABORATORY
from engine.project.submitting import formula_of
from engine.project.vma_advice import vma_advice
from engine.project.worked_batches import worked
from engine.reading.files import read_files, read_paths
from tests.lab.test_optimum import GYRATORY
from tests.project.test_released_files import placed

SHARES = {"example-2": 26, "example-3": 20, "example-4": 8, "example-5": 26, "example-8": 20}
TRIALS = TrialGrid("voids")
SERIES = SeriesGrid("gravities")


def typed(work, grid, *rows, system="SI"):
    """Into the grid's rows from the top, and then into new ones."""
    ids = [*grid.rows(work), *(f"{grid.name} {number}" for number in range(len(rows)))]
    return edit(work, grid, system, Edits(dict(zip(ids, rows, strict=False))))


def given(text):
    return read_files([("results.csv", text.encode())])


def first_batch(work):
    mix = mix_in_hand(work)
    return worked(work, mix, mix.batches[0])


@pytest.fixture
def sent():
    return laboratory.take_blends(Project(), {"Coarse": HandBlend(SHARES, 4.5, "PG 58-28")})


@pytest.fixture
def tested(sent):
    """R 35's worked example: 4.5% binder, 6.0% voids and a VMA of 14.2."""
    return typed(sent, TRIALS, {"va_pct": "6", "vma_pct": "14,2"})


def test_a_new_project_opens_on_the_simulated_example_and_stores_none_of_it():
    work = Project()
    mix = open_mix(work)
    assert mix.is_example and 4.8 < mix.optimum.pb_pct < 6.3 and not mix.design.estimated - {"sand_equivalent_pct"}
    assert [each.is_simulated for each in batches(work)] == [True] * 3
    assert not work.laboratory.mixes and first_batch(work).compared.failed == ["vma_pct"]


def test_blends_from_the_workbench_start_a_mix_and_later_ones_join_it(sent):
    assert [mix.name for mix in laboratory_of(sent).mixes] == ["12.5 mm mix"] and not open_mix(sent).is_example
    again = {
        "Coarse": HandBlend(SHARES, 4.5, "PG 58-28"),
        "Next": HandBlend(SHARES | {"example-4": 108}, 5, "PG 58-28"),
    }
    work = laboratory.take_blends(sent, again)
    assert [each.name for each in batches(work)] == ["Coarse", "Next"] and batches(work)[1].shares["example-8"] == 10
    other = laboratory.take_blends(briefing.ask(work, "nmas_mm", 9.5), again)
    assert len(laboratory_of(other).mixes) == 2


def test_a_batch_at_6_voids_fails_by_its_estimate(tested):
    (result,) = batches(tested)
    assert (result.vma_pct, result.design_vma_pct) == approx((14.2, 13.8))
    assert "vma_pct" in first_batch(tested).compared.failed
    assert open_mix(tested).pb_pct == approx(5.3) and "vma_pct" in open_mix(tested).design.estimated


def test_choosing_a_blend_lays_out_the_series_whose_results_give_the_optimum(tested):
    work = laboratory.choose_batch(tested, batches(tested)[0].id)
    assert [row["pb_pct"] for row in SERIES.rows(work).values()] == [4.8, 4.8, 5.3, 5.3, 5.8, 5.8, 6.3, 6.3]
    work = typed(work, SERIES, {}, {}, {"gmb": "2.375", "gmm": "2.5"}, {}, {"gmb": "2.406"})
    mix = open_mix(work)
    assert mix.optimum.pb_pct == approx(5.55, abs=0.01)  # 5.0% and 3.0% voids
    work = typed(work, MoistureGrid("strengths"), {"its_kpa": "130", "conditioned_its_kpa": "91"}, system="US")
    assert open_mix(work).design_checks.set_index("rule").loc["tsr_pct", ["value", "verdict"]].tolist() == [
        70,
        "failed",
    ]
    assert open_mix(laboratory.set_design_binder(work, 5.7)).design.get("va_pct") == approx(3.4, abs=0.05)
    assert LABORATORY.read(LABORATORY.write(work.laboratory, {}), {}) == work.laboratory


def test_the_trials_gmm_serves_a_series_that_has_none(sent):
    work = typed(sent, TrialGrid("gravities"), {"gmb": "2.35", "gmm": "2.5"})
    work = typed(work, SERIES, {"pb_pct": "4.5", "gmb": "2.375"}, {"pb_pct": "5", "gmb": "2.407"})
    assert open_mix(work).optimum.pb_pct == approx(4.75, abs=0.01)  # 5.0% and 3.0% voids


def test_a_moved_blend_joins_the_open_mix_once():
    start = batches(Project())[0]
    blend = HandBlend(start.shares | {"simulated-example-6": 0, "simulated-example-5": 18}, 5.2, "")
    work = laboratory.add_moved(laboratory.add_moved(Project(), start.id, blend), start.id, blend)
    assert [each.name for each in batches(work)[3:]] == ["Blend 1, moved"]
    assert mix_in_hand(work).batches[-1].grade == "PG 58-28"


def test_the_workbench_follows_the_batch_that_it_was_given_until_it_is_forgotten(tested):
    work = laboratory.set_shift(laboratory.give_to_workbench(tested, batches(tested)[0].id), 8)
    assert (work.brief.trial.vma_pct, work.brief.trial.shares["RAP"]) == (14.2, 20)
    work = typed(work, TRIALS, {"vma_pct": "15"})
    assert (work.brief.trial.vma_pct, work.brief.trial.max_shift_pct) == (15, 8) and len(batches(work)) == 1
    forgotten = laboratory.forget_trial(work)
    assert forgotten.brief.trial is None and batches(forgotten)[0].vma_pct == 15
    assert laboratory.delete_mix(work, open_mix(work).id).brief.trial is None
    assert edit(work, BatchGrid(), "SI", Edits({}, (batches(work)[0].id,))).brief.trial is None


def test_the_mixs_other_batches_go_to_the_workbench_as_they_are_tested(tested):
    work = laboratory.give_to_workbench(tested, batches(tested)[0].id)
    moved = HandBlend(SHARES | {"example-4": 4, "example-5": 30}, 5.0, "PG 58-28")
    work = laboratory.take_blends(work, {"Moved": moved})
    assert work.brief.batches == ()
    work = typed(work, TRIALS, {}, {}, {"va_pct": "4.2", "vma_pct": "14.6"})
    assert [each.vma_pct for each in work.brief.batches] == [14.6] and work.brief.trial.vma_pct == 14.2
    assert laboratory.forget_trial(work).request.batches == ()
    from_its_file = briefing.open_brief(Project(), work.brief)
    assert [each.vma_pct for each in batches(from_its_file)] == [14.6, 14.2]


def test_the_trial_batch_of_a_released_project_is_shown():
    work = Folder.of().open(placed("with_bin.mixwright")).project
    assert [each.vma_pct for each in batches(work)] == [15.2] and not open_mix(work).is_example


def test_a_trial_batch_that_only_the_brief_holds_is_shown_and_outlives_being_forgotten():
    work = briefing.rebrief(Project(), trial={"shares": SHARES, "pb_pct": 4.5, "va_pct": 6, "vma_pct": 14.2})
    for each in (work, laboratory.forget_trial(work)):
        assert [result.design_vma_pct for result in batches(each)] == approx([13.8])


def test_a_simulated_batch_never_steers_the_workbench():
    with pytest.raises(InputError, match="simulated"):
        laboratory.give_to_workbench(Project(), batches(Project())[0].id)


def test_a_batch_opens_in_what_if_as_it_was_measured(tested):
    scenario = lab_to_what_if.open_batch(tested, batches(tested)[0].id).scenario
    assert scenario.vma_basis == "measured"
    assert [scenario.case[name][0] for name in ("va_pct", "vma_pct", "pb_pct")] == approx([6, 14.2, 4.5])
    assert scenario.asphalt.name == "PG 58-28" and scenario.values["blended_rap_pct"] == 20


def test_a_batch_follows_a_stockpiles_name_and_outlives_it(tested):
    *others, rap = tested.stockpiles
    renamed = briefing.set_stockpiles(tested, (*others, rap.model_copy(update={"name": "Millings"})))
    assert open_mix(renamed).stockpiles[-1].name == "Millings" and not changed_stockpiles(renamed, mix_in_hand(renamed))
    changed = briefing.set_stockpiles(tested, (*others, rap.model_copy(update={"gsb": 2.6})))
    assert changed_stockpiles(changed, mix_in_hand(changed)) == ["RAP"]
    accepted = laboratory.accept_stockpiles(changed)
    assert not changed_stockpiles(accepted, mix_in_hand(accepted))
    removed = briefing.set_stockpiles(tested, tuple(others))
    assert open_mix(removed).design.values == approx(open_mix(tested).design.values)


@pytest.mark.parametrize(
    ("grid", "cells", "refusal"),
    [
        (BatchGrid(), {"share_example-2": "20"}, "add up to 94%"),
        (BatchGrid(), {"binder_grade": "thick"}, "Coarse"),
        (BatchGrid("gradation"), {"passing_4.75": "40", "passing_2.36": "60"}, "not % retained"),
        (TrialGrid("gravities"), {"gmb": "24.1"}, "Row 1: Gmb is 24.100"),
        (SERIES, {"gmb": "2.4"}, "Row 1 needs its binder content"),
    ],
)
def test_an_edit_that_cannot_be_used_is_kept_with_its_reason(sent, grid, cells, refusal):
    work = typed(sent, grid, cells)
    assert refusal in grid.refusal(work) and work.laboratory == sent.laboratory


def test_each_step_can_be_used_alone_in_a_new_mix():
    blank = laboratory.start_mix(Project())
    trial = typed(blank, TrialGrid("gravities"), {"batch": "A", "gmb": "2.35", "gmm": "2.5"}, {"gmb": "2.35"})
    assert "Give its binder content" in first_batch(trial).trial_findings[0].message
    trial = typed(trial, BatchGrid(), {"pb_pct": "4.5", "gsb": "2.65"})
    assert open_mix(trial).pb_pct == approx(5.3) and len(open_mix(trial).specimens) == 2
    rows = ({"pb_pct": "5", "va_pct": "5"}, {"va_pct": "4"}, {"pb_pct": "5.5", "va_pct": "3.5"})
    assert open_mix(typed(blank, SeriesGrid("voids"), *rows)).optimum.pb_pct == approx(5.25)


def test_an_uploaded_series_is_a_mix_of_its_own_and_a_corrected_gravity_moves_its_optimum():
    work = lab_results.take_series(Project(), read_paths([GYRATORY]))
    mix = open_mix(work)
    assert (mix.name, mix.grade, mix.nmas_mm, mix.is_example) == ("Blend B", "PG 64-22", 12.5, False)
    assert mix.optimum.pb_pct == approx(5.38, abs=0.005) and mix.design.get("ct_index") == approx(83.7, abs=0.1)
    assert len(laboratory_of(lab_results.take_series(work, read_paths([GYRATORY]))).mixes) == 1
    assert open_mix(typed(work, SERIES, {}, {}, {"gmb": "2.37"})).optimum.pb_pct > 5.4
    added = lab_results.take_series(work, given("Binder content,Draindown (%)\n5.4,0.1\n"))
    assert len(open_mix(added).specimens) == 9


def test_uploaded_trials_go_to_the_batches_of_their_names(sent):
    heading = "Mix,Pb,Dry mass (g),SSD mass (g),Mass in water (g),Gmm,Height Nini (mm),Height Ndes (mm)\n"
    rows = "coarse,4.6,4800,4810,2810,2.5,127,115\nOther,5,4800,4810,2810,2.48,127,115\n"
    work = lab_results.take_trials(sent, given(heading + rows))
    coarse, other = batches(work)
    assert (coarse.name, coarse.shares, other.name) == ("Coarse", SHARES, "Other")
    assert (coarse.pb_pct, coarse.va_pct) == approx((4.6, 4.0))


@pytest.mark.parametrize("entry", ["gravities", "masses", "rice", "voids"])
@pytest.mark.parametrize("system", ["SI", "US"])
def test_cells_under_a_grids_own_headings_are_read_into_the_batch_that_awaits_them(sent, entry, system):
    readings = {"gmb": 2.4, "gmm": 2.5, "va_pct": 4.0, "vma_pct": 14.0, "gmm_nini_pct": 86.0}
    readings |= {"dry_mass_g": 4800.0, "surface_dry_mass_g": 4810.0, "submerged_mass_g": 2810.0}
    readings |= {"rice_sample_g": 2000.0, "rice_flask_g": 7400.0, "rice_full_g": 8600.0}
    readings |= {"height_nini_mm": 127.0, "height_ndes_mm": 115.0, "batch": "Coarse", "specimen_id": "1"}
    columns = TrialGrid(entry).columns(sent, system)
    lines = [[each.heading for each in columns], [each.text_of(readings[each.name]) for each in columns]]
    work = lab_results.take_trials(sent, given("\n".join(map("\t".join, lines))))
    assert [(each.name, each.pb_pct, each.va_pct) for each in batches(work)] == [("Coarse", 4.5, approx(4.0))]


def test_a_series_under_the_grids_own_headings_is_read(sent):
    series = lab_results.take_series(sent, given("Specimen,Binder (%),Air voids (%)\n1,5,5\n2,5.5,3\n"))
    tested = given("Binder (%),Dry tensile strength (kPa),Conditioned strength (kPa)\n5.3,900,720\n")
    work = lab_results.take_series(series, tested)
    assert open_mix(work).design.get("tsr_pct") == approx(80)
    repeated = lab_results.take_series(work, given("Mix,Pb,Va\nCoarse,5,5.2\nCoarse,5.5,3.2\n"))
    assert (open_mix(repeated).pb_pct, open_mix(repeated).design.get("tsr_pct")) == approx((5.3, 80))


def test_a_file_may_give_the_shares_under_the_stockpiles_names():
    work = lab_results.take_trials(Project(), given("Mix,Pb,Va,VMA,3/8 in chips,Screenings,RAP\nA,5,4,15,50,30,20\n"))
    assert batches(work)[0].shares == {"example-3": 50, "example-4": 30, "example-8": 20}


def test_a_stone_matrix_asphalt_takes_gca_from_its_stockpiles():
    shares = {"example-2": 50, "example-3": 30, "example-4": 12, "example-7": 8}
    work = laboratory.take_blends(replace(Project(), specification_id="sma"), {"Gap": HandBlend(shares, 6, "PG 76-22")})
    work = laboratory.state_of_blend(
        typed(work, TrialGrid("gravities"), {"gmb": "2.31", "gmm": "2.46"}), "dry_rodded_kg_m3", 1480
    )
    # 47, 21.6 and 0.72 parts are retained on 4.75 mm, with gravities of 2.67, 2.66 and 2.63.
    assert first_batch(work).blend["gca"] == approx(2.6665, abs=1e-4)
    assert first_batch(work).compared.checks.set_index("rule").loc["vca_ratio", "verdict"] == "expected to pass"


def test_the_required_grade_goes_with_a_mix_to_its_formula():
    """By MS-2's blending chart, RAP's stiff binder leaves a PG 64-22 short of -22, and a PG 58-28 within it."""

    def low_grade(work):
        return next(figure for figure in formula_of(work).figures if figure.name == "judged_low_c")

    def designed(grade):
        work = briefing.ask_of_binder(Project(), "required_grade", "PG 58-22")
        work = laboratory.take_blends(work, {"Coarse": HandBlend(SHARES, 4.5, grade)})
        work = typed(work, TRIALS, {"va_pct": "6", "vma_pct": "14.2"})
        assert "by R 35's estimate" in headline(work)
        rows = ({"pb_pct": "5", "gmb": "2.375", "gmm": "2.5"}, {"pb_pct": "5.5", "gmb": "2.406"})
        return typed(work, SERIES, *rows)

    def headline(work):
        adviser = vma_advice(work).adviser
        return advice_text(adviser, adviser.tested[0], [])

    stiff = designed("PG 64-22")
    assert "at the optimum of its binder series" in headline(stiff)
    assert (low_grade(stiff).verdict, low_grade(stiff).basis, low_grade(stiff).high) == ("failed", "estimated", -22)
    assert "judged_low_c" in first_batch(stiff).compared.failed
    assert low_grade(designed("PG 58-28")).verdict == "expected to pass"
    assert low_grade(briefing.ask_of_binder(stiff, "required_grade", "PG 58-10")).verdict == "failed"
    assert low_grade(laboratory.require_grade(stiff, "pg58-16")).verdict == "expected to pass"
    assert "judged_low_c" not in set(open_mix(laboratory.require_grade(stiff, "")).design_checks["rule"])
    assert LABORATORY.read(LABORATORY.write(stiff.laboratory, {}), {}) == stiff.laboratory


def test_a_mix_keeps_its_own_gb(sent):
    tested = typed(sent, TRIALS, {"va_pct": "4.0", "vma_pct": "14.5"})
    later = briefing.ask_of_binder(tested, "gb", 1.01)
    assert first_batch(later).blend["gb"] == 1.03
    assert {each.name: each.basis for each in formula_of(later).figures}["gb"] == "assumed"
    assert open_mix(laboratory.start_mix(later)).chosen.blend["gb"] == 1.01
    certified = laboratory.set_gb(later, 1.03)
    assert {each.name: each.basis for each in formula_of(certified).figures}["gb"] == "measured"


def test_a_sieve_read_off_the_curve_is_only_expected_to_pass(sent):
    morth = laboratory.set_of_mix(laboratory.set_of_mix(sent, "specification_id", "morth"), "nmas_mm", 13.2)
    sieves = {each.opening_mm: each.target for each in formula_of(morth).sieves}
    assert (sieves[13.2].basis, sieves[13.2].verdict) == ("estimated", "expected to pass")
    assert sieves[9.5].basis == "measured"


@pytest.mark.parametrize(("grade", "basis"), [("PG 64-22", "measured"), ("VG-30", "estimated")])
def test_a_viscosity_grade_has_only_an_estimate_of_its_performance_grade(grade, basis):
    shares = {"example-2": 40, "example-4": 30, "example-5": 30}
    work = laboratory.take_blends(Project(), {"A": HandBlend(shares, 5.0, grade)})
    work = typed(laboratory.require_grade(work, "PG 58-16"), TRIALS, {"va_pct": "4.0", "vma_pct": "14.5"})
    assert {each.name: each.basis for each in formula_of(work).figures}["judged_high_c"] == basis


def test_a_trial_of_stone_matrix_asphalt_asks_for_its_dry_rodded_weight(sent):
    work = typed(laboratory.set_of_mix(sent, "specification_id", "sma"), TRIALS, {"va_pct": "4.0", "vma_pct": "17.5"})
    assert any("dry-rodded" in each.message for each in first_batch(work).trial_findings)


def test_the_workbench_designs_from_a_batch_to_its_mixs_own_specification(tested):
    for name, value in {"specification_id": "morth", "nmas_mm": 13.2, "esals_million": 20.0, "gb": 1.01}.items():
        tested = laboratory.set_of_mix(tested, name, value)
    mix = mix_in_hand(tested)
    work = laboratory.give_to_workbench(tested, mix.batches[0].id)
    brief = work.brief
    assert (brief.standard.id, brief.nmas_mm, brief.esals_million, brief.binder.gb) == ("morth", 13.2, 20, 1.01)
    assert mix_in_hand(laboratory.take_blends(work, {"Next": HandBlend(SHARES, 5.4, "PG 58-28")})).id == mix.id
