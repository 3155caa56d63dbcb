import io

import pandas as pd
import pytest

from engine import HOME, api
from engine.__main__ import main

MEDIUM = HOME / "sample_data" / "sections" / "medium.toml"
RECIPES = "mix_id,va_pct,vbe_pct,binder_grade\nUsual,7,10.5,PG 64-22\nHard,7,10.5,PG 76-22\n"


@pytest.fixture
def run(capsys, tmp_path):
    def run(section=MEDIUM, mixes=None):
        arguments = ["pavement", str(section)]
        if mixes:
            (tmp_path / "mixes.csv").write_text(mixes)
            arguments += ["--mixes", str(tmp_path / "mixes.csv")]
        code = main(arguments)
        out, said = capsys.readouterr()
        return pd.read_csv(io.StringIO(out)) if code == 0 else None, said

    return run


def moduli(name, factor, temperatures=(4, 21, 38)):
    """Simulated readings: the usual recipe's predictions, times a factor."""
    loads = pd.MultiIndex.from_product([temperatures, [0.1, 1, 10, 25]], names=["temperature_c", "frequency_hz"])
    table = loads.to_frame(index=False).assign(mix_id=name, va_pct=7.0, vbe_pct=10.5, binder_grade="PG 64-22")
    return table.assign(e_star_mpa=factor * api.predict(table)["predicted_mpa"], simulated="true")


def test_a_section_of_fixed_moduli_gives_one_row(run, tmp_path):
    (tmp_path / "fixed.toml").write_text(MEDIUM.read_text().replace("asphalt = true", "modulus_mpa = 5000"))
    table, said = run(tmp_path / "fixed.toml")
    assert table.to_numpy().tolist() == [pytest.approx([148.1, 374.9], rel=2e-3)]  # as in test_published_values
    assert "tension is taken under Asphalt" in said


def test_recipes_have_the_moduli_that_predict_gives(run):
    table, said = run(mixes=RECIPES)
    assert table["mix_id"].tolist() == ["Usual"] * 12 + ["Hard"] * 12
    table = table.drop_duplicates(["mix_id", "temperature_c"])
    recipes = table[["mix_id", "temperature_c", "frequency_hz"]].merge(pd.read_csv(io.StringIO(RECIPES)))
    assert table["e_star_mpa"].to_numpy() == pytest.approx(api.predict(recipes)["predicted_mpa"].to_numpy())
    assert table.loc[0, ["fatigue_ratio", "rutting_ratio", "equivalent_mm"]].tolist() == [1, 1, 150]
    assert table.loc[12, "equivalent_mm"] < 150
    assert said.count("cannot stand in for a cracking test") == 1


def test_design_voids_are_queried_until_in_place_voids_are_given(run):
    assert "look like design voids" in run(mixes=RECIPES.replace(",7,", ",4,"))[1]
    table, said = run(
        mixes="mix_id,va_pct,vbe_pct,binder_grade,in_place_va_pct\nA,4,11,PG 64-22,7\nB,4,11,PG 64-22,9\n"
    )
    assert "design voids" not in said
    assert table.loc[12, "in_place_va_pct"] == 9
    assert table.loc[12, "fatigue_ratio"] < 0.5


def test_moduli_alone_are_taken_as_tested(run):
    tests = pd.concat([moduli("A", 1), moduli("B", 0.8)]).drop(columns=["va_pct", "vbe_pct", "binder_grade"])
    table, said = run(mixes=tests.to_csv(index=False))
    assert table.loc[18, "e_star_mpa"] / table.loc[6, "e_star_mpa"] == pytest.approx(0.8, rel=0.01)
    assert "stiffness alone" in said
    assert table["simulated"].all()


def test_a_full_test_stays_a_test_and_is_moved_to_its_in_place_voids(run):
    tests = pd.concat([moduli("A", 1).assign(in_place_va_pct=7), moduli("B", 1.001).assign(in_place_va_pct=9)])
    table, said = run(mixes=tests.to_csv(index=False))
    assert said.count("is taken as tested") == 2
    assert "B was tested at 7.0% air voids" in said
    assert table.loc[12, "in_place_va_pct"] == 9
    assert 0.8 < table.loc[18, "e_star_mpa"] / table.loc[6, "e_star_mpa"] < 0.95


def test_a_recipe_with_one_sweep_is_anchored(run):
    table, said = run(mixes=pd.concat([moduli("A", 1, [21]), moduli("B", 0.7, [21])]).to_csv(index=False))
    assert "B is predicted, and anchored" in said
    assert 0.6 < table.loc[15, "e_star_mpa"] / table.loc[3, "e_star_mpa"] < 0.8


def test_what_is_missing_is_named(run):
    assert "Asphalt has no modulus" in run()[1]
    table, said = run(mixes=RECIPES + "Bare,7,10.5,\n")
    assert "Bare is left out" in said
    assert len(table) == 24
    table, said = run(mixes=RECIPES.replace("PG 64-22", ""))
    assert table is None
    assert "Usual is the first mix, and so the baseline" in said
