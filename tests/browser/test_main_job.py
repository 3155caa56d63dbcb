import pytest
from playwright.sync_api import expect

from tests.browser import driving as user
from widgets.shell.navigation import PAGES


def test_from_the_public_file_to_a_design(page, address, public_file):
    page.goto(f"{address}/upload_and_screen")
    user.upload(page, "Your files", public_file)
    expect(page.get_by_text("1,500 rows of 50 mixes")).to_be_visible()
    expect(page.get_by_text("Mixes 204 and 214 have identical moduli")).to_be_visible()

    user.go_to(page, "Models", "PCA explorer")
    expect(page.get_by_text("of the variance in 10 inputs")).to_be_visible()
    user.open_tab(page, "Scores in 2D")
    expect(user.chart(page, "Scores in 2D")).to_contain_text("Enclosing ellipsoid")

    user.go_to(page, "Models", "Train and compare")
    user.press(page, "Train and compare")
    expect(page.get_by_text("Use the curve model")).to_be_visible()
    expect(page.get_by_text("The row split is optimistic")).to_be_visible()

    user.go_to(page, "Design", "What-if")
    before = user.metric(page, "Predicted").inner_text()
    user.nudge(page, "Air voids", 15)
    expect(user.metric(page, "Predicted")).not_to_have_text(before)

    user.go_to(page, "Design", "Design workbench")
    user.toggle(page, "Blend from stockpiles")
    remove = page.get_by_role("button", name="Remove", exact=True)
    remove.last.click()
    expect(remove).to_have_count(0)
    user.type_in(page, "Target", "9000")
    user.press(page, "Find designs")
    expect(page.get_by_text("5 designs have 9,000 MPa")).to_be_visible()
    expect(user.chart(page, "Gradation chart")).to_contain_text("Design 5")
    user.open_tab(page, "Batch sheet")
    user.press(page, "Open in What-if")
    expect(user.metric(page, "Predicted")).to_have_text("9,000 MPa")


@pytest.mark.parametrize(("name", "title"), [each[:2] for pages in PAGES.values() for each in pages])
def test_a_cold_deep_link_opens_each_page(page, home, name, title):
    with user.dashboard(home) as address:
        page.goto(f"{address}/{name}")
        expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()
        user.wait_for_a_page(page)
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_training_can_be_cancelled(page, address):
    page.goto(f"{address}/train_and_compare")
    page.get_by_role("button", name="Train and compare").click()
    user.press(page, "Cancel")
    expect(page.get_by_text("Cancelled. Nothing was changed.")).to_be_visible()
