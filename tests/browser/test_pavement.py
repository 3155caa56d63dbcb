"""From a section to designs that are checked in it."""

from playwright.sync_api import expect

from tests.browser import driving as user


def test_a_section_is_edited_reopened_from_its_file_and_designed_for(page, address, tmp_path):
    page.goto(f"{address}/pavement")
    expect(page.get_by_text("would last as long as 150 mm")).to_be_visible()
    user.settle(page)
    user.press(page, "Section file")
    text = user.download(page, "Download the section", tmp_path / "section.toml").read_text()
    (tmp_path / "section.toml").write_text(text.replace("thickness_mm = 200", "thickness_mm = -200"))
    user.upload(page, "Open a section", tmp_path / "section.toml")
    expect(page.get_by_text("Granular base: Thickness is -200 mm")).to_be_visible()
    (tmp_path / "section.toml").write_text(text.replace("thickness_mm = 150", "thickness_mm = 180"))
    user.upload(page, "Open a section", tmp_path / "section.toml")
    user.reload(page)
    expect(page.get_by_text("would last as long as 180 mm")).to_be_visible()
    user.press(page, "Design for no worse than the baseline")
    expect(page.get_by_text("expected to rut no more and last no less than Example mix")).to_be_visible()
