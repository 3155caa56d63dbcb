"""A project with something on every page. Its plant is illustrative, and its test results are simulated."""

from dataclasses import replace

from ..design.search.goals import design
from ..glossary import sieve_column
from ..learning.training.trainer import train
from ..reading.samples import simulated_campaign, simulated_tests
from .candidates import candidates
from .commands import data, designs, handing_over, laboratory, models, road, submission, what_if, worksheet
from .followed import open_mix
from .lab_mixes import EXAMPLE_ID
from .state import Project

_NAME = "Worked example"
_KINDS_COMPARED = ("mean", "witczak-1-40d", "hirsch", "curve", "pcr", "pcnn")
_PARTICULARS = {"producer": "Example producer", "plant": "Example plant", "project": "Example road, surface course"}
_TOLERANCES = {sieve_column(9.5): "5", sieve_column(2.36): "4", sieve_column(0.075): "1.5", "pb_pct": "0.3"}


def worked_example() -> Project:
    """Made by the commands that a designer's clicks would run."""
    project = Project(_NAME)
    for step in (_with_tests_and_a_model, _with_designs, _with_a_formula, _with_a_pavement):
        project = step(project)
    return project


def _with_tests_and_a_model(project: Project) -> Project:
    project = data.use(project, "data", simulated_campaign())
    project = data.use(project, "tests", simulated_tests())
    project = replace(project, settings=replace(project.settings, restarts=1))
    trained = train(project.dataset, project.settings_in_force, _KINDS_COMPARED)
    return models.keep_only(replace(project, trained=trained), trained.models["curve"], project.dataset.id)


def _with_designs(project: Project) -> Project:
    found = design(project.brief, project.model())
    project = designs.keep(designs.show(project, found), found, "First designs")
    return worksheet.keep_blend(project, worksheet.blend_shown(project, found), "Cheapest blend")


def _with_a_formula(project: Project) -> Project:
    project = laboratory.show_mix(project, EXAMPLE_ID)
    for key, text in _PARTICULARS.items():
        project = submission.set_particular(project, EXAMPLE_ID, key, text)
    for name, text in _TOLERANCES.items():
        project = submission.set_tolerance(project, open_mix(project).specification.id, name, text)
    return project


def _with_a_pavement(project: Project) -> Project:
    """The cheapest design is pinned, and What-if holds it with a stiffer binder."""
    assert project.designs
    project = handing_over.open_design(project, project.designs, "Design 1")
    project = what_if.pin(what_if.keep_mix(project, "Cheapest design"))
    project = what_if.keep_mix(what_if.choose_binder(project, "PG 76-22"), "Stiffer design")
    keys = {candidate.name: key for key, candidate in candidates(project).items()}
    compared = tuple(keys[name] for name in ("Cheapest design", "Stiffer design", "Simulated base (tested)"))
    return road.change_road(road.start_from(project, "Medium"), compared=compared)
