"""Sets of rows that a user may want to leave out, each under a name to choose it by."""

from itertools import islice

import numpy as np
import pandas as pd

from ...data.dataset import Dataset
from ...data.mixes import mix_names
from ...glossary import label, quantity
from ...units import System
from .display import temperature_names

_MOST_MIXES = 5000


def row_sets(dataset: Dataset) -> dict[str, np.ndarray]:
    warnings = [each for each in dataset.findings if each.severity == "warning" and len(each.rows)]
    kinds = {
        f"All rows flagged “{kind}”": np.unique(np.concatenate([each.rows for each in warnings if each.kind == kind]))
        for kind in dict.fromkeys(each.kind for each in warnings)
    }
    names = mix_names(dataset.table)
    mixes = {
        f"All of {name}": rows for name, rows in islice(names.groupby(names, sort=False).indices.items(), _MOST_MIXES)
    }
    texts = [name for name in dataset.table.select_dtypes(exclude="float") if quantity(name).group != "Identity"]
    values = {
        f"{label(name)}: {value}": rows
        for name in texts
        if 1 < dataset.table[name].nunique() <= 12
        for value, rows in dataset.table.groupby(name).indices.items()
    }
    return kinds | values | {f"{dataset.locate(each)[0]}: {each.kind}": each.rows for each in warnings[:100]} | mixes


def specimen_sets(table: pd.DataFrame, system: System) -> dict[str, np.ndarray]:
    specimens = "Specimen " + table["specimen_id"] if "specimen_id" in table else pd.Series("Readings", table.index)
    sweeps = specimens + " at " + temperature_names(table["temperature_c"].to_numpy(), system)
    return {name: rows.to_numpy() for each in (specimens, sweeps) for name, rows in each.groupby(each).groups.items()}
