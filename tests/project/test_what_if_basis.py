"""How the What-if mix's voids and VMA are known, which decides whether they can pass."""

from engine.asphalt.specifications.checks import check
from engine.project import Project
from engine.project.commands import handing_over, specifications, what_if
from tests.tables import frame, read


def verdicts(work):
    mix = work.scenario
    checks = check(mix.case, work.brief.standard, 5, estimated=mix.estimated, assumed=mix.assumed)
    return checks.set_index("rule")["verdict"]


def test_a_measured_vma_outlasts_a_change_of_temperature_but_not_of_the_mix():
    assert verdicts(Project())["vma_pct"] == "not judged"
    work = what_if.slide(what_if.say_measured(Project(), True), "temperature_c", 40.0)
    assert verdicts(work)["vma_pct"] == "passed"
    assert verdicts(what_if.slide(work, "pb_pct", 5.5))["vma_pct"] == "not judged"


def test_a_typed_formula_is_measured_though_its_sieves_are_typed_last():
    work = what_if.type_in(what_if.type_in(Project(), "vma_pct", 14.2), "passing_2.36", 38.0)
    assert verdicts(work)["vma_pct"] == "passed"


def test_what_a_row_lacked_is_not_judged_until_it_is_typed():
    work = handing_over.open_row(Project(), "Mine", read(frame({"passing_12.5": 95.0})), 0)
    assert verdicts(work)[["vma_pct", "passing_2.36", "dust_ratio"]].tolist() == ["passed", "not judged", "not judged"]
    assert verdicts(what_if.type_in(work, "passing_2.36", 36.0))["passing_2.36"] == "passed"


def test_a_formula_is_typed_on_the_sieves_of_its_specification():
    work = specifications.choose_specification(Project(), "morth")
    assert work.brief.nmas_mm == 13.2
    assert "passing_12.5" not in what_if.formula_sieves(work)
    work = what_if.type_in(work, "passing_2.36", 44.0)
    assert verdicts(work)["passing_13.2"] == "not judged"
    assert verdicts(what_if.type_in(work, "passing_13.2", 92.0))["passing_13.2"] != "not judged"
