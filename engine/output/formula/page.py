"""The job-mix formula as one offline page that prints on one sheet of A4 or Letter."""

import base64
from functools import cache
from pathlib import Path
from typing import Any

from .sheet import SIGNATURES, Sheet


def fragment(sheet: Sheet) -> str:
    """The sheet alone, with its styles and no script, to stand inside another page."""
    drawing = _template("chart.svg").render(chart=sheet.chart) if sheet.chart else ""
    chart = base64.b64encode(drawing.encode()).decode()
    return str(_template("sheet.html").render(sheet=sheet, chart=chart, signatures=SIGNATURES))


def page(sheet: Sheet) -> bytes:
    """A whole page. Its type shrinks until the sheet fits the paper, however many stockpiles and rules there are."""
    return str(_template("page.html").render(title=sheet.title, fragment=fragment(sheet))).encode()


@cache
def _template(name: str) -> Any:
    import jinja2

    text = Path(__file__).with_name(name).read_text("utf-8")
    return jinja2.Template(text, autoescape=True, trim_blocks=True, lstrip_blocks=True)
