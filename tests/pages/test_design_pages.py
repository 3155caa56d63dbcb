import pandas as pd
import pytest

from engine.design.brief import make_brief
from engine.learning.model_file import SHIPPED
from engine.project.briefing import use_stockpiles
from engine.project.handing_over import design_as_mix, open_trial


def modulus(dashboard):
    return float(dashboard.app.metric[0].value.split()[0].replace(",", ""))


@pytest.mark.parametrize("system", ["SI", "US"])
@pytest.mark.parametrize(("page", "tabs"), [("what_if", "what-if"), ("design_workbench", "workbench")])
def test_every_tab_shows_something(dashboard, page, tabs, system):
    dashboard.project.system = system
    assert all(dashboard.open(page).each_tab(tabs))


def test_what_if_works_with_every_model(dashboard, trained):
    dashboard.project.finish_training(trained)
    assert dashboard.project.model_name == "reference"  # a simulated model never goes into use unasked
    for model in trained.models.values():
        dashboard.project.add_model(model)
    dashboard.open("what_if")
    for name in dashboard.project.model_names:
        assert 3000 < modulus(dashboard.set("selectbox", "Model", name)) < 30000
        assert ("simulated" in dashboard.text) == (name not in SHIPPED)


def test_voids_soften_the_mix_and_take_it_out_of_the_region(dashboard):
    before = modulus(dashboard.open("what_if"))
    assert modulus(dashboard.set("slider", "Air voids", 12.0).set("slider", "Binder content", 8.5)) < before
    assert "Outside the valid region" in dashboard.text and "too high" in dashboard.text


def test_the_unit_switch_converts_and_keeps_the_mix(dashboard):
    in_mpa = modulus(dashboard.open("what_if").set("slider", "Temperature", 30.0))
    dashboard.project.system = "US"
    assert modulus(dashboard.run()) == pytest.approx(in_mpa / 6.894757, rel=0.01)
    assert dashboard.widget("slider", "Temperature").value == 86


def test_a_small_change_from_a_pin_is_called_unresolved(dashboard):
    dashboard.open("what_if").press("Pin this mix").set("slider", "Air voids", 5.0)
    assert "smaller than the model can resolve" in dashboard.text
    assert "Pin 1" in [trace.name for trace in dashboard.charts[1].data]


def test_a_typed_formula_sets_the_mix_and_a_slip_is_refused(dashboard):
    dashboard.open("what_if").set("toggle", "Type a job-mix", True).set("number_input", "VMA", 15.1)
    assert "15.1%" in dashboard.text
    assert "It must be from" in dashboard.set("number_input", "Air voids", 45.0).text
    assert dashboard.widget("number_input", "Air voids").value == 4


def free_gradation(dashboard):
    target = {"temperature_c": 21.1, "frequency_hz": 10, "e_star_mpa": 11000}
    dashboard.project.brief = make_brief({"nmas_mm": 12.5, "esals_million": 5, "targets": [target]})
    return dashboard.open("design_workbench")


def test_an_anchor_reaches_the_designs_and_comes_back_with_one(dashboard):
    work = dashboard.project
    work.scenario = work.scenario.tested(
        pd.DataFrame([{"temperature_c": 21.1, "frequency_hz": 10, "e_star_mpa": 6000}])
    )
    assert "out of reach" in free_gradation(dashboard).text
    assert (
        "5 designs meet AASHTO M 323 with 6,200 MPa"
        in dashboard.set("number_input", "Aim", 6200.0).press("Find designs").text
    )
    work.scenario = design_as_mix(work, work.designs, "Design 2")
    assert modulus(dashboard.open("what_if")) == 6200


def test_the_papers_three_problems(dashboard):
    assert "has changed since" in free_gradation(dashboard).set("selectbox", "Find", "stiffest").text
    assert "The stiffest mix that meets" in dashboard.press("Find designs").text and "crack" in dashboard.text
    assert "cannot be judged" in dashboard.set("selectbox", "Find", "limited").press("Find designs").text
    dashboard.set("selectbox", "Model", "hirsch").set("toggle", "Leave G*", True).press("Find designs")
    assert "with |G*| and δ free" in dashboard.text and all(dashboard.each_tab("workbench"))


def test_the_stockpiles_come_back_after_a_free_gradation(dashboard):
    work = dashboard.project
    use_stockpiles(work, work.brief.stockpiles[1:])
    dashboard.open("design_workbench").set("toggle", "Blend from", False).set("toggle", "Blend from", True)
    assert len(work.brief.stockpiles) == 7


def test_a_trial_batch_steers_the_designs_and_goes_to_what_if(dashboard):
    dashboard.open("design_workbench").tab("workbench", "Trial batch")
    dashboard.set("number_input", "Measured air", 4.5).set("number_input", "Measured VMA", 15.0).press("Design from")
    assert "VMA is the trial batch's" in dashboard.press("Find designs").text
    open_trial(dashboard.project)
    assert "15.0%" in dashboard.open("what_if").text


def test_rap_stiffens_the_what_if_mix_through_its_binder(dashboard):
    before = modulus(dashboard.open("what_if"))
    assert modulus(dashboard.set("slider", "RAP", 30.0)) > before and "only way that RAP" in dashboard.text
