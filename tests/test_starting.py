"""run.py, which is the first thing that a new user meets."""

import subprocess
import tomllib

import pytest

import run
from engine import HOME


@pytest.fixture(autouse=True)
def empty_environment(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / "environment")
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: None)


def test_a_failed_installation_gives_pips_own_reason(monkeypatch):
    failure = subprocess.CompletedProcess([], 1, stderr="ERROR: No space left on device\n")
    monkeypatch.setattr(run.subprocess, "run", lambda *_, **__: failure)
    with pytest.raises(SystemExit, match="No space left on device"):
        run.install("requirements.txt")


def test_a_python_that_is_too_new_is_told_which_to_install(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"this is 3\.15\. Install 3\.14"):
        patch.setattr(run.sys, "version_info", (3, 15, 0))
        run.install("requirements.txt")


def test_every_place_that_names_the_pythons_agrees():
    oldest, newest = run.OLDEST_PYTHON[1], run.NEWEST_PYTHON[1]
    package = tomllib.loads((HOME / "pyproject.toml").read_text("utf-8"))["project"]
    assert package["requires-python"] == f">=3.{oldest},<3.{newest + 1}"
    assert f"Python 3.{oldest} to 3.{newest}" in (HOME / "README.md").read_text("utf-8")
    tried = " ".join(f"3.{minor}" for minor in range(newest, oldest - 1, -1))
    assert f"({tried})" in (HOME / "Start Mixwright.bat").read_text("utf-8")
