import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import LAPTOP, dashboard, launch


@pytest.fixture(scope="package")
def browser(unavailable):
    with sync_playwright() as playwright:
        yield launch(playwright) or unavailable("No Chrome, Edge or Chromium is installed.")


@pytest.fixture(scope="package")
def address(browser):
    with dashboard() as address:
        yield address


@pytest.fixture
def page(browser):
    """A new session, which must never ask for anything beyond this machine."""
    page, outside = browser.new_page(viewport=LAPTOP), []
    page.route(
        lambda url: not url.startswith("http://127.0.0.1"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert not outside
