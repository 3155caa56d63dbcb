"""Blends that a plant can make, from an invented plant whose natural sand fails angularity and whose RAP is hard."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from engine.asphalt.binders.recycling import Virgins, replacement_span
from engine.asphalt.specifications.specification import shipped_specification
from engine.design.brief import load_brief, make_brief
from engine.design.judging import blend_checks
from engine.design.plant import HandBlend, Plant
from engine.design.search.goals import design, finish_blend, limit_costs, trial_blends
from engine.design.search.reasons import reachable_span
from engine.design.stockpiles import stockpiles_in
from engine.errors import NoDesignError
from engine.output.text.design_statements import design_caveats, designs_text
from engine.project import Project
from engine.project.changes import changes_since
from engine.project.commands import briefing, worksheet
from engine.project.request import request_of
from engine.reading.files import read_paths

CASES = Path(__file__).parents[1] / "fixtures" / "design"
BINDER = {"cost_per_tonne": 650, "costs": {"PG 58-28": 690}}


@pytest.fixture(scope="module")
def brief():
    piles = stockpiles_in(read_paths([CASES / "plant.csv"]))
    grades = ["PG 58-28", "PG 64-22"]
    return make_brief(
        {"nmas_mm": 12.5, "esals_million": 5, "stockpiles": piles, "binder_grades": grades, "binder": BINDER}
    )


@pytest.fixture(scope="module")
def found(brief, reference):
    return design(brief, reference)


def test_every_design_can_be_batched_and_they_really_differ(found):
    table = found.table
    shares = table.filter(like="share_").drop(columns="share_Hydrated lime")
    assert len(table) == 5 and ((shares == 0) | (shares >= 5)).all(axis=None)
    assert table["faa_pct"].min() >= 45 and table["in_control_pct"].min() >= 80
    assert set(table["trial_blend"]) == {"Coarse", "Intermediate", "Fine"} and np.ptp(table["passing_2.36"]) > 12
    verdicts = found.checks.groupby("rule")["verdict"].agg(set)
    assert verdicts["faa_pct"] == {"passed"} and verdicts["vma_pct"] == verdicts["tsr_pct"] == {"not judged"}
    assert "No required grade is given, so PG 64-22 is taken" in design_caveats(found, "SI")
    assert "dust ratio this near its maximum" in design_caveats(found, "SI")  # the cheapest blends have 1.20


def test_the_cheapest_of_three_bins_is_that_of_every_blend_of_every_three(brief, reference):
    capped = brief.changed(max_bins=3, min_control_pct=0, designs=1)
    plant = Plant(capped)
    pairs = np.indices((201, 201)).reshape(2, -1).T / 2
    triples = np.column_stack([pairs, 100 - pairs.sum(axis=1)])
    triples = triples[(triples >= 0).all(axis=1)]
    most = np.array([pile.max_pct for pile in brief.stockpiles])
    blends = []
    for bins in map(list, combinations(range(len(most)), 3)):
        is_possible = (triples <= most[bins]) & ((triples == 0) | (triples >= 5) | (most[bins] <= 5))
        blends.append(triples[is_possible.all(axis=1)] @ np.eye(len(most))[bins])
    shares = np.vstack(blends)
    at = plant.gradation_of(shares).at
    shares = shares[(at(19) >= 99.5) & (at(12.5) >= 90) & (at(9.5) <= 90) & (at(2.36) >= 28) & (at(2.36) <= 58)]
    least = np.inf
    for grade in brief.binder_grades:
        for pb in np.arange(48, 60) / 10:
            known = plant.at_design_voids(shares) | {"pb_pct": np.full(len(shares), pb)}
            mix = plant.mixes(shares, known, Virgins([brief.binder.named(grade)]), np.zeros(len(shares), np.intp))
            meets = (mix["blended_high_c"] >= 64) & (mix["blended_low_c"] <= -22)
            meets |= (grade == "PG 64-22") & (mix["rap_pct"] <= 15)
            meets &= (mix["vma_pct"] >= 14.5) & (mix["vfa_pct"] <= 75) & (mix["faa_pct"] >= 45)
            meets &= (mix["dust_ratio"] >= 0.6) & (mix["dust_ratio"] <= 1.2)
            least = min(least, mix["cost_per_tonne"][meets].min(initial=np.inf))
    assert design(capped, reference).table["cost_per_tonne"][0] == pytest.approx(least, abs=1e-6)


def test_a_limit_costs_what_lifting_it_saves(found, brief, reference):
    lifted = design(brief.changed(min_share_pct=0, designs=1), reference).table["cost_per_tonne"][0]
    assert 0 < limit_costs(found)["min_share_pct"] == pytest.approx(found.table["cost_per_tonne"][0] - lifted)


def test_the_chance_in_control_agrees_with_simulated_truckloads(brief):
    plant = Plant(brief)
    rng = np.random.default_rng(0)
    shares = 100 * rng.dirichlet([1, 8, 2, 4, 4, 2, 0.2, 4], 60)
    noise = 0.7**0.5 * rng.normal(size=(20_000, 8, 1)) + 0.3**0.5 * rng.normal(size=(20_000, *plant.deviations.shape))
    loads = plant.gradation.passing + plant.deviations * noise
    inside = np.full((20_000, 60), True)
    for opening, low, high in ((19, 99.5, 200), (12.5, 90, 200), (9.5, 0, 90), (2.36, 28, 58), (0.075, 2, 10)):
        passing = loads[..., plant.gradation.openings.index(opening)] @ shares.T / 100
        inside &= (passing >= low) & (passing <= high)
    assert plant.in_control(shares) == pytest.approx(100 * inside.mean(axis=0), abs=2)


def test_a_property_is_weighted_by_its_fraction_and_is_unknown_where_a_stockpile_lacks_it(brief):
    case = Plant(brief).by_hand(HandBlend({"No. 78": 50, "Natural sand": 25, "RAP": 25}, 5.3, "PG 64-22"))
    assert case["faa_pct"] == pytest.approx([(92 * 39 + 52 * 43) / (92 + 52)])
    assert np.isnan(case["sand_equivalent_pct"])  # the RAP was not tested
    assert set(blend_checks(brief, case).query("verdict == 'failed'")["rule"]) >= {"faa_pct", "judged_low_c"}


def test_the_most_rap_is_that_of_the_example_in_ms2():
    assert int(replacement_span((60, -29), (88, -11), (58, -22))[1]) == 38
    assert replacement_span((64, -16), (88, -11), (64, -22)) is None


@pytest.mark.parametrize(("key", "nmas_mm"), [("m323", 4.75), ("m323", 9.5), ("marshall", 19), ("morth", 26.5)])
def test_any_size_and_specification_gets_a_blend_with_no_target(brief, reference, key, nmas_mm):
    found = design(brief.changed(specification=shipped_specification(key), nmas_mm=nmas_mm, designs=1), reference)
    assert (found.checks["margin"].dropna() >= 0).all()
    assert found.table[f"passing_{nmas_mm:g}"][0] >= 90 and found.table["passing_0.075"][0] <= 13
    assert nmas_mm != 19 or found.table["passing_12.5"][0] <= 90


def test_the_limit_that_leaves_no_blend_is_named_with_one_that_does(brief, reference):
    with pytest.raises(NoDesignError, match=r"a chance of 81% .* One does with a chance of 75%"):
        design(brief.changed(nmas_mm=25, min_control_pct=81), reference)
    with pytest.raises(NoDesignError, match="meets PG 64-34 at both ends"):
        design(brief.changed(binder=BINDER | {"required_grade": "PG 64-34"}), reference)


def test_truckloads_are_rounded_only_where_no_blend_has_the_usual_chance_without(found, brief, reference):
    assert not found.brief.rounds_truckloads
    base = design(brief.changed(nmas_mm=25, designs=1), reference)
    assert base.brief.control_pct == 80 and "as agencies report them" in design_caveats(base, "SI")
    plant = base.plant
    rng = np.random.default_rng(0)
    noise = 0.7**0.5 * rng.normal(size=(20_000, 8, 1)) + 0.3**0.5 * rng.normal(size=(20_000, *plant.deviations.shape))
    loads = base.shares("Design 1") @ (plant.gradation.passing + plant.deviations * noise) / 100
    inside = np.full(20_000, True)
    for opening, low, high in ((25, 90, 200), (19, 0, 90), (2.36, 19, 45), (0.075, 1, 7)):  # M 323's
        passing = loads[:, plant.gradation.openings.index(opening)].round(1 if opening < 0.1 else 0)
        inside &= (passing >= low) & (passing <= high)
    assert 80 <= base.table["in_control_pct"][0] == pytest.approx(100 * inside.mean(), abs=2)


def test_the_page_agrees_with_designs_whose_truckloads_were_rounded(brief):
    work = briefing.open_brief(Project(), brief.changed(nmas_mm=25, designs=1))
    base = design(work.brief, work.what_if()[0])
    assert not changes_since(work, base) and briefing.is_asked_for(work, base.brief)
    assert not worksheet.candidate(work, worksheet.blend_shown(work, base)).beyond_brief


def test_the_best_that_can_be_made_is_given_and_marked(brief, reference):
    best = design(brief.changed(specification=shipped_specification("morth"), nmas_mm=13.2, designs=1), reference)
    assert best.brief.control_pct <= best.table["in_control_pct"][0] < 80
    assert "But no blend keeps 80% of truckloads" in designs_text(best, "SI")
    assert request_of(best.brief, best.brief.stockpiles).control_pct == 80


def test_a_first_trial_is_never_leaner_than_the_specification_allows(brief):
    plant = Plant(brief.changed(specification=shipped_specification("morth"), nmas_mm=26.5))
    assert plant.trial_binder(np.array([[45.0, 0, 0, 10, 0, 20, 0, 25]])) == [4.5]  # DBM-2's, where R 35 gives 4.1


@pytest.mark.parametrize(
    ("key", "nmas_mm", "margin", "remedy", "mended"),
    [
        ("marshall", 4.75, 0.5, r"Design at 4\.5% air voids", {"va_pct": 4.5}),  # 17.5 (1 - 0.75) is 4.4
        ("m323", 9.5, 2, r"Lower the VMA margin to 1\.5", {"vma_margin": 1.5}),  # 4 / (1 - 0.76) is 16.67
    ],
)
def test_a_clash_of_vma_and_vfa_has_a_remedy_that_works(brief, reference, key, nmas_mm, margin, remedy, mended):
    asked = brief.changed(specification=shipped_specification(key), nmas_mm=nmas_mm, vma_margin=margin, designs=1)
    with pytest.raises(NoDesignError, match=remedy):
        design(asked, reference)
    assert len(design(asked.changed(**mended), reference).table) == 1


def test_trial_blends_run_from_coarse_to_fine(brief, reference):
    table = trial_blends(brief, reference).table
    assert table["mix_id"].tolist() == ["Coarse", "Intermediate", "Fine"] and np.diff(table["passing_2.36"]).min() > 5
    assert table["trial_pb_pct"].between(4.9, 5.3).all()


def test_the_closest_mix_keeps_its_rap(found, brief, reference):
    blend = found.as_blend("Design 1")
    existing = {"shares": blend.shares, "binder_grade": blend.grade}
    closest = design(brief.changed(goal="closest", existing=existing, designs=1), reference).as_blend("Design 1")
    assert closest.shares["RAP"] == blend.shares["RAP"] == 25 and closest.grade == blend.grade


def test_a_locked_share_is_kept_even_between_steps(brief, reference):
    blend = finish_blend(brief, reference, {"Hydrated lime": 0.8, "RAP": 10}, grade="PG 64-22")
    assert (blend.shares["Hydrated lime"], blend.shares["RAP"]) == (0.8, 10)
    assert sum(blend.shares.values()) == pytest.approx(100)


def test_a_batch_at_six_per_cent_voids_fails_at_four(reference):
    with pytest.raises(NoDesignError, match=r"estimated at 13\.8%, which fails"):
        design(load_brief((CASES / "trial_at_6_voids.toml").read_bytes()), reference)


def test_a_stated_range_is_rounded_inward_in_the_users_units():
    assert reachable_span(8_123, 12_390, "SI") == "8,130 to 12,300 MPa"
    assert reachable_span(8_123, 12_390, "US") == "1,180 to 1,790 ksi"


def test_a_typed_fatigue_limit_outlives_a_change_of_goal():
    work = briefing.ask_of_binder(briefing.choose_goal(Project(), "limited"), "max_g_sin_delta_kpa", 6000)
    work = briefing.choose_goal(work, "cheapest")
    assert work.brief.binder == Project().brief.binder
    assert briefing.choose_goal(work, "limited").brief.binder.max_g_sin_delta_kpa == 6000


def test_going_back_to_a_brief_leaves_a_later_trial_batch_behind():
    work = Project()
    trial = {"shares": {work.stockpiles[1].id: 100}, "pb_pct": 5, "va_pct": 4, "vma_pct": 14}
    assert briefing.ask_again(briefing.ask(work, "trial", trial), work.brief).brief.trial is None
