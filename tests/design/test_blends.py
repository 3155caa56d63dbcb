import re

import numpy as np
import pytest

from benchmarks.search_quality import excess_cost_pct, miss_pct
from engine.asphalt.binders.binder import NamedBinder
from engine.design.batching import weigh
from engine.design.brief import load_brief
from engine.design.plant import HandBlend, Plant
from engine.design.search.goals import cost_front, design
from engine.design.stockpiles import stockpiles_in
from engine.documents import dump
from engine.errors import InputError, NoDesignError
from engine.learning.files.model_file import shipped_model
from engine.learning.prediction import predict_table
from engine.output.tables import design_tables, stockpile_tables
from engine.project import Project
from engine.project.commands import briefing, library
from engine.project.commands.handing_over import design_as_mix
from engine.what_if.many_mixes import check_table
from tests.tables import read

ROOM = {"temperature_c": 21.1, "frequency_hz": 10}
ANY_STIFFNESS = [ROOM | {"min_mpa": 1000}]
TRIAL = {"shares": {"1/2 in chips": 40, "Washed sand": 25, "Screenings": 15, "RAP": 20}, "pb_pct": 5.0}
ANY_GRADE = {"cost_per_tonne": 650, "required_grade": "PG 58-16"}
STONE = {"name": "stone", "gsb": 2.7, "gse": 2.7, "cost_per_tonne": 20, "passing": {"19": 100, "4.75": 10, "0.075": 0}}
RAP = STONE | {"name": "rap", "gsb": 2.5, "gse": 2.6, "cost_per_tonne": 10, "pb_pct": 5, "binder_grade": "PG 88-16"}


def confirmed(found):
    """Read back from its CSV, each design is on the grid, passes, and has the modulus claimed."""
    dataset = read(found.table)
    assert not [each for each in dataset.findings if each.severity != "note" and each.kind != "Outlier"]
    assert check_table(dataset, found.brief.standard, found.brief.esals_million)["margin"].dropna().ge(0).all()
    table = predict_table(found.model, dataset)[0]
    assert table["predicted_mpa"].to_numpy() == pytest.approx(found.table["predicted_mpa"], rel=1e-5)
    shares = table.filter(like="share_")
    assert (
        (shares.sum(axis=1) == 100).all()
        and (shares % 0.5 == 0).all(axis=None)
        and (table["region"] != "outside").all()
    )
    assert (table["pb_pct"] == table["pb_pct"].round(1)).all()
    assert (found.at_targets["window_margin_pct"].dropna() >= 0).all()
    return table


@pytest.mark.parametrize("seed", range(6))
def test_a_planted_design_is_matched(reference, seed):
    assert miss_pct(reference, seed) <= 0.5


def test_the_cheapest_agrees_with_exhaustive_search(reference):
    assert -1e-6 < excess_cost_pct(reference, 1) <= 0.5


def test_the_cheapest_keeps_its_margins_and_comes_first(reference, plant_brief):
    table = confirmed(design(plant_brief, reference))
    assert len(table) == 5 and table["cost_per_tonne"].is_monotonic_increasing
    assert table["vma_pct"].min() >= 14.5 and table["binder_replacement_pct"].max() <= 25


@pytest.mark.parametrize(("model", "mpa"), [("reference", 7500), ("hirsch", 4800)])
def test_a_target_at_in_place_voids_is_checked_at_design_voids_and_opens_in_what_if(plant_brief, model, mpa):
    brief = plant_brief.changed(
        goal="target", targets=[ROOM | {"e_star_mpa": mpa, "va_pct": 7}], binder_grades=["PG 58-28"], binder=ANY_GRADE
    )
    found = design(brief, shipped_model(model))
    table = confirmed(found)
    assert (table["va_pct"] == 4).all() and table["cost_per_tonne"].round(1).is_monotonic_increasing
    assert found.model.predict(design_as_mix(Project(), found, "Design 2").as_built.case).value[0] == pytest.approx(
        table["predicted_mpa"][1], rel=1e-4
    )


def test_the_closest_to_a_design_is_that_design(reference, plant_brief):
    found = design(plant_brief, reference)
    blend = found.as_blend("Design 3")
    existing = {"shares": blend.shares, "pb_pct": blend.pb_pct}
    closest = design(plant_brief.changed(goal="closest", existing=existing), reference)
    assert closest.as_blend("Design 1").shares == blend.shares


def test_the_front_pays_more_for_each_step_in_stiffness(reference, plant_brief):
    table = confirmed(cost_front(plant_brief, reference))
    assert (
        len(table) > 3
        and table["cost_per_tonne"].is_monotonic_increasing
        and table["predicted_mpa"].is_monotonic_increasing
    )


def test_a_trial_batch_sets_vma_and_binder_and_keeps_the_shares_near(reference, plant_brief):
    trial = TRIAL | {"va_pct": 4.75, "vma_pct": 14.9}
    table = confirmed(design(plant_brief.changed(trial=trial, targets=ANY_STIFFNESS), reference))
    assert (table["vma_pct"] >= 13.95).all() and (table["vma_low_pct"] < table["vma_pct"]).all()
    itself = design(plant_brief.changed(trial=trial | {"max_shift_pct": 0}, targets=[], binder=ANY_GRADE), reference)
    # R 35: 5.0 + 0.4 x 0.75, and 14.9 - 0.2 x 0.75
    assert itself.table.loc[0, ["pb_pct", "vma_pct"]].tolist() == [5.3, 14.75]
    assert all((table[f"share_{name}"] - share).abs().max() <= 5 for name, share in TRIAL["shares"].items())


def test_locks_hold(reference, plant_brief):
    piles = [
        dict(pile) | ({"min_pct": 20, "max_pct": 20} if pile.name == "RAP" else {}) for pile in plant_brief.stockpiles
    ]
    locked = {"pb_pct": 5.5, "passing_4.75": 52}
    table = confirmed(
        design(plant_brief.changed(stockpiles=piles, locked=locked, binder=ANY_GRADE, targets=ANY_STIFFNESS), reference)
    )
    assert (
        (table["share_RAP"] == 20).all()
        and (table["pb_pct"] == 5.5).all()
        and table["passing_4.75"].between(51.5, 52.5).all()
    )


def test_a_binder_of_ones_own_can_be_designed_with(reference):
    work, _ = library.keep(Project(), "binder", "Tank 3", NamedBinder("Tank 3", 10.7, -3.57, source="DSR readings"))
    saved = dump(briefing.choose_grades(work, ["Tank 3"]).brief.without_ids())
    assert b"id =" not in saved
    assert (confirmed(design(load_brief(saved), reference))["virgin_grade"] == "Tank 3").all()


def test_cost_gravity_grade_and_batch_by_hand(plant_brief):
    """100 t of mix with 5% binder has 95 t of aggregate, 19 t of it in 20 t of RAP, which brings 1 t of binder."""
    plant = Plant(plant_brief.changed(stockpiles=[STONE, RAP]))
    case = plant.by_hand(HandBlend({"stone": 80, "rap": 20}, 5.0, "PG 64-22"))
    names = ["cost_per_tonne", "gsb", "binder_replacement_pct", "blended_high_c", "blended_low_c"]
    expected = [(76 * 20 + 20 * 10 + 4 * 650) / 100, 100 / (80 / 2.7 + 20 / 2.5), 20, 68.8, -20.8]
    assert case.matrix(names)[0] == pytest.approx(expected) and np.isnan(case["vma_pct"])
    batch = weigh(plant.names, plant.gradation, np.array([80.0, 20]), plant.binder, 5.0, 1000)
    assert [*batch.stockpiles_g, batch.virgin_binder_g] == pytest.approx([760, 200, 40])
    assert batch.retained_g.sum().to_dict() == pytest.approx({"stone": 760})


def test_a_batch_sheet_adds_up(reference, plant_brief):
    for brief in (plant_brief, plant_brief.changed(goal="target", stockpiles=[], binder_grades=["PG 70-22"])):
        weights, fractions = design_tables.batch_sheet(design(brief, reference), "Design 1", 4800, "US")
        assert weights["Cumulative (g)"].iloc[-1] == 4800
        assert fractions.sum().to_numpy() == pytest.approx(weights["Mass (g)"][fractions.columns], abs=0.6)


def test_a_blend_one_deviation_inside_a_control_point_stays_inside_84_times_in_100(plant_brief):
    passing = {"19": 100, "12.5": 95, "9.5": 80, "2.36": 30, "0.075": 5}
    pile = STONE | {"passing": passing, "deviation": dict.fromkeys(passing, 0) | {"2.36": 2}}
    assert Plant(plant_brief.changed(stockpiles=[pile])).in_control(np.array([[100.0]])) == pytest.approx([84.1], abs=2)


def test_conflicting_linear_limits_are_named_and_their_relaxation_is_enough(reference, plant_brief):
    chips, sand = (dict(plant_brief.stockpiles[at]) for at in (1, 3))
    with pytest.raises(
        NoDesignError, match=r"Passing 2.36 mm at least 28.0%.*share of Screenings at most 30.0%.*relax"
    ):
        design(plant_brief.changed(stockpiles=[chips | {"max_pct": 100}, sand | {"max_pct": 30}]), reference)


def test_the_relaxation_offered_for_conflicting_windows_gives_a_design(reference, plant_brief):
    hot = {"temperature_c": 45, "frequency_hz": 1}
    open_windows = plant_brief.changed(goal="stiffest", targets=[*ANY_STIFFNESS, hot | {"min_mpa": 100}], designs=1)
    softest, stiffest = design(open_windows, reference).reachable
    # Each can be met alone: one near the soft end, and the other near the stiff end.
    most_mpa = 1.15 * softest[0]
    least_mpa = 0.85 * stiffest[1]
    with pytest.raises(NoDesignError, match="no mix meets them all") as raised:
        design(plant_brief.changed(targets=[ROOM | {"max_mpa": most_mpa}, hot | {"min_mpa": least_mpa}]), reference)
    offered = {
        load: float(mpa.replace(",", ""))
        for mpa, load in re.findall(r"([\d,]+) MPa at (\d+)", str(raised.value).split("accept")[1])
    }
    targets = [ROOM | {"max_mpa": offered.get("21", most_mpa)}, hot | {"min_mpa": offered.get("45", least_mpa)}]
    assert len(confirmed(design(plant_brief.changed(targets=targets), reference)))


def test_a_sieve_that_a_rule_needs_is_not_guessed(reference, plant_brief):
    with pytest.raises(InputError, match="Stockpile stone needs its % passing"):
        design(plant_brief.changed(stockpiles=[STONE]), reference)


@pytest.mark.parametrize("system", ["SI", "US"])
def test_stockpiles_survive_their_download(plant_brief, system):
    piles = stockpiles_in(read(stockpile_tables.sheet(plant_brief.stockpiles, system)))
    for got, pile in zip(piles, plant_brief.stockpiles, strict=True):
        assert dict(got) == dict(pile) | {"cost_per_tonne": pytest.approx(pile.cost_per_tonne, rel=1e-4)}


def test_stockpiles_are_read_from_a_sheet_with_sieves_down_the_side():
    text = 'Plant 4\nSieve;Chips;RAP\n1/2";100;100\nNo. 4;8,5;66\nNo. 200;1;7,8\nGsb;2,66;2,6\nAbsorption (%);1;0\n'
    chips, rap = stockpiles_in(read(text + "Cost ($/ton);20;9\nMax %;60;25\nBinder content;0;4,8\nGrade;;PG 94-10"))
    assert (chips.passing["4.75"], chips.max_pct, chips.pb_pct, rap.binder_grade) == (8.5, 60, None, "PG 94-10")
    assert (chips.cost_per_tonne, chips.effective_gravity) == pytest.approx((22.046, 2.718), abs=1e-3)
