"""The batches and specimens of the mixes being designed in the laboratory."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ...design.stockpiles import Stockpile

# A batch's specimens: those of its trial, those at several binder contents, and those of the moisture test
Stage = Literal["trial", "series", "moisture"]


@dataclass(frozen=True)
class Specimen:
    id: str
    name: str = ""
    readings: dict[str, float] = field(default_factory=dict)  # by column, in the engine's units
    is_simulated: bool = False


@dataclass(frozen=True)
class Batch:
    """One blend of aggregates, and every specimen made of it."""

    id: str
    name: str
    shares: dict[str, float] = field(default_factory=dict)  # by the stockpile's id. Empty if the gradation is typed.
    stated: dict[str, float] = field(default_factory=dict)  # sieves, Gsb and the like, which outrank the stockpiles'
    pb_pct: float | None = None  # of the trial
    grade: str = ""
    binder_id: str = ""  # of the user's own binder, whose name then outranks `grade`
    trial: tuple[Specimen, ...] = ()
    series: tuple[Specimen, ...] = ()
    moisture: tuple[Specimen, ...] = ()
    design_pb_pct: float | None = None  # where another content than the optimum has been chosen

    def specimens(self, stage: Stage) -> tuple[Specimen, ...]:
        """Those of one stage."""
        return {"trial": self.trial, "series": self.series, "moisture": self.moisture}[stage]

    def with_specimens(self, stage: Stage, specimens: Iterable[Specimen]) -> "Batch":
        """With these in the place of those of one stage."""
        changed: dict[str, Any] = {stage: tuple(specimens)}
        return replace(self, **changed)

    def is_tested(self, stage: Stage) -> bool:
        """Whether some specimen of this stage has more than its binder content."""
        return any(each.readings.keys() - {"pb_pct"} for each in self.specimens(stage))

    @property
    def is_simulated(self) -> bool:
        """Whether any of its specimens is."""
        return any(each.is_simulated for each in (*self.trial, *self.series, *self.moisture))


@dataclass(frozen=True)
class LabMix:
    """One mix being designed. It keeps its own specification and traffic, since a project may hold several."""

    id: str
    name: str
    specification_id: str  # as the project's
    esals_million: float
    nmas_mm: float | None = None  # None where the gradation settles it
    batches: tuple[Batch, ...] = ()  # in the order in which they came
    chosen_id: str = ""  # the batch that goes on to the binder series
    stockpiles: tuple[Stockpile, ...] = ()  # copies, so that a batch outlives its stockpiles
    is_mean_of_three: bool = False
    remarks: tuple[str, ...] = ()  # on the reading of the last file of results
    required_grade: str = ""  # what the road needs of the binder, with any RAP's blended in
    gb: float | None = None  # of its binder. None where the usual one is assumed.

    def batch(self, batch_id: str) -> Batch | None:
        """None for one that has gone."""
        return next((each for each in self.batches if each.id == batch_id), None)

    def with_batch(self, batch: Batch) -> "LabMix":
        """With this batch in the place of the one that has its id, or else after the others."""
        batches = {each.id: each for each in self.batches} | {batch.id: batch}
        return replace(self, batches=tuple(batches.values()))


@dataclass(frozen=True)
class Laboratory:
    mixes: tuple[LabMix, ...] = ()
    open_id: str = ""
