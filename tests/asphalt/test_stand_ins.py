"""Grades that have no default viscosity of their own. Expected lines are the MEPDG's defaults."""

import numpy as np
import pandas as pd
import pytest

from engine.asphalt.binders.binder import NamedBinder, ViscosityBinder
from engine.asphalt.binders.grades import COMMON_STAND_INS, grade_temperatures, parse_grade
from engine.asphalt.mix import Cases
from engine.lab.binders.binder_curve import by_grade
from engine.output.text.curve_statements import grade_text
from tests.tables import read


@pytest.mark.parametrize(
    ("text", "name", "stand_in"),
    [
        ("PG 64S-22", "PG 64S-22", "PG 64-22"),
        ("pg64h-22", "PG 64H-22", "PG 70-22"),
        ("PG 64V-22", "PG 64V-22", "PG 73-22"),
        ("58E-28", "PG 58E-28", "PG 70-28"),
        ("VG 30", "VG-30", "AC-30"),
        ("PG 76-22 (SBS)", "PG 76-22 (SBS)", "PG 76-22"),
        ("PG76-22 sbs", "PG 76-22 (SBS)", "PG 76-22"),
    ],
)
def test_a_grade_keeps_its_name_and_takes_its_stand_ins_line(text, name, stand_in):
    default = parse_grade(stand_in)
    assert parse_grade(text) == parse_grade(name) == (name, default.a, default.vts, stand_in)
    assert grade_temperatures(text) == grade_temperatures(stand_in)
    assert f"{stand_in} stands in" in grade_text(by_grade(text))


def test_a_range_of_penetration_takes_the_line_at_its_middle():
    assert parse_grade("55/75")[1:3] == pytest.approx((10.6508, -3.5537))  # Pen 60-70 has the same middle
    assert parse_grade("Pen 30/45") == parse_grade("CAP 30/45") == parse_grade("30-45")
    ranges = ["10/20", "30/45", "35/50", "40/50", "50/70", "60/70", "70/100", "80/100", "160/220", "250/330"]
    binders = ViscosityBinder.from_grades(*ranges)
    assert (np.diff(binders.log_viscosity(60.0)) < 0).all() and (np.diff(binders.shear(40.0, 1.0)[0]) < 0).all()


@pytest.mark.parametrize("grade", [*COMMON_STAND_INS, "PG 82E-34", "10/20", "330/430"])
def test_a_stand_ins_curve_is_monotone(grade):
    temperatures, frequencies = np.meshgrid(np.linspace(-30, 70, 21), np.geomspace(1e-4, 1e3, 15))
    modulus = ViscosityBinder.from_grades(grade).shear(temperatures, frequencies)[0]
    assert (np.diff(modulus, axis=1) < 0).all() and (np.diff(modulus, axis=0) > 0).all()


def test_a_table_takes_these_grades_and_names_the_stand_in():
    dataset = read("Mix,Va,Grade\nA,4,PG 64H-22\nB,4,Pen 30/45\nC,4,VG-30\nD,4,PG 76-22 (SBS)\nE,4,PG 64-22")
    notes = [each.message for each in dataset.findings if "stands in" in each.message]
    assert not dataset.errors and len(notes) == 4 and "PG 70-22 stands in" in notes[0]
    assert dataset.cases["pg_high_c"][0] == 64


def test_the_less_that_is_known_of_a_binder_the_more_uncertain_it_is():
    table = pd.DataFrame({"binder_grade": ["PG 64-22", "PG 64-22", "VG-30", None], "binder_a": [11.0, *[np.nan] * 3]})
    binder = Cases.from_table(table.assign(binder_vts=-3.7)).mix.binder
    own_line, grade, stand_in, unknown = binder.uncertainty()
    assert 0 < own_line < grade < stand_in and np.isnan(unknown)
    assert binder.take(np.array([2])).uncertainty() == by_grade("VG-30").named("Ours").uncertainty == stand_in
    assert NamedBinder("Swept", 11.0, -3.7, (1.5, -1.75, 4.0, 2.7, 3.7), "DSR readings").uncertainty == 0


def test_the_whole_curve_leaves_out_the_reading_on_a_row():
    table = pd.DataFrame({"binder_grade": ["PG 64-22"], "temperature_c": 20.0, "g_star_kpa": 1.0})
    binder = Cases.from_table(table).mix.binder
    assert binder.shear(20.0, 1.0)[0] == 1
    assert binder.whole_curve().shear(20.0, 1.0) == ViscosityBinder.from_grades("PG 64-22").shear(20.0, 1.0)
