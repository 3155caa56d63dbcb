"""Small tables for tests."""

import pandas as pd

from engine.asphalt.mix import Cases
from engine.output.spreadsheets import csv_bytes
from engine.reading.files import read_files

# The mix of the worked examples: 22% retained on 9.5 mm, 48% on 4.75 mm, 5% dust, 4% voids and Vbe of 10.5%
EXAMPLE = {
    "passing_19": 100.0, "passing_9.5": 78.0, "passing_4.75": 52.0, "passing_0.075": 5.0, "va_pct": 4.0,
    "vbe_pct": 10.5, "binder_grade": "PG 64-22", "temperature_c": 21.1, "frequency_hz": 10.0,
}  # fmt: skip


def frame(*changes):
    """A row of the example mix for each set of changes."""
    return pd.DataFrame([EXAMPLE | change for change in changes or [{}]])


def cases(*changes):
    return Cases.from_table(frame(*changes))


def read(source, **options):
    """A table, text or bytes, through the product's own reader."""
    content = csv_bytes(source) if isinstance(source, pd.DataFrame) else source
    return read_files([("lab.csv", content.encode() if isinstance(content, str) else content)], **options)


def messages(dataset, severity):
    return [dataset.describe(finding) for finding in dataset.findings if finding.severity == severity]
