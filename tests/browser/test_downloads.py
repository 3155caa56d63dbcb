import pandas as pd
from playwright.sync_api import expect

from tests.browser import driving as user
from tests.reading.test_values import CASES
from tests.tables import frame


def test_the_stockpile_grid_downloads_no_formula_and_a_remembered_answer_is_shown(page, address, tmp_path):
    page.goto(address)
    user.settle(page)
    user.go_to(page, "Materials", "Stockpiles")
    lines = (CASES / "piles_formula.csv").read_text().splitlines()
    (tmp_path / "piles.csv").write_text("\n".join([lines[0] + ",Cost", *(line + ",20" for line in lines[1:])]))
    user.upload(page, "A file with a stockpile", tmp_path / "piles.csv")
    page.get_by_text("Cost (per tonne)", exact=True).click()
    user.settle(page)
    user.upload(page, "A file with a stockpile", tmp_path / "piles.csv")
    expect(page.get_by_text("Cost was read as Cost (per tonne), as you said")).to_be_visible()

    page.evaluate("delete window.showSaveFilePicker")  # so that the grid saves as a plain download
    page.get_by_test_id("stDataFrame").first.hover()
    with page.expect_download() as arriving:
        page.get_by_role("button", name="Download as CSV").first.click()
    assert pd.read_csv(arriving.value.path()).iloc[0, 0] == "\u2060=1+1"


def test_many_mixes_downloads_each_bad_rows_reason(page, address, tmp_path):
    page.goto(address)
    user.settle(page)
    user.open_tab(page, "Many mixes")
    frame({"mix_id": "A"}, {"mix_id": "B", "va_pct": 44.0}).to_csv(tmp_path / "mixes.csv", index=False)
    user.upload(page, "A workbook or CSV", tmp_path / "mixes.csv")
    results = pd.read_excel(user.download(page, "Excel", tmp_path / "results.xlsx"), engine="calamine")
    assert results["What is wrong"][1].startswith("Air voids is 44")
