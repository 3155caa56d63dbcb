"""Bases, rounding, sizes and the shipped specifications. Limits are the standards', and values are hand arithmetic."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from engine import api
from engine.asphalt.bailey import packing_of
from engine.asphalt.gradation import Gradation
from engine.asphalt.mix import Cases
from engine.asphalt.specifications.checks import check, fails, size_of
from engine.asphalt.specifications.rounding import true_bounds
from engine.asphalt.specifications.specification import (
    SHIPPED_SPECIFICATIONS,
    Limit,
    Specification,
    load_specification,
    m323,
    shipped_specification,
)
from engine.documents import dump, make
from engine.output.tables import check_tables
from engine.output.text.check_statements import checks_text

FIXTURES = Path(__file__).parents[1] / "fixtures" / "checks"
SIEVES = {19: 100, 12.5: 95, 9.5: 80, 4.75: 52, 2.36: 36, 0.075: 5}
SOUND = {"va_pct": 4.0, "vma_pct": 14.5, "pbe_pct": 4.5}


def mix(sieves=SIEVES, **values):
    passing = {f"passing_{opening:g}": each for opening, each in sieves.items()}
    return Cases.from_table(pd.DataFrame([passing | SOUND | values]))


def checked(case, key="m323", esals=5, **bases):
    return check(case, shipped_specification(key), esals, **bases).set_index("rule", drop=False)


def failing(checks):
    return set(checks.loc[checks["verdict"] == "failed", "rule"])


def test_a_tender_stripping_mix_fails_five_rules():
    checks = api.check(FIXTURES / "fails_m323.csv", 5)
    assert failing(checks) == {"tsr_pct", "faa_pct", "sand_equivalent_pct", "gmm_nini_pct", "gmm_nmax_pct"}
    assert checks_text(checks, "M 323") == "Fails M 323: 9 passed, 5 failed, 3 not judged."


def test_each_binder_content_is_judged_on_its_own_means():
    checks = api.check(FIXTURES / "gyratory.csv", 5).set_index("rule")
    voids = checks.loc["va_pct"]
    assert voids["specimen_id"].tolist() == ["1, 2", "3, 4", "5, 6", "7, 8"]
    assert voids["pb_pct"].tolist() == [4.7, 5.2, 5.7, 6.2]
    assert voids["value"].tolist() == [5.6, 4.4, 3.3, 2.3]
    assert checks.loc["gmm_nini_pct", "value"].tolist() == [86.1, 87.4, 90.5, 91.6]
    assert checks.loc["tsr_pct", "verdict"].tolist() == ["not judged", "not judged", "failed", "not judged"]


def test_specimens_compacted_to_other_voids_are_not_averaged_in():
    table = pd.DataFrame({"mix_id": "A", "specimen_id": list("123"), "pb_pct": 5.0, "va_pct": [3.8, 4.4, 7.0]})
    assert api.check(table, 5, "marshall").query("rule == 'va_pct'")["value"].tolist() == [4.1, 7.0]


@pytest.mark.parametrize(
    ("basis", "vma", "verdict", "passed"),
    [
        ("estimated", 14.5, "expected to pass", "<NA>"), ("estimated", 13.8, "failed", "False"),
        ("assumed", 14.5, "not judged", "<NA>"), ("assumed", 13.8, "not judged", "<NA>"),
    ],
)  # fmt: skip
def test_only_a_measured_vma_passes(basis, vma, verdict, passed):
    checks = checked(mix(vma_pct=vma), **{basis: ["vma_pct"]})
    assert (checks["verdict"]["vma_pct"], str(checks["passed"]["vma_pct"])) == (verdict, passed)
    assert checks["passed"][["vfa_pct", "dust_ratio"]].isna().all()
    assert checks["passed"][["va_pct", "passing_2.36"]].tolist() == [True, True]
    assert ("as assumed: VMA" in checks_text(checks, "M 323")) == (basis == "assumed" and vma < 14)


def test_values_are_rounded_half_up_before_they_are_judged():
    checks = checked(mix(SIEVES | {19: 99.75, 2.36: 58.5, 4.75: 70, 0.075: 1.95}, vma_pct=13.95, pbe_pct=3))
    assert checks["value"][["passing_19", "passing_2.36", "passing_0.075", "vma_pct"]].tolist() == [100, 59, 2, 14]
    assert failing(checks) == {"passing_2.36"}


@pytest.mark.parametrize("key", SHIPPED_SPECIFICATIONS)
def test_true_bounds_pass_and_a_little_beyond_them_fails(key):
    specification = shipped_specification(key)
    assert load_specification(dump(specification)) == specification
    for limit in specification.limits(specification.sizes[1].nmas_mm, 5):
        wide = true_bounds(limit)
        for stated, bound in zip(limit[1:3], wide[1:3], strict=True):
            if np.isfinite(stated) and bound != stated:
                cases = Cases.of_values({limit.rule: np.array([bound, bound + 0.1 * (bound - stated)])})
                assert fails(cases, limit).tolist() == [False, True], limit


@pytest.mark.parametrize(
    ("on_12_5", "on_9_5", "nmas"),
    [(90, 80, 12.5), (89.6, 80, 12.5), (89.4, 80, 19), (100, 89.4, 12.5), (99.6, 89.6, 9.5), (96, 90.3, 12.5)],
)
def test_the_nmas_follows_from_the_reported_sieves(on_12_5, on_9_5, nmas):
    assert size_of(mix(SIEVES | {12.5: on_12_5, 9.5: on_9_5}), m323()).nmas_mm == nmas


def test_a_morth_mix_is_known_by_its_band_or_its_name():
    morth = shipped_specification("morth")
    dense_macadam = {37.5: 100, 26.5: 98, 19: 93, 13.2: 80, 4.75: 54, 2.36: 29, 0.3: 8, 0.075: 4}
    assert size_of(mix(dense_macadam), morth).title() == "DBM-2 (26.5 mm)"  # though its NMAS is 19 mm
    assert size_of(mix(dense_macadam, mix_id="bc 2, trial 1"), morth).label == "BC-2"
    assert failing(checked(mix(dense_macadam, pb_pct=4.4), "morth")) == {"pb_pct"}


def test_a_9_5_mm_sma_is_judged_as_one_and_its_stones_must_touch():
    sieves = {12.5: 100, 9.5: 85, 4.75: 40, 2.36: 26, 0.075: 10}
    for ratio, failed in ((39.1 / 41.5, set()), (41.4 / 41.5, set()), (1.0, {"vca_ratio"})):
        assert failing(checked(mix(sieves, vma_pct=17.5, vca_ratio=ratio), "sma")) == failed


@pytest.mark.parametrize(("esals", "blows", "kn"), [(0.005, 35, 3.336), (1, 50, 5.338), (2, 75, 8.006)])
def test_marshall_by_traffic(esals, blows, kn):
    assert shipped_specification("marshall").compaction_at(esals).blows == blows
    assert checked(mix(), "marshall", esals)["low"]["stability_kn"] == kn


def test_marshalls_vma_follows_its_voids_and_14_hundredths_of_an_inch_is_on_the_limit():
    assert [checked(mix(va_pct=va), "marshall")["low"]["vma_pct"] for va in (3.0, 4.0, 5.0)] == [13, 14, 15]
    assert [checked(mix(flow_mm=mm), "marshall")["passed"]["flow_mm"] for mm in (14 * 0.254, 3.6)] == [True, False]


def test_a_deep_layer_may_have_rounder_sand():
    assert [failing(checked(mix(faa_pct=42), key)) for key in ("m323", "m323-deep")] == [{"faa_pct"}, set()]


def test_a_rule_may_be_on_a_column_of_the_users_own_or_be_negative():
    rules = [{"on": "Flexibility", "low": 8}, {"on": "delta_tc_c", "low": -5}, {"on": "VMA", "low": 15}]
    agency = make(Specification, {"name": "Agency", "rules": rules, "sizes": [{"nmas_mm": 11.2}]}, "specification")
    assert failing(check(mix(flexibility=7.999, delta_tc_c=-4), agency, 5)) == {"Flexibility", "vma_pct"}


@pytest.mark.parametrize("system", ["SI", "US"])
def test_a_value_that_fails_is_never_shown_as_its_limit(system):
    checks = check(mix(stability_kn=8.0044), m323(), 5, also=(Limit("stability_kn", 8.006),))
    row = check_tables.checks(checks, system).iloc[-1]
    assert row["Result"] == "✗ Failed" and row["Limits"] != f"at least {row['Value']}"


def test_a_fine_graded_blend_has_the_ratios_of_its_fine_part():
    gradation = Gradation((12.5, 9.5, 4.75, 2.36, 1.18, 0.6, 0.3, 0.15), np.array([[95.0, 88, 68, 50, 36, 25, 16, 10]]))
    ratios = packing_of(gradation, 12.5).ratios
    assert ratios["CA"] == pytest.approx(((36 - 25) / (50 - 36), 0.6, 1.0))
    assert ratios["FAc"] == pytest.approx((10 / 25, 0.35, 0.5))
    assert np.isnan(ratios["FAf"][0])  # its sieve would be finer than 0.075 mm
