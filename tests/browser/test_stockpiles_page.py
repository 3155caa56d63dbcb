from playwright.sync_api import expect

from tests.browser.driving import choose, open_tab, paste_cells, saved, settle
from tests.project.test_stockpile_entry import CELLS, sieves_down


def test_a_sheet_with_sieves_down_and_decimal_commas_is_pasted_on_the_grid(page, address, server):
    page.goto(f"{address}/stockpiles")
    expect(page.get_by_text("An illustrative plant")).to_be_visible()
    settle(page)
    paste_cells(page, 0, 0, sieves_down(CELLS).replace(".", ",").replace("No,", "No."))
    expect(page.get_by_text("An illustrative plant")).to_have_count(0)
    settle(page)
    paste_cells(page, 1, 6, "12,5\t3,5\r\n36\t8,5\r\n")
    choose(page, "Add a sieve", "13.2 mm")
    assert saved(page, server[1]).project.worksheet.added_sieves_mm == (13.2,)
    _, second, third, *_ = saved(page, server[1]).project.stockpiles
    assert (second.name, second.gsb, second.passing["4.75"], third.passing["2.36"]) == ("No. 78", 2.69, 12.5, 8.5)


def test_a_block_pasted_on_an_empty_grid_fills_its_cells(page, address):
    page.goto(f"{address}/what_if")
    settle(page)
    open_tab(page, "Add test results")
    paste_cells(page, 0, 0, "20\t10\t8000\n20\t1\t4500")
    expect(page.get_by_text("Anchored on 2 readings").first).to_be_visible()
