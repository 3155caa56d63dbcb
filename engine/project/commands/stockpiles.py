"""Taking in a table of stockpiles, and choosing their sieves."""

from dataclasses import replace

from ...data.dataset import Dataset
from ...design.stockpiles import NAME, Cells, cells_in, opening_named
from ...errors import InputError
from ...glossary import sieve_name
from ..grids.grid import set_rows
from ..grids.stockpiles import STOCKPILES
from ..library import new_id
from ..state import Project, Rows
from . import data

_OPENINGS_MM = (0.01, 150.0)
_MOST_SIEVES = 40


def take_in(project: Project, dataset: Dataset, adds: bool = False) -> Project:
    """Replace the stockpiles with a table's. A stockpile keeps its identity if its name is the same.

    With `adds`, the table's values join those that are there. So do those of a table that only completes them, such as
    one of gravities alone. What cannot be blended yet waits in the grid.
    """
    given = cells_in(dataset)
    before = STOCKPILES.rows(project)
    ids = {_folded_name(row): pile_id for pile_id, row in before.items()}
    is_whole = any("gsb" in row and any(column.startswith("passing ") for column in row) for row in given)
    only_completes = not is_whole and all(_folded_name(row) in ids for row in given)
    rows: Rows = dict(before) if adds or only_completes else {}
    for row in given:
        pile_id = ids.pop(_folded_name(row), None) or new_id()
        rows[pile_id] = rows.get(pile_id, {}) | row
    project = set_rows(data.remember_corrections(project, dataset), STOCKPILES, rows)
    if STOCKPILES.refusal(project):
        return project
    return set_rows(project, STOCKPILES, STOCKPILES.rows_in_use(project))  # which shows the shares' default limits


def choose_sieves(project: Project, sieves: list[float | str]) -> Project:
    """The grid's sieves, by opening in mm or by any name. One that is left out loses its values."""
    wanted = {_opening_of(sieve) for sieve in sieves}
    if len(wanted) > _MOST_SIEVES:
        raise InputError(f"There can be at most {_MOST_SIEVES} sieves.")
    shown = set(STOCKPILES.openings(project))
    dropped = shown - wanted
    if needed := dropped & set(STOCKPILES.needed(project)):
        raise InputError(
            f"{project.brief.standard.name} limits {sieve_name(max(needed), project.system)}, so it stays."
        )
    added = {*project.worksheet.added_sieves_mm, *(wanted - shown)} - dropped
    project = replace(project, worksheet=replace(project.worksheet, added_sieves_mm=tuple(sorted(added))))
    gone = tuple(f" {opening:g}" for opening in dropped)
    rows = {
        pile_id: {column: cell for column, cell in row.items() if not column.endswith(gone)}
        for pile_id, row in STOCKPILES.rows(project).items()
    }
    return set_rows(project, STOCKPILES, rows) if dropped else project


def _folded_name(row: Cells) -> str:
    return str(row.get(NAME, "")).casefold()


def _opening_of(sieve: float | str) -> float:
    opening = opening_named(sieve) if isinstance(sieve, str) else sieve
    finest, coarsest = _OPENINGS_MM
    if opening is None or not finest <= opening <= coarsest:
        raise InputError(f"{sieve} is not a sieve. Give an opening from {finest:g} to {coarsest:g} mm, such as 13.2.")
    return opening
