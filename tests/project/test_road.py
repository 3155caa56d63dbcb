from dataclasses import replace

import pytest

from engine.design.search.goals import design
from engine.documents import dump
from engine.errors import InputError
from engine.output.reports.pavement import of_pavement
from engine.pavement.requirement import lack_binder, verdict
from engine.pavement.section import load_section
from engine.project import Project, paving
from engine.project.candidates import WHAT_IF, candidates
from engine.project.commands import climate, library, road, what_if
from engine.project.grids.grid import Edits, edit
from engine.project.grids.layers import LAYERS
from engine.project.state import View
from engine.project.storage.forms.road import ROAD


def names(project):
    return [outcome.mix.name for outcome in paving.comparison(project).outcomes]


def test_an_empty_project_compares_the_what_if_mix_with_two_other_binders():
    assert names(Project()) == ["Example mix", "Example mix with PG 76-22", "Example mix with PG 58-28"]
    assert paving.comparison(Project()).baseline.mix.va_pct == 7


@pytest.mark.parametrize("text", ["41 50.0 68", "41\t50\t68\r\n", "41\n50,0\n68", "41, 50, 68", "41,50,68", "41;50;68"])
def test_a_climate_is_pasted_in_the_units_shown(text):
    assert climate.type_climate(Project(view=View(system="US")), text).road.section.air_c == (5, 10, 20)


@pytest.mark.parametrize(
    "text",
    [
        "Jan\t-2,5\nFeb\t10\nMar\t20",
        "March January February\n20 −2.5 10",
        "Jan,-2.5\nFeb,10\nMar,20",
        "-2.5,10\n20",
        "-2,5 °C  10 °C  20 °C",
        "27.5 50 68 °F",
    ],
)
def test_a_climate_is_pasted_with_its_months_or_its_unit(text):
    assert climate.type_climate(Project(), text).road.section.air_c == (-2.5, 10, 20)


def test_a_column_that_numbers_the_months_is_not_taken_for_temperatures():
    text = "\n".join(f"{month}\t{month + 10}" for month in range(1, 13))
    assert climate.type_climate(Project(), text).road.section.air_c == tuple(range(11, 23))


@pytest.mark.parametrize(
    ("text", "refusal"),
    [("4 1O", "1O, among"), ("68 70", "type °F"), (" ", "Give a mean"), ("Jan 4 Feb Mar 9", "3 months and 2")],
)
def test_a_slip_in_the_climate_is_named_and_kept_until_a_climate_is_chosen(text, refusal):
    project = climate.type_climate(Project(), text)
    kept, said = climate.as_typed(project)
    assert (kept, project.road.section) == (text, None)
    assert refusal in said
    assert climate.as_typed(climate.choose_climate(project, "Temperate")) == climate.as_typed(Project())


def test_starting_from_an_example_drops_the_edits_that_were_waiting():
    project = edit(Project(), LAYERS, "SI", Edits({"1": {"layer_mm": "0"}}))
    assert not LAYERS.refusal(road.start_from(project, "Medium"))


def test_a_baseline_is_designed_for_with_its_own_binder():
    project = road.ask_for_as_good(road.choose_baseline(Project(), "binder PG 76-22"))
    assert "PG 76-22" in set(design(project.brief, project.model()).table["virgin_grade"])


def test_designs_that_lack_binder_are_mended_by_locking_the_vma():
    def checked(project):
        return paving.of_designs(project, design(project.brief, project.model()))

    project = road.ask_for_as_good(what_if.slide(Project(), "pb_pct", 5.8))
    lean = checked(project)
    assert lack_binder(lean)
    richer = checked(road.lock_vma(project, road.vma_to_match(project, lean.baseline.mix)))
    assert not any(verdict(outcome).worse_in for outcome in richer.others)


def test_an_impossible_layer_is_kept_and_refused_by_name_in_the_units_shown():
    project = edit(Project(view=View(system="US")), LAYERS, "US", Edits({"1": {"layer_mm": "0"}}))
    assert LAYERS.refusal(project).startswith("Granular base: Thickness is 0 in")
    assert project.road.section is None


def test_a_layer_typed_at_the_foot_goes_above_the_subgrade():
    project = Project()
    for cell in ({"name": "Capping"}, {"layer_mm": "300"}, {"e_star_mpa": "1,200"}, {"poisson": "0,4"}):
        project = edit(project, LAYERS, "SI", Edits({"new": cell}))
    assert project.road.section.names == ["Asphalt", "Granular base", "Capping", "Subgrade"]
    assert project.road.section.layers[2].modulus_mpa == 1200
    assert not LAYERS.refusal(project)


def test_a_layer_is_moved_by_its_number():
    surface = {"number": "1", "name": "Surface", "material": "The mixes compared", "layer_mm": "40", "poisson": ".35"}
    project = edit(Project(), LAYERS, "SI", Edits({"new": surface}))
    assert project.road.section.names == ["Surface", "Asphalt", "Granular base", "Subgrade"]
    project = edit(project, LAYERS, "SI", Edits({"new": {"number": "2"}}))
    assert project.road.section.names == ["Asphalt", "Surface", "Granular base", "Subgrade"]
    shown = LAYERS.texts(project, "SI")
    assert (shown["name"].tolist(), shown["number"].tolist()) == (project.road.section.names, ["1", "2", "3", "4"])


def test_a_layers_own_mix_follows_a_rename_goes_in_the_file_by_name_and_is_missed_when_deleted():
    project = what_if.keep_mix(Project(), "Base mix")
    kept = project.scenario.id
    project = edit(project, LAYERS, "SI", Edits({"1": {"material": "Mix: Base mix", "e_star_mpa": ""}}))
    project = library.rename(project, kept, "Binder course")
    in_file = load_section(dump(paving.section_as_file(project)))
    assert in_file.layers[1].mix == "Binder course"
    assert road.open_section(project, in_file).road.section.layers[1].mix == project.road.section.layers[1].mix
    with pytest.raises(InputError, match="Granular base: This project has no mix named Binder course"):
        road.open_section(Project(), in_file)
    with pytest.raises(InputError, match="Granular base: Its mix is not among"):
        paving.comparison(library.delete(project, kept))


def test_a_price_typed_for_one_pin_does_not_pass_to_the_next_of_its_name():
    project = what_if.pin(Project())
    project = road.set_cost(project, list(candidates(project))[1], 80)
    assert paving.comparison(project).others[0].mix.cost_per_tonne == 80
    project = what_if.pin(what_if.slide(replace(project, pins=()), "pb_pct", 5.8))
    assert paving.comparison(project).others[0].mix.cost_per_tonne != 80


def test_designs_that_meet_the_targets_rut_no_more_than_the_baseline_as_it_then_stood():
    project = road.ask_for_as_good(road.set_voids(Project(), WHAT_IF, 6.5))
    assert [(target.va_pct, target.max_mpa) for target in project.brief.targets] == [(6.5, None)] * 2
    found = design(project.brief, project.model())
    ratios = [outcome.rutting_ratio.value for outcome in paving.of_designs(project, found).others]
    assert max(ratios) < 1.02
    moved_on = what_if.choose_binder(project, "PG 82-22")
    assert [outcome.rutting_ratio.value for outcome in paving.of_designs(moved_on, found).others] == ratios
    assert ROAD.read(ROAD.write(project.road, {}), {}) == project.road


def test_the_report_has_the_ratios_and_says_once_what_fatigue_cannot_see():
    project = Project(view=View(system="US"))
    report = of_pavement(paving.comparison(project), paving.section_as_file(project), "US")
    page = report.html("Route 9").decode()
    assert page.count("cannot stand in for a cracking test") == 1
    assert "Cost of a lane-mile" in page
    assert report.workbook("Route 9").startswith(b"PK")
