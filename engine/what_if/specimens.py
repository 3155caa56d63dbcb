"""Rows that are judged together: a recipe's repeats, and the replicate specimens of one binder content."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt import specimens
from ..asphalt.mix import Cases
from ..asphalt.specifications.sizing import possible_sizes
from ..asphalt.specifications.specification import Specification
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import WITH_COMPACTION, mix_names, number_rows, recipe_columns, recipe_numbers
from ..glossary import MODULUS
from ..lab.volumetric.reduction import BULK_MASSES, HEIGHTS, RICE_MASSES, STRENGTH_OF_LOAD, reduce_specimens

_REPLICATE_GAP = 1.5  # points of air voids. Across a wider gap, specimens were compacted to different targets.
_OPEN_VOIDS_PCT = 6.0  # the least of a specimen that was aimed at 7%, for TSR, cracking or rutting
_BY_SPECIMEN = (*WITH_COMPACTION, "gmm", "gse")
_TO_WORK_FROM = (*BULK_MASSES, *RICE_MASSES, *HEIGHTS, *STRENGTH_OF_LOAD)


def worked_out(dataset: Dataset) -> tuple[Dataset, list[Finding]]:
    """With what follows from its specimens' masses, heights and loads, as the laboratory's worksheet has it.

    The findings are the slips that were met on the way. Each names its mix and specimens.
    """
    table = dataset.table
    if "pb_pct" not in table:
        return dataset, []
    names = mix_names(table)
    has_readings = table.filter(_TO_WORK_FROM).notna().any(axis=1)
    is_one_of_several = names.duplicated(keep=False) & ("gmb" in table) & (MODULUS not in table)
    # Another specimen may lend it a Gmm, or show that it was compacted for a test. Other mixes are spared the work.
    needs_the_others = is_one_of_several & ~(dataset.cases["va_pct"] < _OPEN_VOIDS_PCT)
    is_specimen = (has_readings | needs_the_others).groupby(names).transform("any") & dataset.usable
    if not is_specimen.any():
        return dataset, []
    parts = [table[~is_specimen]]
    findings = []
    for name, readings in table[is_specimen].groupby(names[is_specimen], sort=False):
        reduced = reduce_specimens(readings)
        parts.append(reduced.table)
        slips = [each for each in reduced.findings if each.severity != "note"]
        findings += [replace(each, message=f"{name}: {each.message}") for each in slips]
    return replace(dataset, table=pd.concat(parts).loc[table.index]), findings


def set_numbers(dataset: Dataset) -> Ints:
    """Each row's set, counted from 0 in order of appearance. A set is one mix at one binder content."""
    table = dataset.table
    recipes = recipe_numbers(table)
    lists_specimens = "specimen_id" in table or {"mix_id", "gmb"} <= set(table)
    if not lists_specimens or "pb_pct" not in table:
        return recipes
    materials = [name for name in ("mix_id", *recipe_columns(table)) if name in table and name not in _BY_SPECIMEN]
    rows = pd.DataFrame({"materials": number_rows(table, materials), "voids": dataset.cases["va_pct"]})
    rows = rows[dataset.usable & table["pb_pct"].notna().to_numpy()].sort_values(["materials", "voids"])
    starts_a_set = rows["materials"].diff().ne(0) | (rows["voids"].diff() > _REPLICATE_GAP)
    # A row that cannot be pooled goes with any other of its recipe that can, or else its recipe stands alone.
    pooled = starts_a_set.cumsum().reindex(range(len(table))).groupby(recipes).transform("first")
    return pd.factorize(np.where(pooled.isna(), -1 - recipes, pooled))[0]


def set_means(dataset: Dataset, sets: Ints, rows: Ints) -> Cases:
    """The cases in these rows, each with the mean results of the usable rows of its set."""

    def mean(values: Floats) -> Floats:
        means = pd.Series(np.where(dataset.usable, values, np.nan)).groupby(sets).mean()
        return means.to_numpy()[sets[rows]]

    cases = dataset.cases
    firsts = cases.take(rows)
    volumetrics = {name: mean(values) for name, values in cases.mix.volumetrics.items()}
    columns = {name: mean(values) for name, values in cases.columns.items()}
    if "conditioned_its_kpa" in columns and "its_kpa" in columns:  # AASHTO T 283 takes the ratio of the two means
        tsr_pct = 100 * columns["conditioned_its_kpa"] / columns["its_kpa"]
        stated = columns.get("tsr_pct", tsr_pct)
        columns["tsr_pct"] = np.where(np.isnan(stated), tsr_pct, stated)
    return replace(firsts, mix=replace(firsts.mix, volumetrics=volumetrics), columns=columns)


def with_stone_contact(cases: Cases, specification: Specification) -> Cases:
    """With the mix's VCA over the dry-rodded VCA, where it is not stated and the coarse aggregate has been rodded."""
    if "dry_rodded_kg_m3" not in cases.columns:
        return cases
    possible = possible_sizes(cases, specification)
    passing = np.full(len(cases), np.nan)
    for size, is_of_size in zip(specification.sizes, possible & (possible.sum(axis=0) == 1), strict=True):
        passing = np.where(is_of_size, cases.mix.gradation.known(specimens.break_sieve(size.nmas_mm)), passing)
    coarse_pct = (100 - passing) * (1 - cases["pb_pct"] / 100)
    of_mix = specimens.vca_of_mix(cases["gmb"], coarse_pct, cases["gca"])
    ratio = of_mix / specimens.vca_dry_rodded(cases["dry_rodded_kg_m3"], cases["gca"])
    stated = cases["vca_ratio"]
    return replace(cases, columns={**cases.columns, "vca_ratio": np.where(np.isnan(stated), ratio, stated)})
