import io
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from engine import HOME, api
from engine.__main__ import main
from engine.design.brief import EXAMPLE_PLANT
from engine.reading.samples import PAPER_TABLE_1, SIMULATED_GRADING, SIMULATED_TESTS
from sample_data.simulate import simulate
from tests.tables import frame, with_a_dropped_digit

BRIEF = "nmas_mm = 12.5\nesals_million = 5\n[[targets]]\ntemperature_c = 21.1\nfrequency_hz = 10\ne_star_mpa = {}\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simulate(6).to_csv("lab.csv", index=False)
    frame().to_csv("mix.csv", index=False)

    def run(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        out, run.said = capsys.readouterr()
        (tmp_path / "out.csv").write_text(out, "utf-8")
        return pd.read_csv(io.StringIO(out)) if out else None

    return run


def test_screen_prints_the_table_and_says_the_findings(run):
    assert run("screen", PAPER_TABLE_1)["passing_12.5"].iloc[0] == 93.9
    assert "binder by mass" in run.said


@pytest.mark.parametrize("kind", [[], ["--kind", "curve"], ["--kind", "PCNN"], ["--kind", "pcr"]])
def test_a_trained_model_predicts(run, kind):
    assert run("train", "lab.csv", "--out", "model.json", *kind) is None
    table = run("predict", "lab.csv", "--model", "model.json")
    assert (table["predicted_mpa"] / table["e_star_mpa"]).between(0.4, 2.5).all() and table["simulated"].all()


def test_compare_ranks_the_models(run):
    table = run("compare", "lab.csv")
    assert list(table)[:4] == ["model", "rmse_log", "mape_pct", "coverage_pct"]
    assert table["rmse_log"].is_monotonic_increasing and {"curve", "pcnn", "mean"} < set(table["model"])


def test_another_target_gets_plain_column_names(run):
    run("train", "lab.csv", "--out", "model.json", "--target", "phase_deg", "--kind", "pcr")
    assert {"predicted", "low", "high", "region"} < set(run("predict", "lab.csv", "--model", "model.json"))


def test_predict_with_an_equation_and_with_a_measurement(run):
    """6,041.8 MPa is arithmetic on Witczak 1-37A."""
    assert run("predict", "mix.csv", "--model", "witczak-1-37a")["predicted_mpa"][0] == pytest.approx(6041.8, abs=0.1)
    frame({"e_star_mpa": 7000})[["temperature_c", "frequency_hz", "e_star_mpa"]].to_csv("test.csv", index=False)
    assert run("predict", "mix.csv", "--measured", "test.csv")["predicted_mpa"][0] == pytest.approx(7000, rel=0.03)


def test_check_and_predict_confirm_a_design(run, tmp_path):
    (tmp_path / "brief.toml").write_text(BRIEF.format(9000))
    assert len(run("design", "brief.toml")) == 5
    (tmp_path / "out.csv").rename(tmp_path / "designs.csv")
    checks = run("check", "designs.csv", "--esals-million", 5)
    assert checks["passed"].dropna().all() and checks.query("rule == 'passing_2.36'")["passed"].tolist() == [True] * 5
    assert set(checks.query("rule == 'vma_pct'")["verdict"]) == {"not judged"}  # it was assumed
    assert run("predict", "designs.csv")["predicted_mpa"].tolist() == pytest.approx([9000] * 5, rel=1e-3)


def test_no_design_exits_1_with_the_reason(run, tmp_path):
    (tmp_path / "brief.toml").write_text(BRIEF.format(40000))
    assert run("design", "brief.toml", code=1) is None and "reachable range" in run.said


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("screen absent.csv", "absent.csv cannot be read"), ("predict mix.csv --model lab.csv", "not valid JSON"),
        ("predict mix.csv --model witczak", "neither a model file"), ("design lab.csv", "not TOML"),
        ("train lab.csv --out lab.csv", "is the data file"), ("train mix.csv --out m.json", "no |E*| column"),
        ("compare lab.csv --target binder_grade", "holds text"), ("train lab.csv --out m.json --kind x", "no kind x"),
    ],
)  # fmt: skip
def test_refused_input_exits_2_with_a_message(run, arguments, said):
    assert run(*arguments.split(), code=2) is None and said in run.said


def test_it_runs_as_a_module():
    result = subprocess.run([sys.executable, "-m", "engine", "screen", PAPER_TABLE_1], capture_output=True, cwd=HOME)
    assert result.returncode == 0 and result.stdout.startswith(b"mix_id,")


def test_check_and_predict_confirm_a_blend(run, tmp_path):
    designs = run("design", EXAMPLE_PLANT)
    (tmp_path / "out.csv").rename(tmp_path / "designs.csv")
    assert (designs.filter(like="share_").sum(axis=1) == 100).all() and designs["cost_per_tonne"].notna().all()
    checks = run("check", "designs.csv", "--esals-million", 5)
    assert checks["passed"].dropna().all() and checks.query("rule == 'faa_pct'")["passed"].tolist() == [True] * 5
    assert "Bailey" in run.said
    assert run("predict", "designs.csv")["predicted_mpa"].tolist() == pytest.approx(designs["predicted_mpa"].tolist())


@pytest.mark.parametrize("files", [SIMULATED_TESTS, SIMULATED_TESTS / "*.csv"])
def test_curve_takes_a_folder_or_a_pattern_and_fits_mixes_and_binders(run, files):
    table = run("curve", files)
    ratios = pd.concat([table["fitted_mpa"] / table["e_star_mpa"], table["fitted_kpa"] / table["g_star_kpa"]]).dropna()
    assert len(ratios) == len(table) and ratios.between(0.8, 1.25).all()


def test_grade_gives_the_nominal_grade(run):
    assert run("grade", SIMULATED_GRADING)["pg_high_c"].tolist() == [64] * 3


@pytest.mark.parametrize("data", ["data", "data/*.csv", "data/l?b.*", "data/../data/lab.csv"])
@pytest.mark.parametrize("out", ["data/lab.csv", "./data/../data/lab.csv", "{here}/data/lab.csv", "linked.json"])
def test_train_never_saves_over_its_data(run, tmp_path, data, out):
    (tmp_path / "data").mkdir()
    lab = (tmp_path / "lab.csv").rename(tmp_path / "data" / "lab.csv")
    (tmp_path / "linked.json").hardlink_to(lab)
    content = lab.read_bytes()
    run("train", data, "--out", out.format(here=tmp_path), code=2)
    assert "is the data file" in run.said and lab.read_bytes() == content


@pytest.mark.parametrize("out", ["mix.csv", "."])
def test_a_model_replaces_nothing_but_a_model(run, reference, out):
    content = Path("mix.csv").read_bytes()
    run("train", "lab.csv", "--out", out, code=2)
    assert "is not a model file" in run.said
    with pytest.raises(api.InputError, match="is not a model file"):
        api.save_model(reference, out)
    assert Path("mix.csv").read_bytes() == content


def test_saving_replaces_an_earlier_model_and_touches_no_other_file(tmp_path, reference):
    (tmp_path / "model.json.part").write_text("Readings")
    api.save_model(api.open_model("hirsch"), tmp_path / "model.json")
    api.save_model(reference, tmp_path / "model.json")
    assert api.open_model(tmp_path / "model.json").kind == reference.kind
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model.json", "model.json.part"]
    assert (tmp_path / "model.json.part").read_text() == "Readings"


def test_training_names_a_reading_that_it_set_aside(run):
    table, row = with_a_dropped_digit()
    table.to_csv("lab.csv", index=False)
    run("train", "lab.csv", "--out", "model.json", "--kind", "curve")
    assert f"warning: {row['mix_id']}: the reading of 700 MPa" in run.said


def test_designs_can_be_anchored_on_a_tensile_strength_alone(run, tmp_path):
    frame({"its_kpa": 1100}).drop(columns=["temperature_c", "frequency_hz"]).to_csv("strength.csv", index=False)
    (tmp_path / "brief.toml").write_text('goal = "stiffest"\ndesigns = 1\n' + BRIEF.format(9000))
    plain = run("design", "brief.toml").iloc[0]
    anchored = run("design", "brief.toml", "--measured", "strength.csv").iloc[0]
    assert "Anchored on tensile strength" in run.said and "one laboratory" in run.said
    assert anchored["high_mpa"] / anchored["low_mpa"] < plain["high_mpa"] / plain["low_mpa"]
