"""The names of mixes: those that readings take from their file or sheet, and those that the user gives."""

from dataclasses import dataclass, replace

import pandas as pd

from ..data.choices import Choices
from ..data.dataset import Dataset
from ..data.mixes import recipe_columns
from ..glossary import MODULUS, READINGS, SHEAR_MODULUS
from .layouts.labels import specimen_names
from .publishers import fhwa
from .publishers.ampt import without_run_marks


@dataclass(frozen=True, eq=False)
class Part:
    """One table as it was read, before it is joined to the others."""

    dataset: Dataset
    origin: str  # the name of its sheet, or else of its file without the extension


def name_readings(parts: list[Part]) -> list[Dataset]:
    """Readings with nothing to tell them from another file's or sheet's are named after their own."""
    nameless = [part for part in parts if _is_nameless(part.dataset.table)]
    tests = {part.dataset.name for part in nameless if {MODULUS, SHEAR_MODULUS} & set(part.dataset.table)}
    others = [part.dataset.table for part in parts if part not in nameless]
    has_lone_recipe = sum(map(len, others)) == 1
    others_name_mixes = any("mix_id" in table for table in others)
    needs_names = len(tests) > 1 or (others_name_mixes and not has_lone_recipe)
    return [_named_after_origin(part) if needs_names and part in nameless else part.dataset for part in parts]


def rename_mixes(dataset: Dataset, choices: Choices) -> Dataset:
    """With the names that the user gave its mixes."""
    if not choices.mix_names or "mix_id" not in dataset.table:
        return dataset
    return replace(dataset, table=dataset.table.replace({"mix_id": choices.mix_names}))


def _is_nameless(table: pd.DataFrame) -> bool:
    identifying = {"mix_id", "binder_id", *recipe_columns(table)} - {"va_pct", "aging"}
    return bool(set(READINGS) & set(table)) and not identifying & set(table)


def _named_after_origin(part: Part) -> Dataset:
    table = part.dataset.table
    mix, specimen = specimen_names(without_run_marks(part.origin), fhwa.MIX_NOUNS)
    is_binder = SHEAR_MODULUS in table and MODULUS not in table
    names = {"binder_id" if is_binder else "mix_id": mix or specimen or "Tested mix"}
    if mix != specimen and "specimen_id" not in table:
        names["specimen_id"] = specimen
    return replace(part.dataset, table=table.assign(**names))
