"""Reading the files of cracking and rutting tests, in which each curve stands alone and nothing is joined."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..data.choices import Choices
from ..data.dataset import Dataset, File, stack
from ..data.findings import Finding
from ..data.user_layout import UserLayout
from ..errors import InputError
from ..progress import Progress, unwatched
from .cells import read_sheets
from .files import read_files, read_paths
from .publishers.curves import find_curve_layouts


def read_tests(files: Sequence[File], choices: Choices, progress: Progress = unwatched) -> Dataset:
    """The files, one under another. Of a workbook with raw curves, only their sheets are read, unless any are named."""
    names_by_content: dict[bytes, str] = {}
    for name, content in files:
        names_by_content.setdefault(content, name)
    datasets = []
    for number, (content, name) in enumerate(names_by_content.items()):
        progress(number / len(names_by_content), f"Reading {name}")
        sheets = choices.sheets or _curve_sheets(name, content, choices)
        datasets.append(read_files([(name, content)], replace(choices, sheets=sheets)))
    copies = [
        Finding("warning", "Duplicate", f"{name} is a copy of {names_by_content[content]}, and was read once.")
        for name, content in files
        if name != names_by_content[content]
    ]
    return replace(stack(datasets), files=tuple(files), choices=choices).with_findings(copies)


def read_test_paths(paths: Sequence[Path], sheets: Sequence[str] | UserLayout = ()) -> Dataset:
    """The same from files, folders or patterns on disk."""
    return read_paths(paths, sheets, read_tests)


def _curve_sheets(name: str, content: bytes, choices: Choices) -> tuple[str, ...]:
    if name in choices.layouts or not zipfile.is_zipfile(io.BytesIO(content)):
        return ()
    try:
        sheets, _ = read_sheets(content)
    except InputError:  # reading the file will name the fault
        return ()
    return tuple(sheet.name for sheet in sheets if find_curve_layouts(sheet))
