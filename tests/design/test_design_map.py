"""The map, against the single mixes that it stands for."""

from itertools import combinations

import numpy as np
import plotly.graph_objects as go
import pytest

from engine.design import slices
from engine.design.brief import example_brief
from engine.design.candidate import Candidate, in_tenths
from engine.design.design_map import map_around, measures_of
from engine.design.plant import HandBlend
from engine.design.search.goals import design
from engine.design.stockpiles import stockpiles_in
from engine.glossary import COST
from engine.learning.files.model_file import shipped_model
from engine.output.figures.map_figure import design_map
from engine.output.text import map_statements, worksheet_statements
from tests.project.test_stockpile_entry import PLANT
from tests.tables import read

SHARES = {"No. 78": 34, "No. 89": 10, "Washed screenings": 30, "Natural sand": 10, "Hydrated lime": 1, "RAP": 15}
SAND_AND_RAP = ("share_Natural sand", "share_RAP")


@pytest.fixture(scope="module")
def centre(reference):
    brief = example_brief().changed(stockpiles=stockpiles_in(read(PLANT.read_text())), nmas_mm=12.5, esals_million=5)
    return Candidate.of_blend(brief, reference, HandBlend(SHARES, 5.2, "PG 64-22"))


@pytest.fixture(scope="module")
def free(reference):
    target = {"temperature_c": 20, "frequency_hz": 10, "min_mpa": 3000}
    return design(example_brief().changed(stockpiles=[], goal="target", targets=[target], designs=2), reference)


def test_the_rest_keep_their_proportions_and_the_filler_is_held(centre):
    drawn = map_around(centre, SAND_AND_RAP)
    mix = drawn.mix_at(25, 0)
    # 100 - 25 - 1 leaves the 74 points that the three others had
    assert mix.blend.shares == dict.fromkeys(centre.plant.names, 0) | SHARES | {"Natural sand": 25, "RAP": 0}
    assert drawn.mix_at(62, 0)["share_No. 78"] == pytest.approx(17)
    assert drawn.mix_at(60, 40) is None
    assert "1% Hydrated lime. No. 78, No. 89 and Washed screenings make up 100%" in map_statements.held_text(drawn)


def test_every_pair_of_axes_gives_whole_mixes_with_those_values(centre, free):
    rng = np.random.default_rng(0)
    for mix in (centre, Candidate.of_design(free, "Design 1")):
        for axes in combinations(slices.axes_of(mix), 2):
            wanted = {name: np.append(mix[name], mix[name] + rng.uniform(0, 1, 3)) for name in axes}
            cases, is_possible = slices.mixes_at(mix, wanted)
            assert is_possible[0] and cases.mix.gradation.passing[0] == pytest.approx(mix.case.mix.gradation.passing[0])
            assert (np.diff(cases.mix.gradation.passing) <= 1e-6).all()
            for name in axes:
                assert cases[name][is_possible] == pytest.approx(wanted[name][is_possible], abs=1e-5)
            if mix.brief.stockpiles:
                assert cases.matrix(mix.plant.columns).sum(axis=1) == pytest.approx(100)


@pytest.mark.parametrize("axes", [SAND_AND_RAP, ("pb_pct", "passing_0.075"), ("passing_2.36", "share_No. 89")])
def test_shading_and_contours_agree_with_the_mix_that_a_click_loads(centre, axes):
    drawn = map_around(centre, axes)
    modulus = drawn.values_of(measures_of(centre)[0])
    seen = set()
    for row in np.random.default_rng(1).choice(np.flatnonzero(drawn.is_possible), 15):
        mix = drawn.mix_at(drawn.x[row % len(drawn.x)], drawn.y[row // len(drawn.x)])
        broken = {*mix.checks.loc[mix.checks["margin"] < 0, "rule"], *(each.rule for each in mix.beyond_brief)}
        assert {each.rule for each in drawn.breaches if each.excess[row] > 0} == broken
        assert modulus[row] == pytest.approx(mix.moduli[0].value[0])
        seen |= broken
    assert seen


def test_natural_sand_is_shaded_by_name_for_its_angularity(centre):
    drawn = map_around(centre, SAND_AND_RAP, zoom=2)
    figure = go.Figure(design_map(drawn, measures_of(centre), [], (10, 15), "US").to_dict())
    names = {each.text for each in figure.layout.annotations}
    assert "Fine aggregate angularity under 45%" in names
    assert "Share of Natural sand over 25%" in map_statements.reading_text(drawn, [], "US")
    shaded = np.any([each.excess > 0 for each in drawn.outermost_breaches], axis=0)
    assert (shaded == (drawn.is_possible & ~drawn.is_clear)).all()


def test_a_failed_rule_is_named_beside_the_headline(centre):
    sandy = map_around(centre, SAND_AND_RAP).mix_at(25, 0)
    assert "Fine aggregate angularity under 45%" in worksheet_statements.broken_text(sandy, "SI")


def test_a_grade_that_fails_everywhere_hides_no_other_limit(centre):
    soft = Candidate.of_blend(centre.brief, centre.model, HandBlend(SHARES, 5.2, "PG 46-34"))
    shaded = {each.rule for each in map_around(soft, SAND_AND_RAP).outermost_breaches}
    assert {"judged_high_c", "faa_pct"} <= shaded


def test_the_map_opens_on_virgin_stockpiles(centre):
    blend = HandBlend(SHARES | {"RAP": 35, "Washed screenings": 10}, 5.2, "PG 64-22")
    assert "share_RAP" not in slices.usual_axes(Candidate.of_blend(centre.brief, centre.model, blend))


def test_a_design_that_differs_in_what_is_held_is_marked_as_off_the_map(centre):
    def other(shares, pb_pct=5.2):
        return Candidate.of_blend(centre.brief, centre.model, HandBlend(SHARES | shares, pb_pct, "PG 64-22"))

    others = {"on": other({"Natural sand": 5, "RAP": 20}), "off": other({"No. 78": 44, "No. 89": 0}, 5.5)}
    on, off = map_around(centre, SAND_AND_RAP).marks(others)
    assert (on.x, on.y, on.differences) == (5, 20, ())
    assert map_statements.mark_text(off) == "off is off this map. It differs in its shares and binder content."


def test_a_free_gradation_is_mapped_around_the_modulus_of_its_design(free):
    centre = Candidate.of_design(free, "Design 1")
    drawn = map_around(centre, slices.usual_axes(centre))
    same = drawn.mix_at(centre["pb_pct"], centre["passing_0.075"])
    assert same.moduli[0].value[0] == pytest.approx(free.table["predicted_mpa"][0], rel=1e-3)
    assert {"vma_pct", "dust_ratio"} <= {each.rule for each in drawn.breaches} and drawn.is_clear.any()


def test_the_papers_form_is_mapped_with_its_shear_modulus_held():
    fields = {
        "stockpiles": [],
        "goal": "target",
        "binder": {"free": True},
        "targets": [{"min_mpa": 3000}],
        "designs": 1,
    }
    found = design(example_brief().changed(**fields), shipped_model("hirsch"))
    centre = Candidate.of_design(found, "Design 1")
    drawn = map_around(centre, slices.usual_axes(centre))
    same = drawn.mix_at(centre["pb_pct"], centre["passing_0.075"])
    assert same.moduli[0].value[0] == pytest.approx(found.table["predicted_mpa"][0], rel=1e-3)
    assert drawn.marks({"Design 1": centre})[0].differences == ()


def test_no_figure_is_given_that_the_stockpiles_cannot_support(centre):
    assert np.isnan(Candidate.of_blend(centre.brief, centre.model, HandBlend({"RAP": 100}, 3, "PG 64-22"))[COST])
    piles = stockpiles_in(read("Stockpile,No. 4,No. 200,Gsb,Gsa\nStone,6,1,2.6,2.7\nSand,95,8,2.6,2.7"))
    brief = centre.brief.model_copy(update={"stockpiles": piles})
    mix = Candidate.of_blend(brief, centre.model, HandBlend({"Stone": 50, "Sand": 50}, 5, "PG 64-22"))
    assert np.isnan(mix["in_control_pct"])
    assert "Passing No. 8 needs a figure for Stone and Sand." in worksheet_statements.untested_text(mix, "US")


def test_rounded_shares_still_add_up():
    for shares in np.random.default_rng(2).dirichlet(np.ones(7), 50) * 100:
        rounded = in_tenths(shares)
        assert rounded.sum() == pytest.approx(100) and np.abs(rounded - shares).max() < 0.1
