import pytest

from engine.project.balancing import balance
from engine.project.commands import laboratory
from tests.project.test_balancing import uploaded
from tests.reading.test_raw_curves import CRACKING

VIEWS = ("Binder window", "Enter results", "Specimens and curves", "Limits")


def opened(dashboard):
    return dashboard.open("laboratory_design").tab("laboratory", "Balanced design")


@pytest.mark.parametrize("system", ["SI", "US"])
def test_it_opens_on_the_examples_window_and_every_view_draws(dashboard, system):
    opened(dashboard.in_units(system))
    assert "The CT index and rut depth pass from" in dashboard.text
    assert "Usual limits: CT index at least 70" in dashboard.text
    assert [len(dashboard.tab("balanced design", name).charts) for name in VIEWS] == [3, 0, 2, 0]
    assert not dashboard.project.performance.by_mix


def test_a_content_in_the_window_becomes_the_design(dashboard):
    opened(dashboard).press("Leave it out")
    assert "more than scatter explains" not in dashboard.text
    assert dashboard.set("number_input", "Judge at", 6.3).widget("button", "Use as the design").disabled
    dashboard.set("number_input", "Judge at", 5.6).press("Use as the design")
    assert balance(dashboard.project).mix.pb_pct == 5.6


def test_an_empty_mix_and_a_bare_curve_ask_for_what_they_lack(dashboard):
    opened(dashboard.do(laboratory.start_mix))
    for name in VIEWS:
        assert "Add this mix's" in dashboard.tab("balanced design", name).text
    dashboard.do(uploaded, CRACKING)
    for name in VIEWS:
        assert "need their specimen's size" in dashboard.tab("balanced design", name).text
    assert "These specimens pass on the CT index" in dashboard.press("Use this size").text
    assert "The CT index passes at 5.0% binder" in dashboard.press("Use this content").text
