import pandas as pd
import pytest

from engine.learning.model_file import SHIPPED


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


def test_an_anchor_reaches_the_designs_and_comes_back_with_one(dashboard):
    work = dashboard.project
    work.scenario = work.scenario.tested(
        pd.DataFrame([{"temperature_c": 21.1, "frequency_hz": 10, "e_star_mpa": 6000}])
    )
    assert "out of reach" in dashboard.open("design_workbench").text
    assert (
        "5 designs meet M 323 with 6,200 MPa"
        in dashboard.set("number_input", "Target", 6200.0).press("Find designs").text
    )
    work.open_design("Design 2")
    assert modulus(dashboard.open("what_if")) == 6200


def test_the_papers_three_problems(dashboard):
    dashboard.open("design_workbench").set("selectbox", "Find", "stiffest")
    assert "has changed since" in dashboard.text
    assert "The stiffest mix that meets M 323" in dashboard.press("Find designs").text
    assert "cannot be judged" in dashboard.set("selectbox", "Find", "limited").press("Find designs").text
    dashboard.set("selectbox", "Model", "hirsch").set("toggle", "Leave G*", True).press("Find designs")
    assert "with G* and δ free" in dashboard.text and all(dashboard.each_tab("workbench"))
