"""An agency's own specification, from a shipped one to a verdict."""

from playwright.sync_api import expect

from tests.browser import driving as user


def test_a_copy_takes_a_paste_and_judges_the_what_if_mix(page, address):
    page.goto(address)
    user.settle(page)
    user.go_to(page, "Materials", "Specifications")
    user.press(page, "Make a copy to edit")
    user.type_in(page, "Name of the copy", "County")
    user.paste_cells(page, 3, 0, "No. 8\t40\t58")
    user.go_to(page, "Design", "What-if")
    user.open_tab(page, "Gradation and checks")
    expect(page.get_by_text("Fails County: 4 passed, 1 failed")).to_be_visible()
