import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.asphalt.binders.binder import NamedBinder
from engine.errors import InputError
from engine.learning.inputs import WITCZAK_SIEVES
from engine.output.text.what_if_statements import difference_text
from engine.what_if.difference import Difference, difference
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
    assert "do not rely on it" in compared(reference, hot.changed(va_pct=4.3), hot)[1]
    stiff, soft = (hot.edited("binder_grade", NamedBinder.of_grade(name), []) for name in ("PG 76-22", "PG 58-28"))
    assert "That is more than" in compared(reference, stiff, soft)[1]


def test_a_pin_keeps_its_own_anchor(reference):
    sweep = pd.DataFrame([{"temperature_c": 21.1, "frequency_hz": 10.0, "e_star_mpa": 7000.0}])
    gap, text = compared(reference, Scenario().changed(va_pct=7.0), Scenario().tested(sweep))
    assert gap.other_mpa == pytest.approx(7000, rel=0.06)  # the reading that it is anchored on
    assert gap.modulus_mpa > gap.other_mpa and "% stiffer than Pin 1" in text and "same test results" in text


@given(st.floats(0.3, 3), st.floats(1.05, 2))
def test_a_gap_and_the_resolution_are_stated_on_one_scale(ratio, resolution):
    text = difference_text(Difference(8000 * ratio, 8000, resolution, True), "Pin 1", "SI")
    if percentages := [int(each) for each in re.findall(r"(\d+)%", text)]:
        assert (percentages[0] > percentages[1]) == ("That is more than" in text)
        assert ("softer" in text) == (ratio < 1)
    assert "8,000 MPa" in text
