"""Writes the generated parts of the manual: `python -m docs.build formats`, or `screenshots`."""

import math
import sys
import tempfile
from pathlib import Path

import pandas as pd

from engine import HOME
from engine.glossary import QUANTITIES, in_order
from engine.output.template import template
from engine.output.text.markdown import markdown_table

FORMATS_PAGE = HOME / "docs" / "data-formats.md"
_MARK = "<!-- Generated from the glossary: python -m docs.build formats -->\n"
_MOST_SPELLINGS = 4


def formats_page() -> str:
    rows = [
        {
            "Column": f"`{each.name}`",
            "Label": each.label,
            "Units": ", ".join(unit.symbol for unit in each.units) + " (must be stated)" * each.needs_unit,
            "Range": "{:,.10g} to {:,.10g}".format(*each.limits) if math.isfinite(each.limits[0]) else "",
            "Other spellings": ", ".join(name.strip() for name in each.spellings.split(";")[:_MOST_SPELLINGS]),
        }
        for each in map(QUANTITIES.__getitem__, in_order(list(QUANTITIES)))
        if each.group != "Derived"
    ]
    return FORMATS_PAGE.read_text("utf-8").partition(_MARK)[0] + _MARK + "\n" + markdown_table(pd.DataFrame(rows))


def formats() -> None:
    FORMATS_PAGE.write_text(formats_page(), "utf-8", newline="\n")
    (HOME / "sample_data" / "template.xlsx").write_bytes(template())


def screenshots() -> None:
    """Of the examples that ship, which are simulated or illustrative."""
    from playwright.sync_api import sync_playwright

    from tests.browser import driving as user

    with tempfile.TemporaryDirectory() as home, user.dashboard(Path(home)) as address, sync_playwright() as playwright:
        page = user.launch(playwright).new_page(viewport=user.LAPTOP)

        def take(name: str) -> None:
            page.mouse.move(0, 0)
            page.wait_for_timeout(1500)
            user.settle(page)
            page.screenshot(path=HOME / "docs" / "images" / f"{name}.png")

        page.goto(address)
        user.chart(page, "Master curve").wait_for()
        take("what-if")
        user.open_tab(page, "Gradation and checks")
        take("checks")
        for section, title in (
            ("Lab data", "Master curves"), ("Materials", "Binders"), ("Models", "Train and compare"),
            ("Design", "Design workbench"), ("Design", "Laboratory design"), ("Design", "Pavement"),
            ("Project", "Library and reports"),
        ):  # fmt: skip
            user.go_to(page, section, title)
            if title == "Train and compare":
                user.press(page, title)
                page.get_by_text("The row split is optimistic").wait_for(timeout=120_000)
            take(title.lower().replace(" ", "-"))


if __name__ == "__main__":
    {"formats": formats, "screenshots": screenshots}[sys.argv[1]]()
