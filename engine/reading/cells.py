"""From a file's bytes to grids of cells. What a file is follows from its content, not its extension."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from xml.etree.ElementTree import ParseError

import numpy as np
import pandas as pd

from ..data.numbers import is_number
from ..errors import InputError
from .cell_formats import Formats, column_number, filled_extent, read_formats

MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 400 * 2**20
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000

LONG_FILE_LINES = 2_000  # beyond which a clean table is worth a quicker way
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ZIP = b"PK\x03\x04"


@dataclass(frozen=True)
class Sheet:
    """A worksheet's or a text file's cells, before anything is made of them."""

    name: str  # empty for a text file
    cells: pd.DataFrame  # numbered from 0 like the file's own, and categorical for a text file. An empty cell is "".
    uses_decimal_point: bool  # as far as the kind of file tells
    hidden_rows: tuple[int, ...] = ()
    hidden_columns: tuple[int, ...] = ()


def read_sheets(content: bytes, wanted: Collection[str] = ()) -> tuple[list[Sheet], list[str]]:
    """The sheets named, or else the visible ones, and the names of them all. A text file is one sheet."""
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    is_workbook = content.startswith((_ZIP, XLS_SIGNATURE))
    return _read_workbook(content, wanted) if is_workbook else ([_read_text(content)], [])


def refuse_if_too_large(rows: int, columns: int) -> None:
    """Raises `InputError` for a table that is past the limits."""
    if _is_too_large(rows, columns):
        raise InputError(
            f"The table spans {rows:,} rows and {columns:,} columns. "
            f"The limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
        )


def _is_too_large(rows: int, columns: int) -> bool:
    return rows > MAX_ROWS + 100 or columns > MAX_COLUMNS or rows * columns > MAX_CELLS  # 100 rows for titles and notes


def _read_text(content: bytes) -> Sheet:
    import clevercsv

    content = _as_utf_8(content)
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    line_count = int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n")))
    refuse_if_too_large(line_count, 1)
    start = "\n".join(content[:20_000].decode(errors="ignore").splitlines()[:60])
    has_rivals = any(mark in start for mark in ";\t|")
    dialect = clevercsv.Detector().detect(start, delimiters=[",", ";", "\t", "|"]) if has_rivals else None
    delimiter = (dialect and dialect.delimiter) or ","
    if _is_spaced_under_header(start, delimiter):
        content = _with_delimiters(content, delimiter)
    cells = _split_rectangle(content, delimiter, line_count) if line_count > LONG_FILE_LINES else None
    if cells is None:
        cells = _split_any_text(content, delimiter)
    return Sheet("", cells, uses_decimal_point=delimiter == ",")


def _as_utf_8(content: bytes) -> bytes:
    import charset_normalizer

    unmarked = content.removeprefix(codecs.BOM_UTF8)
    if unmarked.isascii() and b"\0" not in unmarked and unmarked and not unmarked.isspace():
        return unmarked
    decoded = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError("This is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252.")
    if not text.strip():
        raise InputError("The file is empty.")
    return text.encode()


def _split_rectangle(content: bytes, delimiter: str, line_count: int) -> pd.DataFrame | None:
    """The cells of a clean table, twice as fast. None for ragged lines, or for padding that Arrow would keep."""
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.csv

    width = content.count(delimiter.encode(), 0, content.index(b"\n")) + 1
    if _is_too_large(line_count, width):
        return None
    names = list(map(str, range(width)))
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(content),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows < line_count:  # a quotation mark runs over the end of a line, and may have been left open
        return None
    columns = {}
    for place, texts in enumerate(table.columns):
        # A recipe repeats down its rows, and is then hashed once.
        texts = texts.combine_chunks()
        starts = np.append(0, pc.indices_nonzero(pc.not_equal(texts[1:], texts[:-1])).to_numpy().astype(np.intp) + 1)
        coded = texts.take(starts).dictionary_encode()
        distinct = coded.dictionary
        if pc.any(pc.starts_with(distinct, " ")).as_py():
            return None
        codes = np.repeat(coded.indices.to_numpy(), np.diff(starts, append=len(texts)))
        columns[place] = pd.Categorical.from_codes(codes, pd.Index(distinct, dtype=str), validate=False)
    return pd.DataFrame(columns, copy=False)


def _split_any_text(content: bytes, delimiter: str) -> pd.DataFrame:
    rows, columns = _extent(content, delimiter)
    refuse_if_too_large(rows, columns)
    try:
        return pd.read_csv(
            io.BytesIO(content), sep=delimiter, names=range(columns), dtype="category", na_filter=False,
            skip_blank_lines=False, skipinitialspace=True, low_memory=False,
        )  # fmt: skip
    except (pd.errors.ParserError, csv.Error) as error:
        raise InputError(f"The text cannot be split into cells. Is a quotation mark left open? ({error})") from error


def _is_spaced_under_header(start: str, delimiter: str) -> bool:
    """Whether the header has delimiters and the numbers under it have only spaces, as scripts often write them."""
    lines = start.splitlines()
    headers = [number for number, line in enumerate(lines) if delimiter in line]
    if not headers:
        return False
    width = lines[headers[-1]].count(delimiter) + 1
    records = [line.split() for line in lines[headers[-1] + 1 :] if line.strip()]
    is_header = not any(map(is_number, lines[headers[-1]].split(delimiter)))
    return is_header and bool(records) and all(len(cells) == width and is_number(cells[-1]) for cells in records)


def _with_delimiters(content: bytes, delimiter: str) -> bytes:
    mark = delimiter.encode()
    header_end = content.find(b"\n", content.rindex(mark))
    return content[:header_end] + b"\n".join(mark.join(line.split()) for line in content[header_end:].split(b"\n"))


def _extent(content: bytes, delimiter: str) -> tuple[int, int]:
    """The number of lines, and of cells in the longest, counted before any memory is given to them."""
    characters = np.frombuffer(content + b"\n", np.uint8)
    delimiters = np.flatnonzero(characters == ord(delimiter))
    line_ends = np.flatnonzero(characters == ord("\n"))
    delimiters_per_line = np.diff(np.searchsorted(delimiters, line_ends), prepend=0)
    return len(line_ends), 1 + int(delimiters_per_line.max())


def _read_workbook(content: bytes, wanted: Collection[str]) -> tuple[list[Sheet], list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        has_merges = True
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
        if archive:
            _check_archive(archive)
            has_merges = "content.xml" not in archive.namelist()  # calamine does not read those of an ODS file
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        if wanted:
            names = [name for name in workbook.sheet_names if name.strip().casefold() in map(str.casefold, wanted)]
        if not names:
            listed = ", ".join(workbook.sheet_names)
            raise InputError(f"There is no sheet named {' or '.join(wanted)}. The sheets are: {listed}.")
        sheets, total = [], 0
        for name in names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=has_merges)
            rows, columns = (last + 1 for last in sheet.end or (-1, -1))
            refuse_if_too_large(rows, columns)
            if (total := total + rows * columns) > MAX_CELLS:
                raise InputError(f"The sheets hold more than the limit of {MAX_CELLS:,} cells. Choose some of them.")
            # A formula's error is kept as its text, so that #DIV/0! is reported and not taken for an empty cell.
            grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            cells = np.array(grid, dtype=object).reshape(rows, columns)
            formats = read_formats(archive, name) if archive else Formats()
            _show_as_excel_does(cells, formats)
            _fill_merged(cells, (sheet.merged_cell_ranges if has_merges else None) or [])
            hidden = _lines_in(formats.hidden_rows, rows), _lines_in(formats.hidden_columns, columns)
            sheets.append(Sheet(name, pd.DataFrame(cells, dtype=object), True, *hidden))
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, KeyError, ValueError) as error:
        raise InputError(f"The workbook is damaged, has a password, or is far past the limits ({error}).") from error
    return sheets, workbook.sheet_names


def _show_as_excel_does(cells: np.ndarray, formats: Formats) -> None:
    """A formula's error becomes its text, and 0.015 in a cell that is formatted as % becomes 1.5%."""
    from python_calamine import CellError

    is_error = np.array([isinstance(cell, CellError) for cell in cells.flat], dtype=bool).reshape(cells.shape)
    cells[is_error] = [error.value for error in cells[is_error]]
    is_percentage = np.zeros(cells.shape, dtype=bool)
    for span in formats.percent_cells:
        is_percentage[span] = True
    shown = [_as_percentage(cell) if type(cell) in (int, float) else cell for cell in cells[is_percentage]]
    cells[is_percentage] = np.array(shown, dtype=object)


def _as_percentage(fraction: float) -> str:
    # With exactly three decimals, the point could be taken for a thousands separator.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{100 * fraction:.12g}") + "%"


def _lines_in(spans: list[slice], count: int) -> tuple[int, ...]:
    return tuple(line for span in spans for line in range(count)[span])


def _fill_merged(cells: np.ndarray, ranges: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A merged value stands in each of its cells, except for a title or a note that has its row to itself."""
    filled = (cells != "").sum(axis=1) if ranges else []
    for (top, left), (bottom, right) in ranges:
        if top < len(cells) and left < cells.shape[1] and filled[top] > 1:
            cells[top : bottom + 1, left : right + 1] = cells[top, left]


def _check_archive(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far from the table could exhaust memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            with archive.open(name) as member:
                span = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', member.read(4096))
            if span and _is_too_large(int(span[2]), column_number(span[1].decode())):
                refuse_if_too_large(*filled_extent(archive.read(name)))
