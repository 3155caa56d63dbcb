"""The report on the mixes in the section."""

from engine.errors import InputError
from engine.output.reports.document import Report
from engine.output.reports.pavement import of_pavement
from engine.output.text.pavement_statements import headline
from engine.project import Project, paving
from widgets.common import reports
from widgets.shell.state import project


def summary() -> str:
    try:
        return headline(paving.comparison(project()), project().system)
    except InputError as error:
        return str(error)


def buttons() -> None:
    """None where there is no comparison to report on, and `summary` then says why."""
    drawn = project()
    if _has_comparison(drawn):
        reports.buttons(lambda now: _report(now if _has_comparison(now) else drawn), "pavement report")


def _has_comparison(work: Project) -> bool:
    try:
        return paving.comparison(work).baseline.year is not None
    except InputError:
        return False


def _report(work: Project) -> Report:
    return of_pavement(paving.comparison(work), paving.section_as_file(work), work.system)
