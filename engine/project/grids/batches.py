"""The open mix's batches, a row each."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from ...errors import InputError
from ...glossary import SHARE, SIEVES, quantity, sieve_column, sieve_name, sieve_opening
from ...units import System
from ..commands.laboratory import checked_shares, put_mix
from ..lab_mixes import mix_in_hand, stockpiles_of
from ..parts.laboratory import Batch
from ..state import Project, Rows
from ..worked_batches import specification_of
from .grid import Column, Grid

NAME = "name"
Part = Literal["shares", "gradation", "aggregate"]  # which of a batch's columns are in view

_GRADE = "binder_grade"
_AGGREGATE = (
    "gb", "rap_pct", "faa_pct", "crushed_one_pct", "crushed_two_pct", "sand_equivalent_pct", "flat_elongated_pct",
)  # fmt: skip
_STONE_CONTACT = ("dry_rodded_kg_m3", "gca")
_COARSEST_USUAL_MM = 25


@dataclass(frozen=True)
class BatchGrid(Grid):
    part: Part = "shares"
    name = "Batches"

    def key(self, project: Project) -> str:
        """Each mix has one draft of its batches, whichever columns are in view."""
        return f"batches of {mix_in_hand(project).id}"

    def columns(self, project: Project, system: System) -> list[Column]:
        """The name, the binder and Gsb, and then the part in view."""
        mix = mix_in_hand(project)
        stated = dict.fromkeys(name for batch in mix.batches for name in batch.stated)
        name = Column(NAME, "Batch", is_text=True)
        binder = [Column("pb_pct", "Binder (%)"), Column(_GRADE, "Binder grade", is_text=True)]
        gsb = Column.of("gsb", system)
        if self.part == "shares":
            piles = stockpiles_of(project, mix)
            return [name, *binder, *(Column(SHARE + pile.id, f"{pile.name} (%)") for pile in piles), gsb]
        if self.part == "aggregate":
            of_stone = _STONE_CONTACT if specification_of(project, mix).method == "sma" else ()
            names = dict.fromkeys([*of_stone, *_AGGREGATE, *(each for each in stated if not sieve_opening(each))])
            return [name, gsb, *(Column.of(each, system) for each in names if each != "gsb")]
        sieves = [Column(sieve_column(mm), f"{sieve_name(mm, system)} (%)") for mm in _openings(project, list(stated))]
        return [name, *binder, gsb, *sieves]

    def rows_in_use(self, project: Project) -> Rows:
        """A row for each batch, under its id. A mix with none has an empty row to type in."""
        mix = mix_in_hand(project)
        return {batch.id: _cells_of(project, batch) for batch in mix.batches} or {f"{mix.id}-batch": {}}

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """Replace the open mix's batches with these rows. One that is left out takes its specimens with it."""
        mix = mix_in_hand(project)
        batches = [_batch(project, mix.batch(key) or Batch(key, ""), row) for key, row in rows.items()]
        names = [batch.name.casefold() for batch in batches]
        if twice := next((batch.name for batch in batches if names.count(batch.name.casefold()) > 1), None):
            raise InputError(f"Two batches are named {twice}.")
        return put_mix(project, replace(mix, batches=tuple(batches)))


def _openings(project: Project, stated: list[str]) -> list[float]:
    """The sieves that the specification limits, with the standard ones unless it has a set of its own."""
    mix = mix_in_hand(project)
    specification = specification_of(project, mix)
    sizes = [size for size in specification.sizes if size.nmas_mm == mix.nmas_mm] or specification.sizes
    limited = {opening for size in sizes for opening in size.control_points(mix.esals_million)}
    usual = {opening for opening in SIEVES if opening <= _COARSEST_USUAL_MM} if limited <= SIEVES.keys() else set()
    return sorted(limited | usual | set(filter(None, map(sieve_opening, stated))), reverse=True)


def _cells_of(project: Project, batch: Batch) -> dict[str, float | str]:
    own = project.library.get(batch.binder_id)
    cells: dict[str, float | str | None] = {NAME: batch.name, "pb_pct": batch.pb_pct}
    cells[_GRADE] = own.name if own else batch.grade or None
    cells |= {SHARE + pile_id: share for pile_id, share in batch.shares.items()}
    return {name: cell for name, cell in cells.items() if cell is not None} | batch.stated


def _batch(project: Project, earlier: Batch, row: dict[str, float | str]) -> Batch:
    if row == _cells_of(project, earlier):
        return earlier
    if NAME not in row:
        raise InputError("A batch needs a name.")
    name = str(row[NAME])
    numbers = {key: cell for key, cell in row.items() if key not in (NAME, _GRADE)}
    if typed := next((cell for cell in numbers.values() if isinstance(cell, str)), None):
        raise InputError(f"{typed}, given for {name}, is not a number.")
    shares = {key.removeprefix(SHARE): float(cell) for key, cell in numbers.items() if key.startswith(SHARE)}
    try:
        stated = {
            key: quantity(key).checked(float(cell), project.system)
            for key, cell in numbers.items()
            if not key.startswith(SHARE)
        }
        _check_gradation(stated, project.system)
        binder = project.binder(str(row[_GRADE])) if _GRADE in row else None
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    return replace(
        earlier,
        name=name,
        shares=checked_shares(name, shares),
        pb_pct=stated.pop("pb_pct", None),
        stated=stated,
        grade=binder.name if binder else "",
        binder_id=binder.id if binder else "",
    )


def _check_gradation(stated: dict[str, float], system: System) -> None:
    sieves = sorted(((opening, value) for name, value in stated.items() if (opening := sieve_opening(name))))
    for (finer, below), (coarser, above) in pairwise(sieves):
        if below > above:
            raise InputError(
                f"More passes {sieve_name(finer, system)} than {sieve_name(coarser, system)}. "
                "Give % passing, not % retained."
            )
