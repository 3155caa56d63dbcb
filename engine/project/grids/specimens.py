"""The open mix's specimens, a row each: those of its trial batches, its binder series and its moisture test."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from ...errors import InputError
from ...glossary import in_order, quantity
from ...lab.volumetric.reduction import BULK_MASSES, HEIGHTS, RICE_MASSES, SPECIMEN_SIZE, STRENGTH_OF_LOAD
from ...units import System
from ..commands.laboratory import MOST_SPECIMENS, batch_followed, put_batch, put_mix
from ..followed import open_mix
from ..lab_mixes import chosen_batch, mix_in_hand
from ..library import new_id
from ..parts.laboratory import Batch, Specimen, Stage
from ..state import Project, Rows
from ..worked_batches import specification_of
from .grid import SIMULATED, Column, Grid

NAME = "specimen_id"
BATCH = "batch"

# The ways in which results can be entered, and the columns of each
Entry = Literal["gravities", "masses", "rice", "voids", "strengths", "loads"]
ENTRIES: dict[Entry, tuple[str, ...]] = {
    "gravities": ("gmb", "gmm"),
    "masses": (*BULK_MASSES, "gmm"),
    "rice": (*BULK_MASSES, *RICE_MASSES),
    "voids": ("va_pct", "vma_pct"),
    "strengths": tuple(STRENGTH_OF_LOAD.values()),
    "loads": (*STRENGTH_OF_LOAD, *SPECIMEN_SIZE),
}
_LABELS = {"pb_pct": "Binder", "its_kpa": "Dry tensile strength"}  # which are shorter, or plainer here
_BLANK_ROWS = 2


@dataclass(frozen=True)
class SpecimenGrid(Grid):
    entry: Entry

    @abstractmethod
    def specimens(self, project: Project) -> Iterable[Specimen]:
        """Those that it shows."""

    def _reading_columns(self, project: Project, system: System, wanted: Iterable[str]) -> list[Column]:
        """Those wanted, and any other that holds a value, since nothing in use may be out of sight."""
        filled = {name for row in self.rows(project).values() for name in row} - {NAME, BATCH, SIMULATED}
        names = dict.fromkeys([*wanted, *in_order(sorted(filled))])
        return [_reading_column(name, system) for name in names]

    def _of_the_method(self, project: Project) -> tuple[str, ...]:
        if specification_of(project, mix_in_hand(project)).method == "marshall":
            return ("stability_kn", "flow_mm")
        return ("gmm_nini_pct",) if self.entry == "voids" else HEIGHTS[:2]


class TrialGrid(SpecimenGrid):
    name = "Trial specimens"

    def key(self, project: Project) -> str:
        """Each mix has one draft of them."""
        return f"trial specimens of {mix_in_hand(project).id}"

    def specimens(self, project: Project) -> Iterable[Specimen]:
        """Those of every batch."""
        return (each for batch in mix_in_hand(project).batches for each in batch.trial)

    def columns(self, project: Project, system: System) -> list[Column]:
        """The batch, the specimen and its readings."""
        readings = self._reading_columns(project, system, (*ENTRIES[self.entry], *self._of_the_method(project)))
        return [Column(BATCH, "Batch", is_text=True), Column.of(NAME, system), *readings]

    def rows_in_use(self, project: Project) -> Rows:
        """A batch that has no specimens yet has rows waiting for them."""
        mix = mix_in_hand(project)
        rows: Rows = {}
        for batch in mix.batches:
            waiting = () if batch.series else _blanks(f"{batch.id}-trial", {})
            rows |= {each.id: {BATCH: batch.name} | _cells_of(each) for each in batch.trial or waiting}
        return rows or {each.id: {} for each in _blanks(f"{mix.id}-trial", {})}

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """A row with no batch belongs to that of the row above. A new name starts a batch."""
        mix = mix_in_hand(project)
        batches = {batch.name.casefold(): batch for batch in mix.batches}
        specimens: dict[str, list[Specimen]] = {}
        name = mix.batches[0].name if mix.batches else "Blend 1"
        for row, specimen in zip(rows.values(), _specimens(project, rows), strict=True):
            name = str(row.get(BATCH, name))
            batches.setdefault(name.casefold(), Batch(new_id(), name))
            specimens.setdefault(name.casefold(), []).append(specimen)
        tested = (_with(batch, "trial", specimens.get(key, [])) for key, batch in batches.items())
        return put_mix(project, replace(mix, batches=tuple(tested)))


class SeriesGrid(SpecimenGrid):
    name = "Binder series"
    stage: Stage = "series"

    def key(self, project: Project) -> str:
        """Each blend has one draft of them."""
        mix = mix_in_hand(project)
        return f"{self.stage} of {mix.id}"

    def specimens(self, project: Project) -> Iterable[Specimen]:
        """Those of the chosen blend."""
        batch = chosen_batch(mix_in_hand(project))
        return batch.specimens(self.stage) if batch else ()

    def columns(self, project: Project, system: System) -> list[Column]:
        """The specimen, its binder content and its readings."""
        wanted = ("pb_pct", *ENTRIES[self.entry], *self._of_the_method(project))
        return [Column.of(NAME, system), *self._reading_columns(project, system, wanted)]

    def rows_in_use(self, project: Project) -> Rows:
        """With no specimens, there are rows waiting for them."""
        specimens = list(self.specimens(project)) or _blanks(self.key(project), self._usual_readings(project))
        return {each.id: _cells_of(each) for each in specimens}

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """A row with no binder content has that of the row above."""
        specimens = []
        content = None
        for number, specimen in enumerate(_specimens(project, rows), 1):
            content = specimen.readings.get("pb_pct", content)
            if content is None:
                raise InputError(f"Row {number} needs its binder content.")
            specimens.append(replace(specimen, readings=specimen.readings | {"pb_pct": content}))
        return put_batch(project, _with(batch_followed(project), self.stage, specimens))

    def _usual_readings(self, project: Project) -> dict[str, float]:
        return {}


class MoistureGrid(SeriesGrid):
    name = "Tests at one binder content"
    stage = "moisture"

    def _of_the_method(self, project: Project) -> tuple[str, ...]:
        method = specification_of(project, mix_in_hand(project)).method
        return ("tsr_pct", *{"superpave": ("gmm_nmax_pct",), "sma": ("draindown_pct",), "marshall": ()}[method])

    def _usual_readings(self, project: Project) -> dict[str, float]:
        pb_pct = open_mix(project).pb_pct
        return {"pb_pct": float(quantity("pb_pct").rounded(pb_pct))} if pb_pct else {}


def usual_entry(specimens: Iterable[Specimen], offered: Iterable[Entry]) -> Entry:
    """The way of entering whose columns the specimens fill best, or else the first."""
    filled = {name for each in specimens for name in each.readings}
    return max(offered, key=lambda entry: (filled >= set(ENTRIES[entry])) * len(ENTRIES[entry]))


def _reading_column(name: str, system: System) -> Column:
    declared = quantity(name, system)
    heading = replace(declared, label=_LABELS.get(name, declared.label)).title(system)
    return replace(Column.of(name, system, is_reading=True), heading=heading)


def _blanks(stem: str, readings: dict[str, float]) -> list[Specimen]:
    return [Specimen(f"{stem}-{number}", "", readings) for number in range(1, _BLANK_ROWS + 1)]


def _cells_of(specimen: Specimen) -> dict[str, float | str]:
    cells: dict[str, float | str] = {NAME: specimen.name} if specimen.name else {}
    if specimen.is_simulated:
        cells[SIMULATED] = "true"
    return cells | specimen.readings


def _specimens(project: Project, rows: Rows) -> list[Specimen]:
    if len(rows) > MOST_SPECIMENS:
        raise InputError(f"There can be at most {MOST_SPECIMENS:,} specimens here.")
    specimens = []
    for number, (key, row) in enumerate(rows.items(), 1):
        try:
            readings = {
                name: quantity(name).checked(float(cell), project.system)
                for name, cell in row.items()
                if name not in (NAME, BATCH, SIMULATED)
            }
        except InputError as error:
            raise InputError(f"Row {number}: {error}") from error
        specimens.append(Specimen(key, str(row.get(NAME, "")), readings, SIMULATED in row))
    return specimens


def _with(batch: Batch, stage: Stage, specimens: list[Specimen]) -> Batch:
    """The same object where nothing has changed, so that it is not worked out again."""
    if batch.specimens(stage) == tuple(specimens):
        return batch
    return batch.with_specimens(stage, specimens)
