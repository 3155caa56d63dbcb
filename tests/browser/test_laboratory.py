from playwright.sync_api import expect

from tests.browser.driving import choose, open_tab, paste_cells, press, reload, settle, upload
from tests.lab.test_optimum import GYRATORY


def test_an_uploaded_and_a_pasted_series_give_optimums_that_stay(page, address):
    page.goto(f"{address}/laboratory_design")
    open_tab(page, "Optimum binder")
    upload(page, "Binder series", GYRATORY)
    uploaded = page.get_by_role("heading", name="air voids are 4.0% at 5.38%")
    expect(uploaded).to_be_visible()
    settle(page)
    choose(page, "Specification", "MoRTH")
    expect(page.get_by_text("75 blows")).to_be_visible()
    expect(uploaded).to_be_visible()

    press(page, "New mix")
    # 5% and 3% air voids, whose Gmm is given once
    paste_cells(page, 0, 0, "A\t5,0\t2.375\t2.500\nB\t5,5\t2.407\t\nC\t6,0\t2.415\t")
    answer = page.get_by_role("heading", name="air voids are 4.0% at 5.25%")
    expect(answer).to_be_visible()
    reload(page)
    open_tab(page, "Optimum binder")
    expect(answer).to_be_visible()
