"""Bare numbers in a header row, which are the loads along a grid's edge, or sieves."""

import re

import numpy as np

from ...data.column_names import quantity_named, understand
from ...data.numbers import is_measure, is_number, parse_number, split_unit
from ...glossary import CONDITION, SIEVES, quantity, sieve_opening
from .labels import PER_SECOND, load_named, take_loads

_UNMISTAKABLE_MM = {19, 12.5, 9.5, 4.75, 2.36, 1.18, 0.6, 0.3, 0.15, 0.075}
_EUROPEAN_MM = {63, 45, 40, 32, 31.5, 22.4, 20, 16, 14, 12.5, 11.2, 10, 8, 6.3, 5.6, 4, 2, 1, 0.5, 0.25, 0.125, 0.063}
_US_NUMBERS = {"4", "8", "10", "16", "20", "30", "40", "50", "80", "100", "200"}
_INCHES = {"2": "2", "1.5": "1.5", "1": "1", "0.75": "3/4", "0.5": "1/2", "0.375": "3/8"}
# What Excel makes of 3/4, 1/2 and 3/8, in either order of day and month
_DATES = {(3, 4): "3/4", (1, 2): "1/2", (3, 8): "3/8", (1, 4): "1/4"}
_MONTHS = {"jan": "1", "feb": "2", "mar": "3", "apr": "4", "aug": "8"}


def named_numbers(above: list[str], line: list[str], below: list[str]) -> list[str]:
    """The line with a unit on each such number. Any other line comes back as it is."""
    return _grid_edge(above, line, below) or _sieves(above, line) or line


def sieve_of_date(cell: str) -> str:
    """The sieve that a spreadsheet turned into this date, as 3/8 into 8-Mar. Empty for any other cell."""
    text = re.sub("|".join(_MONTHS), lambda month: _MONTHS[month[0]], cell.casefold())
    date = re.fullmatch(r"\d{4}-(\d\d)-(\d\d)(?: 00:00:00)?|(\d\d?)[/.](\d\d?)[/.]\d{4}", text)
    if not date and text != cell.casefold():
        date = re.fullmatch(r"(\d\d?)[-. ]+(\d\d?)(?:-\d\d)?", text)
    if not date:
        return ""
    smaller, larger = sorted(int(part) for part in date.groups() if part)
    return _DATES.get((smaller, larger), "")


def corner_loads(cell: str) -> list[str]:
    """The one load that a cell names, or the two of "T (°C) \\ f (Hz)"."""
    parts = [load_named(part.strip()) for part in re.split(r"\\|/(?!s\b)|\bvs\.?", cell)]
    return parts if len(parts) <= 2 and all(parts) else []


def _grid_edge(above: list[str], line: list[str], below: list[str]) -> list[str] | None:
    numbers = [place for place, cell in enumerate(line) if is_number(cell) or _load_of(cell)]
    if len(numbers) < 2 or all(understand(line[place]) for place in numbers):
        return None
    corners = {
        place: found
        for place in range(numbers[0])
        if (found := corner_loads(line[place]) or corner_loads(above[place]))
    }
    after = numbers[-1] + 1
    if not corners and after < len(line) and (found := corner_loads(line[after])):  # the columns are in reverse
        corners = {after: found}
    banners = list(dict.fromkeys(filter(None, above[numbers[0] :])))
    if len(corners) != 1 or len(banners) >= len(numbers):
        return None
    ((place, (down, *named)),) = corners.items()
    under = below[place]
    if (beneath := load_named(under) or _load_of(under)) and quantity_named(beneath) != quantity_named(down):
        if load_named(under) and any(map(is_number, below)):
            return None  # properties down the side
        down, named = beneath, [down]  # the corner named the row that it stands in
    elif not is_measure(under):
        return None
    (other,) = (name for name in CONDITION if name != quantity_named(down))
    hints = [*map(_load_of, line), *named, *map(load_named, banners)]
    units = [meaning.unit for hint in hints if (meaning := understand(hint)) and meaning.name == other and meaning.unit]
    symbol = units[0].symbol if units else "°" if quantity(other).needs_unit else PER_SECOND
    return [
        down if at == place else f"{cell} {symbol}" if at in numbers and is_number(cell) else cell
        for at, cell in enumerate(line)
    ]


def _load_of(cell: str) -> str:
    """The header that a cell such as 25 Hz implies."""
    loads = take_loads(cell)[1] if split_unit(cell) else {}
    return next((load.header for load in loads.values()), "")


def _sieves(above: list[str], line: list[str]) -> list[str] | None:
    words = " ".join(cell for cell in line if not is_number(cell) and not understand(cell)).casefold()
    bare = [cell for cell in line if is_number(cell)]
    values = np.array([parse_number(cell.replace(",", "."), ".") for cell in bare])
    is_said = bool(re.search("sieve|passing|retained", words + " ".join(above).casefold()))
    # A gradation may pass 19% and absorb 0.6% by chance, so many of the numbers must be openings.
    is_metric = len(_UNMISTAKABLE_MM.intersection(values)) >= 2
    is_metric &= 2 * len((_UNMISTAKABLE_MM | _EUROPEAN_MM).union(SIEVES).intersection(values)) >= len(values)
    is_metric |= len(bare) > 3 and set(values) <= _EUROPEAN_MM and min(values) < 0.5
    in_order = (np.diff(values) < 0).all() or (np.diff(values) > 0).all()
    is_us_series = len(bare) > 1 and "200" in bare and set(bare) <= _US_NUMBERS | set(_INCHES)
    if is_us_series and (is_said or in_order):
        named = {cell: f"No. {cell}" if cell in _US_NUMBERS else f"{_INCHES[cell]} in" for cell in bare}
    elif (is_metric and (in_order or "sieve" in words)) or re.search(r"sieve.*\bmm\b", words):
        named = {cell: f"{cell} mm" for cell in bare}
    else:
        named = {}
    dates = {cell: sieve for cell in line if (sieve := sieve_of_date(cell))}
    if dates and (
        named or "sieve" in words or any(sieve_opening(quantity_named(cell)) for cell in line if cell not in bare)
    ):
        named |= dates
    return [named.get(cell, cell) for cell in line] if named else None
