"""What widens and narrows an interval: laboratories, strays, a tensile strength, and a second mix."""

from dataclasses import replace

import numpy as np
import pytest

from engine.asphalt.mix import Cases
from engine.learning.anchoring import anchor
from engine.learning.kinship import difference_deviation
from engine.learning.strength import shipped_relation
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.learning.uncertainty import chance_between
from sample_data.simulate import simulate
from tests.tables import cases, frame, read

FREQUENCIES = (25.0, 10.0, 5.0, 1.0, 0.5, 0.1)


def sweep(model, slip=1.0):
    """A simulated sweep, 20% stiffer than the model says, whose third reading is multiplied by `slip`."""
    table = frame(*({"frequency_hz": frequency} for frequency in FREQUENCIES))
    moduli = 1.2 * 10 ** model.fitted(Cases.from_table(table))
    moduli[2] *= slip
    return Cases.from_table(table.assign(e_star_mpa=moduli))


def strength_for(model, times):
    """The example mix, with the strength that stands for `times` its predicted modulus."""
    relation = shipped_relation()
    at_load = cases({"temperature_c": relation.temperature_c, "frequency_hz": relation.frequency_hz})
    log_mpa = model.fitted(at_load)[0] + np.log10(times)
    return cases({"its_kpa": 10 ** (relation.intercept + relation.slope * log_mpa)})


def test_a_users_model_keeps_a_share_of_the_difference_between_laboratories(trained, reference):
    model = trained.models["curve"]
    assert model.uncertainty.departures.lab_share == 1 / (1 + model.groups)
    assert reference.uncertainty.departures.lab_share == 1
    without, own, whole = (
        replace(model, uncertainty=model.uncertainty.for_other_labs(share)).deviations(cases())[0] ** 2
        for share in (0.0, 1 / (1 + model.groups), 1.0)
    )
    assert own > without
    assert own - without == pytest.approx((whole - without) / (1 + model.groups))


def test_the_chance_of_lying_within_the_interval_is_90_percent():
    assert chance_between(*np.array([[4.0], [4.2], [3.8], [4.2]])) == pytest.approx([0.9], abs=1e-3)


@pytest.mark.parametrize("slip", [0.1, 10.0])
def test_a_slipped_digit_in_a_sweep_is_set_aside_and_named(reference, slip):
    clean, slipped = anchor(reference, sweep(reference)), anchor(reference, sweep(reference, slip))
    ends = cases({"temperature_c": 4.0}, {"temperature_c": 40.0})
    assert slipped.fitted(ends) == pytest.approx(clean.fitted(ends), abs=0.005)
    assert (clean.readings, slipped.readings) == (6, 5) and not clean.warnings()
    (warning,) = slipped.warnings()
    assert "21.1 °C" in warning and "5 Hz" in warning


def test_a_sweep_in_the_wrong_unit_is_questioned(reference):
    tested = sweep(reference)
    in_ksi = Cases(tested.mix, {**tested.columns, "e_star_mpa": tested["e_star_mpa"] / 6.895})
    assert anchor(reference, in_ksi).warnings() == ["The readings are 0.17 times what was predicted. Check the unit."]


@pytest.mark.parametrize("kind", ["curve", "hirsch"])
def test_one_outlier_in_120_readings_leaves_the_interval_as_it_was(kind):
    table = simulate(5)
    slipped = table.assign(e_star_mpa=table["e_star_mpa"].mask(table.index == 30, table["e_star_mpa"] / 100))
    clean, with_slip = (train(read(each), Settings(), [kind]) for each in (table, slipped))
    assert np.flatnonzero(with_slip.comparison.strays).tolist() == [30] and not clean.comparison.strays.any()
    expected = np.array(clean.models[kind].predict(cases())[:3])
    assert np.array(with_slip.models[kind].predict(cases())[:3]) == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("times", [0.6, 1.6])
def test_a_strength_moves_the_curve_part_of_the_way_and_narrows_it_less_than_a_sweep(reference, times):
    by_strength, by_sweep = anchor(reference, strength_for(reference, times)), anchor(reference, sweep(reference))
    at_load = cases({"frequency_hz": shipped_relation().frequency_hz})
    assert 0.2 < (by_strength.fitted(at_load) - reference.fitted(at_load))[0] / np.log10(times) < 0.9
    assert by_sweep.deviations(at_load) < by_strength.deviations(at_load) < reference.deviations(at_load)


def test_a_difference_is_known_better_the_more_alike_the_mixes(reference):
    others = cases({}, {"va_pct": 5.0}, {"va_pct": 7.0}, {"va_pct": 7.0, "binder_grade": "PG 76-22"})
    example = cases({}, {}, {}, {})
    deviations = difference_deviation(reference, example, others)
    assert deviations[0] == pytest.approx(0, abs=1e-6) and (np.diff(deviations) > 0).all()
    assert deviations[1] < reference.deviations(cases())[0] / 4
    assert difference_deviation(reference, others, example) == pytest.approx(deviations)


def test_an_anchor_counts_for_less_the_further_the_mix_is_from_it(reference):
    anchored = anchor(reference, sweep(reference))
    deviations = anchored.deviations(cases({}, {"va_pct": 6.0}, {"va_pct": 6.0, "binder_grade": "PG 76-22"}))
    assert (np.diff(deviations) > 0).all()
