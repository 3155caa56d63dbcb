"""Stockpiles, limits and readings as grids of text to edit, and back again."""

import pandas as pd

from ..asphalt.aging import AGING_NAMES
from ..asphalt.specification import LIMITABLE, Size, Specification
from ..data.dataset import Dataset
from ..data.headers import fold, understand
from ..data.numbers import is_blank, parse_number
from ..data.reading import read_files
from ..design.stockpiles import Stockpile, stockpiles_in
from ..documents import make
from ..errors import InputError
from ..glossary import COST, SHEAR_MODULUS, SIEVES, label, quantity, sieve_column, sieve_name, title
from ..units import System

_PROPERTIES = (COST, "min_pct", "max_pct", "gsb", "gse", "absorption_pct", "pb_pct", "binder_grade")
RULE, FROM, LEAST, MOST = "Limit on", "From million ESALs", "Least", "Most"


def _cell(value: float | str | None) -> str:
    return "" if pd.isna(value) else value if isinstance(value, str) else f"{value:.10g}"


def stockpile_grid(piles: tuple[Stockpile, ...], system: System) -> pd.DataFrame:
    """A stockpile a row. Each sieve has a column for % passing, and one headed SD for its variability."""
    given = {float(key) for pile in piles for key in (*pile.passing, *pile.deviation)}
    openings = sorted(given | {opening for opening in SIEVES if opening <= 25}, reverse=True)
    columns = {"Stockpile": [pile.name for pile in piles]}
    for name in _PROPERTIES:
        values = [getattr(pile, name) for pile in piles]
        if name == COST:
            values = [each and round(quantity(COST).unit(system).from_internal(each), 4) for each in values]
        columns[title(name, system)] = list(map(_cell, values))
    for lead, table in (("", "passing"), ("SD ", "deviation")):
        for opening in openings:
            columns[lead + sieve_name(opening, system)] = [
                _cell(getattr(pile, table).get(f"{opening:g}")) for pile in piles
            ]
    return pd.DataFrame(columns, dtype=str)


def stockpiles_from(grid: pd.DataFrame) -> tuple[Stockpile, ...]:
    return stockpiles_in(_read(grid.rename(columns={"Stockpile": "Mix"}), ["Mix", label("binder_grade")]))


def reading_grid(readings: pd.DataFrame, system: System) -> pd.DataFrame:
    """|G*| stays in kPa, as binders are graded."""
    temperatures = quantity("temperature_c").unit(system).from_internal(readings["temperature_c"]).round(2)
    columns = {
        "Aging": readings["aging_level"].map(AGING_NAMES), title("temperature_c", system): temperatures,
        title(SHEAR_MODULUS): readings[SHEAR_MODULUS], title("binder_phase_deg"): readings["binder_phase_deg"],
    }  # fmt: skip
    return pd.DataFrame(columns).map(_cell).astype(str).reset_index(drop=True)


def readings_from(grid: pd.DataFrame, is_simulated: bool) -> Dataset:
    named = grid.dropna(how="all").assign(**{"Binder ID": "Typed readings", "Simulated": str(is_simulated)})
    dataset = read_files([("Typed readings", named.to_csv(index=False, sep="\t").encode())])
    if dataset.errors:
        raise InputError(dataset.errors[0].message)
    return dataset


def _read(grid: pd.DataFrame, texts: list[str]) -> Dataset:
    cells = grid.fillna("").map(str.strip)
    cells = cells.loc[(cells != "").any(axis=1), (cells != "").any()]
    if cells.empty:
        raise InputError("The table is empty.")
    numbers = cells.columns.difference(texts)
    cells[numbers] = cells[numbers].map(lambda cell: cell if pd.isna(value := _number(cell)) else f"{value:.7f}")
    return read_files([("The table", cells.to_csv(index=False).encode())])


def limit_choices(system: System) -> list[str]:
    return [label(name, system) for name in (*map(sieve_column, SIEVES), *LIMITABLE)]


def limit_grid(size: Size, system: System) -> pd.DataFrame:
    rows = [
        (label(each.on, system), *map(_cell, (each.low, each.high, each.from_esals_million or None)))
        for each in size.rules
    ]
    return pd.DataFrame(rows, columns=[RULE, LEAST, MOST, FROM], dtype=str)


def with_limits(specification: Specification | None, name: str, base: Size, grid: pd.DataFrame) -> Specification:
    """The specification, or a new one, with these limits for the size of `base`."""
    by_label, rules = {fold(label(each)): each for each in LIMITABLE}, []
    for row in grid.fillna("").to_dict("records"):
        cells = {"low": row[LEAST], "high": row[MOST], "from_esals_million": row[FROM]}
        values = {key: _number(cell) for key, cell in cells.items() if not is_blank(cell)}
        if slips := [cells[key] for key, value in values.items() if pd.isna(value)]:
            raise InputError(f"{slips[0]}, in the limit on {row[RULE]}, is not a number.")
        if {"low", "high"} & set(values):
            meaning = understand(row[RULE])
            rule = {"on": by_label.get(fold(row[RULE]), meaning.name if meaning else row[RULE])} | values
            doubted = [each.model_dump(exclude_defaults=True) for each in base.rules if each.unconfirmed]
            rules.append(rule | {"unconfirmed": rule | {"unconfirmed": True} in doubted})
    others = [size for size in (specification.sizes if specification else ()) if size.nmas_mm != base.nmas_mm]
    return make(Specification, {"name": name, "sizes": [*others, dict(base) | {"rules": rules}]}, "specification")


def _number(cell: str) -> float:
    """Nothing in these grids reaches a thousand, so a lone comma is a decimal mark."""
    return parse_number(cell, "," if "." not in cell and cell.count(",") == 1 else ".")
