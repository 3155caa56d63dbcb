"""The binder window, and the results at one binder content."""

import math

import numpy as np
import pandas as pd
import pytest

from engine.asphalt.specifications.specification import Limit
from engine.lab.performance.limits import USUAL_LIMITS, performance_limits
from engine.lab.performance.results import chance_of_all, results_at
from engine.lab.performance.window import Span, binder_window

# Invented. The means are 48.5, 71, 106.5 and 157.5, and 3.0, 4.0, 6.8 and 14.15 mm.
SERIES = pd.DataFrame(
    {
        "pb_pct": [4.7, 4.7, 5.2, 5.2, 5.7, 5.7, 6.2, 6.2],
        "ct_index": [45, 52, 68, 74, 101, 112, 150, 165],
        "rut_depth_mm": [2.9, 3.1, 3.8, 4.2, 6.5, 7.1, 13.5, 14.8],
    }
)


def at(binder_pct, table=SERIES, limits=USUAL_LIMITS):
    return {result.name: result for result in results_at(table, limits, binder_pct)}


def test_the_window_ends_where_the_lines_between_means_cross_the_limits():
    span = binder_window(SERIES).span()
    assert span.low == pytest.approx(4.7 + 0.5 * (70 - 48.5) / (71 - 48.5))
    assert span.high == pytest.approx(5.7 + 0.5 * (12.5 - 6.8) / (14.15 - 6.8))
    assert (span.low_rule, span.high_rule) == ("ct_index", "rut_depth_mm")


def test_an_end_that_no_rule_sets_stops_at_the_last_test():
    assert binder_window(SERIES[2:6]).spans == (Span(5.2, 5.7),)


def test_rules_that_never_pass_together_leave_no_window():
    window = binder_window(SERIES, [Limit("ct_index", low=130), Limit("rut_depth_mm", high=5)])
    assert np.isnan(window.ends()).all()
    assert all(window.by_rule.values())


def test_a_rule_without_results_is_named_and_no_results_give_no_window():
    assert binder_window(SERIES.drop(columns="rut_depth_mm")).untested == ("rut_depth_mm",)
    assert binder_window(SERIES[["pb_pct"]]).spans == ()


def test_means_that_dip_give_two_spans():
    window = binder_window(pd.DataFrame({"pb_pct": [4.5, 5, 5.5, 6], "ct_index": [80, 60, 80, 90]}))
    assert [span[:2] for span in window.spans] == [(4.5, 4.75), (5.25, 6)]
    assert window.ends() == (5.25, 6)
    assert window.ends(4.6) == (4.5, 4.75)


def test_a_test_that_ended_early_at_the_rut_limit_fails():
    table = SERIES.assign(passes=[20000] * 6 + [9000, 11000])
    table.loc[6:, "rut_depth_mm"] = 12.5
    assert binder_window(table).span().high == 5.7
    assert at(6.2, table)["rut_depth_mm"].is_met is False
    assert at(6.0, table)["rut_depth_mm"].is_met is None


def test_a_shallow_test_that_ended_early_is_no_result():
    table = pd.DataFrame({"pb_pct": [5.0], "rut_depth_mm": [3.0], "passes": [10000]})
    assert at(5.0, table)["rut_depth_mm"].is_met
    assert at(5.0, table, [*USUAL_LIMITS, Limit("passes", low=20000)])["rut_depth_mm"].is_met is None


def test_a_specification_replaces_only_the_limits_that_it_states():
    limits = performance_limits([Limit("vma_pct", low=14), Limit("ct_index", low=90), Limit("Own index", high=3)])
    assert limits == [Limit("ct_index", low=90), Limit("rut_depth_mm", high=12.5), Limit("Own index", high=3)]


def test_a_result_is_measured_estimated_or_unknown():
    assert (at(5.2)["ct_index"].value, at(5.2)["ct_index"].basis) == (71, "measured")
    assert (at(5.45)["ct_index"].value, at(5.45)["ct_index"].basis) == (pytest.approx(88.75), "estimated")
    assert math.isnan(at(6.3)["ct_index"].value)
    assert at(6.3)["ct_index"].is_met is None


def test_the_chance_is_even_at_the_limit_and_never_certain_from_twin_replicates():
    assert at(binder_window(SERIES).span().low)["ct_index"].chance == pytest.approx(0.5)
    twins = pd.DataFrame({"pb_pct": [5, 5], "ct_index": [80, 80]})
    assert 0.6 < chance_of_all(at(5, twins).values()) < 0.85
    assert at(5, twins[:1])["ct_index"].chance < at(5, twins)["ct_index"].chance


@pytest.mark.parametrize("seed", range(20))
def test_the_window_holds_just_the_contents_whose_results_pass(seed):
    random = np.random.default_rng(seed)
    table = SERIES.assign(ct_index=random.uniform(40, 120, 8), rut_depth_mm=random.uniform(6, 17, 8))
    window = binder_window(table)
    for content in np.arange(4.52, 6.4, 0.11):
        passes = all(each.limit.low <= each.value <= each.limit.high for each in at(content, table).values())
        assert passes == any(span.holds(content) for span in window.spans)


def test_tests_that_all_stopped_at_the_rut_limit_fail_though_no_passes_are_asked_for():
    table = pd.DataFrame({"pb_pct": [5, 5], "rut_depth_mm": [12.5, 12.5], "passes": [12400, 12400]})
    assert at(5, table)["rut_depth_mm"].is_met is False
    assert at(5, table.assign(rut_depth_mm=4.0))["rut_depth_mm"].is_met
    assert at(5, table.assign(passes=19998))["rut_depth_mm"].passes == 20000


def test_a_specimen_that_does_not_strip_is_given_no_inflection_point():
    table = pd.DataFrame({"pb_pct": [5, 6], "rut_depth_mm": [3, 9], "passes": 20000, "sip_passes": [math.nan, 9000]})
    unstripped = at(5, table)["sip_passes"]
    assert (unstripped.value, unstripped.is_at_least) == (20000, True)
    assert math.isnan(at(5, table.drop(columns="passes"))["sip_passes"].value)
    assert at(6, table)["sip_passes"].value == 9000
    limited = at(5, table, [Limit("sip_passes", low=10000)])["sip_passes"]
    assert (limited.is_met, limited.is_at_least) == (True, True)


def test_a_rut_is_stated_at_the_passes_at_which_it_was_read():
    table = pd.DataFrame({"pb_pct": [5.0], "rut_depth_mm": [3.0]})
    assert math.isnan(at(5, table)["rut_depth_mm"].passes)
    asked = [*USUAL_LIMITS, Limit("passes", low=10000)]
    assert at(5, table.assign(passes=20000), asked)["rut_depth_mm"].passes == 20000


def test_a_pass_that_is_read_beside_a_failed_test_is_an_estimate():
    table = pd.DataFrame({"pb_pct": [5.3, 5.8], "ct_index": [66, 90]})
    between = at(5.4, table)["ct_index"]
    assert (between.is_met, between.basis) == (True, "estimated")
