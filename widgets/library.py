"""What the project holds, what has been deleted from it, and what the product rests on."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from engine.asphalt.binder import NamedBinder
from engine.asphalt.specification import Specification
from engine.data.dataset import Dataset
from engine.design.designs import Designs
from engine.design.scenario import Scenario
from engine.documents import dump
from engine.learning.model import Model
from engine.learning.model_file import dump_model
from engine.output import design_statements, limits, statements
from engine.output.reports import SOURCES
from engine.project import briefing
from engine.project.parts import SHELVES
from engine.project.work import Role

from . import data_source, navigation, saving, show
from .state import guarded, project

_ROLES: dict[Role, tuple[str, str]] = {
    "data": ("Screen and train", "upload_and_screen"), "tests": ("Fit master curves", "master_curves"),
}  # fmt: skip
_MOST_BINNED = 40


def shelves() -> None:
    work = project()
    views: dict[str, Callable[[str, Any], str]] = {
        "datasets": _dataset, "own_models": _model, "mixes": _mix, "binders": _binder, "kept_designs": _designs,
        "specifications": _specification,
    }  # fmt: skip
    if not any(getattr(work, shelf) for shelf in views):
        st.info(
            "Files that you upload, models that you train, and the mixes, binders and designs that you keep appear "
            "here."
        )
    for shelf, view in views.items():
        for name, entry in getattr(work, shelf).items():
            with st.container(
                border=True, horizontal=True, vertical_alignment="center", key=f"{shelf} {name}".encode().hex()
            ):
                text = st.container(gap=None)
                text.markdown(f"**{SHELVES[shelf]}: {show.plain(name)}**")
                text.caption(show.plain(view(name, entry)))
                st.button("Delete", f"delete {shelf} {name}", "It goes to the bin.", partial(_delete, shelf, name))


def _delete(shelf: str, name: str) -> None:
    if (shelf, name) == ("datasets", project().in_use.get("data")):
        data_source.use(None)
    project().remove(shelf, name)


def _dataset(name: str, dataset: Dataset) -> str:
    for role, (label, page) in _ROLES.items():
        if st.button(label, f"use {name} {role}"):
            data_source.use(dataset) if role == "data" else project().use(role, dataset)
            navigation.go_to(page)
    with st.popover("Its files", key=f"files of {name}"):
        for file, content in dataset.files:
            show.download(show.plain(file), lambda content=content: content, file, f"{name} {file}")
    return statements.screening_text(dataset)


def _model(name: str, model: Model[Any]) -> str:
    if model.is_modulus and st.button("Use in What-if", f"use model {name}"):
        project().model_name = name
        navigation.go_to("what_if")
    show.download("Model file", partial(dump_model, model), f"{model.kind}.json", name)
    return f"{statements.provenance(model)} {statements.CHANGED * project().has_changed(model)}"


def _mix(name: str, mix: Scenario) -> str:
    if st.button("Open in What-if", f"open mix {name}"):
        project().scenario = mix
        navigation.go_to("what_if")
    return f"{mix.binder_name}, {mix.values['pb_pct']:.1f}% binder, {mix.values['va_pct']:.1f}% air voids."


def _binder(name: str, binder: NamedBinder) -> str:
    if st.button("Use in What-if", f"use binder {name}"):
        project().use_binder(binder)
        navigation.go_to("what_if")
    return f"From {binder.source}. A is {binder.a:.3f} and VTS is {binder.vts:.3f}."


def _designs(name: str, found: Designs) -> str:
    work = project()
    if st.button("Open in the workbench", f"open designs {name}"):
        briefing.open_brief(work, found.brief)
        work.designs, work.front = found, None
        navigation.go_to("design_workbench")
    return design_statements.designs_text(found, work.system)


def _specification(name: str, specification: Specification) -> str:
    show.download("File", partial(dump, specification), "specification.toml", name)
    return f"For {', '.join(f'{size.nmas_mm:g}' for size in specification.sizes)} mm mixes."


def bin_contents() -> None:
    file = saving.file()
    file.save()
    binned = file.binned()
    st.caption(
        "Whatever is deleted or replaced comes here, and stays until the bin is emptied."
        + " It is empty." * (not binned)
    )
    if len(binned) > _MOST_BINNED:
        sought = st.text_input(f"Find among {len(binned):,}", width=400).casefold()
        binned = [each for each in binned if sought in f"{each.title} {each.at}".casefold()]
    for each in binned[:_MOST_BINNED]:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Restore", f"restore {each.id}", on_click=guarded(partial(file.restore, each.id)))
            st.markdown(f"**{show.plain(each.title)}** · {show.plain(each.why)}, {show.plain(each.at)}")
    if binned:
        with st.popover("Empty the bin"):
            st.button("Delete all of this for good", type="primary", on_click=guarded(file.empty_bin))


def sources() -> None:
    st.markdown(
        "**These figures could not be confirmed from a second source.** Check them against your own copy of the "
        "standard."
    )
    show.findings(limits.unconfirmed(project().system))
    for source in SOURCES:
        show.caption(source)
