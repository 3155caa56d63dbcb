"""Reports to download. Each is made when its button is pressed, and says what has changed since its result."""

from collections.abc import Callable

from engine.design.designs import Designs
from engine.lab.master_curves.tested import Tested
from engine.output.reports.document import Report
from engine.project import Project, reporting
from engine.project.commands import designs
from widgets.shell.state import project, workspace

from . import show


def buttons(report: Callable[[Project], Report], file_name: str) -> None:
    """`report` gets the project as it stands at the click, since another tab may have changed it."""
    file = workspace().file
    show.download("Report to print", lambda: report(file.project).html(file.project.name), f"{file_name}.html")
    show.download("Report in Excel", lambda: report(file.project).workbook(file.project.name), f"{file_name}.xlsx")


def of_design(found: Designs) -> None:
    among, name = designs.choice(project(), found)
    buttons(lambda now: reporting.of_design(now, found, among, name), "design report")


def of_estimate() -> None:
    buttons(reporting.of_estimate, "estimate report")


def of_test(tested: Tested) -> None:
    drawn = project()
    buttons(lambda now: reporting.of_test(now, drawn, tested), "master curve report")


def of_comparison() -> None:
    trained = project().trained
    if trained and trained.comparison:
        buttons(lambda now: reporting.of_comparison(now, trained), "model report")
