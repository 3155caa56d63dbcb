"""The wheel, installed in a clean environment and used from another folder."""

import doctest
import os
import subprocess
import sys
import venv
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from engine import HOME
from tests.browser import driving as user

API_PAGE = HOME / "docs" / "command-line-and-api.md"
BIN = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd):
    result = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, encoding="utf-8", env=os.environ | {"PYTHONPATH": ""}
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        API_PAGE.read_text("utf-8").replace("mixwright.engine", "engine"), {}, "", "", 0
    )
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 5 and not result.failed


@pytest.mark.skipif(
    os.environ.get("CI") != "true", reason="It downloads every dependency afresh. Set CI=true to run it."
)
def test_the_wheel_does_the_main_job_from_any_folder(tmp_path, home, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, HOME, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()} == {"mixwright"}
    venv.create(tmp_path / "clean", with_pip=True)
    python, mixwright = (tmp_path / "clean" / BIN / name for name in ("python", "mixwright"))
    run(python, "-m", "pip", "install", "--quiet", wheel, cwd=tmp_path)

    samples = run(python, "-c", "from mixwright.engine import HOME; print(HOME / 'sample_data')", cwd=tmp_path).strip()
    campaign, plant = f"{samples}/simulated_campaign.csv", f"{samples}/illustrative_plant.toml"
    (tmp_path / "designs.csv").write_text(run(mixwright, "design", plant, cwd=tmp_path), "utf-8")
    run(mixwright, "train", campaign, "--kind", "curve", "--out", "model.json", cwd=tmp_path)
    for column, *arguments in (
        ("e_star_mpa", "screen", campaign),
        ("rmse_log", "compare", campaign),
        ("fitted_mpa", "curve", campaign),
        ("low_mpa", "predict", "designs.csv", "--model", "model.json"),
        ("passed", "check", "designs.csv", "--esals-million", "5"),
        ("pg_high_c", "grade", f"{samples}/simulated_grading.csv"),
    ):
        assert column in run(mixwright, *arguments, cwd=tmp_path).splitlines()[0].split(",")
    run(python, "-m", "doctest", API_PAGE, cwd=tmp_path)

    port = user.free_port()
    with (
        user.serving([mixwright, "--port", str(port)], port, home, tmp_path) as address,
        sync_playwright() as playwright,
    ):
        page = user.launch(playwright).new_page(viewport=user.LAPTOP)
        page.goto(f"{address}/design_workbench")
        expect(page.get_by_text("The cheapest mix costs")).to_be_visible()
        user.open_tab(page, "Batch sheet")
        assert b"Batch sheet" in user.download(page, "Report to print", tmp_path / "report.html").read_bytes()
        user.press(page, "Open in What-if")
        expect(user.metric(page, "Predicted")).to_be_visible()
