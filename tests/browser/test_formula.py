import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine.design.search.goals import design
from engine.output.formula import page as formula_page
from engine.output.formula.sheet import sheet_of
from engine.project import reporting, submitting
from engine.project.commands import briefing
from tests.browser.driving import download, open_tab, settle, toggle, type_in
from tests.project.submitted import crowded

OVERHANG = "Math.max(...[...document.querySelectorAll('td, th')].map(cell => cell.getBoundingClientRect().right))"


def opened(page, content, path):
    path.write_bytes(content)
    page.goto(path.as_uri())
    assert page.evaluate(f"{OVERHANG} - document.body.getBoundingClientRect().right") < 1


@pytest.mark.parametrize(("system", "paper"), [("SI", "A4"), ("US", "Letter")])
def test_a_formula_of_sixteen_stockpiles_prints_on_one_sheet(page, tmp_path, system, paper):
    opened(page, formula_page.page(sheet_of(submitting.formula_of(crowded()), system)), tmp_path / "formula.html")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_no_table_of_sixteen_stockpiles_runs_off_the_paper(page, tmp_path):
    work = briefing.rebrief(crowded(), designs=1)
    opened(page, submitting.proportions_of(work).html("Ours"), tmp_path / "feeds.html")
    found = design(work.brief, work.model())
    report = reporting.of_design(replace(work, designs=found), found, found, "Design 1")
    opened(page, report.html("Ours"), tmp_path / "design.html")
    assert "cost" not in report.lead


def test_the_step_opens_on_the_example_and_prints_what_is_typed(page, address, tmp_path):
    page.goto(f"{address}/laboratory_design")
    settle(page)
    open_tab(page, "Job-mix formula")
    expect(page.get_by_text("EXAMPLE, not for submission")).to_be_visible()
    toggle(page, "Producer, plant and project")
    type_in(page, "Producer", "Ridge <i>Paving</i>")
    expect(page.locator(".formula")).to_contain_text("Ridge <i>Paving</i>")
    assert b"Ridge &lt;i&gt;Paving" in download(page, "Formula to print", tmp_path / "formula.html").read_bytes()
