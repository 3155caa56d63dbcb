"""The laboratory's mixes and batches, and the way between them and the workbench."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...asphalt.binders.grades import parse_grade
from ...asphalt.trial_estimates import series_contents
from ...design.brief import SHARES_APART_PCT
from ...design.plant import HandBlend
from ...design.stockpiles import Stockpile
from ...errors import InputError
from ...glossary import quantity
from ..lab_mixes import (
    EXAMPLE_ID,
    chosen_batch,
    example_mix,
    gb_given_by,
    given_batch,
    grade_required_by,
    laboratory_of,
    mix_in_hand,
    stockpiles_of,
)
from ..library import free_name, new_id
from ..parts.laboratory import Batch, LabMix, Laboratory, Specimen
from ..state import Project
from ..worked_batches import worked
from .briefing import rebrief
from .library import tidy_name
from .specifications import choose_specification

MOST_BATCHES = 200
MOST_SPECIMENS = 1000  # in one grid
_REPLICATES = {"superpave": 2, "marshall": 3, "sma": 3}  # rows laid out for each binder content


def put_mix(project: Project, mix: LabMix) -> Project:
    """Keep a mix, and open it. If the workbench designs from one of its batches, it follows the change."""
    if len(mix.batches) > MOST_BATCHES:
        raise InputError(f"A mix can have at most {MOST_BATCHES} batches.")
    before = laboratory_of(project).mixes
    given = given_batch(before, project.request)
    untouched_example = example_mix()
    mixes = {each.id: each for each in before if each is not untouched_example} | {mix.id: _with_copies(project, mix)}
    project = replace(project, laboratory=Laboratory(tuple(mixes.values()), mix.id))
    earlier = next((each for each in before if each.id == mix.id), None)
    if given is None or earlier is None or earlier.batch(given.id) is None or earlier == mix:
        return project
    try:
        return _designing_from(project, mix.batch(given.id))
    except InputError:
        return _without_trial(project)


def put_batch(project: Project, batch: Batch) -> Project:
    """Keep a batch in the open mix."""
    return put_mix(project, mix_in_hand(project).with_batch(batch))


def existing_batch(project: Project, batch_id: str) -> Batch:
    """One of the open mix's that a page showed. Another tab may have removed it since."""
    batch = mix_in_hand(project).batch(batch_id)
    if batch is None:
        raise InputError("This batch is no longer in the open mix.")
    return batch


def batch_followed(project: Project) -> Batch:
    """The open mix's chosen blend, or a new one if it has none."""
    return chosen_batch(mix_in_hand(project)) or Batch(new_id(), "Blend 1")


def blank_mix(project: Project, name: str = "") -> LabMix:
    """A mix with no batches, to the workbench's specification, traffic, size and Gb."""
    brief = project.brief
    wanted = name or f"{brief.size.title(project.system)} mix"
    name = free_name(wanted, (mix.name for mix in laboratory_of(project).mixes))
    return LabMix(new_id(), name, project.specification_id, brief.esals_million, brief.nmas_mm, gb=gb_given_by(brief))


def start_mix(project: Project) -> Project:
    """Open a new mix of the user's own."""
    return put_mix(project, blank_mix(project))


def show_mix(project: Project, mix_id: str) -> Project:
    """Open one of the laboratory's mixes, or the example."""
    mixes = {mix.id: mix for mix in (example_mix(), *laboratory_of(project).mixes)}
    if mix_id not in mixes:
        raise InputError("This mix is no longer in the laboratory.")
    return put_mix(project, mixes[mix_id])


def rename_mix(project: Project, name: str) -> Project:
    """Give the open mix another name."""
    mix, name = mix_in_hand(project), tidy_name(name)
    if any(each.name.casefold() == name.casefold() and each.id != mix.id for each in laboratory_of(project).mixes):
        raise InputError(f"The laboratory has “{name}” already. Choose another name.")
    return put_mix(project, replace(mix, name=name))


def delete_mix(project: Project, mix_id: str) -> Project:
    """With its batches. The workbench forgets one that it was designing from."""
    laboratory = laboratory_of(project)
    kept = tuple(mix for mix in laboratory.mixes if mix.id != mix_id)
    if project.request.trial and given_batch(kept, project.request) is None:
        project = _without_trial(project)
    return replace(project, laboratory=replace(laboratory, mixes=kept))


def set_of_mix(project: Project, name: str, value: Any) -> Project:
    """Set the open mix's `specification_id`, `esals_million`, `nmas_mm` or `is_mean_of_three`."""
    return put_mix(project, replace(mix_in_hand(project), **{name: value}))


def require_grade(project: Project, grade: str) -> Project:
    """Set the grade that the open mix's binder must meet, with any RAP's blended in. With none, it is not judged."""
    return set_of_mix(project, "required_grade", parse_grade(grade).name if grade else "")


def set_gb(project: Project, gb: float | None) -> Project:
    """Set the open mix's Gb, which its chosen blend then takes in place of its own. None assumes the usual one."""
    if gb is not None:
        gb = float(quantity("gb").checked(gb))
    return set_of_mix(state_of_blend(project, "gb", None), "gb", gb)


def take_blends(project: Project, blends: Mapping[str, HandBlend]) -> Project:
    """Add blends, by name and with their shares by id, as batches to be tested.

    They join the open mix if it is the user's own and is designed to what the workbench asks. Otherwise they start one.
    """
    mix, blank = mix_in_hand(project), blank_mix(project)
    asks_the_same = all(getattr(mix, name) == getattr(blank, name) for name in ("specification_id", "nmas_mm"))
    if mix.id == EXAMPLE_ID or not asks_the_same or mix.esals_million != blank.esals_million:
        mix = blank
    for name, blend in blends.items():
        mix = _with_new(mix, _batch_of(project, name, blend, project.stockpiles))
    if not any(batch.is_tested(stage) for batch in mix.batches for stage in ("trial", "series")):
        mix = replace(mix, gb=blank.gb or mix.gb)
    # A grade that the workbench only assumes never replaces the mix's own.
    if project.brief.binder.required_grade or not mix.required_grade:
        has_rap = any(
            pile.pb_pct and blend.shares.get(pile.id) for pile in project.stockpiles for blend in blends.values()
        )
        mix = replace(mix, required_grade=grade_required_by(project.brief, has_rap))
    return put_mix(project, mix)


def add_moved(project: Project, batch_id: str, blend: HandBlend) -> Project:
    """Add to the open mix a blend, with its shares by id, that was moved from one of its batches and has its binder."""
    mix, start = mix_in_hand(project), existing_batch(project, batch_id)
    moved = _batch_of(project, f"{start.name}, moved", blend, stockpiles_of(project, mix))
    return put_mix(project, _with_new(mix, replace(moved, grade=start.grade, binder_id=start.binder_id)))


def choose_batch(project: Project, batch_id: str) -> Project:
    """Go on with this blend. If it has no results in a binder series yet, R 35's four contents are laid out."""
    mix, batch = mix_in_hand(project), existing_batch(project, batch_id)
    trial = worked(project, mix, batch).trial
    if not batch.is_tested("series") and trial.likely_pb_pct:
        replicates = _REPLICATES[trial.criteria.specification.method]
        contents = [content for content in series_contents(trial.likely_pb_pct) for _ in range(replicates)]
        rows = (Specimen(new_id(), str(number), {"pb_pct": content}) for number, content in enumerate(contents, 1))
        batch = replace(batch, series=tuple(rows))
    return put_mix(project, replace(mix.with_batch(batch), chosen_id=batch_id))


def set_design_binder(project: Project, pb_pct: float | None) -> Project:
    """Choose the open mix's design binder content, in % of the mix. None goes back to the optimum."""
    if pb_pct is not None:
        pb_pct = float(quantity("pb_pct").checked(pb_pct))
    return put_batch(project, replace(batch_followed(project), design_pb_pct=pb_pct))


def state_of_blend(project: Project, name: str, value: float | None) -> Project:
    """Set or clear something measured on the chosen blend as a whole, such as its Gsb."""
    batch = batch_followed(project)
    stated = {key: each for key, each in (batch.stated | {name: value}).items() if each is not None}
    return put_batch(project, replace(batch, stated=stated))


def accept_stockpiles(project: Project) -> Project:
    """Take the stockpiles as they are now for those that the open mix's batches were made of."""
    mix = mix_in_hand(project)
    return put_mix(project, replace(mix, stockpiles=stockpiles_of(project, mix)))


def give_to_workbench(project: Project, batch_id: str) -> Project:
    """Have the workbench design from one of the open mix's batches, and to what that mix is designed to."""
    batch = existing_batch(project, batch_id)
    project = replace(put_batch(project, batch), is_blended=True)
    return _designing_from(_asking_as_the_mix(project, batch), batch)


def forget_trial(project: Project) -> Project:
    """The workbench no longer designs from a batch. The laboratory keeps it."""
    return _without_trial(put_mix(project, mix_in_hand(project)))


def set_shift(project: Project, max_shift_pct: float) -> Project:
    """How far the workbench may move any share from the batch that it designs from, in points."""
    trial = project.request.trial
    if trial is None:
        raise InputError("The workbench is not designing from a batch.")
    return rebrief(project, trial=dict(trial) | {"max_shift_pct": max_shift_pct})


def checked_shares(name: str, shares: Mapping[str, float]) -> dict[str, float]:
    """A batch's shares that are not zero. They must add up to 100%."""
    used = {pile_id: share for pile_id, share in shares.items() if share}
    if any(share < 0 for share in used.values()):
        raise InputError(f"{name} has a share below zero.")
    if used and abs(sum(used.values()) - 100) > SHARES_APART_PCT:
        raise InputError(f"The shares of {name} add up to {sum(used.values()):.6g}%. They must add up to 100.")
    return used


def _with_new(mix: LabMix, batch: Batch) -> LabMix:
    """A batch that the mix has already is not added again."""
    recipe = (batch.shares, batch.pb_pct, batch.grade)
    if any((each.shares, each.pb_pct, each.grade) == recipe for each in mix.batches):
        return mix
    return mix.with_batch(replace(batch, name=free_name(batch.name, (each.name for each in mix.batches))))


def _batch_of(project: Project, name: str, blend: HandBlend, stockpiles: tuple[Stockpile, ...]) -> Batch:
    shares = {pile.id: float(blend.shares[pile.id]) for pile in stockpiles if blend.shares.get(pile.id)}
    if not shares:
        raise InputError("Give some stockpile a share.")
    total = sum(shares.values())
    scaled = {pile_id: round(100 * share / total, 6) for pile_id, share in shares.items()}
    own = project.binders.get(blend.grade)
    return Batch(new_id(), name, scaled, {}, round(float(blend.pb_pct), 2), blend.grade, own.id if own else "")


def _with_copies(project: Project, mix: LabMix) -> LabMix:
    """With a copy of each stockpile that its batches use, as it was when it was first used."""
    if mix.id == EXAMPLE_ID:
        return mix
    used = {pile_id for batch in mix.batches for pile_id in batch.shares}
    known = {pile.id: pile for pile in (*project.stockpiles, *mix.stockpiles)}
    copies = tuple(pile for pile_id, pile in known.items() if pile_id in used)
    return mix if copies == mix.stockpiles else replace(mix, stockpiles=copies)


def _asking_as_the_mix(project: Project, batch: Batch) -> Project:
    """With the open mix's specification, size, traffic, required grade and Gb in the workbench."""
    mix = mix_in_hand(project)
    each = worked(project, mix, batch)
    if mix.specification_id != project.specification_id:
        project = choose_specification(project, each.criteria.specification.id)
    size, binder = each.design.size, dict(project.request.binder) | {"gb": each.blend["gb"]}
    if mix.required_grade != grade_required_by(project.brief, any(pile.pb_pct for pile in each.stockpiles)):
        binder["required_grade"] = mix.required_grade or None
    nmas_mm = size.nmas_mm if size else project.request.nmas_mm
    return rebrief(project, esals_million=mix.esals_million, nmas_mm=nmas_mm, binder=binder)


def _without_trial(project: Project) -> Project:
    return rebrief(project, trial=None, batches=())


def _designing_from(project: Project, batch: Batch | None) -> Project:
    """The open mix's other tested batches go with it, since they refine the estimates of VMA."""
    if batch is None:
        raise InputError("This batch is no longer in the open mix.")
    earlier = project.request.trial
    trial = _as_trial(project, batch) | ({"max_shift_pct": earlier.max_shift_pct} if earlier else {})
    others = []
    for other in mix_in_hand(project).batches:
        if other.id != batch.id:
            with suppress(InputError):
                others.append(_as_trial(project, other))
    return rebrief(project, trial=trial, batches=others)


def _as_trial(project: Project, batch: Batch) -> dict[str, Any]:
    """A batch as a brief holds it: at its optimum if it has one, and otherwise as its trial measured."""
    if not batch.shares:
        raise InputError("The workbench needs a batch's shares of the stockpiles, and this one has only a gradation.")
    if batch.is_simulated:
        raise InputError("This batch is simulated, so the workbench cannot design from it.")
    if not batch.shares.keys() <= {pile.id for pile in project.stockpiles}:
        raise InputError(f"{batch.name} was made of a stockpile that the project no longer has.")
    each = worked(project, mix_in_hand(project), batch)
    tested = each.as_tested()
    trial: dict[str, Any] = {name: round(tested.values[name], 6) for name in ("pb_pct", "va_pct", "vma_pct")}
    trial |= {"shares": batch.shares, "binder_grade": each.grade or None}
    rebrief(project, trial=trial)  # which refuses what no brief could hold
    return trial
