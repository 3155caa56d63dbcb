import pandas as pd
import pytest

from engine.design.brief import make_brief
from engine.learning.files.model_file import SHIPPED
from engine.learning.strength import ONE_LABORATORY
from engine.project.commands import briefing, handing_over, models, what_if
from engine.project.grids.grid import Edits, edit
from engine.project.grids.limits import LimitGrid
from engine.project.grids.readings import add_readings
from tests.project.filled import stored


def modulus(dashboard):
    return float(dashboard.app.metric[0].value.split()[0].replace(",", ""))


@pytest.mark.parametrize("system", ["SI", "US"])
@pytest.mark.parametrize(("page", "tabs"), [("what_if", "what-if"), ("design_workbench", "workbench")])
def test_every_tab_shows_something(dashboard, page, tabs, system):
    before = stored(dashboard.in_units(system).project)
    assert all(dashboard.open(page).each_tab(tabs))
    assert stored(dashboard.project) == before and not dashboard.workspace.file.history.done


def test_what_if_works_with_every_model(dashboard, trained):
    for model in trained.models.values():
        dashboard.do(models.keep_only, model)
    dashboard.open("what_if")
    for name in dashboard.project.model_ids:
        assert 3000 < modulus(dashboard.set("selectbox", "Model", name)) < 30000
        assert ("simulated" in dashboard.text) == (name not in SHIPPED)


def test_voids_soften_the_mix_and_take_it_out_of_the_region(dashboard):
    before = modulus(dashboard.open("what_if"))
    assert modulus(dashboard.set("slider", "Air voids", 12.0).set("slider", "Binder content", 8.5)) < before
    assert "Outside the valid region" in dashboard.text and "too high" in dashboard.text


def test_the_unit_switch_converts_and_keeps_the_mix(dashboard):
    in_mpa = modulus(dashboard.open("what_if").set("slider", "Temperature", 30.0))
    dashboard.in_units("US")
    assert modulus(dashboard.run()) == pytest.approx(in_mpa / 6.894757, rel=0.01)
    assert dashboard.widget("slider", "Temperature").value == 86


def test_a_change_from_a_pin_has_its_own_interval(dashboard):
    dashboard.open("what_if").press("Pin this mix").set("slider", "Air voids", 5.0)
    assert "softer than Pin 1" in dashboard.text and "The 90% interval of the difference is from" in dashboard.text
    assert "Pin 1" in [trace.name for trace in dashboard.charts[1].data]


def test_a_typed_strength_anchors_the_mix_in_either_unit(dashboard):
    before = modulus(dashboard.open("what_if").tab("what-if", "Add test results"))
    assert modulus(dashboard.set("text_input", "Tensile strength", "700")) < before
    assert "Anchored on tensile strength" in dashboard.text and ONE_LABORATORY in dashboard.text
    assert "It must be from" in dashboard.set("text_input", "Tensile strength", "1.2").text
    dashboard.in_units("US").run()
    assert float(dashboard.widget("text_input", "Tensile strength").value) == pytest.approx(700 / 6.894757, abs=0.01)
    dashboard.set("text_input", "Tensile strength", "150")
    assert dashboard.project.scenario.test.strength_kpa == pytest.approx(150 * 6.894757)
    assert "Anchored on" not in dashboard.set("text_input", "Tensile strength", "").text


def test_designs_rest_on_a_strength_and_say_so(dashboard):
    dashboard.do(briefing.rebrief, targets=[{"temperature_c": 20, "frequency_hz": 10, "min_mpa": 1000}], designs=1)
    dashboard.do(what_if.set_strength, 1500.0).open("design_workbench")
    assert "Anchored on tensile strength from What-if" in dashboard.text and ONE_LABORATORY in dashboard.text


def test_a_slip_in_an_anchoring_sweep_is_named(dashboard):
    moduli = [9500, 8000, 690, 4700, 3900, 2400]
    sweep = pd.DataFrame({"temperature_c": 21.1, "frequency_hz": [25, 10, 5, 1, 0.5, 0.1], "e_star_mpa": moduli})
    text = dashboard.do(add_readings, sweep, False).open("what_if").text
    assert "Anchored on 5 readings" in text and "The reading of 690 MPa at 21.1 °C and 5 Hz" in text


def test_a_typed_formula_sets_the_mix_and_a_slip_is_refused(dashboard):
    dashboard.open("what_if").set("toggle", "Type a job-mix", True).set("number_input", "VMA", 15.1)
    assert "15.1%" in dashboard.text
    assert "It must be from" in dashboard.set("number_input", "Air voids", 45.0).text
    assert dashboard.widget("number_input", "Air voids").value == 4


def free_gradation(dashboard):
    target = {"temperature_c": 21.1, "frequency_hz": 10, "e_star_mpa": 9000}
    dashboard.do(briefing.open_brief, make_brief({"nmas_mm": 12.5, "esals_million": 5, "targets": [target]}))
    return dashboard.open("design_workbench")


def test_an_anchor_reaches_the_designs_and_comes_back_with_one(dashboard):
    dashboard.do(add_readings, pd.DataFrame([{"temperature_c": 21.1, "frequency_hz": 10, "e_star_mpa": 6000}]), False)
    assert "out of reach" in free_gradation(dashboard).text
    assert "5 designs have 6,200 MPa" in dashboard.set("text_input", "Target", "6,200").press("Find designs").text
    dashboard.do(handing_over.open_design, dashboard.project.designs, "Design 2")
    assert modulus(dashboard.open("what_if")) == 6200


def test_the_papers_three_problems(dashboard):
    assert (
        "Changed since these were found: the goal."
        in free_gradation(dashboard).set("selectbox", "Find", "stiffest").text
    )
    assert "The stiffest mix has" in dashboard.press("Find designs").text and "crack" in dashboard.text
    dashboard.set("selectbox", "Find", "limited").press("Find designs")
    assert "cannot be judged" in dashboard.tab("workbench", "Checks").text
    dashboard.tab("workbench", "Designs")
    dashboard.set("selectbox", "Model", "hirsch").set("toggle", "Leave G*", True).press("Find designs")
    assert "with |G*| and δ free" in dashboard.text and all(dashboard.each_tab("workbench"))


def test_the_stockpiles_come_back_after_a_free_gradation(dashboard):
    before = stored(dashboard.do(briefing.set_stockpiles, dashboard.project.stockpiles[1:]).project)
    dashboard.open("design_workbench").set("toggle", "Blend from", False).set("toggle", "Blend from", True)
    assert stored(dashboard.project) == before


def test_a_trial_batch_steers_the_designs_and_goes_to_what_if(dashboard):
    shares = dict(zip((pile.id for pile in dashboard.project.stockpiles), (0, 40, 0, 15, 30, 0, 0, 15), strict=True))
    dashboard.do(briefing.ask, "trial", {"shares": shares, "pb_pct": 5.3, "va_pct": 4.5, "vma_pct": 15})
    dashboard.open("design_workbench").press("Find designs")
    assert "VMA and the binder content are estimates" in dashboard.tab("workbench", "Checks").text
    dashboard.open("laboratory_design").press("Open in What-if")
    assert "15.0%" in dashboard.open("what_if").text


def test_rap_stiffens_the_what_if_mix_through_its_binder(dashboard):
    before = modulus(dashboard.open("what_if"))
    assert modulus(dashboard.set("slider", "RAP", 30.0)) > before and "RAP supplies" in dashboard.text


def test_as_built_voids_leave_the_design_checks_alone(dashboard):
    dashboard.open("what_if").tab("what-if", "Pavement ME").set("number_input", "As-built", 8.0)
    assert "at 8.0% voids, predicted" in dashboard.text
    assert "Against AASHTO M 323" in dashboard.tab("what-if", "Gradation and checks").text


def test_undo_and_redo_name_their_step(dashboard):
    dashboard.open("what_if").set("slider", "Air voids", 5.5).press("Undo: Air voids to 5.5%")
    assert dashboard.widget("slider", "Air voids").value == 4
    assert dashboard.open("binders").press("Redo: Air voids to 5.5%").project.scenario.values["va_pct"] == 5.5


def test_a_name_in_use_asks_before_it_replaces(dashboard):
    dashboard.open("binders").press("Save, and use").open("binders").set("selectbox", "Grade", "PG 76-22")
    (first,) = dashboard.project.items("binder")
    dashboard.widget("text_input", "Name").set_value(first.name.upper())
    assert "already" in dashboard.press("Save, and use").text and dashboard.project.items("binder") == [first]
    (second,) = dashboard.press("Replace it").project.items("binder")
    assert second.id == first.id and second.value.a != first.value.a == dashboard.project.binned[0].value.a


def test_every_kind_of_item_is_listed_renamed_deleted_and_restored(dashboard, filled):
    dashboard.do(lambda _: filled).do(what_if.pin).open("library_and_reports").tab("library", "Library")
    assert all(item.title in dashboard.text for item in filled.library.values()) and "Out of date" not in dashboard.text
    dashboard.widget("text_input", "Its name").set_value("August")
    assert "Data set: August" in dashboard.press("Rename").text and "Out of date" not in dashboard.text
    assert "Data set: August" not in dashboard.press("Move to the bin").text
    assert "Data set: August" in dashboard.tab("library", "Bin").text
    assert "It is empty" in dashboard.press("Restore").text


def test_the_workbench_shows_designs_again_once_a_faulty_brief_is_mended(dashboard):
    dashboard.do(briefing.change_target, 0, "min_mpa", 20000.0).open("design_workbench").press("Find designs")
    assert "must rise in that order" in dashboard.text
    assert "The cheapest mix" in dashboard.set("text_input", "Minimum", "6000").text


def test_refused_limits_are_marked_wherever_the_specification_is_used(dashboard, filled):
    limits = LimitGrid(filled.specification_id, 12.5)
    dashboard.do(lambda _: filled).do(edit, limits, "SI", Edits({"0": {"low": "9o"}}))
    for page in ("what_if", "design_workbench"):
        assert "Your edits to the limits are not in use yet" in dashboard.open(page).text
