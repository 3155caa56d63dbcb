"""Gradations as a database exports them: a row for each mix and sieve."""

import re

import numpy as np
import pandas as pd

from ...data.column_names import fold, understand
from ...data.numbers import as_text, is_number
from ..cells import Sheet
from .layout import Field, Layout

_SEARCHED = 20  # rows, for the header


def find_sieve_lists(sheet: Sheet) -> list[Layout]:
    """One layout, or none if the sheet is not of this kind."""
    for line, cells in enumerate(sheet.cells.head(_SEARCHED).to_numpy(object)):
        headers = list(map(as_text, cells))
        found = [
            [place for place, header in enumerate(headers) if re.fullmatch(pattern, fold(header))]
            for pattern in (
                "mix(ture)?(id|name|no)?|stockpile|material",
                r"sieve\w{0,12}",
                r"(pct|percent|cum\w*)*(passing|retained)(pct)?",
            )
        ]
        if all(len(places) == 1 for places in found):
            name, sieve, value = (places[0] for places in found)
            return _layouts(sheet, line, headers, (name, sieve, value))
    return []


def _layouts(sheet: Sheet, header_line: int, headers: list[str], places: tuple[int, int, int]) -> list[Layout]:
    name, sieve, value = places
    body = sheet.cells.iloc[header_line + 1 :].astype(object)
    is_in_mm = "mm" in headers[sieve].casefold()

    def header_of(size: object) -> str:
        unit = " mm" if is_in_mm and is_number(size) else ""
        return f"{as_text(size)}{unit} {headers[value]}"

    sieves = body[sieve].map(header_of)
    names = body[name].map(as_text).replace("", None).ffill()
    rows = pd.DataFrame({"name": names, "sieve": sieves, "line": body.index})[sieves.map(understand).notna()].dropna()
    if rows.empty or rows.duplicated(["name", "sieve"]).any():
        return []
    lines = rows.pivot(index="name", columns="sieve", values="line").loc[rows["name"].unique()].fillna(-1).astype(int)
    firsts = rows.groupby("name", sort=False)["line"].first()
    fields = [Field("Mix", pd.Series(lines.index, dtype=object), [-1] * len(lines))]
    fields += [
        Field(header, body[value].reindex(own, fill_value="").reset_index(drop=True), own.tolist())
        for header, own in lines.items()
    ]
    fields += [
        Field(header, body[place][firsts].reset_index(drop=True), [-1] * len(lines))
        for place, header in enumerate(headers)
        if header and place not in places
    ]
    return [Layout(sheet, fields, np.full(len(lines), value), np.arange(len(lines)), sideways=True)]
