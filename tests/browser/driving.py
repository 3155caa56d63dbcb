"""Starting the dashboard and a browser, and working them as a person would."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.parse import parse_qs, urlsplit

import psutil
from playwright.sync_api import Error, expect

from engine import HOME
from engine.project.storage.file import ProjectFile
from engine.project.storage.folder import Folder

expect.set_options(timeout=60_000)

LAPTOP = {"width": 1366, "height": 768}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def dashboard(home, *options, script=HOME / "app.py", port=None):
    """A cold server that keeps its projects in `home`, as its address."""
    port = port or free_port()
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        f"--server.port={port}",
        "--server.headless=true",
        *options,
    ]
    with serving(command, port, home, script.parent) as address:
        yield address


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, home, folder):
    environment = os.environ | {
        "MIXWRIGHT_HOME": str(home),
        "STREAMLIT_SERVER_HEADLESS": "true",
        "no_proxy": "127.0.0.1",
    }
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder, env=environment) as server:
        try:
            for _ in range(1200):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                assert server.poll() is None, "The server stopped"
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            for process in (*psutil.Process(server.pid).children(recursive=True), server):
                process.kill()


def launch(playwright):
    """An installed Chromium, Chrome or Edge, or None."""
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser")))
    for choice in (*({"executable_path": path} for path in on_path), {"channel": "chrome"}, {"channel": "msedge"}):
        with suppress(Error):
            return playwright.chromium.launch(args=_QUIET, **choice)
    return None


def settle(page):
    """Wait until the page has finished its run, and check that it did not fail."""
    page.wait_for_timeout(300)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stProgress")).to_have_count(0)
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    expect(page.get_by_test_id("stException").or_(page.get_by_text("failed unexpectedly"))).to_have_count(0)


def go_to(page, section, name):
    page.get_by_test_id("stTopNavSection").filter(has_text=section).last.click()
    page.get_by_test_id("stTopNavPopover").get_by_text(name).click()
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    page.wait_for_timeout(200)
    if page.get_by_role("listbox").count():  # a multiselect stays open
        page.keyboard.press("Escape")
    settle(page)


def type_in(page, label, text):
    box = page.get_by_label(label, exact=True).first
    box.fill(text)
    box.press("Enter")
    settle(page)


def toggle(page, label):
    page.get_by_text(label, exact=True).click()
    settle(page)


def _go_to_cell(page, row, column):
    """By the keyboard, from the first cell of the page's first grid."""
    page.get_by_test_id("stDataFrame").first.click(position={"x": 80, "y": 50})
    for key in ("ControlOrMeta+Home", *["ArrowDown"] * row, *["ArrowRight"] * column):
        page.wait_for_timeout(100)
        page.keyboard.press(key)
    page.wait_for_timeout(150)


def edit_cell(page, row, column, text):
    _go_to_cell(page, row, column)
    page.keyboard.press("Enter")
    page.locator("#portal textarea, #portal input").first.fill(text)
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)
    settle(page)


def nudge(page, label, steps):
    slider = page.get_by_role("slider", name=label)
    for _ in range(abs(steps)):
        slider.press("ArrowRight" if steps > 0 else "ArrowLeft")
    page.wait_for_timeout(300)
    settle(page)


def upload(page, label, *paths):
    page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input[type=file]").set_input_files(paths)
    page.wait_for_timeout(500)
    settle(page)


def download(page, label, to):
    with page.expect_download() as arriving:
        page.get_by_test_id("stDownloadButton").filter(has_text=label).get_by_role("button").first.click()
    arriving.value.save_as(to)
    return to


def metric(page, label):
    return page.get_by_test_id("stMetric").filter(has_text=label).get_by_test_id("stMetricValue")


def chart(page, name):
    return page.locator(
        f'[data-testid=stPlotlyChart][aria-label="{name}"], [aria-label="{name}"] .js-plotly-plot'
    ).first


def paste_cells(page, row, column, text):
    """As Excel puts them on the clipboard: tabs between cells, and a line a row."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    _go_to_cell(page, row, column)
    page.keyboard.press("ControlOrMeta+v")
    page.wait_for_timeout(600)
    settle(page)


def slow_down(page, times):
    """As on a busy laptop, with nothing in the browser's cache."""
    browser = page.context.new_cdp_session(page)
    browser.send("Network.enable")
    browser.send("Network.setCacheDisabled", {"cacheDisabled": True})
    browser.send("Emulation.setCPUThrottlingRate", {"rate": times})


def reload(page):
    page.reload()
    wait_for_a_page(page)


def wait_for_a_page(page):
    """Every page has tabs or a grid."""
    expect(page.get_by_role("tab").or_(page.get_by_test_id("stDataFrame")).first).to_be_visible()
    settle(page)


def saved(page, home):
    """The tab's project file, as it is on the disk."""
    (project_id,) = parse_qs(urlsplit(page.url).query)["project"]
    return ProjectFile.open(Folder(home / "projects").find(project_id))
