"""A project with something of every kind in it, all simulated."""

from dataclasses import replace

import numpy as np

from engine.asphalt.specifications.specification import m323
from engine.data.choices import Retyped
from engine.data.user_layout import make_layout
from engine.design.search.goals import design
from engine.learning.training.trainer import train
from engine.project.commands import (
    briefing,
    data,
    designs,
    handing_over,
    library,
    models,
    specifications,
    what_if,
    worksheet,
)
from engine.project.library import Corrections
from engine.project.storage import parts
from engine.reading.samples import simulated_tests
from sample_data.simulate import simulate
from tests.tables import read


def fill(work):
    work = data.use(work, "data", read(simulate(5)).excluding("A slip", "Cracked", np.array([3])))
    work = data.use(work, "tests", simulated_tests())
    work = replace(work, settings=replace(work.settings, restarts=1))
    trained = train(work.dataset, work.settings, ["mean", "hirsch", "curve", "pcr", "pcnn"])
    work = models.keep_only(replace(work, trained=trained), trained.models["curve"], work.dataset.id)
    work = what_if.use_binder(work, work.curves().tested["Simulated binder"].as_binder(), "Simulated binder")
    work = handing_over.anchor_on(work, work.curves().tested["Simulated base"], 7.0)
    work = what_if.keep_mix(what_if.pin(what_if.choose_binder(work, "Simulated binder")), "=1+1")
    work = specifications.new_specification(work, m323().size(12.5), "<b>Agency</b>")
    work = briefing.rebrief(work, targets=[{"temperature_c": 20, "frequency_hz": 10, "min_mpa": 3000}], designs=2)
    work = designs.show(work, design(work.brief, work.what_if()[0]))
    work = worksheet.set_binder(work, worksheet.blend_shown(work, work.designs), "pb_pct", 5.1)
    work = worksheet.keep_blend(designs.keep(work, work.designs, "First try"), work.hand_blend, "By hand")
    work, _ = library.add(work, "corrections", "Hohlraum", Corrections("abc", {"Hohlraum": "Air voids (%)"}))
    work = data.keep_layout(work, make_layout({"name": "Report", "cells": "A4:D", "values": {"B2": "Gsb"}}))
    work = replace(work, retyped=(Retyped("mixes.csv", "", "B3", "1O.8", "10.8", "B"),))
    work, _ = library.add(work, "binder_form", "As typed", work.binder_form)
    return briefing.keep_brief(work, "Route 9")


def stored(work):
    """All that the user has made, as digests to compare. Where they are looking is no part of it."""
    return {key: parts.encode(key, value)[0].digest for key, value in parts.parts_of(work).items() if key != "view"}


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
        *(each.predict(work.pins[0].mix.case).value for each in work.trained.models.values()),
        *(each.curve for each in work.binders.values()),
    ]
    return np.concatenate(found).tolist()
