import pytest

from engine.project.commands import data, road, what_if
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


def test_a_tested_mix_keeps_its_specimens_voids_and_can_be_designed_for(dashboard):
    dashboard.do(data.use, "tests", simulated_tests()).do(road.choose_baseline, "test Simulated base")
    dashboard.open("pavement").tab("pavement", "Voids and prices")
    assert "At its specimens' voids" in dashboard.text
    assert "From simulated data" in dashboard.text
    dashboard.do(road.ask_for_as_good)
    assert [target.va_pct for target in dashboard.project.brief.targets] == [6.8, 6.8]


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
