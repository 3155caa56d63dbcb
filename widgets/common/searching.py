"""Starting the workbench's search, and the designs that it shows."""

from engine.design.designs import Designs
from engine.design.search.goals import design
from engine.project import Project
from engine.project.commands import designs
from widgets.shell import jobs
from widgets.shell.state import latest, project

_SEARCH = "design"
_FIRST_LOOK = "first designs"


def search() -> None:
    """The designs that are there stay until others have been found."""
    work = latest()
    jobs.start(_SEARCH, _search_for(work), "Find designs", designs.show, _inputs_of(work))


def watch() -> None:
    """Until the user has searched, the page opens on designs that are not part of the project."""
    work = project()
    asked = jobs.find(_SEARCH)
    is_searched = asked is not None and (asked.running or asked.is_about(_inputs_of(work)))
    if shown() is None and not is_searched:
        jobs.preview(_FIRST_LOOK, _search_for(work), _inputs_of(work))
    else:
        jobs.watch(_SEARCH, _inputs_of(work))


def shown() -> Designs | None:
    work = project()
    first_look = jobs.result_of(_FIRST_LOOK)
    if work.designs or first_look is None:
        return work.designs

    def with_names_of_today(*_: object) -> Designs | None:
        return designs.show(work, first_look).designs

    return work.remembered(_FIRST_LOOK, with_names_of_today, first_look, work.library, work.stockpiles)


def _inputs_of(work: Project) -> tuple[object, ...]:
    return work.brief, work.what_if()[0]


def _search_for(work: Project) -> jobs.Work:
    brief, model = work.brief, work.what_if()[0]
    return lambda progress: design(brief, model, progress, work.system)
