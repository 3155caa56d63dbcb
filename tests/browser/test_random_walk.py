"""A seeded walk through the dashboard on a slow machine. It finds its controls on the page, so new pages join it."""

import os
import random
import re

import pytest
from playwright.sync_api import expect

from engine.project.changes import changes_since
from engine.project.storage.file import new_file
from engine.project.storage.folder import Folder
from tests.browser import driving as user
from tests.project.filled import stored
from widgets.shell.navigation import PAGES

SEEDS = range(int(os.environ.get("MIXWRIGHT_WALKS", 1)))
STEPS = 45
ALL_PAGES = [(section, title) for section, pages in PAGES.items() for _, title, _ in pages]
RESULTS = {"Design workbench": "designs", "Train and compare": "trained"}  # the page, and the result that it shows


class Walk:
    def __init__(self, page, home, seed):
        self.page, self.home, self.random = page, home, random.Random(seed)
        self.unvisited = self.random.sample(ALL_PAGES, len(ALL_PAGES))

    @property
    def file(self):
        return user.saved(self.page, self.home)

    def any_of(self, locator):
        usable = locator.filter(visible=True).and_(self.page.locator(":not([disabled])")).all()
        return self.random.choice(usable) if usable else None

    def go_to_a_page(self):
        user.go_to(self.page, *(self.unvisited.pop() if self.unvisited else self.random.choice(ALL_PAGES)))

    def open_a_tab(self):
        if tab := self.any_of(self.page.get_by_role("tab")):
            tab.click()

    def switch_units(self):
        self.page.get_by_text(self.random.choice(["SI units", "US customary"]), exact=True).click()

    def reload(self):
        user.reload(self.page)

    def move_a_slider(self):
        if slider := self.any_of(self.page.get_by_role("slider")):
            slider.press(self.random.choice(["ArrowLeft", "ArrowRight"]))
            self.page.wait_for_timeout(500)

    def type_a_number(self):
        if box := self.any_of(self.page.get_by_test_id("stNumberInput").locator("input")):
            box.fill(f"{float(box.input_value() or 5) * self.random.choice([0.9, 1.1, 10]):.3g}")
            box.press("Enter")

    def choose_an_option(self):
        if box := self.any_of(self.page.get_by_test_id("stSelectbox").get_by_role("combobox")):
            box.scroll_into_view_if_needed()
            self.page.wait_for_timeout(500)  # a list closes if the page is still scrolling
            box.click()
            options = self.page.get_by_role("option")
            expect(options.first).to_be_visible()
            options.nth(self.random.randrange(min(options.count(), 5))).click()

    def look(self, move):
        before = self.file
        move()
        user.settle(self.page)
        after = self.file
        assert stored(after.project) == stored(before.project) and after.history == before.history, move.__name__

    def act(self, move):
        """Then, half the time, undo it and redo it."""
        before = self.file
        move()
        user.settle(self.page)
        after = self.file
        if len(after.history.done) > len(before.history.done) and self.random.random() < 0.5:
            for verb, expected in (("Undo", before), ("Redo", after)):
                self.page.get_by_role("button", name=re.compile(f"{verb}: ")).first.click()
                user.settle(self.page)
                assert stored(self.file.project) == stored(expected.project), f"{verb} {after.history.done[-1].name}"

    def check_the_page(self):
        file = self.file
        assert not file.unreadable
        if part := RESULTS.get(self.page.get_by_role("heading", level=1).inner_text()):
            is_stale = bool(changes_since(file.project, getattr(file.project, part)))
            expect(self.page.get_by_text("Changed since these were")).to_have_count(int(is_stale))


@pytest.mark.parametrize("seed", SEEDS)
def test_looking_changes_nothing_undo_restores_exactly_and_no_page_fails(page, server, address, filled, seed):
    path = Folder(server[1] / "projects").take_in(new_file(filled))
    page.goto(f"{address}/what_if?project={path.stem}")
    expect(page.get_by_role("tab").first).to_be_visible()
    user.slow_down(page, 3)
    walk = Walk(page, server[1], seed)
    looks = [walk.open_a_tab, walk.open_a_tab, walk.open_a_tab, walk.switch_units, walk.reload]
    acts = [walk.move_a_slider, walk.type_a_number, walk.choose_an_option]
    for step in range(STEPS):
        if step % (STEPS // len(ALL_PAGES)) == 0:
            walk.look(walk.go_to_a_page)
        elif walk.random.random() < 0.5:
            walk.look(walk.random.choice(looks))
        else:
            walk.act(walk.random.choice(acts))
        walk.check_the_page()
    assert not walk.unvisited and walk.file.history.done
