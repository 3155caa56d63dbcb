"""Ways in which a browser can lose work, or make a page say what is no longer true."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from engine.project import Project
from engine.project.commands import briefing, data, library
from engine.project.storage.file import new_file
from engine.project.storage.folder import Folder
from sample_data.simulate import simulate
from tests.browser import driving as user
from tests.project.filled import stored
from tests.tables import read


@pytest.fixture
def served(server, address):
    return server[1]


@pytest.fixture
def open_on(address, served):
    """Opens a page on a project of its own."""

    def open_on(page, name, project):
        path = Folder(served / "projects").take_in(new_file(project))
        page.goto(f"{address}/{name}?project={path.stem}")
        user.wait_for_a_page(page)
        return page

    return open_on


def test_grid_edits_outlive_other_tabs_units_and_a_reload_even_when_refused(page, open_on, served):
    open_on(page, "stockpiles", Project())
    user.paste_cells(page, 0, 3, "40\t13,5\n87\t47")
    user.paste_cells(page, 7, 0, "Millings\nGrit")
    expect(page.get_by_text("Grit needs its Gsb")).to_be_visible()
    user.go_to(page, "Materials", "Binders")
    user.toggle(page, "US customary")
    user.reload(page)
    user.go_to(page, "Materials", "Stockpiles")
    expect(page.get_by_text("Grit needs its Gsb")).to_be_visible()
    user.paste_cells(page, 8, 1, "100\t100\t100\t100\t90\t60\t40\t25\t15\t8\t4\t2,61\t2,66")
    expect(page.get_by_text("not in use yet")).to_have_count(0)
    stone, chips, *_, millings, grit = user.saved(page, served).project.stockpiles
    assert (stone.passing["12.5"], stone.passing["9.5"], chips.passing["9.5"]) == (40, 13.5, 47)
    assert (millings.name, millings.cost_per_tonne, grit.gsb) == ("Millings", 12, 2.61)


def test_a_cold_page_on_a_busy_machine_erases_nothing(page, address, served):
    project = briefing.change_target(briefing.change_target(Project(), 0, "min_mpa", 7000), 0, "va_pct", 7)
    path = Folder(served / "projects").take_in(new_file(project))
    user.slow_down(page, 6)
    page.goto(f"{address}/design_workbench?project={path.stem}")
    page.get_by_text("US customary").click(timeout=90_000)  # before the boxes have loaded
    expect(page.get_by_label("Minimum").first).to_have_value("1015", timeout=90_000)
    user.settle(page)
    assert stored(user.saved(page, served).project) == stored(project)


def test_each_tab_keeps_its_own_project_through_reloads(new_page, open_on, served):
    first, second = (open_on(new_page(), "what_if", Project(name)) for name in ("Route 9", "Airport"))
    user.go_to(first, "Materials", "Binders")
    user.nudge(second, "Air voids", 5)
    user.reload(first)
    user.choose(first, "Grade", "PG 76-22")
    route, airport = (user.saved(page, served).project for page in (first, second))
    assert (route.name, route.binder_form.grade, route.scenario.values["va_pct"]) == ("Route 9", "PG 76-22", 4)
    assert (airport.name, airport.binder_form.grade, airport.scenario.values["va_pct"]) == ("Airport", "PG 64-22", 4.5)


def test_two_tabs_on_one_project_keep_both_edits(new_page, open_on, served):
    first, second = open_on(new_page(), "what_if", Project()), new_page()
    second.goto(first.url)
    user.nudge(second, "Binder content", 3)
    user.nudge(first, "Air voids", 5)
    values = user.saved(first, served).project.scenario.values
    assert (values["pb_pct"], values["va_pct"]) == (5.5, 4.5)


def test_a_sliders_drag_is_one_step_that_can_be_undone_after_a_reload(page, open_on, served):
    thumb = open_on(page, "what_if", Project()).get_by_role("slider", name="Air voids").bounding_box()
    page.mouse.move(thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2)
    page.mouse.down()
    for offset in (20, 40, 60):
        page.mouse.move(thumb["x"] + offset, thumb["y"])
        page.wait_for_timeout(400)
    page.mouse.up()
    user.settle(page)
    user.reload(page)
    user.press(page, "Undo: Air voids to")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert stored(user.saved(page, served).project) == stored(Project())


def test_a_training_goes_on_through_a_reload(page, open_on, served):
    project = Project(settings=replace(Project().settings, folds=32, restarts=6))
    open_on(page, "train_and_compare", project).get_by_role("button", name="Train and compare").click()
    expect(page.get_by_test_id("stProgress")).to_be_visible()
    page.reload()
    expect(page.get_by_text("on held-out mixes of this simulated data")).to_be_visible(timeout=120_000)
    assert user.saved(page, served).project.model_in_use == "reference"


def test_designs_are_current_after_a_reload_and_out_of_date_under_tighter_limits(page, open_on, filled):
    user.reload(open_on(page, "design_workbench", filled))
    expect(page.get_by_text("Out of date")).to_have_count(0)
    user.go_to(page, "Materials", "Specifications")
    user.paste_cells(page, 3, 1, "10\t12")  # passing 2.36 mm
    user.go_to(page, "Project", "Library and reports")
    user.open_tab(page, "Library")
    expect(page.get_by_text("Of 2 designs, 2 fail")).to_be_visible()
    user.press(page, "Open in the workbench")
    expect(page.get_by_text("Changed since these were found: the specification.")).to_be_visible()


def test_typed_readings_count_beside_a_file_and_a_second_sweep_joins_the_first(page, open_on, tmp_path):
    (tmp_path / "sweep.csv").write_text("Temp (C),Freq (Hz),E* (MPa)\n37.8,10,2400\n37.8,1,1000\n")
    user.open_tab(open_on(page, "what_if", Project()), "Add test results")
    user.upload(page, "A file of readings", tmp_path / "sweep.csv")
    user.edit_cell(page, 1, 2, "7,290")
    expect(page.get_by_text("Anchored on 1 reading")).to_be_visible()
    user.open_tab(page, "Profiler")
    user.open_tab(page, "Add test results")
    user.press(page, "Add 2 readings")
    expect(page.get_by_text("Anchored on 3 readings")).to_be_visible()


def test_a_tensile_strength_outlives_a_reload_and_can_be_undone(page, open_on, served):
    user.open_tab(open_on(page, "what_if", Project()), "Add test results")
    user.type_in(page, "Tensile strength (kPa), indirect, at 25.0 °C", "1100")
    user.reload(page)
    expect(page.get_by_text("Anchored on tensile strength")).to_be_visible()
    assert user.saved(page, served).project.scenario.test.strength_kpa == 1100
    user.press(page, "Undo")
    expect(page.get_by_text("Anchored on")).to_have_count(0)


def test_another_target_and_other_units_send_back_no_option_that_has_gone(page, open_on, served):
    project = data.use(Project(), "data", read(simulate(6)))
    project = replace(project, settings=replace(project.settings, folds=3, restarts=1))
    user.choose(open_on(page, "train_and_compare", project), "Predict", "Phase angle")
    user.toggle(page, "US customary")
    user.press(page, "Train and compare")
    expect(page.get_by_text("on held-out recipes")).to_be_visible()
    assert user.saved(page, served).project.settings == replace(project.settings, target="phase_deg")


def test_a_double_click_deletes_one_project_and_a_tab_left_on_it_can_restore_it(new_page, open_on, served):
    folder = Folder(served / "projects")
    for name in ("Route 9", "Airport"):
        folder.create(name)
    page, other = open_on(new_page(), "library_and_reports", Project("Car park")), new_page()
    other.goto(page.url.replace("library_and_reports", "what_if"))
    user.open_tab(page, "Projects")
    user.press(page, "Delete it")
    page.get_by_role("button", name="Delete Car park").dblclick(delay=120)
    user.settle(page)
    assert list(folder.deleted.projects().values()) == ["Car park"]
    user.nudge(other, "Air voids", 1)
    user.press(other, "Restore it")
    expect(user.metric(other, "VMA")).to_have_text("14.6%")


def test_a_project_larger_than_a_data_file_may_be_reopens(page, open_on, tmp_path, campaign):
    bulky = replace(campaign, files=(("scan.csv", np.random.default_rng(0).bytes(55 * 2**20)),))
    user.open_tab(
        open_on(page, "library_and_reports", library.add(Project("Big"), "data", "Scan", bulky)[0]), "Projects"
    )
    user.upload(page, "Open a project file", user.download(page, "Download it", tmp_path / "big.mixwright"))
    expect(page).to_have_url(re.compile("project=Big-2"))
    user.settle(page)
    expect(page.get_by_label("This project", exact=True).first).to_have_value("Big (2)")


def test_a_cell_typed_back_to_its_first_value_has_that_value(page, open_on, served):
    open_on(page, "stockpiles", Project())
    for row, text in ((0, "41"), (0, "38"), (0, "3i"), (1, "87"), (0, "38")):
        user.edit_cell(page, row, 3, text)
    assert [pile.passing["12.5"] for pile in user.saved(page, served).project.stockpiles[:2]] == [38, 87]


def test_a_slow_double_click_presses_one_button(page, open_on, served):
    open_on(page, "what_if", Project()).get_by_role("button", name="Pin this mix").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        user.settle(page)
    assert [step.name for step in user.saved(page, served).history.done] == ["Pin this mix"]


def test_a_link_to_open_in_a_new_tab_names_this_tabs_project(page, open_on):
    link = open_on(page, "upload_and_screen", Project("Route 9")).get_by_role("link", name="Explore the inputs")
    link.click(button="right")
    expect(link).to_have_attribute("href", re.compile(r"/pca_explorer\?project=Route-9"))
