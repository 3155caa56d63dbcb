"""The job-mix formula as a workbook: laid out as the page is, with real numbers and Excel's own chart."""

import io
import math
from collections.abc import Sequence
from typing import Any

from ..spreadsheets import AS_TEXT
from .cells import Cell, Table
from .chart import Chart
from .sheet import SIGNATURES, Sheet

Span = tuple[int, int]  # the first and the last column of a cell

# In characters: the gradation's eight columns, a gap, and the properties' six.
_WIDTHS = (9.5, 6.5, 6, 5.5, 5.5, 6, 6, 12.5, 1.5, 27, 12, 6.5, 10, 9, 12.5)
_WHOLE = (0, len(_WIDTHS) - 1)
_GRADATION = [(column, column) for column in range(8)]
_PROPERTIES = [(column, column) for column in range(9, 15)]
_MATERIALS = [(0, 6), (7, 9), *_PROPERTIES[1:]]
_PARTICULARS = [((0, 1), (2, 6)), ((7, 8), (9, 9)), ((10, 11), (12, 14))]  # each heading's span, and its entry's
_SIGNATURES = [(0, 5), (7, 9), (11, 14)]
_TYPE_PT = 10
_LINE_PT = 15.0
_RULE = "#CCCCCC"
_CHART_ROWS = 18
_CHART_PIXELS = {"width": 440, "height": 20 * (_CHART_ROWS - 1)}  # a row is 20 pixels
_CHART_SHEET = "Chart data"
_LOOKS: dict[str, dict[str, Any]] = {
    "target": {
        "line": {"color": "black", "width": 1.5},
        "marker": {"type": "circle", "size": 4, "fill": {"color": "black"}, "border": {"color": "black"}},
    },
    "tolerance": {
        "line": {"none": True},
        "marker": {"type": "long_dash", "size": 7, "fill": {"color": "black"}, "border": {"none": True}},
    },
    "density": {"line": {"color": "gray", "width": 0.75, "dash_type": "round_dot"}, "marker": {"type": "none"}},
    "limit": {
        "line": {"none": True},
        "marker": {"type": "square", "size": 6, "fill": {"none": True}, "border": {"color": "black"}},
    },
}


def workbook(sheet: Sheet, is_letter: bool) -> bytes:
    """An Excel file that is set up to print on one sheet, of Letter or else of A4."""
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, AS_TEXT | {"in_memory": True}) as book:
        paper = _Paper(book)
        row = paper.paragraph(0, sheet.title, bold=True, font_size=16, bottom=2)
        if sheet.example_notice:
            row = paper.paragraph(row, sheet.example_notice, bold=True, border=8)
        row = paper.paragraph(row, sheet.verdict, bold=True)
        row = paper.particulars(row + 1, sheet.particulars)
        top = paper.table(row + 1, sheet.materials, _MATERIALS) + 1
        row = paper.table(top, sheet.gradation, _GRADATION)
        if sheet.chart:
            paper.worksheet.insert_chart(row + 1, 0, _native_chart(book, sheet.chart))
            row += _CHART_ROWS
        row = max(row, paper.table(top, sheet.properties, _PROPERTIES)) + 1
        for note in (*sheet.notes, sheet.key):
            row = paper.paragraph(row, note)
        for span, role in zip(_SIGNATURES, SIGNATURES, strict=True):
            paper.write(row + 3, span, Cell(f"{role}, and date"), top=1)
        end = paper.paragraph(row + 5, sheet.byline, font_size=8)
        paper.set_up(end, is_letter)
    return content.getvalue()


class _Paper:
    """The formula's worksheet. Each method that writes rows returns the next free one."""

    def __init__(self, book: Any) -> None:
        self.book = book
        self.worksheet = book.add_worksheet("Job-mix formula")
        self.heights: dict[int, float] = {}

    def write(self, row: int, span: Span, cell: Cell, **style: Any) -> None:
        first, last = span
        usual: dict[str, Any] = {
            "font_size": _TYPE_PT,
            "valign": "top",
            "bold": cell.is_strong,
            "italic": cell.is_estimate,
        }
        style = {**usual, "text_wrap": True, "num_format": _number_format(cell), **style}
        look = self.book.add_format(style)
        if last > first:
            self.worksheet.merge_range(row, first, row, last, "", look)
        if cell.number is not None:
            self.worksheet.write_number(row, first, cell.number, look)
        elif cell.text:
            self.worksheet.write_string(row, first, cell.text, look)
        else:
            self.worksheet.write_blank(row, first, None, look)
        # Excel does not make a row taller for a merged cell.
        scale = style["font_size"] / _TYPE_PT
        lines = max(math.ceil(len(cell.text) * scale / (sum(_WIDTHS[first : last + 1]) + 1)), 1)
        self.heights[row] = max(self.heights.get(row, 0), lines * scale * _LINE_PT)

    def paragraph(self, row: int, text: str, **style: Any) -> int:
        self.write(row, _WHOLE, Cell(text), **style)
        return row + 1

    def particulars(self, row: int, particulars: Sequence[tuple[str, str]]) -> int:
        for place, (heading, text) in enumerate(particulars):
            down, across = divmod(place, len(_PARTICULARS))
            heading_span, entry_span = _PARTICULARS[across]
            self.write(row + down, heading_span, Cell(heading), align="left", indent=1 if across else 0)
            self.write(row + down, entry_span, Cell(text, is_strong=True), bottom=1, bottom_color=_RULE)
        return row + math.ceil(len(particulars) / len(_PARTICULARS))

    def table(self, row: int, table: Table, spans: Sequence[Span]) -> int:
        aligned = [_alignment(table, column) for column in range(len(spans))]
        for span, heading, style in zip(spans, table.headings, aligned, strict=True):
            self.write(row, span, Cell(heading, is_strong=True), top=1, bottom=1, valign="bottom", **style)
        self.heights[row] = 2 * _LINE_PT
        for down, cells in enumerate(table.rows, row + 1):
            if len(cells) == 1:
                self.write(down, (spans[0][0], spans[-1][1]), cells[0], bottom=1)
                continue
            for span, cell, style in zip(spans, cells, aligned, strict=True):
                self.write(down, span, cell, bottom=1, bottom_color=_RULE, **style)
        return row + 1 + len(table.rows)

    def set_up(self, row_count: int, is_letter: bool) -> None:
        for column, width in enumerate(_WIDTHS):
            self.worksheet.set_column(column, column, width)
        for row in range(row_count):
            self.worksheet.set_row(row, self.heights.get(row, _LINE_PT))
        self.worksheet.hide_gridlines(2)
        self.worksheet.set_paper(1 if is_letter else 9)  # Excel's own codes
        self.worksheet.set_margins(0.45, 0.45, 0.45, 0.45)
        self.worksheet.center_horizontally()
        self.worksheet.print_area(0, 0, row_count - 1, _WHOLE[1])
        self.worksheet.fit_to_pages(1, 1)


def _alignment(table: Table, column: int) -> dict[str, Any]:
    if column in table.number_columns:
        return {"align": "right"}
    follows_a_number = column - 1 in table.number_columns
    return {"align": "left", "indent": 1 if follows_a_number else 0}


def _number_format(cell: Cell) -> str:
    if isinstance(cell.value, str):
        return "@" if len(cell.value) <= 255 else "General"  # older Excels show longer text in that format as ###
    digits = f"#,##0.{'0' * cell.decimals}" if cell.decimals else "#,##0"
    before, after = (f'"{mark}"' if mark else "" for mark in (cell.before, cell.after))
    return f"{before}{digits}{after}"


def _native_chart(book: Any, chart: Chart) -> Any:
    """Its points go on a hidden worksheet. The sieves' names are the labels of a series along the axis."""
    data = book.add_worksheet(_CHART_SHEET)
    data.hide()  # so that printing the whole workbook gives one page too
    drawn = book.add_chart({"type": "scatter", "subtype": "straight_with_markers"})

    def add(number: int, name: str, points: Sequence[tuple[float, float]], look: dict[str, Any]) -> None:
        column = 2 * number
        data.write_row(0, column, ["Opening (mm) ^ 0.45", f"{name} (%)"])
        data.set_column(column, column + 1, 22)
        for row, point in enumerate(points, 1):
            data.write_row(row, column, point)
        across, up = ([_CHART_SHEET, 1, each, len(points), each] for each in (column, column + 1))
        drawn.add_series({"name": name, "categories": across, "values": up} | look)

    for number, series in enumerate(chart.series):
        add(number, series.name, series.points, _LOOKS[series.style])
    names = [{"value": name} for _, name in chart.ticks]
    labels = {"value": True, "position": "below", "custom": names, "font": {"size": 8}}
    along_the_axis = {"line": {"none": True}, "marker": {"type": "plus", "size": 4, "border": {"color": "black"}}}
    add(len(chart.series), "Sieves", [(place, 0) for place, _ in chart.ticks], along_the_axis | {"data_labels": labels})

    plain = {"size": 9, "bold": False}
    drawn.set_legend({"position": "top", "font": {"size": 8}, "delete_series": [len(chart.series)]})
    # The axis's own numbers are blank, and keep room for the sieves' names.
    drawn.set_x_axis({"name": chart.axis_title, "name_font": plain, "min": 0, "max": chart.reach, "num_format": '" "',
                      "major_tick_mark": "none"})  # fmt: skip
    drawn.set_y_axis({"name": "Passing (%)", "name_font": plain, "min": 0, "max": 100, "major_unit": 20,
                      "major_gridlines": {"visible": True, "line": {"color": _RULE}}})  # fmt: skip
    drawn.show_hidden_data()
    drawn.set_size(_CHART_PIXELS)
    return drawn
