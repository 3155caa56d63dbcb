"""One table of readings, written in the forms that laboratories save."""

import csv
import io

import numpy as np
import pandas as pd
import xlsxwriter
import xlwt

TEMPERATURES, FREQUENCIES = [4.0, 21.0, 37.0], [25.0, 10.0, 1.0, 0.1]
# By definition: 1 psi is 6,894.757293 Pa.
PER_MPA = {"MPa": 1, "GPa": 1e-3, "kPa": 1e3, "Pa": 1e6, "psi": 1e6 / 6894.757293, "ksi": 1e3 / 6894.757293}


def readings(seed):
    rng = np.random.default_rng(seed)
    rows = [
        (mix, temperature, frequency, 21000 * 10 ** (-temperature / 35) * frequency**0.15 * rng.uniform(0.9, 1.1))
        for mix in ("North", "Béton 2")
        for temperature in TEMPERATURES
        for frequency in FREQUENCIES
    ]
    return pd.DataFrame(rows, columns=["mix_id", "temperature_c", "frequency_hz", "e_star_mpa"])


def in_units(table, modulus, degrees):
    temperature = table["temperature_c"] * 1.8 + 32 if degrees == "°F" else table["temperature_c"]
    return table.assign(temperature_c=temperature.round(6), e_star_mpa=table["e_star_mpa"] * PER_MPA[modulus])


def long(table, modulus, degrees):
    return [["Mix", f"Temp ({degrees})", "Freq (Hz)", f"|E*| ({modulus})"], *table.to_numpy().tolist()]


def with_units_row(table, modulus, degrees):
    return [
        ["MIX", "TEMPERATURE", "FREQUENCY", "DYNAMIC MODULUS"],
        ["", degrees, "Hz", modulus],
        *long(table, 0, 0)[1:],
    ]


def in_radians(table, modulus, degrees):
    header, *rows = long(table.assign(frequency_hz=table["frequency_hz"] * 2 * np.pi), modulus, degrees)
    return [[*header[:2], "Frequency, rad/s", f"Edyn [{modulus}]"], *rows]


def typed_once(table, modulus, degrees):
    header, *rows = long(table, modulus, degrees)
    return [header, *([*(row[:2] if at % 4 == 0 else ["", ""]), *row[2:]] for at, row in enumerate(rows))]


def sideways(table, modulus, degrees):
    return [list(line) for line in zip(*long(table, modulus, degrees), strict=True)]


def frequencies_across(table, modulus, degrees):
    grid = table.pivot(index=["mix_id", "temperature_c"], columns="frequency_hz", values="e_star_mpa")
    header = ["Mix", f"Temperature ({degrees})", *(f"E* at {each:g} Hz ({modulus})" for each in grid)]
    return [header, *grid.reset_index().to_numpy().tolist()]


def _grids(table, modulus, corner, down, across):
    rows = []
    for mix, own in table.groupby("mix_id"):
        grid = own.pivot(index=down, columns=across, values="e_star_mpa")
        rows += [[f"{mix}: dynamic modulus ({modulus})"], [corner, *grid], *grid.reset_index().to_numpy().tolist(), []]
    return rows


def grids(table, modulus, degrees):
    return _grids(table, modulus, f"T ({degrees}) \\ f (Hz)", "temperature_c", "frequency_hz")


def turned_grids(table, modulus, degrees):
    return _grids(table, modulus, f"Frequency (Hz) / Temperature ({degrees})", "frequency_hz", "temperature_c")


def side_by_side(table, modulus, degrees):
    grid = table.pivot(index=["temperature_c", "frequency_hz"], columns="mix_id", values="e_star_mpa")
    header = [f"Temperature ({degrees})", "Frequency (Hz)", *[f"|E*| ({modulus})"] * grid.shape[1]]
    return [["", "", *grid], header, *grid.reset_index().to_numpy().tolist()]


LAYOUTS = (
    long,
    with_units_row,
    in_radians,
    typed_once,
    sideways,
    frequencies_across,
    grids,
    turned_grids,
    side_by_side,
)


def framed(rows):
    """Under a title, with a note below."""
    return [["District 4 materials laboratory"], [], *rows, [], ["Note: specimens were cut from 150 mm cores."]]


def text(rows, separator=",", mark=".", encoding="utf-8", grouped=False):
    def cell(value):
        if isinstance(value, str):
            return value
        digits = f"{value:,.7f}" if grouped else f"{value:.10g}"
        return digits.translate(str.maketrans(".,", ",.")) if mark == "," else digits

    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([map(cell, row) for row in rows])
    return content.getvalue().encode(encoding)


def xlsx(*sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return content.getvalue()


def xls(rows):
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet1")
    for at, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(at, column, value)
    book.save(content)
    return content.getvalue()


def ods(rows):
    content = io.BytesIO()
    pd.DataFrame([dict(enumerate(row)) for row in rows]).to_excel(content, engine="odf", header=False, index=False)
    return content.getvalue()


FILES = {
    "csv": text,
    "excel's csv": lambda rows: text(rows, encoding="cp1252", grouped=True),
    "semicolons": lambda rows: text(rows, ";", ",", "utf-8-sig"),
    "semicolons, grouped": lambda rows: text(rows, ";", ",", "cp1252", grouped=True),
    "pasted": lambda rows: text(rows, "\t"),
    "unicode text": lambda rows: text(rows, "\t", ",", "utf-16"),
    "xlsx": xlsx,
    "xls": xls,
    "ods": ods,
}
