"""Rows and columns that a workbook hides. They are read, since hiding is not deleting, but never without a word."""

import numpy as np

from ..data.dataset import Dataset
from ..data.findings import Finding
from .cells import XLS_SIGNATURE, Sheet

KIND = "Hidden"


def unseen_formats(file_name: str, content: bytes) -> list[Finding]:
    """A note for a workbook in Excel's old format, of which only the values can be read."""
    message = (
        f"{file_name} is in the old xls format, in which hidden rows and cells formatted as % cannot be seen. "
        "Every row was read. If it has either, save it as xlsx."
    )
    return [Finding("note", KIND, message)] if content.startswith(XLS_SIGNATURE) else []


def with_hidden_lines_named(dataset: Dataset, sheet: Sheet) -> Dataset:
    """The data set that was read from this sheet, with a warning for the hidden cells that it uses."""
    if not sheet.hidden_rows and not sheet.hidden_columns:
        return dataset
    findings = []
    for source in dataset.sources:
        records, fields = sheet.hidden_rows, sheet.hidden_columns
        if source.sideways:
            records, fields = fields, records
        if len(rows := source.rows[np.isin(source.lines, records)]):
            message = "These are hidden in the workbook, and were read. Leave them out if they should not count."
            findings.append(Finding("warning", KIND, message, rows=rows))
        for name, reading in source.columns.items():
            if len(rows := source.rows[np.isin(reading.places, fields)[source.blocks]]):
                findings.append(
                    Finding("warning", KIND, "These are hidden in the workbook, and were read.", name, rows)
                )
    return dataset.with_findings(findings)
