"""Training settings, and keeping and using models. A model goes into use only through `use` or `use_kept`."""

from dataclasses import replace
from typing import Any

from ...glossary import label
from ...learning.files.model_file import SHIPPED
from ...learning.model import Model
from ...learning.sameness import is_same_anchor, is_same_fit
from ..library import Item
from ..state import Project
from . import library


def predict_another(project: Project, target: str) -> Project:
    """The usual inputs depend on the target, so they are chosen afresh."""
    return replace(project, settings=replace(project.settings, target=target, inputs=None))


def kept_as(project: Project, model: Model[Any]) -> Item | None:
    """The library's item for this model, if it has one."""
    alike = (item for item in project.items("model") if is_same_fit(item.value, model))
    return next((item for item in alike if is_same_anchor(item.value, model)), None)


def keep(project: Project, model: Model[Any], data_id: str = "") -> tuple[Project, Item]:
    """Keep a model once, however often it is asked. A model from a file finds its data by their fingerprint."""
    if item := kept_as(project, model):
        return project, item
    same_data = (each for each in project.items("data") if each.value.fingerprint == model.data_print)
    data = project.library.get(data_id) or next(same_data, None)
    if data:
        model = replace(model, source=data.name)
    of_what = "" if model.is_modulus else f" of {label(model.target)}"
    return library.add(project, "model", f"{model.label}{of_what} · {model.source}", model, data.id if data else "")


def keep_only(project: Project, model: Model[Any], data_id: str = "") -> Project:
    """Keep a model, and leave the one in use as it is."""
    return keep(project, model, data_id)[0]


def use(project: Project, model: Model[Any], data_id: str = "") -> Project:
    """Keep a model, and put it into use."""
    project, item = keep(project, model, data_id)
    return use_kept(project, item.id)


def use_kept(project: Project, model_id: str) -> Project:
    """A model of |E*| goes to the design pages, and one of a binder's |G*| to the Binders page."""
    if model_id in SHIPPED or library.existing(project, model_id).value.is_modulus:
        return replace(project, model_id=model_id)
    return replace(project, binder_form=replace(project.binder_form, way="routine tests", model_id=model_id))
