"""Taking a file of specimens' results into the laboratory."""

from dataclasses import replace

import pandas as pd

from ...data.dataset import Dataset
from ...errors import InputError
from ...glossary import SHARE, label, quantity, sieve_opening
from ...lab.volumetric.grouping import SAME_GRADATION_PCT, UNNAMED, batches_in, blends_in, has_several_blends
from ...lab.volumetric.reduction import GIVE_VOIDS, without_derived
from ...lab.volumetric.series import constants_of, is_constant
from ..lab_mixes import EXAMPLE_ID, chosen_batch, mix_in_hand
from ..library import free_name, new_id
from ..parts.laboratory import Batch, LabMix, Specimen
from ..state import Project
from ..worked_batches import worked
from .laboratory import MOST_SPECIMENS, blank_mix, checked_shares, put_mix

_MOST_NEW_MIXES = 100
_MOST_REMARKS = 30
_STATED_GROUPS = ("Gradation", "Aggregate", "Volumetrics")


def take_trials(project: Project, dataset: Dataset) -> Project:
    """Each mix in the file is a batch of the open mix. One that is there by that name takes the file's specimens."""
    blends = _checked(dataset, batches_in(dataset))
    mix = mix_in_hand(project)
    if mix.id == EXAMPLE_ID:
        mix = _new_mix(project, dataset.name, dataset)
    for name, rows in blends.items():
        batch = _batch_for(project, mix, name, rows, len(blends))
        contents = rows.get("pb_pct", pd.Series()).dropna()
        if contents.nunique() > 1:
            batch = _with_series(project, batch, rows.assign(pb_pct=rows["pb_pct"].ffill().bfill()), dataset)
        else:
            trial = _specimens(project, rows.drop(columns="pb_pct", errors="ignore"), dataset)
            pb_pct = float(contents.iloc[0]) if len(contents) else batch.pb_pct
            batch = replace(_described(project, batch, rows), pb_pct=pb_pct, trial=trial or batch.trial)
        mix = mix.with_batch(batch)
    return put_mix(project, replace(mix, remarks=_remarks(dataset, blends)))


def take_series(project: Project, dataset: Dataset) -> Project:
    """One series goes to the chosen blend, if it can be of that blend. Otherwise each is a new mix."""
    with_binder = {name: rows[rows["pb_pct"].notna()] for name, rows in blends_in(dataset).items() if "pb_pct" in rows}
    blends = _checked(dataset, with_binder)
    remarks = _remarks(dataset, blends)
    mix = mix_in_hand(project)
    (name, rows), *others = blends.items()
    if namesake := next((each for each in mix.batches if each.name.casefold() == name.casefold()), None):
        mix = replace(mix, chosen_id=namesake.id)
    if not others and mix.id != EXAMPLE_ID and _is_of_the_chosen_blend(project, mix, name, rows):
        batch = _with_series(project, chosen_batch(mix) or Batch(new_id(), _batch_name(name)), rows, dataset)
        return put_mix(project, replace(mix.with_batch(batch), chosen_id=batch.id, remarks=remarks))
    if len(blends) > _MOST_NEW_MIXES:
        raise InputError(f"{dataset.name} holds {len(blends):,} mixes. The page takes at most {_MOST_NEW_MIXES}.")
    mixes = []
    for name, rows in blends.items():
        batch = _with_series(project, Batch(new_id(), _batch_name(name)), rows, dataset)
        title = name.replace(UNNAMED, f"{dataset.name}, series") if name.startswith(UNNAMED) else name
        mixes.append(replace(_new_mix(project, title, dataset), batches=(batch,), remarks=remarks))
        project = put_mix(project, mixes[-1])
    return put_mix(project, mixes[0])


def _checked(dataset: Dataset, blends: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    if not blends:
        errors = " ".join(dataset.describe(each).removeprefix("error: ") for each in dataset.errors[:1])
        raise InputError(f"{dataset.name} has no row that can be used. {errors}".strip())
    if any(len(rows) > MOST_SPECIMENS for rows in blends.values()):
        raise InputError(f"A blend can have at most {MOST_SPECIMENS:,} specimens.")
    return blends


def _new_mix(project: Project, name: str, dataset: Dataset) -> LabMix:
    """To the open mix's specification and traffic. Stabilities turn M 323 into Marshall, and sieves settle the size."""
    now = mix_in_hand(project)
    mix = blank_mix(project, name)
    if now.id != EXAMPLE_ID:
        mix = replace(mix, specification_id=now.specification_id, esals_million=now.esals_million, nmas_mm=now.nmas_mm)
    if "stability_kn" in dataset.table and not mix.specification_id:
        mix = replace(mix, specification_id="marshall")
    tells_its_size = any(sieve_opening(column) or column == "nmas_mm" for column in dataset.table)
    return replace(mix, nmas_mm=None) if tells_its_size else mix


def _batch_name(name: str) -> str:
    return name.replace(UNNAMED, "Blend") if name.startswith(UNNAMED) else name


def _batch_for(project: Project, mix: LabMix, name: str, rows: pd.DataFrame, count: int) -> Batch:
    """The batch of that name. A file of one unnamed blend is for the first batch that awaits its results."""
    if not name.startswith(UNNAMED):
        return next((each for each in mix.batches if each.name.casefold() == name.casefold()), Batch(new_id(), name))
    waiting = [each for each in mix.batches if not each.is_tested("trial") and not each.is_tested("series")]
    if count == 1 and waiting and _has_this_gradation(project, mix, waiting[0], rows):
        return waiting[0]
    return Batch(new_id(), free_name(f"Blend {len(mix.batches) + 1}", (each.name for each in mix.batches)))


def _is_of_the_chosen_blend(project: Project, mix: LabMix, name: str, rows: pd.DataFrame) -> bool:
    batch = chosen_batch(mix)
    if batch is None:
        return True
    is_its_name = name.casefold() in (mix.name.casefold(), batch.name.casefold())
    adds_results = name.startswith(UNNAMED) and not GIVE_VOIDS.intersection(rows)
    is_wanted = is_its_name or adds_results or not batch.is_tested("series")
    return is_wanted and _has_this_gradation(project, mix, batch, rows)


def _has_this_gradation(project: Project, mix: LabMix, batch: Batch, rows: pd.DataFrame) -> bool:
    """As far as both give the same sieves."""
    blend = worked(project, mix, batch).blend
    shared = [name for name in rows if sieve_opening(name) and name in blend]
    return all(abs(rows[name].mean() - blend[name]) <= SAME_GRADATION_PCT for name in shared)


def _with_series(project: Project, batch: Batch, rows: pd.DataFrame, dataset: Dataset) -> Batch:
    """Specimens with air voids take the place of those that had them, or were waiting for them. The rest stay."""
    kept = batch.series
    if GIVE_VOIDS.intersection(rows):
        kept = tuple(
            each for each in kept if each.readings.keys() - {"pb_pct"} and GIVE_VOIDS.isdisjoint(each.readings)
        )
    known = [each.readings for each in kept]
    new = (each for each in _specimens(project, rows, dataset) if each.readings not in known)
    return replace(_described(project, batch, rows), series=(*kept, *new))


def _described(project: Project, batch: Batch, rows: pd.DataFrame) -> Batch:
    """With what the rows say of the blend: its shares, sieves, gravities and binder."""
    shares = {pile_id: float(rows[name].mean()) for name, pile_id in _share_columns(project, rows).items()}
    if shares:
        batch = replace(batch, shares=checked_shares(batch.name, shares))
    stated = {name: value for name, value in constants_of(rows, {}).items() if quantity(name).group in _STATED_GROUPS}
    batch = replace(batch, stated=batch.stated | {name: round(value, 9) for name, value in stated.items()})
    if "binder_grade" not in rows:
        return batch
    binder = project.binder(str(rows["binder_grade"].dropna().iloc[0]))
    return replace(batch, grade=binder.name, binder_id=binder.id)


def _share_columns(project: Project, rows: pd.DataFrame) -> dict[str, str]:
    """The stockpile's id, by each column that is headed with its name. RAP alone is a content, and no blend."""
    ids = {pile.name.casefold(): pile.id for pile in project.stockpiles}
    headings = {
        name: label(name.removeprefix(SHARE)).removesuffix("(%)").strip() for name in rows.select_dtypes("number")
    }
    columns = {name: ids[heading.casefold()] for name, heading in headings.items() if heading.casefold() in ids}
    return columns if columns.keys() - {"rap_pct"} else {}


def _specimens(project: Project, rows: pd.DataFrame, dataset: Dataset) -> tuple[Specimen, ...]:
    numbers = without_derived(rows).select_dtypes("number")
    shares = _share_columns(project, rows)
    numbers = numbers[[name for name in numbers if not is_constant(name) and name not in shares]]
    if numbers.isna().all(axis=None):  # the rows describe only the blend
        return ()
    names = rows["specimen_id"].fillna("") if "specimen_id" in rows else [""] * len(rows)
    return tuple(
        Specimen(
            new_id(), str(name), {str(key): float(value) for key, value in row.dropna().items()}, dataset.simulated
        )
        for name, (_, row) in zip(names, numbers.iterrows(), strict=True)
    )


def _remarks(dataset: Dataset, blends: dict[str, pd.DataFrame]) -> tuple[str, ...]:
    """What was left out, and what else the reading found."""
    remarks = [
        f"The rows of {name} have different gradations, and were taken as one blend. Give each blend its own name."
        for name, rows in blends.items()
        if has_several_blends(rows)
    ]
    if lacking := int(dataset.usable.sum()) - sum(map(len, blends.values())):
        remarks.append(f"Rows left out because they have no binder content: {lacking:,}.")
    for finding in dataset.findings:
        text = dataset.describe(finding).partition(": ")[2]
        remarks.append(f"Left out, {text}" if finding.severity == "error" else text)
    return tuple(dict.fromkeys(remarks))[:_MOST_REMARKS]
