from playwright.sync_api import expect

from tests.browser.driving import go_to, open_tab, press, reload, settle, upload
from tests.reading.test_raw_curves import CRACKING, RUTTING, text


def test_raw_curves_are_uploaded_completed_and_kept(page, address, tmp_path):
    for name, table in (("CT 5.5%.csv", CRACKING), ("wheel 5.5%.csv", RUTTING[RUTTING["passes"] <= 15000])):
        (tmp_path / name).write_text(text(table))
    page.goto(address)
    settle(page)
    go_to(page, "Design", "Laboratory design")
    open_tab(page, "Balanced design")
    open_tab(page, "Enter results")
    upload(page, "IDEAL-CT and Hamburg files", *tmp_path.glob("*.csv"))
    press(page, "Use this size")
    reload(page)
    open_tab(page, "Balanced design")
    expect(page.get_by_text("The CT index and rut depth pass at 5.5% binder.")).to_be_visible()
