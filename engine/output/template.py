"""The workbook that a user fills in with their own mixes."""

import io
import math

import numpy as np

from ..arrays import Floats
from ..asphalt.modulus import Loads
from ..glossary import CONDITION, MODULUS, SIEVES, quantity, sieve_column
from ..units import System
from ..what_if.scenario import Scenario

_HEADING_ROW = 1
_FIRST_ROW = 2
_LAST_CHECKED_ROW = 10_000
_EXAMPLE_TEMPERATURES_C = (4.4, 21.1, 37.8)


def template(system: System = "SI") -> bytes:
    """A workbook to fill in. Its example rows have no moduli, so a model learns nothing from them if they stay."""
    import xlsxwriter

    example = Scenario()
    rows = example.case.at(*Loads.paired(np.array(_EXAMPLE_TEMPERATURES_C), 10.0))
    texts = {"mix_id": "Example", "binder_grade": example.asphalt.name}
    sieves = [sieve_column(opening) for opening in SIEVES if opening <= 25]
    volumetrics = ["va_pct", "vma_pct", "pb_pct", "gsb", "gmm", "gb"]
    names = ["mix_id", *CONDITION, MODULUS, "phase_deg", *sieves, *volumetrics, "binder_grade"]
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        sheet = workbook.add_worksheet("Mixes")
        sheet.write(0, 0, "A row a reading, in place of the example. Leave out any column that you do not have.")
        heading = workbook.add_format({"bold": True, "text_wrap": True, "bottom": 1, "valign": "top"})
        for column, name in enumerate(names):
            sheet.write(_HEADING_ROW, column, quantity(name, system).title(system), heading)
            if name in texts:
                sheet.write_column(_FIRST_ROW, column, [texts[name]] * len(rows))
            else:
                sheet.write_column(_FIRST_ROW, column, _cells(name, rows[name], system))
                sheet.data_validation(_FIRST_ROW, column, _LAST_CHECKED_ROW, column, _validation(name, system))
        sheet.set_column(0, len(names) - 1, 13)
        sheet.set_row(_HEADING_ROW, 32)
        sheet.freeze_panes(_FIRST_ROW, 1)
    return content.getvalue()


def _cells(name: str, values: Floats, system: System) -> list[float | None]:
    declared = quantity(name, system)
    shown = declared.unit(system).from_internal(values)
    return [None if math.isnan(value) else round(value, declared.decimals or 1) for value in shown]


def _validation(name: str, system: System) -> dict[str, object]:
    """Excel's rule that refuses a number outside the quantity's physical range."""
    declared = quantity(name, system)
    low, high = map(declared.unit(system).from_internal, declared.limits)
    return {
        "validate": "decimal",
        "criteria": "between",
        "minimum": low,
        "maximum": high,
        "error_message": f"From {low:.3g} to {high:.6g}.",
    }
