"""The mix that is being followed through the laboratory, for every step that comes after its volumetrics."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..asphalt.gradation import Gradation
from ..asphalt.specifications.specification import Compaction, Size, Specification
from ..design.stockpiles import Stockpile
from ..lab.volumetric.optimum import Optimum
from ..lab.volumetric.series import Properties
from .lab_mixes import EXAMPLE_ID, chosen_batch, laboratory_of, mix_in_hand
from .parts.laboratory import Batch, LabMix
from .state import Project
from .worked_batches import WorkedBatch, worked

_NO_BATCH = Batch("", "")


@dataclass(frozen=True, eq=False)
class FollowedMix:
    """A mix as its chosen blend makes it. Binder contents are in % of the mix."""

    id: str
    name: str
    chosen: WorkedBatch  # an empty one until the mix has a batch

    @property
    def is_example(self) -> bool:
        """Whether any of its results is simulated."""
        return self.chosen.batch.is_simulated

    @property
    def stockpiles(self) -> tuple[Stockpile, ...]:
        """Those that have a share. There are none where the gradation was typed."""
        return self.chosen.stockpiles

    @property
    def shares(self) -> dict[str, float]:
        """In % of the aggregate, by the stockpile's id."""
        return {pile.id: self.chosen.batch.shares[pile.id] for pile in self.stockpiles}

    @property
    def gradation(self) -> Gradation:
        """As one row."""
        return self.chosen.gradation

    @property
    def grade(self) -> str:
        """The virgin binder's name, or nothing."""
        return self.chosen.grade

    @property
    def specification(self) -> Specification:
        """The mix's own, which need not be the workbench's."""
        return self.chosen.criteria.specification

    @property
    def esals_million(self) -> float:
        """The design traffic."""
        return self.chosen.criteria.esals_million

    @property
    def size(self) -> Size | None:
        """The specification's rules for this mix, or None until its size is settled."""
        return self.chosen.design.size

    @property
    def nmas_mm(self) -> float | None:
        """None until its size is settled."""
        return self.size.nmas_mm if self.size else None

    @property
    def design_va_pct(self) -> float:
        """The air voids of the optimum."""
        return self.chosen.design.design_va_pct

    @property
    def compaction(self) -> Compaction | None:
        """The gyrations or blows for its traffic."""
        return self.specification.compaction_at(self.esals_million)

    @property
    def specimens(self) -> pd.DataFrame:
        """A row for each specimen of the binder series and the moisture test, with whatever results it has."""
        return self.chosen.design.series.specimens

    @property
    def optimum(self) -> Optimum:
        """With the reason, where the specimens do not settle it."""
        return self.chosen.design.optimum

    @property
    def pb_pct(self) -> float | None:
        """The design binder content: the one chosen, or else the optimum, or else R 35's estimate of that."""
        return self.chosen.batch.design_pb_pct or self.chosen.design.likely_pb_pct

    @cached_property
    def design(self) -> Properties | None:
        """The mix at its design binder content."""
        return None if self.pb_pct is None else self.at(self.pb_pct)

    @cached_property
    def design_checks(self) -> pd.DataFrame | None:
        """Every rule at the design binder content."""
        return None if self.design is None else self.checks(self.design)

    def at(self, pb_pct: float) -> Properties:
        """The mix at any binder content, with which of its values are estimates."""
        return self.chosen.at(pb_pct)

    def checks(self, properties: Properties) -> pd.DataFrame:
        """Every rule of its specification, as `check` gives them."""
        return self.chosen.design.checks(properties)


@dataclass(frozen=True)
class BatchResult:
    """How one blend packed. Percentages are NaN until it has been tested."""

    id: str
    name: str
    mix_id: str
    nmas_mm: float | None
    stockpiles: tuple[Stockpile, ...]  # those that have a share
    shares: dict[str, float]  # by the stockpile's id
    gradation: Gradation
    pb_pct: float
    va_pct: float
    vma_pct: float
    design_pb_pct: float  # its optimum, or R 35's estimate of that
    design_vma_pct: float  # read from its binder series, or else estimated by R 35
    is_from_series: bool  # otherwise its trial gives its figures at design voids
    is_simulated: bool


def open_mix(project: Project) -> FollowedMix:
    """The mix that is open in the laboratory. Until the user has one, the simulated example stands in."""
    return followed(project, mix_in_hand(project))


def followed(project: Project, mix: LabMix) -> FollowedMix:
    """Any of the laboratory's mixes."""
    chosen = worked(project, mix, chosen_batch(mix) or _NO_BATCH)
    return project.remembered(("followed", mix.id), FollowedMix, mix.id, mix.name, chosen)


def batches(project: Project) -> list[BatchResult]:
    """Every batch of the user's mixes, in the order in which they came. While the example is open, its own."""
    is_example_open = mix_in_hand(project).id == EXAMPLE_ID
    mixes = [mix for mix in laboratory_of(project).mixes if (mix.id == EXAMPLE_ID) == is_example_open]
    worked_out = [worked(project, mix, batch) for mix in mixes for batch in mix.batches]
    return [project.remembered(("packing", each.mix_id, each.batch.id), _result_of, each) for each in worked_out]


def _result_of(each: WorkedBatch) -> BatchResult:
    batch, design = each.batch, each.design
    unknown = Properties({})
    at_design = unknown if design.likely_pb_pct is None else design.series.at(design.likely_pb_pct)
    measured = each.as_measured or (at_design if design.optimum.pb_pct else unknown)
    return BatchResult(
        id=batch.id,
        name=batch.name,
        mix_id=each.mix_id,
        nmas_mm=design.size.nmas_mm if design.size else None,
        stockpiles=each.stockpiles,
        shares={pile.id: batch.shares[pile.id] for pile in each.stockpiles},
        gradation=each.gradation,
        pb_pct=measured.values.get("pb_pct", batch.pb_pct or np.nan),
        va_pct=measured.get("va_pct"),
        vma_pct=measured.get("vma_pct"),
        design_pb_pct=at_design.get("pb_pct"),
        design_vma_pct=at_design.get("vma_pct"),
        is_from_series=batch.is_tested("series") and design.optimum.pb_pct is not None,
        is_simulated=batch.is_simulated,
    )
