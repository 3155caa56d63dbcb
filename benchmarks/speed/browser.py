"""The dashboard in Chromium: beside a bare Streamlit app, and page by page."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from engine import HOME
from tests.browser import driving
from widgets.shell.navigation import PAGES

from .timing import Row, compared, duration

_BARE = """{imports}
import numpy as np, plotly.graph_objects as go, streamlit as st
voids = st.slider("Air voids", 1.5, 12.0, 4.0, 0.1)
st.plotly_chart(go.Figure(go.Scatter(x=np.arange(41), y=np.arange(41) ** (voids / 4))), key="chart")
"""
_HEAVY = "import pandas, scipy.optimize, sklearn.ensemble, sklearn.neural_network"
# From the release of the pointer until every chart that air voids bear on has been drawn again
_WATCH = """() => { window.redrawn = new Promise(resolve => document.addEventListener("pointerup", () => {
    const drawn = () => [...document.querySelectorAll(".js-plotly-plot")].slice(0, 2).map(chart =>
        [...chart.querySelectorAll(".js-line, .ytick")].map(part => part.getAttribute("d") || part.textContent).join());
    const before = drawn(), start = performance.now();
    const look = () => {
        const now = drawn(), done = now.length == before.length && now.every((each, at) => each && each != before[at]);
        done || performance.now() > start + 5000 ? resolve(performance.now() - start) : requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
}, {once: true, capture: true})) }"""
_WATCH_RUN = """() => { window.ran = new Promise(resolve => document.addEventListener("pointerup", () => {
    const start = performance.now(), app = document.querySelector("[data-testid=stApp]");
    new MutationObserver(() => app.dataset.testScriptState == "notRunning" && resolve(performance.now() - start))
        .observe(app, {attributeFilter: ["data-test-script-state"]});
}, {once: true, capture: true})) }"""


@contextmanager
def _browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield driving.launch(playwright)


@contextmanager
def _served(imports: str | None) -> Iterator[str]:
    """The product, or with `imports` a bare app that has Streamlit's own settings but for listening on loopback."""
    with tempfile.TemporaryDirectory() as folder:
        script = HOME / "app.py" if imports is None else Path(folder) / "bare.py"
        if imports is not None:
            script.write_text(_BARE.format(imports=imports), "utf-8")
        options = "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"
        with driving.dashboard(Path(folder), *options, script=script) as address:
            yield address


def _opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport=driving.LAPTOP)  # type: ignore[arg-type]
    page.goto(address)
    page.locator(".js-plotly-plot .scatterlayer path").first.wait_for(state="attached", timeout=60_000)
    return page


def slide(page: Page, pixels: int) -> float:
    box = page.get_by_role("slider", name="Air voids").locator("../..").bounding_box()  # its thumb
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y)
    page.wait_for_timeout(100)
    page.evaluate(_WATCH)
    page.mouse.up()
    elapsed = page.evaluate("window.redrawn") / 1000
    page.wait_for_timeout(500)
    return float(elapsed)


def _against_both(work: str, times: np.ndarray) -> Iterator[Row]:
    for peer, theirs in zip(("A bare one-chart app", "That app, importing scikit-learn"), times.T[1:], strict=True):
        yield compared(work, "What-if", peer, times[:, 0].tolist(), theirs.tolist())


def slider() -> Iterator[Row]:
    with _browser() as browser, _served(None) as ours, _served("") as bare, _served(_HEAVY) as heavy:
        pages = [_opened(browser, address) for address in (ours, bare, heavy)]
        time.sleep(3)
        times = np.array([[slide(page, 25 * (-1) ** move) for page in pages] for move in range(33)])[3:]
    yield from _against_both("Slider released to charts drawn", times)


def cold_start() -> Iterator[Row]:
    def start(imports: str | None) -> float:
        begun = time.perf_counter()
        with _served(imports) as address:
            page = _opened(browser, address)
            elapsed = time.perf_counter() - begun
            page.close()
        return elapsed

    with _browser() as browser:
        times = np.array([[start(None), start(""), start(_HEAVY)] for _ in range(6)])[1:]
    yield from _against_both("Cold start to the first chart", times)


def pages() -> Iterator[Row]:
    """On a running server, until the page's own run has ended. Work in the background is timed with the engine."""

    with _browser() as browser, _served(None) as address:
        page = _opened(browser, address)
        driving.settle(page)
        for section, name in ((section, each[1]) for section, listed in PAGES.items() for each in listed[::-1]):
            page.get_by_test_id("stTopNavSection").filter(has_text=section).last.click()
            first = _until_idle(page, page.get_by_test_id("stTopNavPopover").get_by_text(name))
            page.wait_for_timeout(500)
            driving.settle(page)
            again = [_until_idle(page, page.get_by_text(units)) for units in ("US customary", "SI units") * 2]
            yield {"Page": name, "First view": duration(first), "Rerun": duration(float(np.median(again)))}


def memory() -> Iterator[Row]:
    with _browser() as browser, _served(None) as address:
        page, row = _opened(browser, address), {"Slider moves": "Server's memory"}
        server = next(child for child in psutil.Process().children() if "streamlit" in child.cmdline())
        control = page.get_by_role("slider", name="Air voids")
        for move in range(1, 2001):
            page.evaluate(_WATCH_RUN)
            box = control.locator("../..").bounding_box()
            assert box
            page.mouse.click(box["x"] + (30 if move % 6 < 3 else -16), box["y"] + box["height"] / 2)
            page.evaluate("Promise.race([window.ran, new Promise(done => setTimeout(done, 1000))])")
            if move in (100, 500, 1000, 1500, 2000):
                row[f"{move:,}"] = f"{server.memory_info().rss / 2**20:.0f} MB"
    yield row


def _until_idle(page: Page, control: Locator) -> float:
    page.evaluate(_WATCH_RUN)
    control.click()
    elapsed = page.evaluate("window.ran") / 1000
    page.wait_for_timeout(500)
    return float(elapsed)
