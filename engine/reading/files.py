"""The one path from files and tables to a screened data set, for uploads, disk, scripts and tests alike."""

import glob
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePath

import pandas as pd

from ..data.choices import Choices
from ..data.dataset import Dataset, File, NamedTable, stack
from ..data.findings import Finding
from ..data.mixes import is_incidental
from ..data.raw_curves import RAW_CURVES, holds_curves
from ..data.user_layout import UserLayout
from ..errors import InputError
from ..glossary import MODULUS, READINGS, SHEAR_MODULUS, quantity
from ..progress import Progress, unwatched
from ..screening.exclusions import carry_exclusions
from ..screening.screen import screen
from . import publishers
from .cells import MAX_BYTES, MAX_ROWS, Sheet, read_sheets
from .clean_tables import find_clean_table
from .hidden import unseen_formats, with_hidden_lines_named
from .joining import combine
from .layouts.header_rows import GRID
from .layouts.layout import Layout, find_layouts
from .layouts.sieve_lists import find_sieve_lists
from .naming import Part, mixes_in, name_readings, rename_mixes
from .overruling import lay_out, lay_out_sheets, value_cells
from .publishers import fhwa
from .recognising import fitting_layouts
from .records import read_records
from .retyping import with_retyped
from .tables import read_rows

_READING_SHARE = 0.7  # of the progress bar; screening has the rest
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_NO_RECORDS = (
    "Headers were found, but no records under them. Say where the table stands with a layout, on Upload and screen."
)
NO_HEADER = (
    "No header row was found. It should name columns such as Mix, Temperature (°C), Air voids (%) or |E*| (MPa), "
    "separated by commas, semicolons or tabs. The template shows them."
)


def read_files(
    files: Sequence[File],
    choices: Choices | None = None,
    progress: Progress = unwatched,
    tables: Sequence[NamedTable] = (),
) -> Dataset:
    """Read the files, and any tables beside them, into one table, and screen it."""
    choices = choices or Choices()
    parts: list[Part] = []
    notes: list[Finding] = []
    sheet_names: list[str] = []
    names_by_content: dict[bytes, str] = {}
    for number, (name, content) in enumerate(files):
        progress(_READING_SHARE * number / len(files), f"Reading {name}")
        if content in names_by_content:
            message = f"{name} is a copy of {names_by_content[content]}, and was read once."
            notes.append(Finding("warning", "Duplicate", message))
            continue
        if name in names_by_content.values():
            name = f"{name} ({len(names_by_content) + 1})"
        names_by_content[content] = name
        with _said_of(name):
            sheets, own_sheet_names = read_sheets(content, _wanted_sheets(name, choices))
            layouts, findings = _tables_in(name, sheets, choices)
        notes += findings
        parts += [_read_part(name, layout, len(own_sheet_names) > 1, choices) for layout in layouts]
        empty = [sheet.name for sheet in sheets if not sheet.cells.size]
        own_sheet_names = [each for each in own_sheet_names if each not in empty]
        notes += _sheets_note(name, layouts, len(own_sheet_names))
        notes += unseen_formats(name, content)
        sheet_names += own_sheet_names
    for table in tables:
        with _said_of(table.name):
            parts.append(Part(read_rows(table, choices), table.name))

    row_count = sum(len(part.dataset.table) for part in parts)
    if row_count > MAX_ROWS:
        raise InputError(f"The files hold {row_count:,} rows. The limit is {MAX_ROWS:,}.")
    progress(_READING_SHARE, "Screening")
    # The readings of a running test repeat and may be negative, so they are neither joined nor screened.
    are_curves = bool(parts) and all(holds_curves(part.dataset.table) for part in parts)
    whole = replace(
        (_as_curves(parts, choices) if are_curves else _joined(parts, choices)).with_findings(notes),
        files=tuple((name, content) for content, name in names_by_content.items()),
        tables=tuple(tables),
        sheet_names=tuple(dict.fromkeys(sheet_names)),
    )
    if are_curves:
        return whole
    return screen(whole, has_recovered_binders=fhwa.has_recovered_binders(whole.table.columns))


def read_sheet(file_name: str, sheet: Sheet, layout: UserLayout, choices: Choices) -> Dataset:
    """One sheet by a layout, unscreened, to show what the layout gives while it is being set."""
    dataset = _with_value_cells(read_records(file_name, lay_out(sheet, layout), choices), layout)
    return replace(dataset, choices=choices.laid_out({file_name: layout}))


def read_table(name: str, table: pd.DataFrame) -> Dataset:
    """Screen a table that is in memory. The data set has each of its rows, in order, numbered from 0."""
    return read_files([], tables=[NamedTable(name, table)])


def read_paths(
    paths: Sequence[Path],
    sheets: Sequence[str] | UserLayout = (),
    reader: Callable[[Sequence[File], Choices], Dataset] = read_files,
) -> Dataset:
    """Read files, folders or patterns from disk: the sheets named, those that a layout fits, or all that hold data.

    A file that the layout does not fit, such as the recipes beside a laboratory's reports, has its own guessed.
    """
    found = list(dict.fromkeys(file for path in paths for file in files_at(path)))
    files = list(zip(_distinct_names(found), map(file_bytes, found), strict=True))
    if not isinstance(sheets, UserLayout):
        return reader(files, Choices(tuple(sheets)))
    layout = sheets
    # Where it fits no file, reading with it gives the reason.
    layouts = fitting_layouts(files, [layout]) or {name: layout for name, _ in files}
    dataset = reader(files, Choices(layouts=layouts))
    return dataset.with_findings(
        Finding("warning", "Layout", f"{name} does not fit {layout.title}, so its own layout was guessed.")
        for name, _ in files
        if name not in layouts
    )


def _distinct_names(files: list[Path]) -> list[str]:
    """Each file's name, after as many of its folders as tell it from its namesakes."""
    names = [file.name for file in files]
    for depth in range(2, max((len(file.parts) for file in files), default=0) + 1):
        counts = Counter(names)
        names = [
            PurePath(*file.parts[-depth:]).as_posix() if counts[name] > 1 else name
            for file, name in zip(files, names, strict=True)
        ]
    return names


def files_at(path: Path) -> list[Path]:
    """A folder's tables, or a pattern's matches, which a Windows shell leaves to the program."""
    if path.is_dir():
        visible = [each for each in path.iterdir() if not each.name.startswith(("~$", "."))]
        found = [each for each in visible if each.suffix.lower() in _TABLES]
    elif path.exists() or not path.name:
        found = []
    else:
        # The folders that exist are taken as they are, whatever brackets their names hold.
        root = next((folder for folder in path.parents if folder.is_dir()), Path(path.anchor))
        matches = glob.glob(str(path.relative_to(root)), root_dir=root, recursive=True)  # noqa: PTH207 - skips hidden files
        found = [root / each for each in matches if (root / each).is_file() and not Path(each).name.startswith("~$")]
    return sorted(found) or [path]


def read_again(
    dataset: Dataset,
    files: Sequence[File],
    choices: Choices,
    progress: Progress = unwatched,
    tables: Sequence[NamedTable] | None = None,
) -> Dataset:
    """With other files or choices, and with its own tables unless `tables` gives others.

    The rows that the user left out stay out, and those they restored stay in.
    """
    again = read_files(files, choices, progress, dataset.tables if tables is None else tables)
    return carry_exclusions(dataset, replace(again, title=dataset.title, id=dataset.id))


def file_bytes(path: Path) -> bytes:
    """Reads one byte past the size limit at most, which is enough to refuse the file."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


@contextmanager
def _said_of(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.args = (f"{name}: {error}",)
        raise


def _wanted_sheets(file_name: str, choices: Choices) -> tuple[str, ...]:
    own_layout = choices.layouts.get(file_name)
    return own_layout.sheets if own_layout and own_layout.sheets else choices.sheets


def _tables_in(name: str, sheets: list[Sheet], choices: Choices) -> tuple[list[Layout], list[Finding]]:
    """A file's tables, by the user's layout or else by a guess, with what to say of them."""
    sheets, corrections = with_retyped(sheets, name, choices.retyped)
    if own_layout := choices.layouts.get(name):
        layouts, findings = lay_out_sheets(sheets, own_layout, name)
        return layouts, corrections + findings
    found = [layout for sheet in sheets for layout in _layouts_in(sheet, name)]
    layouts = _worth_reading(found, by_name=bool(choices.sheets))
    with_records = [each for each in layouts if len(each.lines)]
    if not with_records:
        raise InputError(_NO_RECORDS)
    unread = dict.fromkeys(each.sheet.name or name for each in layouts if not len(each.lines))
    findings = [Finding("warning", "Layout", f"A table in {each} has headers, but no records.") for each in unread]
    return with_records, corrections + findings


def _layouts_in(sheet: Sheet, file_name: str) -> list[Layout]:
    return (
        find_clean_table(sheet)
        or publishers.find_layouts(sheet, file_name)
        or find_sieve_lists(sheet)
        or find_layouts(sheet, file_name)
    )


def _worth_reading(layouts: list[Layout], by_name: bool) -> list[Layout]:
    """Among sheets that were not asked for, those with a result or a part of a recipe, or else the likeliest."""
    if not layouts:
        raise InputError(NO_HEADER)
    sheets = {each.sheet.name for each in layouts if by_name or _is_useful(each)}
    if not sheets:
        likeliest = max(layouts, key=lambda each: len(each.names))
        sheets = {likeliest.sheet.name}
    return [each for each in layouts if each.sheet.name in sheets]


def _is_useful(layout: Layout) -> bool:
    names = layout.names
    groups = {quantity(name).group for name in names - {"aging"}}
    is_grid = any(each.header == GRID for each in layout.fields)
    has_moduli = bool(names & {MODULUS, SHEAR_MODULUS})
    has_sweep = "frequency_hz" in names and bool(names & set(READINGS))
    has_readings = "temperature_c" in names and (has_moduli or has_sweep)
    has_properties = bool(groups & {"Gradation", "Volumetrics", "Binder tests"}) or groups == {"Identity", "Binder"}
    has_properties |= "mix_id" in names and any(map(is_incidental, names))
    has_recipe = has_properties and len(names) > 1 and SHEAR_MODULUS not in names
    return is_grid or has_readings or has_recipe


def _read_part(file_name: str, layout: Layout, has_several_sheets: bool, choices: Choices) -> Part:
    source_name = f"{file_name} [{layout.sheet.name}]" if has_several_sheets else file_name
    path = PurePath(file_name)
    origin = layout.sheet.name if has_several_sheets else " ".join([*path.parent.parts, path.stem])
    with _said_of(source_name):
        dataset = with_hidden_lines_named(read_records(source_name, layout, choices), layout.sheet)
    if own_layout := choices.layouts.get(file_name):
        dataset = _with_value_cells(dataset, own_layout)
    return Part(dataset, origin)


def _with_value_cells(dataset: Dataset, layout: UserLayout) -> Dataset:
    """So that a finding about a value from outside the table names that cell."""
    (source,) = dataset.sources
    columns = {
        name: replace(reading, cells=value_cells(layout, reading.header, len(reading.places)))
        for name, reading in source.columns.items()
    }
    return replace(dataset, sources=(replace(source, columns=columns),))


def _sheets_note(file_name: str, layouts: list[Layout], sheet_count: int) -> Iterator[Finding]:
    used = list(dict.fromkeys(each.sheet.name for each in layouts))
    if len(used) < sheet_count:
        message = f"Of the {sheet_count} sheets in {file_name}, these were read: {', '.join(used)}."
        yield Finding("note", "Layout", message)


def _as_curves(parts: list[Part], choices: Choices) -> Dataset:
    message = "These are raw test curves. Reduce them under Balanced design, on Laboratory design."
    curves = replace(stack([part.dataset for part in parts]), choices=choices)
    return curves.with_findings([Finding("note", RAW_CURVES, message)])


def _joined(parts: list[Part], choices: Choices) -> Dataset:
    named = name_readings(parts, choices)
    if choices.mix_names:
        choices = choices.for_mixes(mixes_in(each.table for each in named))
    return replace(combine([rename_mixes(each, choices) for each in named], choices), choices=choices)
