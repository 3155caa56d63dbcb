"""What the project holds, what has been deleted from it, and what the product rests on."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from engine.learning.files.model_file import dump_model
from engine.output.reports.contents import SOURCES
from engine.output.spreadsheets import csv_bytes
from engine.output.tables import unconfirmed
from engine.output.text import design_statements, statements
from engine.project import commands, reporting
from engine.project.changes import as_judged_now, changes_since
from engine.project.commands import briefing, data, designs, library, models, what_if, worksheet
from engine.project.library import LONGEST_NAME, NOUNS, Item, Shelf
from engine.project.state import Role
from widgets.common import show, specification
from widgets.shell import navigation
from widgets.shell.state import Command, action, guarded, looking, own_key, project, workspace

_ROLES: dict[Role, tuple[str, str]] = {
    "data": ("Screen and train", "upload_and_screen"),
    "tests": ("Fit master curves", "master_curves"),
}
_MOST_BINNED = 40


def shelves() -> None:
    work = project()
    items = [item for shelf in NOUNS for item in work.items(shelf)]
    if not items:
        st.info("Files that you upload, and the models, mixes, binders and designs that you keep, appear here.")
    for item in items:
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"item-{item.id}"):
            text = st.container(gap=None)
            text.markdown(f"**{show.plain(item.title)}**")
            text.caption(show.plain(_VIEWS[item.shelf](item)))
            if item.shelf == "designs":
                notice = reporting.notice_of_designs(work, item.value, "they were found")
            else:
                notice = statements.changes_text(changes_since(work, item), "it was made")
            if notice:
                text.caption(f":orange[{notice}]")
            _rename_or_delete(item)


def _rename_or_delete(item: Item) -> None:
    box = own_key(f"new name of {item.id} {item.name}")
    rename = action(f"Rename {item.name}", library.rename, item.id)
    with st.popover("Rename or delete", key=own_key(f"menu of {item.id} {item.name}")):
        with st.form(f"rename {item.id}", border=False):
            st.text_input("Its name", item.name, max_chars=LONGEST_NAME, key=box)
            st.form_submit_button("Rename", on_click=lambda: rename(st.session_state[box]))
        delete = action(f"Delete {item.name}", library.delete, item.id)
        st.button("Move to the bin", own_key(f"delete {item.id}"), icon=":material/delete:", on_click=delete)


def _button(item: Item, label: str, page: str, command: Command, *given: object) -> None:
    st.button(
        label, own_key(f"{label} {item.id}"), on_click=action(f"Use {item.name}", command, *given, then_open=page)
    )


def _dataset(item: Item) -> str:
    for role, (label, page) in _ROLES.items():
        _button(item, label, page, data.use_kept, role, item.id)
    with st.popover("Its files", key=f"files of {item.id}"):
        for name, content in item.value.files:
            show.download(show.plain(name), lambda content=content: content, name, item.id)
        for each in item.value.tables:
            file_name = f"{each.name}.csv"
            show.download(show.plain(file_name), partial(csv_bytes, each.table), file_name, f"table of {item.id}")
    return statements.screening_text(item.value)


def _model(item: Item) -> str:
    explore = looking("explored_id")

    def open_profiler() -> None:
        explore(item.id)
        navigation.open_next("train_and_compare/Saved models")

    if item.value.is_modulus:
        _button(item, "Use in What-if", "what_if", models.use_kept, item.id)
    else:
        st.button("Open its profiler", own_key(f"explore {item.id}"), on_click=open_profiler)
    show.download("Model file", partial(dump_model, item.value), f"{item.value.kind}.json", item.id)
    in_use = " It is in use on the design pages." if item.id == project().model_in_use else ""
    return statements.provenance(item.value) + in_use


def _mix(item: Item) -> str:
    mix = item.value
    _button(item, "Open in What-if", "what_if", what_if.open_kept, item.id)
    return f"{mix.binder_name}, {mix.values['pb_pct']:.1f}% binder, {mix.values['va_pct']:.1f}% air voids."


def _binder(item: Item) -> str:
    binder = item.value
    _button(item, "Use in What-if", "what_if", what_if.choose_binder, item.name)
    return f"From {binder.source}. A is {binder.a:.3f} and VTS is {binder.vts:.3f}."


def _designs(item: Item) -> str:
    _button(item, "Open in the workbench", "design_workbench", designs.open_kept, item.id)
    return design_statements.designs_text(as_judged_now(project(), item.value), project().system)


def _specification(item: Item) -> str:
    specification.download(item.value, "File")
    return f"For {', '.join(f'{size.nmas_mm:g}' for size in item.value.sizes)} mm mixes."


def _brief(item: Item) -> str:
    brief = item.value
    _button(item, "Open in the workbench", "design_workbench", briefing.open_brief, brief)
    piles = f"with its own {len(brief.stockpiles)} stockpiles" if brief.stockpiles else "with a free gradation"
    return f"For a {brief.nmas_mm:g} mm mix to {brief.standard.name}, {piles}."


def _blend(item: Item) -> str:
    _button(item, "Open in the workbench", "design_workbench/Blend by hand", worksheet.open_blend, item.id)
    shares = worksheet.by_names(project(), item.value).shares
    parts = [f"{share:g}% {name}" for name, share in shares.items() if share]
    if lost := round(sum(item.value.shares.values()) - sum(shares.values()), 6):
        parts.append(f"{lost:g}% of stockpiles that have been removed")
    return f"{', '.join(parts)}, with {item.value.pb_pct:g}% of {item.value.grade}."


def _binder_form(item: Item) -> str:
    _button(item, "Open on Binders", "binders", commands.set_part, "binder_form", item.value)
    return f"A binder by its {item.value.way}."


def _corrections(item: Item) -> str:
    meanings = [f"{header} as {meant or 'a column to carry along'}" for header, meant in item.value.meanings.items()]
    return f"Files with the same headers are read with {statements.listed(meanings)}."


# Each draws an item's own buttons, and returns its description.
_VIEWS: dict[Shelf, Callable[[Item], str]] = {
    "data": _dataset,
    "model": _model,
    "mix": _mix,
    "binder": _binder,
    "designs": _designs,
    "specification": _specification,
    "brief": _brief,
    "blend": _blend,
    "binder_form": _binder_form,
    "corrections": _corrections,
}


def bin_contents() -> None:
    binned = project().binned
    empty = "" if binned else " It is empty."
    st.caption(f"What is deleted from the library stays here until the bin is emptied.{empty}")
    shown = binned
    if len(binned) > _MOST_BINNED:
        sought = st.text_input(f"Find among {len(binned):,}", width=400).casefold()
        shown = [item for item in binned if sought in f"{item.title} {item.deleted_at}".casefold()]
    for item in shown[:_MOST_BINNED]:
        with st.container(horizontal=True, vertical_alignment="center"):
            restore = action(f"Restore {item.name}", library.restore, item.id)
            st.button("Restore", own_key(f"restore {item.id}"), on_click=restore)
            st.markdown(f"**{show.plain(item.title)}** · deleted {show.plain(item.deleted_at)}")
    if binned:
        with st.popover("Empty the bin"):
            st.caption("This cannot be undone, and nor can any earlier step afterwards.")
            st.button("Delete all of this for good", type="primary", on_click=guarded(workspace().file.empty_bin))


def sources() -> None:
    st.markdown(
        "**These figures could not be confirmed from a second source.** Check them against your own copy of the "
        "standard."
    )
    show.findings(unconfirmed.unconfirmed(project().system))
    for source in SOURCES:
        show.caption(source)
