"""A measured binder acts through its own curve, as RTFO residue. The sweeps are simulated from a known curve."""

import numpy as np
import pandas as pd
import pytest

from engine.asphalt.binders import rheology
from engine.asphalt.binders.binder import ViscosityBinder
from engine.asphalt.binders.curve_text import curve_text, read_curve
from engine.lab.master_curves.fitting import fit_curves
from engine.output.spreadsheets import csv_bytes
from engine.output.tables.pavement_me import of_test
from engine.reading.files import read_files
from engine.what_if.scenario import Scenario
from tests.tables import frame, messages, read

CURVE = np.array([0.4, -1.85, 5.0, 2.85, 4.1])
TEMPERATURES, FREQUENCIES = np.meshgrid(np.linspace(-30, 70, 21), np.geomspace(1e-4, 1e3, 15))
AGINGS = ("Unaged", "RTFO", "PAV")


def sweep(aging, temperatures=(10.0, 22, 34, 46, 58, 70), frequencies=(0.1, rheology.DSR_HZ, 10)):
    temperature, frequency = (each.ravel() for each in np.meshgrid(temperatures, frequencies))
    log_modulus, phase = rheology.cam(CURVE, temperature, frequency)
    readings = {"temperature_c": temperature, "frequency_hz": frequency, "g_star_kpa": 10**log_modulus}
    return pd.DataFrame({"binder_id": "B1", "aging": aging, **readings, "binder_phase_deg": phase})


def beside(readings, **mix):
    """The first mix of a table that has these readings in a file of their own."""
    mixes = frame({"mix_id": "M", "binder_id": "B1", "e_star_mpa": 8000.0, **mix}).dropna(axis=1)
    dataset = read_files([("mixes.csv", csv_bytes(mixes)), ("binder.csv", csv_bytes(readings))])
    assert not dataset.errors
    return dataset.cases.take(np.flatnonzero(dataset.table["mix_id"] == "M")[:1])


def on_the_page(readings):
    (tested,) = fit_curves(read(readings)).tested.values()
    return tested


def log_moduli(binder):
    return np.log10(binder.shear(TEMPERATURES, FREQUENCIES)[0])


def is_monotone(moduli):
    return (np.diff(moduli, axis=0) > 0).all() and (np.diff(moduli, axis=1) < 0).all()


def test_a_sweep_beside_the_mixes_gives_them_its_curve_and_not_their_grades():
    binder = beside(sweep("RTFO")).mix.binder
    assert log_moduli(binder) == pytest.approx(rheology.cam(CURVE, TEMPERATURES, FREQUENCIES)[0], abs=0.03)
    assert binder.uncertainty() == 0


@pytest.mark.parametrize("grade", ["PG 64-22", None])
def test_the_same_sweep_is_stiffer_in_a_mix_the_less_aged_it_was_when_tested(grade, reference):
    tables = [beside(sweep(aging), binder_grade=grade) for aging in AGINGS]
    pages = [Scenario(asphalt=on_the_page(sweep(aging)).as_binder()).case for aging in AGINGS]
    for mixes in (tables, pages):
        unaged, rtfo, pav = (log_moduli(each.mix.binder) for each in mixes)
        assert (unaged > rtfo).all() and (rtfo > pav).all() and all(map(is_monotone, (unaged, rtfo, pav)))
        assert (np.diff([reference.predict(each).value[0] for each in mixes]) < 0).all()
        unaged, rtfo, pav = (each.mix.binder.uncertainty()[0] for each in mixes)
        assert 0 == rtfo < unaged < pav
    for table, page in zip(tables, pages, strict=True):
        assert log_moduli(table.mix.binder) == pytest.approx(log_moduli(page.mix.binder), abs=1e-4)


def test_of_several_agings_the_rtfo_residue_is_used():
    others = [sweep(aging).assign(g_star_kpa=lambda table: 1.5 * table["g_star_kpa"]) for aging in ("Unaged", "PAV")]
    every = beside(pd.concat([others[0], sweep("RTFO"), others[1]]))
    assert log_moduli(every.mix.binder) == pytest.approx(log_moduli(beside(sweep("RTFO")).mix.binder))


@pytest.mark.parametrize("grade", ["PG 76-22", None])
def test_one_reading_gives_a_whole_curve_through_it(grade):
    reading = sweep("RTFO", [76.0], [rheology.DSR_HZ])
    mix = beside(reading, binder_grade=grade)
    binder = mix.mix.binder.whole_curve()
    assert binder.shear(76.0, rheology.DSR_HZ)[0] == pytest.approx(reading["g_star_kpa"].to_numpy(), rel=0.03)
    assert is_monotone(log_moduli(binder)) and binder.uncertainty() > 0 and np.isfinite(mix["log_viscosity_60"])


def test_readings_on_a_mixs_own_rows_give_its_whole_curve():
    rows = sweep("RTFO").drop(columns=["binder_id", "aging"]).assign(mix_id="M", va_pct=4.0)
    binder = read(rows).cases.take(np.array([0])).mix.binder.whole_curve()
    assert log_moduli(binder) == pytest.approx(rheology.cam(CURVE, TEMPERATURES, FREQUENCIES)[0], abs=0.03)


def test_rap_stiffens_a_virgin_binders_sweep_but_is_already_in_a_recovered_ones():
    alone = log_moduli(beside(sweep("RTFO")).mix.binder)
    a_little = log_moduli(beside(sweep("RTFO"), rap_pct=2.0).mix.binder) - alone
    assert 0 < a_little.min() < a_little.max() < 0.05
    assert log_moduli(beside(sweep("Recovered"), rap_pct=30.0).mix.binder) == pytest.approx(alone)


@pytest.mark.parametrize("aging", [*AGINGS, "Recovered"])
def test_only_a_sweep_on_a_new_mixs_binder_is_level_1(aging):
    table = of_test(on_the_page(sweep(aging)), "SI")
    is_converted = aging in ("Unaged", "PAV")
    assert ("Level 1" not in table.title) == (table.marks == "predicted").all(axis=None) == is_converted
    assert ("converted to RTFO residue" in table.caveat) == is_converted


def test_a_curve_survives_its_cell_and_a_bad_cell_is_an_error():
    curve = ViscosityBinder.from_grades("PG 70-28").curves[:, 0]
    assert read_curve(curve_text(curve, 0.2)) == pytest.approx([*curve, 0.2, 1], abs=1e-4)
    assert not read_curve(curve_text(curve, 0.2, is_measured=False))[-1]
    for text in ("stiff", "wc=185 k=0.164 m=3 C1=17.5 C2=152 sd=0"):
        assert text in messages(read(frame({"binder_curve": text})), "error")[0]
