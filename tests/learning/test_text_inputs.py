"""Text columns as inputs. All data here are simulated, with the effects planted below."""

import numpy as np
import pandas as pd
import pytest

from engine import api
from engine.asphalt.levels import indicator
from engine.asphalt.mix import Cases
from engine.errors import InputError
from engine.learning.files.model_file import dump_model, load_model
from engine.learning.training.settings import Settings, choose_inputs
from engine.learning.training.trainer import train
from engine.learning.training.training_set import prepare
from engine.what_if.other_properties import as_set, cases_of, effects, level_effects, middle_of, search_inputs
from sample_data.simulate import simulate
from tests.tables import read

PLANTED = {"Plain": 0.0, "Polymer": 0.1, "Rubber": -0.2}  # in log10
INDICATORS = tuple(indicator("Modifier", level) for level in PLANTED)


@pytest.fixture(scope="module")
def table():
    rng = np.random.default_rng(0)
    modifier = np.resize(list(PLANTED), 45)
    voids = rng.uniform(1, 5, 45)
    log_strength = 1 + 0.05 * voids + [PLANTED[each] for each in modifier] + rng.normal(0, 0.005, 45)
    return pd.DataFrame({"va_pct": voids, "Modifier": modifier, "Toughness": 10**log_strength})


@pytest.fixture(scope="module")
def models(table):
    return train(read(table), Settings("Toughness", inputs=("va_pct", "Modifier"), folds=3, restarts=1)).models


def test_an_indicator_is_one_zero_or_unknown_and_follows_its_rows():
    cases = Cases.from_table(pd.DataFrame({"Modifier": ["Rubber", "rubber ", "Plain", None], "va_pct": 4.0}))
    name = indicator("Modifier", "Rubber")
    np.testing.assert_equal(cases[name], [1, 1, 0, np.nan])
    moved = cases.take(np.array([2, 0])).at(np.array([4.0, 20]), np.array([1.0, 1])).recompacted(np.full(4, 7.0))
    assert moved[name].tolist() == [0, 0, 1, 1]
    assert np.isnan(cases[indicator("Absent", "Rubber")]).all()


def test_a_level_is_found_in_a_column_that_was_read_as_numbers():
    assert Cases.from_table(pd.DataFrame({"Plant": [1.0, 2.0]}))[indicator("Plant", "2")].tolist() == [0, 1]


@pytest.mark.parametrize("kind", ["linear", "nlr", "pcr", "pcr-product", "ann", "pcnn"])
def test_every_kind_learns_the_planted_levels_and_keeps_them_in_its_file(models, kind):
    model = load_model(dump_model(models[kind]))
    assert model.predictor.inputs.names == ("va_pct", *INDICATORS)
    found = api.predict(pd.DataFrame({"va_pct": 3.0, "Modifier": list(PLANTED)}), model)
    assert np.log10(found["predicted"]).tolist() == pytest.approx([1.15, 1.25, 0.95], abs=0.03)
    assert set(found["region"]) == {"inside"}


def test_an_unseen_level_is_outside_and_is_named(models):
    model = models["linear"]
    cases = read(pd.DataFrame({"va_pct": 3.0, "Modifier": ["Plain", "Sulphur", None]})).cases
    assert model.region.grade(model.predict(cases).distance)[:2].tolist() == ["inside", "outside"]
    assert np.isnan(model.predict(cases).value[2])
    (finding,) = model.region.unseen_levels(cases)
    assert "“Sulphur”" in finding.message and finding.rows.tolist() == [1]


def test_a_level_of_one_mix_does_not_stretch_the_region(table):
    rare = table.assign(Modifier=[*(f"Rare {number}" for number in range(6)), *table["Modifier"][6:]])
    model = api.train(rare, "linear", target="Toughness", inputs=("va_pct", "Modifier"))
    assert model.region.near_scale < 2


def test_a_column_of_remarks_is_refused_with_the_reason(table):
    remarks = read(table.assign(Remark=[f"note {row}" for row in range(45)]))
    with pytest.raises(InputError, match="2 to 20 levels"):
        prepare(remarks, Settings("Toughness", inputs=("va_pct", "Remark")))


def test_text_and_tensile_strength_are_offered_for_the_modulus_but_are_not_usual():
    mixes = simulate(9)
    number = pd.factorize(mixes["mix_id"])[0]
    dataset = read(mixes.assign(Modifier=np.array(list(PLANTED))[number % 3], its_kpa=900.0 + 50 * number))
    offered, usual, _ = choose_inputs(dataset, Settings())
    assert {"Modifier", "its_kpa"} <= set(offered) - set(usual.columns)
    training = prepare(dataset, Settings(inputs=(*usual.names, "Modifier", "its_kpa")))
    assert training.recipe_inputs[-4:] == training.inputs.names[-4:] == (*INDICATORS, "its_kpa")


def test_the_profiler_starts_on_one_whole_level_and_gives_each_ones_effect(models):
    model = models["linear"]
    values = as_set(model, {indicator("Modifier", "Sulphur"): 1.0, INDICATORS[0]: 0.0, "va_pct": 3.0})
    assert sorted(values[name] for name in INDICATORS) == [0, 0, 1]
    assert [trace.name for trace in effects(model, values)] == ["va_pct"]
    found = level_effects(model, values, "Modifier")
    assert np.log10(found["predicted"]).tolist() == pytest.approx([1.15, 1.25, 0.95], abs=0.01)


def test_the_search_proposes_whole_levels_and_half_a_level_is_outside(models):
    model = models["linear"]
    middle = middle_of(model)
    assert search_inputs(model, middle, "maximum")["Modifier"].tolist() == ["Polymer"]
    assert search_inputs(model, middle, "minimum")["Modifier"].tolist() == ["Rubber"]
    hits = search_inputs(model, middle, "target", 10**1.2)
    again = api.predict(hits[["va_pct", "Modifier"]], model)
    assert again["predicted"].to_numpy() == pytest.approx(10**1.2, rel=0.002) and set(again["region"]) == {"inside"}
    half = cases_of(model, middle | dict(zip(INDICATORS, (0.5, 0.5, 0.0), strict=True)))
    assert model.region.grade(model.region.distance(half)).tolist() == ["outside"]
