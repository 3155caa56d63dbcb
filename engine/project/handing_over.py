"""Taking a mix from one page to another, so that nothing is entered twice."""

from dataclasses import replace

import pandas as pd

from ..curves.tested import Tested
from ..data.dataset import Dataset
from ..data.joining import filled_from
from ..data.mixes import WITH_COMPACTION, mix_names
from ..data.reading import read_again, read_files
from ..design.brief import Brief
from ..design.designs import Designs
from ..design.plant import HandBlend, Plant
from ..design.profiler import ready_for
from ..design.scenario import BLENDED_RAP, Scenario
from ..errors import InputError
from ..glossary import CONDITION, sieve_column
from ..output.files import csv_bytes
from .work import Project

_MOST_OFFERED = 2000


def recipe_of(work: Project, tested: Tested) -> Scenario | None:
    """At its specimens' mean volumetrics, if its files give a recipe."""
    row = tested.table.head(1).assign(**tested.table.filter(WITH_COMPACTION).mean())
    try:
        return work.scenario.from_row(row, tested.name, work.binders)
    except InputError:
        return None


def anchor_on(work: Project, tested: Tested, va_pct: float) -> None:
    """A test with no recipe goes with the What-if mix, compacted to `va_pct`."""
    mix = recipe_of(work, tested) or replace(work.scenario, name=tested.name).changed(va_pct=va_pct)
    work.scenario = mix.tested(tested.table, tested.simulated)


def data_with(work: Project, tested: Tested, va_pct: float) -> Dataset:
    """The training data with one more mix. Simulated readings never join real ones."""
    current = work.own("data")
    if current and current.simulated != tested.simulated:
        raise InputError("Simulated and real readings cannot be trained on together.")
    table = tested.table.assign(mix_id=tested.name).dropna(axis=1, how="all").reset_index(drop=True)
    if recipe_of(work, tested) is None:
        if work.scenario.recipe == Scenario().recipe:
            raise InputError(
                f"{tested.name} has no recipe to learn from. Add a file that gives it, or type it in What-if first."
            )
        recipe = work.scenario.changed(va_pct=va_pct).as_row()
        table = filled_from(table, recipe.iloc[[0] * len(table)].reset_index(drop=True))
    file = f"{tested.name} (tested).csv", csv_bytes(table)
    if current is None:
        return read_files([file])
    kept = [each for each in current.files if each[0] != file[0]]
    return read_again(current, [*kept, file], current.choices)


def design_as_mix(work: Project, found: Designs, name: str) -> Scenario:
    """It keeps the What-if mix's anchor, which the design was found with, and so gives the same modulus."""
    row = found.only(name)
    given = row.iloc[0].dropna()
    if found.brief.binder.free:
        return work.scenario
    mix = _blend_as_mix(work, row, name, found.brief, given.get("virgin_grade", given["binder_grade"]))
    return ready_for(
        found.model, mix.changed(**given[list(CONDITION)], va_pct=given.get("in_place_va_pct", given["va_pct"]))
    )


def open_trial(work: Project) -> None:
    trial, grade = work.brief.trial, work.brief.binder_grades[0]
    assert trial
    plant = Plant(work.brief)
    case = plant.by_hand(HandBlend(trial.shares, trial.pb_pct, grade))
    names = [*map(sieve_column, case.mix.gradation.openings), *plant.columns, "pb_pct", "gsb", "gb", "rap_pct"]
    row = pd.DataFrame(case.matrix(names), columns=names).assign(va_pct=trial.va_pct, vma_pct=trial.vma_pct)
    work.scenario = _blend_as_mix(work, row, "Trial batch", work.brief, trial.binder_grade or grade)


def _blend_as_mix(work: Project, row: pd.DataFrame, name: str, brief: Brief, grade: str) -> Scenario:
    virgin = brief.binder.named(grade)
    mix = work.scenario.from_row(row.assign(binder_a=virgin.a, binder_vts=virgin.vts), name)
    mix = replace(mix, asphalt=virgin, test=work.scenario.test)
    if brief.stockpiles and (rap := float(row.filter(["rap_pct"]).sum(axis=None))):
        plant = Plant(brief)
        mix = replace(mix, rap=plant.rap_of(row[plant.columns].to_numpy(float)[0])).changed(**{BLENDED_RAP: rap})
    return mix


def recipes_in(*datasets: Dataset | None) -> dict[str, tuple[Dataset, int]]:
    """Each mix that has sieves, with its first usable row."""
    return {
        name: (dataset, row)
        for dataset in datasets
        if dataset and dataset.cases.mix.gradation.openings
        for row, name in mix_names(dataset.table)[dataset.usable].drop_duplicates().head(_MOST_OFFERED).items()
    }


def start_from(work: Project, name: str, recipes: dict[str, tuple[Dataset, int]]) -> None:
    if name in work.mixes:
        work.scenario = work.mixes[name]
    else:
        dataset, row = recipes[name]
        work.scenario = work.scenario.from_row(dataset.table.iloc[[row]], name, work.binders)
