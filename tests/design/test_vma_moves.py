"""Which bins to move. Limits are M 323's for 12.5 mm at 5 million ESALs: VMA at least 14, and VFA 65 to 75."""

from dataclasses import replace

import numpy as np
import pytest

from engine.asphalt.specifications.checks import fails
from engine.asphalt.specifications.specification import shipped_specification
from engine.design import vma_moves
from engine.design.plant import HandBlend, Plant
from engine.design.search.goals import design
from engine.output.text.vma_statements import advice_text
from engine.project import Project
from engine.project.commands.laboratory import add_moved
from engine.project.vma_advice import vma_advice


@pytest.fixture(scope="module")
def blend(plant_brief, reference):
    return design(plant_brief, reference).as_blend("Design 1")


def adviser_of(brief, *tested):
    return vma_moves.VmaAdviser(Plant(brief), [vma_moves.TestedBlend(*each) for each in tested])


def test_vfa_sets_the_top_of_the_range_and_vma_is_judged_as_reported(plant_brief, blend):
    adviser = adviser_of(plant_brief, ("A", blend, 13.8))
    assert (adviser.allowed.low, adviser.allowed.high) == pytest.approx((14, 4 / (1 - 0.75)))
    assert [adviser.is_allowed(vma) for vma in (13.94, 13.96, 16.2, 16.4)] == [False, True, True, False]
    assert [adviser.usual_aim(vma) for vma in (13.8, 15.0, 17.0)] == [14.5, 15.0, 15.5]


@pytest.mark.parametrize(("vma", "aim"), [(13.6, 14.2), (16.6, 16.0)])
def test_every_move_can_be_batched_keeps_the_gradation_in_and_goes_the_right_way(plant_brief, blend, vma, aim):
    adviser = adviser_of(plant_brief, ("A", blend, vma))
    moves = adviser.moves(adviser.tested[0], aim)
    assert moves
    for move in moves:
        shares = move.blend.shares
        assert sum(shares.values()) == pytest.approx(100)
        assert shares[move.source] == pytest.approx(blend.shares[move.source] - move.points)
        assert all(pile.min_pct <= shares[pile.name] <= pile.max_pct for pile in plant_brief.stockpiles)
        case = adviser.plant.by_hand(move.blend)
        assert not any(fails(case, limit)[0] for limit in adviser.plant.control_points.values())
        assert np.sign(move.vma_pct - vma) == np.sign(aim - vma)
        assert move.low_pct < move.vma_pct < move.high_pct


def test_a_batch_is_scored_only_from_those_before_it(plant_brief, blend):
    first = adviser_of(plant_brief, ("A", blend, 13.6))
    move = first.moves(first.tested[0], 14.2)[0]
    (score,) = adviser_of(plant_brief, ("A", blend, 13.6), ("B", move.blend, 19.0)).scores()
    assert (score.estimate_pct, score.unchanged_pct) == pytest.approx((move.vma_pct, 13.6))
    assert not score.is_within


def test_a_move_that_is_added_waits_as_an_untested_batch_with_the_same_estimate():
    project = Project()
    advice = vma_advice(project)
    batch_id, batch = next(iter(advice.tested.items()))
    move = advice.adviser.moves(batch, batch.vma_pct + 0.5)[0]
    ids = {pile.name: pile.id for pile in advice.adviser.plant.brief.stockpiles}
    by_id = replace(move.blend, shares={ids[name]: share for name, share in move.blend.shares.items()})
    after = vma_advice(add_moved(project, batch_id, by_id))
    assert after.adviser.estimate(list(after.untested.values())).value == pytest.approx([move.vma_pct])


def test_vma_is_never_raised_by_adding_a_rounded_sand(plant_brief):
    """The rules alone would advise it: this blend is fine-graded, and the sand is its finest bin."""
    piles = [
        pile.model_copy(update={"faa_pct": 39 if pile.name == "Natural sand" else 49})
        for pile in plant_brief.stockpiles
    ]
    shares = {"1/2 in chips": 27, "3/8 in chips": 20, "Screenings": 25, "Washed sand": 23, "Natural sand": 5}
    adviser = adviser_of(plant_brief.changed(stockpiles=piles), ("A", HandBlend(shares, 5.2, "PG 64-22"), 13.6))
    destinations = [move.destination for move in adviser.moves(adviser.tested[0], 14.2)]
    assert destinations and "Natural sand" not in destinations


def test_vma_is_never_raised_by_adding_dust():
    """The rules alone would advise more of the screenings, which are the example's dustiest bin."""
    advice = vma_advice(Project())
    batch = next(iter(advice.tested.values()))
    destinations = [move.destination for move in advice.adviser.moves(batch, batch.vma_pct + 0.5)]
    assert destinations and "Screenings" not in destinations


def test_no_move_takes_the_binder_below_its_minimum(plant_brief, blend):
    sma = plant_brief.model_copy(update={"specification": shipped_specification("sma")})
    rich, lean = (adviser_of(sma, ("A", replace(blend, pb_pct=pb_pct), 19.0)) for pb_pct in (6.6, 6.1))
    assert rich.moves(rich.tested[0], 18.4)[0].reaches_aim
    assert min(move.blend.pb_pct for move in lean.moves(lean.tested[0], 18.4)) == 6.0


def test_a_specification_with_no_maximum_vma_is_given_none(plant_brief, blend):
    sma = plant_brief.model_copy(update={"specification": shipped_specification("sma")})
    adviser = adviser_of(sma, ("A", blend, 16.2))
    assert advice_text(adviser, adviser.tested[0], []).endswith("misses the minimum of 17.0%.")


@pytest.mark.parametrize(("vma", "advice"), [(13.6, "Move "), (10.0, "No one move is likely to be enough")])
def test_a_move_that_would_still_fail_is_not_given_as_the_answer(plant_brief, blend, vma, advice):
    adviser = adviser_of(plant_brief, ("A", blend, vma))
    assert advice in advice_text(adviser, adviser.tested[0], adviser.moves(adviser.tested[0], 14.2))


def test_the_search_does_not_mend_a_low_vma_with_rounder_sand_either(plant_brief, reference):
    """Natural sand is the cheapest bin, and the specification's minimum angularity leaves room for more of it."""
    shares = {"1/2 in chips": 27, "3/8 in chips": 20, "Screenings": 25, "Washed sand": 23, "Natural sand": 5}
    trial = {"shares": shares, "pb_pct": 5.0, "va_pct": 4.0, "vma_pct": 13.7}
    found = design(plant_brief.changed(trial=trial, targets=[]), reference)
    batched = Plant(plant_brief).by_hand(HandBlend(shares, 5.0, "PG 64-22"))["faa_pct"][0]
    assert found.table["faa_pct"].min() >= batched - 0.2 > 45.5
