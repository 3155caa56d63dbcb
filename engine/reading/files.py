"""The one path from files to a screened data set, for uploads, disk and tests alike."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePath

import numpy as np
import pandas as pd

from ..data.choices import Choices
from ..data.column_names import fold
from ..data.dataset import Dataset, File
from ..data.findings import Finding
from ..data.mixes import recipe_columns
from ..data.sources import Reading, Source
from ..errors import InputError
from ..glossary import MODULUS, READINGS, SHEAR_MODULUS, quantity
from ..progress import Progress, unwatched
from ..screening.exclusions import carry_exclusions
from ..screening.screen import screen
from . import public_mixes
from .cells import MAX_BYTES, MAX_ROWS, read_sheets
from .columns import decimal_mark, signature_of, understand_columns
from .filling import accumulate_retained, fill_down, scale_percentages
from .joining import combine
from .layouts.ampt import find_ampt_layouts
from .layouts.header_rows import GRID
from .layouts.labels import specimen_names
from .layouts.layout import Layout, find_layouts
from .layouts.sieve_lists import find_sieve_lists

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
NO_HEADER = (
    "No header row was found. It should name columns such as Mix, Temperature (°C), Air voids (%) or |E*| (MPa), "
    "separated by commas, semicolons or tabs. The template shows them."
)


def read_files(files: Sequence[File], choices: Choices | None = None, progress: Progress = unwatched) -> Dataset:
    """Read the files into one table, and screen it."""
    choices, parts, notes, sheet_names = choices or Choices(), [], [], []
    kept: dict[bytes, str] = {}
    for number, (name, content) in enumerate(files):
        progress(0.7 * number / len(files), f"Reading {name}")
        if content in kept:
            notes.append(Finding("warning", "Duplicate", f"{name} is a copy of {kept[content]}, and was read once."))
            continue
        kept[content] = name = name if name not in kept.values() else f"{name} ({len(kept) + 1})"
        with _said_of(name):
            sheets, names = read_sheets(content, choices.sheets)
            found = [
                each
                for sheet in sheets
                for each in find_ampt_layouts(sheet, name) or find_sieve_lists(sheet) or find_layouts(sheet, name)
            ]
            layouts = _worth_reading(found, by_name=bool(choices.sheets))
        for each in layouts:
            with _said_of(source := f"{name} [{each.sheet.name}]" if len(names) > 1 else name):
                parts.append((each, _read(source, each, choices)))
        sheet_names += names
        if len(used := list(dict.fromkeys(each.sheet.name for each in layouts))) < len(names):
            notes.append(
                Finding("note", "Layout", f"Of the {len(names)} sheets in {name}, these were read: {', '.join(used)}.")
            )
    if (rows := sum(len(part.table) for _, part in parts)) > MAX_ROWS:
        raise InputError(f"The files hold {rows:,} rows. The limit is {MAX_ROWS:,}.")
    progress(0.7, "Screening")
    named = _named(parts)
    choices = choices.for_mixes(
        {name for part in named if "mix_id" in part.table for name in part.table["mix_id"].unique()}
    )
    whole = combine([_renamed(part, choices) for part in named]).with_findings(notes)
    files = tuple((name, content) for content, name in kept.items())
    return screen(replace(whole, files=files, choices=choices, sheet_names=tuple(dict.fromkeys(sheet_names))))


def read_paths(paths: Sequence[Path], sheets: Sequence[str] = ()) -> Dataset:
    return read_files(
        [(file.name, file_bytes(file)) for path in paths for file in files_at(path)], Choices(tuple(sheets))
    )


def files_at(path: Path) -> list[Path]:
    """A folder's tables, or a pattern's matches, which a Windows shell leaves to the program."""
    if path.is_dir():
        found = [
            each for each in path.iterdir() if each.suffix.lower() in _TABLES and not each.name.startswith(("~$", "."))
        ]
    else:
        found = [] if path.exists() or not path.name else list(path.parent.glob(path.name.replace("**", "*")))
    return sorted(found) or [path]


def read_again(dataset: Dataset, files: Sequence[File], choices: Choices, progress: Progress = unwatched) -> Dataset:
    """With other files or choices. The rows that the user left out stay out, and those they restored stay in."""
    again = replace(read_files(files, choices, progress), title=dataset.title, id=dataset.id)
    return carry_exclusions(dataset, again)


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


def _worth_reading(layouts: list[Layout], by_name: bool) -> list[Layout]:
    """Among sheets that were not asked for, those with a result or a part of a recipe, or else the likeliest."""
    if not layouts:
        raise InputError(NO_HEADER)

    def is_useful(layout: Layout) -> bool:
        names, groups = layout.names, {quantity(name).group for name in layout.names - {"aging"}}
        is_grid = any(each.header == GRID for each in layout.fields)
        has_readings = ("temperature_c" in names and bool(names & set(READINGS))) and (
            "frequency_hz" in names or bool(names & {MODULUS, SHEAR_MODULUS})
        )
        has_recipe = bool(groups & {"Gradation", "Volumetrics", "Binder tests"}) or groups == {"Identity", "Binder"}
        return is_grid or has_readings or (len(names) > 1 and has_recipe and SHEAR_MODULUS not in names)

    sheets = {each.sheet.name for each in layouts if by_name or is_useful(each)}
    sheets = sheets or {max(layouts, key=lambda each: len(each.names)).sheet.name}
    return [each for each in layouts if each.sheet.name in sheets]


def _read(name: str, layout: Layout, choices: Choices) -> Dataset:
    fields = layout.fields
    is_public = public_mixes.is_public_layout(each.header for each in fields)
    if is_public:
        fields = [
            replace(each, header=public_mixes.FULL_HEADERS.get(fold(each.header), each.header)) for each in fields
        ]
    columns, signature = understand_columns(fields, choices), signature_of(fields)
    marks = {mark for column in columns if column.numbers and column.is_known for mark in column.numbers.marks}
    marks = marks or ({"."} if layout.sheet.uses_decimal_point else set())
    table = pd.DataFrame({
        column.name: column.values(decimal_mark(column, marks, choices)) if column.numbers else column.texts()
        for column in columns
    })  # fmt: skip
    findings = [finding for column in columns for finding in column.unreadable_cells()]
    findings += scale_percentages(table, columns) if layout.sheet.name else ()
    findings += [*fill_down(table, columns, layout.blocks), *accumulate_retained(table, columns)]
    if is_public:
        table, rebuilt = public_mixes.rebuild(table)
        findings += rebuilt
    notes = list(layout.notes)
    if carried := [column.name for column in columns if not column.is_known and column.name in table]:
        notes.append(f"Not recognised, and carried along unchanged: {', '.join(carried)}.")
    for header, meant in choices.corrections.get(signature, {}).items():
        notes.append(f"{header} was read as {meant or 'a column to carry along'}, as you said for these headers.")
    findings += [Finding("note", "Layout", note) for note in notes]
    readings = {each.name: Reading(each.field.header, each.unit_as_read, each.field.places) for each in columns}
    source = Source(name, signature, readings, np.arange(len(table)), layout.lines, layout.blocks, layout.sideways)
    return Dataset(table, (source,), tuple(findings))


def _named(parts: list[tuple[Layout, Dataset]]) -> list[Dataset]:
    """Readings with nothing to tell them from another file's or sheet's are named after their own."""
    nameless = [part for _, part in parts if _is_nameless(part.table)]
    tests = {part.name for part in nameless if {MODULUS, SHEAR_MODULUS} & set(part.table)}
    others = [part.table for _, part in parts if part not in nameless]
    if len(tests) < 2 and (sum(map(len, others)) == 1 or not any("mix_id" in table for table in others)):
        return [part for _, part in parts]

    def named(layout: Layout, part: Dataset) -> Dataset:
        mix, specimen = specimen_names(layout.sheet.name if part.name.endswith("]") else PurePath(part.name).stem)
        is_binder = SHEAR_MODULUS in part.table and MODULUS not in part.table
        names = {"binder_id" if is_binder else "mix_id": mix or specimen or "Tested mix"}
        names |= {"specimen_id": specimen} if mix != specimen and "specimen_id" not in part.table else {}
        return replace(part, table=part.table.assign(**names))

    return [named(layout, part) if part in nameless else part for layout, part in parts]


def _is_nameless(table: pd.DataFrame) -> bool:
    identifying = {"mix_id", "binder_id", *recipe_columns(table)} - {"va_pct", "aging"}
    return bool(set(READINGS) & set(table)) and not identifying & set(table)


def _renamed(part: Dataset, choices: Choices) -> Dataset:
    names = choices.mix_names
    return replace(part, table=part.table.replace({"mix_id": names})) if names and "mix_id" in part.table else part
