"""The quick ways for long files give what the general ones do. The tables are simulated."""

import pandas as pd
import pytest

from engine.output.spreadsheets import csv_text
from engine.reading import cells, clean_tables
from sample_data.simulate import simulate
from tests.tables import read

CHANGES = {
    "clean": lambda lines: lines,
    "typo": lambda lines: [*lines, lines[-1] + "x"],
    "repeat": lambda lines: [*lines, lines[5]],
    "summary": lambda lines: [*lines, "Average," + lines[-1].partition(",")[2]],
    "header again": lambda lines: [*lines[:20], lines[0], *lines[20:]],
    "blank line": lambda lines: [*lines[:20], "", *lines[20:]],
    "title": lambda lines: ["Results", *lines],
    "padded": lambda lines: [line.replace(",", ", ") for line in lines],
    "semicolons": lambda lines: (
        [lines[0].replace(",", ";")] + [x.replace(",", ";").replace(".", ",") for x in lines[1:]]
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_long_file_reads_as_a_short_one_does(change, monkeypatch):
    text = "\n".join(CHANGES[change](csv_text(simulate(3, seed=1)).splitlines()))
    general = read(text)
    for module in (cells, clean_tables):
        monkeypatch.setattr(module, "LONG_FILE_LINES", 10)
    (sheet,), _ = cells.read_sheets(text.encode())
    assert bool(clean_tables.find_clean_table(sheet)) == (change in ("clean", "repeat", "padded", "semicolons"))
    quick = read(text)
    pd.testing.assert_frame_equal(quick.table, general.table)
    assert list(map(quick.describe, quick.findings)) == list(map(general.describe, general.findings))
