import io
import re
import zipfile

import pytest

from engine.errors import InputError
from engine.reading.cells import MAX_BYTES, MAX_ROWS
from tests.reading import forms
from tests.tables import read

ROWS = [["Mix", "Va"], ["A", 4]]


def repacked(content, member, change):
    source, result = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in source.namelist():
            archive.writestr(name, change(source.read(name)) if member in name else source.read(name))
    return result.getvalue()


def far_cell(sheet):
    """In the last corner of a sheet whose stated size does not own up to it."""
    return sheet.replace(b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>')


def repeated_cells(content):
    row = b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" '
    row += b'office:value="1" table:number-columns-repeated="16000"/></table:table-row>'
    return re.sub(b"</table:table>", row + b"</table:table>", content)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (lambda: b"x" * (MAX_BYTES + 1), "larger than the limit"),
        (lambda: b"Mix,Va\n" + b"A,4\n" * (MAX_ROWS + 1), "500,000"),
        (lambda: b"Mix,Va" + b"," * 5000 + b"\nA,4", "columns"),
        (lambda: repacked(forms.xlsx(ROWS), "sheet1.xml", lambda sheet: sheet + b" " * 2**29), "unpacks"),
        (lambda: repacked(forms.xlsx(ROWS), "sheet1.xml", far_cell), "limit"),
        (lambda: repacked(forms.ods(ROWS), "content.xml", repeated_cells), "limit"),
        (lambda: forms.xlsx(ROWS)[:900], "damaged"),
        (lambda: b"", "empty"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither a workbook nor text"),
    ],
)
def test_a_file_past_a_limit_or_unreadable_is_refused(content, said):
    with pytest.raises(InputError, match=said):
        read(content())
