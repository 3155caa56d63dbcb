"""A project with something of every kind in it, all simulated."""

from dataclasses import replace

import numpy as np

from engine.asphalt.specification import Specification, m323
from engine.data.samples import simulated_tests
from engine.design.plant import HandBlend
from engine.design.search import design
from engine.learning.training import train
from engine.project import briefing, handing_over
from sample_data.simulate import simulate
from tests.tables import read


def fill(work):
    work.use("data", read(simulate(5)).excluding("A slip", "Cracked", np.array([3])))
    work.use("tests", simulated_tests())
    work.finish_training(
        train(work.dataset, replace(work.settings, restarts=1), ["mean", "hirsch", "curve", "pcr", "pcnn"])
    )
    work.use_binder(work.curves().tested["Simulated binder"].as_binder())
    handing_over.anchor_on(work, work.curves().tested["Simulated base"], 7.0)
    work.pin()
    work.keep_mix("=1+1")
    work.corrections = {"abc": {"Hohlraum": "Air voids (%)"}}
    briefing.use_specification(work, Specification(name="<b>Agency</b>", sizes=(m323().size(12.5),)))
    work.rebrief(targets=[{"temperature_c": 20, "frequency_hz": 10, "min_mpa": 3000}], designs=2)
    work.designs = design(work.brief, work.what_if()[0])
    work.kept_designs = {"First try": work.designs}
    work.hand_blend, work.system = HandBlend({"RAP": 100.0}, 5.0, "PG 64-22"), "US"
    return work


def numbers(work):
    """What the pages would show."""
    model, scenario = work.what_if()
    found = [
        *model.predict(scenario.case),
        work.trained.comparison.scores["rmse_log"],
        work.designs.table["cost_per_tonne"],
        work.designs.model.predict(scenario.case).high,
        work.dataset.usable,
        work.data_for("tests").table["e_star_mpa"].dropna(),
        *(each.predict(work.pinned[0].case).value for each in work.trained.models.values()),
        *(each.curve for each in work.binders.values()),
    ]
    return np.concatenate(found).tolist()
