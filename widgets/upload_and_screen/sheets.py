"""Showing how a sheet was read, and overruling that with a layout."""

import streamlit as st

from engine import documents
from engine.data.choices import AmbiguityError, Choices
from engine.data.dataset import Dataset, File
from engine.data.sources import Source, column_letters
from engine.data.user_layout import UserLayout, load_layout, make_layout
from engine.errors import InputError
from engine.project import Project
from engine.project.commands import data
from engine.project.library import LONGEST_NAME
from engine.reading.cells import Sheet, read_sheets
from engine.reading.files import read_sheet
from engine.reading.marks import layout_like, sources_on
from engine.reading.recognising import with_expectations
from engine.reading.retyping import with_retyped
from widgets.common import show
from widgets.common.uploads import opener
from widgets.shell.state import action, guarded, own_key, project

from .intake import LayoutIntake
from .layout_form import layout_form
from .sheet_view import marked_sheet, resulting_table


def show_and_overrule(dataset: Dataset, intake: LayoutIntake) -> None:
    if not dataset.files:
        st.info("These data were typed or handed over, so there is no sheet to show.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name, sheet, sheet_names = _choose_sheet(dict(dataset.files), dataset)
        # While an upload waits, a layout would be given to its files, and `rescue` offers that.
        is_own = dataset is intake.current and not intake.unread_files
        layout = dataset.choices.layouts.get(name)
        # Once the file is read with another layout, this is another switch, and starts off.
        is_setting = is_own and st.toggle("Set the layout myself", key=own_key(f"set layout {dataset.id} {layout}"))
        if layout and is_own:
            st.button("Go back to the guess", on_click=intake.lay_out, args=(name, None))
        if is_own:
            _kept_layouts(name, intake)
    sources = sources_on(dataset, name, sheet)
    if is_setting:
        _set_layout(name, sheet, sheet_names, layout or _start_for(sheet, sources), dataset.choices, intake)
    else:
        show.caption(f"Read with {layout.title}." if layout else "Mixwright guessed this layout.")
        _side_by_side(sheet, dataset, sources)


def rescue(intake: LayoutIntake) -> None:
    """For files that could not be read by a guess."""
    files = {name: content for name, content in intake.unread_files if _can_be_opened((name, content))}
    if not files:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name, sheet, sheet_names = _choose_sheet(files, None)
        is_setting = st.toggle("Set the layout myself", key=own_key(f"rescue {name}"))
        _kept_layouts(name, intake)
    if is_setting:
        _set_layout(name, sheet, sheet_names, _start_for(sheet, []), Choices(), intake)
        st.stop()  # the data set in use is not what the user is working on


def sheet_of(dataset: Dataset, file_name: str, sheet_name: str) -> Sheet:
    """As the file has it, without the cells that were retyped."""
    return _sheet(dict(dataset.files)[file_name], sheet_name)


@st.cache_resource(max_entries=8, show_spinner=False)
def _opened(content: bytes, sheet_name: str) -> tuple[list[Sheet], list[str]]:
    return read_sheets(content, [sheet_name.strip()] if sheet_name else [])


def _sheet(content: bytes, sheet_name: str) -> Sheet:
    return _opened(content, sheet_name)[0][0]


def _can_be_opened(file: File) -> bool:
    try:
        _opened(file[1], "")
    except InputError:  # the refusal is on the page already
        return False
    return True


def _choose_sheet(files: dict[str, bytes], dataset: Dataset | None) -> tuple[str, Sheet, list[str]]:
    key = "read" if dataset else "unread"
    name = st.selectbox("File", files, key=f"{key} file", width=230) if len(files) > 1 else next(iter(files))
    sheet_names = dataset.sheet_names if dataset else ()
    read = {source.name for source in dataset.sources} if dataset else set()
    # A workbook that is too large to open whole was read by naming some of its sheets.
    some_sheet = next((each for each in sheet_names if f"{name} [{each}]" in read), "")
    own_names = _opened(files[name], some_sheet)[1]
    chosen = ""
    if len(own_names) > 1:
        first = own_names.index(some_sheet) if some_sheet else 0
        chosen = st.selectbox("Sheet", own_names, first, key=f"{key} sheet of {name}", width=170)
    sheets, _ = with_retyped([_sheet(files[name], chosen)], name, dataset.choices.retyped if dataset else ())
    return name, sheets[0], own_names


def _side_by_side(sheet: Sheet, dataset: Dataset | None, sources: list[Source]) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        marked_sheet(sheet, dataset, sources)
    if dataset:
        with right:
            resulting_table(dataset, sources)


def _start_for(sheet: Sheet, sources: list[Source]) -> UserLayout:
    """The first table that was guessed, or else the whole sheet."""
    if sources and len(sources[0].lines):
        return layout_like(sources[0], sheet)
    return make_layout({"cells": f"A1:{column_letters(max(sheet.cells.shape[1] - 1, 0))}"})


def _set_layout(
    name: str, sheet: Sheet, sheet_names: list[str], start: UserLayout, choices: Choices, intake: LayoutIntake
) -> None:
    key = own_key(f"layout of {name} {start.model_dump_json()}")
    view = st.container()
    layout, preview, refusal = None, None, ""
    try:
        layout = layout_form(sheet, sheet_names, start, key)
        preview = read_sheet(name, sheet, layout, choices)
    except AmbiguityError as error:  # reading with the layout asks the question
        refusal = f"{error.question.removesuffix('?')}? Settle it below, or read with the layout and be asked."
    except InputError as error:
        layout, refusal = None, str(error)
    with view:
        _side_by_side(sheet, preview, list(preview.sources) if preview else [])
        with st.container():
            if refusal:
                show.warning(refusal)
    _read_or_save(name, sheet, layout, start, key, intake)


def _read_or_save(
    name: str, sheet: Sheet, layout: UserLayout | None, start: UserLayout, key: str, intake: LayoutIntake
) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "A layout with a name is kept in the project, and later files that it fits are read with it."
        title = st.text_input(
            "Name of the layout", start.name, LONGEST_NAME, f"{key} name", help=hint, persist_state="session", width=220
        )
        hint = "Without this, every sheet is read from the same cells whatever it says, and later files are guessed."
        checks = st.checkbox("Only where the headers match", True, f"{key} checks", help=hint, persist_state="session")
        if layout:
            layout = with_expectations(sheet, layout) if checks else layout

        def read() -> None:
            assert layout
            # From the state, since a name that was typed without Enter arrives together with the click.
            typed = " ".join(st.session_state[f"{key} name"].split())
            intake.lay_out(name, layout.model_copy(update={"name": typed}))

        st.button("Read with this layout", type="primary", on_click=guarded(read), disabled=layout is None)
        if layout:
            _download(layout.model_copy(update={"name": title.strip()}), "form")
    if title != start.name and title.strip().casefold() in {each.name.casefold() for each in project().layouts}:
        show.caption(f"This will take the place of the layout “{title}” that the project has.")


def _download(layout: UserLayout, key: str) -> None:
    hint = "For another project, or for --layout on the command line."
    show.download("Layout file", documents.dump(layout), f"{layout.name or 'layout'}.toml", key, help=hint)


def _keep_file(work: Project, content: bytes) -> Project:
    layout = load_layout(content)
    return data.keep_layout(work, layout if layout.name else layout.model_copy(update={"name": "Opened layout"}))


def _kept_layouts(file_name: str, intake: LayoutIntake) -> None:
    layouts = project().layouts
    with st.popover(f"Named layouts ({len(layouts)})", key="named layouts"):
        for layout in layouts:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{show.plain(layout.name)}**")
                st.button("Use", f"use layout {layout.name}", on_click=intake.lay_out, args=(file_name, layout))
                _download(layout, "kept")
                forget = action(f"Forget {layout.title}", data.forget_layout, layout.name)
                st.button("Forget", f"forget layout {layout.name}", on_click=forget)
        opener("Open a layout file", "toml", action("Open a layout", _keep_file))
