import pytest

from engine.design.plant import HandBlend
from engine.project.commands import briefing, lab_results, laboratory
from engine.project.followed import open_mix
from engine.reading.files import read_files, read_paths
from tests.lab.test_optimum import GYRATORY
from tests.project.test_laboratory import SHARES, TRIALS, typed

MARSHALL = b"""Pb,Va,VMA,Gmb,Stability (kN),Flow (mm)
4.5,6.0,15,2.34,9,2.2
5.0,4.5,15,2.37,11,2.6
5.5,3.5,15,2.38,9,3.1
6.0,2.5,15,2.37,8,3.8
"""


@pytest.mark.parametrize("system", ["SI", "US"])
def test_both_steps_open_on_the_simulated_example_and_store_nothing(dashboard, system):
    text = dashboard.in_units(system).open("laboratory_design").text
    assert "expected to meet AASHTO M 323" in text and "cautious sign" in text and "Simulated" in text
    assert "Nini 8, Ndes 100, Nmax 160" in text
    assert "The optimum binder content is" in dashboard.tab("laboratory", "Optimum binder").text
    assert len(dashboard.charts) == 1 and not dashboard.project.laboratory.mixes


def test_every_step_of_an_empty_mix_says_what_it_needs(dashboard):
    assert "Add a batch" in dashboard.open("laboratory_design").press("New mix").text
    assert "two or more binder contents" in dashboard.tab("laboratory", "Optimum binder").text
    dashboard.each_tab("laboratory")


def test_a_failed_batch_goes_to_the_workbench_and_is_forgotten(dashboard):
    dashboard.do(laboratory.take_blends, {"Coarse": HandBlend(SHARES, 4.5, "PG 58-28")})
    dashboard.do(typed, TRIALS, {"va_pct": "6", "vma_pct": "14.2"})
    assert "Coarse fails VMA" in dashboard.open("laboratory_design").text
    assert "The workbench designs from Coarse" in dashboard.press("Design from this batch").text
    assert dashboard.project.brief.trial.vma_pct == 14.2
    assert dashboard.press("Forget the batch").project.brief.trial is None
    dashboard.press("Choose this blend")
    assert "Compact Coarse at 4.8, 5.3, 5.8 and 6.3% binder" in dashboard.tab("laboratory", "Optimum binder").text


def test_a_trial_batch_from_a_brief_is_shown(dashboard):
    dashboard.do(briefing.rebrief, trial={"shares": SHARES, "pb_pct": 5, "va_pct": 4.5, "vma_pct": 15.2})
    assert "The workbench designs from Trial batch" in dashboard.open("laboratory_design").text


def test_the_gyratory_case_fails_on_an_estimated_tsr_and_takes_another_binder_content(dashboard):
    dashboard.do(lab_results.take_series, read_paths([GYRATORY])).open("laboratory_design")
    text = dashboard.tab("laboratory", "Optimum binder").text
    assert "4.0% at 5.38%" in text and "TSR (estimated)" in text and "Simulated" not in text
    assert "TSR (estimated)" not in dashboard.set("text_input", "Design binder content", "5,7").text
    assert open_mix(dashboard.project).pb_pct == 5.7


def test_stabilities_make_a_marshall_mix_that_may_take_the_mean_of_three(dashboard):
    dashboard.do(lab_results.take_series, read_files([("marshall.csv", MARSHALL)])).in_units("US")
    assert "75 blows" in dashboard.open("laboratory_design").tab("laboratory", "Optimum binder").text
    assert "5.00% at peak stability" in dashboard.set("toggle", "Mean of three", True).text
    assert "Stability (lbf)" in str(dashboard.charts[0].layout)
