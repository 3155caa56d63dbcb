"""Reducing raw curves. The made-up ones are straight lines, whose results can be worked out by hand."""

import math

import numpy as np
import pandas as pd
import pytest

from benchmarks import performance_tests
from engine.data.raw_curves import holds_curves
from engine.lab.performance.hamburg import reduce_rutting
from engine.lab.performance.ideal_ct import ct_index, fracture_energy, reduce_cracking
from tests.lab.performance.made_up import CT, LOAD, PASSES, RUT, STRENGTH, TRAVEL


def test_fhwas_published_specimen():
    assert fracture_energy(124.213, 62.9, 152.4) == pytest.approx(12958, abs=0.5)
    assert ct_index(124.213, 20.330, (4.9668, 5.3710, 5.8470), 62.9, 152.4) == pytest.approx(100.3, abs=0.05)


@pytest.mark.parametrize(
    ("travel", "load"),
    [
        (TRAVEL, LOAD),
        (-TRAVEL, -LOAD),
        (40 - TRAVEL, LOAD),
        (TRAVEL[::25], LOAD[::25]),
        (TRAVEL[25::25], LOAD[25::25]),
        (np.append(np.arange(0, 2, 0.02), TRAVEL + 2), np.append(np.full(100, 0.03), LOAD)),
        (np.append(TRAVEL, TRAVEL[::-10]), np.append(LOAD, 0 * LOAD[::-10])),
        (TRAVEL, np.where(np.arange(len(LOAD)) == 300, 45, LOAD)),
    ],
    ids=["plain", "negative", "absolute position", "coarse", "no zero row", "slack", "return stroke", "spike"],
)
def test_how_a_curve_was_logged_does_not_change_its_results(travel, load):
    reduced = reduce_cracking(travel, load, 62, 150)
    assert reduced.ct_index == pytest.approx(CT, rel=0.003)
    assert reduced.its_kpa == pytest.approx(STRENGTH, rel=0.001)


@pytest.mark.parametrize("seed", range(5))
def test_noise_moves_the_index_little(seed):
    noise = np.random.default_rng(seed).normal(0, [[0.003], [0.05]], (2, len(LOAD)))
    assert reduce_cracking(TRAVEL + noise[0], LOAD + noise[1], 62, 150).ct_index == pytest.approx(CT, rel=0.06)


def test_a_test_that_stopped_early_says_so():
    before_peak, before_slope, before_end = (
        reduce_cracking(TRAVEL[end > TRAVEL], LOAD[end > TRAVEL], 62, 150) for end in (3, 6, 9)
    )
    assert math.isnan(before_peak.its_kpa)
    assert math.isnan(before_slope.ct_index)
    assert before_slope.its_kpa == pytest.approx(STRENGTH)
    assert before_end.ct_index < CT
    assert "too low" in before_end.remarks[0]


@pytest.mark.parametrize(("travel", "load"), [(TRAVEL / 25.4, LOAD), (TRAVEL, LOAD * 1000), (TRAVEL, LOAD * 0)])
def test_a_wrong_unit_or_a_dead_gauge_gives_no_result(travel, load):
    reduced = reduce_cracking(travel, load, 62, 150)
    assert math.isnan(reduced.ct_index)
    assert reduced.remarks


@pytest.mark.parametrize("rut", [RUT, -RUT, 31 - RUT])
def test_two_lines_meet_at_the_inflection_point(rut):
    reduced = reduce_rutting(PASSES, rut)
    assert reduced.sip_passes == pytest.approx(12000, abs=2)
    assert reduced.rut_at(math.inf) == pytest.approx(14)
    assert reduced.rut_at(10000) == pytest.approx(4)


@pytest.mark.parametrize(("ratio", "strips"), [(1, False), (1.9, False), (2.1, True)])
def test_stripping_needs_twice_the_creep_slope(ratio, strips):
    rut = np.interp(PASSES, [0, 500, 12000, 20000], [0, 2.1, 4.4, 4.4 + 1.6 * ratio])
    assert math.isfinite(reduce_rutting(PASSES, rut).sip_passes) == strips


@pytest.mark.parametrize("seed", range(10))
def test_noise_on_a_flat_curve_is_not_stripping(seed):
    rut = 0.5 * PASSES**0.12 + np.random.default_rng(seed).normal(0, 0.08, len(PASSES))
    assert math.isnan(reduce_rutting(PASSES, rut).sip_passes)


@pytest.mark.parametrize("filler", [0.0, 12.5])
def test_what_is_logged_after_the_wheel_lifts_is_not_part_of_the_test(filler):
    reduced = reduce_rutting(PASSES, np.where(RUT > 12.5001, filler, RUT.round(6)))
    assert reduced.last_pass == 18750
    assert reduced.rut_at(20000) == pytest.approx(12.5)


def test_real_curves_agree_with_the_machines_and_fhwa(lab_data):
    compared = performance_tests.hamburg_comparison(lab_data)
    whole = compared[compared["Passes"] == 20000]  # FHWA cut one short, at a rut that its own raw curve does not show
    assert len(whole) == 9
    assert (whole["Rut (mm)"] - whole["Their rut (mm)"]).abs().max() <= 0.15
    assert compared["SIP"].iloc[0] == pytest.approx(15911, rel=0.02)
    frame = performance_tests.gcts_results(lab_data)
    assert (round(frame["ct_index"]), round(frame["its_kpa"])) == (218, 1232)  # as the data's own notes give them


def test_a_step_is_not_stripping():
    rut = np.interp(PASSES, [0, 500, 20000], [0, 2, 5]) + 0.6 * (PASSES > 12000)
    assert math.isnan(reduce_rutting(PASSES, rut).sip_passes)


def test_a_rut_that_may_be_in_inches_is_marked():
    assert "inches" in reduce_rutting(PASSES, RUT / 25.4).remarks[0]


def test_readings_that_are_listed_last_first_give_the_same_index():
    assert reduce_cracking(TRAVEL[::-1], LOAD[::-1], 62, 150).ct_index == pytest.approx(CT, rel=0.003)


def test_a_closely_logged_curve_whose_gauge_jitters_is_still_a_curve():
    travel = np.linspace(0, 12, 3000) + np.random.default_rng(0).normal(0, 0.01, 3000)
    assert holds_curves(pd.DataFrame({"displacement_mm": travel, "load_kn": np.interp(travel, TRAVEL, LOAD)}))


def test_a_first_reading_on_the_creep_line_is_rut_and_one_before_consolidation_is_the_gauges_zero():
    on_the_line = reduce_rutting(PASSES, np.maximum(2 + 0.0002 * PASSES, -10 + 0.0012 * PASSES))
    unzeroed = reduce_rutting(PASSES, RUT + 2)
    for reduced in (on_the_line, unzeroed):
        assert reduced.rut_at(20000) == pytest.approx(14)
        assert "2.00 mm" in reduced.remarks[0]


def test_a_specimen_that_strips_early_has_an_inflection_point():
    passes = PASSES[PASSES <= 13000]
    rut = np.interp(passes, [0, 800, 2500, 13000], [0, 2.16, 2.5, 15.1])
    assert reduce_rutting(passes, rut).sip_passes == pytest.approx(2500, rel=0.02)


@pytest.mark.parametrize("seed", range(20))
def test_a_noisy_gauge_that_is_read_seldom_shows_no_stripping(seed):
    passes = PASSES[::5]
    rut = 0.4 * passes**0.25 + np.random.default_rng(seed).normal(0, 0.15, len(passes))
    assert math.isnan(reduce_rutting(passes, rut).sip_passes)
