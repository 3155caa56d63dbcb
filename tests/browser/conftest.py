import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import LAPTOP, dashboard, launch


@pytest.fixture(scope="package")
def browser(unavailable):
    with sync_playwright() as playwright:
        yield launch(playwright) or unavailable("No Chrome, Edge or Chromium is installed.")


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with dashboard(home := tmp_path_factory.mktemp("served")) as address:
        yield address, home


@pytest.fixture
def address(server):
    """Of a running server that has no projects."""
    shutil.rmtree(server[1] / "projects", ignore_errors=True)
    return server[0]


@pytest.fixture
def new_page(browser):
    """Makes sessions, none of which may ever ask for anything beyond this machine."""
    pages, outside = [], []

    def new_page():
        pages.append(page := browser.new_page(viewport=LAPTOP))
        page.set_default_timeout(60_000)
        page.route(
            lambda url: not url.startswith(("http://127.0.0.1", "file:")),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        return page

    yield new_page
    for page in pages:
        page.close()
    assert not outside


@pytest.fixture
def page(new_page):
    return new_page()
