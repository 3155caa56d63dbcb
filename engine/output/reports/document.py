"""A report, as one offline HTML page that prints, and as a workbook."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from ... import __version__
from ..spreadsheets import workbook_bytes
from .printed_tables import printed_parts, with_index

_SIMULATED = "This report rests on simulated data. It is an illustration, and says nothing about any real material."


@dataclass(frozen=True)
class Section:
    """A heading with any of: paragraphs, a table and a chart. Empty paragraphs are passed over."""

    heading: str
    text: Sequence[str] = ()
    table: pd.DataFrame | None = None
    figure: go.Figure | None = None
    numbers: pd.DataFrame | None = None  # for the workbook, where `table` has its numbers as text or there is none


@dataclass(frozen=True)
class Report:
    """A title, the answer in a sentence or two, and then the sections."""

    title: str
    lead: str
    sections: Sequence[Section]
    simulated: bool
    out_of_date: str = ""  # what has changed since its result was made

    def html(self, project: str) -> bytes:
        """One page that needs no network. `project` is the name for the byline."""
        import jinja2
        from plotly.offline import get_plotlyjs

        template = jinja2.Template(Path(__file__).with_suffix(".html").read_text("utf-8"), autoescape=True)
        has_charts = any(section.figure is not None for section in self.sections)
        plotly = get_plotlyjs() if has_charts else ""
        helpers = {"chart": _chart, "parts": printed_parts, "simulated": _SIMULATED, "plotly": plotly}
        return template.render(report=self, byline=_byline(project), **helpers).encode()

    def workbook(self, project: str) -> bytes:
        """An Excel file with the text on its first sheet, and a sheet for each table."""
        notices = [_SIMULATED if self.simulated else "", self.out_of_date]
        lines = [_byline(project), *filter(None, notices), self.lead]
        sheets = {}
        for section in self.sections:
            lines += [f"{section.heading}: {line}" for line in section.text if line]
            table = section.table if section.numbers is None else section.numbers
            if table is not None:
                sheets[_sheet_name(section.heading)] = with_index(table)
        return workbook_bytes({"Summary": pd.DataFrame({self.title: lines}), **sheets})


def _sheet_name(heading: str) -> str:
    """Excel allows 31 characters, and not every kind."""
    return re.sub(r"[][:*?/\\]", "", heading)[:31]


def _byline(project: str) -> str:
    return f"{project} · {date.today().isoformat()} · Mixwright {__version__}"


def _chart(figure: go.Figure) -> dict[str, Any]:
    chart = json.loads(figure.to_json())
    chart["layout"] |= {"width": 670, "height": min(chart["layout"]["height"], 340), "font": {"size": 11}}
    return chart | {"config": {"staticPlot": True}}
