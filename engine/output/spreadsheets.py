"""Tables as CSV and as workbooks. Text stays text when a spreadsheet opens them."""

import io
import math

import numpy as np
import pandas as pd

from ..glossary import CONDITION, MODULUS, SIEVES, quantity, sieve_column
from ..units import System
from ..what_if.scenario import Scenario

_FORMULA = r"^(?=[=+\-@'])"
AS_TEXT = {"strings_to_formulas": False, "strings_to_urls": False}


def csv_text(table: pd.DataFrame) -> str:
    """An apostrophe goes before text that a spreadsheet would run as a formula. The reader takes it off again."""
    guarded = table.copy()
    for name, dtype in table.dtypes.items():
        if dtype.kind == "b":
            guarded[name] = table[name].map({True: "true", False: "false"})
        elif dtype.kind == "O":
            guarded[name] = table[name].astype(str).str.replace(_FORMULA, "'", regex=True)
    guarded.columns = table.columns.astype(str).str.replace(_FORMULA, "'", regex=True)
    return guarded.to_csv(index=False, float_format="%.10g", lineterminator="\n")


def csv_bytes(table: pd.DataFrame) -> bytes:
    """With the byte-order mark, without which Excel garbles accents."""
    return csv_text(table).encode("utf-8-sig")


def workbook_bytes(sheets: dict[str, pd.DataFrame]) -> bytes:
    content = io.BytesIO()
    with pd.ExcelWriter(content, engine="xlsxwriter", engine_kwargs={"options": AS_TEXT}) as writer:
        for name, table in sheets.items():
            table.to_excel(writer, sheet_name=name, index=False, freeze_panes=(1, 0))
            writer.sheets[name].autofit(700)
    return content.getvalue()


def template(system: System = "SI") -> bytes:
    """A workbook to fill in. Its example rows have no moduli, so a model learns nothing from them if they stay."""
    import xlsxwriter

    example = Scenario()
    sieves = [sieve_column(opening) for opening in SIEVES if opening <= 25]
    names = ["mix_id", *CONDITION, MODULUS, "phase_deg", *sieves, "va_pct", "vma_pct", "pb_pct", "gsb", "gmm", "gb"]
    rows = example.case.at(np.array([4.4, 21.1, 37.8]), np.full(3, 10.0))
    texts = {"mix_id": "Example", "binder_grade": example.asphalt.name}
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        sheet = workbook.add_worksheet("Mixes")
        sheet.write(0, 0, "A row a reading, in place of the example. Leave out any column that you do not have.")
        heading = workbook.add_format({"bold": True, "text_wrap": True, "bottom": 1, "valign": "top"})
        for column, name in enumerate([*names, "binder_grade"]):
            declared = quantity(name, system)
            sheet.write(1, column, declared.title(system), heading)
            if name in texts:
                sheet.write_column(2, column, [texts[name]] * len(rows))
                continue
            shown = declared.unit(system).from_internal
            values = [None if math.isnan(each) else round(shown(each), declared.decimals or 1) for each in rows[name]]
            sheet.write_column(2, column, values)
            low, high = map(shown, declared.limits)
            rule = {"validate": "decimal", "criteria": "between", "minimum": low, "maximum": high}
            sheet.data_validation(2, column, 10_000, column, rule | {"error_message": f"From {low:.3g} to {high:.6g}."})
        sheet.set_column(0, len(names), 13)
        sheet.set_row(1, 32)
        sheet.freeze_panes(2, 1)
    return content.getvalue()
