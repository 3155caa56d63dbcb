"""The stockpiles, a row each."""

from ...design.stockpiles import (
    BY_SIEVE,
    CRUSHED,
    MOST_STOCKPILES,
    NAME,
    PROPERTIES,
    Cells,
    crushed_faces,
    stockpile_of,
)
from ...errors import InputError
from ...glossary import sieve_name
from ...units import System
from ..commands.briefing import set_stockpiles
from ..state import Project, Rows
from .grid import Column, Grid


class StockpileGrid(Grid):
    name = "Stockpiles"

    def key(self, project: Project) -> str:
        """A project has one draft of stockpiles."""
        return "stockpiles"

    def openings(self, project: Project) -> list[float]:
        """In mm, coarsest first: those with a value, those added, and those that the specification limits."""
        rows = [*self.rows(project).values(), *self.rows_in_use(project).values()]
        given = {float(column.partition(" ")[2]) for row in rows for column in row if " " in column}
        return sorted({*given, *project.worksheet.added_sieves_mm, *self.needed(project)}, reverse=True)

    def needed(self, project: Project) -> list[float]:
        """In mm, the sieves that the specification limits in a mix of the brief's size."""
        brief = project.brief
        return list(brief.size.control_points(brief.esals_million))

    def columns(self, project: Project, system: System) -> list[Column]:
        """The name, % passing each sieve, the properties, and each sieve's standard deviation."""
        openings = self.openings(project)
        passing, deviations = (
            [Column(f"{table} {opening:g}", lead + sieve_name(opening, system)) for opening in openings]
            for table, lead in BY_SIEVE.items()
        )
        properties = [Column.of(name, system) for name in PROPERTIES]
        return [Column(NAME, "Stockpile", is_text=True), *passing, *properties, *deviations]

    def tidied(self, row: Cells) -> Cells:
        """Coarse angularity may be typed as 95/90, under either of its columns."""
        for name in CRUSHED:
            if isinstance(text := row.get(name), str):
                row = row | crushed_faces(text)
        return row

    def rows_in_use(self, project: Project) -> Rows:
        """A row for each stockpile, under its id."""
        return {pile.id: pile.cells for pile in project.stockpiles}

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Replace the project's stockpiles with these rows."""
        if not 0 < len(rows) <= MOST_STOCKPILES:
            raise InputError(f"There must be from 1 to {MOST_STOCKPILES} stockpiles.")
        return set_stockpiles(project, tuple(stockpile_of(row, pile_id) for pile_id, row in rows.items()))


STOCKPILES = StockpileGrid()
