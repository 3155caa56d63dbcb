"""The data-quality limits of AASHTO T 378, which flag a reading and never refuse it."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..data.dataset import Dataset
from ..data.findings import Finding
from ..data.mixes import number_rows
from ..glossary import quantity
from .file_units import units_as_read

KIND = "Test quality"
_MOST_LISTED = 50


def t378() -> dict[str, Any]:
    """The limits by column, as t378.toml states them."""
    return tomllib.loads(Path(__file__).with_name("t378.toml").read_text("utf-8"))


def flag_quality(dataset: Dataset) -> Iterator[Finding]:
    """A finding for each limit that a sweep breaks."""
    table = dataset.table
    document = t378()
    columns = [name for name in document["limits"] if name in table]
    others = [name for name in document["temperature_gap_c"] if name in table and "temperature_c" in table]
    if not columns + others:
        return
    sweep = number_rows(table, [name for name in ("mix_id", "specimen_id", "target_temperature_c") if name in table])

    def sweeps(where: pd.Series) -> Iterator[tuple[np.ndarray, str]]:
        rows = np.flatnonzero(where)
        groups = list(pd.Series(rows).groupby(sweep[rows], sort=False))
        for _, own in groups[:_MOST_LISTED]:
            yield own.to_numpy(), f" of {table['specimen_id'].iloc[own.iloc[0]]}" if "specimen_id" in table else ""
        if rest := [own for _, own in groups[_MOST_LISTED:]]:
            yield np.concatenate(rest), " of more specimens"

    for name in columns:
        declared = quantity(name)
        low, high = document["limits"][name]
        limit = f"at most {high:g}" if low == -np.inf else f"{low:g} to {high:g}"
        mark = " (unconfirmed)" if name in document["unconfirmed"] else ""
        for rows, whose in sweeps((table[name] < low) | (table[name] > high)):
            values = table[name].to_numpy()[rows]
            worst = declared.text(values[np.maximum(low - values, values - high).argmax()])
            yield Finding(
                "warning", KIND, f"{declared.label}{whose} reaches {worst}. The limit is {limit}{mark}.", name, rows
            )
    for name in others:
        gap = (table["temperature_c"] - table[name]).abs()
        for rows, whose in sweeps(gap > document["temperature_gap_c"][name] + 1e-9):
            row = rows[gap.iloc[rows].argmax()]
            unit = quantity("temperature_c").units[units_as_read(dataset, "temperature_c")[row]]
            logged, other = unit.from_internal(table[["temperature_c", name]].iloc[row])
            message = (
                f"The logged temperature{whose} is {logged:.1f} {unit.symbol}, but the "
                f"{quantity(name).label.lower()} is {other:.1f} {unit.symbol}. The logged one is used."
            )
            yield Finding("warning", KIND, message, "temperature_c", rows)
