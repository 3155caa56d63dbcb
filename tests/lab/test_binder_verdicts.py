"""Grades and certificates by AASHTO M 320. Expected values are arithmetic on its limits, unless they are FHWA's."""

import pytest

from benchmarks.binders import low_grade_gaps
from engine import HOME, api
from engine.lab.binders.binder_curve import by_readings
from engine.lab.binders.grading import grade_table, grading_readings
from engine.lab.binders.verdicts import judge
from engine.output.text.curve_statements import grade_text
from tests.tables import read

CASES = HOME / "tests" / "fixtures" / "binders"
HEADER = "Aging,Temp (C),G* (kPa),Phase angle (deg),Creep stiffness (MPa),m-value"
PG_64 = ("Unaged,64,1.35,87,,", "RTFO,64,3.4,83,,")


def verdict_on(*rows, grade=None, low_c=float("nan")):
    lines = [f"{HEADER},Grade", *(f"{row},{grade}" for row in rows)] if grade else [HEADER, *rows]
    return judge(grading_readings(read("\n".join(lines))), low_c)


def page_says(name):
    return grade_text(by_readings(grading_readings(api.read(CASES / name))))


def test_beams_give_the_low_grade_on_their_own_residues_row():
    """S reaches 300 MPa at -20.89 °C and m reaches 0.300 at -20.63 °C."""
    table = api.grade(CASES / "binder_dsr_bbr.csv").set_index("aging")
    assert table.loc["PAV", ["continuous_low_c", "delta_tc_c"]].tolist() == pytest.approx([-30.63, -0.26], abs=0.01)
    assert table["continuous_low_c"].count() == 1
    assert table.loc["RTFO", ["pg_high_c", "pg_low_c", "verdict"]].tolist() == [70, -28, "passes"]
    assert not api.read(CASES / "binder_dsr_bbr.csv").findings
    assert "PG 70-28" in page_says("binder_dsr_bbr.csv")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("binder_fails_unaged.csv", "Fails at 64 °C: G*/sin δ is 0.85 kPa unaged"),
        ("binder_fails_pav.csv", "Fails at 25 °C: G* sin δ is 6,364 kPa"),
    ],
)
def test_a_certificate_that_fails_says_where(name, reason):
    table = api.grade(CASES / name)
    assert set(table["verdict"]) == {"fails"} and reason in table["note"][0] and page_says(name).startswith(reason)


def test_low_grades_agree_with_fhwas(lab_data):
    gaps = low_grade_gaps(lab_data)
    assert len(gaps) == 9 and gaps.abs().max(axis=None) < 0.01


def test_beams_alone_are_graded_even_if_each_is_tested_at_one_temperature():
    """FHWA's readings, which give -25.0 °C and a ΔTc of -1.9 °C."""
    table = grade_table(read("Binder ID,Specimen,Temp (C),BBR S (MPa),m-value\nB,1,-12,144,0.326\nB,2,-18,354,0.274"))
    assert table.loc[1, ["continuous_low_c", "delta_tc_c", "pg_low_c"]].tolist() == pytest.approx(
        [-25, -1.9, -22], 0.01
    )
    assert set(table["verdict"]) == {"incomplete"}


@pytest.mark.parametrize(("beam", "passes"), [("200,0.31", True), ("301,0.31", False), ("200,0.299", False)])
def test_a_beam_must_meet_both_limits(beam, passes):
    verdict = verdict_on(*PG_64, "PAV,25,5000,45,,", f"PAV,-12,,,{beam}")
    assert verdict.outcome == ("passes" if passes else "fails") and (verdict.low_c == -22) == passes


@pytest.mark.parametrize(("cool_c", "passes"), [(20, True), (26, False)])
def test_the_pav_residue_must_reach_its_limit_at_or_below_the_grades_temperature(cool_c, passes):
    """G* sin δ is 6,250 kPa, and 4,000 kPa 3 °C warmer: 5,000 is midway in log. PG 64-22 is judged at 25 °C."""
    fatigue = verdict_on(*PG_64, f"PAV,{cool_c},12500,30,,", f"PAV,{cool_c + 3},8000,30,,", low_c=-22).fatigue
    assert fatigue.passes is passes and f"at {cool_c + 1.5} °C" in fatigue.reason


@pytest.mark.parametrize(
    ("reading", "passes"),
    [
        ("25,7800,45", True),  # 5,515 kPa, with δ above 42°
        ("25,8600,40", False),  # 5,528 kPa, with δ below it
        ("22,5000,45", True),
        ("28,5000,45", None),
        ("28,9000,45", False),
        ("22,9000,45", None),
    ],
)
def test_one_pav_reading_settles_only_what_it_can(reading, passes):
    assert verdict_on(*PG_64, f"PAV,{reading},,", grade="PG 64-22").fatigue.passes is passes


def test_readings_are_held_to_the_grade_that_the_file_states():
    rows = (*PG_64, "Unaged,70,0.7,88,,", "PAV,-12,,,144,0.326", "PAV,-18,,,354,0.274")
    assert not verdict_on(*rows, grade="PG 64-22").failures
    verdict = verdict_on(*rows, grade="PG 70-28")
    assert [each.passes for each in verdict.judgements] == [False, None, None, False]


def test_fatigue_can_hold_the_low_grade_back():
    """The beams meet -28, but G* sin δ is 6,364 kPa at that grade's 22 °C, and 4,243 kPa at PG 64-22's 25 °C."""
    verdict = verdict_on(*PG_64, "PAV,22,9000,45,,", "PAV,25,6000,45,,", "PAV,-18,,,210,0.325")
    assert (verdict.low_c, verdict.outcome) == (-22, "passes")


def test_a_certificate_may_give_only_the_limited_figures():
    text = "Aging,Temp (C),G*/sin δ (kPa),G* sin δ (kPa)\nOriginal,64,1.3,\nRTFO,64,3.1,\nPAV,25,,5400"
    assert "5,400 kPa" in grade_table(read(text))["note"][0] and set(grade_table(read(text))["verdict"]) == {"fails"}
