import pytest

from engine.project.commands import data, library, road, what_if
from engine.project.grids.grid import Edits, edit
from engine.project.grids.layers import LAYERS
from engine.reading.samples import simulated_tests


@pytest.mark.parametrize("system", ["SI", "US"])
def test_it_opens_on_an_answer_and_every_tab_draws_without_changing_the_project(dashboard, system):
    dashboard.in_units(system).open("pavement")
    assert "times the fatigue life" in dashboard.text
    assert all(shown > 1 for shown in dashboard.each_tab("pavement"))
    assert dashboard.project.road.section is None


def test_prices_give_the_cost_of_a_lane(dashboard):
    dashboard.open("pavement").tab("pavement", "Voids and prices")
    for place in range(2):
        dashboard.app.main.text_input[place].set_value("80")
        dashboard.run()
    baseline, stiffer, unpriced = dashboard.app.dataframe[0].value.iloc[:, -1]
    assert 100_000 < float(baseline.replace(",", "")) < 106_000  # 80 a tonne, for about 1,290 t
    assert "-" in stiffer and "%" not in stiffer
    assert unpriced.endswith("at equal prices")


def test_a_tested_mix_starts_at_its_specimens_voids_and_can_be_designed_for(dashboard):
    dashboard.do(data.use, "tests", simulated_tests()).do(road.choose_baseline, "test Simulated base")
    dashboard.open("pavement").tab("pavement", "Voids and prices")
    assert "From simulated data" in dashboard.text
    dashboard.do(road.ask_for_as_good)
    assert [target.va_pct for target in dashboard.project.brief.targets] == [6.8, 6.8]
    dashboard.do(road.set_voids, "test Simulated base", 8).run()
    assert "Its modulus at 8.0% rests on" in dashboard.text


def test_in_thin_asphalt_a_mix_with_no_thickness_is_costed_at_the_baselines(dashboard):
    dashboard.do(road.start_from, "Thin").do(road.set_voids, "binder PG 76-22", 8)
    dashboard.do(road.set_cost, "what-if", 80).do(road.set_cost, "binder PG 76-22", 90).open("pavement")
    assert dashboard.app.dataframe[0].value.iloc[1, -1].endswith("at the baseline's thickness")


def test_a_renamed_mix_and_a_changed_one_are_not_shown_from_memory(dashboard):
    dashboard.do(what_if.keep_mix, "Old").do(road.choose_others, []).open("pavement")
    kept = dashboard.project.scenario.id
    dashboard.do(road.choose_others, [f"mix {kept}"]).do(library.rename, kept, "New").run()
    assert "New has 1.00 times" in dashboard.text
    dashboard.do(what_if.slide, "pb_pct", 5.7).run()
    assert "New has 0.80 times" in dashboard.text  # the inverse of 1.25, as the richer mix is the baseline
    dashboard.do(library.delete, kept).run()
    assert "Choose a mix to compare" in dashboard.text


def test_fixed_moduli_give_the_strains_alone(dashboard):
    typed = {"0": {"material": "Asphalt of this modulus", "e_star_mpa": "5000"}}
    dashboard.do(edit, LAYERS, "SI", Edits(typed)).open("pavement")
    assert "148 µε" in dashboard.text
    assert all(dashboard.each_tab("pavement"))


def test_what_if_gives_both_ratios_against_a_pin_once_there_is_a_section(dashboard):
    dashboard.do(what_if.pin).open("what_if")
    assert "fatigue life" not in dashboard.text
    dashboard.do(road.start_from, "Thick").run()
    assert "1.00 times the fatigue life and 1.00 times the rutting of Pin 1" in dashboard.text
