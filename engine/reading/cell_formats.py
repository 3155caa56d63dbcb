"""What a workbook shows and calamine does not report: which cells are formatted as %, and which lines are hidden."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.etree import ElementTree

import numpy as np

_BUILT_IN_PERCENT_FORMATS = {"9", "10"}  # 0% and 0.00%, in ECMA-376
_LITERAL_TEXT = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')  # a % sign in these does not multiply by 100
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@dataclass
class Formats:
    """Those of one sheet. Rows and columns are counted from 0."""

    percent_cells: list[tuple[slice, slice]] = field(default_factory=list)
    hidden_rows: list[slice] = field(default_factory=list)
    hidden_columns: list[slice] = field(default_factory=list)


def read_formats(archive: zipfile.ZipFile, sheet_name: str) -> Formats:
    """The formats of a sheet in an xlsx or ods file. Other kinds of workbook give none."""
    if "content.xml" in archive.namelist():
        return _ods_formats(archive.read("content.xml"), sheet_name)
    if "xl/workbook.xml" in archive.namelist():
        return _xlsx_formats(archive.read(_part_of(archive, sheet_name)), _percent_styles(archive))
    return Formats()


def filled_extent(sheet_xml: bytes) -> tuple[int, int]:
    """The rows and columns that an xlsx sheet's values span. A cell that has only a border does not count."""
    rows = columns = 0
    for row, element in _xlsx_rows(sheet_xml):
        for column, _ in _filled_cells(element):
            rows = max(rows, row + 1)
            columns = max(columns, column + 1)
    return rows, columns


def column_number(letters: str) -> int:
    """A spreadsheet's column, counted from 1 for A."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _part_of(archive: zipfile.ZipFile, sheet_name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    links = {each.get("name"): link for each in sheets for key, link in each.items() if key.endswith("}id")}
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {each.get("Id"): each.attrib["Target"] for each in relations}
    return str(PurePosixPath("/xl", targets[links[sheet_name]])).lstrip("/")


def _percent_styles(archive: zipfile.ZipFile) -> set[str]:
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = _BUILT_IN_PERCENT_FORMATS | {
        each.get("numFmtId")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL_TEXT.sub("", each.get("formatCode", ""))
    }
    cell_styles = styles.iterfind("{*}cellXfs/{*}xf")
    return {str(number) for number, style in enumerate(cell_styles) if style.get("numFmtId") in formats}


def _xlsx_formats(sheet_xml: bytes, percent_styles: set[str]) -> Formats:
    formats = Formats()
    if not percent_styles and not re.search(rb"hidden=.[1t]", sheet_xml):
        return formats  # most sheets, which are spared a second parse
    for row, element in _xlsx_rows(sheet_xml):
        if _is_hidden(element):
            formats.hidden_rows.append(slice(row, row + 1))
        cells = _filled_cells(element)
        formats.percent_cells += [
            np.s_[row : row + 1, column : column + 1] for column, cell in cells if cell.get("s", "0") in percent_styles
        ]
    for _, element in ElementTree.iterparse(io.BytesIO(sheet_xml), events=["start"]):
        if element.tag.endswith("}sheetData"):
            break
        if element.tag.endswith("}col") and _is_hidden(element):
            formats.hidden_columns.append(slice(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
    return formats


def _is_hidden(element: ElementTree.Element) -> bool:
    return element.get("hidden") in ("1", "true")


def _xlsx_rows(sheet_xml: bytes) -> Iterator[tuple[int, ElementTree.Element]]:
    """A row or a cell that does not state its place follows the one before it."""
    number = 0
    for _, element in ElementTree.iterparse(io.BytesIO(sheet_xml)):
        if element.tag.endswith("main}row"):
            number = int(element.get("r", number + 1))
            yield number - 1, element
            element.clear()


def _filled_cells(row: ElementTree.Element) -> Iterator[tuple[int, ElementTree.Element]]:
    number = 0
    for cell in row:
        number = column_number(cell.get("r", "").rstrip("0123456789")) or number + 1
        if len(cell):
            yield number - 1, cell


def _ods_formats(content_xml: bytes, sheet_name: str) -> Formats:
    formats = Formats()
    tables = ElementTree.fromstring(content_xml).iter(f"{_TABLE}table")
    table = {each.get(f"{_TABLE}name"): each for each in tables}[sheet_name]
    for columns, element in _ods_spans(table.iter(f"{_TABLE}table-column"), "columns"):
        if element.get(f"{_TABLE}visibility", "visible") != "visible":
            formats.hidden_columns.append(columns)
    for rows, element in _ods_spans(table.iter(f"{_TABLE}table-row"), "rows"):
        if element.get(f"{_TABLE}visibility", "visible") != "visible":
            formats.hidden_rows.append(rows)
        for columns, cell in _ods_spans(iter(element), "columns"):
            if cell.get(f"{_OFFICE}value-type") == "percentage":
                formats.percent_cells.append((rows, columns))
    return formats


def _ods_spans(elements: Iterator[ElementTree.Element], lines: str) -> Iterator[tuple[slice, ElementTree.Element]]:
    """One element may stand for several rows or columns that are alike."""
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{_TABLE}number-{lines}-repeated", 1))
        yield slice(start, stop), element
        start = stop
