"""Anchoring the What-if mix on its tensile strength."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.learning.anchoring import Anchored
from engine.learning.strength import ONE_LABORATORY, shipped_relation
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.project import Project, reporting
from engine.project.commands import models, what_if
from engine.project.grids.grid import set_rows
from engine.project.grids.readings import READINGS, add_readings, remove_readings
from engine.project.state import View
from sample_data.simulate import simulate
from tests.tables import read

SWEEP = pd.DataFrame({"temperature_c": 21.1, "frequency_hz": [10.0, 1.0], "e_star_mpa": [7000.0, 3800.0]})


def predicted(work):
    model, scenario = work.what_if()
    return model.predict(scenario.case)


def test_the_strength_expected_at_7_percent_voids_only_narrows_it_and_a_higher_one_stiffens_it():
    relation = shipped_relation()
    model, scenario = Project().what_if()
    at_load = scenario.changed(va_pct=7.0, temperature_c=relation.temperature_c, frequency_hz=relation.frequency_hz)
    expected_kpa = 10 ** (relation.intercept + relation.slope * model.fitted(at_load.case)[0])
    before = predicted(Project())
    after = predicted(what_if.set_strength(Project(), expected_kpa))
    assert after.value == pytest.approx(before.value, rel=1e-3)
    at_design_voids = what_if.set_strength_voids(what_if.set_strength(Project(), expected_kpa), 4.0)
    assert predicted(at_design_voids).value < 0.95 * before.value
    assert before.low < after.low and after.high < before.high
    assert predicted(what_if.set_strength(Project(), 1.3 * expected_kpa)).value > before.value


def test_a_strength_and_a_sweep_are_of_one_mix_and_each_outlives_the_other():
    work = what_if.slide(what_if.set_strength(Project(), 1100.0), "va_pct", 7.0)
    assert len(READINGS.rows(work)) == 6  # a sweep still waits for its moduli
    both = add_readings(work, SWEEP, False)
    model = both.what_if()[0]
    assert (model.readings, model.strength_kpa, both.scenario.test.mix.values["va_pct"]) == (2, 1100, 4)

    without_sweep = set_rows(both, READINGS, {})
    assert predicted(without_sweep).value == predicted(work).value
    without_strength = what_if.set_strength(both, None).what_if()[0]
    assert (without_strength.readings, without_strength.strength_kpa) == (2, None)
    assert what_if.set_strength(without_sweep, None).scenario.test is None
    assert remove_readings(both).scenario.test is None


def test_a_strength_moves_with_its_test():
    work = what_if.slide(what_if.set_strength(Project(), 1100.0), "va_pct", 7.0)
    test = what_if.move_test_here(work).scenario.test
    assert (test.strength_kpa, test.mix.values["va_pct"], test.mix.test) == (1100, 7, None)


def test_the_report_gives_the_strength_in_the_units_shown_with_its_caveat():
    work = replace(what_if.set_strength(Project(), 150 * 6.894757), view=View(system="US"))
    report = reporting.of_estimate(work)
    text = report.html("Ours").decode()
    assert "at 77.0 °F is 150 psi" in text and "Anchored on tensile strength" in text
    assert ONE_LABORATORY[-60:] in text
    assert report.workbook("Ours").startswith(b"PK")


def test_a_model_that_takes_the_strength_as_an_input_does_not_count_it_twice():
    table = simulate(6)
    dataset = read(table.assign(its_kpa=900.0 + 60 * pd.factorize(table["mix_id"])[0]))
    inputs = ("va_pct", "vbe_pct", "log_g_star", "its_kpa")
    own = train(dataset, Settings(inputs=inputs, folds=3), ["linear"]).models["linear"]
    work = models.keep_only(what_if.set_strength(Project(), 1100.0), own)
    work = models.use_kept(work, work.items("model")[0].id)
    model, scenario = work.what_if()
    assert not isinstance(model, Anchored) and scenario.values["its_kpa"] == 1100
    assert np.isfinite(predicted(work).value)
    with_sweep = add_readings(work, SWEEP, False).what_if()[0]
    assert (with_sweep.readings, with_sweep.strength_kpa) == (2, None)
