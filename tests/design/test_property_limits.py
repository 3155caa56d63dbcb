"""Designing to a laboratory's own model. Its mixes are simulated from CT = 80 + 40 (Pb - 5.5) - RAP, at 7% voids."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.design.brief import load_brief
from engine.design.candidate import Candidate
from engine.design.design_map import map_around, measures_of, usual_measures
from engine.design.search.goals import design
from engine.documents import dump
from engine.errors import InputError, NoDesignError
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train_one
from engine.output.reports import contents
from engine.project import Project
from engine.project.changes import changes_since
from engine.project.commands import designs, library, models, property_limits
from engine.project.storage.file import ProjectFile, new_file
from engine.project.storage.folder import Folder
from engine.reading.files import read_table
from engine.what_if.property_models import why_not_predicted


def planted(pb_pct, rap_pct):
    return 80 + 40 * (pb_pct - 5.5) - rap_pct


def cracking_model(effect=1):
    rng = np.random.default_rng(1)
    table = pd.DataFrame({name: rng.uniform(*span, 40) for name, span in SPANS.items()})
    table["mix_id"] = [f"Mix {number}" for number in range(40)]
    table["ct_index"] = 80 + effect * (planted(table["pb_pct"], table["rap_pct"]) - 80) + rng.normal(0, 3, 40)
    return train_one(read_table("Planted", table), Settings("ct_index", inputs=tuple(SPANS)), "linear").models["linear"]


SPANS = {"pb_pct": (4.8, 6.4), "rap_pct": (0, 35), "va_pct": (6.5, 7.5)}


@pytest.fixture(scope="module")
def model():
    return cracking_model()


def limited(brief, model, **ends):
    return brief.changed(targets=[], properties=[{"model_file": model, **ends}])


@pytest.mark.parametrize("changes", [{}, {"goal": "stiffest", "stockpiles": []}])
def test_designs_keep_to_the_limit_and_are_at_best_expected_to_pass(plant_brief, reference, model, changes):
    found = design(limited(plant_brief, model, low=75).changed(**changes), reference)
    table = found.table
    assert (table["predicted_ct_index"] >= 75).all() and "ct_index" not in table
    assert planted(table["pb_pct"], table.get("rap_pct", 0)).min() > 70
    assert set(found.checks.query("rule == 'ct_index'")["verdict"]) == {"expected to pass"}


def test_a_limit_that_binds_costs_something_and_one_out_of_reach_is_named(plant_brief, reference, model):
    free, held = (design(limited(plant_brief, model, low=low), reference).table for low in (None, 75))
    assert free["predicted_ct_index"][0] < 75 and held["cost_per_tonne"][0] > free["cost_per_tonne"][0]
    with pytest.raises(NoDesignError, match="CT index at least 300"):
        design(limited(plant_brief, model, low=300), reference)


def test_a_design_on_its_limit_has_an_even_chance(plant_brief, reference, model):
    found = design(limited(plant_brief, model), reference)
    value = float(found.table["predicted_ct_index"][0])
    (limit,) = limited(plant_brief, model, low=value).properties
    assert limit.chance_pct(limit.predict(found.mixes))[0] == pytest.approx(50)


def test_a_model_that_has_learned_nothing_is_refused(plant_brief):
    with pytest.raises(InputError, match="not offered as a limit"):
        limited(plant_brief, cracking_model(effect=0), low=70)


def test_the_map_draws_it_and_shades_where_it_fails(plant_brief, reference, model):
    centre = Candidate.of_design(design(limited(plant_brief, model, low=75), reference), "Design 1")
    drawn = map_around(centre, ("pb_pct", "share_RAP"))
    (measure,) = [each for each in usual_measures(measures_of(centre)) if each.name == "ct_index"]
    (breach,) = [each for each in drawn.breaches if each.rule == "ct_index"]
    assert ((breach.excess > 0) == (drawn.values_of(measure) < 74.5)).all()  # judged as it is reported


def test_a_blend_far_outside_the_models_data_is_not_judged_by_it(plant_brief, reference, model):
    found = design(limited(plant_brief, model, low=75), reference)
    flooded = Candidate.of_blend(found.brief, reference, replace(found.as_blend("Design 1"), pb_pct=9.0))
    assert flooded.checks.query("rule == 'ct_index'")["verdict"].tolist() == ["not judged"]


def test_an_input_that_no_design_has_is_named(plant_brief, reference, model):
    inputs = replace(model.predictor.inputs, names=("pb_pct", "rap_pct", "tsr_pct"))
    needs_a_test = replace(model, predictor=replace(model.predictor, inputs=inputs))
    mixes = design(limited(plant_brief, model), reference).mixes
    assert why_not_predicted(model, mixes) == "" and "does not give: TSR" in why_not_predicted(needs_a_test, mixes)


def test_a_designs_report_gives_the_chance_of_passing(plant_brief, reference, model):
    found = design(limited(plant_brief, model, low=75), reference)
    report = contents.of_design(found, "Design 1", Project().scenario, 4800, "US")
    assert b"CT index: chance of passing" in report.html("Test")


def test_a_limit_outlives_its_model_and_a_restart_and_travels_in_the_briefs_file(model):
    project, item = models.keep(Project(), model)
    project = property_limits.add_limit(project, item.id)
    project = designs.show(project, design(project.brief.changed(designs=5), project.model()))
    project = ProjectFile.open(Folder.of().take_in(new_file(library.delete(project, item.id)))).project
    assert [(each.name, each.low) for each in load_brief(dump(project.brief.without_ids())).properties] == [
        ("ct_index", 70)
    ]
    assert not changes_since(project, project.designs)
    stricter = property_limits.set_end(project, "ct_index", "low", 80)
    assert changes_since(stricter, stricter.designs) == ["the limits from your models"]
