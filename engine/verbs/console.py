"""What every verb does with its files, its findings and its results."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from ..api import open_layout
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..errors import InputError
from ..output.spreadsheets import csv_text
from ..reading.files import read_paths


def read(paths: Sequence[Path], sheets: Sequence[str] | None, layout: Path | None = None) -> Dataset:
    """The files as one table, with what is wrong with it reported."""
    sheets = sheets or ()
    dataset = read_paths(paths, open_layout(layout, sheets) if layout else sheets)
    report(dataset, dataset.findings)
    if not dataset.usable.any():
        raise InputError(f"{dataset.name}: Every row has an error.")
    return dataset


def report(dataset: Dataset, findings: Iterable[Finding]) -> None:
    """Say each finding once."""
    for message in dict.fromkeys(map(dataset.describe, findings)):
        say(message)


def say(message: str) -> None:
    """To standard error, so that the results can be piped."""
    print(message, file=sys.stderr)


def print_table(table: pd.DataFrame) -> None:
    """To standard output, as CSV."""
    sys.stdout.write(csv_text(table))
