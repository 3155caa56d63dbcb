import re
import tomllib

import pytest

from docs.build import FORMATS_PAGE, formats_page
from engine import HOME
from engine.design.brief import make_brief
from engine.reading.files import read_paths


def test_the_data_formats_page_and_the_template_follow_the_glossary():
    assert FORMATS_PAGE.read_text("utf-8") == formats_page()
    assert not read_paths([HOME / "sample_data" / "template.xlsx"]).findings


def test_the_documented_brief_is_valid():
    text = re.search(r"```toml\n(.*?)```", (HOME / "docs" / "command-line-and-api.md").read_text("utf-8"), re.S)[1]
    assert make_brief(tomllib.loads(text)).stockpiles[0].name == "chips"


@pytest.mark.parametrize("page", [HOME / "README.md", HOME / "models" / "README.md", *(HOME / "docs").glob("*.md")])
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
