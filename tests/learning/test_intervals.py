"""What widens and narrows an interval: laboratories, strays, a tensile strength, and a second mix."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine import api
from engine.asphalt.mix import Cases
from engine.learning.anchoring import anchor
from engine.learning.files.model_file import shipped_model
from engine.learning.kinship import difference_deviation, resolution
from engine.learning.strength import shipped_relation
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.learning.training.training_set import prepare
from engine.learning.uncertainty import chance_between, fit_uncertainty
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
    assert anchor(reference, in_ksi).warnings()[0].startswith("The readings are 0.17 times what was predicted.")
    impossible = Cases(tested.mix, {**tested.columns, "e_star_mpa": tested["e_star_mpa"] * 2})
    assert anchor(reference, impossible).warnings()[0].startswith("The readings are 2.4 times")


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
    assert difference_deviation(reference, others, example) == pytest.approx(deviations, rel=0.05)


def test_an_anchor_counts_for_less_the_further_the_mix_is_from_it(reference):
    anchored = anchor(reference, sweep(reference))
    deviations = anchored.deviations(cases({}, {"va_pct": 6.0}, {"va_pct": 6.0, "binder_grade": "PG 76-22"}))
    assert (np.diff(deviations) > 0).all()


def test_anchoring_an_equation_is_gaussian_conditioning():
    """The textbook formulas, on the full covariance of a sweep's readings."""
    model = shipped_model("hirsch")
    tested, departures = sweep(model), model.uncertainty.departures
    slopes, prior = departures.basis.slopes(tested), departures.with_labs
    noise = 0.025**2 + np.eye(len(tested)) * (0.01**2 + departures.scatter**2)
    gain = prior @ slopes @ np.linalg.inv(slopes.T @ prior @ slopes + noise)
    anchored = anchor(model, tested)
    assert anchored.shift == pytest.approx(gain.sum(axis=1) * np.log10(1.2), abs=1e-4)
    assert anchored.covariance == pytest.approx(prior - gain @ slopes.T @ prior, abs=1e-5)


def test_far_from_its_mix_an_anchor_carries_both_mixes_own_errors(reference):
    anchored, departures = anchor(reference, sweep(reference)), reference.uncertainty.departures
    far = cases({"binder_grade": "PG 46-46", "va_pct": 15.0, "vbe_pct": 20.0})
    slopes = departures.basis.slopes(far)
    expected = departures.variance(slopes, anchored.covariance) + 2 * departures.variance(slopes, departures.covariance)
    assert anchored.deviations(far) ** 2 == pytest.approx(expected + 0.025**2, rel=0.02)


def test_a_planted_covariance_and_scatter_are_recovered(reference):
    training = prepare(read(simulate(150)), Settings())
    basis, rng = reference.uncertainty.departures.basis, np.random.default_rng(0)
    planted = np.array([0.05, 0.3, 0.3, 0.05, 0.1])
    own = rng.normal(0, planted, (training.recipes.max() + 1, 5))[training.recipes]
    slopes = basis.slopes(training.cases)
    errors = (own.T * slopes).sum(axis=0) + rng.normal(0, 0.02, len(own))
    found = fit_uncertainty(training, errors, basis)
    assert found.departures.scatter == pytest.approx(0.02, rel=0.05)
    assert found.deviations(training.cases) == pytest.approx(np.sqrt(planted**2 @ slopes**2 + 0.02**2), rel=0.15)
    assert found.multiplier == pytest.approx(1.645, rel=0.1)


def test_one_mix_differs_from_itself_only_by_the_noise_of_two_tests(reference):
    assert resolution(reference, cases(), cases()) == pytest.approx([1.645 * np.sqrt(2) * 0.025])


def test_a_model_with_no_curve_shares_no_error_between_mixes_far_apart_in_its_own_input():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"Fibre": rng.uniform(0, 1, 40), "va_pct": rng.uniform(3, 6, 40)})
    table["Stability"] = 10 + 3 * table["Fibre"] + rng.normal(0, 0.3, 40)
    dataset = read(table)
    fibre, stability = (next(name for name in dataset.table if word in name.lower()) for word in ("fibre", "stability"))
    model = train(dataset, Settings(target=stability, inputs=(fibre, "va_pct")), ["linear"]).models["linear"]
    first, others = (Cases.from_table(pd.DataFrame({fibre: each, "va_pct": 4.0})) for each in ([0.0] * 2, [0.02, 9.0]))
    near, far = difference_deviation(model, first, others) / model.uncertainty.deviation
    assert 0 < near < 0.1 and far == pytest.approx(np.sqrt(2))


@pytest.mark.parametrize(("change", "sign"), [({"binder_grade": "PG 58-28"}, -1), ({"binder_grade": "PG 82-22"}, 1),
                                              ({"rap_pct": 30.0}, 1)])  # fmt: skip
def test_the_direction_of_a_clear_change_of_binder_is_not_in_doubt(reference, change, sign):
    effect = reference.fitted(cases(change)) - reference.fitted(cases())
    deviation = difference_deviation(reference, cases(change), cases())
    assert sign * effect > 1.645 * deviation and deviation < reference.deviations(cases()) / 2


def test_a_strength_beyond_those_tested_is_named_and_widens_the_interval(reference):
    anchors = [anchor(reference, cases({"its_kpa": kpa})) for kpa in (1300.0, 800.0, 150.0)]
    moduli, deviations = np.array([(each.fitted(cases())[0], each.deviations(cases())[0]) for each in anchors]).T
    assert (np.diff(moduli) < 0).all() and (np.diff(deviations) > 0).all()
    assert not anchors[1].warnings() and "Check its unit" in anchors[2].warnings()[-1]  # 800 kPa is usual in IDEAL-CT


def test_a_strength_beside_another_temperature_is_questioned():
    with pytest.warns(api.DataWarning, match="taken to be at 25 °C"):
        api.predict(frame(), measured=frame({"its_kpa": 2500.0, "temperature_c": -10.0}))
