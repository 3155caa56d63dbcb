"""Small tables for tests."""

import pandas as pd

from engine.asphalt.mix import Cases
from engine.output.spreadsheets import csv_bytes
from engine.reading.files import read_files
from sample_data.simulate import simulate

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


def with_a_dropped_digit():
    """Simulated mixes in which one reading of about 7,000 MPa was typed as 700, and that reading's row."""
    table = simulate(5)
    slipped = (table["e_star_mpa"] - 7000).abs().idxmin()
    table.loc[slipped, "e_star_mpa"] = 700.0
    return table, table.loc[slipped]
