import socket
import tomllib

import pandas as pd
import pytest
from playwright.sync_api import expect

from app import PAGES
from engine import HOME
from tests.browser import driving as user
from tests.tables import frame


def test_from_the_public_file_to_a_design(page, address, public_file):
    page.goto(f"{address}/upload_and_screen")
    user.upload(page, "Your files", public_file)
    expect(page.get_by_text("1,200 rows of 40 mixes")).to_be_visible()
    expect(page.get_by_text("Mixes 204 and 214 have identical moduli")).to_be_visible()

    user.go_to(page, "Models", "PCA explorer")
    expect(page.get_by_text("of the variance in 10 inputs")).to_be_visible()
    user.open_tab(page, "Scores in 2D")
    expect(user.chart(page, "Scores in 2D")).to_contain_text("Enclosing ellipsoid")

    user.go_to(page, "Models", "Train and compare")
    expect(page.get_by_text("Use the curve model")).to_be_visible()
    expect(page.get_by_text("The row split is optimistic")).to_be_visible()

    user.go_to(page, "Design", "What-if")
    before = user.metric(page, "Predicted").inner_text()
    user.nudge(page, "Air voids", 15)
    expect(user.metric(page, "Predicted")).not_to_have_text(before)

    user.go_to(page, "Design", "Design workbench")
    user.toggle(page, "Blend from stockpiles")
    page.get_by_role("button", name="Remove").last.click()
    user.settle(page)
    user.type_in(page, "Aim MPa", "12000")
    user.press(page, "Find designs")
    expect(page.get_by_text("5 designs meet AASHTO M 323 with 12,000 MPa")).to_be_visible()
    expect(user.chart(page, "Gradation chart")).to_contain_text("Design 5")
    user.open_tab(page, "Batch sheet")
    user.press(page, "Open in What-if")
    expect(user.metric(page, "Predicted")).to_have_text("12,000 MPa")


@pytest.mark.parametrize(("name", "title"), [each[:2] for pages in PAGES.values() for each in pages])
def test_a_cold_deep_link_opens_each_page(page, name, title):
    with user.dashboard() as address:
        page.goto(f"{address}/{name}")
        expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()
        expect(page.get_by_role("tab").first).to_be_visible()
        user.settle(page)
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_training_can_be_cancelled(page, address):
    page.goto(f"{address}/train_and_compare")
    user.press(page, "Cancel")
    expect(page.get_by_text("Cancelled. Nothing was changed.")).to_be_visible()


def test_a_sweep_anchors_the_prediction(page, address, tmp_path):
    (tmp_path / "sweep.csv").write_text("Temp (°F);Freq (Hz);E* (GPa)\n70;10;7,0\n70;1;3,6\n", "utf-8")
    page.goto(address)
    user.open_tab(page, "Add test results")
    user.upload(page, "A file of readings", tmp_path / "sweep.csv")
    user.press(page, "Anchor on 2 readings")
    assert float(user.metric(page, "Predicted").inner_text().split()[0].replace(",", "")) == pytest.approx(
        7000, rel=0.06
    )


def test_a_workbook_of_mixes_is_predicted_and_its_text_stays_text(page, address, tmp_path):
    slip = "![](x) <b>x</b> :red[x] :smile: $x$"
    frame({"mix_id": "A"}, {"mix_id": "B", "va_pct": slip}, {"mix_id": "=1+1"}).to_csv(
        tmp_path / "mixes.csv", index=False
    )
    page.goto(address)
    user.open_tab(page, "Many mixes")
    user.upload(page, "A workbook or CSV", tmp_path / "mixes.csv")
    expect(page.get_by_text("2 of 3 rows were predicted")).to_be_visible()
    assert slip in page.get_by_test_id("stTable").inner_text().replace("\u2060", "")
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").filter(has_text="CSV").get_by_role("button").click()
    saved = pd.read_csv(download.value.path())
    assert saved["mix_id"][2] == "'=1+1" and saved["predicted_mpa"].notna().tolist() == [True, False, True]


def test_the_server_listens_on_one_loopback_address_and_sends_no_statistics(address):
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", int(address.rpartition(":")[2])), timeout=2)
    assert tomllib.loads((HOME / ".streamlit" / "config.toml").read_text())["browser"]["gatherUsageStats"] is False


def test_six_ampt_files_become_a_checked_master_curve(page, address, kansas_files):
    page.goto(f"{address}/master_curves")
    user.upload(page, "Test files", *kansas_files)
    expect(page.get_by_text("fits its 36 readings on 2 specimens")).to_be_visible()
    expect(user.chart(page, "Master curve")).to_contain_text("AASHTO R 62")
    user.open_tab(page, "Quality")
    expect(page.get_by_test_id("stTable")).to_contain_text("Deformation uniformity of Study-10")
    user.open_tab(page, "Pavement ME")
    assert [len(line.split()) for line in page.get_by_test_id("stCode").inner_text().strip().splitlines()] == [6] * 5
