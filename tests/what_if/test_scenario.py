import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.asphalt.binders.binder import NamedBinder
from engine.errors import InputError
from engine.learning.inputs import WITCZAK_SIEVES
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.output.text.what_if_statements import difference_text
from engine.what_if.difference import Difference, difference
from engine.what_if.other_properties import effects, middle_of
from engine.what_if.profiler import anchored_on, profile, sieves_of
from engine.what_if.scenario import Scenario


def test_more_voids_is_the_same_mix_less_compacted():
    before, after = Scenario().case, Scenario().changed(va_pct=7.0).case
    assert after["vbe_pct"] == pytest.approx(before["vbe_pct"] * 93 / 96)
    assert after["vma_pct"] == pytest.approx(after["vbe_pct"] + 7)


def test_a_typed_vma_is_met_and_an_impossible_one_refused():
    case = Scenario().edited("vma_pct", 15.2, []).case
    assert case.matrix(["vma_pct", "pb_pct", "gsb"])[0] == pytest.approx([15.2, 5.2, 2.65])
    with pytest.raises(InputError, match="needs more binder"):
        Scenario().edited("vma_pct", 25.0, [])


@given(st.lists(st.tuples(st.sampled_from(WITCZAK_SIEVES), st.floats(0, 100)), min_size=1, max_size=5))
def test_a_gradation_never_rises_however_its_sieves_are_moved(moves):
    scenario = Scenario()
    for name, passing in moves:
        scenario = scenario.edited(name, passing, list(WITCZAK_SIEVES))
        assert scenario.values[name] == pytest.approx(passing)
        assert (np.diff(scenario.case.mix.gradation.passing) <= 0).all()


def test_a_mix_from_a_table_keeps_its_prediction(reference, public_mixes):
    for row in range(13, 1200, 30):
        scenario = Scenario().changed(temperature_c=70 / 1.8 - 32 / 1.8).from_row(public_mixes.table.iloc[[row]], "Mix")
        assert reference.fitted(scenario.case) == pytest.approx(
            reference.fitted(public_mixes.cases.take([row])), abs=1e-5
        )


def test_each_trace_is_what_moving_that_input_gives(reference):
    scenario = Scenario()
    for trace in profile(reference, scenario):
        value = NamedBinder.of_grade(trace.values[3]) if trace.name == "binder_grade" else trace.values[3]
        moved = scenario.edited(trace.name, value, sieves_of(reference))
        assert trace.prediction.value[3] == pytest.approx(reference.predict(moved.case).value[0])


def compared(model, mix, other):
    gap = difference(anchored_on(model, mix.test), mix, anchored_on(model, other.test), other)
    return gap, difference_text(gap, "Pin 1", "SI")


def test_a_small_difference_is_unresolved_and_a_large_one_resolved(reference):
    hot = Scenario().changed(temperature_c=38.0)
    assert "either may be" in compared(reference, hot.changed(**{"passing_4.75": 55.0}), hot)[1]
    stiff, soft = (hot.edited("binder_grade", NamedBinder.of_grade(name), []) for name in ("PG 76-22", "PG 58-28"))
    assert re.search(r"from \d+% stiffer to \d+% stiffer\. ", compared(reference, stiff, soft)[1])


def test_a_pin_keeps_its_own_anchor(reference):
    sweep = pd.DataFrame([{"temperature_c": 21.1, "frequency_hz": 10.0, "e_star_mpa": 7000.0}])
    gap, text = compared(reference, Scenario().changed(va_pct=7.0), Scenario().tested(sweep))
    assert gap.other_mpa == pytest.approx(7000, rel=0.06)  # the reading that it is anchored on
    assert gap.modulus_mpa > gap.other_mpa and "% stiffer than Pin 1" in text and "same test results" in text


@given(st.floats(0.3, 3), st.floats(0.01, 0.2))
def test_the_words_for_a_gap_agree_with_its_interval(ratio, deviation):
    text = difference_text(Difference(8000 * ratio, 8000, deviation, True), "Pin 1", "SI")
    low, high = re.search(r"is from (.+?) to (.+?)[,.]", text).groups()
    assert ("either may be" not in text) == ("stiffer" in low or "softer" in high)
    assert ("softer than" in text) == (round(100 * (ratio - 1)) < 0)
    assert "8,000 MPa" in text


def test_the_profilers_band_closes_at_the_mix_and_agrees_with_a_pin(reference):
    scenario = Scenario().changed(va_pct=1.5)  # where the sweep of voids starts
    voids = profile(reference, scenario)[0]
    value, low, high, _ = voids.prediction
    assert low[0] == pytest.approx(value[0]) == high[0]
    assert (np.diff(high / low) > 0).all()
    moved = scenario.changed(va_pct=voids.values[8])
    from_a_pin = difference(reference, moved, reference, scenario).interval_pct
    assert 100 * (np.array([low[8], high[8]]) / value[0] - 1) == pytest.approx(from_a_pin, abs=0.5)
    alone = reference.predict(moved.case)
    assert alone.low < low[8] and high[8] < alone.high


def test_a_model_with_no_curve_has_a_band_that_closes_too(campaign):
    model = train(campaign, Settings("phase_deg", folds=3), ["linear"]).models["linear"]
    values = middle_of(model) | {"va_pct": model.region.ranges["va_pct"][0]}
    voids = next(trace for trace in effects(model, values) if trace.name == "va_pct")
    width = voids.prediction.high - voids.prediction.low
    assert width[0] == pytest.approx(0, abs=1e-6) and (width[1:] > 0).all()
