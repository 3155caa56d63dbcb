import re
import tomllib

import pytest

from docs.build import FORMATS_PAGE, formats_page
from engine import HOME
from engine.design.brief import make_brief
from engine.reading.files import read_paths

PAGES = [HOME / "README.md", HOME / "models" / "README.md", *sorted((HOME / "docs").glob("*.md"))]
OWN_FOLDERS = (
    ".ci",
    ".streamlit",
    "benchmarks",
    "docs",
    "engine",
    "models",
    "pages",
    "sample_data",
    "tests",
    "widgets",
)
MADE_BY_THE_USER = {".streamlit/secrets.toml"}


def test_the_data_formats_page_and_the_template_follow_the_glossary():
    assert FORMATS_PAGE.read_text("utf-8") == formats_page()
    assert not read_paths([HOME / "sample_data" / "template.xlsx"]).findings


def test_the_documented_brief_is_valid():
    text = re.search(r"```toml\n(.*?)```", (HOME / "docs" / "command-line-and-api.md").read_text("utf-8"), re.S)[1]
    assert make_brief(tomllib.loads(text)).stockpiles[0].name == "chips"


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def own_paths_in(text):
    """The docs also name users' files and other repositories', so a path is ours by its folder or by being source."""
    words = re.findall(r"`([\w./-]+)`", text)
    folders = tuple(f"{folder}/" for folder in OWN_FOLDERS)
    return [word for word in words if word.startswith(folders) or word.endswith((".py", ".js", ".md"))]


def test_own_paths_are_told_from_other_words():
    text = "`engine/gone/`, `gone.py` and `models/gone.json`, but not `50/70`, `brief.toml` or `data/Ex_data.xlsx`"
    assert own_paths_in(text) == ["engine/gone/", "gone.py", "models/gone.json"]


@pytest.mark.parametrize("page", PAGES)
def test_every_path_in_backticks_exists(page):
    paths = set(own_paths_in(page.read_text("utf-8"))) - MADE_BY_THE_USER
    assert {path for path in paths if not (HOME / path).exists() and not (page.parent / path).exists()} == set()
