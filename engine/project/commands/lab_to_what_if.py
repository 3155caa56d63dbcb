"""Taking a laboratory batch to What-if."""

from dataclasses import replace

import pandas as pd

from ...asphalt.specifications.verdicts import BY_COMPACTION, Basis
from ...errors import InputError
from ...glossary import SHARE, quantity
from ..lab_mixes import mix_in_hand
from ..state import Project
from ..worked_batches import worked
from . import what_if
from .handing_over import blend_as_mix
from .laboratory import existing_batch

_RECIPE_GROUPS = ("Gradation", "Volumetrics")


def open_batch(project: Project, batch_id: str) -> Project:
    """Put one of the open mix's batches in What-if: at its design binder content, or else as its trial measured."""
    mix, batch = mix_in_hand(project), existing_batch(project, batch_id)
    each = worked(project, mix, batch)
    measured = each.as_tested(batch.design_pb_pct)
    if each.binder is None:
        raise InputError(f"{batch.name} needs its binder grade first. Give it under Batches.")
    recipe = {name: value for name, value in measured.values.items() if quantity(name).group in _RECIPE_GROUPS}
    shares = {SHARE + pile.name: batch.shares[pile.id] for pile in each.stockpiles}
    name = f"{mix.name}, {batch.name}"
    scenario = blend_as_mix(project, pd.DataFrame([recipe | shares]), name, each.brief, each.grade)
    basis: Basis = "measured" if measured.estimated.isdisjoint(BY_COMPACTION) else "estimated"
    return what_if.open_mix(project, replace(scenario, vma_basis=basis))
