"""From a file's bytes to grids of cells. What a file is follows from its content, not its extension."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass

import pandas as pd

from ..errors import InputError

MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 400 * 2**20
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a text file
    cells: pd.DataFrame  # numbered from 0 like the file's own rows and columns; an empty cell is ""
    uses_decimal_point: bool  # as far as the kind of file tells


def read_sheets(content: bytes, sheet: str | None = None) -> list[Sheet]:
    """Every sheet of a workbook, or the one named. A text file is one sheet."""
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    return _read_workbook(content, sheet) if content.startswith((_ZIP, _OLE)) else [_read_text(content)]


def _refuse_if_too_large(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + 100 or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:  # 100 rows for titles and notes
        raise InputError(
            f"The table spans {rows:,} rows and {columns:,} columns. "
            f"The limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
        )


def _read_text(content: bytes) -> Sheet:
    import charset_normalizer
    import clevercsv

    decoded = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError("This is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252.")
    if not text.strip():
        raise InputError("The file is empty.")
    lines = io.StringIO(text, newline=None).readlines()
    _refuse_if_too_large(len(lines), 1)
    dialect = clevercsv.Detector().detect("".join(lines[:60])[:20_000], delimiters=[",", ";", "\t", "|"])
    delimiter = (dialect and dialect.delimiter) or ","
    columns = 1 + max(line.count(delimiter) for line in lines)
    _refuse_if_too_large(len(lines), columns)
    try:
        cells = pd.read_csv(
            io.StringIO("".join(lines)), sep=delimiter, names=range(columns), dtype=str, na_filter=False,
            skip_blank_lines=False, skipinitialspace=True,
        )  # fmt: skip
    except (pd.errors.ParserError, csv.Error) as error:
        raise InputError(f"The text cannot be split into cells. Is a quotation mark left open? ({error})") from error
    return Sheet("", cells.fillna(""), uses_decimal_point=delimiter == ",")


def _read_workbook(content: bytes, wanted: str | None) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(_ZIP):
            _check_archive(zipfile.ZipFile(io.BytesIO(content)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [name for name in workbook.sheet_names if wanted is None or name.casefold() == wanted.casefold()]
        if not names:
            raise InputError(f"There is no sheet named {wanted}. The sheets are: {', '.join(workbook.sheet_names)}.")
        grids = [
            workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False) for name in names
        ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"The workbook is damaged or protected by a password ({error}).") from error
    for grid in filter(None, grids):
        _refuse_if_too_large(len(grid), len(grid[0]))
    return [Sheet(name, pd.DataFrame(grid, dtype=object), True) for name, grid in zip(names, grids, strict=True)]


def _check_archive(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far from the table could exhaust memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            with archive.open(name) as member:
                span = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', member.read(4096))
            if span:
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(span[1])))
                _refuse_if_too_large(int(span[2]), columns)
