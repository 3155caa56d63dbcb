"""Figures and words that a designer reads on What-if, Binders and Master curves."""

from dataclasses import replace

import pandas as pd
import pytest

from engine.asphalt.binders.binder import NamedBinder
from engine.asphalt.binders.rheology import ROUTINE_TESTS
from engine.errors import InputError
from engine.lab.binders.binder_curve import by_grade, by_routine_tests
from engine.output.figures import binder_figures
from engine.output.figures.profiler_figure import _Scale, profiler
from engine.output.tables import curve_tables
from engine.output.text import what_if_statements
from engine.project import Project
from engine.project.grids.grading import GRADING
from engine.project.grids.readings import READINGS, add_readings
from engine.quantities.rounding import in_figures
from engine.what_if.profiler import profile
from engine.what_if.scenario import BLENDED_RAP, Scenario


def with_rap(grade, rap_pct):
    """The mix and its RAP both hold 5% of binder, so RAP's share of the binder is its share of the aggregate."""
    return Scenario(asphalt=NamedBinder.of_grade(grade)).changed(pb_pct=5.0, **{BLENDED_RAP: rap_pct})


def in_us_units():
    project = Project()
    return replace(project, view=replace(project.view, system="US"))


def test_a_binder_with_rap_is_given_the_blends_grade_and_not_the_virgin_binders():
    # By hand, with PG 88-16 in the RAP: 58 + 0.25 × 30, and -28 + 0.25 × 12.
    mix = with_rap("PG 58-28", 25.0)
    assert what_if_statements.rap_text(mix).endswith("grades are 65.5 and -25.0 °C, which meets PG 64-22.")
    assert mix.binder_name == "PG 58-28 with 25% RAP"


def test_a_little_rap_is_said_to_need_no_change_of_grade():
    assert "no change of grade up to 15% RAP" in what_if_statements.rap_text(with_rap("PG 64-22", 10.0))


@pytest.mark.parametrize(
    ("value", "figures", "text"),
    [(145.04, 2, "150"), (123456.0, 3, "123,000"), (0.0000123, 2, "0.000012"), (0.071, 3, "0.071"), (0.0, 3, "0")],
)
def test_figures_are_written_out_in_full(value, figures, text):
    assert in_figures(value, figures) == text


def test_readings_far_from_the_prediction_are_questioned_in_plain_figures():
    hot = pd.DataFrame({"temperature_c": 60.0, "frequency_hz": [0.01, 0.02, 0.05], "e_star_mpa": [20e3, 21e3, 22e3]})
    model, _ = add_readings(Project(), hot, simulated=False).what_if()
    assert model.surprise > 100
    (warning,) = what_if_statements.anchor_warnings(model, "SI")
    assert "times what was predicted" in warning and "e+" not in warning


def test_a_master_curves_asymptotes_follow_the_unit_switch():
    tested = next(iter(Project().curves().tested.values()))
    si, us = (curve_tables.curve_constants([tested], system).iloc[0] for system in ("SI", "US"))
    assert us["Emax (ksi)"] == pytest.approx(si["Emax (MPa)"] / 6.894757, rel=1e-4)  # MPa in a ksi
    assert us["RMSE (log)"] == round(tested.rmse, 3)
    scatter = curve_tables.replicates(tested, "US")["CoV (%)"]
    assert scatter.tolist() == pytest.approx(scatter.round(1).tolist())


def test_the_sweep_that_waits_for_its_moduli_is_at_a_round_temperature_in_us_units():
    project = in_us_units()
    temperature = READINGS.columns(project, "US")[0]
    assert {temperature.text_of(row["temperature_c"]) for row in READINGS.rows(project).values()} == {"70"}


def test_binders_are_graded_in_celsius_in_us_units_too():
    assert GRADING.columns(in_us_units(), "US")[1].heading == "Temperature (°C)"
    for chart in binder_figures.against_m320(by_grade("PG 64-22")):
        assert chart.layout.xaxis.title.text == "Temperature (°C)"


def test_a_viscosity_that_lost_a_zero_is_refused():
    tests = dict(zip(ROUTINE_TESTS, (65.0, 210.0), strict=False))  # an AC-20 has about 2,100 poise
    with pytest.raises(InputError, match="No real binder"):
        by_routine_tests(tests, is_unaged=True)


def test_the_profiler_names_its_unit_and_writes_thousands_of_ksi_in_full():
    model, scenario = Project().what_if()
    chart = profiler(model, profile(model, scenario), model.predict(scenario.case), "US")
    labels = {text for part in chart.data if part.mode == "text" for text in part.text}
    assert chart.layout.yaxis.title.text == "|E*| (ksi)"
    assert "1,000" in labels and "1k" not in labels


def test_a_log_panel_that_spans_one_power_of_ten_has_more_than_one_tick():
    assert _Scale(110, 3400, 0, 1, is_log=True).ticks() == [300, 1000, 3000]


def test_a_kept_mix_is_marked_once_its_recipe_changes_but_not_for_another_test_condition():
    kept = Scenario("Surface")
    assert what_if_statements.name_text(kept.changed(temperature_c=4.0), kept) == "Surface"
    assert what_if_statements.name_text(kept.changed(pb_pct=6.0), kept) == "Surface (edited)"
    assert what_if_statements.name_text(kept.changed(pb_pct=6.0), None) == "Surface"
