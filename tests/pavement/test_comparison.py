import math
from dataclasses import replace

import numpy as np
import pytest

from engine.asphalt.binders.binder import NamedBinder
from engine.lab.master_curves.fitting import fit_curves
from engine.learning.files.model_file import REFERENCE, shipped_model
from engine.pavement import damage
from engine.pavement.caveats import caveats
from engine.pavement.comparison import compare
from engine.pavement.examples import example_section
from engine.pavement.requirement import stiffness_limits, verdict
from engine.pavement.response import structures_of, wheel_strains
from engine.pavement.section import make_section
from engine.reading.samples import simulated_tests
from engine.what_if.road_mixes import of_scenario, of_test
from engine.what_if.scenario import Scenario


def mix(grade="PG 64-22", voids=None, **values):
    scenario = Scenario(grade, asphalt=NamedBinder.of_grade(grade), as_built_va_pct=voids).changed(**values)
    return of_scenario(shipped_model(REFERENCE), scenario)


def road(asphalt_mm=150, base_mpa=250, air_c=None):
    fields = example_section().model_dump()
    fields["layers"][0]["thickness_mm"] = asphalt_mm
    fields["layers"][1]["modulus_mpa"] = base_mpa
    return make_section(fields | ({"climate": {"air_c": air_c}} if air_c else {}))


def against_usual(section, other):
    return compare(section, [mix(), other]).others[0]


def a_tested_mix():
    return of_test(fit_curves(simulated_tests()).tested["Simulated surface"])


@pytest.mark.parametrize("make", [mix, a_tested_mix])
@pytest.mark.parametrize("asphalt_mm", [40, 150])
def test_a_mix_against_itself_is_exactly_one(make, asphalt_mm):
    same = compare(road(asphalt_mm), [make(), make()]).others[0]
    assert same.fatigue_ratio == same.rutting_ratio == (1, 1, 1)
    assert same.equivalent_mm == (asphalt_mm,) * 3


def test_a_stiffer_mix_lasts_longer_in_thick_asphalt_and_cracks_sooner_in_thin():
    thick = against_usual(road(250), mix("PG 76-22"))
    thin = against_usual(road(30, 400), mix("PG 76-22"))
    assert thick.fatigue_ratio.low > 1 > thin.fatigue_ratio.value
    assert max(thick.rutting_ratio.value, thin.rutting_ratio.value) < 1
    assert [limit.is_minimum for limit in stiffness_limits(thick.baseline)] == [True, True]
    assert [limit.is_minimum for limit in stiffness_limits(thin.baseline)] == [False, True]
    assert verdict(thick) == ((), (), True)
    assert verdict(thin).worse_in == ("fatigue",)


def test_more_binder_and_better_compaction_lengthen_life():
    assert against_usual(road(), mix(pb_pct=5.7)).fatigue_ratio.low > 1
    assert against_usual(road(), mix(voids=9)).fatigue_ratio.high < 0.5


def test_swapping_the_baseline_inverts_the_ratios():
    one, other = mix(), mix("PG 58-28", pb_pct=5.5)
    forth, back = (compare(road(), pair).others[0] for pair in ([one, other], [other, one]))
    assert forth.fatigue_ratio.value * back.fatigue_ratio.value == pytest.approx(1)
    assert forth.rutting_ratio.value * back.rutting_ratio.value == pytest.approx(1)


def test_a_neighbouring_recipe_is_known_far_better_than_a_test_against_a_prediction():
    near, unrelated = (against_usual(road(), other).rutting_ratio for other in (mix(pb_pct=5.3), a_tested_mix()))
    assert math.log(near.high / near.low) < math.log(unrelated.high / unrelated.low) / 5


@pytest.mark.parametrize(
    ("asphalt_mm", "grade"), [(50, "PG 76-22"), (125, "PG 52-34"), (150, "PG 76-22"), (400, "PG 58-28")]
)
def test_the_equivalent_thickness_gives_the_baselines_life(asphalt_mm, grade):
    outcome = against_usual(road(asphalt_mm), mix(grade, voids=7.1))
    needed = outcome.equivalent_mm
    rebuilt = compare(road(needed.value), [outcome.mix]).baseline
    ratio = outcome.binder_ratio * outcome.baseline.year.fatigue[0] / rebuilt.year.fatigue[0]
    assert ratio == pytest.approx(1, abs=0.01)
    assert needed.low < needed.value < needed.high


@pytest.mark.parametrize(
    ("asphalt_mm", "fatigue", "rutting"), [(50, 0.9094, 0.793), (150, 1.2184, 0.620), (280, 1.3809, 0.649)]
)
def test_the_ratios_agree_with_a_separate_calculation(asphalt_mm, fatigue, rutting):
    """By Huang's form of Burmister's equations, solved whole at each wavenumber, with 15 slices for rutting."""
    outcome = against_usual(road(asphalt_mm, air_c=[2, 14, 26]), mix("PG 76-22", pb_pct=5.0))
    assert outcome.fatigue_ratio.value == pytest.approx(fatigue, rel=1e-3)
    assert outcome.rutting_ratio.value == pytest.approx(rutting, rel=0.015)


def test_errors_that_cancel_between_summer_and_winter_do_not_close_the_interval():
    ratio = compare(example_section("Thin"), [mix(), mix("PG 58-28")]).others[0].fatigue_ratio
    assert ratio.low < 0.97 and ratio.high > 1.03


def test_where_thinner_lasts_longer_the_thickness_is_given_but_not_costed():
    comparison = compare(road(75), [mix(), mix(pb_pct=5.0)])
    leaner = comparison.others[0]
    rebuilt = compare(road(leaner.equivalent_mm.value), [leaner.mix]).baseline
    assert leaner.binder_ratio * leaner.baseline.year.fatigue[0] == pytest.approx(rebuilt.year.fatigue[0], rel=0.01)
    assert leaner.equivalent_mm.low < leaner.equivalent_mm.value < leaner.equivalent_mm.high < 75
    assert math.isnan(leaner.tonnes.value)
    assert "3.35 in the fatigue equation gives thicker asphalt a shorter life" in caveats(comparison, "US")[0]


@pytest.mark.parametrize(("pb_pct", "said"), [(5.0, "No thickness from 34 to 57 mm"), (5.7, "would outlast")])
def test_no_thickness_is_taken_from_beyond_a_turn(pb_pct, said):
    comparison = compare(example_section("Thin"), [mix(), mix(pb_pct=pb_pct)])
    assert math.isnan(comparison.others[0].equivalent_mm.value)
    assert said in caveats(comparison)[0]


def test_asphalt_that_is_barely_in_tension_has_no_equivalent_thickness():
    comparison = compare(road(32, 4000), [mix(), mix(pb_pct=5.0)])
    assert math.isnan(comparison.others[0].equivalent_mm.value)
    assert "too little tension" in " ".join(caveats(comparison))


@pytest.mark.parametrize(("air_c", "said"), [([10] * 11, "has 11 temperatures"), ([-16, -9, -3, -10], "the unit")])
def test_a_doubtful_climate_is_pointed_out(air_c, said):
    assert said in caveats(compare(road(air_c=air_c), [mix()]))[0]


def test_a_tested_mix_laid_more_open_changes_as_a_predicted_one_does():
    as_tested = a_tested_mix()
    more_open = of_test(as_tested.modulus, 9)
    of_tests = compare(road(), [as_tested, more_open]).others[0]
    of_recipes = against_usual(road(), mix(voids=9))
    assert of_tests.fatigue_ratio.value == pytest.approx(of_recipes.fatigue_ratio.value, rel=0.03)
    assert of_tests.rutting_ratio.value == pytest.approx(of_recipes.rutting_ratio.value, rel=0.03)
    assert more_open.modulus.deviation(20, 10) > as_tested.modulus.deviation(20, 10)
    assert of_test(as_tested.modulus, as_tested.va_pct).modulus is as_tested.modulus


def test_asphalt_on_a_rigid_base_has_no_fatigue_ratio_and_says_why():
    comparison = compare(road(50, 30_000, [25, 30]), [mix(), mix("PG 76-22")])
    assert math.isnan(comparison.others[0].fatigue_ratio.value)
    assert comparison.others[0].rutting_ratio.value < 1
    assert "never in tension" in " ".join(caveats(comparison))
    assert verdict(comparison.others[0]).unjudged == ("fatigue",)


def test_rutting_carries_on_from_the_loads_that_would_have_given_the_strain_so_far():
    section = road(50, air_c=[25, 5, 32])
    year = compare(section, [mix()]).baseline.year
    depths = np.array([6.25, 18.75, 31.25, 43.75])
    structures = structures_of(section, np.array(section.thickness_mm), year.modulus_mpa)
    elastic = np.maximum(wheel_strains(section.load, structures, [0] * 4, depths).compression, 0)
    plastic = np.zeros(elastic.shape[1:])
    for season, temperature in enumerate(year.temperature_c[0, :, 0]):
        first_load = damage.plastic_ratio(50, depths, temperature)[:, None] * elastic[season] + 1e-30
        so_far = (plastic / first_load) ** (1 / damage.RUTTING_POWER)
        plastic = first_load * (so_far + 1) ** damage.RUTTING_POWER
    assert year.rutting[0] == pytest.approx(12.5 * plastic.sum(axis=0).max())


def test_a_mix_of_unknown_binder_volume_is_compared_on_stiffness_and_says_so():
    comparison = compare(road(), [mix(), replace(mix(), vbe_pct=math.nan)])
    assert comparison.others[0].fatigue_ratio.value == 1
    assert "stiffness alone" in " ".join(caveats(comparison))


def test_unlike_voids_and_a_mix_beyond_the_model_are_pointed_out():
    said = " ".join(caveats(compare(road(), [mix(), mix(voids=25)])))
    assert "air voids from 7.0 to 25.0%" in said
    assert "outside the model's valid region" in said
    assert caveats(compare(road(), [mix(), mix("PG 70-22")])) == []


def test_cost_is_price_times_the_tonnes_in_a_lane():
    usual, dearer = (replace(mix(), gmb=2.4, cost_per_tonne=price) for price in (80, 90))
    comparison = compare(road(), [usual, dearer])
    tonnes = 1000 * 3.6576 * 0.150 * 2.4
    assert comparison.baseline.cost.value == pytest.approx(80 * tonnes)
    assert comparison.others[0].cost_change == pytest.approx([10 * tonnes] * 3)


def test_a_surface_over_a_kept_base_mix_acts_on_fatigue_by_stiffness_alone():
    fields = example_section().model_dump()
    surface = {"thickness_mm": 40, "poisson": 0.35}
    layers = [surface, fields["layers"][0] | {"mix": "Base"}, *fields["layers"][1:]]
    comparison = compare(make_section(fields | {"layers": layers}), [mix(), mix(pb_pct=5.8)], {1: a_tested_mix()})
    assert comparison.others[0].binder_ratio == 1
    assert 0.9 < comparison.others[0].fatigue_ratio.value < 1
    assert comparison.simulated
