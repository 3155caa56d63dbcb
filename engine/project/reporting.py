"""Reports on a project's results, each with what has changed since its result was made."""

from dataclasses import replace

from ..design.designs import Designs
from ..lab.master_curves.tested import Tested
from ..learning.sameness import is_same_fit
from ..learning.training.trainer import Trained
from ..output.reports import contents
from ..output.reports.document import Report
from ..output.text.statements import changes_text
from .changes import as_judged_now, changes_since
from .commands.handing_over import design_as_mix
from .state import Project


def of_design(project: Project, found: Designs, among: Designs, name: str) -> Report:
    """Of one design `among` those `found`, or among the options on their front."""
    mix = design_as_mix(project, among, name)
    report = contents.of_design(as_judged_now(project, among), name, mix, project.batch_mass_g, project.system)
    return replace(report, out_of_date=notice_of_designs(project, found, "this design was found"))


def notice_of_designs(project: Project, found: Designs, since: str) -> str:
    """What has changed since they were found, and since the model that found them was trained."""
    models = (item for item in project.items("model") if is_same_fit(item.value, found.model))
    notices = (
        changes_text(changes_since(project, found), since),
        changes_text(changes_since(project, next(models, None)), "the model was trained"),
    )
    return " ".join(filter(None, notices))


def of_estimate(project: Project) -> Report:
    """Of the What-if mix."""
    report = contents.of_estimate(*project.what_if(), project.brief, project.system)
    return replace(report, out_of_date=notice_of_estimate(project))


def notice_of_estimate(project: Project) -> str:
    """An estimate is made afresh each time, but its model and its binder were made earlier."""
    notices = (
        changes_text(changes_since(project, project.item(project.model_in_use)), "the model was trained"),
        changes_text(changes_since(project, project.scenario), "this mix was made"),
    )
    return " ".join(filter(None, notices))


def of_test(project: Project, drawn: Project, tested: Tested) -> Report:
    """Of a tested mix or binder. Its curve is fitted afresh, unless it is no longer among the data."""
    source = project if tested.name in project.curves().tested else drawn
    curves = source.curves()
    report = contents.of_test(curves.tested[tested.name], curves, source.data_for("tests"), project.system)
    return report if source is project else replace(report, out_of_date=changes_text(["the data"], "it was fitted"))


def of_comparison(project: Project, trained: Trained) -> Report:
    """Of a comparison of models, on the data that it was made with."""
    assert trained.comparison
    report = contents.of_comparison(trained.comparison, trained.dataset, project.system)
    return replace(report, out_of_date=changes_text(changes_since(project, trained), "these models were compared"))
