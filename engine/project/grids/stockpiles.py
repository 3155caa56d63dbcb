"""The stockpiles, a row each."""

from typing import Any

from ...design.stockpiles import MOST_STOCKPILES, Stockpile
from ...documents import make
from ...errors import InputError
from ...glossary import COST, SIEVES, sieve_name
from ...units import System
from ..commands.briefing import set_stockpiles
from ..state import Project, Rows
from .grid import Column, Grid

NAME = "name"
_PROPERTIES = ("gsb", "gse", "absorption_pct", COST, "min_pct", "max_pct", "pb_pct", "binder_grade")
_BY_SIEVE = {"passing": "", "deviation": "SD "}  # each table of a stockpile, and what its headings start with
_COARSEST_USUAL_MM = 25


class StockpileGrid(Grid):
    name = "Stockpiles"

    def key(self, project: Project) -> str:
        """A project has one draft of stockpiles."""
        return "stockpiles"

    def columns(self, project: Project, system: System) -> list[Column]:
        """The name, % passing each sieve, the properties, and each sieve's standard deviation."""
        given = {float(key) for pile in project.stockpiles for key in (*pile.passing, *pile.deviation)}
        openings = sorted(given | {opening for opening in SIEVES if opening <= _COARSEST_USUAL_MM}, reverse=True)
        passing, deviations = (
            [Column(f"{table} {opening:g}", lead + sieve_name(opening, system)) for opening in openings]
            for table, lead in _BY_SIEVE.items()
        )
        properties = [Column.of(name, system) for name in _PROPERTIES]
        return [Column(NAME, "Stockpile", is_text=True), *passing, *properties, *deviations]

    def rows_in_use(self, project: Project) -> Rows:
        """A row for each stockpile, under its id."""
        return {pile.id: _cells_of(pile) for pile in project.stockpiles}

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Replace the project's stockpiles with these rows."""
        if not 0 < len(rows) <= MOST_STOCKPILES:
            raise InputError(f"There must be from 1 to {MOST_STOCKPILES} stockpiles.")
        return set_stockpiles(project, tuple(_stockpile(pile_id, row) for pile_id, row in rows.items()))


STOCKPILES = StockpileGrid()


def _cells_of(pile: Stockpile) -> dict[str, float | str]:
    cells = pile.model_dump(include={NAME, *_PROPERTIES}, exclude_none=True)
    for table in _BY_SIEVE:
        cells |= {f"{table} {opening}": value for opening, value in getattr(pile, table).items()}
    return cells


def _stockpile(pile_id: str, row: dict[str, float | str]) -> Stockpile:
    if NAME not in row:
        raise InputError("A stockpile needs a name.")
    if "gsb" not in row:
        raise InputError(f"{row[NAME]} needs its Gsb.")
    fields: dict[str, Any] = {"id": pile_id, "passing": {}, "deviation": {}}
    for column, cell in row.items():
        table, _, opening = column.partition(" ")
        if opening:
            fields[table][opening] = cell
        else:
            fields[column] = cell
    return make(Stockpile, fields | {"pb_pct": row.get("pb_pct") or None}, f"stockpile {row[NAME]}")
