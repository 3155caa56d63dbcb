"""The laboratory's mixes as the page shows them: the user's own, and those that stand in until they are changed.

The simulated example stands in while there is no other mix. So does a brief's trial batch that the laboratory has
never held, as one from a brief's file has not.
"""

import tomllib
import zlib
from dataclasses import replace
from functools import cache
from typing import Any

from .. import HOME
from ..asphalt.binders.grades import grade_name
from ..asphalt.volumetrics import USUAL_GB
from ..design.brief import Brief, rekeyed
from ..design.brief_parts import Trial
from ..design.stockpiles import Stockpile
from .parts.laboratory import Batch, LabMix, Laboratory, Specimen
from .request import example_request, example_stockpiles
from .state import Project

EXAMPLE_ID = "example"
_EXAMPLE_FILE = HOME / "sample_data" / "simulated_laboratory.toml"
_SAME_PCT = 0.01


def laboratory_of(project: Project) -> Laboratory:
    """With at least one mix, and with one open."""
    inputs = (project.laboratory, project.request, project.stockpiles, project.specification_id)
    return project.remembered("laboratory", _with_stand_ins, *inputs)


def mix_in_hand(project: Project) -> LabMix:
    """The mix that is open."""
    laboratory = laboratory_of(project)
    return next(mix for mix in laboratory.mixes if mix.id == laboratory.open_id)


def chosen_batch(mix: LabMix) -> Batch | None:
    """The one that the user chose, or else the latest of those that have got furthest."""
    return mix.batch(mix.chosen_id) or max(
        reversed(mix.batches), key=lambda batch: (batch.is_tested("series"), batch.is_tested("trial")), default=None
    )


def stockpiles_of(project: Project, mix: LabMix) -> tuple[Stockpile, ...]:
    """The project's stockpiles, and the mix's copies of any that its batches used and that have gone since."""
    if mix.id == EXAMPLE_ID:
        return mix.stockpiles
    return project.remembered(("stockpiles of", mix.id), _with_copies, project.stockpiles, mix.stockpiles)


def changed_stockpiles(project: Project, mix: LabMix) -> list[str]:
    """The names of the stockpiles whose gradation or Gsb has changed since the mix's batches first used them."""
    now = {pile.id: pile for pile in stockpiles_of(project, mix)}
    pairs = ((then, now[then.id]) for then in mix.stockpiles)
    return [pile.name for then, pile in pairs if (then.passing, then.gsb) != (pile.passing, pile.gsb)]


def given_batch(mixes: tuple[LabMix, ...], request: Brief) -> Batch | None:
    """The batch that the workbench is designing from, if the laboratory holds it."""
    trial = request.trial
    if trial is None:
        return None
    alike = [batch for mix in mixes for batch in mix.batches if _could_be(batch, trial)]
    return alike[-1] if alike else None


def grade_required_by(brief: Brief, has_rap: bool) -> str:
    """The grade that the workbench was given, or else the one that it takes for a mix with RAP, or else nothing."""
    if brief.binder.required_grade:
        return brief.binder.required_grade
    if not (has_rap and brief.required_grade and brief.required_c):
        return ""
    is_own = any(binder.name == brief.required_grade for binder in brief.binder.own)
    return grade_name(*brief.required_c) if is_own else brief.required_grade


def gb_given_by(brief: Brief) -> float | None:
    """The workbench's Gb, unless that is still the usual one."""
    return None if brief.binder.gb == USUAL_GB else brief.binder.gb


@cache
def example_mix() -> LabMix:
    """A simulated Superpave surface mix. Its stockpiles have ids of their own, so the user's edits pass it by."""
    piles = tuple(pile.model_copy(update={"id": f"simulated-{pile.id}"}) for pile in example_stockpiles())
    ids = {pile.name: pile.id for pile in piles}
    stored = tomllib.loads(_EXAMPLE_FILE.read_text(encoding="utf-8"))["batches"]
    batches = tuple(_example_batch(f"example-batch-{number}", each, ids) for number, each in enumerate(stored, 1))
    request = example_request()
    return LabMix(EXAMPLE_ID, "Example surface mix", "", request.esals_million, request.nmas_mm, batches, "", piles)


def _example_batch(batch_id: str, stored: dict[str, Any], ids: dict[str, str]) -> Batch:
    def specimens(stage: str) -> tuple[Specimen, ...]:
        return tuple(
            Specimen(f"{batch_id}-{stage}-{number}", str(number), {name: float(row[name]) for name in row}, True)
            for number, row in enumerate(stored.get(stage, ()), 1)
        )

    made = Batch(batch_id, stored["name"], rekeyed(stored["shares"], ids), {}, stored["pb_pct"], stored["grade"])
    return replace(made, trial=specimens("trial"), series=specimens("series"), moisture=specimens("moisture"))


def _with_stand_ins(
    stored: Laboratory, request: Brief, stockpiles: tuple[Stockpile, ...], specification_id: str
) -> Laboratory:
    mixes = stored.mixes
    if request.trial and given_batch(mixes, request) is None:
        mixes += (_mix_of_trial(request, stockpiles, specification_id, len(mixes)),)
    mixes = mixes or (example_mix(),)
    is_open = any(mix.id == stored.open_id for mix in mixes)
    return Laboratory(mixes, stored.open_id if is_open else mixes[-1].id)


def _mix_of_trial(request: Brief, stockpiles: tuple[Stockpile, ...], specification_id: str, number: int) -> LabMix:
    trial = request.trial
    assert trial
    # Drawing a page makes no ids, so these follow from what the batch is.
    mix_id = f"workbench-{number}-{zlib.crc32(repr((trial.pb_pct, trial.va_pct, trial.vma_pct)).encode())}"
    earlier = (
        _batch_of_trial(f"{mix_id}-{place}", f"Batch {place}", each, request)
        for place, each in enumerate(request.batches, 1)
    )
    batches = (*earlier, _batch_of_trial(f"{mix_id}-trial", "Trial batch", trial, request))
    used = tuple(pile for pile in stockpiles if any(pile.id in batch.shares for batch in batches))
    name = "From the workbench"
    mix = LabMix(mix_id, name, specification_id, request.esals_million, request.nmas_mm, batches, "", used)
    brief = request.model_copy(update={"stockpiles": used})
    return replace(
        mix, required_grade=grade_required_by(brief, any(pile.pb_pct for pile in used)), gb=gb_given_by(brief)
    )


def _batch_of_trial(batch_id: str, name: str, trial: Trial, request: Brief) -> Batch:
    shares = {pile_id: share for pile_id, share in trial.shares.items() if share}
    grade = trial.binder_grade or request.binder_grades[0]
    binder_id = next((binder.id for binder in request.binder.own if binder.name == grade), "")
    specimen = Specimen(f"{batch_id}-specimen", "", {"va_pct": trial.va_pct, "vma_pct": trial.vma_pct})
    return Batch(batch_id, name, shares, {}, trial.pb_pct, grade, binder_id, (specimen,))


def _with_copies(stockpiles: tuple[Stockpile, ...], copies: tuple[Stockpile, ...]) -> tuple[Stockpile, ...]:
    ids = {pile.id for pile in stockpiles}
    return (*stockpiles, *(pile for pile in copies if pile.id not in ids))


def _could_be(batch: Batch, trial: Trial) -> bool:
    """A brief holds a batch at its trial's binder content, or at the optimum of its series."""
    piles = batch.shares | trial.shares
    has_its_shares = all(abs(batch.shares.get(key, 0) - trial.shares.get(key, 0)) < _SAME_PCT for key in piles)
    has_its_binder = batch.is_tested("trial") and abs((batch.pb_pct or 0) - trial.pb_pct) < _SAME_PCT
    return has_its_shares and (has_its_binder or batch.is_tested("series"))
