"""The laboratory's batches as evidence of how VMA moves, for the open mix."""

from dataclasses import dataclass

import numpy as np

from ..design.plant import HandBlend, Plant
from ..design.vma_moves import TestedBlend, VmaAdviser
from .followed import BatchResult, batches, open_mix
from .followed import followed as followed_mix
from .lab_mixes import laboratory_of, mix_in_hand, stockpiles_of
from .state import Project


@dataclass(frozen=True)
class Advice:
    """What can be said of the open mix's VMA. Its own batches are by their ids."""

    adviser: VmaAdviser
    tested: dict[str, TestedBlend]
    untested: dict[str, HandBlend]  # by name


def vma_advice(project: Project) -> Advice | None:
    """None until a batch of the open mix has both its shares and a VMA, and the mix has a size."""
    mix = mix_in_hand(project)
    followed = open_mix(project)
    alike = [each for each in batches(project) if each.shares and each.nmas_mm == followed.nmas_mm]
    own = [each for each in alike if each.mix_id == mix.id]
    if followed.nmas_mm is None or not any(map(_is_tested, own)):
        return None

    # Another mix's batch counts if it is of this mix's stockpiles, compacted alike.
    used = {pile_id for each in own for pile_id in each.shares}
    compacted_alike = _compacted_alike(project)
    evidence = [each for each in alike if _is_tested(each) and each.shares.keys() <= used]
    evidence = [each for each in evidence if each.mix_id in compacted_alike]
    fields = {
        "stockpiles": tuple(pile for pile in stockpiles_of(project, mix) if pile.id in used),
        "specification": followed.specification,
        "nmas_mm": followed.nmas_mm,
        "esals_million": followed.esals_million,
        "va_pct": followed.design_va_pct,
        "trial": None,
    }
    plant = Plant(followed.chosen.brief.model_copy(update=fields))
    grade = followed.grade or project.request.binder_grades[0]

    def as_blend(batch: BatchResult) -> HandBlend:
        shares = {pile.name: batch.shares[pile.id] for pile in plant.brief.stockpiles if pile.id in batch.shares}
        return HandBlend(shares, batch.design_pb_pct, grade)

    tested = {
        each.id: TestedBlend(each.name, as_blend(each), each.design_vma_pct, each.is_from_series) for each in evidence
    }
    return Advice(
        VmaAdviser(plant, list(tested.values())),
        {each.id: tested[each.id] for each in own if each.id in tested},
        {each.name: as_blend(each) for each in own if each.id not in tested},
    )


def _compacted_alike(project: Project) -> set[str]:
    """The ids of the mixes that get the open mix's gyrations or blows."""
    compaction = open_mix(project).compaction
    return {mix.id for mix in laboratory_of(project).mixes if followed_mix(project, mix).compaction == compaction}


def _is_tested(batch: BatchResult) -> bool:
    return not np.isnan(batch.design_vma_pct)
