"""Summary files of the Asphalt Mixture Performance Tester: one specimen at one temperature, found by its labels."""

import re
from pathlib import PurePath

import numpy as np
import pandas as pd

from ...data.column_names import fold, understand
from ...data.numbers import as_text, is_blank, is_measure, is_number
from ...errors import InputError
from ...glossary import MODULUS, label
from ..cells import Sheet
from ..layouts.labels import specimen_names, take_loads
from ..layouts.layout import Field, Layout
from . import fhwa

_HEADINGS = ("testinformation", "projectname", "targettest", "identification")  # with which another test begins
_NO_MODULUS = "This AMPT summary has no dynamic modulus under Test results summary. Was the test stopped?"
_LONGEST = 5000  # rows; a longer sheet is a table
_RUN_MARKS = re.compile(r"(?i)[-_ ]*(?<![a-z])(repeat(ed)?|re-?test(ed)?|redo|re-?run|sum(mary)?)(?![a-z])")


def find_ampt_layouts(sheet: Sheet, file_name: str) -> list[Layout]:
    """A layout for each summary in the sheet, which usually has one or none."""
    if not sheet.cells.size or len(sheet.cells) > _LONGEST:
        return []
    first = int(np.argmax((sheet.cells != "").any().to_numpy()))
    labels = [fold(as_text(cell)) for cell in sheet.cells[first]]
    starts = [line for line, name in enumerate(labels) if name == "testresultssummary"]
    return [
        _summary(sheet, first, labels, (before, start, stop), sheet.name or PurePath(file_name).stem)
        for before, start, stop in zip([0, *starts], starts, [*starts[1:], len(labels)], strict=False)
    ]


def without_run_marks(name: str) -> str:
    """A test's name without the "_Sum" that the machine adds, or an operator's "Repeated"."""
    return _RUN_MARKS.sub("", name)


def _summary(sheet: Sheet, first: int, labels: list[str], span: tuple[int, int, int], name: str) -> Layout:
    before, start, stop = span
    values = sheet.cells.iloc[:, first + 1 :].astype(object)

    def stated(*beginnings: str) -> str:
        lines = [line for line in range(before, start) if labels[line].startswith(beginnings) and values.size]
        return as_text(values.iat[lines[-1], 0]) if lines and not is_blank(values.iat[lines[-1], 0]) else ""

    stop = next((line for line in range(start, stop) if labels[line].startswith(_HEADINGS)), stop)
    measured = values.iloc[start:stop].map(is_measure).to_numpy(bool)  # a remark typed beside the results is not
    if not measured.any():
        raise InputError(_NO_MODULUS)
    frequency_line = start + int(np.argmax(measured.any(axis=1)))
    records = values.loc[:, (values.iloc[frequency_line] != "") & measured.any(axis=0)]
    rows = {}
    for line in range(frequency_line + 1, stop):
        header = " ".join(as_text(sheet.cells.iat[line, first]).split())
        if understand(header) and any(map(is_number, records.iloc[line])):
            rows[header] = line
    units = {meaning.name: meaning.unit for header in rows if (meaning := understand(header))}
    if MODULUS not in units:
        raise InputError(_NO_MODULUS)

    def same(header: str, cell: str) -> Field:
        return Field(header, pd.Series([cell] * records.shape[1], dtype=object), [-1])

    identification = stated("identification", "specimenid") or name
    mix, specimen = specimen_names(without_run_marks(identification), fhwa.MIX_NOUNS)
    fields = [
        same("Mix", mix or stated("projectname") or "Tested mix"),
        same("Specimen", specimen or name),
        *(
            Field(header, records.iloc[line].astype(object).reset_index(drop=True), [line])
            for header, line in {label("frequency_hz"): frequency_line, **rows}.items()
        ),
    ]
    # The target is typed with no unit. It is in that of the logged temperature.
    unit = f" ({logged.symbol})" if (logged := units.get("temperature_c")) else ""
    if target := stated("targettesttemperature"):
        fields.append(
            same(label("target_temperature_c" if "temperature_c" in units else "temperature_c") + unit, target)
        )
    named = [take_loads(text)[1].get("temperature_c") for text in (name, identification)]
    if load := next((each for each in named if each and each.header.endswith(")")), None):
        fields.append(same(f"Named {load.header}", load.cell))
    if stated("simulated"):
        fields.append(same("Simulated", stated("simulated")))
    lines = records.columns.to_numpy()
    return Layout(sheet, fields, lines, np.zeros(len(lines), np.intp), sideways=True)
