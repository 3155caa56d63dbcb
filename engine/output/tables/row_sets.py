"""Sets of rows that a user may want to leave out, each under a name to choose it by."""

from itertools import islice

import numpy as np
import pandas as pd

from ...data.dataset import Dataset
from ...data.mixes import mix_names
from ...glossary import label, quantity
from ...units import System
from .display import temperature_names

# More than these would make the list too long to choose from.
_MOST_MIXES = 5000
_MOST_VALUES = 12
_MOST_WARNINGS = 100


def row_sets(dataset: Dataset) -> dict[str, np.ndarray]:
    """The rows of each kind of warning, each value of a text column, each single warning, and each mix."""
    table = dataset.table
    warnings = [each for each in dataset.findings if each.severity == "warning" and len(each.rows)]
    sets = {}
    for kind in dict.fromkeys(warning.kind for warning in warnings):
        flagged = np.concatenate([warning.rows for warning in warnings if warning.kind == kind])
        sets[f"All rows flagged “{kind}”"] = np.unique(flagged)
    for name in table.select_dtypes(exclude="float"):
        if quantity(name).group != "Identity" and 1 < table[name].nunique() <= _MOST_VALUES:
            for value, rows in table.groupby(name).indices.items():
                sets[f"{label(name)}: {value}"] = rows
    for warning in warnings[:_MOST_WARNINGS]:
        place, _ = dataset.locate(warning)
        sets[f"{place}: {warning.kind}"] = warning.rows
    names = mix_names(table)
    for name, rows in islice(names.groupby(names, sort=False).indices.items(), _MOST_MIXES):
        sets[f"All of {name}"] = rows
    return sets


def specimen_sets(table: pd.DataFrame, system: System) -> dict[str, np.ndarray]:
    """The rows of each specimen, and of each of its sweeps."""
    specimens = "Specimen " + table["specimen_id"] if "specimen_id" in table else pd.Series("Readings", table.index)
    sweeps = specimens + " at " + temperature_names(table["temperature_c"].to_numpy(), system)
    return {name: rows.to_numpy() for each in (specimens, sweeps) for name, rows in each.groupby(each).groups.items()}
