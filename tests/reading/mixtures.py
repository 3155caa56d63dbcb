"""A known table, saved in a seeded mixture of layouts, units, names, summary rows and clutter, and then read.

The reader must return that table, or ask, or refuse with the cause. All the values are simulated.
"""

import io
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from random import Random

import numpy as np
import pandas as pd
import xlsxwriter

from engine.data.choices import AmbiguityError
from engine.errors import InputError
from engine.reading.files import read_files
from tests.reading import forms

READ, ASKED, REFUSED = "read", "asked", "refused"
NAMES = (
    ("North", "Béton 2", "SMA"),
    ("Mix A", "Mix B", "Mix C"),
    ("RAP 0", "RAP 15", "RAP 30"),
    ("Type C", "Type D", "Type F"),
    ("PG 64-22", "PG 64-28", "PG 76-22"),
    ("Min", "Mid", "Max"),
    ("Upper", "Lower", "Base"),
    ("SMA-1", "SMA-2", "SMA-3"),
    ("Control", "WMA", "Single"),
    ("S9.5B", "S9.5C", "I19.0C"),
)
AVERAGES = ("Average", "Mean", "Avg (n=2)", "AVG.")
SCATTERS = ("S.D.", "SD", "Std. Error", "%CV", "Range", "Standard deviation", "St Dev", "COV (%)")
PER_MPA = forms.PER_MPA | {"x1000 psi": forms.PER_MPA["ksi"]}
SIEVE_NAMES = (
    {19: "19 mm", 12.5: "12.5 mm", 9.5: "9.5 mm", 4.75: "4.75 mm", 2.36: "2.36 mm", 0.075: "0.075 mm"},
    {19: "3/4 in", 12.5: "1/2 in", 9.5: "3/8 in", 4.75: "No. 4", 2.36: "No. 8", 0.075: "No. 200"},
    {19: "4-Mar", 12.5: "2-Jan", 9.5: "8-Mar", 4.75: "#4", 2.36: "#8", 0.075: "#200"},
    {opening: opening for opening in (19, 12.5, 9.5, 4.75, 2.36, 0.075)},
    {opening: opening for opening in (22.4, 16, 11.2, 8, 2, 0.063)},
)
MERGED = "merged with the cell above"  # in a workbook. A text file has an empty cell there.
PILES = ("3/4 stone", "No. 8 chips", "Screenings", "Natural sand", "RAP")
TEXT_FORMS = ("csv", "semicolons", "pasted", "unicode text")


@dataclass(frozen=True)
class Trial:
    """The files that were written, and the table that they hold."""

    table: pd.DataFrame
    files: list[tuple[str, bytes]]


def outcome(seed):
    """READ, ASKED or REFUSED. Raises `AssertionError` for another table, and lets any crash through."""
    written = trial(seed)
    try:
        got = read_files(written.files).table
    except AmbiguityError:
        return ASKED
    except InputError:
        return REFUSED
    # A lone mix or specimen has nothing to be told apart from, so its name need not be read.
    names = [name for name in ("mix_id", "binder_id", "specimen_id") if name in written.table]
    expected = written.table.drop(columns=[name for name in names if written.table[name].nunique() == 1])
    got = got.rename(columns={"Stockpile": "mix_id"})
    got, expected = (
        each.reindex(columns=expected.columns).round(4).sort_values(list(expected), ignore_index=True)
        for each in (got, expected)
    )
    pd.testing.assert_frame_equal(got, expected, check_dtype=False, rtol=1e-6)
    return READ


def trial(seed):
    random = Random(seed)
    mixes = random.choice(NAMES)[: random.randint(1, 3)]
    subject = random.random()
    if subject < 0.2:
        table, sheets = _gradations(random, mixes)
    elif subject < 0.3:
        table, sheets = _stockpiles(random)
    elif subject < 0.4:
        table, sheets = _binder_sweeps(random)
    else:
        arrange = random.choice((_long, _long, _grids, _grids, _a_sheet_each, _replicates_across))
        table = _readings(random, mixes, has_own_loads=arrange is not _replicates_across)
        table, sheets = arrange(random, table)
    return Trial(table, _saved(random, {name: _cluttered(random, rows) for name, rows in sheets.items()}))


def _readings(random, mixes, has_own_loads):
    specimens = ("Rep 1", "Rep 2")[: random.randint(1, 2)]
    rows = []
    for mix in mixes:
        if has_own_loads or not rows:
            temperatures = random.choice(((4, 20, 40), (4, 20, 45), (-10, 5, 20), (5, 35)))
            frequencies = random.choice(((25, 10, 1), (10, 1, 0.1), (5, 0.5)))
        for specimen in specimens:
            stiffness = random.uniform(0.85, 1.15)
            rows += [
                (mix, specimen, temperature, frequency, round(stiffness * _modulus_mpa(temperature, frequency)))
                for temperature in temperatures
                for frequency in frequencies
            ]
    return pd.DataFrame(rows, columns=["mix_id", "specimen_id", "temperature_c", "frequency_hz", "e_star_mpa"])


def _modulus_mpa(temperature_c, frequency_hz):
    """A sigmoid with the shape of an ordinary mix's master curve."""
    log_reduced_hz = np.log10(frequency_hz) - 0.12 * (temperature_c - 20)
    return 10 ** (1.5 + 2.9 / (1 + np.exp(-1 - 0.5 * log_reduced_hz)))


def _in_any_units(random, table, scales=PER_MPA):
    unit = random.choice(list(scales))
    degrees = random.choice(("°C", "°C", "°F"))
    shown = forms.in_units(table, "MPa", degrees)
    return shown.assign(e_star_mpa=shown["e_star_mpa"] * scales[unit]), unit, degrees


def _headed(random, names, units):
    style = random.choice(("{} ({})", "{} [{}]", "{}, {}", None))
    if style is None:
        return [names, units]
    return [[style.format(name, unit) if unit else name for name, unit in zip(names, units, strict=True)]]


def _long(random, table):
    shown, unit, degrees = _in_any_units(random, table)
    names = ["Mix", random.choice(("Specimen", "Replicate")), random.choice(("Temp", "Temperature")), "Frequency"]
    header = _headed(random, [*names, random.choice(("|E*|", "Dynamic modulus"))], ["", "", degrees, "Hz", unit])
    summaries = [random.choice(AVERAGES), random.choice(SCATTERS)] if random.random() < 0.5 else []
    repeat_mark = random.choice((None, None, '"', "", MERGED))
    rows = []
    for mix, own in shown.groupby("mix_id", sort=False):
        start = len(rows)
        for loads, replicates in own.groupby(["temperature_c", "frequency_hz"], sort=False):
            rows += replicates.to_numpy().tolist()
            mean = replicates["e_star_mpa"].mean()
            rows += [[mix, label, *loads, mean * share] for label, share in zip(summaries, (1, 0.04), strict=False)]
        if repeat_mark is not None:
            for row in rows[start + 1 :]:
                row[0] = repeat_mark
    rows = [*header, *rows]
    if random.random() < 0.15 and repeat_mark != MERGED:
        return table, {"Data": _turned(rows)}
    if random.random() < 0.25:
        voids = {mix: round(random.uniform(3, 8), 1) for mix in table["mix_id"].unique()[::-1]}
        recipes = [["Mix", "Air voids (%)", "VMA (%)"], *([mix, each, each + 10] for mix, each in voids.items())]
        sheets = {"Data": _beside([rows, recipes])} if random.random() < 0.5 else {"Data": rows, "Recipes": recipes}
        return table.assign(va_pct=table["mix_id"].map(voids)), sheets
    return table, {"Data": rows}


def _grid(random, table, name):
    shown, unit, degrees = _in_any_units(random, table, PER_MPA | {"x1000 MPa": 1e-3})
    edges = [("temperature_c", random.choice(("Temp", "Temperature")), degrees), ("frequency_hz", "Frequency", "Hz")]
    random.shuffle(edges)
    (down, down_name, down_unit), (across, across_name, across_unit) = edges
    grid = shown.pivot(index=down, columns=across, values="e_star_mpa")
    if random.random() < 0.3:
        header = [f"{down_name} ({down_unit}) \\ {across_name} ({across_unit})", *grid]
    else:
        minus = random.choice(("-", "–", "- "))
        loads = [f"{load:g} {across_unit}".replace("-", minus).removeprefix(random.choice(("", "0"))) for load in grid]
        header = [f"{down_name} ({down_unit})", *loads]
    result = f"Dynamic modulus ({unit})"
    titles = random.choice(([f"{name}: {result}"], [name, result], [result, name])) if name else [result]
    return [*([title] for title in titles), header, *grid.reset_index().to_numpy().tolist()]


def _grids(random, table):
    table = table[table["specimen_id"] == "Rep 1"]
    grids = [_grid(random, own, mix) for mix, own in table.groupby("mix_id", sort=False)]
    if random.random() < 0.25:
        tallest = max(map(_title_count, grids))
        return table, {"Data": _beside([[[]] * (tallest - _title_count(grid)) + grid for grid in grids])}
    if random.random() < 0.3:
        header, *body = grids[-1][_title_count(grids[-1]) :]
        scatter = [[load, *(0.04 * cell for cell in cells)] for load, *cells in body]
        grids.append([[random.choice(SCATTERS)], header, *scatter])
    gap = [[]] * random.randint(0, 2)
    return table, {"Data": _disturbed(random, [row for grid in grids for row in (*grid, *gap)])}


def _title_count(grid):
    return sum(len(row) == 1 for row in grid)


def _a_sheet_each(random, table):
    has_replicates = table["specimen_id"].nunique() > 1
    names = table["mix_id"] + " " + table["specimen_id"] if has_replicates else table["mix_id"]
    sheets = {name: _grid(random, own, "") for name, own in table.groupby(names, sort=False)}
    return table.assign(specimen_id=names if has_replicates else ""), sheets


def _replicates_across(random, table):
    shown, unit, degrees = _in_any_units(random, table)
    wide = shown.pivot(index=["mix_id", "temperature_c", "frequency_hz"], columns="specimen_id", values="e_star_mpa")
    if random.random() < 0.6:
        mean = wide.mean(axis=1)
        wide = wide.assign(**{random.choice(AVERAGES): mean, random.choice(SCATTERS): 0.04 * mean})
    keys = ["Mix", f"Temperature ({degrees})", "Frequency (Hz)"]
    results = [f"|E*| ({unit})"] * wide.shape[1]
    header = random.choice(([["", "", "", *wide], [*keys, *results]], [[*keys, results[0]], ["", "", "", *wide]]))
    return table, {"Data": [*header, *wide.reset_index().to_numpy().tolist()]}


def _gradations(random, mixes):
    sieves = random.choice(SIEVE_NAMES)
    passing = [[100, *(round(random.uniform(0.9, 1.1) * pct, 1) for pct in (90, 72, 52, 34, 5))] for _ in mixes]
    table = pd.DataFrame(passing, columns=[f"passing_{opening:g}" for opening in sieves])
    rows = [[mix, *own] for mix, own in zip(mixes, passing, strict=True)]
    low, high = random.choice((("Spec min", "Spec max"), ("LSL", "USL"), ("Lower limit", "Upper limit")))
    rows += random.choice((
        [], [[random.choice(AVERAGES), *table.mean().round(1)]], [["Tolerance", 7, 7, 7, 7, 5, 2]],
        [[low, 100, 80, 60, 40, 28, 2], [high, 100, 100, 90, 70, 58, 10]],
    ))  # fmt: skip
    is_sideways = random.random() < 0.5
    rows = [["Sieve" if is_sideways else "Mix", *sieves.values()], *rows]
    table.insert(0, "mix_id", mixes)
    return table, {"Data": _disturbed(random, _turned(rows) if is_sideways else rows)}


def _stockpiles(random):
    sieves = random.choice(SIEVE_NAMES[:2])
    rows = []
    for name in random.sample(PILES, random.randint(2, 5)):
        passing = sorted((round(random.uniform(1, 100), 1) for _ in sieves), reverse=True)
        rows.append([name, *passing, round(random.uniform(2.55, 2.75), 3), round(random.uniform(0.4, 2.5), 1)])
    columns = ["mix_id", *(f"passing_{opening:g}" for opening in sieves), "gsb", "absorption_pct"]
    table = pd.DataFrame(rows, columns=columns)
    if random.random() < 0.4:
        rows.append([random.choice(("Combined", "Blend", "Total")), *table.iloc[:, 1:].mean().round(3)])
    rows = [["Stockpile", *sieves.values(), "Gsb", "Absorption (%)"], *rows]
    return table, {"Data": _turned(rows) if random.random() < 0.5 else rows}


def _binder_sweeps(random):
    binders = random.choice((("B1", "B2"), ("Neat", "SBS 3%"), ("North", "South")))[: random.randint(1, 2)]
    rows = []
    for binder in binders:
        stiffness = random.uniform(0.7, 1.4)
        for temperature in (10, 34, 58):
            for speed in (1, 10, 100):
                modulus_kpa = round(stiffness * 10 ** (4 - 0.075 * temperature) * speed**0.7, 2)
                rows.append((binder, temperature, speed / (2 * np.pi), modulus_kpa, round(50 + temperature / 2, 1)))
    columns = ["binder_id", "temperature_c", "frequency_hz", "g_star_kpa", "binder_phase_deg"]
    table = pd.DataFrame(rows, columns=columns)
    unit, per_kpa = random.choice((("Pa", 1e3), ("kPa", 1), ("MPa", 1e-3)))
    speed_name, speed_unit, per_hz = random.choice((("Frequency", "Hz", 1), ("Angular frequency", "rad/s", 2 * np.pi)))
    shown = table.assign(g_star_kpa=table["g_star_kpa"] * per_kpa, frequency_hz=table["frequency_hz"] * per_hz)
    names = ["Binder", "Temperature", speed_name, random.choice(("|G*|", "G*")), random.choice(("Phase angle", "δ"))]
    header = _headed(random, names, ["", "°C", speed_unit, unit, "°"])
    if random.random() < 0.5:
        return table, {"Data": _disturbed(random, [*header, *shown.to_numpy().tolist()])}
    sheets = {name: [*header, *own.to_numpy().tolist()] for name, own in shown.groupby("binder_id", sort=False)}
    return table, {name: [row[1:] for row in rows] for name, rows in sheets.items()}


def _disturbed(random, rows):
    """Sometimes with its columns in reverse order, or with a column of remarks beside it."""
    width = max(map(len, rows))
    padded = [[*row, *[""] * (width - len(row))] if row else [] for row in rows]
    remarked = [[*row, "checked"] if row else [] for row in padded]
    return random.choice((rows, rows, rows, rows, [row[::-1] for row in padded], remarked))


def _turned(rows):
    return [list(line) for line in zip_longest(*rows, fillvalue="")]


def _beside(tables):
    return _turned([column for rows in tables for column in (*_turned(rows), [])])


def _cluttered(random, rows):
    above = random.choice(([], [], [["District 4 materials laboratory"], []], [["Tested by:", "J. Doe"], []]))
    below = random.choice(([], [[], ["Note: specimens were cut from 150 mm cores."]]))
    margin = [""] * random.choice((0, 0, 1, 2))
    return [[*margin, *row] if row else [] for row in (*above, *rows, *below)]


def _saved(random, sheets):
    if random.random() < 0.5:
        return [
            (f"{name}.csv", forms.FILES[random.choice(TEXT_FORMS)]([_unmerged(row) for row in rows]))
            for name, rows in sheets.items()
        ]
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, _unmerged(row))
            for place, column in enumerate(_turned(rows)):
                _merge(sheet, place, column)
    return [("lab.xlsx", content.getvalue())]


def _unmerged(row):
    return ["" if cell == MERGED else cell for cell in row]


def _merge(sheet, place, column):
    starts = [at for at, cell in enumerate(column) if cell != MERGED]
    for start, stop in pairwise([*starts, len(column)]):
        if stop - start > 1:
            sheet.merge_range(start, place, stop - 1, place, column[start])
