"""Verdicts at their edges. Limits are those of AASHTO M 323 and M 320, and margins are hand arithmetic."""

import math

import numpy as np
import pandas as pd
import pytest

from engine.asphalt.mix import Cases
from engine.asphalt.specifications.checks import check, judge, size_of
from engine.asphalt.specifications.specification import Limit, Specification, m323, shipped_specification
from engine.documents import make
from engine.errors import InputError
from tests.tables import cases

SIZED = {"passing_12.5": 95.0, "passing_2.36": 36.0, "pbe_pct": 4.5}  # makes the example a 12.5 mm mix


def checked(change, specification=None, esals=5):
    return check(cases(change), specification or m323(), esals).set_index("rule")


def agency(*rules):
    return make(Specification, {"name": "Agency", "sizes": [{"nmas_mm": 19, "rules": rules}]}, "specification")


def test_a_value_on_its_limit_passes_and_the_margin_is_to_the_nearer_limit():
    voids = [3.44, 3.45, 3.7, 4.4, 4.549, 4.55]
    rows = judge(cases(*({"va_pct": each} for each in voids)), Limit("va_pct", 3.5, 4.5))
    assert rows["passed"].tolist() == [0, 1, 1, 1, 1, 0]
    assert rows["margin"].tolist() == pytest.approx([-0.1, 0, 0.2, 0.1, 0, -0.1], abs=1e-8)
    assert (rows["note"] == "").all()


@pytest.mark.parametrize(("kpa", "passed"), [(5000.0, True), (5000.5, False)])
def test_the_fatigue_limit_is_5000_kpa(kpa, passed):
    assert checked(SIZED | {"pav_g_sin_delta_kpa": kpa})["passed"]["pav_g_sin_delta_kpa"] == passed


@pytest.mark.parametrize(
    ("va", "vma", "vma_verdict", "vfa_verdict"),
    [
        (5.0, 15, "True", "True"), (5.1, 15, "<NA>", "<NA>"), (3.0, 15, "True", "False"), (2.9, 15, "<NA>", "<NA>"),
        (7.0, 13, "False", "<NA>"), (2.0, 13, "<NA>", "<NA>"),
    ],
)  # fmt: skip
def test_far_from_design_voids_only_a_short_vma_in_an_open_specimen_is_judged(va, vma, vma_verdict, vfa_verdict):
    passed = checked(SIZED | {"va_pct": va, "vbe_pct": vma - va})["passed"]
    assert (str(passed["vma_pct"]), str(passed["vfa_pct"])) == (vma_verdict, vfa_verdict)


@pytest.mark.parametrize(
    ("vma", "verdict", "note"), [(14.5, "True", ""), (13.5, "<NA>", "Depends on the size"), (12.5, "False", "")]
)
def test_a_mix_of_19_or_12_5_mm_gets_a_verdict_only_where_the_sizes_agree(vma, verdict, note):
    rows = checked({"vbe_pct": vma - 4})
    assert (str(rows["passed"]["vma_pct"]), rows["note"]["vma_pct"], rows["low"]["vma_pct"]) == (verdict, note, 14)
    assert "leave the size open" in rows["note"]["nmas_mm"]
    assert "passing_9.5" not in rows.index  # only the 12.5 mm size limits it


def test_a_stated_size_settles_it_and_half_an_inch_is_12_5_mm():
    assert size_of(cases(), m323()) is None
    assert size_of(cases({"nmas_mm": 12.7}), m323()).nmas_mm == 12.5
    assert checked({"nmas_mm": 16})["note"]["nmas_mm"] == "Not a size that AASHTO M 323 covers"


def test_a_specification_of_one_size_applies_to_any_mix():
    assert checked(SIZED, agency({"on": "vma_pct", "low": 15}))["passed"].to_dict() == {"vma_pct": False}


def test_an_interpolated_sieve_is_not_judged():
    assert checked({}, agency({"on": "passing_12.5", "low": 10}))["passed"]["passing_12.5"] is pd.NA


def test_only_an_unconfirmed_limit_says_so():
    notes = checked(SIZED | {"nmas_mm": 9.5})["note"]
    assert notes[notes == "Limit unconfirmed"].index.tolist() == ["vfa_pct"]


@pytest.mark.parametrize(("esals", "vfa"), [(0, (70, 80)), (0.29, (70, 80)), (2.99, (65, 78)), (1000, (65, 75))])
def test_a_rule_holds_until_the_next_ones_traffic(esals, vfa):
    assert Limit("vfa_pct", *vfa) in m323().size(12.5).limits(esals)


@pytest.mark.parametrize("esals", [-0.5, 1000.5])
def test_traffic_just_out_of_range_is_refused(esals):
    with pytest.raises(InputError, match="from 0 to 1,000"):
        m323().size(12.5).limits(esals)


def test_control_points_of_a_12_5_mm_mix():
    points = {opening: (limit.low, limit.high) for opening, limit in m323().size(12.5).control_points(5).items()}
    assert points == {19: (100, 100), 12.5: (90, 100), 9.5: (-math.inf, 90), 2.36: (28, 58), 0.075: (2, 10)}


def test_design_voids_are_the_specifications_or_else_4_percent():
    assert m323().size(4.75).design_voids(5) == Limit("va_pct", 4, 6, unconfirmed=True)
    assert agency({"on": "vma_pct", "low": 15}).size(19).design_voids(5) == Limit("va_pct", 3.5, 4.5, False)


def test_a_specification_covers_only_its_own_sizes():
    specification = agency({"on": "vma_pct", "low": 0})
    assert specification.size(19).limits(0) == [Limit("vma_pct", -np.inf, np.inf)]
    assert specification.covers(19) and not specification.covers(25)
    with pytest.raises(InputError, match="covers 19 mm"):
        specification.size(25)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ([{"on": "va_pct", "low": 5, "high": 4}], "at the 19 mm size, the limit on Air voids: the minimum .* above"),
        ([{"on": "va_pct", "low": 3}, {"on": "va_pct", "from_esals_million": 0, "high": 5}], "limited twice"),
        ([{"on": "binder_grade", "low": 1}], "Binder grade is not a number"),
        ([{"on": "va_pct", "low": -0.5}], "Air voids cannot be -0.5%"),
        ([{"on": "stability_kn", "low": 8006}], "Stability cannot be 8,010 kN"),
        ([{"on": "va_pct", "high": "five"}], "Air voids, maximum: it must be a number"),
        ([{"on": "va_pct", "from_esals_million": -0.5}], "Air voids, traffic: it must be at least 0"),
        ([{"low": 1}], "the 19 mm size, limit 1, on: this is required"),
    ],
)
def test_an_unsound_rule_is_refused_by_its_place(rules, reason):
    with pytest.raises(InputError, match=reason):
        agency(*rules)


@pytest.mark.parametrize(
    ("on_12_5", "on_19", "verdict"), [(96, 100, "failed"), (40, 55, "failed"), (70, 95, "not judged")]
)
def test_an_unsieved_size_fails_only_where_its_neighbours_prove_it(on_12_5, on_19, verdict):
    # MoRTH's BC-1 asks for 59 to 79% passing 13.2 mm.
    case = Cases.from_table(pd.DataFrame([{"nmas_mm": 19, "passing_12.5": on_12_5, "passing_19": on_19}]))
    row = check(case, shipped_specification("morth"), 5).set_index("rule").loc["passing_13.2"]
    assert row["verdict"] == verdict
    assert row["note"].startswith("Not sieved") == (verdict == "failed")
