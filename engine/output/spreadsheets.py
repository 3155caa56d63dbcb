"""Tables as CSV and as workbooks. Text stays text when a spreadsheet opens them."""

import io

import pandas as pd

_FORMULA = r"^(?=[=+\-@'])"
AS_TEXT = {"strings_to_formulas": False, "strings_to_urls": False}


def csv_text(table: pd.DataFrame) -> str:
    """An apostrophe goes before text that a spreadsheet would run as a formula. The reader takes it off again."""
    guarded = table.copy()
    for name, dtype in table.dtypes.items():
        if dtype.kind == "b":
            guarded[name] = table[name].map({True: "true", False: "false"})
        elif dtype.kind == "f":
            guarded[name] = table[name] + 0.0  # or -0.0 would be written as -0
        elif dtype.kind == "O":
            guarded[name] = table[name].astype(str).str.replace(_FORMULA, "'", regex=True)
    guarded.columns = table.columns.astype(str).str.replace(_FORMULA, "'", regex=True)
    return guarded.to_csv(index=False, float_format="%.10g", lineterminator="\n")


def csv_bytes(table: pd.DataFrame) -> bytes:
    """With the byte-order mark, without which Excel garbles accents."""
    return csv_text(table).encode("utf-8-sig")


def workbook_bytes(sheets: dict[str, pd.DataFrame]) -> bytes:
    """An Excel file with a sheet for each table, under its key."""
    content = io.BytesIO()
    with pd.ExcelWriter(content, engine="xlsxwriter", engine_kwargs={"options": AS_TEXT}) as writer:
        for name, table in sheets.items():
            table.to_excel(writer, sheet_name=name, index=False, freeze_panes=(1, 0))
            writer.sheets[name].autofit(700)
    return content.getvalue()
