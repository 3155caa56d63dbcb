"""The worksheet and the map as pages, on the plant of plant.csv."""

import pytest

from engine.design.plant import HandBlend
from engine.project.commands import briefing, stockpiles, worksheet
from engine.project.grids.grid import Edits, edit
from engine.project.grids.stockpiles import STOCKPILES
from tests.design.test_design_map import SHARES
from tests.project.test_stockpile_entry import PLANT
from tests.tables import read


def shares_of(work):
    return {name: share for name, share in worksheet.by_names(work, work.hand_blend).shares.items() if share}


@pytest.fixture
def sheet(dashboard):
    dashboard.do(stockpiles.take_in, read(PLANT.read_text()))
    dashboard.do(briefing.rebrief, nmas_mm=12.5, esals_million=5, goal="cheapest", targets=[])
    dashboard.do(
        lambda work: worksheet.put_blend(work, worksheet.by_ids(work.brief, HandBlend(SHARES, 5.2, "PG 64-22")))
    )
    return dashboard.open("design_workbench").tab("workbench", "Blend by hand")


def test_the_sheet_gives_the_blend_and_its_verdicts(sheet):
    # 2.36 mm: (34 x 3 + 10 x 8 + 30 x 74 + 10 x 92 + 1 x 100 + 15 x 52) / 100 = 42.02
    assert "<td>52</td><td>42</td><td>28 to 58</td><td>✓ Passed</td>" in sheet.text
    # Angularity, weighted by what passes 2.36 mm: (2220 x 46 + 920 x 39 + 780 x 43) / 3920 = 43.8
    assert "<td>44</td><td>≥ 45 †</td><td>✗ Failed</td>" in sheet.text


def test_shares_are_scaled_around_a_locked_one(sheet):
    sheet.set("checkbox", "Lock RAP", True).set("text_input", "Share of No. 78", "44,5")
    assert "add up to 110.5%" in sheet.text
    shares = shares_of(sheet.press("Scale to 100%").project)
    assert (shares["RAP"], shares["No. 78"], sum(shares.values())) == (15, 39.6, pytest.approx(100))  # 44.5 x 85 / 95.5


def test_the_optimiser_finishes_around_the_locked_shares(sheet):
    sheet.set("text_input", "Share of RAP", "12.3").set("checkbox", "Lock RAP", True).press("Finish the blend")
    shares = shares_of(sheet.project)
    assert (shares["RAP"], sum(shares.values())) == (12.3, pytest.approx(100))
    assert "✗ Failed" not in sheet.text and "Outside the brief" not in sheet.text


def test_a_kept_blend_is_compared_and_a_blend_goes_to_what_if(sheet):
    sheet.do(lambda work: worksheet.keep_blend(work, work.hand_blend, "Sandy")).set("text_input", "Binder (%)", "5,6")
    sheet.set("multiselect", "Compare with", [sheet.project.item_named("blend", "Sandy").id])
    assert sheet.app.dataframe[0].value.loc["Binder content (%)"].to_dict() == {
        "Worksheet blend": "5.6",
        "Sandy": "5.2",
    }
    modulus = worksheet.candidate(sheet.project, sheet.project.hand_blend).moduli[0].value
    model, scenario = sheet.press("Open in What-if").project.what_if()
    assert model.predict(scenario.case).value == pytest.approx(modulus, rel=2e-3)


def test_the_sheet_and_the_map_outlive_a_rename_a_removal_and_no_shares(sheet):
    *_, sand, _, rap = sheet.project.stockpiles
    sheet.tab("workbench", "Map").set("selectbox", "Around", "Worksheet blend").set(
        "selectbox", "Up", f"share_{rap.id}"
    )
    sheet.do(edit, STOCKPILES, "SI", Edits({rap.id: {"name": "<b>Millings"}}, (sand.id,))).in_units("US").run()
    assert sheet.charts[0].layout.yaxis.title.text == "Share of &lt;b&gt;Millings (%)"
    assert (
        "add up to 90%" in sheet.tab("workbench", "Blend by hand").text
        and "<b>Millings" not in sheet.text.split("</thead>")[0]
    )
    sheet.do(worksheet.put_blend, HandBlend({rap.id: 0.0}, 5.0, "PG 64-22")).run()
    assert "Give some stockpile a share" in sheet.text


def test_the_stockpiles_page_adds_a_sieve(dashboard):
    dashboard.do(stockpiles.take_in, read(PLANT.read_text())).open("stockpiles").set(
        "selectbox", "Add a sieve", "45 mm"
    )
    assert "blended from 8 stockpiles, 1 of them RAP" in dashboard.text and len(dashboard.charts[0].data) == 8
    assert STOCKPILES.openings(dashboard.project)[:2] == [45, 37.5]
