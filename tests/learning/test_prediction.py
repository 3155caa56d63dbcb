"""Predicting tables, anchoring, and model files."""

import json

import numpy as np
import pandas as pd
import pytest

from engine.errors import InputError
from engine.learning.anchoring import anchor, best_next_temperature
from engine.learning.files.model_file import SHIPPED, dump_model, load_model, shipped_model
from engine.learning.prediction import predict_table
from tests.tables import cases, frame, read

FREQUENCIES = (25.0, 10.0, 5.0, 1.0, 0.5, 0.1)


def sweep(model, factor, temperature=21.1):
    """Readings that are `factor` times what the model predicts."""
    loads = [{"temperature_c": temperature, "frequency_hz": frequency} for frequency in FREQUENCIES]
    return [
        load | {"e_star_mpa": factor * value}
        for load, value in zip(loads, model.predict(cases(*loads)).value, strict=True)
    ]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_sweep_moves_the_whole_curve_and_narrows_it(name):
    model, loads = shipped_model(name), cases({}, {"temperature_c": 4.0}, {"temperature_c": 38.0})
    before, after = model.predict(loads), anchor(model, cases(*sweep(model, 0.6))).predict(loads)
    assert after.value[0] / before.value[0] == pytest.approx(0.6, rel=0.05)
    assert (after.value < 0.85 * before.value).all() and (after.high / after.low < before.high / before.low).all()


def test_one_reading_is_enough_and_more_narrow_it_further(reference):
    readings = sweep(reference, 0.7)
    widths = [
        anchor(reference, cases(*given)).deviations(cases({"temperature_c": 45.0}))[0]
        for given in (readings[:1], readings, readings + sweep(reference, 0.7, 45.0))
    ]
    assert reference.deviations(cases({"temperature_c": 45.0}))[0] > widths[0] > widths[1] > widths[2]


def test_a_nearby_mix_keeps_the_correction_with_a_wider_interval(reference):
    anchored, mixes = anchor(reference, cases(*sweep(reference, 0.6))), cases({}, {"va_pct": 6.0})
    assert 10 ** (anchored.fitted(mixes) - reference.fitted(mixes)) == pytest.approx([0.6, 0.6], rel=0.05)
    assert np.diff(anchored.deviations(mixes))[0] > 0


def test_the_next_test_is_not_the_one_just_made(reference):
    temperature, gain = best_next_temperature(anchor(reference, cases(*sweep(reference, 1.0))))
    assert abs(temperature - 21.1) > 10 and 0 < gain < 1


def test_each_mix_is_anchored_on_its_own_rows(reference):
    recipes = read(frame({"mix_id": "A"}, {"mix_id": "B"}))
    measured = read(pd.DataFrame(sweep(reference, 0.5)).assign(mix_id="a"))
    table, _ = predict_table(reference, recipes, measured)
    assert (table["predicted_mpa"] / reference.predict(cases()).value[0]).tolist() == pytest.approx([0.5, 1], rel=0.05)


def test_a_bad_row_is_named_and_the_others_run(reference):
    dataset = read(frame({}, {"va_pct": "4..0"}, {"binder_grade": None}, {"va_pct": 7.0}))
    table, findings = predict_table(reference, dataset)
    assert table["predicted_mpa"].notna().tolist() == [True, False, False, True]
    assert [dataset.describe(each) for each in findings] == [
        "error: row 4: Curve model needs a binder grade (or A and VTS)."
    ]


def test_a_saved_model_gives_identical_numbers(trained):
    for model in trained.models.values():
        reopened, rows = load_model(dump_model(model)), trained.training.cases
        assert np.array(reopened.predict(rows)) == pytest.approx(np.array(model.predict(rows)), rel=1e-12)
        assert reopened.simulated


@pytest.mark.parametrize(
    ("change", "said"),
    [({"version": 3}, "Update Mixwright"), ({"format": "other"}, "not a Mixwright"), ({"region": None}, "damaged"),
     ({"kind": "pcnn"}, "damaged"), ({"kind": "extra-trees"}, "unknown kind")],
)  # fmt: skip
def test_a_foreign_or_damaged_model_is_refused(reference, change, said):
    with pytest.raises(InputError, match=said):
        load_model(json.dumps(json.loads(dump_model(reference)) | change).encode())


def test_a_pickle_is_refused():
    with pytest.raises(InputError, match="not valid JSON"):
        load_model(b"\x80\x04K\x01.")
