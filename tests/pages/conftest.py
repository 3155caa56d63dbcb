from pathlib import Path

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from engine import HOME
from engine.project.storage.folder import Folder
from widgets.common import show
from widgets.shell import frame
from widgets.shell.workspace import workspace_at


class Dashboard:
    """The app under AppTest, which shows nothing for an `st.App` file and so starts from entry.py."""

    def __init__(self):
        self.app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=60)
        self.workspace = workspace_at(Folder.of(), Folder.of().create("My project"))
        self.charts, self.tabs = [], {}

    @property
    def project(self):
        return self.workspace.file.project

    def do(self, command, *given, **named):
        """Change the project as another tab would."""
        self.workspace.file.do("A test's step", lambda work: command(work, *given, **named))
        return self

    def in_units(self, system):
        self.workspace.file.look(system=system)
        return self

    def open(self, page):
        self.app.run().switch_page(str(HOME / "pages" / f"{page}.py"))
        return self.run()

    def run(self):
        """Runs until any background job has been shown."""
        self.charts.clear()
        for key, name in self.tabs.items():  # AppTest does not report the open tab back, as a browser does
            self.app.session_state[key] = name
        self.app.run()
        if self.app.get("progress"):
            for job in self.workspace.jobs.values():
                job.wait(60)
            return self.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        assert frame.FAILED not in self.text and "could not be saved" not in self.text
        return self

    def widget(self, kind, label):
        return next(each for each in self.app.get(kind) if each.label.replace("\\", "").startswith(label))

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def press(self, label):
        self.widget("button", label).click()
        return self.run()

    def tab(self, key, name):
        self.tabs[key] = name
        return self.run()

    def each_tab(self, key):
        return [self.tab(key, name).shown for name in [tab.label for tab in self.app.tabs]]

    @property
    def shown(self):
        kinds = ("dataframe", "table", "file_uploader", "number_input", "success", "code")
        return len(self.charts) + sum(len(self.app.main.get(kind)) for kind in kinds)

    @property
    def text(self):
        kinds = ("markdown", "caption", "error", "warning", "info", "success", "metric")
        return (
            " ".join(each.value for kind in kinds for each in self.app.get(kind))
            .replace("\\", "")
            .replace("\u2060", "")
        )


@pytest.fixture
def dashboard(monkeypatch):
    dashboard, draw = Dashboard(), show.chart

    def validated(figure, alt, **options):
        dashboard.charts.append(go.Figure(figure.to_dict()))  # the product itself skips Plotly's validation
        return draw(figure, alt, **options)

    monkeypatch.setattr(show, "chart", validated)
    return dashboard
