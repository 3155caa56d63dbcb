"""Cancel, on work that is made to last until it is pressed."""

import time

from engine import HOME
from engine.project import state
from engine.project.commands import designs
from tests.project.filled import stored
from widgets.common import searching


def until_cancelled(progress):
    for _ in range(3000):
        progress(0.5, "Working")
        time.sleep(0.01)


def test_a_cancelled_search_leaves_the_designs_that_were_there(dashboard, monkeypatch):
    dashboard.do(designs.show, searching.design(dashboard.project.brief, dashboard.project.model()))
    before = stored(dashboard.open("design_workbench").project)
    monkeypatch.setattr(searching, "design", lambda brief, model, progress, system: until_cancelled(progress))
    dashboard.widget("button", "Find designs").click().run()
    assert "Cancelled. Nothing was changed." in dashboard.press("Cancel").text
    assert "The cheapest mix costs" in dashboard.text and stored(dashboard.project) == before


def test_master_curves_can_be_cancelled_and_then_fitted_after_all(dashboard, monkeypatch):
    dashboard.open("what_if").app.switch_page(str(HOME / "pages" / "master_curves.py"))
    with monkeypatch.context() as patch:
        patch.setattr(state, "fit_curves", lambda dataset, fitting, progress: until_cancelled(progress))
        dashboard.app.run()
        assert "Cancelled." in dashboard.press("Cancel").text
    assert "Simulated base is" in dashboard.press("Fit them").text
