"""A login that is set up wrongly must shut everyone out, and never let everyone in."""

import subprocess
import sys

import pytest
import streamlit as st
from streamlit import config
from streamlit.runtime.secrets import Secrets
from streamlit.testing.v1 import AppTest

from engine import HOME

SECRET = "never-to-be-shown"
LOGIN = f'[auth]\nredirect_uri = "http://localhost:8501/oauth2callback"\ncookie_secret = "{SECRET}"\n'
PAGE = "import streamlit as st\nfrom widgets.shell import access\naccess.person()\nst.text('The projects')"


@pytest.fixture
def secrets(tmp_path, monkeypatch):
    """Where the secrets file is looked for, after another in the same folder."""
    options = {"secrets.files": [str(tmp_path / "general.toml"), str(tmp_path / "secrets.toml")]}
    options["server.address"] = "127.0.0.1"
    earlier = {name: config.get_option(name) for name in options}
    for name, value in options.items():
        config.set_option(name, value)
    monkeypatch.setattr(st, "secrets", Secrets())
    monkeypatch.setattr(Secrets, "_maybe_install_file_watchers", lambda self: None)
    monkeypatch.setattr(Secrets, "_maybe_set_environment_variable", lambda *_: None)
    yield tmp_path / "secrets.toml"
    for name, value in earlier.items():
        config.set_option(name, value)


def shown():
    app = AppTest.from_string(PAGE, default_timeout=30).run()
    assert not app.exception
    return " ".join([*(each.value for each in (*app.text, *app.error)), *(each.label for each in app.button)])


def is_refusal(text):
    return "shows no project" in text and "The projects" not in text and SECRET not in text


BROKEN = {
    "a missing quote": LOGIN.replace(f'{SECRET}"', SECRET).encode(),
    "a byte-order mark": LOGIN.encode("utf-8-sig"),
    "UTF-16": LOGIN.encode("utf-16"),
    "Windows-1252": f"# Café\n{LOGIN}".encode("cp1252"),
    "a misspelt header": LOGIN.replace("[auth]", "[atuh]").encode(),
    "a header in capitals": b"[Auth]\n",
    "no header": LOGIN.removeprefix("[auth]").encode(),
    "a nested header": LOGIN.replace("[auth]", "[server.auth]").encode(),
}


@pytest.mark.parametrize("content", BROKEN.values(), ids=list(BROKEN))
def test_a_broken_login_shows_no_project_and_no_secret(secrets, content, caplog):
    secrets.write_bytes(content)
    assert is_refusal(shown())
    assert str(secrets) in caplog.text and SECRET not in caplog.text


def test_a_file_that_cannot_be_opened_shows_no_project(secrets):
    secrets.mkdir()
    assert is_refusal(shown())


def test_a_file_that_notepad_named_shows_no_project(secrets):
    secrets.with_name("secrets.toml.txt").write_text(LOGIN)
    assert is_refusal(shown())


def test_a_login_added_after_other_secrets_were_loaded_is_not_ignored(secrets):
    secrets.with_name("general.toml").write_text('[connections.sheets]\nclient_id = "another app"\n')
    assert shown() == "The projects"
    secrets.write_text(LOGIN)
    assert is_refusal(shown())


def test_no_file_lets_the_local_user_in_and_a_sound_one_asks_for_a_login(secrets):
    assert shown() == "The projects"
    secrets.write_text(LOGIN)
    assert shown() == "Log in"


def test_the_server_does_not_start_with_a_file_that_it_cannot_decode(tmp_path):
    (tmp_path / "secrets.toml").write_bytes(BROKEN["UTF-16"])
    options = ["--server.headless=true", f"--secrets.files={tmp_path / 'secrets.toml'}"]
    command = [sys.executable, "-m", "streamlit", "run", "app.py", *options]
    result = subprocess.run(command, capture_output=True, text=True, cwd=HOME, timeout=60)
    assert result.returncode == 1 and "save it as UTF-8" in result.stderr
    assert "Traceback" not in result.stderr and SECRET not in result.stdout + result.stderr
