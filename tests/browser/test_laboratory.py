from playwright.sync_api import expect

from tests.browser.driving import open_tab, paste_cells, press, reload, settle


def test_a_pasted_binder_series_gives_an_optimum_that_outlives_a_reload(page, address):
    page.goto(f"{address}/laboratory_design")
    press(page, "New mix")
    open_tab(page, "Optimum binder")
    settle(page)
    # 5% and 3% air voids, whose Gmm is given once
    paste_cells(page, 0, 0, "A\t5,0\t2.375\t2.500\nB\t5,5\t2.407\t\nC\t6,0\t2.415\t")
    answer = page.get_by_role("heading", name="air voids are 4.0% at 5.25%")
    expect(answer).to_be_visible()
    reload(page)
    open_tab(page, "Optimum binder")
    expect(answer).to_be_visible()
