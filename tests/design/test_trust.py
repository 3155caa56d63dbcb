"""What a design may claim: its model's standing, and no more than physics allows. The models' data are simulated."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.asphalt.equations import hirsch_limit
from engine.asphalt.mix import Cases
from engine.asphalt.physical_limit import physical_limit_mpa
from engine.design.brief import make_brief
from engine.design.search.goals import design
from engine.errors import InputError, NoDesignError
from engine.learning.standing import Standing
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import train
from engine.output.reports.contents import of_design
from engine.output.text.design_statements import design_caveats, designs_text
from engine.reading.files import read_paths
from engine.what_if.scenario import Scenario
from sample_data.simulate import simulate
from tests.tables import cases, read

INPUTS = ("passing_4.75", "va_pct", "vbe_pct", "log_g_star")


def brief(goal="stiffest", **target):
    target = {"temperature_c": 21.1, "frequency_hz": 10.0} | target
    return make_brief({"nmas_mm": 12.5, "esals_million": 5, "goal": goal, "designs": 1, "targets": [target]})


def fitted_to(table, *also):
    return train(read(table), Settings(inputs=(*INPUTS, *also), folds=3), ["linear"]).models["linear"]


@pytest.fixture(scope="module")
def too_stiff():
    """Its laboratory's load cell reads high, so that a part of its range is impossible."""
    table = simulate(24)
    return fitted_to(table.assign(e_star_mpa=2.6 * table["e_star_mpa"]))


def test_the_limit_falls_with_heat_and_voids_and_closes_on_the_hirsch_limit():
    by_temperature = physical_limit_mpa(cases(*({"temperature_c": each} for each in (-40.0, 4.0, 21.0, 54.0))))
    assert (np.diff(by_temperature) < 0).all()
    assert by_temperature[0] == pytest.approx(hirsch_limit(14.5, 100 * 10.5 / 14.5), rel=0.005)
    assert np.diff(physical_limit_mpa(cases({}, {"va_pct": 7.0})))[0] < 0


def test_the_limit_is_above_every_brazilian_and_ncat_reading(lab_data):
    for file in ("brazil/mixes.csv", "ncat/tidy.csv"):
        measured = read_paths([lab_data / file]).cases
        assert np.nanmax(measured["e_star_mpa"] / physical_limit_mpa(measured)) <= 1


def test_the_stiffest_design_stops_at_the_limit_and_says_so(too_stiff):
    found = design(brief(), too_stiff)
    share = found.table["predicted_mpa"] / physical_limit_mpa(Cases.from_table(found.table))
    assert 0.98 < share[0] <= 1 and "physically allow no more" in design_caveats(found, "SI")


def test_a_target_beyond_the_limit_is_refused_with_that_reason(too_stiff):
    with pytest.raises(NoDesignError, match="physically allow"):
        design(brief("target", e_star_mpa=28_100), too_stiff)


def test_a_losing_model_is_named_in_the_headline_the_table_and_the_report(too_stiff):
    found = design(brief(), replace(too_stiff, standing=Standing(0.31, "mean", 0.2)))
    assert found.table["standing"].tolist() == ["loses to the mean curve (RMSE 0.31 against 0.2)"]
    assert "does not beat the mean curve" in designs_text(found, "SI")
    report = of_design(found, "Design 1", Scenario().from_row(found.table, "Design 1"), 5000, "SI")
    assert "loses to the mean curve" in repr(report)
    assert "not validated" in design_caveats(replace(found, model=replace(too_stiff, standing=None)), "SI")


def test_a_design_has_one_whole_level_and_never_a_tensile_strength():
    table = simulate(24)
    number = pd.factorize(table["mix_id"])[0]
    table = table.assign(Modifier=np.where(number % 3, "Plain", "Rubber"), its_kpa=900.0 + 30 * number)
    found = design(brief(), fitted_to(table, "Modifier"))
    assert sorted(found.table.filter(like="Modifier").iloc[0]) == [0, 1]
    assert "These moduli are for Modifier" in design_caveats(found, "SI")
    with pytest.raises(InputError, match="tensile strength"):
        design(brief(), fitted_to(table, "its_kpa"))
