"""Columns that look like data, and that nothing in the product reads."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..asphalt.binders.grades import parse_grade
from ..data.column_names import Meaning, quantity_named, understand
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import is_incidental, is_key
from ..data.numbers import is_number
from ..data.sources import Source
from ..data.suggestions import likely_column, likely_headers
from ..errors import InputError
from ..glossary import MODULUS, SHEAR_MODULUS, label, quantity

KIND = "Not read"
SUGGESTION = "Likely column"
_SAMPLED = 20


def unknown_numbers(dataset: Dataset) -> list[str]:
    """The columns of numbers that are only carried along."""
    table = dataset.table
    return [name for name in table if _is_carried(name) and table[name].dtype.kind == "f" and not is_key(name)]


def unread_sheets(dataset: Dataset) -> list[str]:
    """The sheets that gave no table, unless the user chose the sheets."""
    # Only a workbook with several sheets has them named in its sources.
    named = [source.name for source in dataset.sources if "[" in source.name]
    if dataset.choices.sheets or not named:
        return []
    return [sheet for sheet in dataset.sheet_names if not any(f"[{sheet}]" in name for name in named)]


def find_unread(dataset: Dataset) -> Iterator[Finding]:
    """A warning for each carried column that may have been meant as one of the product's, once for all files."""
    found: dict[tuple[str, str], Finding] = {}
    for source in dataset.sources:
        settled = dataset.choices.corrections.get(source.signature, {})
        for name, reading in source.columns.items():
            if name not in dataset.table or reading.header in settled:
                continue
            cells = dataset.table[name]
            if _is_carried(name):
                finding = _doubt_about(name, reading.header, cells, source)
            else:
                finding = _worked_out(name, reading.header)
            if finding:
                found.setdefault((name, finding.message), finding)
    yield from found.values()


def suggested_headers(dataset: Dataset) -> dict[str, list[str]]:
    """For each of the files' headers that a warning asks about, the headers that it may stand for."""
    asked = {finding.column for finding in dataset.findings if finding.kind == SUGGESTION}
    return {
        reading.header: likely_headers(reading.header, likely)
        for source in dataset.sources
        for name, reading in source.columns.items()
        if name in asked and (likely := _likely(reading.header, dataset.table[name]))
    }


def _is_carried(name: str) -> bool:
    return quantity(name).group == "Other"


def _worked_out(name: str, header: str) -> Finding | None:
    if (meaning := understand(header)) and meaning.part:
        message = f"This is the {meaning.part} modulus. {label(name)} was worked out from it, and is larger."
        return Finding("note", "Layout", message, name)
    return None


def _doubt_about(name: str, header: str, cells: pd.Series, source: Source) -> Finding | None:
    sample = cells.dropna().head(_SAMPLED).tolist()
    is_numeric = cells.dtype.kind == "f"
    meaning = understand(header)
    if not sample:
        return None
    if meaning and meaning.part and not {MODULUS, SHEAR_MODULUS} & set(source.columns):
        message = f"The {meaning.part} modulus alone is not {label(meaning.name)}. Give the phase angle beside it."
        return Finding("warning", KIND, message, name)
    if meaning and is_incidental(meaning.name) and name == header:
        return _not_taken_as(meaning, name, source)
    counts_rows = is_numeric and (np.diff(sample) == 1).all() and cells.notna().all()
    if is_numeric and not header and not counts_rows:
        message = "These numbers have no header. Has a comma inside a number split it in two?"
        return Finding("warning", KIND, message, name)
    if not is_numeric and all(_is_several_numbers(cell) for cell in sample):
        message = "Each cell holds several numbers. Separate columns with commas, semicolons or tabs, not spaces."
        return Finding("warning", KIND, message, name)
    likely = _likely(header, cells)
    if likely and likely not in source.columns and quantity(likely).is_text != is_numeric:
        message = f"Is this {label(likely)}? It is not read as that until you correct the header, or confirm it."
        return Finding("warning", SUGGESTION, message, name)
    return None


def _likely(header: str, cells: pd.Series) -> str:
    if is_incidental(name := quantity_named(header)):
        return name
    is_grades = cells.dtype.kind != "f" and any(map(_is_grade, cells.dropna().head(_SAMPLED)))
    return "binder_grade" if is_grades else likely_column(header)


def _not_taken_as(meaning: Meaning, name: str, source: Source) -> Finding:
    """Why a column that is headed as a result or a property is only carried along."""
    declared = quantity(meaning.name)
    lead = f"This is not read as {declared.label}"
    if meaning.name in source.columns:
        return Finding("warning", KIND, f"{lead}, since {source.columns[meaning.name].header} is.", name)
    if declared.needs_unit and meaning.unit is None:
        symbols = ", ".join(unit.symbol for unit in declared.units)
        return Finding("warning", SUGGESTION, f"{lead} until it has a unit: one of {symbols}.", name)
    message = f"{lead}, which is from {declared.span(*declared.limits)}. Is it in another unit, or something else?"
    return Finding("warning", SUGGESTION, message, name)


def _is_several_numbers(text: str) -> bool:
    return len(text.split()) > 1 and all(map(is_number, text.split()))


def _is_grade(text: str) -> bool:
    try:
        parse_grade(text)
    except InputError:
        return False
    return text.upper().startswith(("PG", "PEN", "AC"))
