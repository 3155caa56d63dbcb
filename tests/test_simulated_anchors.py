"""Whatever is anchored on simulated readings is marked as simulated."""

import io
from dataclasses import replace

import pandas as pd
import pytest

from engine import api
from engine.__main__ import main
from engine.learning.anchoring import anchor
from tests.tables import cases, frame
from tests.test_command_line import BRIEF

READING = {"mix_id": "A", "e_star_mpa": 7000.0}


@pytest.mark.parametrize(
    ("model", "readings", "expected"), [(False, False, False), (False, True, True), (True, False, True)]
)
def test_an_anchored_model_is_simulated_if_it_or_its_readings_are(reference, model, readings, expected):
    assert anchor(replace(reference, simulated=model), cases(READING), readings).simulated is expected


def test_only_the_mixes_anchored_on_simulated_readings_are_marked():
    mixes = frame({"mix_id": "A"}, {"mix_id": "B"})
    marks = api.predict(mixes, measured=frame(READING | {"simulated": True}))["simulated"]
    assert marks.fillna("").tolist() == ["true", ""]
    assert "simulated" not in api.predict(mixes, measured=frame(READING))


@pytest.mark.parametrize("arguments", [["predict", "test.csv"], ["design", "brief.toml"]])
def test_the_command_line_marks_results_anchored_on_simulated_readings(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    frame(READING).to_csv("test.csv", index=False)
    frame(READING | {"simulated": "true"}).to_csv("simulated.csv", index=False)
    (tmp_path / "brief.toml").write_text(BRIEF.format(8000))
    assert main([*arguments, "--measured", "simulated.csv"]) == 0
    assert set(pd.read_csv(io.StringIO(capsys.readouterr().out))["simulated"]) == {True}
