"""The names of mixes: those that readings take from their file or sheet, and those that the user gives."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath

import pandas as pd

from ..data.choices import Choices
from ..data.column_names import fold, understand
from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import recipe_columns
from ..data.numbers import parse_number
from ..glossary import MODULUS, READINGS, SHEAR_MODULUS
from .layouts.labels import take_loads
from .publishers import fhwa
from .publishers.ampt import without_run_marks

_MARKED_SPECIMEN = re.compile(r"(?i)(.*?)(?:^|[-_ ]+)(?:s|spec(?:imen)?|sample|rep(?:licate)?)[-_ .#]*\d{1,2}")
_NUMBERED = re.compile(r"(.+?)[-_ #]+0?([1-9])")
_NEAR_C = 3.0  # between the temperature in a test's name and those that it logged


@dataclass(frozen=True, eq=False)
class Part:
    """One table as it was read, before it is joined to the others."""

    dataset: Dataset
    origin: str  # the name of its sheet, or else of its file without the extension


def name_readings(parts: list[Part], choices: Choices) -> list[Dataset]:
    """Readings with nothing to tell them from another file's or sheet's are named after their own."""
    nameless = [part for part in parts if _is_nameless(part.dataset.table)]
    tests = {part.dataset.name for part in nameless if {MODULUS, SHEAR_MODULUS} & set(part.dataset.table)}
    others = [part.dataset.table for part in parts if part not in nameless]
    has_lone_recipe = sum(map(len, others)) == 1
    others_name_mixes = any("mix_id" in table for table in others)
    needs_names = len(tests) > 1 or (others_name_mixes and not has_lone_recipe)
    if not nameless or not needs_names:
        return [part.dataset for part in parts]
    specimens = {part: _test_name(part, nameless) for part in nameless}
    mixes = _mixes_of(list(dict.fromkeys(specimens.values())), mixes_in(others), choices)
    return [
        _named(part.dataset, mixes[specimens[part]], specimens[part]) if part in nameless else part.dataset
        for part in parts
    ]


def mixes_in(tables: Iterable[pd.DataFrame]) -> set[str]:
    """The names of their mixes."""
    return {name for table in tables if "mix_id" in table for name in table["mix_id"].dropna().unique()}


def rename_mixes(dataset: Dataset, choices: Choices) -> Dataset:
    """With the names that the user gave its mixes."""
    if not choices.mix_names or "mix_id" not in dataset.table:
        return dataset
    return replace(dataset, table=dataset.table.replace({"mix_id": choices.mix_names}))


def _is_nameless(table: pd.DataFrame) -> bool:
    identifying = {"mix_id", "binder_id", *recipe_columns(table)} - {"va_pct", "aging"}
    return bool(set(READINGS) & set(table)) and not identifying & set(table)


def _test_name(part: Part, parts: list[Part]) -> str:
    """Its origin, less the temperature that it was tested at. Mix 4C, tested at 21 °C, keeps its whole name."""
    name = without_run_marks(part.origin)
    rest, loads = take_loads(name)
    table = part.dataset.table
    if (load := loads.get("temperature_c")) and "temperature_c" in table:
        unit = meaning.unit if (meaning := understand(load.header)) else None
        named = parse_number(load.cell.replace(",", "."), ".")
        if unit and ((table["temperature_c"] - unit.to_internal(named)).abs() > _NEAR_C).any():
            rest = name
    if any(_is_namesake(part, other) for other in parts):
        return f"{PurePath(part.dataset.name.rpartition(' [')[0]).stem} {rest}".strip()
    return rest or "Tested mix"


def _is_namesake(part: Part, other: Part) -> bool:
    """Whether two workbooks each have a sheet of one name, such as Data, with a result at the same temperature."""
    if part.origin != other.origin or part.dataset.name == other.dataset.name:
        return False
    shared = set(part.dataset.table) & set(other.dataset.table)
    if "temperature_c" not in shared or not shared & {MODULUS, SHEAR_MODULUS}:
        return False
    return bool(part.dataset.table["temperature_c"].round().isin(other.dataset.table["temperature_c"].round()).any())


def _mixes_of(names: list[str], known: set[str], choices: Choices) -> dict[str, str]:
    """Each name is a mix of its own, unless it says that it is a specimen, or another table or the user does."""
    mixes = {name: name for name in names}
    series: dict[str, list[str]] = {}
    for name in names:
        if name in known:
            continue
        if marked := _MARKED_SPECIMEN.fullmatch(name):
            mixes[name] = marked[1] or "Tested mix"
        elif numbered := _NUMBERED.fullmatch(name):
            series.setdefault(numbered[1], []).append(name)
    for stem, members in series.items():
        could_be_specimens = len(members) > 1 and fold(stem) not in ("mix", "mixture", "binder", *fhwa.MIX_NOUNS)
        if stem in known or (could_be_specimens and _are_specimens(stem, members, choices)):
            mixes |= dict.fromkeys(members, stem)
    return mixes


def _are_specimens(stem: str, names: list[str], choices: Choices) -> bool:
    listed = ", ".join(names)
    refusal = (
        f"{listed}: These could be different mixes, or specimens of {stem}. "
        f"Add a Mix column, or name specimens as in {stem} Rep 1."
    )
    specimens = f"Specimens of {stem}"
    return choices.answer(f"{listed} are", ("Different mixes", specimens), refusal) == specimens


def _named(dataset: Dataset, mix: str, specimen: str) -> Dataset:
    table = dataset.table
    is_binder = SHEAR_MODULUS in table and MODULUS not in table
    names = {"binder_id" if is_binder else "mix_id": mix}
    if mix != specimen:
        dataset = dataset.with_findings([Finding("note", "Layout", f"{specimen} was read as a specimen of {mix}.")])
        if "specimen_id" not in table:
            names["specimen_id"] = specimen
    return replace(dataset, table=table.assign(**names))
