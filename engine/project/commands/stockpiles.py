"""Taking in a table of stockpiles, and adding and removing their sieves."""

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


def add_sieve(project: Project, sieve: float | str) -> Project:
    """Give the grid a column for a sieve, by its opening in mm or by any name."""
    opening = _opening_of(sieve)
    shown = STOCKPILES.openings(project)
    if opening in shown:
        raise InputError(f"The grid has {sieve_name(opening, project.system)} already.")
    if len(shown) >= _MOST_SIEVES:
        raise InputError(f"There can be at most {_MOST_SIEVES} sieves.")
    return _with_added(project, (*project.worksheet.added_sieves_mm, opening))


def remove_sieve(project: Project, opening_mm: float) -> Project:
    """Remove a sieve from every stockpile. The grid keeps an empty column for one that the specification limits."""
    project = _with_added(project, tuple(each for each in project.worksheet.added_sieves_mm if each != opening_mm))
    rows = {
        pile_id: {column: cell for column, cell in row.items() if not column.endswith(f" {opening_mm:g}")}
        for pile_id, row in STOCKPILES.rows(project).items()
    }
    return set_rows(project, STOCKPILES, rows)


def _with_added(project: Project, openings_mm: tuple[float, ...]) -> Project:
    return replace(project, worksheet=replace(project.worksheet, added_sieves_mm=openings_mm))


def _folded_name(row: Cells) -> str:
    return str(row.get(NAME, "")).casefold()


def _opening_of(sieve: float | str) -> float:
    opening = opening_named(sieve) if isinstance(sieve, str) else sieve
    finest, coarsest = _OPENINGS_MM
    if opening is None or not finest <= opening <= coarsest:
        raise InputError(f"{sieve} is not a sieve. Give an opening from {finest:g} to {coarsest:g} mm, such as 13.2.")
    return opening
