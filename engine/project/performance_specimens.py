"""The specimens that a file of cracking or rutting tests holds, and those of the simulated example."""

import re
from dataclasses import replace
from functools import cache

import pandas as pd

from .. import HOME
from ..data.dataset import Dataset
from ..errors import InputError
from ..glossary import QUANTITIES
from ..lab.performance.curves import curve_rows, curves_in
from ..lab.performance.limits import PASSES, is_performance
from ..lab.performance.series import BINDER
from ..reading.performance_files import read_test_paths
from .library import new_id
from .parts.performance import MixTests, PerformanceSpecimen

SIMULATED_PERFORMANCE = HOME / "sample_data" / "simulated_performance"
MOST_SPECIMENS = 300
ALL_AS_ONE = "All, as specimens of one mix"
WHICH_MIX = "Which mix's results should be read?"
_CONTENT_IN_A_NAME = re.compile(r"(?<![\d.,])([3-9][.,]\d{1,2})\s*(?:%(?!\s*(?:air|void|av\b|va\b))|pb|ac\b)", re.I)


def by_mix(dataset: Dataset) -> dict[str, list[PerformanceSpecimen]]:
    """The specimens of each mix, by its name in the files. Those of no named mix are under an empty name."""
    found: dict[str, list[PerformanceSpecimen]] = {}
    for filed in curves_in(dataset):
        values = _content_in(f"{filed.specimen} {filed.mix} {filed.origin}") | filed.facts
        specimen = PerformanceSpecimen(new_id(), filed.specimen, values, "", filed.curve, dataset.simulated)
        found.setdefault(filed.mix, []).append(specimen)
    for row in _result_rows(dataset).to_dict("records"):
        given = {name: cell for name, cell in row.items() if pd.notna(cell)}
        mix = given.pop("mix_id", "")
        name = given.pop("specimen_id", "")
        specimen = PerformanceSpecimen(new_id(), name, _content_in(mix) | given, is_simulated=dataset.simulated)
        found.setdefault(mix, []).append(specimen)
    if not found:
        first_error = f" {dataset.describe(dataset.errors[0])}" if dataset.errors else ""
        raise InputError(
            f"{dataset.name} holds no CT index, rut depth or other result, and no raw curve: Load (kN) with "
            f"Displacement (mm), or Passes with Rut depth (mm).{first_error}"
        )
    return found


def of_one_mix(dataset: Dataset, open_name: str) -> tuple[str, list[PerformanceSpecimen]]:
    """The name and the specimens of the one mix in the files, or of the open one. Otherwise the user is asked."""
    mixes = by_mix(dataset)
    unnamed = mixes.pop("", [])
    choice = open_name if open_name in mixes else _chosen(list(mixes), dataset)
    if choice != ALL_AS_ONE:
        return choice, [*mixes.get(choice, []), *unnamed]
    named = [replace(each, name=f"{mix} {each.name}".strip()) for mix, own in mixes.items() for each in own]
    return "", [*named, *unnamed]


@cache
def example_tests() -> MixTests:
    """Simulated raw curves, at the binder contents of the laboratory's example."""
    (specimens,) = by_mix(read_test_paths([SIMULATED_PERFORMANCE])).values()
    return MixTests(tuple(replace(each, id=f"example {each.name}") for each in specimens))


def _chosen(names: list[str], dataset: Dataset) -> str:
    if len(names) < 2:
        return names[0] if names else ""
    return dataset.choices.answer(WHICH_MIX, (*names, ALL_AS_ONE), f"{dataset.name}: It holds several mixes.")


def _content_in(name: str) -> dict[str, float]:
    """Laboratories put the binder content in a specimen's name, as in "5.5% AC rep 2"."""
    found = _CONTENT_IN_A_NAME.search(name)
    return {BINDER: float(found[1].replace(",", "."))} if found else {}


def _result_rows(dataset: Dataset) -> pd.DataFrame:
    is_specimen = dataset.usable.copy()
    is_specimen[curve_rows(dataset)] = False
    table = dataset.table[is_specimen].dropna(axis=1, how="all")
    results = [name for name in table.select_dtypes("float") if is_performance(name)]

    known = [name for name in results if name in QUANTITIES and name != PASSES]
    tested = table[known or results].notna().any(axis=1)
    return table[tested].filter(["mix_id", "specimen_id", BINDER, "va_pct", *results])
