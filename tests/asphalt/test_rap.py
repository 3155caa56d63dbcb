"""RAP in a binder: the blend itself, and that every way in gives the same one."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import HOME, api
from engine.__main__ import main
from engine.asphalt.binders import rheology
from engine.asphalt.binders.binder import NamedBinder
from engine.asphalt.binders.grades import GRADE_NAMES
from engine.asphalt.binders.measured import in_new_mix
from engine.asphalt.binders.recycling import Rap, Virgins
from engine.asphalt.mix import Cases
from engine.asphalt.specifications.specification import m323
from engine.design.brief import load_brief
from engine.design.search.goals import design
from engine.output.spreadsheets import csv_bytes
from engine.project import Project
from engine.project.commands.handing_over import design_as_mix
from engine.what_if.many_mixes import screen_mixes
from engine.what_if.profiler import ready_for
from engine.what_if.scenario import BLENDED_RAP, Scenario
from sample_data.simulate import simulate
from tests.tables import frame, messages, read

TEMPERATURES, FREQUENCIES = np.meshgrid(np.linspace(-30, 70, 11), np.geomspace(1e-4, 1e3, 8))
SWEPT = st.tuples(st.floats(-0.5, 2.5), st.floats(-2, -1.7), st.floats(2, 8), st.floats(2.6, 3), st.floats(3.4, 4.3))
BINDERS = st.sampled_from(GRADE_NAMES).map(NamedBinder.of_grade) | SWEPT.map(
    lambda curve: in_new_mix("Swept", "DSR readings", np.array(curve), 1.0, 0.0)
)


def log_moduli(binder):
    """As (frequencies, temperatures, rows)."""
    return np.log10(binder.shear(TEMPERATURES[..., None], FREQUENCIES[..., None])[0])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(BINDERS, st.floats(12, 30), st.floats(-22, -4), st.floats(1, 99))
def test_a_harder_rap_stiffens_any_binder_continuously_and_leaves_a_monotone_curve(binder, harder_c, low_c, share):
    virgins = Virgins([binder])
    shares = np.array([0, 1e-3, share, share + 1e-3, 100])
    rap_c = np.array([[max(binder.temperatures[0], 70) + harder_c], [low_c]])
    blend, _ = virgins.blended(np.zeros(5, int), rap_c, shares)
    moduli = log_moduli(blend)
    steps = np.diff(moduli)
    assert moduli[..., :1] == pytest.approx(log_moduli(virgins.alone), abs=1e-9)
    assert (steps > -1e-12).all() and (steps[:, 1:] > 0).all() and (steps[..., [0, 2]] < 1e-4).all()
    assert (np.diff(moduli, axis=0) > 0).all() and (np.diff(moduli, axis=1) < 0).all()
    assert (np.diff(blend.log_viscosity(60.0)) > 0).all() and (np.diff(blend.uncertainty()) > 0).all()


def test_a_blend_is_at_its_high_grade_as_the_virgin_binder_is_at_its_own():
    """A quarter of the way from PG 58-28 to PG 82-4 is PG 64-22."""
    virgins = Virgins([NamedBinder.of_grade("PG 58-28")])
    blend, _ = virgins.blended(np.zeros(1, int), np.array([[82], [-4]]), np.array([25.0]))
    assert np.ravel(blend.shear(64.0, rheology.DSR_HZ)) == pytest.approx(
        np.ravel(virgins.alone.shear(58.0, rheology.DSR_HZ))
    )
    assert log_moduli(blend.before_rap()) == pytest.approx(log_moduli(virgins.alone))


@pytest.fixture(scope="module")
def has_learned_rap():
    table = simulate(24)
    table["rap_pct"] = np.random.default_rng(0).uniform(0, 45, 24).round().repeat(len(table) // 24)
    table["e_star_mpa"] *= 10 ** (0.006 * table["rap_pct"] - 0.12)
    model = api.train(read(table), "curve")
    assert "rap_pct" in model.predictor.inputs.names
    return model


@pytest.mark.parametrize("kind", ["reference", "has_learned_rap"])
def test_the_workbench_what_if_many_mixes_and_the_command_line_agree(kind, request, tmp_path, capsys):
    model = request.getfixturevalue(kind)
    brief = load_brief((HOME / "sample_data" / "illustrative_plant.toml").read_bytes())
    piles = tuple(pile.model_copy(update={"min_pct": 10}) if pile.pb_pct else pile for pile in brief.stockpiles)
    target = brief.targets[0].model_copy(update={"e_star_mpa": None, "min_mpa": 100, "max_mpa": None, "va_pct": None})
    found = design(brief.model_copy(update={"stockpiles": piles, "targets": (target,), "designs": 1}), model)
    in_workbench = found.table["predicted_mpa"].iloc[0]
    mix = design_as_mix(Project(), found, "Design 1")
    assert mix.values[BLENDED_RAP] >= 10
    assert model.predict(mix.case).value[0] == pytest.approx(in_workbench, rel=1e-4)

    rap = {"rap_pb_pct": mix.rap.pb_pct, "rap_grade": f"PG {mix.rap.high_c:g}{mix.rap.low_c:g}"}
    typed = pd.DataFrame([mix.values | rap | {"binder_grade": mix.asphalt.name}]).drop(columns=BLENDED_RAP)
    load = (mix.values["temperature_c"], mix.values["frequency_hz"])
    for table in (typed, found.table.head(1)):
        many = screen_mixes(model, read(table), m323(), 5, load).table
        assert many["predicted_mpa"].iloc[0] == pytest.approx(in_workbench, rel=1e-4)
        assert log_moduli(read(table).cases.mix.binder) == pytest.approx(log_moduli(mix.case.mix.binder), abs=1e-4)

    api.save_model(model, tmp_path / "model.json")
    (tmp_path / "mixes.csv").write_bytes(csv_bytes(typed))
    main(["predict", str(tmp_path / "mixes.csv"), "--model", str(tmp_path / "model.json")])
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert printed["predicted_mpa"].iloc[0] == pytest.approx(in_workbench, rel=1e-4)


@pytest.mark.parametrize("binder", [{}, {"binder_grade": None, "binder_a": 10.7, "binder_vts": -3.57}])
def test_a_row_with_rap_is_blended_once_however_often_it_goes_through_what_if(binder):
    table = read(frame({"rap_pct": 25.0, **binder}).dropna(axis=1)).table
    expected = log_moduli(Cases.from_table(table).mix.binder)
    assert (expected - log_moduli(Cases.from_table(table.assign(rap_pct=0.0)).mix.binder)).mean() > 0.1
    mix = replace(Scenario(), rap=Rap(4, 100, -10))
    for _ in range(3):
        mix = mix.from_row(table, "Again")
        table = read(mix.as_row()).table
        assert log_moduli(mix.case.mix.binder) == pytest.approx(expected, abs=1e-5)
        assert log_moduli(Cases.from_table(table).mix.binder) == pytest.approx(expected, abs=1e-5)


def test_what_if_has_one_rap_content_whichever_model_is_shown_it(has_learned_rap):
    plain = Scenario().changed(**{BLENDED_RAP: 20.0})
    readied = ready_for(has_learned_rap, plain)
    assert readied.values["rap_pct"] == 20 and readied.case["log_viscosity_60"] == plain.case["log_viscosity_60"]
    assert readied.edited(BLENDED_RAP, 0.0, []).values["rap_pct"] == 0


@pytest.mark.parametrize("says_so", [{"blended_grade": "PG 64-22"}, {"aging": "Recovered"}])
def test_a_binder_that_holds_its_rap_already_is_left_alone(says_so):
    with_rap, without = read(frame({"rap_pct": 30.0, **says_so}, {"rap_pct": 0.0})).cases["log_viscosity_60"]
    assert with_rap == without


def test_a_raps_grade_that_cannot_be_read_is_an_error():
    assert (
        "hard is not a performance grade" in messages(read(frame({"rap_pct": 20.0, "rap_grade": "hard"})), "error")[0]
    )
