"""Taking a mix from one page to another, so that nothing is entered twice."""

from dataclasses import replace

import pandas as pd

from ...asphalt.binders.binder import ViscosityBinder
from ...asphalt.binders.to_table import own_binder_columns
from ...asphalt.specifications.verdicts import Basis
from ...data.dataset import Dataset, NamedTable
from ...data.mixes import WITH_COMPACTION, mix_names
from ...design.brief import Brief, rekeyed
from ...design.designs import Designs
from ...design.plant import HandBlend, Plant
from ...errors import InputError
from ...glossary import CONDITION, MODULUS, label
from ...lab.master_curves.tested import Tested
from ...learning.inputs import WITCZAK_SIEVES
from ...reading.files import read_again, read_table
from ...reading.joining import filled_from
from ...what_if.profiler import ready_for
from ...what_if.scenario import BLENDED_RAP, Scenario
from ..library import free_name
from ..state import Project
from . import data, laboratory
from .what_if import open_mix

RECIPE_TO_LEARN_FROM = (*WITCZAK_SIEVES, "va_pct", "vma_pct")  # and a binder
_MOST_OFFERED = 2000


def recipe_of(project: Project, tested: Tested) -> Scenario | None:
    """At its specimens' mean volumetrics, if its files give a recipe."""
    row = tested.table.head(1).assign(**tested.table.filter(WITH_COMPACTION).mean())
    try:
        return project.scenario.from_row(row, tested.name, project.binders)
    except InputError:
        return None


def anchor_on(project: Project, tested: Tested, va_pct: float) -> Project:
    """Put a tested mix in What-if. A test with no recipe goes with the mix that is there, compacted to `va_pct`."""
    mix = recipe_of(project, tested) or replace(project.scenario, name=tested.name, id="").changed(va_pct=va_pct)
    return open_mix(project, mix.tested(tested.table, tested.simulated))


def add_to_training(project: Project, tested: Tested, recipe: dict[str, float | None], binder: str | None) -> Project:
    """Add a tested mix to the training data. `recipe` and `binder` are the user's word, for files that give none."""
    current = project.own("data")
    if current and current.simulated != tested.simulated:
        raise InputError("Simulated and real readings cannot be trained on together.")
    table = tested.table.assign(mix_id=tested.name).dropna(axis=1, how="all")
    if current:
        table = table[~_readings_of(table).isin(_readings_of(current.table))]
    if table.empty:
        raise InputError(f"The readings of {tested.name} are in the training data already.")
    table = table.reset_index(drop=True)
    if recipe_of(project, tested) is None:
        table = filled_from(table, pd.DataFrame(_stated_recipe(project, recipe, binder), table.index))
    name = f"{tested.name} (tested)"
    if current:
        tables = [*current.tables, NamedTable(free_name(name, current.given_names), table)]
        dataset = read_again(current, current.files, current.choices, tables=tables)
    else:
        dataset = replace(read_table(name, table), title="Tested mixes")  # which stays true as mixes come and go
    added = mix_names(dataset.table).eq(tested.name).to_numpy()
    for error in dataset.errors:
        if added[error.rows].any() and not dataset.usable[added].any():
            raise InputError(f"{tested.name} was not added. {error.message}")
    extended = data.use(project, "data", dataset)
    # Master curves stays on the tests that the mix was taken from.
    return extended if "tests" in project.in_use else data.use_example(extended, "tests")


def _readings_of(table: pd.DataFrame) -> pd.MultiIndex:
    """What tells one reading from another, whatever its mix is called."""
    return pd.MultiIndex.from_frame(table.reindex(columns=[*CONDITION, MODULUS]).map("{:.6g}".format))


def _stated_recipe(project: Project, recipe: dict[str, float | None], binder: str | None) -> dict[str, object]:
    missing = [label(name, project.system) for name in RECIPE_TO_LEARN_FROM if recipe.get(name) is None]
    if missing or not binder:
        wanted = ", ".join(missing if binder else ["Binder grade", *missing])
        raise InputError(f"A model cannot learn from a mix without its recipe. Give these: {wanted}.")
    asphalt = project.binder(binder)
    if asphalt.source:
        columns = own_binder_columns(ViscosityBinder.from_named(asphalt))
        return {**recipe, "binder_id": asphalt.name, **{name: cells[0] for name, cells in columns.items()}}
    return {**recipe, "binder_grade": asphalt.name}


def design_as_mix(project: Project, found: Designs, name: str) -> Scenario:
    """At design voids and the first target's condition. It keeps the What-if mix's anchor."""
    if found.brief.binder.free:
        return project.scenario
    row = found.only(name)
    given = row.iloc[0].dropna()
    mix = blend_as_mix(project, row, name, found.brief, given.get("virgin_grade", given["binder_grade"]))
    basis: Basis = "estimated" if found.brief.trial else "assumed"
    mix = replace(mix, as_built_va_pct=given.get("in_place_va_pct"), vma_basis=basis)
    return ready_for(found.model, mix.changed(**given[list(CONDITION)]))


def open_design(project: Project, found: Designs, name: str) -> Project:
    """Put a design in What-if."""
    return open_mix(project, design_as_mix(project, found, name))


def batch_designs(project: Project, found: Designs, names: list[str]) -> Project:
    """Add designs to the laboratory's batches. Trial blends go at their first trial binder content."""
    ids = {pile.name: pile.id for pile in found.brief.stockpiles}
    blends = {}
    for name in names:
        blend = found.as_blend(name)
        pb_pct = float(found.only(name)["trial_pb_pct"].iloc[0]) if found.brief.goal == "trials" else blend.pb_pct
        blends[name] = HandBlend(rekeyed(blend.shares, ids), pb_pct, blend.grade)
    return laboratory.take_blends(project, blends)


def blend_as_mix(project: Project, row: pd.DataFrame, name: str, brief: Brief, grade: str) -> Scenario:
    """The blend in this one-row table, made with this virgin binder. It keeps the What-if mix's anchor."""
    virgin = brief.binder.named(grade)
    mix = project.scenario.from_row(row.assign(binder_a=virgin.a, binder_vts=virgin.vts), name)
    mix = replace(mix, asphalt=virgin, test=project.scenario.test, vma_basis="assumed")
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


def open_row(project: Project, name: str, dataset: Dataset, row: int) -> Project:
    """Put a mix from a data set in What-if."""
    return open_mix(project, project.scenario.from_row(dataset.table.iloc[[row]], name, project.binders))
